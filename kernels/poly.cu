/* Reverses the low `bits` bits of i, and keeps the others. */
__forceinline__ uint32_t reverse_low(uint32_t i, uint32_t bits)
{
    return bits ? (i >> bits << bits) | __brev(i) >> (32 - bits) : i;
}

__forceinline__ fr weighed(const ntt_args &args, uint32_t place, fr x)
{
    const weights &weigh = args.weigh;
    const uint32_t half = 1u << args.log2_size >> 1;
    const uint32_t i = weigh.reversed ? reverse_low(place, args.log2_size) : place;
    if (weigh.powers && half)
        x = called::times(x, at<const fr>(weigh.powers)[half + (i & (half - 1))]);
    return called::times(x, i & half ? scalar_argument(weigh.factors[1])
                                     : scalar_argument(weigh.factors[0]));
}

/* A block owns a tile. Products bound it. */
KERNEL(TRANSFORM_THREADS, TRANSFORM_BLOCKS) ntt_pass(const ntt_args args)
{
    const tile held(args.shape);
#pragma unroll 4
    for (uint32_t t = threadIdx.x; t < held.size(); t += blockDim.x) {
        const uint32_t i = held.place(t);
        held.put(t, i < args.count ? at<const fr>(args.input)[i] : fr::zero());
    }
    if (args.weigh.when == WEIGH_BEFORE)
#pragma unroll 1
        for (uint32_t t = threadIdx.x; t < held.size(); t += blockDim.x)
            held.put(t, weighed(args, held.place(t), held.get(t)));
    __syncthreads();
    if (args.down)
        held.go_down(at<const fr>(args.twiddles));
    else
        held.go_up(at<const fr>(args.twiddles));
#pragma unroll 1
    for (uint32_t t = threadIdx.x; t < held.size(); t += blockDim.x) {
        const uint32_t i = held.place(t);
        if (i < args.count)
            at<fr>(args.output)[i] =
                args.weigh.when == WEIGH_AFTER ? weighed(args, i, held.get(t)) : held.get(t);
    }
}

/* The thread of the lower place owns a pair. Memory bounds it, like the kernels below. */
KERNEL(POLY_THREADS, 1) reorder(const reorder_args args)
{
    const uint32_t i = thread_index(), j = reverse_low(i, args.log2_size);
    if (i >= args.count || i > j)
        return;
    const fr x = at<const fr>(args.input)[i], y = at<const fr>(args.input)[j];
    at<fr>(args.output)[i] = y;
    at<fr>(args.output)[j] = x;
}

/* A thread owns an element. */
KERNEL(POLY_THREADS, 1) each(const each_args args)
{
    const uint32_t i = thread_index();
    if (i >= args.count)
        return;
    fr result = {{{1}}};
    if (args.operation != EACH_SET_ONE) {
        const fr a = at<const fr>(args.a)[i], b = at<const fr>(args.b)[i];
        if (args.operation == EACH_MULTIPLY)
            result = called::times(called::times(a, b), fr::r_squared());
        else
            result = args.operation == EACH_ADD ? a + b : a - b;
    }
    at<fr>(args.output)[i] = result;
}

/* A thread owns an element of the output. */
KERNEL(POLY_THREADS, 1) combine(const combine_args args)
{
    const uint32_t i = thread_index();
    if (i >= args.count)
        return;
    fr sum = args.continues ? at<const fr>(args.output)[i] : fr::zero();
#pragma unroll 1
    for (uint32_t k = 0; k < args.term_count; k++) {
        const combine_term &term = args.terms[k];
        const uint32_t j = i + term.rotation;
        const fr x = at<const fr>(term.input)[j < args.count ? j : j - args.count];
        sum = sum + (term.is_one ? x : called::times(x, scalar_argument(term.coefficient)));
    }
    at<fr>(args.output)[i] = sum;
}
