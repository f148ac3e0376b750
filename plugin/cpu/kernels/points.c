/* A batch of additions of affine points, with one inversion for the whole batch.
 *
 * On the curve y^2 = x^3 + b, the sum of (x1, y1) and (x2, y2) is
 *
 *     x3 = s^2 - x1 - x2        y3 = s * (x1 - x3) - y1
 *
 * where the slope s is (y2 - y1) / (x2 - x1), or 3 x1^2 / (2 y1) where the points are equal.
 *
 * The denominators d_i are inverted together by Montgomery's trick ("Speeding the Pollard and
 * elliptic curve methods of factorization", 1987). A forward sweep keeps the prefix products e_i =
 * d_0 * ... * d_(i-1). The product of all is inverted, and a backward sweep then finds
 *
 *     1 / d_i = e_i * (1 / e_(i+1))        1 / e_i = d_i * (1 / e_(i+1))
 *
 * So an addition costs three products for its inverse and three for the formula. In Fq2 the trick
 * is applied to the norms of the denominators, which lie in Fq.
 *
 * A step of a sweep handles LANES additions, and each lane has a chain of products of its own. R is
 * the Montgomery radix of the coordinates, and P that of the kernels' products (see fe.h). */
#include "plugin/cpu/kernels/coordinate.h"
#include "plugin/cpu/kernels/kernels.h"

#include <splug.h>

/* What a step keeps between the sweeps: these coordinates, the last two of which are the slope as a
 * fraction and may be loose. After them comes one fe for the prefix product, and in Fq2 another for
 * the norm of the denominator. */
enum { X1, Y1, X2, NUMERATOR, DENOMINATOR, KEPT_COORDINATES };

ARITH_INLINE size_t step_length(unsigned degree)
{
    return (KEPT_COORDINATES + 1) * degree;
}

static size_t steps_for(size_t additions)
{
    return (additions + LANES - 1) / LANES;
}

/* The workspace holds the steps, and then a byte for each. That byte marks the solved lanes: those
 * whose sum needs no slope and already lies in X1 and Y1. */
static size_t workspace_bytes(const arith_field *field, size_t additions)
{
    return steps_for(additions) * (step_length(field->degree) * sizeof(fe) + 1);
}

/* Lanes past the end of the list repeat its last addition. */
ARITH_INLINE const addition *lane_addition(const addition *list, size_t count, size_t index)
{
    return &list[LANES == 1 || index < count ? index : count - 1];
}

/* The slope of the tangent at (x1, y1), as the loose 3 x1^2 and 2 y1. */
KERNEL_INLINE void find_tangent(coordinates f, fe *numerator, fe *denominator, const fe *step)
{
    const fe *x = &step[X1 * f.degree];
    const fe *y = &step[Y1 * f.degree];
    fe room[MAX_DEGREE];
    fe square[MAX_DEGREE];
    coordinate_square(f, square, coordinate_lift(f, room, x), x);
    coordinate_add(f, numerator, square, square);
    coordinate_add_loose(f, numerator, numerator, square);
    coordinate_add_loose(f, denominator, y, y);
}

/* Handles the lanes where the slope of the chord is wrong or undefined, and returns those that are
 * solved. Infinity is (0, 0).
 *
 *     one point is infinity        the sum is the other point
 *     equal points, y1 not 0       the slope is the tangent's
 *     any others with x1 = x2      the sum is infinity */
KERNEL_CALLED unsigned handle_exceptions(coordinates f, fe *step, const fe *y2)
{
    static const fe zero[MAX_DEGREE];
    fe *x1 = &step[X1 * f.degree];
    fe *y1 = &step[Y1 * f.degree];
    const fe *x2 = &step[X2 * f.degree];
    const unsigned y1_is_zero = coordinate_is_zero(f, y1);
    const unsigned no_left = coordinate_is_zero(f, x1) & y1_is_zero;
    const unsigned no_right = coordinate_is_zero(f, x2) & coordinate_is_zero(f, y2);
    const unsigned same_x = coordinate_equal(f, x1, x2) & ~(no_left | no_right);
    const unsigned doubled = same_x & coordinate_equal(f, y1, y2) & ~y1_is_zero;
    const unsigned cancelled = same_x & ~doubled;
    const unsigned solved = no_left | no_right | cancelled;
    if (doubled) {
        fe numerator[MAX_DEGREE] = {0};
        fe denominator[MAX_DEGREE] = {0};
        find_tangent(f, numerator, denominator, step);
        coordinate_take(f, &step[NUMERATOR * f.degree], doubled, numerator);
        coordinate_take(f, &step[DENOMINATOR * f.degree], doubled, denominator);
    }
    coordinate_take(f, x1, no_left, x2);
    coordinate_take(f, y1, no_left, y2);
    coordinate_take(f, x1, cancelled, zero);
    coordinate_take(f, y1, cancelled, zero);

    /* Any denominator but zero keeps the shared product invertible. */
    static const uint8_t one[MAX_DEGREE * FQ_BYTES] = {1};
    const uint8_t *at[LANES];
    for (unsigned lane = 0; lane < LANES; lane++)
        at[lane] = one;
    fe nonzero[MAX_DEGREE] = {0};
    coordinate_load(f, nonzero, at, 0);
    coordinate_take(f, &step[DENOMINATOR * f.degree], solved, nonzero);
    return solved;
}

