/* Arithmetic in Fq6. An element is a polynomial a = a0 + a1 v + a2 v^2 over Fq2, and a product
 * is reduced by v^3 = xi. The products follow Karatsuba, as in Devegili, O hEigeartaigh, Scott
 * and Dahab, "Multiplication and squaring on pairing-friendly fields" (ePrint 2006/471). */
#include "arith/fq6.h"

void fq6_add(const arith_curve *curve, arith_fq6 *r, const arith_fq6 *a, const arith_fq6 *b)
{
    for (unsigned i = 0; i < 3; i++)
        field_add(&curve->fq2, r->c[i], a->c[i], b->c[i]);
}

void fq6_sub(const arith_curve *curve, arith_fq6 *r, const arith_fq6 *a, const arith_fq6 *b)
{
    for (unsigned i = 0; i < 3; i++)
        field_sub(&curve->fq2, r->c[i], a->c[i], b->c[i]);
}

void fq6_neg(const arith_curve *curve, arith_fq6 *r, const arith_fq6 *a)
{
    for (unsigned i = 0; i < 3; i++)
        field_neg(&curve->fq2, r->c[i], a->c[i]);
}

/* b v = xi b2 + b0 v + b1 v^2: the coefficients move up, and the top one wraps around. */
void fq6_add_shifted(const arith_curve *curve, arith_fq6 *r, const arith_fq6 *a, const arith_fq6 *b)
{
    uint64_t wrapped[MAX_WORDS];
    fq2_mul_by_xi(curve, wrapped, b->c[2]);
    field_add(&curve->fq2, r->c[2], a->c[2], b->c[1]);
    field_add(&curve->fq2, r->c[1], a->c[1], b->c[0]);
    field_add(&curve->fq2, r->c[0], a->c[0], wrapped);
}

/* a_i b_j + a_j b_i with one product, as (a_i + a_j) (b_i + b_j) - a_i b_i - a_j b_j.
 *
 * In: diagonal->c[k] is a_k b_k, for k = i and k = j. */
static void cross_term(const arith_field *f, uint64_t *r, const arith_fq6 *a, const uint64_t *b_i,
                       const uint64_t *b_j, const arith_fq6 *diagonal, unsigned i, unsigned j)
{
    uint64_t sum[MAX_WORDS];
    field_add(f, r, a->c[i], a->c[j]);
    field_add(f, sum, b_i, b_j);
    field_mul(f, r, r, sum);
    field_sub(f, r, r, diagonal->c[i]);
    field_sub(f, r, r, diagonal->c[j]);
}

/* Six products in Fq2: three on the diagonal, and one for each cross term in brackets.
 *
 *     r0 = a0 b0 + xi (a1 b2 + a2 b1)
 *     r1 = (a0 b1 + a1 b0) + xi a2 b2
 *     r2 = (a0 b2 + a2 b0) + a1 b1 */
void fq6_mul(const arith_curve *curve, arith_fq6 *r, const arith_fq6 *a, const arith_fq6 *b)
{
    const arith_field *f = &curve->fq2;
    arith_fq6 diagonal;
    arith_fq6 cross;
    for (unsigned i = 0; i < 3; i++)
        field_mul(f, diagonal.c[i], a->c[i], b->c[i]);
    cross_term(f, cross.c[0], a, b->c[1], b->c[2], &diagonal, 1, 2);
    cross_term(f, cross.c[1], a, b->c[0], b->c[1], &diagonal, 0, 1);
    cross_term(f, cross.c[2], a, b->c[0], b->c[2], &diagonal, 0, 2);
    fq2_mul_by_xi(curve, r->c[0], cross.c[0]);
    fq2_mul_by_xi(curve, r->c[1], diagonal.c[2]);
    field_add(f, r->c[2], cross.c[2], diagonal.c[1]);
    field_add(f, r->c[0], r->c[0], diagonal.c[0]);
    field_add(f, r->c[1], r->c[1], cross.c[1]);
}

/* The same with b2 = 0, in five products:
 *
 *     r0 = a0 b0 + xi a2 b1        r1 = (a0 b1 + a1 b0)        r2 = a2 b0 + a1 b1 */
void fq6_mul_sparse(const arith_curve *curve, arith_fq6 *r, const arith_fq6 *a, const uint64_t *b0,
                    const uint64_t *b1)
{
    const arith_field *f = &curve->fq2;
    arith_fq6 diagonal;
    arith_fq6 cross;
    field_mul(f, diagonal.c[0], a->c[0], b0);
    field_mul(f, diagonal.c[1], a->c[1], b1);
    field_mul(f, cross.c[0], a->c[2], b1);
    field_mul(f, cross.c[2], a->c[2], b0);
    cross_term(f, cross.c[1], a, b0, b1, &diagonal, 0, 1);
    fq2_mul_by_xi(curve, r->c[0], cross.c[0]);
    field_copy(f, r->c[1], cross.c[1]);
    field_add(f, r->c[2], cross.c[2], diagonal.c[1]);
    field_add(f, r->c[0], r->c[0], diagonal.c[0]);
}

/* 1 / a = A / (a A), where the adjugate A is the element that makes a A the norm of a, in Fq2:
 *
 *     A0 = a0^2 - xi a1 a2        A1 = xi a2^2 - a0 a1        A2 = a1^2 - a0 a2 */
void fq6_invert(const arith_curve *curve, arith_fq6 *r, const arith_fq6 *a)
{
    const arith_field *f = &curve->fq2;
    arith_fq6 adjugate;
    arith_fq6 norm;
    uint64_t t[MAX_WORDS];
    field_mul(f, t, a->c[1], a->c[2]);
    fq2_mul_by_xi(curve, t, t);
    field_square(f, adjugate.c[0], a->c[0]);
    field_sub(f, adjugate.c[0], adjugate.c[0], t);
    field_square(f, t, a->c[2]);
    fq2_mul_by_xi(curve, t, t);
    field_mul(f, adjugate.c[1], a->c[0], a->c[1]);
    field_sub(f, adjugate.c[1], t, adjugate.c[1]);
    field_square(f, t, a->c[1]);
    field_mul(f, adjugate.c[2], a->c[0], a->c[2]);
    field_sub(f, adjugate.c[2], t, adjugate.c[2]);

    fq6_mul(curve, &norm, a, &adjugate);
    field_invert(f, t, norm.c[0]);
    for (unsigned i = 0; i < 3; i++)
        field_mul(f, r->c[i], adjugate.c[i], t);
}
