/* One set of field kernels. The includer defines LIMBS, ADX and NAME(x), which this undefines. */

#define SPEC ((fp_spec){&f->prime, LIMBS, ADX})

static void NAME(add)(const arith_field *f, uint64_t *r, const uint64_t *a, const uint64_t *b)
{
    fp_add(SPEC, r, a, b);
}

static void NAME(sub)(const arith_field *f, uint64_t *r, const uint64_t *a, const uint64_t *b)
{
    fp_sub(SPEC, r, a, b);
}

static void NAME(mul)(const arith_field *f, uint64_t *r, const uint64_t *a, const uint64_t *b)
{
    fp_mul(SPEC, r, a, b);
}

static void NAME(square)(const arith_field *f, uint64_t *r, const uint64_t *a)
{
    fp_square(SPEC, r, a);
}

static void NAME(add2)(const arith_field *f, uint64_t *r, const uint64_t *a, const uint64_t *b)
{
    fp2_add(SPEC, r, a, b);
}

static void NAME(sub2)(const arith_field *f, uint64_t *r, const uint64_t *a, const uint64_t *b)
{
    fp2_sub(SPEC, r, a, b);
}

static void NAME(mul2)(const arith_field *f, uint64_t *r, const uint64_t *a, const uint64_t *b)
{
    fp2_mul(SPEC, f->minus_nonresidue, r, a, b);
}

static void NAME(square2)(const arith_field *f, uint64_t *r, const uint64_t *a)
{
    fp2_square(SPEC, f->minus_nonresidue, r, a);
}

static void NAME(mul_small)(const arith_field *f, uint64_t *r, const uint64_t *a, unsigned real)
{
    fp2_mul_small(SPEC, r, a, real);
}

static const field_kernels NAME(by_degree)[2] = {
    {NAME(add), NAME(sub), NAME(mul), NAME(square), NULL},
    {NAME(add2), NAME(sub2), NAME(mul2), NAME(square2), NAME(mul_small)},
};

#undef SPEC
#undef LIMBS
#undef ADX
#undef NAME
