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
 * item in it. A thread takes `per_thread` items, FFT_THREADS apart. */
__forceinline__ const fft_step &find_step(const fft_args &args, uint32_t per_thread,
                                          uint32_t &index)
{
    const uint32_t block = args.first_thread_block + blockIdx.x;
    uint32_t found = 0;
    while (found + 1 < args.step_count && args.steps[found + 1].first_thread_block <= block)
        found++;
    index = (block - args.steps[found].first_thread_block) * FFT_THREADS * per_thread + threadIdx.x;
    return args.steps[found];
}

__forceinline__ bool in_range(const fq &a)
{
    return !is_negative(a.value) && is_negative(a.value - fq::modulus());
}

__forceinline__ bool in_range(const fq2 &a)
{
    return in_range(a.c0) && in_range(a.c1);
}

__forceinline__ bool on_curve(const affine_point &p, const fft_constants &constants)
{
    const coordinate cube = called::times(called::squared(p.x), p.x);
    const coordinate b = from_limbs<coordinate>(constants.b);
    return p.is_infinity() || (called::squared(p.y) - cube - b).is_zero();
}

/* A thread owns one point. It reads it from `spare` and writes it to `points` in Jacobian form.
 * With FFT_CHECK it reports a point that is out of range or off the curve. A point with a
 * coordinate that is not below q is stored as infinity, since the arithmetic needs reduced
 * operands. Memory bounds its speed, apart from the check's three products. */
KERNEL(FFT_THREADS, 1) fft_load(const fft_args args)
{
    uint32_t index;
    const fft_step &step = find_step(args, 1, index);
    if (index >= step.items)
        return;
    const fft_item item = item_of(step, index);
    const affine_point p = at<const affine_point>(args.spare)[item.other];
    const bool readable = in_range(p.x) && in_range(p.y);
    if (step.mode == FFT_CHECK && !(readable && on_curve(p, args.constants)))
        atomicMin(at<uint32_t>(args.first_bad), item.point);
    at<jacobian_point>(args.points)[item.point] = readable ? to_jacobian(p) : jacobian_point{};
}

/* Writes the digits of the scalar factor * base^exponent or, with FFT_CHECK, those of the
 * annihilator. Returns false, and writes none, if the scalar is 1. */
__forceinline__ bool find_digits(digit_rows &rows, const fft_step &step, uint32_t exponent,
                                 const fft_constants &constants)
{
    const fr twiddle = power(from_limbs<fr>(step.base), exponent);
    const fr::narrow k = called::times(twiddle, from_limbs<fr>(step.factor)).value;
    if ((k - fr::narrow{{1}}).is_zero())
        return false;
    integer<4> coefficients[PARTS];
#pragma unroll
    for (int i = 0; i < PARTS; i++)
        coefficients[i] = nearest_coefficient(k, constants.rounding[i]);
#pragma unroll 1
    for (int i = 0; i < PARTS; i++) {
        scalar_part part = part_of(k, coefficients, constants, i);
#pragma unroll
        for (int limb = 0; limb < FFT_PART_LIMBS; limb++)
            if (step.mode == FFT_CHECK)
                part.limb[limb] = constants.annihilator[i][limb];
        recode(rows, i, part, step.mode != FFT_PLAIN);
    }
    return true;
}

/* The most blocks on a multiprocessor that leave each thread the registers that it needs. */
constexpr int MULTIPLY_BLOCKS = sizeof(coordinate) == 32 ? 4 : sizeof(coordinate) == 48 ? 3 : 2;

/* A thread owns one point of `points`, which it multiplies by its scalar in place, and one table
 * of multiples in `spare`. With FFT_CHECK it applies the annihilator instead, and reports the
 * point unless the table is sound and the result is infinity. The multiplier bounds its speed:
 * it takes about 1,250 products in G1. */
KERNEL(FFT_THREADS, MULTIPLY_BLOCKS) fft_multiply(const fft_args args)
{
    uint32_t index;
    const fft_step &step = find_step(args, 1, index);
    if (index >= step.items)
        return;
    const fft_item item = item_of(step, index);
    jacobian_point &p = at<jacobian_point>(args.points)[item.point];
    digit_rows rows;
    if (p.is_infinity() || !find_digits(rows, step, item.other, args.constants))
        return;
    multiples &table = at<multiples>(args.spare)[thread_index()];
    p.z = make_multiples(table, p, args.constants);
    const jacobian_point sum = sum_of_digits(rows, table, args.constants);
    if (step.mode == FFT_CHECK && (p.is_infinity() || !sum.is_infinity()))
        atomicMin(at<uint32_t>(args.first_bad), item.point);
    p = {sum.x, sum.y, called::times(sum.z, p.z)};
}

/* A thread owns a pair of `points`. It reads both, and writes one or both as the mode says. The
 * multiplier bounds its speed. */
KERNEL(FFT_THREADS, 1) fft_combine(const fft_args args)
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

/* A thread owns FFT_STORE_POINTS of `points`, and writes them to `spare` as affine points. They
 * take one inversion together, by Montgomery's trick (see tables.cu); between the two loops,
 * each result's x holds the product of the denominators before it. The inversion bounds its
 * speed. */
KERNEL(FFT_THREADS, 1) fft_store(const fft_args args)
{
    uint32_t first;
    const fft_step &step = find_step(args, FFT_STORE_POINTS, first);
    if (first >= step.items)
        return;
    const jacobian_point *const points = at<const jacobian_point>(args.points);
    affine_point *const results = at<affine_point>(args.spare);
    coordinate product = coordinate::one();
    uint32_t index = first;
    for (; index < step.items && index < first + FFT_STORE_POINTS * FFT_THREADS;
         index += FFT_THREADS) {
        const fft_item item = item_of(step, index);
        results[item.other].x = product;
        if (!points[item.point].is_infinity())
            product = called::times(product, points[item.point].z);
    }
    product = inverse(product);
    while (index != first) {
        index -= FFT_THREADS;
        const fft_item item = item_of(step, index);
        const jacobian_point p = points[item.point];
        affine_point &result = results[item.other];
        if (p.is_infinity()) {
            result = {};
            continue;
        }
        result = rescaled({p.x, p.y}, called::times(product, result.x));
        product = called::times(product, p.z);
    }
}
