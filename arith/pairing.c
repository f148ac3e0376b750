/* The optimal ate pairing (Vercauteren, "Optimal pairings", ePrint 2008/096).
 *
 * For P in G1 and Q in G2, the pairing is f^((q^12 - 1) / r), where f comes from Miller's loop.
 * The loop computes T = s Q by doubling and adding, with s = 6x + 2 on a BN curve and s = x on a
 * BLS12 curve (x is the seed). Each step draws a line, and f collects the values of those lines
 * at P:
 *
 *     f = 1, and T = d Q for the top digit d of s
 *     for each further digit d of s, which is -1, 0 or 1:
 *         f = f^2 * (the tangent at T)(P)                         T = 2 T
 *         if d is not 0:  f = f * (the chord through T, d Q)(P)   T = T + d Q
 *     on a BN curve, two more chords follow: they add psi(Q), and then -psi^2(Q)
 *
 * The lines depend on Q alone. So pairing_prepare does the right-hand column and stores the
 * lines, and miller_loop does the left-hand one.
 *
 * The final exponentiation sends every nonzero element of Fq6 to 1. That is why the vertical
 * lines of Miller's algorithm are left out, and why a line may be divided by a number in Fq.
 *
 * Q lies on the twist, whose point (x', y') stands for (x' w^2, y' w^3) on the curve if the twist
 * is of D type (see arith_tower). On the curve, the twist's line y' = slope x' - offset thus has
 * the slope `slope` w and the offset `offset` w^3. Its value at P = (xP, yP) is
 * yP - slope w xP + offset w^3, and dividing that by yP gives
 *
 *     1 + c1 w + c3 w^3        with c1 = -slope xP / yP and c3 = offset / yP
 *
 * An M-type twist has 1 / w = w^5 / xi in place of w, and 1 / w^3 = w^3 / xi in place of w^3.
 * With a constant term of 1, multiplying f by a line takes 10 products in Fq2, where a general
 * element takes 18. */
#include "arith/pairing.h"

#include "arith/final_exponentiation.h"
#include "arith/limbs.h"
#include "arith/point.h"
#include "arith/scalar.h"

_Static_assert((int)MAX_PAIRING_LINES <= (int)FIELD_BATCH, "the lines share one inversion");

/* How many pairings one Miller loop serves. More share its squarings, but take more stack. */
enum { TERMS_AT_ONCE = 4 };

/* Writes s in non-adjacent form, the lowest digit first, and returns the number of digits. */
static unsigned loop_digits(const arith_curve *curve, int8_t digits[MAX_PART_DIGITS])
{
    arith_wide magnitude = curve->seed;
    if (curve->family == ARITH_BN)
        magnitude = curve->seed_is_negative ? 6 * magnitude - 2 : 6 * magnitude + 2;
    scalar_part s = {{(uint64_t)magnitude, (uint64_t)(magnitude >> 64)}, curve->seed_is_negative};
    return scalar_part_digits(digits, &s, 2);
}

/* The tower multiplies by xi with fp2_mul_small, so it has that function's conditions. */
bool pairing_supported(const arith_curve *curve)
{
    return curve && curve->fq2.minus_nonresidue == 1 && curve->tower.xi_real > 0;
}

/* The state of pairing_prepare. T = (X, Y, Z) is in Jacobian coordinates, so that a step needs
 * no inversion. Until finish_lines divides them, line i holds the numerators of its slope and
 * its offset, whose denominators are z[i] and z[i]^3. */
typedef struct line_builder {
    const arith_group *g;
    pairing_lines *lines;
    arith_point t;
    uint64_t z[MAX_PAIRING_LINES][MAX_WORDS]; /* The Z of T after each step. */
} line_builder;

/* Completes the line of the step that has just moved T to (X, Y, Z). Its slope is N / Z, and the
 * step has stored N. By the group law the line passes through -T = (X / Z^2, -Y / Z^3), so
 *
 *     offset = slope x - y = (N X + Y) / Z^3 */
static void record_line(line_builder *builder)
{
    const arith_field *f = builder->g->field;
    const uint32_t i = builder->lines->count++;
    uint64_t *offset = builder->lines->offset[i];
    field_mul(f, offset, builder->lines->slope[i], builder->t.x);
    field_add(f, offset, offset, builder->t.y);
    field_copy(f, builder->z[i], builder->t.z);
}

/* T = 2 T. The tangent at T has the slope 3 x^2 / (2 y) = 3 X^2 / (2 Y Z), and that denominator
 * is the Z that point_double gives. */
static void doubling_step(line_builder *builder)
{
    const arith_field *f = builder->g->field;
    uint64_t *slope = builder->lines->slope[builder->lines->count];
    uint64_t square[MAX_WORDS];
    field_square(f, square, builder->t.x);
    field_double(f, slope, square);
    field_add(f, slope, slope, square);
    point_double(builder->g, &builder->t, &builder->t);
    record_line(builder);
}

/* T = T + Q, for an affine Q = (xQ, yQ). The chord has the slope
 *
 *     (yQ - y) / (xQ - x) = (yQ Z^3 - Y) / (Z (xQ Z^2 - X))
 *
 * and that denominator is the Z that point_add_affine gives. */
