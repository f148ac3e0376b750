/* The point arithmetic of the group FFT and of the extension "points": multiplying a point by a
 * scalar, the butterfly, and converting affine points to Jacobian ones and back.
 *
 * A multiplication makes a table of the point's odd multiples (make_multiples), and then doubles
 * and adds by the digits of multiples_digits.cuh (sum_of_digits).
 *
 * The Jacobian point (X, Y, Z) is (X / Z^2, Y / Z^3), and Z is called its denominator here.
 * Where several points have the same Z, only their (X, Y) are kept, as an affine_point. EFD is
 * the Explicit-Formulas Database. Products are called, since an inlined doubling and addition
 * would overflow the instruction cache. */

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

/* (X f^2, Y f^3) for f = `factor`: the same point on the denominator Z f. */
__forceinline__ affine_point rescaled(const affine_point &p, const coordinate &factor)
{
    const coordinate factor2 = called::squared(factor);
    return {called::times(p.x, factor2), called::times(p.y, called::times(factor2, factor))};
}

/* The endomorphism phi(x, y) = (x_factor * conj(x), y_factor * conj(y)). In G1 the conjugate
 * changes nothing, and y_factor is 1.
 *
 * In: the denominator is in Fq, so that it is its own conjugate and also serves the image. */
__forceinline__ affine_point image_of(const affine_point &p, const group_constants &constants)
{
    const coordinate x = called::times(conjugate(p.x), from_limbs<coordinate>(constants.x_factor));
    if constexpr (GROUP == 1)
        return {x, p.y};
    return {x, called::times(conjugate(p.y), from_limbs<coordinate>(constants.y_factor))};
}

constexpr int ODD_MULTIPLES = 1 << (DIGIT_BITS - 1);
static_assert(2 * ODD_MULTIPLES == TABLE_POINTS, "the host sizes the scratch");

/* entry[0][i] is (2i + 1) P and entry[1][i] is its image under phi, all on one denominator Z.
 *
 * Their (X, Y) are affine points of the isomorphic curve y^2 = x^3 + b Z^6. No formula uses b,
 * so they can be added as affine points without any inversion. Multiplying the denominator of
 * the result by Z brings it back to the real curve. */
struct multiples {
    affine_point entry[2][ODD_MULTIPLES];

    /* The ratio of multiple i's denominator to that of the one before, stored where the image
     * will be. */
    __forceinline__ coordinate &growth(int i) { return entry[1][i].x; }
};

/* sum += step, for two points on the same denominator Z: the co-Z addition of N. Meloni ("New point
 * addition formulae for ECC applications", 2007). With step = (X1, Y1), sum = (X2, Y2),
 * H = X2 - X1, R = Y2 - Y1, W1 = X1 H^2, W2 = X2 H^2 and A1 = Y1 (W2 - W1) = Y1 H^3:
 *
 *     X3 = R^2 - W1 - W2        Y3 = R (W1 - X3) - A1        Z3 = Z H
 *
 * Out: `step` is (W1, A1), which is the same point on the new denominator. Returns H, which is zero
 * if the points were equal or opposite. */
__forceinline__ coordinate add_on_same_denominator(affine_point &sum, affine_point &step)
{
    const coordinate H = sum.x - step.x, R = sum.y - step.y, HH = called::squared(H);
    const coordinate W2 = called::times(sum.x, HH);
    step.x = called::times(step.x, HH);          /* W1 */
    step.y = called::times(step.y, W2 - step.x); /* A1 */
    sum.x = called::squared(R) - step.x - W2;
    sum.y = called::times(R, step.x - sum.x) - step.y;
    return H;
}

/* Fills the table for P, and returns its denominator. That is zero only if P is infinity or has a
 * tiny order, and so never for a finite point of the subgroup.
 *
 * 1. A doubling gives 2P on the denominator 2 Y Z, where P itself is (S, T) = (4 X Y^2, 8 Y^4).
 *    With M = 3 X^2, it is X3 = M^2 - 2 S and Y3 = M (S - X3) - T.
 * 2. Adding 2P again and again gives 3P to 15P, each on a further denominator.
 * 3. Going backwards, each multiple is rescaled to the last denominator, and its image is made. */
