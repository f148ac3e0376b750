/* The kernel that shortens the segments of sorted records before `accumulate`, by adding their
 * points in pairs. It uses the types and helpers of msm.cu.
 *
 * Two affine points with dx = x2 - x1 not zero have the affine sum
 *
 *     lambda = (y2 - y1) / dx        x3 = lambda^2 - 2 x1 - dx        y3 = lambda (x1 - x3) - y1
 *
 * All of a thread's divisions take one inversion together, by Montgomery's trick (see tables.cu).
 * The trick runs in Fq, on the norms of the dx. An addition in G2 then costs 14 products of Fq,
 * where one in XYZZ coordinates costs 23. In return it moves five times as many bytes, which in G1
 * costs more than the products that it saves. */

#if GROUP == 2

/* The most blocks that a multiprocessor holds without spilling registers. */
constexpr int PAIR_BLOCKS = sizeof(fq) == 32 ? 6 : 4;

/* A round on fewer records would not pay for its inversion. */
constexpr uint32_t SHORTEST_PAIRED = 12;

/* A pair that waits for the inversion. */
struct waiting_pair : pair_header {
    fq product_before; /* Of the norms of the thread's earlier pairs. */
};

__forceinline__ bool is_sum(uint32_t base)
{
    return base >> RECORD_INDEX_BITS == PAIR_SUMS;
}

/* The y of the point that `base` names, from that of its array's point. */
__forceinline__ fq2 signed_y(const fq2 y, uint32_t base)
{
    const fq2 opposite = -y;
    const bool negative = base >> RECORD_SIGN_BIT;
    return {{select(negative, opposite.c0.value, y.c0.value)},
            {select(negative, opposite.c1.value, y.c1.value)}};
}

/* Writes the sum of a pair. `inverse` is that of the product of the norms up to this pair's, and
 * becomes that of the norms before it. The first product runs while the points arrive. */
__forceinline__ void finish_pair(const accumulate_args &args, const waiting_pair &pair, fq &inverse)
{
    const base_point p1 = *base_of(args, pair.first), p2 = *base_of(args, pair.second);
    const fq norm_inverse = inverse * pair.product_before;
    const fq2 y1 = signed_y(p1.y, pair.first);
    const fq2 dx = p2.x - p1.x, dy = signed_y(p2.y, pair.second) - y1;
    inverse = called::times(inverse, norm(dx));
    const fq2 lambda = called::times(dy, inverse_by_norm(dx, norm_inverse));
    const fq2 x3 = called::squared(lambda) - twice(p1.x) - dx;
    const fq2 y3 = called::times(lambda, p1.x - x3) - y1;
    *const_cast<base_point *>(base_of(args, pair.sum)) = {x3, y3};
}

/* A thread owns the same segment as in `accumulate`, and about halves it in each round. A round
 * goes forward through the records, replaces each two neighbours of one bucket by one record, and
 * multiplies up their norms. It then inverts the product, and goes back through the pairs to write
 * their sums. Records and pairs are fetched one step ahead of their use.
 *
 * Points with the same x, which are equal or opposite, are not paired but left to `accumulate`. So
 * no denominator is zero and no sum is infinity. A sum overwrites an operand that is itself a sum,
 * so only a pair of two bases takes a new place. A block's places and pairs are interleaved.
 *
 * Reading and writing points at random bounds its speed. */
KERNEL(PAIR_THREADS, PAIR_BLOCKS) add_pairs(const accumulate_args args)
{
    const segments all(args.segments);
    const uint32_t segment = thread_index();
    if (segment >= all.count)
        return;
    record *const records = at<record>(args.records);
    const uint32_t begin = segment * all.length;
    uint32_t end = min(begin + all.length, all.records);
    const uint32_t own = blockIdx.x * PAIR_THREADS * (all.length / 2) + threadIdx.x;
    waiting_pair *const pairs = at<waiting_pair>(args.pairs) + own;
    uint32_t new_place = PAIR_SUMS << RECORD_INDEX_BITS | own;

#pragma unroll 1
    for (uint32_t length = all.length; length >= SHORTEST_PAIRED; length /= 2) {
        /* Past the end it gives the last record, which makes no pair with itself. */
        const auto fetch = [&](uint32_t k) { return records[min(k, end - 1)]; };
        fq product = fq::one();
        uint32_t kept = begin, pair_count = 0;
        record first = fetch(begin), second = fetch(begin + 1);
#pragma unroll 1
        for (uint32_t k = begin; k < end;) {
            const fq2 x1 = base_of(args, first.base)->x, x2 = base_of(args, second.base)->x;
            const record third = fetch(k + 2), fourth = fetch(k + 3);
            const fq2 dx = x2 - x1;
            const bool paired = first.bucket == second.bucket && !dx.is_zero();
            if (paired) {
                const uint32_t sum = is_sum(first.base)    ? first.base
                                     : is_sum(second.base) ? second.base
                                                           : new_place;
                new_place += sum == new_place ? PAIR_THREADS : 0;
                pairs[pair_count++ * PAIR_THREADS] = {{first.base, second.base, sum, 0}, product};
                product = called::times(product, norm(dx));
                first.base = sum;
            }
            records[kept++] = first;
            k += paired ? 2 : 1;
            first = paired ? third : second;
            second = paired ? fourth : third;
        }
        end = kept;
        if (pair_count == 0)
            break;

        waiting_pair next = pairs[(pair_count - 1) * PAIR_THREADS];
        product = inverse(product);
#pragma unroll 1
        while (pair_count-- > 0) {
            const waiting_pair now = next;
            next = pairs[(max(pair_count, 1u) - 1) * PAIR_THREADS];
            finish_pair(args, now, product);
        }
    }
    at<uint32_t>(args.ends)[segment] = end;
}

#endif