/* Loads the additions from `first` on and finds their slopes. Returns the lanes that are solved. */
KERNEL_INLINE unsigned begin_step(coordinates f, fe *step, const addition *list, size_t count,
                                  size_t first)
{
    const uint8_t *left[LANES];
    const uint8_t *right[LANES];
    unsigned subtract = 0;
    uintptr_t different = 0;
    ARITH_UNROLL
    for (unsigned lane = 0; lane < LANES; lane++) {
        const addition *a = lane_addition(list, count, first + lane);
        left[lane] = a->left;
        right[lane] = a->right;
        subtract |= a->subtract << lane;
        different |= (uintptr_t)a->left ^ (uintptr_t)a->right;
    }
    fe *x1 = &step[X1 * f.degree];
    fe *y1 = &step[Y1 * f.degree];
    fe *x2 = &step[X2 * f.degree];
    coordinate_load(f, x1, left, 0);
    coordinate_load(f, y1, left, f.degree * FQ_BYTES);
    /* A shortcut for a step in which every lane is a doubling. */
    if ((different | subtract) == 0 && !coordinate_is_zero(f, y1)) {
        memcpy(x2, x1, f.degree * sizeof(fe));
        find_tangent(f, &step[NUMERATOR * f.degree], &step[DENOMINATOR * f.degree], step);
        return 0;
    }
    fe y2[MAX_DEGREE];
    coordinate_load(f, x2, right, 0);
    coordinate_load(f, y2, right, f.degree * FQ_BYTES);
    coordinate_negate_where(f, y2, subtract);
    coordinate_sub_loose(f, &step[NUMERATOR * f.degree], y2, y1);
    coordinate_sub_loose(f, &step[DENOMINATOR * f.degree], x2, x1);
    if (coordinate_equal(f, x1, x2) | coordinate_is_zero(f, x1) | coordinate_is_zero(f, x2))
        return handle_exceptions(f, step, y2);
    return 0;
}

/* Computes and stores the sums of a step.
 *
 * In: `inverse` is R * P over the norm of the step's denominator, and below 2p. The factor R puts
 * the slope in Montgomery form, and P cancels in the product with the numerator. */
KERNEL_INLINE void finish_step(coordinates f, uint8_t *const *sums, const fe *step, unsigned solved,
                               const fe *inverse)
{
    const fe *x1 = &step[X1 * f.degree];
    const fe *y1 = &step[Y1 * f.degree];
    fe slope[MAX_DEGREE];
    fe room[MAX_DEGREE];
    fe x[MAX_DEGREE];
    fe y[MAX_DEGREE];
    fe other[MAX_DEGREE];
    coordinate_divide(f, slope, &step[NUMERATOR * f.degree], &step[DENOMINATOR * f.degree],
                      inverse);
    coordinate_add(f, other, x1, &step[X2 * f.degree]);
    const fe *lifted = coordinate_lift(f, room, slope);
    coordinate_square(f, x, lifted, slope);
    coordinate_sub(f, x, x, other);
    coordinate_sub_loose(f, other, x1, x);
    coordinate_mul(f, y, lifted, other);
    coordinate_sub(f, y, y, y1);
    if (solved) {
        coordinate_take(f, x, solved, x1);
        coordinate_take(f, y, solved, y1);
    }
    coordinate_store(f, sums, 0, x);
    coordinate_store(f, sums, f.degree * FQ_BYTES, y);
}

/* Replaces each lane t, which is below 2p and not a multiple of p, by R * P / t. Montgomery's trick
 * is applied once more, across the lanes. */
static void invert_lanes(const arith_field *fq, const fe_modulus *m, fe *product)
{
    uint64_t values[LANES][LIMBS];
    uint64_t before[LANES + 1][LIMBS];
    uint8_t *at[LANES];
    for (unsigned lane = 0; lane < LANES; lane++)
        at[lane] = (uint8_t *)values[lane];
    /* Adding 0 reduces it below p. */
    fe_add(m, product, product, &fe_zero);
    fe_store(at, 0, product);
    field_set_one(fq, before[0]);
    for (unsigned lane = 0; lane < LANES; lane++)
        field_mul(fq, before[lane + 1], before[lane], values[lane]);
    uint64_t *inverse = before[LANES];
    field_invert(fq, inverse, inverse);
    for (unsigned lane = LANES; lane-- > 0;) {
        field_mul(fq, before[lane], before[lane], inverse);
        field_mul(fq, inverse, inverse, values[lane]);
        at[lane] = (uint8_t *)before[lane];
    }
    fe_load(product, (const uint8_t *const *)at, 0);
    fe_lift(product, product);
}

