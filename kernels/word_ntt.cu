/* The kernels of the NTTs modulo a word-sized prime. word_ntt.h gives the butterflies and
 * twiddles.
 *
 * A pass is one launch, and does several stages on tiles in shared memory. Within a pass, a step
 * is up to four stages that a thread does on 16 words in registers, with a barrier before and
 * after. */

constexpr int step_words = 1 << WORD_STEP_BITS;

/* The twiddles of one stage of a step, which lie side by side. */
template <int count>
struct alignas(count * sizeof(word) < 16 ? count * sizeof(word) : 16) stage_twiddles {
    word twiddles[count];
};

/* The twiddles of the stage of index bit `bit`, for `count` consecutive values of the bits above
 * it, starting with those of `index`. */
template <int count>
__forceinline__ stage_twiddles<count> twiddles_for(const word_pass_args &args, uint32_t index,
                                                   uint32_t bit)
{
    const uint32_t blocks = 1u << (args.log2_size - 1 - bit); /* In one transform. */
    const uint32_t first = args.negacyclic * blocks + (index >> bit >> 1 & (blocks - 1));
    stage_twiddles<count> found;
    if (blocks < count) {
#pragma unroll
        for (int i = 0; i < count; i++)
            found.twiddles[i] = at<const word>(args.near)[first + (i & (blocks - 1))];
        return found;
    }
    const uint32_t near = first % (1 << WORD_NEAR_BITS), far = first >> WORD_NEAR_BITS;
    found = at<const stage_twiddles<count>>(args.near)[near / count];
    if (args.far && far) {
        const word factor = at<const word>(args.far)[far];
#pragma unroll
        for (int i = 0; i < count; i++)
            found.twiddles[i] = times(found.twiddles[i], factor);
    }
    return found;
}

/* The butterflies of one step, on 16 words in registers. x[i] is the word whose index is index +
 * (i << low). Bit k of `stages` says whether to do the stage of index bit low + k. */
template <bool inverse, int done = 0>
__forceinline__ void word_stages(const word_pass_args &args, word (&x)[step_words], uint32_t index,
                                 uint32_t low, uint32_t stages)
{
    constexpr int bit = inverse ? done : WORD_STEP_BITS - 1 - done, half = 1 << bit;
    if (stages & half) {
        const auto found = twiddles_for<step_words / 2 / half>(args, index, low + bit);
#pragma unroll
        for (int pair = 0; pair < step_words / 2; pair++) {
            const int i = pair + pair / half * half;
            const word twiddle = found.twiddles[pair / half];
            const word a = x[i], b = inverse ? x[i + half] : times(x[i + half], twiddle);
            x[i] = plus(a, b);
            x[i + half] = inverse ? times(minus(a, b), twiddle) : minus(a, b);
        }
    }
    if constexpr (done + 1 < WORD_STEP_BITS)
        word_stages<inverse, done + 1>(args, x, index, low, stages);
}

/* One block's words. A `position` counts within the tile, and an index within the batch.
 *
 * A thread takes 16 words at a time, whose positions differ in the four bits from some `low` up.
 * With `low` at 0, 4, or 8 and above, they lie evenly spaced in shared memory. */
struct word_tile {
    static constexpr uint32_t moving_low = 8;
    const word_pass_args &args;
    word *shared;
    uint32_t first_index, items;

    __forceinline__ word_tile(const word_pass_args &pass)
        : args(pass), shared(reinterpret_cast<word *>(dynamic_shared))
    {
        const uint32_t between = args.low_bit - args.column_bits;
        first_index = (blockIdx.x >> between << between << args.tile_bits) +
                      ((blockIdx.x & ((1u << between) - 1)) << args.column_bits);
        items = 1u << (args.tile_bits - WORD_STEP_BITS);
    }

    static __forceinline__ uint32_t first_position(uint32_t item, uint32_t low)
    {
        return item >> low << (low + WORD_STEP_BITS) | (item & ((1u << low) - 1));
    }

