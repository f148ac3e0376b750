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

void fq6_add_shifted(const arith_curve *curve, arith_fq6 *r, const arith_fq6 *a, const arith_fq6 *b)
{
    uint64_t wrapped[MAX_WORDS];
    fq2_mul_by_xi(curve, wrapped, b->c[2]);
    field_add(&curve->fq2, r->c[2], a->c[2], b->c[1]);
    field_add(&curve->fq2, r->c[1], a->c[1], b->c[0]);
    field_add(&curve->fq2, r->c[0], a->c[0], wrapped);
}

/* Karatsuba's a_i * b_j + a_j * b_i, given the products a_k * b_k. */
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

void fq6_invert(const arith_curve *curve, arith_fq6 *r, const arith_fq6 *a)
{
    /* The adjugate, whose product with a is the norm, which lies in Fq2. */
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
