/* The records of one scalar. The scalar is folded to at most r / 2, so small negatives are as cheap
 * as small values, and the top window never carries out. */
struct scalar_records {
    fr::narrow magnitude = {};
    uint32_t base;
    uint32_t window_bits, stride_log2;

    __forceinline__ scalar_records(const sort_args &args, uint32_t i)
        : base(i), window_bits(args.window_bits), stride_log2(args.stride_log2)
    {
        const uint32_t bit = args.finite_offset + i;
        if (i >= args.count || !(at<const uint32_t>(args.finite)[bit / 32] >> bit % 32 & 1))
            return;
        const fr::narrow k = at<const fr::narrow>(args.scalars)[i], opposite = fr::modulus() - k;
        CHECK(!is_negative(k) && !is_negative(opposite));
        const bool negative = is_negative(opposite - k);
        magnitude = select(negative, opposite, k);
        base |= (uint32_t)negative << RECORD_SIGN_BIT;
    }

    template <class Visit> __forceinline__ void each(Visit visit) const
    {
        const uint32_t full = 1u << window_bits;
        fr::narrow rest = magnitude;
        uint32_t carry = 0;
        for (uint32_t window = 0; carry || !rest.is_zero(); window++) {
            CHECK(window * window_bits < SCALAR_BITS);
            uint32_t digit = (rest.limb[0] & (full - 1)) + carry;
            rest = shifted_right(rest, window_bits);
            carry = digit > full / 2;
            if (carry)
                digit = full - digit;
            const uint32_t level = window >> stride_log2, set = window - (level << stride_log2);
            if (digit)
                visit(uint2{(set << (window_bits - 1)) + digit - 1,
                            (base | level << RECORD_INDEX_BITS) ^ carry << RECORD_SIGN_BIT});
        }
    }
};

/* One thread's records of a range, read once. */
struct range_records {
    uint2 held[SORT_RECORDS_PER_THREAD];
    uint32_t count;        /* Of the whole range. */
    uint32_t first_bucket; /* Of its partition. */

    __forceinline__ range_records(const sort_args &args, uint32_t index)
    {
        const record_range range = at<const record_range>(args.ranges)[index];
        const uint2 *records = at<const uint2>(args.partitioned) + range.begin;
        count = range.end - range.begin;
        first_bucket = records[0].x >> args.fine_bits << args.fine_bits;
#pragma unroll
        for (uint32_t k = 0; k < SORT_RECORDS_PER_THREAD; k++)
            if (k * blockDim.x + threadIdx.x < count)
                held[k] = records[k * blockDim.x + threadIdx.x];
    }

    template <class Visit> __forceinline__ void each(Visit visit) const
    {
#pragma unroll
        for (uint32_t k = 0; k < SORT_RECORDS_PER_THREAD; k++)
            if (k * blockDim.x + threadIdx.x < count)
                visit(held[k]);
    }
};

/* A block's bins in shared memory. Bin b takes the buckets from first + (b << shift) on. */
struct bins {
    uint32_t count, first, shift;

    __forceinline__ uint32_t *tallies() const
    {
        return reinterpret_cast<uint32_t *>(dynamic_shared);
    }

    __forceinline__ uint32_t of(uint2 r) const
    {
        CHECK((r.x - first) >> shift < count);
        return (r.x - first) >> shift;
    }

    __forceinline__ void clear() const
    {
        for (uint32_t b = threadIdx.x; b < count; b += blockDim.x)
            tallies()[b] = 0;
        __syncthreads();
    }

    template <class Records> __forceinline__ void tally(const Records &records) const
    {
        records.each([&](uint2 r) { atomicAdd(&tallies()[of(r)], 1u); });
    }

    __forceinline__ void add_to(uint32_t *totals) const
    {
        __syncthreads();
        for (uint32_t b = threadIdx.x; b < count; b += blockDim.x)
            if (tallies()[b])
                atomicAdd(&totals[b], tallies()[b]);
    }

