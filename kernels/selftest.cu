/* The kernel that shows whether a unit has the right constants and multiplies correctly; see
 * selftest.h. */

/* Writes the values of one field, and returns their end. */
template <class F> __forceinline__ F *exercise(F *results)
{
    results[0] = F::one();
    results[1] = F::r_squared();
    const F x = -F::r_squared();
    results[2] = called::squared(x);
    results[3] = called::times(results[2], x);
    return results + SELFTEST_VALUES;
}

/* One thread writes all the results. It reads nothing, and the launch itself takes most of the
 * time. */
KERNEL(32, 1) selftest(const selftest_args args)
{
    exercise(reinterpret_cast<fq *>(exercise(at<fr>(args.results))));
}
