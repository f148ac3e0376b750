/* Fq12 = Fq6[w] / (w^2 - v), where pairings take their values. A result may be any operand. */
#ifndef ARITH_FQ12_H
#define ARITH_FQ12_H

#include "arith/fq6.h"

/* even + odd * w. Since v = w^2, even.c[i] is the coefficient of w^(2i), and odd.c[i] that of
 * w^(2i + 1). */
typedef struct arith_fq12 {
    arith_fq6 even;
    arith_fq6 odd;
} arith_fq12;

void fq12_set_one(const arith_curve *curve, arith_fq12 *r);
bool fq12_is_one(const arith_curve *curve, const arith_fq12 *a);
bool fq12_equal(const arith_curve *curve, const arith_fq12 *a, const arith_fq12 *b);

void fq12_mul(const arith_curve *curve, arith_fq12 *r, const arith_fq12 *a, const arith_fq12 *b);
void fq12_square(const arith_curve *curve, arith_fq12 *r, const arith_fq12 *a);
void fq12_invert(const arith_curve *curve, arith_fq12 *r, const arith_fq12 *a);

/* even - odd * w, which is a^(q^6). In the cyclotomic subgroup that is 1 / a. */
void fq12_conjugate(const arith_curve *curve, arith_fq12 *r, const arith_fq12 *a);

/* a^(q^times) */
void fq12_frobenius(const arith_curve *curve, arith_fq12 *r, const arith_fq12 *a, unsigned times);

/* a^2, for about half the work of fq12_square.
 *
 * In: a is in the cyclotomic subgroup, which means that a^(q^4 - q^2 + 1) = 1. */
void fq12_cyclotomic_square(const arith_curve *curve, arith_fq12 *r, const arith_fq12 *a);

/* The value of a line of the Miller loop (see pairing.c), with coefficients in Fq2:
 *
 *     c0 + c1 w + c3 w^3        for a D-type twist
 *     c0 + c3 w^3 + c1 w^5      for an M-type twist */
typedef struct line_value {
    uint64_t c0[MAX_WORDS];
    uint64_t c1[MAX_WORDS];
    uint64_t c3[MAX_WORDS];
} line_value;

/* It takes 10 products in Fq2 where c0 is 1, and otherwise 13 or 14. */
void fq12_mul_by_line(const arith_curve *curve, arith_fq12 *a, const line_value *line);

#endif
