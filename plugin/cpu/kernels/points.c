/* Affine additions that share an inversion. A sweep forward finds each slope as a fraction and
 * multiplies up the denominators; after one inversion, a sweep back peels them off again. */
#include "plugin/cpu/kernels/coordinate.h"
#include "plugin/cpu/kernels/kernels.h"

#include <splug.h>

/* The coordinates that a step of LANES additions keeps between the sweeps. Two fe follow them: the
 * product of the earlier steps' norms, and in Fq2 this step's own. */
enum { X1, Y1, X2, RISE, RUN, KEPT_COORDINATES };

ARITH_INLINE size_t step_length(unsigned degree)
{
    return (KEPT_COORDINATES + 1) * degree;
}

static size_t steps_for(size_t additions)
{
    return (additions + LANES - 1) / LANES;
}

/* The steps, and then a byte for each: the lanes whose sum needs no slope, and is in X1 and Y1. */
static size_t workspace_bytes(const arith_field *field, size_t additions)
{
    return steps_for(additions) * (step_length(field->degree) * sizeof(fe) + 1);
}

/* Lanes past the end of the list repeat its last addition. */
ARITH_INLINE const addition *lane_addition(const addition *list, size_t count, size_t index)
{
    return &list[LANES == 1 || index < count ? index : count - 1];
}

/* The slope of the tangent at the first point. */
KERNEL_INLINE void find_tangent(coordinates f, fe *rise, fe *run, const fe *step)
{
    const fe *x = &step[X1 * f.degree];
    const fe *y = &step[Y1 * f.degree];
    fe room[MAX_DEGREE];
    fe square[MAX_DEGREE];
    coordinate_square(f, square, coordinate_lift(f, room, x), x);
    coordinate_add(f, rise, square, square);
    coordinate_add_loose(f, rise, rise, square);
    coordinate_add_loose(f, run, y, y);
}

/* Mends the lanes that hold infinity, or two points with one x. Returns those that are solved. */
KERNEL_CALLED unsigned mend_step(coordinates f, fe *step, const fe *y2)
{
    static const fe zero[MAX_DEGREE];
    fe *x1 = &step[X1 * f.degree];
    fe *y1 = &step[Y1 * f.degree];
    const fe *x2 = &step[X2 * f.degree];
    const unsigned flat = coordinate_is_zero(f, y1);
    const unsigned no_left = coordinate_is_zero(f, x1) & flat;
    const unsigned no_right = coordinate_is_zero(f, x2) & coordinate_is_zero(f, y2);
    const unsigned same_x = coordinate_equal(f, x1, x2) & ~(no_left | no_right);
    const unsigned doubled = same_x & coordinate_equal(f, y1, y2) & ~flat;
    const unsigned cancelled = same_x & ~doubled;
    const unsigned solved = no_left | no_right | cancelled;
    if (doubled) {
        fe rise[MAX_DEGREE] = {0};
        fe run[MAX_DEGREE] = {0};
        find_tangent(f, rise, run, step);
        coordinate_take(f, &step[RISE * f.degree], doubled, rise);
        coordinate_take(f, &step[RUN * f.degree], doubled, run);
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
    fe harmless[MAX_DEGREE] = {0};
    coordinate_load(f, harmless, at, 0);
    coordinate_take(f, &step[RUN * f.degree], solved, harmless);
    return solved;
}

/* Loads the additions from `first` on and finds their slopes. Returns the lanes that are solved. */
KERNEL_INLINE unsigned begin_step(coordinates f, fe *step, const addition *list, size_t count,
                                  size_t first)
{
    const uint8_t *left[LANES];
    const uint8_t *right[LANES];
    unsigned subtract = 0;
    uintptr_t apart = 0;
    ARITH_UNROLL
    for (unsigned lane = 0; lane < LANES; lane++) {
        const addition *a = lane_addition(list, count, first + lane);
        left[lane] = a->left;
        right[lane] = a->right;
        subtract |= a->subtract << lane;
        apart |= (uintptr_t)a->left ^ (uintptr_t)a->right;
    }
    fe *x1 = &step[X1 * f.degree];
    fe *y1 = &step[Y1 * f.degree];
    fe *x2 = &step[X2 * f.degree];
    coordinate_load(f, x1, left, 0);
    coordinate_load(f, y1, left, f.degree * FQ_BYTES);
    if ((apart | subtract) == 0 && !coordinate_is_zero(f, y1)) {
        memcpy(x2, x1, f.degree * sizeof(fe));
        find_tangent(f, &step[RISE * f.degree], &step[RUN * f.degree], step);
        return 0;
    }
    fe y2[MAX_DEGREE];
    coordinate_load(f, x2, right, 0);
    coordinate_load(f, y2, right, f.degree * FQ_BYTES);
    coordinate_negate_where(f, y2, subtract);
    coordinate_sub_loose(f, &step[RISE * f.degree], y2, y1);
    coordinate_sub_loose(f, &step[RUN * f.degree], x2, x1);
    if (coordinate_equal(f, x1, x2) | coordinate_is_zero(f, x1) | coordinate_is_zero(f, x2))
        return mend_step(f, step, y2);
    return 0;
}

/* In: `inverse` is R * P over the norm of the step's denominator. */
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
    coordinate_divide(f, slope, &step[RISE * f.degree], &step[RUN * f.degree], inverse);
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

/* Replaces each lane t, which is below 2p, by R * P / t. The lanes share one inversion. */
static void invert_lanes(const arith_field *fq, const fe_modulus *m, fe *product)
{
    uint64_t values[LANES][LIMBS];
    uint64_t before[LANES + 1][LIMBS];
    uint8_t *at[LANES];
    for (unsigned lane = 0; lane < LANES; lane++)
        at[lane] = (uint8_t *)values[lane];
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
    fe last;

    fe_load(&steps[KEPT_COORDINATES * degree], one, 0);
    for (size_t i = 0; i < step_count; i++) {
        fe *step = &steps[i * step_length(degree)];
        fe *earlier = &step[KEPT_COORDINATES * degree];
        solved[i] = (uint8_t)begin_step(f, step, list, count, i * LANES);
        fe_mul_lazy(&m, i + 1 < step_count ? earlier + step_length(degree) : &last, earlier,
                    coordinate_norm(f, earlier + 1, &step[RUN * degree]));
    }
    invert_lanes(field->base, &m, &last);

    const addition *next = list + count;
    const addition *const end = next + upcoming;
    for (size_t i = step_count; i-- > 0;) {
        const fe *step = &steps[i * step_length(degree)];
        const fe *earlier = &step[KEPT_COORDINATES * degree];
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
        fe_mul_lazy(&m, &inverse, &last, earlier);
        fe_mul_lazy(&m, &last, &last, degree == 1 ? &step[RUN] : earlier + 1);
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
