/* The part of a vector that one block holds in shared memory during a pass of an NTT, and the
 * butterflies on it. transform.h defines stages, passes and tiles.
 *
 * Here t is an element's position in the tile, and `stage` counts from the pass's first stage.
 * All threads of the block must call the functions that do whole stages together. */

struct tile {
    pass_shape shape;
    uint32_t origin; /* The index in the vector of the tile's first element. */

    /* The tile of this block. The rows of 2^side_by_side consecutive tiles interleave, and
     * together they cover a contiguous part of the vector. */
    __forceinline__ explicit tile(const pass_shape &pass) : shape(pass)
    {
        const uint32_t side_by_side = shape.first_stage - shape.width_log2;
        origin = (blockIdx.x >> side_by_side << (side_by_side + shape.tile_log2)) +
                 ((blockIdx.x & ((1u << side_by_side) - 1)) << shape.width_log2);
    }

    __forceinline__ uint32_t size() const { return 1u << shape.tile_log2; }

    /* Where element t of the tile lies in the vector. */
    __forceinline__ uint32_t index_of(uint32_t t) const
    {
        return origin + (t >> shape.width_log2 << shape.first_stage) +
               (t & ((1u << shape.width_log2) - 1));
    }

    /* The low halves of all elements lie before all the high halves, so that neighbouring
     * threads read neighbouring 16 bytes, in different banks. */
    __forceinline__ fr get(uint32_t t) const
    {
        const uint4 low = dynamic_shared[t], high = dynamic_shared[size() + t];
        return {{{low.x, low.y, low.z, low.w, high.x, high.y, high.z, high.w}}};
    }

    __forceinline__ void put(uint32_t t, const fr &x) const
    {
        const uint32_t *limb = x.value.limb;
        dynamic_shared[t] = uint4{limb[0], limb[1], limb[2], limb[3]};
        dynamic_shared[size() + t] = uint4{limb[4], limb[5], limb[6], limb[7]};
    }

    /* How far apart the pairs of the pass's stage `stage` lie in the vector, and in the tile. */
    __forceinline__ uint32_t span(uint32_t stage) const
    {
        return 1u << (shape.first_stage + stage);
    }
    __forceinline__ uint32_t gap_of(uint32_t stage) const
    {
        return 1u << (shape.width_log2 + stage);
    }

    /* The position of the first element of a stage's pair: `pair` with a zero bit inserted. */
    __forceinline__ uint32_t lower_of(uint32_t stage, uint32_t pair) const
    {
        return pair + (pair & ~(gap_of(stage) - 1));
    }

    /* The stage's twiddles, from that of element t on. */
    __forceinline__ const fr *twiddles_at(const fr *table, uint32_t stage, uint32_t t) const
    {
        return table + span(stage) + (index_of(t) & (span(stage) - 1));
    }

    /* Down: (x, y) becomes (x + y, (x - y) w). Up: it becomes (x + w y, x - w y).
     *
     * `twiddle_is_one` saves the product, unless the table is SHIFTED to a coset. */
    template <bool DOWN, bool SHIFTED>
    static __forceinline__ void butterfly(fr &x, fr &y, const fr &twiddle,
                                          bool twiddle_is_one = false)
    {
        if (!DOWN && (SHIFTED || !twiddle_is_one))
            y = y * twiddle;
        const fr sum = x + y;
        y = x - y;
        x = sum;
        if (DOWN && !twiddle_is_one)
            y = y * twiddle;
    }

    template <bool DOWN, bool SHIFTED>
    __forceinline__ void butterfly_pair(uint32_t stage, uint32_t pair, const fr &twiddle) const
    {
        const uint32_t t = lower_of(stage, pair), gap = gap_of(stage);
        fr x = get(t), y = get(t + gap);
        butterfly<DOWN, SHIFTED>(x, y, twiddle, span(stage) == 1);
        put(t, x);
        put(t + gap, y);
    }

    __forceinline__ fr twiddle_of(const fr *table, uint32_t stage, uint32_t pair) const
    {
        return *twiddles_at(table, stage, lower_of(stage, pair));
    }