    __forceinline__ uint32_t offset_of(uint32_t position) const
    {
        const uint32_t row = position >> args.column_bits;
        return (row << args.low_bit) + (position - (row << args.column_bits));
    }

    /* Calls `visit` with each word's number and its slot in shared memory, where it may lie with
     * its transform's index bits reversed. */
    template <class Visitor>
    __forceinline__ void each_slot(uint32_t position, bool reversed, Visitor visit) const
    {
        const auto slot_reversed = [&](uint32_t p) {
            return WORD_PADDED(p >> args.log2_size << args.log2_size |
                               __brev(p << (32 - args.log2_size)));
        };
        word *first = shared + (reversed ? slot_reversed(position) : WORD_PADDED(position));
        if (reversed && args.log2_size > moving_low) {
#pragma unroll
            for (int i = 0; i < step_words; i++)
                visit(i, first[slot_reversed(i << moving_low)]);
        } else {
#pragma unroll
            for (int i = 0; i < step_words; i++)
                visit(i, first[WORD_PADDED(i << moving_low)]);
        }
    }

    /* The same for their positions in device memory, as far as the batch goes. */
    template <class Visitor> __forceinline__ void each_word(uint32_t position, Visitor visit) const
    {
        const uint32_t index = first_index + offset_of(position),
                       stride = offset_of(1 << moving_low);
        stored_word *first = at<stored_word>(args.words) + index;
        if (index + (step_words - 1) * stride < args.count) {
#pragma unroll
            for (int i = 0; i < step_words; i++)
                visit(i, first[uint64_t(i) * stride]);
        } else { /* Only a tile that is contiguous is ever cut short. */
#pragma unroll
            for (int i = 0; i < step_words; i++)
                if (index + (i << moving_low) < args.count)
                    visit(i, first[i << moving_low]);
        }
    }

    __forceinline__ void load(bool reversed) const
    {
#pragma unroll 1
        for (uint32_t item = threadIdx.x; item < items; item += blockDim.x) {
            const uint32_t position = first_position(item, moving_low);
            word x[step_words] = {};
            each_word(position, [&](int i, stored_word &stored) { x[i] = stored; });
            each_slot(position, reversed, [&](int i, word &slot) { slot = x[i]; });
        }
    }

    __forceinline__ void store(bool reversed, word scale) const
    {
#pragma unroll 1
        for (uint32_t item = threadIdx.x; item < items; item += blockDim.x) {
            const uint32_t position = first_position(item, moving_low);
            word x[step_words];
            each_slot(position, reversed, [&](int i, word &slot) { x[i] = slot; });
            if (scale) {
#pragma unroll
                for (int i = 0; i < step_words; i++)
                    x[i] = times(x[i], scale);
            }
            each_word(position, [&](int i, stored_word &stored) { stored = stored_word(x[i]); });
        }
    }

    /* One step: those stages of the four position bits from `low` up that are set in `stages`. */
    template <bool inverse> __forceinline__ void step(uint32_t low, uint32_t stages) const
    {
        const uint32_t stride = WORD_PADDED(1u << low);
#pragma unroll 1
        for (uint32_t item = threadIdx.x; item < items; item += blockDim.x) {
            const uint32_t position = first_position(item, low);
            word *slots = shared + WORD_PADDED(position), x[step_words];
#pragma unroll
            for (int i = 0; i < step_words; i++)
                x[i] = slots[i * stride];
            word_stages<inverse>(args, x, first_index + offset_of(position),
                                 low + args.low_bit - args.column_bits, stages >> low);
            /* Walking back keeps one address in registers through the stages, and not sixteen. */
            slots += (step_words - 1) * stride;
#pragma unroll
            for (int i = step_words - 1; i > 0; i--, slots -= stride)
                *slots = x[i];
            *slots = x[0];
        }
    }
};

/* One pass. A block reads its tile from `words` into shared memory, does the stages in steps of
 * four, and writes the tile back. In each step a thread owns 16 words at a time. Memory bounds
 * the speed for words of up to 32 bits, and the multiplier for wider ones. */
