/* The kernels of probe.h, one for each field and group. In each, thread i reads element i of
 * every operand and writes result i. They serve tests, so they are written for size and not for
 * speed. */

template <class T> __forceinline__ T operand(const probe_args &args, int which)
{
    return args.operands[which] ? at<const T>(args.operands[which])[thread_index()] : T{};
}

template <class F> __forceinline__ F field_result(const probe_args &args)
{
    const F a = operand<F>(args, 0), b = operand<F>(args, 1);
    const F c = operand<F>(args, 2), d = operand<F>(args, 3);
    switch (args.operation) {
    case PROBE_ADD:
        return a + b;
    case PROBE_SUBTRACT:
        return a - b;
    case PROBE_NEGATE:
        return -a;
    case PROBE_DOUBLE:
        return twice(a);
    case PROBE_SUM_FOUR:
        return (a + b) + (c + d);
    case PROBE_MULTIPLY:
        return called::times(a, b);
    case PROBE_SQUARE:
        return called::squared(a);
    case PROBE_INVERT:
        return inverse(a);
    default:
        return called::crossed(a, b, c, d);
    }
}

template <class F> __forceinline__ void probe_prime_field(const probe_args &args)
{
    const uint32_t i = thread_index();
    if (i >= args.count)
        return;
    if (args.operation == PROBE_CONSTANTS)
        at<F>(args.results)[i] = i == 0 ? F{F::modulus()} : i == 1 ? F::one() : F::r_squared();
    else
        at<F>(args.results)[i] = field_result<F>(args);
}

/* An unused operand is infinity, so every operation is a case of (a + b) + (c + d). */
template <class F> __forceinline__ void probe_group(const probe_args &args)
{
    if (thread_index() >= args.count)
        return;
    xyzz<F> total = {}, pair = {};
#pragma unroll 1
    for (int which = 0; which < 4; which++) {
        affine<F> p = operand<affine<F>>(args, which);
        if (args.operation == PROBE_NEGATE || (args.operation == PROBE_SUBTRACT && which == 1))
            p.y = -p.y;
        if (!p.is_infinity())
            add<called>(pair, p);
        if (which % 2 == 1) {
            add<called>(total, pair);
            pair = {};
        }
    }
    if (args.operation == PROBE_DOUBLE)
        total = doubled(total);
    at<affine<F>>(args.results)[thread_index()] = to_affine(total);
}

KERNEL(PROBE_THREADS, 1) probe_fr(const probe_args args)
{
    probe_prime_field<fr>(args);
}

KERNEL(PROBE_THREADS, 1) probe_fq(const probe_args args)
{
    probe_prime_field<fq>(args);
}

KERNEL(PROBE_THREADS, 1) probe_fq2(const probe_args args)
{
    if (thread_index() < args.count)
        at<fq2>(args.results)[thread_index()] = field_result<fq2>(args);
}

KERNEL(PROBE_THREADS, 1) probe_g1(const probe_args args)
{
    probe_group<fq>(args);
}

KERNEL(PROBE_THREADS, 1) probe_g2(const probe_args args)
{
    probe_group<fq2>(args);
}
