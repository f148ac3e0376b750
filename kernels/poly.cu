/* The kernels of the `poly` extension; see poly.h. */

/* Reverses the low `bits` bits of i, and keeps the others. */
__forceinline__ uint32_t reverse_low(uint32_t i, uint32_t bits)
{
    return bits ? (i >> bits << bits) | __brev(i) >> (32 - bits) : i;
}

/* x, which lies at `position` in the batch, times its weight. */
__forceinline__ fr weighed(const ntt_args &args, uint32_t position, fr x)
{
    const weights &weigh = args.weigh;
    const uint32_t half = 1u << args.log2_size >> 1;
    const uint32_t i = weigh.reversed ? reverse_low(position, args.log2_size) : position;
    if (weigh.powers && half)
        x = called::times(x, at<const fr>(weigh.powers)[half + (i & (half - 1))]);
    return called::times(x, i & half ? scalar_argument(weigh.factors[1])
                                     : scalar_argument(weigh.factors[0]));
}

/* A block owns a tile. It reads it from `input` into shared memory, does the pass's stages, and
 * writes it to `output`. The multiplier bounds its speed. */
KERNEL(TRANSFORM_THREADS, TRANSFORM_BLOCKS) ntt_pass(const ntt_args args)
{
    const tile block_tile(args.shape);
#pragma unroll 4
    for (uint32_t t = threadIdx.x; t < block_tile.size(); t += blockDim.x) {
        const uint32_t i = block_tile.index_of(t);
        block_tile.put(t, i < args.count ? at<const fr>(args.input)[i] : fr::zero());
    }
    if (args.weigh.when == WEIGH_BEFORE)
#pragma unroll 1
        for (uint32_t t = threadIdx.x; t < block_tile.size(); t += blockDim.x)
            block_tile.put(t, weighed(args, block_tile.index_of(t), block_tile.get(t)));
    __syncthreads();
    if (args.down)
        block_tile.go_down(at<const fr>(args.twiddles));
    else
        block_tile.go_up(at<const fr>(args.twiddles));
#pragma unroll 1
    for (uint32_t t = threadIdx.x; t < block_tile.size(); t += blockDim.x) {
        const uint32_t i = block_tile.index_of(t);
        if (i < args.count)
            at<fr>(args.output)[i] = args.weigh.when == WEIGH_AFTER
                                         ? weighed(args, i, block_tile.get(t))
                                         : block_tile.get(t);
    }
}

/* Swaps each element with the one at the bit-reversed index. The thread of the lower index owns
 * the pair, and reads both before it writes. Memory bounds its speed. */
KERNEL(POLY_THREADS, 1) reorder(const reorder_args args)
{
    const uint32_t i = thread_index(), j = reverse_low(i, args.log2_size);
    if (i >= args.count || i > j)
        return;
    const fr x = at<const fr>(args.input)[i], y = at<const fr>(args.input)[j];
    at<fr>(args.output)[i] = y;
    at<fr>(args.output)[j] = x;
}

/* Thread i reads a[i] and b[i], and writes output[i]. Memory bounds its speed. The Montgomery
 * product of two plain values is a b / R, and a second product, by R^2, makes that a b. */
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

/* Thread i reads one element of each term, and writes output[i]. Memory bounds its speed. */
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
