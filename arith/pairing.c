/* The Miller loop. Its lines are all scaled to a constant term of 1, which the final power does not
 * see and which makes each a product of ten in Fq2. */
#include "arith/pairing.h"

#include "arith/final_exponentiation.h"
#include "arith/limbs.h"
#include "arith/point.h"
#include "arith/scalar.h"

_Static_assert((int)MAX_PAIRING_LINES <= (int)FIELD_BATCH, "the lines share one inversion");

/* More terms share one run of squarings, but take more stack. */
enum { TERMS_AT_ONCE = 4 };

/* The loop's length in signed binary: 6 * seed + 2 on a BN curve, and the seed on a BLS12 one. */
static unsigned loop_digits(const arith_curve *curve, int8_t digits[MAX_PART_DIGITS])
{
    arith_wide length = curve->seed;
    if (curve->family == ARITH_BN)
        length = curve->seed_is_negative ? 6 * length - 2 : 6 * length + 2;
    scalar_part part = {{(uint64_t)length, (uint64_t)(length >> 64)}, curve->seed_is_negative};
    return scalar_part_digits(digits, &part, 2);
}

bool pairing_supported(const arith_curve *curve)
{
    return curve && curve->fq2.minus_nonresidue == 1 && curve->tower.xi_real > 0;
}

/* Until finish_lines, a slope still has the denominator z, and an offset z^3. */
typedef struct line_walk {
    const arith_group *g;
    pairing_lines *lines;
    arith_point point;
    uint64_t z[MAX_PAIRING_LINES][MAX_WORDS];
} line_walk;

/* The line meets the curve again at the negative of the new point. */
static void record_line(line_walk *walk)
{
    const arith_field *f = walk->g->field;
    const uint32_t i = walk->lines->count++;
    uint64_t *offset = walk->lines->offset[i];
    field_mul(f, offset, walk->lines->slope[i], walk->point.x);
    field_add(f, offset, offset, walk->point.y);
    field_copy(f, walk->z[i], walk->point.z);
}

static void step_by_tangent(line_walk *walk)
{
    const arith_field *f = walk->g->field;
    uint64_t *slope = walk->lines->slope[walk->lines->count];
    uint64_t square[MAX_WORDS];
    field_square(f, square, walk->point.x);
    field_double(f, slope, square);
    field_add(f, slope, slope, square);
    point_double(walk->g, &walk->point, &walk->point);
    record_line(walk);
}

static void step_by_chord(line_walk *walk, const arith_affine *q)
{
    const arith_field *f = walk->g->field;
    uint64_t *slope = walk->lines->slope[walk->lines->count];
    field_square(f, slope, walk->point.z);
    field_mul(f, slope, slope, walk->point.z);
    field_mul(f, slope, slope, q->y);
    field_sub(f, slope, slope, walk->point.y);
    point_add_affine(walk->g, &walk->point, &walk->point, q);
    record_line(walk);
}

static void finish_lines(const arith_curve *curve, line_walk *walk)
{
    const arith_field *f = &curve->fq2;
    pairing_lines *lines = walk->lines;
    /* A twist that multiplies has its terms at 1 / w = w^5 / xi and 1 / w^3 = w^3 / xi. */
    uint64_t over_xi[MAX_WORDS];
    field_set_one(f, over_xi);
    fq2_mul_by_xi(curve, over_xi, over_xi);
    field_invert(f, over_xi, over_xi);
    field_invert_batch(f, walk->z, lines->count);
    for (uint32_t i = 0; i < lines->count; i++) {
        uint64_t square[MAX_WORDS];
        field_square(f, square, walk->z[i]);
        if (!curve->tower.twist_divides)
            field_mul(f, walk->z[i], walk->z[i], over_xi);
        field_mul(f, lines->slope[i], lines->slope[i], walk->z[i]);
        field_mul(f, square, square, walk->z[i]);
        field_mul(f, lines->offset[i], lines->offset[i], square);
    }
}

void pairing_prepare(const arith_curve *curve, pairing_lines *lines, const arith_affine *q)
{
    const arith_group *g = &curve->g2;
    lines->count = 0;
    if (affine_is_infinity(g, q))
        return;
    int8_t digits[MAX_PART_DIGITS];
    unsigned bit = loop_digits(curve, digits) - 1;
    line_walk walk = {.g = g, .lines = lines};
    arith_affine other;
    affine_negate(g, &other, q);
    point_from_affine(g, &walk.point, digits[bit] > 0 ? q : &other);
    while (bit-- > 0) {
        step_by_tangent(&walk);
        if (digits[bit] != 0)
            step_by_chord(&walk, digits[bit] > 0 ? q : &other);
    }
    if (curve->family == ARITH_BN) {
        affine_endomorphism(g, &other, q);
        step_by_chord(&walk, &other);
        affine_endomorphism(g, &other, &other);
        affine_negate(g, &other, &other);
        step_by_chord(&walk, &other);
    }
    finish_lines(curve, &walk);
}

/* A term whose lines are evaluated at (x, y) and divided by y. */
typedef struct scaled_term {
    const pairing_lines *lines;
    uint64_t minus_x_over_y[MAX_LIMBS];
    uint64_t one_over_y[MAX_LIMBS];
} scaled_term;

static void scale_term(const arith_field *fq, scaled_term *r, const pairing_term *term)
{
    r->lines = term->q;
    field_invert(fq, r->one_over_y, term->p->y);
    field_mul(fq, r->minus_x_over_y, r->one_over_y, term->p->x);
    field_neg(fq, r->minus_x_over_y, r->minus_x_over_y);
}

static void mul_by_lines(const arith_curve *curve, arith_fq12 *value, const scaled_term *terms,
                         size_t count, uint32_t line)
{
    for (size_t i = 0; i < count; i++) {
        uint64_t c1[MAX_WORDS];
        uint64_t c3[MAX_WORDS];
        field_scale(&curve->fq2, c1, terms[i].lines->slope[line], terms[i].minus_x_over_y);
        field_scale(&curve->fq2, c3, terms[i].lines->offset[line], terms[i].one_over_y);
        fq12_mul_by_line(curve, value, c1, c3);
    }
}

static void miller_loop(const arith_curve *curve, arith_fq12 *value, const scaled_term *terms,
                        size_t count)
{
    int8_t digits[MAX_PART_DIGITS];
    uint32_t line = 0;
    fq12_set_one(curve, value);
    for (unsigned bit = loop_digits(curve, digits) - 1; bit-- > 0;) {
        fq12_square(curve, value, value);
        mul_by_lines(curve, value, terms, count, line++);
        if (digits[bit] != 0)
            mul_by_lines(curve, value, terms, count, line++);
    }
    while (line < terms[0].lines->count)
        mul_by_lines(curve, value, terms, count, line++);
}

void pairing_product(const arith_curve *curve, arith_fq12 *r, const pairing_term *terms,
                     size_t count)
{
    fq12_set_one(curve, r);
    for (size_t i = 0; i < count;) {
        scaled_term scaled[TERMS_AT_ONCE];
        size_t used = 0;
        for (; i < count && used < TERMS_AT_ONCE; i++)
            if (terms[i].q->count > 0 && !affine_is_infinity(&curve->g1, terms[i].p))
                scale_term(&curve->fq, &scaled[used++], &terms[i]);
        if (used > 0) {
            arith_fq12 value;
            miller_loop(curve, &value, scaled, used);
            fq12_mul(curve, r, r, &value);
        }
    }
    final_exponentiation(curve, r);
}
