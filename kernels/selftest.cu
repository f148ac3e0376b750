template <class F> __forceinline__ F *exercise(F *results)
{
    results[0] = F::one();
    results[1] = F::r_squared();
    const F x = -F::r_squared();
    results[2] = called::squared(x);
    results[3] = called::times(results[2], x);
    return results + SELFTEST_VALUES;
}

/* One thread. */
KERNEL(32, 1) selftest(const selftest_args args)
{
    exercise(reinterpret_cast<fq *>(exercise(at<fr>(args.results))));
}
