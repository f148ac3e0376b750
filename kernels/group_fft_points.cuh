/* The point arithmetic of a group FFT: a multiple by the endomorphism, and a butterfly.
 * Products are called: an inlined doubling and addition overflow the instruction cache. */

typedef affine<coordinate> affine_point;
typedef jacobian<coordinate> jacobian_point;

template <class P> __forceinline__ void read_limbs(field<P> &element, const uint32_t *limbs)
{
#pragma unroll
    for (int i = 0; i < P::limbs; i++)
        element.value.limb[i] = limbs[i];
}

__forceinline__ void read_limbs(fq2 &element, const uint32_t *limbs)
{
    read_limbs(element.c0, limbs);
    read_limbs(element.c1, limbs + fq::N);
}

template <class F> __forceinline__ F from_limbs(const uint32_t *limbs)
{
    F element;
    read_limbs(element, limbs);
    return element;
}

__forceinline__ fq conjugate(const fq &a)
{
    return a;
}

__forceinline__ fq2 conjugate(const fq2 &a)
{
    return {a.c0, -a.c1};
}

__forceinline__ fq scaled(const fq &a, const fq &factor)
{
    return called::times(a, factor);
}

__forceinline__ fq2 scaled(const fq2 &a, const fq &factor)
{
    return {scaled(a.c0, factor), scaled(a.c1, factor)};
}

/* The same point on a denominator that is `factor` times as large. */
__forceinline__ affine_point rescaled(const affine_point &p, const coordinate &factor)
{
    const coordinate factor2 = called::squared(factor);
    return {called::times(p.x, factor2), called::times(p.y, called::times(factor2, factor))};
}

/* In: the point is affine, or its denominator is in Fq. */
__forceinline__ affine_point image_of(const affine_point &p, const fft_constants &constants)
{
    const coordinate x = called::times(conjugate(p.x), from_limbs<coordinate>(constants.x_factor));
    if constexpr (GROUP == 1)
        return {x, p.y};
    return {x, called::times(conjugate(p.y), from_limbs<coordinate>(constants.y_factor))};
}

constexpr int ODD_MULTIPLES = 1 << (DIGIT_BITS - 1);
static_assert(2 * ODD_MULTIPLES == FFT_MULTIPLES, "the host sizes the scratch");

/* p, 3p, ... 15p and their images, all on one denominator. They are then affine points of an
 * isomorphic curve, on which the formulas are the same, and no inversion is needed. */
struct multiples {
    affine_point entry[2][ODD_MULTIPLES];

    /* Until the images are made: how much each multiple's denominator exceeds the one before. */
    __forceinline__ coordinate &growth(int i) { return entry[1][i].x; }
};

/* sum += step for points on one denominator, which grows by the factor returned. The step is
 * brought onto the new one too. */
__forceinline__ coordinate add_on_same_denominator(affine_point &sum, affine_point &step)
{
    const coordinate run = sum.x - step.x, rise = sum.y - step.y, run2 = called::squared(run);
    const coordinate far = called::times(sum.x, run2);
    step.x = called::times(step.x, run2);
    step.y = called::times(step.y, far - step.x);
    sum.x = called::squared(rise) - step.x - far;
    sum.y = called::times(rise, step.x - sum.x) - step.y;
    return run;
}

/* Returns the common denominator. It is zero only for infinity and points of tiny order. */
__forceinline__ coordinate make_multiples(multiples &table, const jacobian_point &p,
                                          const fft_constants &constants)
{
    const coordinate first_z = twice(called::times(p.y, p.z));
    const coordinate yy = twice(called::squared(p.y)), xx = called::squared(p.x);
    const coordinate slope = twice(xx) + xx;
    affine_point sum = {twice(called::times(p.x, yy)), twice(called::squared(yy))}, step;
    step.x = called::squared(slope) - twice(sum.x);
    step.y = called::times(slope, sum.x - step.x) - sum.y;
    table.entry[0][0] = sum;

    /* In G2 the images need a denominator in Fq, which its conjugate makes it. */
    coordinate scale = GROUP == 2 ? conjugate(first_z) : coordinate::one();
#pragma unroll 1
    for (int i = 1; i < ODD_MULTIPLES; i++) {
        const coordinate growth = add_on_same_denominator(sum, step);
        table.entry[0][i] = sum;
        table.growth(i) = growth;
        if constexpr (GROUP == 2)
            scale = called::times(scale, conjugate(growth));
    }
#pragma unroll 1
    for (int i = ODD_MULTIPLES - 1; i >= 0; i--) {
        affine_point entry = table.entry[0][i];
        if (GROUP == 2 || i < ODD_MULTIPLES - 1)
            table.entry[0][i] = entry = rescaled(entry, scale);
        if (i > 0)
            scale = called::times(scale, table.growth(i));
        table.entry[1][i] = image_of(entry, constants);
    }
    return called::times(first_z, scale);
}