/* The whole batch. `degree` is a constant, so that G1 and G2 each get code of their own. */
KERNEL_INLINE void add_in_degree(const arith_field *field, unsigned degree, const addition *list,
                                 size_t count, size_t upcoming, fe *steps)
{
    fe_modulus m;
    fe_prepare(&m, &field->prime);
    const coordinates f = {&m, degree, field->minus_nonresidue};
    const size_t step_count = steps_for(count);
    uint8_t *solved = (uint8_t *)(steps + step_count * step_length(degree));
    const uint8_t *one[LANES];
    for (unsigned lane = 0; lane < LANES; lane++)
        one[lane] = (const uint8_t *)field->prime.one;
    fe running;

    /* Forward: the slopes as fractions, and the prefix products. `running` ends as the product of
     * all denominators. */
    fe_load(&steps[KEPT_COORDINATES * degree], one, 0);
    for (size_t i = 0; i < step_count; i++) {
        fe *step = &steps[i * step_length(degree)];
        fe *prefix = &step[KEPT_COORDINATES * degree];
        solved[i] = (uint8_t)begin_step(f, step, list, count, i * LANES);
        fe_mul_lazy(&m, i + 1 < step_count ? prefix + step_length(degree) : &running, prefix,
                    coordinate_norm(f, prefix + 1, &step[DENOMINATOR * degree]));
    }
    invert_lanes(field->base, &m, &running);

    /* Backward: `running` is 1 / e_(i+1) on entry to step i, and 1 / e_i after it. */
    const addition *next = list + count;
    const addition *const end = next + upcoming;
    for (size_t i = step_count; i-- > 0;) {
        const fe *step = &steps[i * step_length(degree)];
        const fe *prefix = &step[KEPT_COORDINATES * degree];
        uint8_t *sums[LANES];
        for (unsigned lane = 0; lane < LANES; lane++) {
            sums[lane] = lane_addition(list, count, i * LANES + lane)->sum;
            if (next < end) {
                fetch_bytes(next->left, 2 * degree * FQ_BYTES);
                fetch_bytes(next->right, 2 * degree * FQ_BYTES);
                next++;
            }
        }
        fe inverse;
        fe_mul_lazy(&m, &inverse, &running, prefix);
        fe_mul_lazy(&m, &running, &running, degree == 1 ? &step[DENOMINATOR] : prefix + 1);
        finish_step(f, sums, step, solved[i], &inverse);
    }
}

static void add(const arith_field *field, const addition *list, size_t count, size_t upcoming,
                void *workspace)
{
    if (count == 0)
        return;
    if (field->degree == 1)
        add_in_degree(field, 1, list, count, upcoming, workspace);
    else
        add_in_degree(field, 2, list, count, upcoming, workspace);
}

static __attribute__((cold)) void probe(const arith_field *field, uint32_t operation,
                                        uint8_t *results, const uint8_t *a, const uint8_t *b,
                                        size_t count)
{
    fe_modulus m;
    fe_prepare(&m, &field->prime);
    const coordinates f = {&m, field->degree == 1 ? 1 : 2, field->minus_nonresidue};
    for (size_t first = 0; first < count; first += LANES) {
        const uint8_t *operands[2][LANES];
        uint8_t *targets[LANES];
        for (size_t lane = 0; lane < LANES; lane++) {
            const size_t offset = (first + lane < count ? first + lane : first) * field->bytes;
            operands[0][lane] = a + offset;
            operands[1][lane] = b + offset;
            targets[lane] = results + offset;
        }
        fe x[MAX_DEGREE];
        fe y[MAX_DEGREE];
        fe room[MAX_DEGREE];
        fe r[MAX_DEGREE];
        coordinate_load(f, x, operands[0], 0);
        coordinate_load(f, y, operands[1], 0);
        if (operation == SPLUG_OP_ADD)
            coordinate_add(f, r, x, y);
        else if (operation == SPLUG_OP_SUBTRACT)
            coordinate_sub(f, r, x, y);
        else if (operation == SPLUG_OP_MULTIPLY)
            coordinate_mul(f, r, coordinate_lift(f, room, x), y);
        else
            coordinate_square(f, r, coordinate_lift(f, room, x), x);
        coordinate_store(f, targets, 0, r);
    }
}

const point_kernels VARIANT(points) = {IFMA ? 1024 : 512, workspace_bytes, add, probe};
