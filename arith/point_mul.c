/* Multiples of points that are not known beforehand. */
#include "arith/point.h"

#include "arith/limbs.h"
#include "arith/scalar.h"

#include <string.h>

/* A wider window saves additions in the loop, and doubles those that make the odd multiples. */
enum { WIDTH = 5, ODD_MULTIPLES = 1 << (WIDTH - 2) };

/* More parts share one run of doublings, but take more stack. */
enum { PARTS_AT_ONCE = 16 };

/* One short part of a term: its digits, and the odd multiples of its image of the point. */
typedef struct strand {
    int8_t digits[MAX_PART_DIGITS];
    unsigned length;
    arith_affine multiples[ODD_MULTIPLES];
} strand;

static void make_odd_multiples(const arith_group *g, arith_affine *r, const arith_point *p)
{
    arith_point multiples[ODD_MULTIPLES];
    arith_point twice;
    point_double(g, &twice, p);
    multiples[0] = *p;
    for (unsigned i = 1; i < ODD_MULTIPLES; i++)
        point_add(g, &multiples[i], &multiples[i - 1], &twice);
    points_to_affine(g, r, multiples, ODD_MULTIPLES);
    explicit_bzero(multiples, sizeof multiples);
    explicit_bzero(&twice, sizeof twice);
}

static void make_strands(const arith_group *g, strand *strands, const arith_point *p,
                         const void *scalar)
{
    scalar_part parts[MAX_SPLIT_PARTS];
    scalar_split(g, parts, scalar);
    make_odd_multiples(g, strands[0].multiples, p);
    for (unsigned j = 0; j < g->endomorphism.parts; j++) {
        strands[j].length = scalar_part_digits(strands[j].digits, &parts[j], WIDTH);
        for (unsigned i = 0; j > 0 && i < ODD_MULTIPLES; i++)
            affine_endomorphism(g, &strands[j].multiples[i], &strands[j - 1].multiples[i]);
    }
    explicit_bzero(parts, sizeof parts);
}

static void add_digit(const arith_group *g, arith_point *sum, const strand *s, int digit)
{
    if (digit > 0) {
        point_add_affine(g, sum, sum, &s->multiples[digit / 2]);
    } else if (digit < 0) {
        arith_affine negative;
        affine_negate(g, &negative, &s->multiples[-digit / 2]);
        point_add_affine(g, sum, sum, &negative);
    }
}

/* Sums the strands, and wipes them. */
static void sum_strands(const arith_group *g, arith_point *sum, strand *strands, size_t count)
{
    point_set_infinity(sum);
    for (unsigned bit = MAX_PART_DIGITS; bit-- > 0;) {
        if (!point_is_infinity(g, sum))
            point_double(g, sum, sum);
        for (size_t j = 0; j < count; j++)
            if (bit < strands[j].length)
                add_digit(g, sum, &strands[j], strands[j].digits[bit]);
    }
    explicit_bzero(strands, count * sizeof *strands);
}

void point_mul(const arith_group *g, arith_point *r, const arith_point *p, const void *scalar)
{
    strand strands[MAX_SPLIT_PARTS];
    make_strands(g, strands, p, scalar);
    sum_strands(g, r, strands, g->endomorphism.parts);
}

/* Adds a term whose scalar is 0 or 1, as public inputs often are, and says whether it was one. */
static bool add_trivial_term(const arith_group *g, arith_point *sum, const arith_point *p,
                             const void *scalar)
{
    static const uint64_t zero[SCALAR_LIMBS] = {0};
    static const uint64_t one[SCALAR_LIMBS] = {1};
    if (memcmp(scalar, one, sizeof one) != 0)
        return memcmp(scalar, zero, sizeof zero) == 0;
    point_add(g, sum, sum, p);
    return true;
}

void point_sum_of_multiples(const arith_group *g, arith_point *r, const void *points,
                            const void *scalars, size_t count)
{
    strand strands[PARTS_AT_ONCE];
    point_set_infinity(r);
    for (size_t i = 0; i < count;) {
        arith_point p;
        size_t used = 0;
        for (; i < count && used < PARTS_AT_ONCE; i++) {
            const char *scalar = (const char *)scalars + i * sizeof(uint64_t[SCALAR_LIMBS]);
            point_from_bytes(g, &p, (const char *)points + i * g->point_bytes);
            if (add_trivial_term(g, r, &p, scalar))
                continue;
            make_strands(g, strands + used, &p, scalar);
            used += g->endomorphism.parts;
        }
        sum_strands(g, &p, strands, used);
        point_add(g, r, r, &p);
    }
}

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
