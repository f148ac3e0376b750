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

/* Over an Fq of more than 256 bits, a whole bucket would crowd out a thread's other registers. */
constexpr bool SUMS_IN_MEMORY = sizeof(fq) > 32;

/* Runs fill whole waves, so that all threads of the card end together. */
struct runs {
    uint32_t records, length, count;

    __forceinline__ explicit runs(const run_shape &shape)
        : records(*at<const uint32_t>(shape.record_count))
    {
        const uint32_t threads = (records / (shape.wave * shape.longest) + 1) * shape.wave;
        length = max((records + threads - 1) / threads, shape.shortest);
        count = (records + length - 1) / length;
    }
};

__forceinline__ const base_point *base_of(const accumulate_args &args, uint32_t base)
{
    const uint32_t level = (base & ~(1u << RECORD_SIGN_BIT)) >> RECORD_INDEX_BITS;
    CHECK(level < MSM_MAX_LEVELS);
    return at<const base_point>(args.levels[level]) + (base & ((1u << RECORD_INDEX_BITS) - 1));
}

/* A thread owns a run, its partial sum, and every bucket that begins inside the run. It adds to
 * what those buckets already hold. The multiplier bounds it. */
KERNEL(ACCUMULATE_THREADS, RESIDENT_THREADS / ACCUMULATE_THREADS)
accumulate(const accumulate_args args)
{
    const runs all(args.runs);
    const uint32_t run = thread_index();
    CHECK(all.count <= gridDim.x * blockDim.x);
    if (run >= all.count)
        return;
    const uint2 *const records = at<const uint2>(args.records);
    uint32_t k = run * all.length;
    const uint32_t end = min(k + all.length, all.records);

    uint2 next = records[k];
    uint32_t current = next.x;
    at<uint32_t>(args.partials.buckets)[run] = current;
    bucket *home = at<bucket>(args.partials.points) + run;
    bucket in_registers;
    bucket &sum = running_sum<SUMS_IN_MEMORY, ACCUMULATE_THREADS>(in_registers);
    sum = {};
#pragma unroll 1
    while (k < end) {
        const uint2 now = next;
        base_point p = *base_of(args, now.y);
        if (++k < end)
            next = records[k];
        if (now.x != current) {
            *home = sum;
            current = now.x;
            home = at<bucket>(args.buckets) + current;
            sum = *home;
        }
        if (now.y >> RECORD_SIGN_BIT)
            p.y = -p.y;
        add<products_for<sizeof(coordinate)>::type>(sum, p);
    }
    *home = sum;
}

/* Buckets of a witness of bits are nearly all empty, so it looks before it loads. */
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

/* How many places, from `from` on in the direction `sign`, have the same bucket as `from`. */
__forceinline__ uint32_t reach(const uint32_t *buckets, uint32_t count, uint32_t from, int sign)
{
    uint32_t distance = 0;
    for (uint32_t step = MERGE_THREADS / 2; step > 0; step /= 2) {
        const uint32_t place = from + sign * (distance + step);
        if (place < count && buckets[place] == buckets[from])
            distance += step;
    }
    return distance;
}

/* A thread owns a partial sum. The block folds those of one bucket in halves, so that a bucket with
 * half of all points takes a few steps. Latency bounds it. */
KERNEL(MERGE_THREADS, 1) merge(const merge_args args)
{
    uint32_t count = runs(args.runs).count;
    for (uint32_t round = 0; round < args.round; round++)
        count = (count + MERGE_THREADS - 1) / MERGE_THREADS;
    const uint32_t first = blockIdx.x * MERGE_THREADS, me = threadIdx.x;
    if (first >= count)
        return;
    count = min(count - first, (uint32_t)MERGE_THREADS);
    const uint32_t *const buckets = at<const uint32_t>(args.input.buckets) + first;
    bucket *const points = at<bucket>(args.input.points) + first;

    const uint32_t before = me < count ? reach(buckets, count, me, -1) : MERGE_THREADS;
    const uint32_t after = me < count ? reach(buckets, count, me, 1) : 0;
#pragma unroll 1
    for (uint32_t step = MERGE_THREADS / 2; step > 0; step /= 2) {
        if (before < step && step <= after)
            add_into(points + me, points + me + step);
        __syncthreads();
    }
    if (me == 0 && args.output.points) {
        at<bucket>(args.output.points)[blockIdx.x] = points[0];
        at<uint32_t>(args.output.buckets)[blockIdx.x] = buckets[0];
    } else if (before == 0) {
        add_into(at<bucket>(args.buckets) + buckets[me], points + me);
    }
}

__forceinline__ uint32_t place_of_sum(uint32_t k)
{
    return 1u << k >> 1;
}

/* Addition i of a level takes a sum of a group's upper half into that of its lower half. The upper
 * half's total stays where it is, as the sum for the new bit. All levels together take two
 * additions a bucket. This is the place of the lower one. */
__forceinline__ uint32_t place_of_addition(uint32_t i, uint32_t level)
{
    return (i / (level + 1) << (level + 1)) + place_of_sum(i % (level + 1));
}

/* A thread owns one addition of a level that fills the card. The multiplier bounds it. */
KERNEL(REDUCE_THREADS, RESIDENT_THREADS / REDUCE_THREADS) reduce_level(const reduce_args args)
{
    if (thread_index() >= args.additions)
        return;
    bucket *const lower = at<bucket>(args.buckets) + place_of_addition(thread_index(), args.level);
    add_into(lower, lower + (1u << args.level));
}

/* A block owns one kind of sum over 2^level_count groups. Their totals go through the same steps as
 * buckets do; their sums for a bit are only added up. Latency bounds it. */
KERNEL(REDUCE_THREADS, RESIDENT_THREADS / REDUCE_THREADS) reduce_levels(const reduce_args args)
{
    const uint32_t kind = blockIdx.x % (args.level + 1), me = threadIdx.x;
    bucket *const sums = at<bucket>(args.buckets) + place_of_sum(kind) +
                         (blockIdx.x / (args.level + 1) << (args.level + args.level_count));
#pragma unroll 1
    for (uint32_t step = 0; step < args.level_count; step++) {
        const uint32_t pairs = 1u << (args.level_count - 1 - step);
        if (me < (kind == 0 ? pairs * (step + 1) : pairs)) {
            const uint32_t place = kind == 0 ? place_of_addition(me, step) : me << (step + 1);
            bucket *const lower = sums + (place << args.level);
            add_into(lower, lower + (1u << (args.level + step)));
        }
        __syncthreads();
    }
}

/* A thread owns a point, which it writes to pinned host memory. */
KERNEL(REDUCE_THREADS, 1) collect(const collect_args args)
{
    const uint32_t i = thread_index(), set = i / args.window_bits;
    if (set < args.set_count)
        at<bucket>(args.output)[i] = at<const bucket>(
            args.buckets)[(set << (args.window_bits - 1)) + place_of_sum(i % args.window_bits)];
}
