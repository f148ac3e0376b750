__forceinline__ fr entry_times_input(const gather_args &args, uint32_t k)
{
    const uint2 entry = at<const uint2>(args.entries)[k];
    const fr value = at<const fr>(args.input)[entry.x];
    if (entry.y == COEFFICIENT_ONE)
        return value;
    if (entry.y == COEFFICIENT_MINUS_ONE)
        return -value;
    return at<const fr>(args.coefficients)[entry.y] * value;
}

/* A team of threads owns a row: each sums every team-th entry, and a tree in shared memory adds
 * those sums. Reading the input at random bounds it. */
KERNEL(GATHER_THREADS, 1) gather(const gather_args args)
{
    __shared__ fr sums[GATHER_THREADS];
    const uint32_t team = 1u << args.team_log2, member = threadIdx.x & (team - 1);
    const uint32_t place =
        blockIdx.x * (GATHER_THREADS >> args.team_log2) + (threadIdx.x >> args.team_log2);
    bool owned = place < args.row_count;
    uint32_t row = 0;
    fr sum = fr::zero();
    if (owned) {
        row = args.rows ? at<const uint32_t>(args.rows)[place] : place;
        const uint32_t *starts = at<const uint32_t>(args.row_starts) + row;
        const uint32_t begin = starts[0], end = starts[1];
        owned = end - begin <= args.longest;
        for (uint32_t k = begin + member; owned && k < end; k += team)
            sum = sum + entry_times_input(args, k);
    }
    for (uint32_t step = team / 2; step > 0; step /= 2) {
        if (member >= step && member < 2 * step)
            sums[threadIdx.x] = sum;
        __syncthreads();
        if (member < step)
            sum = sum + sums[threadIdx.x + step];
    }
    if (owned && member == 0)
        at<fr>(args.output)[row] = sum;
}
