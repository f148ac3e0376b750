/* The part of a transform that one block holds in shared memory, and the stages that run on it. */

struct tile {
    pass_shape shape;
    uint32_t origin;

    __forceinline__ explicit tile(const pass_shape &pass) : shape(pass)
    {
        const uint32_t side_by_side = shape.first_stage - shape.width_log2;
        origin = (blockIdx.x >> side_by_side << (side_by_side + shape.tile_log2)) +
                 ((blockIdx.x & ((1u << side_by_side) - 1)) << shape.width_log2);
    }

    __forceinline__ uint32_t size() const { return 1u << shape.tile_log2; }

    /* Where element t of the tile lies in the vector. */
    __forceinline__ uint32_t place(uint32_t t) const
    {
        return origin + (t >> shape.width_log2 << shape.first_stage) +
               (t & ((1u << shape.width_log2) - 1));
    }

    /* The halves of the elements form two planes, so that neighbours use different banks. */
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

    __forceinline__ uint32_t lower_of(uint32_t stage, uint32_t pair) const
    {
        return pair + (pair & ~(gap_of(stage) - 1));
    }

    /* The stage's twiddles, from that of element t on. */
    __forceinline__ const fr *twiddles_at(const fr *table, uint32_t stage, uint32_t t) const
    {
        return table + span(stage) + (place(t) & (span(stage) - 1));
    }

    /* Going down, the table has no shift, so a twiddle is 1 where `plain` says so. */
    template <bool DOWN>
    static __forceinline__ void butterfly(fr &x, fr &y, const fr &twiddle, bool plain = false)
    {
        if (!DOWN)
            y = y * twiddle;
        const fr sum = x + y;
        y = x - y;
        x = sum;
        if (DOWN && !plain)
            y = y * twiddle;
    }

    /* The stages from `first` up to the pass's last, a pair at a time. Where few blocks run,
     * nothing else hides the wait for a twiddle, so each is fetched a step ahead. */
    template <bool DOWN> __forceinline__ void single_stages(const fr *table, uint32_t first) const
    {
        if (first == shape.stage_count)
            return;
        const uint32_t last = DOWN ? first : shape.stage_count - 1;
        uint32_t stage = DOWN ? shape.stage_count - 1 : first, pair = threadIdx.x;
        fr next = *twiddles_at(table, stage, lower_of(stage, pair));
#pragma unroll 1
        for (bool more = true; more;) {
            const fr twiddle = next;
            const uint32_t t = lower_of(stage, pair), gap = gap_of(stage);
            const bool plain = span(stage) == 1;
            pair += blockDim.x;
            if (pair >= size() / 2) {
                more = stage != last;
                stage = DOWN ? stage - 1 : stage + 1;
                pair = threadIdx.x;
            }
            if (more)
                next = *twiddles_at(table, stage, lower_of(stage, pair));
            fr x = get(t), y = get(t + gap);
            butterfly<DOWN>(x, y, twiddle, plain);
            put(t, x);
            put(t + gap, y);
            __syncthreads();
        }
    }

    /* A stage and the one above it, with four elements in registers. */
    template <bool DOWN> __forceinline__ void two_stages(const fr *table, uint32_t stage) const
    {
        const uint32_t gap = gap_of(stage), lower = span(stage);
#pragma unroll 1
        for (uint32_t quad = threadIdx.x; quad < size() / 4; quad += blockDim.x) {
            const uint32_t t = quad + 3 * (quad & ~(gap - 1));
            const fr *const twiddle = twiddles_at(table, stage, t);
            fr a = get(t), b = get(t + gap), c = get(t + 2 * gap), d = get(t + 3 * gap);
            if (DOWN) {
                butterfly<DOWN>(b, d, twiddle[2 * lower]);
                butterfly<DOWN>(a, c, twiddle[lower], lower == 1);
            }
            const fr shared = *twiddle;
            butterfly<DOWN>(a, b, shared, lower == 1);
            butterfly<DOWN>(c, d, shared, lower == 1);
            if (!DOWN) {
                butterfly<DOWN>(a, c, twiddle[lower]);
                butterfly<DOWN>(b, d, twiddle[2 * lower]);
            }
            put(t, a);
            put(t + gap, b);
            put(t + 2 * gap, c);
            put(t + 3 * gap, d);
        }
        __syncthreads();
    }

    /* The lowest stages run in twos, unless the block has a thread for every pair. */
    __forceinline__ uint32_t paired_stages() const
    {
        return size() / 2 > blockDim.x ? shape.stage_count & ~1u : 0;
    }

    /* Both directions need a barrier before them, and end with one unless there is no stage. */
    __forceinline__ void go_down(const fr *table) const
    {
        single_stages<true>(table, paired_stages());
#pragma unroll 1
        for (uint32_t stage = paired_stages(); stage > 0; stage -= 2)
            two_stages<true>(table, stage - 2);
    }

    __forceinline__ void go_up(const fr *table) const
    {
#pragma unroll 1
        for (uint32_t stage = 0; stage < paired_stages(); stage += 2)
            two_stages<false>(table, stage);
        single_stages<false>(table, paired_stages());
    }
};