template <bool inverse, bool small> __forceinline__ void word_pass(word_pass_args args)
{
    /* Stating what the host passes for a small transform folds most of the index arithmetic. */
    if (small) {
        args.low_bit = args.column_bits = args.far = 0;
        args.tile_bits = WORD_TILE_BITS;
    }
    constexpr uint32_t steps = WORD_TILE_BITS / WORD_STEP_BITS + !small;
    [[maybe_unused]] constexpr uint32_t unrolled = small ? steps : 1;
    const word_tile tile(args);
    tile.load(inverse && args.reorder);
#pragma unroll unrolled
    for (uint32_t done = 0; done < steps; done++) {
        const uint32_t low = WORD_STEP_BITS * (inverse ? done : steps - 1 - done);
        const uint32_t stages = ((1u << args.stage_bits) - 1) << args.column_bits & (step_words - 1)
                                                                                        << low;
        if (stages) {
            __syncthreads();
            tile.step<inverse>(min(low, args.tile_bits - WORD_STEP_BITS), stages);
        }
    }
    __syncthreads();
    tile.store(!inverse && args.reorder, inverse ? word(args.scale) : 0);
}

/* Two blocks of narrow words fit in a multiprocessor's registers. */
#define WORD_PASS_KERNEL KERNEL(WORD_MAX_THREADS, 8 / sizeof(word))

WORD_PASS_KERNEL word_forward(const word_pass_args args)
{
    word_pass<false, false>(args);
}

WORD_PASS_KERNEL word_inverse(const word_pass_args args)
{
    word_pass<true, false>(args);
}

/* These two serve transforms of at most 2^WORD_TILE_BITS words. */
WORD_PASS_KERNEL word_forward_small(const word_pass_args args)
{
    word_pass<false, true>(args);
}

WORD_PASS_KERNEL word_inverse_small(const word_pass_args args)
{
    word_pass<true, true>(args);
}

/* Moves each word to the bit-reversed index of its transform, in place.
 *
 * Split an index into (row, middle, column), with WORD_SIDE_BITS for the row and for the column.
 * Its reverse is (reversed column, reversed middle, reversed row). A block therefore owns two
 * squares: that of one middle and that of its reverse. It reads both into shared memory, and
 * writes each transposed over the other. Memory bounds the speed, and is only touched along
 * rows. */
KERNEL(WORD_MAX_THREADS, 1) word_reorder(const word_reorder_args args)
{
    constexpr uint32_t side = 1 << WORD_SIDE_BITS;
    __shared__ stored_word squares[2][side][side + 1];
    const uint32_t middle_bits = args.log2_size - 2 * WORD_SIDE_BITS;
    const uint32_t transform = blockIdx.x >> middle_bits;
    const uint32_t middles[2] = {blockIdx.x - (transform << middle_bits),
                                 __brev(blockIdx.x << (32 - middle_bits))};
    if (middles[0] > middles[1])
        return;
    stored_word *words = at<stored_word>(args.words) + (transform << args.log2_size);
#pragma unroll
    for (int writing = 0; writing < 2; writing++) {
        for (uint32_t i = threadIdx.x; i < side * side; i += blockDim.x) {
            const uint32_t row = i / side, column = i % side;
#pragma unroll
            for (int k = 0; k < 2; k++) {
                stored_word &own = words[((row << middle_bits) + middles[k]) * side + column];
                if (writing)
                    own = squares[1 - k][__brev(column << (32 - WORD_SIDE_BITS))]
                                 [__brev(row << (32 - WORD_SIDE_BITS))];
                else
                    squares[k][row][column] = own;
            }
        }
        __syncthreads();
    }
}

/* Thread i writes output[i] = a[i] b[i] mod p. The second product, by R^2, cancels both
 * divisions by R. Memory bounds the speed. */
KERNEL(WORD_MAX_THREADS, 1) word_multiply(const word_multiply_args args)
{
    const uint32_t i = thread_index();
    if (i >= args.count)
        return;
    const word product = times(at<const stored_word>(args.a)[i], at<const stored_word>(args.b)[i]);
    at<stored_word>(args.output)[i] = stored_word(times(product, word_r_squared));
}
