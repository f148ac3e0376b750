/* The kernels that split an MSM's scalars into digits and sort them by bucket. sort.h describes
 * the method. Each of its two passes has three kernels: count, place and fill. */

/* The records of one scalar k. They are computed each time that they are visited, and never
 * stored before they are sorted. A zero scalar has none, and neither has a base that is
 * infinity.
 *
 * If k > r / 2, then k P is taken as (r - k) (-P). Small negative values thus have as few digits
 * as small positive ones, and the top window has a spare bit for the last carry. */
struct scalar_records {
    fr::narrow magnitude = {};
    uint32_t base;
    uint32_t window_bits, level_bits;

    /* Scalar i of the slice, counting through its parts. */
    __forceinline__ scalar_records(const sort_args &args, uint32_t i)
        : window_bits(args.window_bits), level_bits(args.level_bits)
    {
        static_assert(SLICE_PARTS == 2, "a scalar is in the first part or in the second");
        const bool second = i >= args.parts[0].count;
        const sort_input part = second ? args.parts[1] : args.parts[0];
        i -= second ? args.parts[0].count : 0;
        base = (second ? TABLE_MAX_LEVELS << RECORD_INDEX_BITS : 0) | i;
        const uint32_t bit = part.finite_offset + i;
        if (!(at<const uint32_t>(part.finite)[bit / 32] >> bit % 32 & 1))
            return;
        const fr::narrow k = at<const fr::narrow>(part.scalars)[i], opposite = fr::modulus() - k;
        CHECK(!is_negative(k) && !is_negative(opposite));
        const bool negative = is_negative(opposite - k);
        magnitude = select(negative, opposite, k);
        base |= (uint32_t)negative << RECORD_SIGN_BIT;
    }

    /* Calls `visit` with a record for each nonzero digit, from the lowest window up.
     *
     * The value v of a window of w bits includes the carry from the window below. If v <= 2^(w -
     * 1), the digit is v. Otherwise it is v - 2^w, and 1 is carried into the next window. The
     * variable `digit` holds the magnitude, and `carry` is also the sign. */
    template <class Visit> __forceinline__ void each(Visit visit) const
    {
        fr::narrow rest = magnitude;
        for (uint32_t level = 0, set = 0, carry = 0; carry || !rest.is_zero();) {
            CHECK(level * level_bits + set * window_bits < SCALAR_BITS);
            const uint32_t left = level_bits - set * window_bits;
            const uint32_t width = min(window_bits, left), full = 1u << width;
            uint32_t digit = (rest.limb[0] & (full - 1)) + carry;
            rest = shifted_right(rest, width);
            carry = digit > full / 2;
            if (carry)
                digit = full - digit;
            if (digit)
                visit(record{(set << (window_bits - 1)) + digit - 1,
                             (base | level << RECORD_INDEX_BITS) ^ carry << RECORD_SIGN_BIT});
            level += width == left;
            set = width == left ? 0 : set + 1;
        }
    }
};

/* The records of the scalars that one thread owns: those whose index is its own, modulo
 * `threads`. */
struct thread_records {
    const sort_args &args;
    uint32_t threads;

    template <class Visit> __forceinline__ void each(Visit visit) const
    {
        for (uint32_t i = thread_index(); i < args.count; i += threads)
            scalar_records(args, i).each(visit);
    }
};

/* The records of a range that one thread owns. It reads them into registers once. */
struct range_records {
    record held[SORT_RECORDS_PER_THREAD];
    uint32_t count;        /* Of the whole range. */
    uint32_t first_bucket; /* Of its partition. */

