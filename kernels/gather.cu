/* The kernel that multiplies a sparse matrix by a vector; see gather.h. */

__forceinline__ fr entry_times_input(const gather_args &args, uint32_t k)
{
    /* The alignment lets one instruction load the whole entry. */
    struct alignas(8) aligned_entry : matrix_entry {};
    const aligned_entry entry = at<const aligned_entry>(args.entries)[k];
    const fr value = at<const fr>(args.input)[entry.column];
    if (entry.coefficient == COEFFICIENT_ONE)
        return value;
    if (entry.coefficient == COEFFICIENT_MINUS_ONE)
        return -value;
    return at<const fr>(args.coefficients)[entry.coefficient] * value;
}

/* Each row has `row_threads` neighbouring threads. A thread owns the entries whose position in
 * the row is its rank, modulo that number, and sums their products with the input. A tree in
 * shared memory adds the threads' sums, and the first thread writes the row's output. Reading
 * the input at random bounds the speed. */
KERNEL(GATHER_THREADS, 1) gather(const gather_args args)
{
    __shared__ fr sums[GATHER_THREADS];
    gather_class own = args.classes[ROW_CLASSES - 1];
#pragma unroll
    for (int kind = ROW_CLASSES - 2; kind >= 0; kind--)
        if (blockIdx.x >= args.classes[kind].first_block)
            own = args.classes[kind];
    const uint32_t row_threads = 1u << own.row_threads_log2, rank = threadIdx.x & (row_threads - 1);
    const uint32_t row_index =
        (blockIdx.x - own.first_block) * (GATHER_THREADS >> own.row_threads_log2) +
        (threadIdx.x >> own.row_threads_log2);
    bool owned = row_index < own.row_count;
    uint32_t row = 0;
    fr sum = fr::zero();
    if (owned) {
        row = own.rows ? at<const uint32_t>(own.rows)[row_index] : row_index;
        const uint32_t *starts = at<const uint32_t>(args.row_starts) + row;
        const uint32_t begin = starts[0], end = starts[1];
        owned = end - begin <= own.longest;
        for (uint32_t k = begin + rank; owned && k < end; k += row_threads)
            sum = sum + entry_times_input(args, k);
    }
    for (uint32_t step = row_threads / 2; step > 0; step /= 2) {
        if (rank >= step && rank < 2 * step)
            sums[threadIdx.x] = sum;
        __syncthreads();
        if (rank < step)
            sum = sum + sums[threadIdx.x + step];
    }
    if (owned && rank == 0)
        at<fr>(args.output)[row] = sum;
}
