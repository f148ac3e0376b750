/* Fq6 = Fq2[v] / (v^3 - xi), the middle of the pairing's tower. A result may be any operand. */
#ifndef ARITH_FQ6_H
#define ARITH_FQ6_H

#include "arith/curve.h"

/* c[0] + c[1] * v + c[2] * v^2 */
typedef struct arith_fq6 {
    uint64_t c[3][MAX_WORDS];
} arith_fq6;

/* xi * a in Fq2. This and all of the tower serve the curves that pairing_supported accepts. */
static inline void fq2_mul_by_xi(const arith_curve *curve, uint64_t *r, const uint64_t *a)
{
    curve->fq2.kernels.mul_small(&curve->fq2, r, a, curve->tower.xi_real);
}

void fq6_add(const arith_curve *curve, arith_fq6 *r, const arith_fq6 *a, const arith_fq6 *b);
void fq6_sub(const arith_curve *curve, arith_fq6 *r, const arith_fq6 *a, const arith_fq6 *b);
void fq6_neg(const arith_curve *curve, arith_fq6 *r, const arith_fq6 *a);
void fq6_mul(const arith_curve *curve, arith_fq6 *r, const arith_fq6 *a, const arith_fq6 *b);
void fq6_invert(const arith_curve *curve, arith_fq6 *r, const arith_fq6 *a);

/* a + b * v */
void fq6_add_shifted(const arith_curve *curve, arith_fq6 *r, const arith_fq6 *a,
                     const arith_fq6 *b);

/* a * (b0 + b1 * v) */
void fq6_mul_sparse(const arith_curve *curve, arith_fq6 *r, const arith_fq6 *a, const uint64_t *b0,
                    const uint64_t *b1);

#endif
