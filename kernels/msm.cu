/* The kernels of an MSM that work on points: accumulate, merge and reduce. They take the sorted
 * records of sort.cu, and leave c points for each set of buckets. Read msm.h first, which gives
 * the whole method and its symbols. Kernel files include nothing; vendor.cuh says how they are
 * joined. */

typedef affine<coordinate> base_point;
typedef xyzz<coordinate> bucket;

/* An inlined addition fits the instruction cache only in the narrowest field. */
template <int BYTES> struct products_for {
    typedef called type;
};

template <> struct products_for<32> {
    typedef inlined type;
};

/* The most threads that a multiprocessor holds without spilling registers. */
constexpr int RESIDENT_THREADS = sizeof(coordinate) == 32   ? 512
                                 : sizeof(coordinate) == 48 ? 384
                                                            : 256;

/* The same for the kernels that add in quads, whose threads hold only one product each. */
constexpr int TREE_THREADS = RESIDENT_THREADS * 3 / 2;

/* Over an Fq of more than 256 bits, a whole bucket would crowd out a thread's other registers. */
constexpr bool SUMS_IN_MEMORY = sizeof(fq) > 32;

/* ---- Accumulate ----------------------------------------------------------------------------- */

/* How the records are cut into segments. The number of threads is the least whole number of
 * waves that keeps a segment within `longest`, so that all the card's threads finish together. */
struct segments {
    uint32_t records, length, count;

    __forceinline__ explicit segments(const segment_shape &shape)
        : records(*at<const uint32_t>(shape.record_count))
    {
        const uint32_t threads = (records / (shape.wave * shape.longest) + 1) * shape.wave;
        length = max((records + threads - 1) / threads, shape.shortest);
        count = (records + length - 1) / length;
    }
};

/* The point that a record's `base` names, without its sign. */
__forceinline__ const base_point *base_of(const accumulate_args &args, uint32_t base)
{
    const uint32_t array = (base & ~(1u << RECORD_SIGN_BIT)) >> RECORD_INDEX_BITS;
    return at<const base_point>(args.points[array]) + (base & ((1u << RECORD_INDEX_BITS) - 1));
}

/* A thread owns one segment of the sorted records. It reads each record's point and adds it to a
 * running sum, which it stores whenever the bucket changes. The sum for the segment's first
 * bucket starts at infinity and becomes the thread's partial sum. Every later bucket begins
 * inside this segment, so no other thread touches it: its sum starts from what the bucket holds
 * from earlier slices, and is written back there.
 *
 * The multiplier bounds its speed. Each record is fetched one addition ahead of its use. */
KERNEL(ACCUMULATE_THREADS, RESIDENT_THREADS / ACCUMULATE_THREADS)
accumulate(const accumulate_args args)
{
    const segments all(args.segments);
    const uint32_t segment = thread_index();
    CHECK(all.count <= gridDim.x * blockDim.x);
    if (segment >= all.count)
        return;
    const record *const records = at<const record>(args.records);
    uint32_t k = segment * all.length;
    const uint32_t end = GROUP == 2 && args.ends ? at<const uint32_t>(args.ends)[segment]
                                                 : min(k + all.length, all.records);

    record next = records[k];
    uint32_t current = next.bucket;
    at<uint32_t>(args.partials.buckets)[segment] = current;
    bucket *destination = at<bucket>(args.partials.points) + segment;
    bucket in_registers;
    bucket &sum = running_sum<SUMS_IN_MEMORY, ACCUMULATE_THREADS>(in_registers);
    sum = {};
#pragma unroll 1
    while (k < end) {
        const record now = next;
        base_point p = *base_of(args, now.base);
        if (++k < end)
            next = records[k];
        if (now.bucket != current) {
            *destination = sum;
            current = now.bucket;
            destination = at<bucket>(args.buckets) + current;
            sum = *destination;
        }
        if (now.base >> RECORD_SIGN_BIT)
            p.y = -p.y;
        add<products_for<sizeof(coordinate)>::type>(sum, p);
    }
    *destination = sum;
}

/* ---- Merge ---------------------------------------------------------------------------------- */

/* How many partial sums before (sign = -1) or after (sign = 1) number `from` belong to the same
 * bucket. Those are adjacent, so a binary search finds their end. */