static void addition_step(line_builder *builder, const arith_affine *q)
{
    const arith_field *f = builder->g->field;
    uint64_t *slope = builder->lines->slope[builder->lines->count];
    field_square(f, slope, builder->t.z);
    field_mul(f, slope, slope, builder->t.z);
    field_mul(f, slope, slope, q->y);
    field_sub(f, slope, slope, builder->t.y);
    point_add_affine(builder->g, &builder->t, &builder->t, q);
    record_line(builder);
}

/* Divides each slope by its z and each offset by z^3, with one inversion for all the lines. For
 * an M-type twist it divides both by xi as well. */
static void finish_lines(const arith_curve *curve, line_builder *builder)
{
    const arith_field *f = &curve->fq2;
    pairing_lines *lines = builder->lines;
    uint64_t over_xi[MAX_WORDS];
    field_set_one(f, over_xi);
    fq2_mul_by_xi(curve, over_xi, over_xi);
    field_invert(f, over_xi, over_xi);
    field_invert_batch(f, builder->z, lines->count);
    for (uint32_t i = 0; i < lines->count; i++) {
        uint64_t *slope_factor = builder->z[i]; /* 1 / z */
        uint64_t offset_factor[MAX_WORDS];
        field_square(f, offset_factor, slope_factor);
        if (!curve->tower.twist_divides)
            field_mul(f, slope_factor, slope_factor, over_xi);
        field_mul(f, offset_factor, offset_factor, slope_factor);
        field_mul(f, lines->slope[i], lines->slope[i], slope_factor);
        field_mul(f, lines->offset[i], lines->offset[i], offset_factor);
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
    line_builder builder = {.g = g, .lines = lines};
    arith_affine minus_q;
    affine_negate(g, &minus_q, q);
    point_from_affine(g, &builder.t, digits[bit] > 0 ? q : &minus_q);
    while (bit-- > 0) {
        doubling_step(&builder);
        if (digits[bit] != 0)
            addition_step(&builder, digits[bit] > 0 ? q : &minus_q);
    }
    if (curve->family == ARITH_BN) {
        arith_affine image;
        affine_endomorphism(g, &image, q); /* psi(Q) */
        addition_step(&builder, &image);
        affine_endomorphism(g, &image, &image);
        affine_negate(g, &image, &image); /* -psi^2(Q) */
        addition_step(&builder, &image);
    }
    finish_lines(curve, &builder);
}

/* One pairing of a product: the lines of its Q, and the factors -xP / yP and 1 / yP of its P. */
typedef struct scaled_term {
    const pairing_lines *lines;
    uint64_t minus_x_over_y[MAX_LIMBS];
    uint64_t one_over_y[MAX_LIMBS];
} scaled_term;

/* Multiplies f by the line with the given index of every term, evaluated at that term's P. */
static void mul_by_lines(const arith_curve *curve, arith_fq12 *f, const scaled_term *terms,
                         size_t count, uint32_t line)
{
    for (size_t i = 0; i < count; i++) {
        uint64_t c1[MAX_WORDS];
        uint64_t c3[MAX_WORDS];
        field_scale(&curve->fq2, c1, terms[i].lines->slope[line], terms[i].minus_x_over_y);
        field_scale(&curve->fq2, c3, terms[i].lines->offset[line], terms[i].one_over_y);
        fq12_mul_by_line(curve, f, c1, c3);
    }
}

/* The product of the terms' values f. All terms follow the same digits, so they share one f and
 * its squarings.
 *
 * In: there is at least one term, and none holds infinity. */
static void miller_loop(const arith_curve *curve, arith_fq12 *f, const scaled_term *terms,
                        size_t count)
{
    int8_t digits[MAX_PART_DIGITS];
    uint32_t line = 0;
    fq12_set_one(curve, f);
    for (unsigned bit = loop_digits(curve, digits) - 1; bit-- > 0;) {
        fq12_square(curve, f, f);
        mul_by_lines(curve, f, terms, count, line++);
        if (digits[bit] != 0)
            mul_by_lines(curve, f, terms, count, line++);
    }
    /* The two closing chords of a BN curve. */
    while (line < terms[0].lines->count)
        mul_by_lines(curve, f, terms, count, line++);
}

void pairing_product(const arith_curve *curve, arith_fq12 *r, const pairing_term *terms,
                     size_t count)
{
    fq12_set_one(curve, r);
    for (size_t i = 0; i < count;) {
        scaled_term scaled[TERMS_AT_ONCE];
        size_t used = 0;
        for (; i < count && used < TERMS_AT_ONCE; i++) {
            const arith_affine *p = terms[i].p;
            if (terms[i].q->count == 0 || affine_is_infinity(&curve->g1, p))
                continue;
            scaled_term *term = &scaled[used++];
            term->lines = terms[i].q;
            field_invert(&curve->fq, term->one_over_y, p->y);
            field_mul(&curve->fq, term->minus_x_over_y, term->one_over_y, p->x);
            field_neg(&curve->fq, term->minus_x_over_y, term->minus_x_over_y);
        }
        if (used > 0) {
            arith_fq12 f;
            miller_loop(curve, &f, scaled, used);
            fq12_mul(curve, r, r, &f);
        }
    }
    final_exponentiation(curve, r);
}
