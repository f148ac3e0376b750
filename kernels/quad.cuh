/* Additions of XYZZ points that four neighbouring threads, a quad, make together.
 *
 * The last steps of an MSM are trees, whose few additions each wait for the one before. A thread
 * alone takes 14 products in a row for one of them. But the formula has only four layers of
 * products, and a quad computes each layer at once. The values between the layers lie in shared
 * memory. */

constexpr uint32_t QUAD_THREADS = 4;

/* One product of a layer: result = a b. */
template <class F> struct assignment {
    F &result;
    const F &a, &b;
};

/* A thread's part in its quad. An idle quad only keeps step with the barriers of the block. */
template <class F> struct quad {
    bool busy;
    uint32_t rank;

    __forceinline__ bool leads() const { return busy && rank == 0; }

    /* Thread i of the quad computes product i, if there is one.
     *
     * In: no product reads the result of another. */
    template <int COUNT> __forceinline__ void multiply(const assignment<F> (&layer)[COUNT]) const
    {
        F *result = &layer[0].result;
        const F *a = &layer[0].a, *b = &layer[0].b;
#pragma unroll
        for (int i = 1; i < COUNT; i++)
            if (rank == i) {
                result = &layer[i].result;
                a = &layer[i].a;
                b = &layer[i].b;
            }
        if (busy && rank < COUNT)
            *result = called::times(*a, *b);
        __syncthreads();
    }
};

/* sum += p, by the formulas of `add` and `finish_addition` in xyzz.cuh. Where the points are equal,
 * the same layers give the formula of `doubled`: P becomes 2 S1, R becomes 3 U1^2, and X3 leaves
 * out the term P^3.
 *
 * In: all THREADS threads of the block call it. Both points of a busy quad are finite. */
template <int THREADS, class F>
__forceinline__ void add(const quad<F> &threads, xyzz<F> &sum, const xyzz<F> &p)
{
    struct values {
        F U1, S1, P, R, PP, RR, ZZ, ZZZ, PPP, Q;
        uint4 next_bank;
    };
    __shared__ values of_quad[THREADS / QUAD_THREADS];
    values &v = of_quad[threadIdx.x / QUAD_THREADS];

    threads.multiply({{v.U1, sum.x, p.zz},
                      {v.S1, sum.y, p.zzz},
                      {v.P, p.x, sum.zz},    /* U2 */
                      {v.R, p.y, sum.zzz}}); /* S2 */
    bool equal = false;
    if (threads.leads()) {
        const F P = v.P - v.U1, R = v.R - v.S1;
        equal = P.is_zero() && R.is_zero();
        v.P = P;
        v.R = R;
        if (equal) {
            v.P = twice(v.S1);
            v.R = called::times(v.U1, twice(v.U1) + v.U1);
        }
    }
    __syncthreads();
    threads.multiply(
        {{v.PP, v.P, v.P}, {v.RR, v.R, v.R}, {v.ZZ, sum.zz, p.zz}, {v.ZZZ, sum.zzz, p.zzz}});
    threads.multiply({{v.PPP, v.P, v.PP}, {v.Q, v.U1, v.PP}, {sum.zz, v.ZZ, v.PP}});
    if (threads.leads()) {
        const F X3 = (equal ? v.RR : v.RR - v.PPP) - twice(v.Q);
        sum.x = X3;
        v.Q = v.Q - X3;
    }
    __syncthreads();
    threads.multiply({{v.Q, v.R, v.Q}, {v.S1, v.S1, v.PPP}, {sum.zzz, v.ZZZ, v.PPP}});
    if (threads.leads())
        sum.y = v.Q - v.S1;
    __syncthreads();
}

/* *target += *source, for each thread whose `target` is not null.
 *
 * Where either point is infinity, the thread needs no arithmetic. That is the usual case for a
 * witness that is mostly bits, which leaves nearly all buckets empty. The other additions go on a
 * list, so that they keep whole warps busy wherever they came from, and the block's quads work
 * through it. The barrier at the end makes the sums visible to the whole block.
 *
 * In: all THREADS threads of the block call it. No target is the operand of another addition. */
template <int THREADS, class F>
__forceinline__ void add_in_block(xyzz<F> *target, const xyzz<F> *source)
{
    struct addition {
        xyzz<F> *target;
        const xyzz<F> *source;
    };
    __shared__ addition list[THREADS];
    __shared__ uint32_t listed;
    if (threadIdx.x == 0)
        listed = 0;
    __syncthreads();
    if (target && !source->is_infinity()) {
        if (target->is_infinity())
            *target = *source;
        else
            list[atomicAdd(&listed, 1u)] = {target, source};
    }
    __syncthreads();
    const uint32_t count = listed;
#pragma unroll 1
    for (uint32_t first = 0; first < count; first += THREADS / QUAD_THREADS) {
        const uint32_t i = first + threadIdx.x / QUAD_THREADS;
        const addition next = list[min(i, count - 1)];
        add<THREADS>(quad<F>{i < count, threadIdx.x % QUAD_THREADS}, *next.target, *next.source);
    }
    __syncthreads();
}