__forceinline__ uint32_t count_same_bucket(const uint32_t *buckets, uint32_t count, uint32_t from,
                                           int sign)
{
    uint32_t distance = 0;
    for (uint32_t step = MERGE_THREADS / 2; step > 0; step /= 2) {
        const uint32_t position = from + sign * (distance + step);
        if (position < count && buckets[position] == buckets[from])
            distance += step;
    }
    return distance;
}

/* Adds the partial sums to their buckets. A thread owns one partial sum of `input`.
 *
 * The sums of one bucket are adjacent, and the block adds them up as a tree: at each step, sum i
 * of the bucket takes in sum i + step, for the i below `step`. The bucket's first thread ends
 * with their total, and adds it to the bucket. The exception is the block's first bucket, which
 * the block before may be writing to. Its total goes to `output`, as a partial sum for the next
 * round.
 *
 * The block's quads make the additions (quad.cuh). A step has few, so their latency bounds its
 * speed. */
KERNEL(MERGE_THREADS, TREE_THREADS / MERGE_THREADS) merge(const merge_args args)
{
    uint32_t count = segments(args.segments).count;
    for (uint32_t round = 0; round < args.round; round++)
        count = (count + MERGE_THREADS - 1) / MERGE_THREADS;
    const uint32_t first = blockIdx.x * MERGE_THREADS, thread = threadIdx.x;
    if (first >= count)
        return;
    count = min(count - first, (uint32_t)MERGE_THREADS);
    const uint32_t *const buckets = at<const uint32_t>(args.input.buckets) + first;
    bucket *const points = at<bucket>(args.input.points) + first;

    const uint32_t before =
        thread < count ? count_same_bucket(buckets, count, thread, -1) : MERGE_THREADS;
    const uint32_t after = thread < count ? count_same_bucket(buckets, count, thread, 1) : 0;
#pragma unroll 1
    for (uint32_t step = MERGE_THREADS / 2; step > 0; step /= 2) {
        const bool adds = before < step && step <= after;
        add_in_block<MERGE_THREADS>(adds ? points + thread : nullptr, points + thread + step);
    }
    bucket *target = nullptr;
    if (thread == 0 && args.output.points) {
        at<bucket>(args.output.points)[blockIdx.x] = points[0];
        at<uint32_t>(args.output.buckets)[blockIdx.x] = buckets[0];
    } else if (before == 0) {
        target = at<bucket>(args.buckets) + buckets[thread];
    }
    add_in_block<MERGE_THREADS>(target, points + thread);
}

/* ---- Reduce --------------------------------------------------------------------------------- */

/* A set has N = 2^(c - 1) buckets, and its value is V = 1 B_0 + 2 B_1 + ... + N B_(N - 1). The
 * usual method, a running sum from the top bucket down, is one chain of 2N additions in which each
 * waits for the last. A card needs additions that are independent. So write each index b in binary:
 *
 *     V = T + S_0 + 2 S_1 + 4 S_2 + ... + 2^(c - 2) S_(c - 2)
 *
 * Here T is the total of all buckets, which supplies the 1 in each weight b + 1, and S_k is the sum
 * of the buckets whose index has bit k set. The card computes T and the S_k, which take only
 * additions. The host applies the powers of two.
 *
 * They are computed in place, by a tree of c - 1 levels. A span is 2^l consecutive buckets,
 * starting at a multiple of 2^l. Before level l, each span of 2^l buckets holds its own T at offset
 * 0 and its own S_k at offset 2^k, for each k below l. Its other points are no longer needed. That
 * holds at the start, where a span is one bucket. Level l joins each two spans, a lower and an
 * upper one:
 *
 *     T   = T(lower) + T(upper)                     at offset 0
 *     S_k = S_k(lower) + S_k(upper), for k < l      at offset 2^k
 *     S_l = T(upper)                                at offset 2^l
 *
 * The last line holds because bit l is set in exactly the upper span's indexes. It costs nothing,
 * since T(upper) already lies at offset 2^l. So a join takes l + 1 independent additions, and each
 * adds to a point the one that lies 2^l further on. For example, with four buckets:
 *
 *     offset           0                      1               2               3
 *     at the start     B0                     B1              B2              B3
 *     after level 0    B0 + B1                B1              B2 + B3         B3
 *     after level 1    T = B0 + B1 + B2 + B3  S_0 = B1 + B3   S_1 = B2 + B3   (not needed)
 *
 * and T + S_0 + 2 S_1 = B0 + 2 B1 + 3 B2 + 4 B3. Level l has (l + 1) N / 2^(l + 1) additions, so
 * the whole tree has fewer than 2N, like the running sum, but it is only c - 1 additions deep.
 *
 * The sets lie one after another and no span crosses two of them, so a launch serves them all. */

