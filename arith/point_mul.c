/* Multiples of points that are not known beforehand, by the GLV method (Gallant, Lambert and
 * Vanstone, CRYPTO 2001; for G2, Galbraith and Scott, Pairing 2008).
 *
 * scalar_split writes a scalar k as the sum of k_j lambda^j, where lambda is the eigenvalue of
 * the group's endomorphism. Then
 *
 *     k P = k_0 P + k_1 map(P) + k_2 map^2(P) + ...
 *
 * with two terms of 127 bits in G1, and four of 64 bits in G2. The terms are summed by Straus's
 * method: one accumulator passes over the bits from the top, is doubled once for each bit, and
 * takes the digit of every term at that bit. So the doublings are those of one short term. The
 * digits are in wNAF, where on average one in WIDTH + 1 is not zero, and each selects from a
 * table of odd multiples of the term's point. */
#include "arith/point.h"

#include "arith/limbs.h"
#include "arith/scalar.h"

#include <string.h>

/* A wider window saves additions in the loop, and doubles those that make the odd multiples. */
enum { WIDTH = 5, ODD_MULTIPLES = 1 << (WIDTH - 2) };

/* How many terms one sum takes. More share its doublings, but take more stack. */
enum { TERMS_AT_ONCE = 4 * MAX_SPLIT_PARTS };

/* Public inputs are often bits, bytes or counts. Up to this length, a scalar's bits cost fewer
 * additions than its table would. */
enum { SHORT_BITS = 48, SCALAR_BYTES = sizeof(uint64_t[SCALAR_LIMBS]) };

/* One term k_j map^j(P): the wNAF digits of k_j, and multiples[i] = (2i + 1) map^j(P). */
typedef struct wnaf_term {
    int8_t digits[MAX_PART_DIGITS];
    unsigned length;
    arith_affine multiples[ODD_MULTIPLES];
} wnaf_term;

/* Writes the `endomorphism.parts` terms whose sum is scalar * p. */
static void split_into_terms(const arith_group *g, wnaf_term *terms, const arith_point *p,
                             const void *scalar)
{
    scalar_part parts[MAX_SPLIT_PARTS];
    scalar_split(g, parts, scalar);

    /* P, 3P, 5P and so on, in affine form, which makes adding them cheaper. */
    arith_point multiples[ODD_MULTIPLES];
    arith_point twice;
    point_double(g, &twice, p);
    multiples[0] = *p;
    for (unsigned i = 1; i < ODD_MULTIPLES; i++)
        point_add(g, &multiples[i], &multiples[i - 1], &twice);
    points_to_affine(g, terms[0].multiples, multiples, ODD_MULTIPLES);

    /* Each further table is the image of the one before it. */
    for (unsigned j = 0; j < g->endomorphism.parts; j++) {
        terms[j].length = scalar_part_digits(terms[j].digits, &parts[j], WIDTH);
        for (unsigned i = 0; j > 0 && i < ODD_MULTIPLES; i++)
            affine_endomorphism(g, &terms[j].multiples[i], &terms[j - 1].multiples[i]);
    }
    explicit_bzero(parts, sizeof parts);
    explicit_bzero(multiples, sizeof multiples);
    explicit_bzero(&twice, sizeof twice);
}

/* Sums the terms by Straus's method, and wipes them. */
static void sum_terms(const arith_group *g, arith_point *sum, wnaf_term *terms, size_t count)
{
    point_set_infinity(sum);
    for (unsigned bit = MAX_PART_DIGITS; bit-- > 0;) {
        if (!point_is_infinity(g, sum))
            point_double(g, sum, sum);
        for (const wnaf_term *term = terms; term < terms + count; term++) {
            if (bit >= term->length)
                continue;
            if (term->digits[bit] > 0) {
                point_add_affine(g, sum, sum, &term->multiples[term->digits[bit] / 2]);
            } else if (term->digits[bit] < 0) {
                arith_affine negative;
                affine_negate(g, &negative, &term->multiples[-term->digits[bit] / 2]);
                point_add_affine(g, sum, sum, &negative);
            }
        }
    }
    explicit_bzero(terms, count * sizeof *terms);
}

void point_mul(const arith_group *g, arith_point *r, const arith_point *p, const void *scalar)
{
    wnaf_term terms[MAX_SPLIT_PARTS];
    split_into_terms(g, terms, p, scalar);
    sum_terms(g, r, terms, g->endomorphism.parts);
}

/* The number of bits of a scalar, which lies at any alignment. */
static unsigned scalar_length(const char *scalar)
{
    uint64_t limbs[SCALAR_LIMBS];
    memcpy(limbs, scalar, sizeof limbs);
    return (unsigned)limbs_bit_length(SCALAR_LIMBS, limbs);
}

/* The terms whose scalars have at most `bits` bits, by Straus's method on the bits as they are. */
static void sum_short_terms(const arith_group *g, arith_point *sum, const char *points,
                            const char *scalars, size_t count, unsigned bits)
{
    point_set_infinity(sum);
    for (unsigned bit = bits; bit-- > 0;) {
        point_double(g, sum, sum);
        for (size_t i = 0; i < count; i++) {
            const char *scalar = scalars + i * SCALAR_BYTES;
            if (!((uint8_t)scalar[bit / 8] >> bit % 8 & 1) || scalar_length(scalar) > bits)
                continue;
            arith_affine p;
            affine_from_bytes(g, &p, points + i * g->point_bytes);
            point_add_affine(g, sum, sum, &p);
        }
    }
}

void point_sum_of_multiples(const arith_group *g, arith_point *r, const void *points,
                            const void *scalars, size_t count)
{
    wnaf_term terms[TERMS_AT_ONCE];
    arith_point p;
    unsigned short_bits = 0;
    point_set_infinity(r);
    for (size_t i = 0; i < count;) {
        size_t used = 0;
        for (; i < count && used < TERMS_AT_ONCE; i++) {
            const char *scalar = (const char *)scalars + i * SCALAR_BYTES;
            const unsigned length = scalar_length(scalar);
            if (length <= SHORT_BITS) {
                short_bits = length > short_bits ? length : short_bits;
                continue;
            }
            point_from_bytes(g, &p, (const char *)points + i * g->point_bytes);
            split_into_terms(g, terms + used, &p, scalar);
            used += g->endomorphism.parts;
        }
        sum_terms(g, &p, terms, used);
        point_add(g, r, r, &p);
    }
    sum_short_terms(g, &p, points, scalars, count, short_bits);
    point_add(g, r, r, &p);
}

/* Plain doubling and adding, since outside the subgroup the endomorphism has no such eigenvalue. */
void point_mul_limbs(const arith_group *g, arith_point *r, const arith_point *p,
                     const uint64_t *factor, size_t limbs)
{
    arith_point sum;
    point_set_infinity(&sum);
    for (size_t bit = limbs_bit_length(limbs, factor); bit-- > 0;) {
        point_double(g, &sum, &sum);
        if (limbs_bit(factor, bit))
            point_add(g, &sum, &sum, p);
    }
    *r = sum;
}
