/* The kernels that make twiddle tables and compute the quotient and the derivative; see
 * transform.h. */

/* A thread owns one entry of the table, which it computes from the arguments alone and writes.
 * The multiplier bounds its speed, which matters little, since a table is made once for a
 * domain. */
KERNEL(TRANSFORM_THREADS, 1) make_twiddles(const twiddle_args args)
{
    const uint32_t i = thread_index();
    if (i == 0 || i >> args.log2_size)
        return;
    const uint32_t stage = 31 - __clz(i);
    fr twiddle = called::times(power(scalar_argument(args.root), i - (1u << stage)),
                               scalar_argument(args.shift));
    for (uint32_t s = stage + 1; s < args.log2_size; s++)
        twiddle = called::squared(twiddle);
    at<fr>(args.table)[i] = twiddle;
}

/* A block owns the same tile of C, A and B. For each in turn, it reads the tile into shared
 * memory, does the pass's stages and writes it back. The three use the same twiddles, which stay
 * in the cache. The multiplier bounds the speed.
 *
 * The order matters. C comes first, since the first pass makes it from A and B before they
 * change. B comes last, and the last pass writes H = A B - C to `output` instead of storing it. */
KERNEL(TRANSFORM_THREADS, TRANSFORM_BLOCKS) quotient_pass(const quotient_args args)
{
    const tile block_tile(args.shape);
    fr *const a = at<fr>(args.a), *const b = at<fr>(args.b), *const c = at<fr>(args.c);
#pragma unroll 1
    for (uint32_t turn = 0; turn < 3; turn++) {
        fr *const data = turn == 0 ? c : turn == 1 ? a : b;
        if (turn == 0 && args.steps & PASS_MAKES_C) {
#pragma unroll 1
            for (uint32_t t = threadIdx.x; t < block_tile.size(); t += blockDim.x)
                block_tile.put(t, a[block_tile.index_of(t)] * b[block_tile.index_of(t)]);
        } else {
#pragma unroll 4
            for (uint32_t t = threadIdx.x; t < block_tile.size(); t += blockDim.x)
                block_tile.put(t, data[block_tile.index_of(t)]);
        }
        __syncthreads();
        if (args.steps & PASS_DOWN)
            block_tile.go_down(at<const fr>(args.down_twiddles));
        if (args.steps & PASS_UP)
            block_tile.go_up(at<const fr>(args.up_twiddles));
#pragma unroll 1
        for (uint32_t t = threadIdx.x; t < block_tile.size(); t += blockDim.x) {
            const uint32_t i = block_tile.index_of(t);
            if (turn == 2 && args.steps & PASS_MAKES_H)
                at<fr>(args.output)[i] =
                    cross(a[i] * block_tile.get(t), scalar_argument(args.ab_factor), c[i],
                          scalar_argument(args.c_factor));
            else
                data[i] = block_tile.get(t);
        }
    }
}

/* x k / 2^32: a Montgomery product of one row, at an eighth of the cost. */
__forceinline__ fr times_word(const fr &x, uint32_t k)
{
    columns<fr::N> sum;
    chain c;
    fr::add_row(sum, c, x.value, k, 0);
    fr::clear_column(sum, chain(), 0);
    return fr::reduced(sum.total<fr::N>(1));
}

/* A block owns one tile of `both`, which it reads into shared memory, takes through the pass's
 * stages and writes back. The last pass needs both results of a row, so there a block owns the same
 * tile of each half, and writes the output in place of the second. The multiplier bounds the speed.
 */
KERNEL(TRANSFORM_THREADS, TRANSFORM_BLOCKS) derivative_pass(const derivative_args args)
{
    tile block_tile(args.shape);
    const fr *const a = at<const fr>(args.a), *const b = at<const fr>(args.b);
    const fr *const twiddles = at<const fr>(args.twiddles);
    fr *const both = at<fr>(args.both);
    const uint32_t n = 1u << args.log2_size;
    const bool last = args.steps & PASS_MAKES_H;
    const uint32_t first_half = block_tile.origin >> args.log2_size;
    block_tile.origin &= n - 1;
#pragma unroll 1
    for (uint32_t half = first_half; half <= (last ? 1 : first_half); half++) {
        fr *const data = both + (half ? n : 0);
        const fr *const source = args.steps & PASS_READS_INPUTS ? (half ? b : a) : data;
#pragma unroll 4
        for (uint32_t t = threadIdx.x; t < block_tile.size(); t += blockDim.x)
            block_tile.put(t, source[block_tile.index_of(t)]);
        __syncthreads();
        if (args.steps & PASS_DOWN)
            block_tile.go_down(twiddles);
        if (args.steps & PASS_DOWN && args.steps & PASS_UP) {
#pragma unroll 1
            for (uint32_t t = threadIdx.x; t < block_tile.size(); t += blockDim.x) {
                const uint32_t k = __brev(block_tile.index_of(t)) >> 1 >> (31 - args.log2_size);
                block_tile.put(t, times_word(block_tile.get(t), k));
            }
            __syncthreads();
        }
        if (args.steps & PASS_UP)
            block_tile.go_up_unshifted(twiddles);
#pragma unroll 1
        for (uint32_t t = threadIdx.x; t < block_tile.size(); t += blockDim.x) {
            const uint32_t i = block_tile.index_of(t), row = (n - i) & (n - 1);
            if (!last || half == 0) {
                data[i] = block_tile.get(t);
                continue;
            }
            const fr a_row = a[row], b_row = b[row];
            fr result = fr::zero();
            if (!a_row.is_zero() || !b_row.is_zero())
                result =
                    cross(a_row, block_tile.get(t), -b_row, both[i]) * scalar_argument(args.factor);
            at<fr>(args.output)[row] = result;
        }
    }
}
