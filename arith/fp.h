/* Inline arithmetic modulo a prime, in Montgomery form, for hot loops.
 *
 * Every function takes an fp_spec by value and folds to straight code for it:
 *
 *     fp_mul((fp_spec){&bn254_fq, 4, true}, r, a, b);
 *
 * Unless a contract says otherwise, operands and results are below p, and a result may be any of
 * the operands. A function named "lazy" leaves out the last subtraction of p, and states a bound
 * on its result instead. arith/prime.h defines R. Code that is not hot should call arith/field.h,
 * which compiles to far less. */
#ifndef ARITH_FP_H
#define ARITH_FP_H

#include "arith/limbs.h"

typedef struct fp_spec {
    const arith_prime *prime; /* May vary at run time, for the price of a register. */
    unsigned limbs;           /* A constant, equal to the prime's. */
    bool adx;                 /* A constant; true only where ARITH_ADX is supported. */
} fp_spec;

/* In: a below 2p.
 * Out: a mod p. */
ARITH_INLINE void fp_reduce(fp_spec f, uint64_t *r, const uint64_t *a)
{
    uint64_t t[MAX_LIMBS];
    limbs_copy(f.limbs, t, a);
    limbs_reduce(f.limbs, f.adx, t, f.prime->modulus);
    limbs_copy(f.limbs, r, t);
}

/* Out: a + b as integers. In: any whose sum is below R. */
ARITH_INLINE void fp_add_lazy(fp_spec f, uint64_t *r, const uint64_t *a, const uint64_t *b)
{
    uint64_t t[MAX_LIMBS];
    limbs_copy(f.limbs, t, a);
    limbs_add(f.limbs, f.adx, t, b);
    limbs_copy(f.limbs, r, t);
}

/* Out: a + p - b as integers. In: b at most p, a below R - p. */
ARITH_INLINE void fp_sub_lazy(fp_spec f, uint64_t *r, const uint64_t *a, const uint64_t *b)
{
    uint64_t t[MAX_LIMBS];
    limbs_copy(f.limbs, t, a);
    limbs_add(f.limbs, f.adx, t, f.prime->modulus);
    limbs_sub(f.limbs, f.adx, t, b);
    limbs_copy(f.limbs, r, t);
}

/* Out: p - a, which is p for 0. */
ARITH_INLINE void fp_neg_lazy(fp_spec f, uint64_t *r, const uint64_t *a)
{
    uint64_t t[MAX_LIMBS];
    limbs_copy(f.limbs, t, f.prime->modulus);
    limbs_sub(f.limbs, f.adx, t, a);
    limbs_copy(f.limbs, r, t);
}

ARITH_INLINE void fp_add(fp_spec f, uint64_t *r, const uint64_t *a, const uint64_t *b)
{
    uint64_t t[MAX_LIMBS];
    fp_add_lazy(f, t, a, b);
    fp_reduce(f, r, t);
}

/* a - b, with p added back where that borrowed. */
ARITH_INLINE void fp_sub(fp_spec f, uint64_t *r, const uint64_t *a, const uint64_t *b)
{
    uint64_t t[MAX_LIMBS];
    uint64_t correction[MAX_LIMBS];
    limbs_copy(f.limbs, t, a);
    uint64_t borrowed = limbs_sub(f.limbs, f.adx, t, b);
    ARITH_UNROLL
    for (unsigned i = 0; i < f.limbs; i++)
        correction[i] = f.prime->modulus[i] & borrowed;
    fp_add_lazy(f, r, t, correction);
}

ARITH_INLINE void fp_neg(fp_spec f, uint64_t *r, const uint64_t *a)
{
    const uint64_t zero[MAX_LIMBS] = {0};
    fp_sub(f, r, zero, a);
}

/* One step of Montgomery's reduction, which divides t by 2^64 modulo p. With m = -t / p mod
 * 2^64, the low limb of t + m p is zero, so
 *
 *     t = (t + m p) / 2^64
 *
 * In: t has limbs + 1 limbs, which t + m p fits as well.
 * Out: the top limb is zero. */
ARITH_INLINE void fp_shift_limb(fp_spec f, uint64_t *t)
{
    limbs_cancel_row(f.limbs, f.adx, t, f.prime->modulus, t[0] * f.prime->inverse);
    limbs_copy(f.limbs, t, t + 1);
    t[f.limbs] = 0;
}

/* Montgomery's product, in the order known as CIOS (coarsely integrated operand scanning). For
 * each limb b_i, from the lowest:
 *
 *     t = (t + a b_i + m_i p) / 2^64
 *
 * with m_i as in fp_shift_limb. t stays below a + p, so it needs no limb for a further carry. In
 * the end t = (a b + m p) / R for some m below R.
 *
 * In: a at most R - p; any b.
 * Out: a * b / R mod p, below a * b / R + p. For Fq, operands below 2p give a result below 2p. */
ARITH_INLINE void fp_mul_lazy(fp_spec f, uint64_t *r, const uint64_t *a, const uint64_t *b)
{
    uint64_t t[MAX_LIMBS + 1];
    limbs_set_row(f.limbs, f.adx, t, a, b[0]);
    fp_shift_limb(f, t);
    ARITH_UNROLL
    for (unsigned i = 1; i < f.limbs; i++) {
        limbs_add_row(f.limbs, f.adx, t, a, b[i]);
        fp_shift_limb(f, t);
    }
    limbs_copy(f.limbs, r, t);
}

/* In: a below p and any b; or, for Fq, both below 2p.
 * Out: a * b / R mod p, below p. */
ARITH_INLINE void fp_mul(fp_spec f, uint64_t *r, const uint64_t *a, const uint64_t *b)
{
    uint64_t t[MAX_LIMBS];
    fp_mul_lazy(f, t, a, b);
    fp_reduce(f, r, t);
}

/* In: as for fp_mul. */
ARITH_INLINE void fp_square(fp_spec f, uint64_t *r, const uint64_t *a)
{
    fp_mul(f, r, a, a);
}

/* (a b + c d) / R mod p, for Fq only. It is the loop of fp_mul_lazy with two rows of products to
 * each step of the reduction, which is three quarters of the work of two products:
 *
 *     t = (t + a b_i + c d_i + m_i p) / 2^64
 *
 * In: a + c at most R - p, and a * b + c * d below p * R.
 * Out: below p. */
ARITH_INLINE void fp_dot(fp_spec f, uint64_t *r, const uint64_t *a, const uint64_t *b,
                         const uint64_t *c, const uint64_t *d)
{
    uint64_t t[MAX_LIMBS + 1];
    ARITH_UNROLL
    for (unsigned i = 0; i < f.limbs; i++) {
        if (i == 0)
            limbs_set_row(f.limbs, f.adx, t, a, b[0]);
        else
            limbs_add_row(f.limbs, f.adx, t, a, b[i]);
        const uint64_t top = t[f.limbs];
        limbs_add_row(f.limbs, f.adx, t, c, d[i]);
        t[f.limbs] += top;
        fp_shift_limb(f, t);
    }
    fp_reduce(f, r, t);
}

/* a / R: out of Montgomery form, for half the work of a product. */
ARITH_INLINE void fp_to_plain(fp_spec f, uint64_t *r, const uint64_t *a)
{
    uint64_t t[MAX_LIMBS + 1];
    limbs_copy(f.limbs, t, a);
    t[f.limbs] = 0;
    ARITH_UNROLL
    for (unsigned i = 0; i < f.limbs; i++)
        fp_shift_limb(f, t);
    limbs_copy(f.limbs, r, t);
}

#endif