/* Where a span keeps its sum number `which`. Sum 0 is T, at offset 0; sum k + 1 is S_k, at 2^k. */
__forceinline__ uint32_t offset_of_sum(uint32_t which)
{
    return 1u << which >> 1;
}

/* The bucket that addition i of a level adds to. Each join has level + 1 additions, so this is
 * sum number i % (level + 1) of join number i / (level + 1). Join j covers the 2^(level + 1)
 * buckets from j * 2^(level + 1) on. */
__forceinline__ uint32_t target_of_addition(uint32_t i, uint32_t level)
{
    return (i / (level + 1) << (level + 1)) + offset_of_sum(i % (level + 1));
}

/* *target += *source, by one thread. It tests the source for infinity before it loads anything
 * else. */
__noinline__ void add_into(bucket *target, const bucket *source)
{
    if (source->is_infinity())
        return;
    if constexpr (SUMS_IN_MEMORY) {
        add<called>(*target, *source);
    } else {
        bucket sum = *target;
        add<called>(sum, *source);
        *target = sum;
    }
}

/* One level of the tree, for the low levels, which have enough additions to fill the card. A thread
 * owns one addition: it reads a sum of a lower span and the same sum of the upper span, and writes
 * the first. The multiplier bounds its speed. */
KERNEL(REDUCE_THREADS, RESIDENT_THREADS / REDUCE_THREADS) reduce_level(const reduce_args args)
{
    if (thread_index() >= args.additions)
        return;
    bucket *const lower = at<bucket>(args.buckets) + target_of_addition(thread_index(), args.level);
    add_into(lower, lower + (1u << args.level));
}

/* Several levels in one launch, for the high levels, which have too few additions to be worth a
 * launch each. With L = args.level and m = args.level_count, it joins every 2^m spans of 2^L
 * buckets into one, and leaves the same T and S_k as m launches of reduce_level would.
 *
 * Each of those spans has L + 1 sums. T is only added to T, and S_k only to S_k, so each block
 * takes one of them, number `which`, in all 2^m spans: 2^m points that lie 2^L apart. There are two
 * cases:
 *
 * - For S_k, the joined span's S_k is simply the total of those points. A binary tree adds them.
 * - For T, the points must give the joined T and also the new sums S_L to S_(L + m - 1). Bit L + i
 *   of a bucket's index is bit i of its span's number, so this is the whole reduction again, with
 *   the spans' totals as its buckets and `step` as its level.
 *
 * The last launch leaves one span in each set, and copies its sums to pinned host memory.
 *
 * A thread names at most one addition in each step, for the block's quads to make (quad.cuh). Their
 * latency bounds the speed. */
KERNEL(REDUCE_THREADS, TREE_THREADS / REDUCE_THREADS) reduce_levels(const reduce_args args)
{
    const uint32_t which = blockIdx.x % (args.level + 1), joined = blockIdx.x / (args.level + 1);
    const uint32_t thread = threadIdx.x, levels = args.level + args.level_count;
    bucket *const first = at<bucket>(args.buckets) + (joined << levels);
#pragma unroll 1
    for (uint32_t step = 0; step < args.level_count; step++) {
        const uint32_t joins = 1u << (args.level_count - 1 - step);
        const bool adds = thread < (which == 0 ? joins * (step + 1) : joins);
        const uint32_t span = which == 0 ? target_of_addition(thread, step) : thread << (step + 1);
        bucket *const lower = first + offset_of_sum(which) + (adds ? span << args.level : 0);
        add_in_block<REDUCE_THREADS>(adds ? lower : nullptr, lower + (1u << (args.level + step)));
    }
    if (args.output && thread <= (which == 0 ? args.level_count : 0)) {
        const uint32_t sum = thread == 0 ? which : args.level + thread;
        at<bucket>(args.output)[joined * (levels + 1) + sum] = first[offset_of_sum(sum)];
    }
}