__forceinline__ coordinate make_multiples(multiples &table, const jacobian_point &p,
                                          const group_constants &constants)
{
    const coordinate first_z = twice(called::times(p.y, p.z));
    const coordinate two_YY = twice(called::squared(p.y)), XX = called::squared(p.x);
    const coordinate M = twice(XX) + XX;
    affine_point sum = {twice(called::times(p.x, two_YY)), twice(called::squared(two_YY))}, step;
    step.x = called::squared(M) - twice(sum.x);
    step.y = called::times(M, sum.x - step.x) - sum.y;
    table.entry[0][0] = sum;

    /* In G2 the images need a denominator in Fq. So the last denominator is also multiplied by
     * its conjugate, which gives its norm. */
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

/* digit * phi^part(P). Parts 2 and 3 exist only in G2, where phi^2(x, y) = (x_factor_norm * x,
 * -y).
 *
 * In: the digit is odd. */
__forceinline__ affine_point look_up(const multiples &table, int part, int digit,
                                     const group_constants &constants)
{
    affine_point p = table.entry[part & 1][(digit < 0 ? -digit : digit) >> 1];
    const bool squared = PARTS > 2 && part >= 2;
    if (squared)
        p.x = scaled(p.x, from_limbs<fq>(constants.x_factor_norm));
    if ((digit < 0) != squared)
        p.y = -p.y;
    return p;
}

/* sum += p, the mixed Jacobian addition ("madd-2004-hmv" in the EFD). With H = X2 Z1^2 - X1, R =
 * Y2 Z1^3 - Y1 and V = X1 H^2:
 *
 *     X3 = R^2 - H^3 - 2 V        Y3 = R (V - X3) - Y1 H^3        Z3 = Z1 H
 *
 * In: p is finite. The sum may be any point, even infinity, p or -p. */
__forceinline__ void add_affine(jacobian_point &sum, const affine_point &p)
{
    if (sum.is_infinity()) {
        sum = {p.x, p.y, coordinate::one()};
        return;
    }
    const coordinate ZZ = called::squared(sum.z);
    const coordinate H = called::times(p.x, ZZ) - sum.x;
    const coordinate R = called::times(p.y, called::times(ZZ, sum.z)) - sum.y;
    if (H.is_zero() && R.is_zero()) {
        double_in_place<called>(sum);
        return;
    }
    sum.z = called::times(sum.z, H);
    const coordinate HH = called::squared(H), HHH = called::times(HH, H);
    const coordinate V = called::times(sum.x, HH);
    sum.x = called::squared(R) - HHH - twice(V);
    sum.y = called::crossed(R, V - sum.x, sum.y, HHH);
}

/* k P by Horner's rule, from the top row down: double, and add the multiple for each part's
 * digit. Rows 1 and 0 have the same weight, so there is no doubling between them.
 *
 * Out: the result's denominator must still be multiplied by the table's. */
__forceinline__ jacobian_point sum_of_digits(const digit_rows &rows, const multiples &table,
                                             const group_constants &constants)
{
    jacobian_point in_registers;
    jacobian_point &sum = running_sum<(sizeof(coordinate) > 64), POINT_THREADS>(in_registers);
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

/* (a, b) becomes (a + b, a - b), by "add-1998-cmo-2" in the EFD. On the denominator Z1 Z2 the
 * points are p = (U1, S1) and q = (U2, S2). With H = U2 - U1, R = S2 - S1 and V = U1 H^2, the
 * sum is:
 *
 *     X3 = R^2 - H^3 - 2 V        Y3 = R (V - X3) - S1 H^3        Z3 = Z1 Z2 H
 *
 * The difference only has -(S2 + S1) for R, so it takes one more square and one more product.
 *
 * In: any two points. H = 0 means b = a or b = -a; one result is then 2a, and the other
 * infinity. */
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
    const coordinate H = q.x - p.x;
    if (H.is_zero()) {
        double_in_place<called>(a);
        b = a;
        const bool equal = (q.y - p.y).is_zero();
        a.z = equal ? b.z : coordinate::zero();
        b.z = equal ? coordinate::zero() : b.z;
        return;
    }
    a.z = b.z = called::times(called::times(a.z, b.z), H);
    const coordinate HH = called::squared(H), HHH = called::times(HH, H);
    const coordinate V = called::times(p.x, HH), S1_HHH = called::times(p.y, HHH);
    const coordinate R = q.y - p.y, minus_R = q.y + p.y, HHH_2V = HHH + twice(V);
    a.x = called::squared(R) - HHH_2V;
    a.y = called::times(R, V - a.x) - S1_HHH;
    b.x = called::squared(minus_R) - HHH_2V;
    b.y = called::times(minus_R, b.x - V) - S1_HHH;
}

/* The most blocks on a multiprocessor that leave a multiplication the registers that it needs. */
constexpr int MULTIPLY_BLOCKS = sizeof(coordinate) == 32 ? 4 : sizeof(coordinate) == 48 ? 3 : 2;

__forceinline__ bool in_range(const fq &a)
{
    return !is_negative(a.value) && is_negative(a.value - fq::modulus());
}

__forceinline__ bool in_range(const fq2 &a)
{
    return in_range(a.c0) && in_range(a.c1);
}

__forceinline__ bool on_curve(const affine_point &p, const group_constants &constants)
{
    const coordinate cube = called::times(called::squared(p.x), p.x);
    const coordinate b = from_limbs<coordinate>(constants.b);
    return p.is_infinity() || (called::squared(p.y) - cube - b).is_zero();
}

/* Takes any bytes. A point with a coordinate that is not below q becomes infinity, since the
 * arithmetic needs reduced operands. With `checking`, returns whether the point is in range and on
 * the curve, and otherwise true. */
__forceinline__ bool load_point(jacobian_point &result, const affine_point p, bool checking,
                                const group_constants &constants)
{
    const bool readable = in_range(p.x) && in_range(p.y);
    result = readable ? to_jacobian(p) : jacobian_point{};
    return !checking || (readable && on_curve(p, constants));
}

/* Where an item's Jacobian point lies, and where its affine form goes. */
struct point_move {
    uint32_t from, to;
};

/* Stores a thread's items as affine points: at most STORE_POINTS of them, POINT_THREADS apart,
 * from `first` on and below `items`. They take one inversion together, by Montgomery's trick (see
 * tables.cu). Between the two loops, each result's x holds the product of the denominators before
 * it. */
template <class MoveOf>
__forceinline__ void store_points(affine_point *results, const jacobian_point *points,
                                  uint32_t first, uint32_t items, MoveOf move_of)
{
    if (first >= items)
        return;
    coordinate product = coordinate::one();
    uint32_t index = first;
    for (; index < items && index < first + STORE_POINTS * POINT_THREADS; index += POINT_THREADS) {
        const point_move move = move_of(index);
        results[move.to].x = product;
        if (!points[move.from].is_infinity())
            product = called::times(product, points[move.from].z);
    }
    product = inverse(product);
    while (index != first) {
        index -= POINT_THREADS;
        const point_move move = move_of(index);
        const jacobian_point p = points[move.from];
        affine_point &result = results[move.to];
        if (p.is_infinity()) {
            result = {};
            continue;
        }
        result = rescaled({p.x, p.y}, called::times(product, result.x));
        product = called::times(product, p.z);
    }
}
