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
 * lines of Miller's algorithm are left out, and why a line may be multiplied by a number in Fq2.
 *
 * Q lies on the twist, whose point (x', y') stands for (x' w^2, y' w^3) on the curve if the twist
 * is of D type (see arith_tower). On the curve, the twist's line y' = slope x' - offset thus has
 * the slope `slope` w and the offset `offset` w^3. Its value at P = (xP, yP) is
 * yP - slope w xP + offset w^3, and dividing that by yP gives
 *
 *     1 + c1 w + c3 w^3        with c1 = -slope xP / yP and c3 = offset / yP
 *
 * An M-type twist has 1 / w = w^5 / xi in place of w, and 1 / w^3 = w^3 / xi in place of w^3.
 * The slope and the offset of a line have one denominator. Multiplying through by it saves their
 * inversion, and puts it in the place of the 1. */
#include "arith/pairing.h"

#include "arith/final_exponentiation.h"
#include "arith/limbs.h"
#include "arith/point.h"
#include "arith/scalar.h"
#include "arith/tower_kernels.h"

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

/* The point T = (X / Z, Y / Z). These homogeneous coordinates share more terms with the lines than
 * Jacobian ones do (Costello, Lange and Naehrig, ePrint 2009/615). */
typedef struct loop_point {
    uint64_t x[MAX_WORDS];
    uint64_t y[MAX_WORDS];
    uint64_t z[MAX_WORDS];
} loop_point;

static void triple(const arith_field *f, uint64_t *r, const uint64_t *a)
{
    uint64_t twice[MAX_WORDS];
    field_double(f, twice, a);
    field_add(f, r, twice, a);
}

/* T = 2 T, and the tangent at T. With B = Y^2, E = 3 b Z^2 and H = 2 Y Z, the tangent has the slope
 * 3 X^2 / H and, by the twist's equation, the offset (B - E) / H.
 *
 *     X3 = 2 X Y (B - 3 E)        Y3 = (B + 3 E)^2 - 12 E^2        Z3 = 4 B H */
static void doubling_step(const arith_field *f, const uint64_t *three_b, loop_point *t,
                          twist_line *line)
{
    uint64_t *h = line->denominator;
    uint64_t b[MAX_WORDS];
    uint64_t e[MAX_WORDS];
    uint64_t three_e[MAX_WORDS];
    field_square(f, b, t->y);
    field_square(f, e, t->z);
    field_mul(f, e, e, three_b);
    field_double(f, t->y, t->y);
    field_mul(f, h, t->y, t->z);
    field_square(f, line->slope, t->x);
    triple(f, line->slope, line->slope);
    field_sub(f, line->offset, b, e);

    triple(f, three_e, e);
    field_mul(f, t->x, t->x, t->y);
    field_sub(f, t->y, b, three_e);
    field_mul(f, t->x, t->x, t->y); /* X3 */
    field_add(f, t->y, b, three_e);
    field_square(f, t->y, t->y);
    field_mul(f, e, e, three_e);
    field_double(f, e, e);
    field_double(f, e, e);
    field_sub(f, t->y, t->y, e); /* Y3 */
    field_mul(f, t->z, b, h);
    field_double(f, t->z, t->z);
    field_double(f, t->z, t->z); /* Z3 */
}

/* T = T + Q for an affine Q, and the chord through both. With N = Y - yQ Z and D = X - xQ Z, the
 * chord has the slope N / D and the offset (N xQ - D yQ) / D. With G = X D^2 and
 * H = D^3 + Z N^2 - 2 G,
 *
 *     X3 = D H        Y3 = N (G - H) - Y D^3        Z3 = Z D^3
 *
 * In: T is neither Q nor -Q, which holds throughout the loop for a Q of order r. */
static void addition_step(const arith_field *f, const arith_affine *q, loop_point *t,
                          twist_line *line)
{
    uint64_t *n = line->slope;
    uint64_t *d = line->denominator;
    uint64_t cube[MAX_WORDS];
    uint64_t g[MAX_WORDS];
    uint64_t h[MAX_WORDS];
    field_mul(f, n, q->y, t->z);
    field_sub(f, n, t->y, n);
    field_mul(f, d, q->x, t->z);
    field_sub(f, d, t->x, d);
    field_mul(f, g, n, q->x);
    field_mul(f, h, d, q->y);
    field_sub(f, line->offset, g, h);

    field_square(f, g, d);
    field_mul(f, cube, g, d);
    field_mul(f, g, g, t->x); /* G */
    field_square(f, h, n);
    field_mul(f, h, h, t->z);
    field_add(f, h, h, cube);
    field_sub(f, h, h, g);
    field_sub(f, h, h, g);    /* H */
    field_mul(f, t->x, d, h); /* X3 */
    field_sub(f, g, g, h);
    field_mul(f, g, g, n);
    field_mul(f, t->y, t->y, cube);
    field_sub(f, t->y, g, t->y);    /* Y3 */
    field_mul(f, t->z, t->z, cube); /* Z3 */
}

