/* Inline arithmetic in Fq2 = Fq[u] / (u^2 + k), on the terms of arith/fp.h.
 *
 * An element a = a0 + a1 u is the limbs of a0 followed by those of a1. `k` is the field's
 * `minus_nonresidue`, and (2k + 2) q is below R. It may vary at run time: k = 1 then costs one
 * branch. */
#ifndef ARITH_FP2_H
#define ARITH_FP2_H

#include "arith/fp.h"

ARITH_INLINE void fp2_add(fp_spec f, uint64_t *r, const uint64_t *a, const uint64_t *b)
{
    fp_add(f, r, a, b);
    fp_add(f, r + f.limbs, a + f.limbs, b + f.limbs);
}

ARITH_INLINE void fp2_sub(fp_spec f, uint64_t *r, const uint64_t *a, const uint64_t *b)
{
    fp_sub(f, r, a, b);
    fp_sub(f, r + f.limbs, a + f.limbs, b + f.limbs);
}

ARITH_INLINE void fp2_neg(fp_spec f, uint64_t *r, const uint64_t *a)
{
    fp_neg(f, r, a);
    fp_neg(f, r + f.limbs, a + f.limbs);
}

/* u^2 a = -k a for an `a` in Fq, computed as k (p - a).
 *
 * Out: at most k p. */
ARITH_INLINE void fp2_nonresidue_lazy(fp_spec f, unsigned k, uint64_t *r, const uint64_t *a)
{
    uint64_t negative[MAX_LIMBS];
    fp_neg_lazy(f, negative, a);
    limbs_copy(f.limbs, r, negative);
    for (unsigned i = 1; i < k; i++)
        fp_add_lazy(f, r, r, negative);
}

/* The schoolbook product, with one reduction for each coefficient:
 *
 *     a b = (a0 b0 - k a1 b1) + (a0 b1 + a1 b0) u
 *
 * The sums are below (k + 1) p^2, as fp_dot allows. Karatsuba's method would save one of the
 * four products, but spend as much on additions. */
ARITH_INLINE void fp2_mul(fp_spec f, unsigned k, uint64_t *r, const uint64_t *a, const uint64_t *b)
{
    uint64_t minus_k_b1[MAX_LIMBS];
    uint64_t real[MAX_LIMBS];
    fp2_nonresidue_lazy(f, k, minus_k_b1, b + f.limbs);
    fp_dot(f, real, a, b, a + f.limbs, minus_k_b1);
    fp_dot(f, r + f.limbs, a, b + f.limbs, a + f.limbs, b);
    limbs_copy(f.limbs, r, real);
}

/* a^2 = (a0^2 - k a1^2) + 2 a0 a1 u. For k = 1 the first coefficient is the single product (a0 +
 * a1) (a0 - a1), whose factors are left unreduced, below 2p. */
ARITH_INLINE void fp2_square(fp_spec f, unsigned k, uint64_t *r, const uint64_t *a)
{
    uint64_t left[MAX_LIMBS];
    uint64_t right[MAX_LIMBS];
    uint64_t twice[MAX_LIMBS];
    fp_add_lazy(f, twice, a, a);
    if (k == 1) {
        fp_add_lazy(f, left, a, a + f.limbs);
        fp_sub_lazy(f, right, a, a + f.limbs);
        fp_mul(f, r, left, right);
    } else {
        fp2_nonresidue_lazy(f, k, right, a + f.limbs);
        fp_dot(f, r, a, a, a + f.limbs, right);
    }
    fp_mul(f, r + f.limbs, twice, a + f.limbs);
}

/* a (n + u) = (n a0 - a1) + (n a1 + a0) u, where n is `real`. The multiples by n are made by
 * doubling and adding.
 *
 * In: u^2 is -1, and n is small but at least 1. */
ARITH_INLINE void fp2_mul_small(fp_spec f, uint64_t *r, const uint64_t *a, unsigned real)
{
    uint64_t multiple[MAX_WORDS];
    ARITH_UNROLL
    for (unsigned i = 0; i < 2 * f.limbs; i += f.limbs) {
        limbs_copy(f.limbs, multiple + i, a + i);
        for (int bit = 30 - __builtin_clz(real); bit >= 0; bit--) {
            fp_add(f, multiple + i, multiple + i, multiple + i);
            if (real >> bit & 1)
                fp_add(f, multiple + i, multiple + i, a + i);
        }
    }
    fp_sub(f, multiple, multiple, a + f.limbs);
    fp_add(f, r + f.limbs, multiple + f.limbs, a);
    limbs_copy(f.limbs, r, multiple);
}

#endif
