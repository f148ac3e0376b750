/* Arithmetic in Fq12, which the formulas here see in three ways:
 *
 *     a0 + a1 w                   over Fq6, with w^2 = v; a0 is `even` and a1 is `odd`
 *     g0 + g1 w + ... + g5 w^5    over Fq2, with w^6 = xi
 *     A + B w + C w^2             over Fq4 = Fq2[s] / (s^2 - xi), with w^3 = s */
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

/* Karatsuba's product, with three products in Fq6:
 *
 *     r0 = a0 b0 + v a1 b1        r1 = (a0 + a1) (b0 + b1) - a0 b0 - a1 b1 */
void fq12_mul(const arith_curve *curve, arith_fq12 *r, const arith_fq12 *a, const arith_fq12 *b)
{
    arith_fq6 a0_b0;
    arith_fq6 a1_b1;
    arith_fq6 sum;
    fq6_mul(curve, &a0_b0, &a->even, &b->even);
    fq6_mul(curve, &a1_b1, &a->odd, &b->odd);
    fq6_add(curve, &sum, &b->even, &b->odd);
    fq6_add(curve, &r->odd, &a->even, &a->odd);
    fq6_mul(curve, &r->odd, &r->odd, &sum);
    fq6_sub(curve, &r->odd, &r->odd, &a0_b0);
    fq6_sub(curve, &r->odd, &r->odd, &a1_b1);
    fq6_add_shifted(curve, &r->even, &a0_b0, &a1_b1);
}

/* The "complex" squaring, with two products in Fq6:
 *
 *     r0 = a0^2 + v a1^2 = (a0 + a1) (a0 + v a1) - (1 + v) a0 a1        r1 = 2 a0 a1 */
void fq12_square(const arith_curve *curve, arith_fq12 *r, const arith_fq12 *a)
{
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

/* 1 / a = (a0 - a1 w) / (a0^2 - v a1^2). The denominator is a times its conjugate, and is in
 * Fq6. */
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

/* The power q is additive, conjugates an element of Fq2, and takes w to w xi^((q - 1) / 6). So
 *
 *     (g_i w^i)^q = conj(g_i) xi^(i (q - 1) / 6) w^i
 *
 * The loop passes over the six coefficients `times` times. */
void fq12_frobenius(const arith_curve *curve, arith_fq12 *r, const arith_fq12 *a, unsigned times)
{
    *r = *a;
    for (unsigned k = 0; k < 6 * times; k++) {
        const unsigned i = k % 6;
        uint64_t *c = (i % 2 ? &r->odd : &r->even)->c[i / 2];
        field_conjugate(&curve->fq2, c, c);
        if (i > 0)
            field_mul(&curve->fq2, c, c, curve->tower.frobenius[i - 1]);
    }
}

/* (a0 + a1 s)^2 = r0 + r1 s in Fq4, with three squarings in Fq2:
 *
 *     r0 = a0^2 + xi a1^2        r1 = (a0 + a1)^2 - a0^2 - a1^2
 *
 * In: neither result is an operand. */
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

/* Granger and Scott, "Faster squaring in the cyclotomic subgroup of sixth degree extensions"
 * (ePrint 2009/565). With A = g0 + g3 s, B = g1 + g4 s and C = g2 + g5 s, and with conj changing
 * the sign of s,
 *
 *     a^2 = (3 A^2 - 2 conj(A)) + (3 s C^2 + 2 conj(B)) w + (3 B^2 - 2 conj(C)) w^2
 *
 * The terms in conj come to -2 g_i for each even i, and to +2 g_i for each odd i. */
void fq12_cyclotomic_square(const arith_curve *curve, arith_fq12 *r, const arith_fq12 *a)
{
    /* squares = A^2 + s C^2 w + B^2 w^2 */
    arith_fq12 squares;
    fq4_square(curve, squares.even.c[0], squares.odd.c[1], a->even.c[0], a->odd.c[1]);
    fq4_square(curve, squares.even.c[1], squares.odd.c[2], a->odd.c[0], a->even.c[2]);
    fq4_square(curve, squares.even.c[2], squares.odd.c[0], a->even.c[1], a->odd.c[2]);
    fq2_mul_by_xi(curve, squares.odd.c[0], squares.odd.c[0]);

    /* r = 2 (squares - a) + squares in the even half, and 2 (squares + a) + squares in the odd. */
    fq6_sub(curve, &r->even, &squares.even, &a->even);
    fq6_add(curve, &r->odd, &squares.odd, &a->odd);
    fq6_add(curve, &r->even, &r->even, &r->even);
    fq6_add(curve, &r->odd, &r->odd, &r->odd);
    fq6_add(curve, &r->even, &r->even, &squares.even);
    fq6_add(curve, &r->odd, &r->odd, &squares.odd);
}

/* a times the odd half of a line: c1 + c3 v for a D-type twist, and (c3 + c1 v) v for an M-type. */
static void mul_by_odd_half(const arith_curve *curve, arith_fq6 *r, const arith_fq6 *a,
                            const line_value *line)
{
    static const arith_fq6 zero = {{{0}}};
    if (curve->tower.twist_divides) {
        fq6_mul_sparse(curve, r, a, line->c1, line->c3);
    } else {
        fq6_mul_sparse(curve, r, a, line->c3, line->c1);
        fq6_add_shifted(curve, r, &zero, r);
    }
}

/* With l for the odd half, the line is c0 + l w, and
 *
 *     r0 = a0 c0 + v a1 l        r1 = a1 c0 + a0 l = (a0 + a1) (c0 + l) - a0 c0 - a1 l
 *
 * The first form of r1 is cheaper where c0 is 1. */
void fq12_mul_by_line(const arith_curve *curve, arith_fq12 *a, const line_value *line)
{
    const arith_field *f = &curve->fq2;
    arith_fq6 a1_l;
    arith_fq6 t;
    mul_by_odd_half(curve, &a1_l, &a->odd, line);
    if (field_is_one(f, line->c0)) {
        mul_by_odd_half(curve, &t, &a->even, line);
        fq6_add(curve, &a->odd, &a->odd, &t);
    } else {
        fq6_add(curve, &a->odd, &a->odd, &a->even);
        if (curve->tower.twist_divides) {
            field_add(f, t.c[0], line->c0, line->c1);
            fq6_mul_sparse(curve, &a->odd, &a->odd, t.c[0], line->c3);
        } else {
            field_copy(f, t.c[0], line->c0);
            field_copy(f, t.c[1], line->c3);
            field_copy(f, t.c[2], line->c1);
            fq6_mul(curve, &a->odd, &a->odd, &t);
        }
        for (unsigned i = 0; i < 3; i++)
            field_mul(f, a->even.c[i], a->even.c[i], line->c0);
        fq6_sub(curve, &a->odd, &a->odd, &a->even);
        fq6_sub(curve, &a->odd, &a->odd, &a1_l);
    }
    fq6_add_shifted(curve, &a->even, &a->even, &a1_l);
}