    __forceinline__ range_records(const sort_args &args, uint32_t index)
    {
        const record_range range = at<const record_range>(args.ranges)[index];
        const record *records = at<const record>(args.partitioned) + range.begin;
        count = range.end - range.begin;
        first_bucket = records[0].bucket >> args.fine_bits << args.fine_bits;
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

/* One block's part in a pass of the counting sort, with a counter for each bin in shared memory.
 * Bin b takes the 2^shift buckets from first + (b << shift) on. All threads of the block must
 * call each function together. */
struct bins {
    uint32_t count, first, shift;

    __forceinline__ uint32_t *tallies() const
    {
        return reinterpret_cast<uint32_t *>(dynamic_shared);
    }

    __forceinline__ uint32_t of(record r) const
    {
        CHECK((r.bucket - first) >> shift < count);
        return (r.bucket - first) >> shift;
    }

    __forceinline__ void clear() const
    {
        for (uint32_t b = threadIdx.x; b < count; b += blockDim.x)
            tallies()[b] = 0;
        __syncthreads();
    }

    template <class Records> __forceinline__ void tally(const Records &records) const
    {
        records.each([&](record r) { atomicAdd(&tallies()[of(r)], 1u); });
    }

    /* Adds the block's counts to those of the whole grid. */
    __forceinline__ void add_to(uint32_t *totals) const
    {
        __syncthreads();
        for (uint32_t b = threadIdx.x; b < count; b += blockDim.x)
            if (tallies()[b])
                atomicAdd(&totals[b], tallies()[b]);
    }

    /* Writes the block's records to `output`, each at its bin's cursor, and advances the
     * cursors.
     *
     * Records written one by one would be scattered all over device memory. So the block first
     * sorts them by bin in shared memory (`grouped`), and reserves room for each bin with one
     * atomic addition. Record k of `grouped` then belongs at k + displacement[its bin], and
     * neighbouring threads write neighbouring records. `grouped` holds `room` records, and any
     * beyond those are written one by one. */
    template <class Records>
    __forceinline__ void scatter(const Records &records, uint32_t room, uint32_t *cursors,
                                 record *output) const
    {
        uint32_t *const displacement = tallies() + count, *const total = displacement + count;
        record *const grouped = reinterpret_cast<record *>(total + 2);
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
        records.each([&](record r) {
            const uint32_t k = atomicAdd(&tallies()[of(r)], 1u);
            if (k < room)
                grouped[k] = r;
            else
                output[displacement[of(r)] + k] = r;
        });
        const uint32_t length = min(*total, room);
        __syncthreads();
        for (uint32_t k = threadIdx.x; k < length; k += blockDim.x)
            output[displacement[of(grouped[k])] + k] = grouped[k];
    }
};

/* Replaces a bin's count by the position where its records will start, and adds the count to
 * `total`. The block adds up its counts first, so it makes one atomic addition in device memory.
 *
 * In: all threads of the block call it; one without a bin passes a null `count`. */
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

/* The kernels follow in the order of their launches. Memory traffic bounds the speed of all. */

/* A thread owns the scalars whose index is its own, modulo the number of threads. It reads them
 * and counts their records in `partition_cursors`. */
KERNEL(SORT_MAX_THREADS, 1) count_partitions(const sort_args args)
{
    const bins partitions = {args.partition_count, 0, args.fine_bits};
    partitions.clear();
    partitions.tally(thread_records{args, gridDim.x * blockDim.x});
    partitions.add_to(at<uint32_t>(args.partition_cursors));
}

/* A thread owns a partition, and turns its count into its start. It also cuts the partition into
 * `ranges` for the second pass, whose blocks must have as many threads as this launch's. */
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

/* A thread owns one or more scalars, and writes their records to `partitioned`. The launch has a
 * thread for each scalar, which suits full-width ones. But a block has fixed costs, so where the
 * count shows few records, fewer blocks take as many scalars as should nearly fill their room. */
KERNEL(SORT_MAX_THREADS, 1) fill_partitions(const sort_args args)
{
    const float records = at<const sort_totals>(args.totals)->partitioned + 1;
    const float filling = 0.9f * args.room / blockDim.x * args.count / records;
    const uint32_t each =
        filling < args.most_scalars_each ? max((uint32_t)filling, 1u) : args.most_scalars_each;
    const uint32_t blocks = (gridDim.x + each - 1) / each;
    if (blockIdx.x >= blocks)
        return;
    const bins partitions = {args.partition_count, 0, args.fine_bits};
    partitions.scatter(thread_records{args, blocks * blockDim.x}, args.room,
                       at<uint32_t>(args.partition_cursors), at<record>(args.partitioned));
}

/* A block takes one range at a time, and a thread owns up to SORT_RECORDS_PER_THREAD of its
 * records. It reads them from `partitioned` and counts them in `bucket_cursors`. */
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

/* A thread owns a bucket, and turns its count in `bucket_cursors` into its start. */
KERNEL(SORT_MAX_THREADS, 1) place_buckets(const sort_args args)
{
    const bool owned = thread_index() < args.partition_count << args.fine_bits;
    hand_out_room(owned ? at<uint32_t>(args.bucket_cursors) + thread_index() : nullptr,
                  &at<sort_totals>(args.totals)->sorted);
}

/* A thread owns the same records as in count_buckets, and moves them to `sorted`. */
KERNEL(SORT_MAX_THREADS, 1) fill_buckets(const sort_args args)
{
    const uint32_t ranges = at<const sort_totals>(args.totals)->ranges;
    for (uint32_t index = blockIdx.x; index < ranges; index += gridDim.x) {
        const range_records records(args, index);
        const bins buckets = {1u << args.fine_bits, records.first_bucket, 0};
        buckets.scatter(records, ~0u, at<uint32_t>(args.bucket_cursors) + records.first_bucket,
                        at<record>(args.sorted));
    }
}
