#include "arith/fq12.h"

#include <string.h>

void fq12_set_one(const arith_curve *curve, arith_fq12 *r)
{
    memset(r, 0, sizeof *r);
    field_set_one(&curve->fq2, r->even.c[0]);
}

bool fq12_equal(const arith_curve *curve, const arith_fq12 *a, const arith_fq12 *b)
{
    for (unsigned i = 0; i < 3; i++)
        if (!field_equal(&curve->fq2, a->even.c[i], b->even.c[i]) ||
            !field_equal(&curve->fq2, a->odd.c[i], b->odd.c[i]))
            return false;
    return true;
}

bool fq12_is_one(const arith_curve *curve, const arith_fq12 *a)
{
    arith_fq12 one;
    fq12_set_one(curve, &one);
    return fq12_equal(curve, a, &one);
}

void fq12_mul(const arith_curve *curve, arith_fq12 *r, const arith_fq12 *a, const arith_fq12 *b)
{
    arith_fq6 evens;
    arith_fq6 odds;
    arith_fq6 sum;
    fq6_mul(curve, &evens, &a->even, &b->even);
    fq6_mul(curve, &odds, &a->odd, &b->odd);
    fq6_add(curve, &sum, &b->even, &b->odd);
    fq6_add(curve, &r->odd, &a->even, &a->odd);
    fq6_mul(curve, &r->odd, &r->odd, &sum);
    fq6_sub(curve, &r->odd, &r->odd, &evens);
    fq6_sub(curve, &r->odd, &r->odd, &odds);
    fq6_add_shifted(curve, &r->even, &evens, &odds);
}

void fq12_square(const arith_curve *curve, arith_fq12 *r, const arith_fq12 *a)
{
    /* even^2 + v odd^2 = (even + odd) (even + v odd) - (1 + v) even odd */
    arith_fq6 cross;
    arith_fq6 sum;
    fq6_mul(curve, &cross, &a->even, &a->odd);
    fq6_add(curve, &sum, &a->even, &a->odd);
    fq6_add_shifted(curve, &r->even, &a->even, &a->odd);
    fq6_mul(curve, &r->even, &r->even, &sum);
    fq6_add(curve, &r->odd, &cross, &cross);
    fq6_add_shifted(curve, &cross, &cross, &cross);
    fq6_sub(curve, &r->even, &r->even, &cross);
}

void fq12_conjugate(const arith_curve *curve, arith_fq12 *r, const arith_fq12 *a)
{
    *r = *a;
    fq6_neg(curve, &r->odd, &r->odd);
}

void fq12_invert(const arith_curve *curve, arith_fq12 *r, const arith_fq12 *a)
{
    arith_fq12 conjugate;
    arith_fq12 norm;
    fq12_conjugate(curve, &conjugate, a);
    fq12_mul(curve, &norm, a, &conjugate);
    fq6_invert(curve, &norm.even, &norm.even);
    fq6_mul(curve, &r->even, &conjugate.even, &norm.even);
    fq6_mul(curve, &r->odd, &conjugate.odd, &norm.even);
}

void fq12_frobenius(const arith_curve *curve, arith_fq12 *r, const arith_fq12 *a, unsigned times)
{
    *r = *a;
    for (unsigned k = 0; k < 6 * times; k++) {
        const unsigned power = k % 6;
        uint64_t *c = (power % 2 ? &r->odd : &r->even)->c[power / 2];
        field_conjugate(&curve->fq2, c, c);
        if (power > 0)
            field_mul(&curve->fq2, c, c, curve->tower.frobenius[power - 1]);
    }
}

/* (a0 + a1 * s)^2 = r0 + r1 * s, where s = w^3 is a root of xi. */
static void fq4_square(const arith_curve *curve, uint64_t *r0, uint64_t *r1, const uint64_t *a0,
                       const uint64_t *a1)
{
    const arith_field *f = &curve->fq2;
    uint64_t t[MAX_WORDS];
    field_add(f, r1, a0, a1);
    field_square(f, t, a1);
    field_square(f, r0, a0);
    field_square(f, r1, r1);
    field_sub(f, r1, r1, t);
    fq2_mul_by_xi(curve, t, t);
    field_sub(f, r1, r1, r0);
    field_add(f, r0, r0, t);
}

void fq12_cyclotomic_square(const arith_curve *curve, arith_fq12 *r, const arith_fq12 *a)
{
    /* Granger and Scott: for a = A + B w + C w^2 over Fq4, the square is three times
     * A^2 + s C^2 w + B^2 w^2, less twice the conjugate of a. */
    arith_fq12 squares;
    fq4_square(curve, squares.even.c[0], squares.odd.c[1], a->even.c[0], a->odd.c[1]);
    fq4_square(curve, squares.even.c[1], squares.odd.c[2], a->odd.c[0], a->even.c[2]);
    fq4_square(curve, squares.even.c[2], squares.odd.c[0], a->even.c[1], a->odd.c[2]);
    fq2_mul_by_xi(curve, squares.odd.c[0], squares.odd.c[0]);
    fq6_sub(curve, &r->even, &squares.even, &a->even);
    fq6_add(curve, &r->odd, &squares.odd, &a->odd);
    fq6_add(curve, &r->even, &r->even, &r->even);
    fq6_add(curve, &r->odd, &r->odd, &r->odd);
    fq6_add(curve, &r->even, &r->even, &squares.even);
    fq6_add(curve, &r->odd, &r->odd, &squares.odd);
}

void fq12_mul_by_line(const arith_curve *curve, arith_fq12 *a, const uint64_t *c1,
                      const uint64_t *c3)
{
    arith_fq6 from_even;
    arith_fq6 from_odd;
    if (curve->tower.twist_divides) {
        fq6_mul_sparse(curve, &from_even, &a->even, c1, c3);
        fq6_mul_sparse(curve, &from_odd, &a->odd, c1, c3);
        fq6_add(curve, &a->odd, &a->odd, &from_even);
    } else {
        static const arith_fq6 zero = {{{0}}};
        fq6_mul_sparse(curve, &from_even, &a->even, c3, c1);
        fq6_mul_sparse(curve, &from_odd, &a->odd, c3, c1);
        fq6_add_shifted(curve, &a->odd, &a->odd, &from_even);
        fq6_add_shifted(curve, &from_odd, &zero, &from_odd);
    }
    fq6_add_shifted(curve, &a->even, &a->even, &from_odd);
}
