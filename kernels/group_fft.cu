/* The four kernels of the group FFT; see group_fft.h. Nearly all the time goes into
 * fft_multiply, so the others are written for size and not for speed. */

/* The values of a step's two forms for one item. */
struct fft_item {
    uint32_t point, other;
};

__forceinline__ uint32_t evaluate(const fft_form &form, uint32_t row, uint32_t block,
                                  uint32_t column)
{
    return form.first + row * form.per_row + block * form.per_block +
           column * (form.per_column + row * form.skew);
}

__forceinline__ fft_item item_of(const fft_step &step, uint32_t index)
{
    const uint32_t column = index & ((1u << step.column_bits) - 1);
    const uint32_t block = index >> step.column_bits & ((1u << step.block_bits) - 1);
    const uint32_t row = index >> step.column_bits >> step.block_bits;
    const uint32_t other_row = step.reversed_bits ? __brev(row) >> (32 - step.reversed_bits) : row;
    return {evaluate(step.point, row, block, column),
            evaluate(step.other, other_row, block, column)};
}

/* Returns the step that this thread's block works on, and sets `index` to the thread's first
 * item in it. A thread takes `per_thread` items, POINT_THREADS apart. */
__forceinline__ const fft_step &find_step(const fft_args &args, uint32_t per_thread,
                                          uint32_t &index)
{
    const uint32_t block = args.first_thread_block + blockIdx.x;
    uint32_t found = 0;
    while (found + 1 < args.step_count && args.steps[found + 1].first_thread_block <= block)
        found++;
    index =
        (block - args.steps[found].first_thread_block) * POINT_THREADS * per_thread + threadIdx.x;
    return args.steps[found];
}

/* A thread owns one point. It reads it from `spare` and writes it to `points` in Jacobian form.
 * With FFT_CHECK it reports a point that is out of range or off the curve. Memory bounds its speed,
 * apart from the check's three products. */
KERNEL(POINT_THREADS, 1) fft_load(const fft_args args)
{
    uint32_t index;
    const fft_step &step = find_step(args, 1, index);
    if (index >= step.items)
        return;
    const fft_item item = item_of(step, index);
    jacobian_point p;
    if (!load_point(p, at<const affine_point>(args.spare)[item.other], step.mode == FFT_CHECK,
                    args.constants))
        atomicMin(at<uint32_t>(args.first_bad), item.point);
    at<jacobian_point>(args.points)[item.point] = p;
}

/* A thread owns one point of `points`, which it multiplies by its scalar in place, and one table
 * of multiples in `spare`. With FFT_CHECK it applies the annihilator instead, and reports the
 * point unless the table is sound and the result is infinity. The multiplier bounds its speed:
 * it takes about 1,250 products in G1. */
KERNEL(POINT_THREADS, MULTIPLY_BLOCKS) fft_multiply(const fft_args args)
{
    uint32_t index;
    const fft_step &step = find_step(args, 1, index);
    if (index >= step.items)
        return;
    const fft_item item = item_of(step, index);
    jacobian_point &p = at<jacobian_point>(args.points)[item.point];
    if (p.is_infinity())
        return;
    const fr twiddle = power(from_limbs<fr>(step.base), item.other);
    const fr::narrow k = called::times(twiddle, from_limbs<fr>(step.factor)).value;
    if ((k - fr::narrow{{1}}).is_zero())
        return;
    digit_rows rows;
    find_digits(rows, k, step.mode == FFT_CHECK, step.mode != FFT_PLAIN, args.constants);
    multiples &table = at<multiples>(args.spare)[thread_index()];
    p.z = make_multiples(table, p, args.constants);
    const jacobian_point sum = sum_of_digits(rows, table, args.constants);
    if (step.mode == FFT_CHECK && (p.is_infinity() || !sum.is_infinity()))
        atomicMin(at<uint32_t>(args.first_bad), item.point);
    p = {sum.x, sum.y, called::times(sum.z, p.z)};
}

/* A thread owns a pair of `points`. It reads both, and writes one or both as the mode says. The
 * multiplier bounds its speed. */
KERNEL(POINT_THREADS, 1) fft_combine(const fft_args args)
{
    uint32_t index;
    const fft_step &step = find_step(args, 1, index);
    if (index >= step.items)
        return;
    const fft_item item = item_of(step, index);
    jacobian_point *const points = at<jacobian_point>(args.points);
    jacobian_point sum = points[item.point], difference = points[item.other];
    if (step.mode == FFT_SUBTRACT)
        difference.y = -difference.y;
    butterfly(sum, difference);
    points[item.point] = sum;
    if (step.mode == FFT_BUTTERFLY)
        points[item.other] = difference;
}

/* A thread owns STORE_POINTS of `points`, and writes them to `spare` as affine points. The
 * inversion bounds its speed. */
KERNEL(POINT_THREADS, 1) fft_store(const fft_args args)
{
    uint32_t first;
    const fft_step &step = find_step(args, STORE_POINTS, first);
    store_points(at<affine_point>(args.spare), at<const jacobian_point>(args.points), first,
                 step.items, [&](uint32_t index) {
                     const fft_item item = item_of(step, index);
                     return point_move{item.point, item.other};
                 });
}
