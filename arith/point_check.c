/* Whether a point is on its curve and in the subgroup of order r.
 *
 * The plain test for the subgroup, that r P is infinity, multiplies by a number of about 255
 * bits. The tests here multiply only by the 64-bit seed x. In the subgroup, the endomorphism
 * multiplies by its eigenvalue, so a short relation between the eigenvalue and x gives an
 * equation that those points satisfy. That no other point of the curve satisfies it is shown by
 * Scott for BLS12 curves (ePrint 2021/1130), and by Dai, Lin, Zhao and Zhou for BN curves
 * (ePrint 2022/348). Both results have conditions on the seed, which a new curve must meet. */
#include "arith/point.h"

#include "abi/splug.h"
#include "arith/scalar.h"

bool affine_on_curve(const arith_group *g, const arith_affine *p)
{
    const arith_field *f = g->field;
    uint64_t left[MAX_WORDS];
    uint64_t right[MAX_WORDS];
    field_square(f, left, p->y);
    field_square(f, right, p->x);
    field_mul(f, right, right, p->x);
    field_add(f, right, right, g->b);
    return field_equal(f, left, right) || affine_is_infinity(g, p);
}

/* r = x p for any point of the curve, by doubling and adding along the wNAF digits of x.
 * odd_multiples[i] is (2i + 1) p. */
static void mul_by_seed(const arith_group *g, arith_point *r, const arith_point *p)
{
    const seed_digits seed = scalar_seed_digits(g->curve);
    arith_point odd_multiples[MAX_SEED_MULTIPLES] = {*p};
    arith_point term;
    point_double(g, &term, p);
    for (unsigned i = 1; i < seed.multiples; i++)
        point_add(g, &odd_multiples[i], &odd_multiples[i - 1], &term);
    point_set_infinity(r);
    for (unsigned bit = seed.count; bit-- > 0;) {
        point_double(g, r, r);
        if (seed.digit[bit] > 0) {
            point_add(g, r, r, &odd_multiples[seed.digit[bit] / 2]);
        } else if (seed.digit[bit] < 0) {
            point_negate(g, &term, &odd_multiples[-seed.digit[bit] / 2]);
            point_add(g, r, r, &term);
        }
    }
}

/* The eigenvalue q satisfies (x + 1) + x q + x q^2 = 2x q^3 modulo r. With S = x P, the test is
 *
 *     P + S + psi(S) + psi^2(S) = 2 psi^3(S) */
static bool in_bn_g2(const arith_group *g, const arith_point *p)
{
    arith_point image;
    arith_point sum = *p;
    mul_by_seed(g, &image, p);
    for (unsigned i = 0; i < 3; i++) {
        point_add(g, &sum, &sum, &image);
        point_endomorphism(g, &image, &image);
    }
    point_double(g, &image, &image);
    return point_equal(g, &sum, &image);
}

/* The test is phi(P) = -x^2 P in G1 and psi(P) = x P in G2, since those are the eigenvalues. */
static bool in_bls12(const arith_group *g, const arith_point *p)
{
    arith_point multiple;
    arith_point image;
    mul_by_seed(g, &multiple, p);
    if (g->id == SPLUG_G1) {
        mul_by_seed(g, &multiple, &multiple);
        point_negate(g, &multiple, &multiple);
    }
    point_endomorphism(g, &image, p);
    return point_equal(g, &multiple, &image);
}

/* A BN curve has exactly r points over Fq, so all of them are in G1. */
bool group_has_cofactor(const arith_group *g)
{
    return g->id == SPLUG_G2 || g->curve->family != ARITH_BN;
}

bool point_in_subgroup(const arith_group *g, const arith_point *p)
{
    if (!group_has_cofactor(g))
        return true;
    return g->curve->family == ARITH_BLS12 ? in_bls12(g, p) : in_bn_g2(g, p);
}

point_verdict point_check_curve(const arith_group *g, const void *bytes)
{
    arith_affine affine;
    affine_from_bytes(g, &affine, bytes);
    if (!field_in_range(g->field, affine.x) || !field_in_range(g->field, affine.y))
        return POINT_OUT_OF_RANGE;
    return affine_on_curve(g, &affine) ? POINT_VALID : POINT_OFF_CURVE;
}

point_verdict point_check_curve_bytes(const arith_group *g, const void *bytes)
{
    arith_affine affine;
    affine_from_bytes(g, &affine, bytes);
    if (!field_in_range(g->field, affine.x) || !field_in_range(g->field, affine.y))
        return POINT_OUT_OF_RANGE;
    return affine_on_curve(g, &affine) ? POINT_VALID : POINT_OFF_CURVE;
}

point_verdict point_check_bytes(const arith_group *g, const void *bytes)
{
    const point_verdict verdict = point_check_curve_bytes(g, bytes);
    if (verdict != POINT_VALID)
        return verdict;
    arith_point p;
    point_from_bytes(g, &p, bytes);
    return point_in_subgroup(g, &p) ? POINT_VALID : POINT_OUTSIDE_SUBGROUP;
}

const char *point_verdict_text(point_verdict verdict)
{
    static const char *const texts[] = {
        [POINT_VALID] = "is valid",
        [POINT_OUT_OF_RANGE] = "has a coordinate that is not below the field's prime",
        [POINT_OFF_CURVE] = "is not on the curve",
        [POINT_OUTSIDE_SUBGROUP] = "is not in the prime-order subgroup",
    };
    return texts[verdict];
}