/* The multiple for a digit of a part. The endomorphism's square in G2 is (x, y) -> (norm x, -y). */
__forceinline__ affine_point look_up(const multiples &table, int part, int digit,
                                     const fft_constants &constants)
{
    affine_point p = table.entry[part & 1][(digit < 0 ? -digit : digit) >> 1];
    const bool squared = PARTS > 2 && part >= 2;
    if (squared)
        p.x = scaled(p.x, from_limbs<fq>(constants.x_factor_norm));
    if ((digit < 0) != squared)
        p.y = -p.y;
    return p;
}

/* In: p is finite. The sum may be infinity, p itself or its negative. */
__forceinline__ void add_affine(jacobian_point &sum, const affine_point &p)
{
    if (sum.is_infinity()) {
        sum = {p.x, p.y, coordinate::one()};
        return;
    }
    const coordinate zz = called::squared(sum.z);
    const coordinate run = called::times(p.x, zz) - sum.x;
    const coordinate rise = called::times(p.y, called::times(zz, sum.z)) - sum.y;
    if (run.is_zero() && rise.is_zero()) {
        double_in_place<called>(sum);
        return;
    }
    sum.z = called::times(sum.z, run);
    const coordinate run2 = called::squared(run), run3 = called::times(run2, run);
    const coordinate near = called::times(sum.x, run2);
    sum.x = called::squared(rise) - run3 - twice(near);
    sum.y = called::crossed(rise, near - sum.x, sum.y, run3);
}

/* The sum of the digits' multiples, on the table's denominator. */
__forceinline__ jacobian_point sum_of_digits(const digit_rows &rows, const multiples &table,
                                             const fft_constants &constants)
{
    jacobian_point in_registers;
    jacobian_point &sum = running_sum<(sizeof(coordinate) > 64), FFT_THREADS>(in_registers);
    sum = {};
#pragma unroll 1
    for (int row = digit_rows::ROWS - 1; row >= 0; row--) {
        if (row > 0 && !sum.is_infinity())
            double_in_place<called>(sum);
#pragma unroll 1
        for (int part = 0; part < PARTS; part++)
            if (const int digit = rows.digit[row][part])
                add_affine(sum, look_up(table, part, digit, constants));
    }
    return sum;
}

/* Turns any two points into their sum and their difference, which share most of their products. */
__forceinline__ void butterfly(jacobian_point &a, jacobian_point &b)
{
    if (b.is_infinity()) {
        b = a;
        return;
    }
    if (a.is_infinity()) {
        a = b;
        b.y = -b.y;
        return;
    }
    const affine_point p = rescaled({a.x, a.y}, b.z), q = rescaled({b.x, b.y}, a.z);
    const coordinate run = q.x - p.x;
    if (run.is_zero()) {
        double_in_place<called>(a);
        b = a;
        const bool equal = (q.y - p.y).is_zero();
        a.z = equal ? b.z : coordinate::zero();
        b.z = equal ? coordinate::zero() : b.z;
        return;
    }
    a.z = b.z = called::times(called::times(a.z, b.z), run);
    const coordinate run2 = called::squared(run), run3 = called::times(run2, run);
    const coordinate near = called::times(p.x, run2), height = called::times(p.y, run3);
    const coordinate rise = q.y - p.y, fall = q.y + p.y, both = run3 + twice(near);
    a.x = called::squared(rise) - both;
    a.y = called::times(rise, near - a.x) - height;
    b.x = called::squared(fall) - both;
    b.y = called::times(fall, b.x - near) - height;
}