void pairing_prepare(const arith_curve *curve, pairing_lines *lines, const arith_affine *q)
{
    const arith_group *g = &curve->g2;
    const arith_field *f = g->field;
    lines->count = 0;
    if (affine_is_infinity(g, q))
        return;
    int8_t digits[MAX_PART_DIGITS];
    unsigned bit = loop_digits(curve, digits) - 1;
    uint64_t three_b[MAX_WORDS];
    triple(f, three_b, g->b);
    arith_affine minus_q;
    affine_negate(g, &minus_q, q);
    loop_point t;
    field_copy(f, t.x, q->x);
    field_copy(f, t.y, digits[bit] > 0 ? q->y : minus_q.y);
    field_set_one(f, t.z);

    twist_line *line = lines->line;
    while (bit-- > 0) {
        doubling_step(f, three_b, &t, line++);
        if (digits[bit] != 0)
            addition_step(f, digits[bit] > 0 ? q : &minus_q, &t, line++);
    }
    if (curve->family == ARITH_BN) {
        arith_affine image;
        affine_endomorphism(g, &image, q); /* psi(Q) */
        addition_step(f, &image, &t, line++);
        affine_endomorphism(g, &image, &image);
        affine_negate(g, &image, &image); /* -psi^2(Q) */
        addition_step(f, &image, &t, line++);
    }
    lines->count = (uint32_t)(line - lines->line);
    for (uint32_t i = 0; !curve->tower.twist_divides && i < lines->count; i++)
        fq2_mul_by_xi(curve, lines->line[i].denominator, lines->line[i].denominator);
}

void pairing_normalize(const arith_curve *curve, pairing_lines *lines)
{
    const arith_field *f = &curve->fq2;
    if (lines->count == 0)
        return;
    uint64_t inverses[MAX_PAIRING_LINES][MAX_WORDS];
    for (uint32_t i = 0; i < lines->count; i++)
        field_copy(f, inverses[i], lines->line[i].denominator);
    field_invert_batch(f, inverses, lines->count);
    for (uint32_t i = 0; i < lines->count; i++) {
        twist_line *line = &lines->line[i];
        field_mul(f, line->slope, line->slope, inverses[i]);
        field_mul(f, line->offset, line->offset, inverses[i]);
        field_set_one(f, line->denominator);
    }
}

/* One pairing of a product: the lines of its Q, and the factors -xP / yP and 1 / yP of its P. */
typedef struct scaled_term {
    const pairing_lines *lines;
    uint64_t minus_x_over_y[MAX_LIMBS];
    uint64_t one_over_y[MAX_LIMBS];
} scaled_term;

/* Multiplies f by the line with the given index of every term, evaluated at that term's P. */
static void mul_by_lines(const arith_curve *curve, tower_value *f, const scaled_term *terms,
                         size_t count, uint32_t index)
{
    for (const scaled_term *term = terms; term < terms + count; term++) {
        const twist_line *line = &term->lines->line[index];
        line_value value;
        field_copy(&curve->fq2, value.c0, line->denominator);
        field_scale(&curve->fq2, value.c1, line->slope, term->minus_x_over_y);
        field_scale(&curve->fq2, value.c3, line->offset, term->one_over_y);
        tower_kernels_of(curve)->mul_by_line(curve, f, &value);
    }
}

/* The product of the terms' values f. All terms follow the same digits, so they share one f and
 * its squarings.
 *
 * In: there is at least one term, and none holds infinity. */
static void miller_loop(const arith_curve *curve, arith_fq12 *r, const scaled_term *terms,
                        size_t count)
{
    const tower_kernels *kernels = tower_kernels_of(curve);
    int8_t digits[MAX_PART_DIGITS];
    uint32_t line = 0;
    tower_value f;
    fq12_set_one(curve, r);
    kernels->load(curve, &f, r);
    for (unsigned bit = loop_digits(curve, digits) - 1; bit-- > 0;) {
        kernels->square(curve, &f, &f);
        mul_by_lines(curve, &f, terms, count, line++);
        if (digits[bit] != 0)
            mul_by_lines(curve, &f, terms, count, line++);
    }
    /* The two closing chords of a BN curve. */
    while (line < terms[0].lines->count)
        mul_by_lines(curve, &f, terms, count, line++);
    kernels->store(curve, r, &f);
}

void pairing_miller_loop(const arith_curve *curve, arith_fq12 *r, const pairing_term *terms,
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
}

void pairing_product(const arith_curve *curve, arith_fq12 *r, const pairing_term *terms,
                     size_t count)
{
    pairing_miller_loop(curve, r, terms, count);
    final_exponentiation(curve, r);
}