    /* Moves the block's records to their bins' cursors. They are grouped in shared memory first, so
     * that they leave in runs. */
    template <class Records>
    __forceinline__ void scatter(const Records &records, uint32_t *cursors, uint2 *output) const
    {
        uint32_t *const displacement = tallies() + count, *const total = displacement + count;
        uint2 *const grouped = reinterpret_cast<uint2 *>(total + 2);
        if (threadIdx.x == 0)
            *total = 0;
        clear();
        tally(records);
        __syncthreads();
        for (uint32_t b = threadIdx.x; b < count; b += blockDim.x) {
            const uint32_t length = tallies()[b];
            if (length) {
                tallies()[b] = atomicAdd(total, length);
                displacement[b] = atomicAdd(&cursors[b], length) - tallies()[b];
            }
        }
        __syncthreads();
        records.each([&](uint2 r) { grouped[atomicAdd(&tallies()[of(r)], 1u)] = r; });
        const uint32_t length = *total;
        __syncthreads();
        for (uint32_t k = threadIdx.x; k < length; k += blockDim.x)
            output[displacement[of(grouped[k])] + k] = grouped[k];
    }
};

/* Replaces this thread's count by the start of that much room out of `total`. */
__forceinline__ void hand_out_room(uint32_t *count, uint32_t *total)
{
    __shared__ uint32_t block_total, block_start;
    if (threadIdx.x == 0)
        block_total = 0;
    __syncthreads();
    const uint32_t length = count ? *count : 0;
    const uint32_t offset = length ? atomicAdd(&block_total, length) : 0;
    __syncthreads();
    if (threadIdx.x == 0 && block_total)
        block_start = atomicAdd(total, block_total);
    __syncthreads();
    if (length)
        *count = block_start + offset;
}

/* The kernels, in the order in which they run. Memory traffic bounds them all. */

/* A thread owns every grid-th scalar. */
KERNEL(SORT_MAX_THREADS, 1) count_partitions(const sort_args args)
{
    const bins partitions = {args.partition_count, 0, args.fine_bits};
    partitions.clear();
    for (uint32_t i = thread_index(); i < args.count; i += gridDim.x * blockDim.x)
        partitions.tally(scalar_records(args, i));
    partitions.add_to(at<uint32_t>(args.partition_cursors));
}

/* A thread owns a partition, and cuts it into ranges for blocks of this launch's size. */
KERNEL(SORT_MAX_THREADS, 1) place_partitions(const sort_args args)
{
    sort_totals *const totals = at<sort_totals>(args.totals);
    uint32_t *const cursor = thread_index() < args.partition_count
                                 ? at<uint32_t>(args.partition_cursors) + thread_index()
                                 : nullptr;
    const uint32_t length = cursor ? *cursor : 0, step = blockDim.x * SORT_RECORDS_PER_THREAD;
    hand_out_room(cursor, &totals->partitioned);
    if (length == 0 || args.fine_bits == 0)
        return;
    record_range *range =
        at<record_range>(args.ranges) + atomicAdd(&totals->ranges, (length + step - 1) / step);
    for (uint32_t begin = *cursor, end = begin + length; begin < end; begin += step)
        *range++ = {begin, min(begin + step, end)};
}

/* A thread owns a scalar. */
KERNEL(SORT_MAX_THREADS, 1) fill_partitions(const sort_args args)
{
    const bins partitions = {args.partition_count, 0, args.fine_bits};
    partitions.scatter(scalar_records(args, thread_index()), at<uint32_t>(args.partition_cursors),
                       at<uint2>(args.partitioned));
}

/* A block owns every grid-th range. */
KERNEL(SORT_MAX_THREADS, 1) count_buckets(const sort_args args)
{
    const uint32_t ranges = at<const sort_totals>(args.totals)->ranges;
    for (uint32_t index = blockIdx.x; index < ranges; index += gridDim.x) {
        const range_records records(args, index);
        const bins buckets = {1u << args.fine_bits, records.first_bucket, 0};
        buckets.clear();
        buckets.tally(records);
        buckets.add_to(at<uint32_t>(args.bucket_cursors) + records.first_bucket);
    }
}

/* A thread owns a bucket. */
KERNEL(SORT_MAX_THREADS, 1) place_buckets(const sort_args args)
{
    const bool owned = thread_index() < args.partition_count << args.fine_bits;
    hand_out_room(owned ? at<uint32_t>(args.bucket_cursors) + thread_index() : nullptr,
                  &at<sort_totals>(args.totals)->sorted);
}

/* A block owns every grid-th range. */
KERNEL(SORT_MAX_THREADS, 1) fill_buckets(const sort_args args)
{
    const uint32_t ranges = at<const sort_totals>(args.totals)->ranges;
    for (uint32_t index = blockIdx.x; index < ranges; index += gridDim.x) {
        const range_records records(args, index);
        const bins buckets = {1u << args.fine_bits, records.first_bucket, 0};
        buckets.scatter(records, at<uint32_t>(args.bucket_cursors) + records.first_bucket,
                        at<uint2>(args.sorted));
    }
}