    /* One stage, in which a thread owns a pair at a time. */
    template <bool DOWN, bool SHIFTED>
    __forceinline__ void one_stage(const fr *table, uint32_t stage) const
    {
#pragma unroll 1
        for (uint32_t pair = threadIdx.x; pair < size() / 2; pair += blockDim.x)
            butterfly_pair<DOWN, SHIFTED>(stage, pair, twiddle_of(table, stage, pair));
        __syncthreads();
    }

    /* All stages of a tile so small that each pair has a thread of its own. Few blocks are then
     * active, and nothing else hides the wait for a twiddle, so each is fetched a stage ahead. */
    template <bool DOWN, bool SHIFTED> __forceinline__ void small_stages(const fr *table) const
    {
        fr next = {};
#pragma unroll 1
        for (uint32_t step = 0, count = shape.stage_count; step <= count; step++) {
            const fr twiddle = next;
            if (step < count)
                next = twiddle_of(table, DOWN ? count - 1 - step : step, threadIdx.x);
            if (step > 0) {
                butterfly_pair<DOWN, SHIFTED>(DOWN ? count - step : step - 1, threadIdx.x, twiddle);
                __syncthreads();
            }
        }
    }

    /* A stage and the one above it (radix 4), with half the barriers and half the traffic to
     * shared memory. A thread owns four elements a, b, c and d at a time. The lower stage pairs
     * (a, b) and (c, d), with the same twiddle. The upper one pairs (a, c) and (b, d). */
    template <bool DOWN, bool SHIFTED>
    __forceinline__ void two_stages(const fr *table, uint32_t stage) const
    {
        const uint32_t gap = gap_of(stage), lower = span(stage);
#pragma unroll 1
        for (uint32_t quad = threadIdx.x; quad < size() / 4; quad += blockDim.x) {
            const uint32_t t = quad + 3 * (quad & ~(gap - 1));
            const fr *const twiddle = twiddles_at(table, stage, t);
            fr a = get(t), b = get(t + gap), c = get(t + 2 * gap), d = get(t + 3 * gap);
            if (DOWN) {
                butterfly<DOWN, SHIFTED>(b, d, twiddle[2 * lower]);
                butterfly<DOWN, SHIFTED>(a, c, twiddle[lower], lower == 1);
            }
            const fr lower_twiddle = *twiddle;
            butterfly<DOWN, SHIFTED>(a, b, lower_twiddle, lower == 1);
            butterfly<DOWN, SHIFTED>(c, d, lower_twiddle, lower == 1);
            if (!DOWN) {
                butterfly<DOWN, SHIFTED>(a, c, twiddle[lower], lower == 1);
                butterfly<DOWN, SHIFTED>(b, d, twiddle[2 * lower]);
            }
            put(t, a);
            put(t + gap, b);
            put(t + 2 * gap, c);
            put(t + 3 * gap, d);
        }
        __syncthreads();
    }

    /* All stages of the pass, two at a time where it can. The caller puts a barrier between its
     * writes to the tile and this call. Each stage ends with a barrier. */
    template <bool DOWN, bool SHIFTED> __forceinline__ void all_stages(const fr *table) const
    {
        if (size() / 2 <= blockDim.x)
            return small_stages<DOWN, SHIFTED>(table);
        const uint32_t paired = shape.stage_count & ~1u;
        if (DOWN && paired < shape.stage_count)
            one_stage<DOWN, SHIFTED>(table, paired);
#pragma unroll 1
        for (uint32_t step = 0; step < paired; step += 2)
            two_stages<DOWN, SHIFTED>(table, DOWN ? paired - 2 - step : step);
        if (!DOWN && paired < shape.stage_count)
            one_stage<DOWN, SHIFTED>(table, paired);
    }

    __forceinline__ void go_down(const fr *table) const
    {
        all_stages<true, false>(table);
    }
    __forceinline__ void go_up(const fr *table) const
    {
        all_stages<false, true>(table);
    }
    __forceinline__ void go_up_unshifted(const fr *table) const
    {
        all_stages<false, false>(table);
    }
};
