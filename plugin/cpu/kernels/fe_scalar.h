/* plugin/cpu/kernels/fe.h on one lane of 64-bit limbs: the portable and ADX paths. */
#ifndef PLUGIN_CPU_KERNELS_FE_SCALAR_H
#define PLUGIN_CPU_KERNELS_FE_SCALAR_H

enum { LANES = 1, RADIX_BITS = 0 };

typedef struct fe {
    uint64_t limb[LIMBS];
} fe;

typedef arith_prime fe_modulus;
typedef uint64_t __attribute__((may_alias, aligned(1))) unaligned_limb;

#define SPEC(m) ((fp_spec){m, LIMBS, ADX})

KERNEL_INLINE void fe_prepare(fe_modulus *m, const arith_prime *prime)
{
    *m = *prime;
}

/* Limb by limb: a wide load of limbs that were just stored one by one would stall. */
KERNEL_INLINE void fe_load(fe *r, const uint8_t *const *at, size_t offset)
{
    ARITH_UNROLL
    for (unsigned i = 0; i < LIMBS; i++)
        r->limb[i] = ((const unaligned_limb *)(at[0] + offset))[i];
}

KERNEL_INLINE void fe_store(uint8_t *const *at, size_t offset, const fe *a)
{
    unaligned_limb *limbs = (unaligned_limb *)(at[0] + offset);
    ARITH_UNROLL
    for (unsigned i = 0; i < LIMBS; i++)
        limbs[i] = a->limb[i];
}

KERNEL_INLINE void fe_add(const fe_modulus *m, fe *r, const fe *a, const fe *b)
{
    fp_add(SPEC(m), r->limb, a->limb, b->limb);
}

KERNEL_INLINE void fe_sub(const fe_modulus *m, fe *r, const fe *a, const fe *b)
{
    fp_sub(SPEC(m), r->limb, a->limb, b->limb);
}

KERNEL_INLINE void fe_add_lazy(const fe_modulus *m, fe *r, const fe *a, const fe *b)
{
    fp_add_lazy(SPEC(m), r->limb, a->limb, b->limb);
}

KERNEL_INLINE void fe_sub_lazy(const fe_modulus *m, fe *r, const fe *a, const fe *b)
{
    fp_sub_lazy(SPEC(m), r->limb, a->limb, b->limb);
}

KERNEL_CALLED void fe_mul_lazy(const fe_modulus *m, fe *r, const fe *a, const fe *b)
{
    fp_mul_lazy(SPEC(m), r->limb, a->limb, b->limb);
}

KERNEL_CALLED void fe_mul(const fe_modulus *m, fe *r, const fe *a, const fe *b)
{
    fp_mul(SPEC(m), r->limb, a->limb, b->limb);
}

KERNEL_CALLED void fe_dot(const fe_modulus *m, fe *r, const fe *a, const fe *b, const fe *c,
                          const fe *d)
{
    fp_dot(SPEC(m), r->limb, a->limb, b->limb, c->limb, d->limb);
}

KERNEL_INLINE void fe_lift(fe *r, const fe *a)
{
    limbs_copy(LIMBS, r->limb, a->limb);
}

/* Without a branch, since signs are random. */
KERNEL_INLINE void fe_select(fe *r, unsigned mask, const fe *a, const fe *b)
{
    const uint64_t take = 0 - (uint64_t)mask;
    ARITH_UNROLL
    for (unsigned i = 0; i < LIMBS; i++)
        r->limb[i] = b->limb[i] ^ (take & (a->limb[i] ^ b->limb[i]));
}

/* In these two, the first limb nearly always decides. */
KERNEL_INLINE unsigned fe_equal(const fe *a, const fe *b)
{
    return __builtin_expect(a->limb[0] == b->limb[0], 0) && limbs_equal(LIMBS, a->limb, b->limb);
}

KERNEL_INLINE unsigned fe_is_zero(const fe *a)
{
    return __builtin_expect(a->limb[0] == 0, 0) && limbs_are_zero(LIMBS, a->limb);
}

#endif
