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

    /* Calls butterfly(low, high, twiddle) on this thread's pairs of the pass's stage `stage`. */
    template <class Butterfly>
    __forceinline__ void each_pair(uint32_t stage, const fr *twiddles, Butterfly butterfly) const
    {
        const uint32_t gap = 1u << (shape.width_log2 + stage);
        const uint32_t span = 1u << (shape.first_stage + stage);
#pragma unroll 1
        for (uint32_t pair = threadIdx.x; pair < size() / 2; pair += blockDim.x) {
            const uint32_t low = pair + (pair & ~(gap - 1));
            butterfly(low, low + gap, twiddles[span + (place(low) & (span - 1))]);
        }
        __syncthreads();
    }

    /* Both directions start and end at a barrier of their caller's or their own. Going down, the
     * table has no shift, so the twiddles of stage 0 are 1. */
    __forceinline__ void go_down(const fr *twiddles) const
    {
#pragma unroll 1
        for (uint32_t stage = shape.stage_count; stage-- > 0;)
            each_pair(stage, twiddles, [&](uint32_t low, uint32_t high, fr twiddle) {
                const fr x = get(low), y = get(high);
                put(low, x + y);
                fr difference = x - y;
                if (shape.first_stage + stage > 0)
                    difference = difference * twiddle;
                put(high, difference);
            });
    }

    __forceinline__ void go_up(const fr *twiddles) const
    {
#pragma unroll 1
        for (uint32_t stage = 0; stage < shape.stage_count; stage++)
            each_pair(stage, twiddles, [&](uint32_t low, uint32_t high, fr twiddle) {
                const fr y = get(high) * twiddle, x = get(low);
                put(low, x + y);
                put(high, x - y);
            });
    }
};
