/* Arithmetic in a field chosen at run time: Fr, Fq or Fq2 of a curve from arith/curve.h.
 *
 * An element is `words` limbs, in Montgomery form and below the modulus unless a contract says
 * otherwise. A result may be any of the operands. Nothing allocates, and any thread may call.
 * Running time may depend on the operands. */
#ifndef ARITH_FIELD_H
#define ARITH_FIELD_H

#include "arith/prime.h"

#include <stdbool.h>
#include <stddef.h>

typedef struct arith_field arith_field;

typedef void field_unary_fn(const arith_field *f, uint64_t *r, const uint64_t *a);
typedef void field_binary_fn(const arith_field *f, uint64_t *r, const uint64_t *a,
                             const uint64_t *b);

/* The operations that are compiled for each width and path. */
typedef struct field_kernels {
    field_binary_fn *add;
    field_binary_fn *sub;
    field_binary_fn *mul;
    field_unary_fn *square;
    /* a * (real + u), on the terms of fp2_mul_small. NULL in a prime field. */
    void (*mul_small)(const arith_field *f, uint64_t *r, const uint64_t *a, unsigned real);
} field_kernels;

struct arith_field {
    arith_prime prime;
    uint32_t degree;           /* 1, or 2 for Fq2. */
    uint32_t words;            /* degree * prime.limbs */
    uint32_t bytes;            /* 8 * words */
    uint32_t minus_nonresidue; /* In Fq2, u^2 is the negative of this; else 0. */
    const arith_field *base;   /* Fq for Fq2; else the field itself. */
    field_kernels kernels;
};

static inline void field_add(const arith_field *f, uint64_t *r, const uint64_t *a,
                             const uint64_t *b)
{
    f->kernels.add(f, r, a, b);
}

static inline void field_sub(const arith_field *f, uint64_t *r, const uint64_t *a,
                             const uint64_t *b)
{
    f->kernels.sub(f, r, a, b);
}

static inline void field_double(const arith_field *f, uint64_t *r, const uint64_t *a)
{
    f->kernels.add(f, r, a, a);
}

/* a * b / R, so a plain operand times one in Montgomery form gives a plain product. */
static inline void field_mul(const arith_field *f, uint64_t *r, const uint64_t *a,
                             const uint64_t *b)
{
    f->kernels.mul(f, r, a, b);
}

static inline void field_square(const arith_field *f, uint64_t *r, const uint64_t *a)
{
    f->kernels.square(f, r, a);
}

void field_neg(const arith_field *f, uint64_t *r, const uint64_t *a);

/* c0 - c1 * u in Fq2; a copy in a prime field. */
void field_conjugate(const arith_field *f, uint64_t *r, const uint64_t *a);

/* a times `factor`, an element of the base field.
 *
 * In: the coefficients of `a` may be any numbers. In Fq2, `factor` does not lie within r.
 * Out: below the modulus. */
void field_scale(const arith_field *f, uint64_t *r, const uint64_t *a, const uint64_t *factor);

/* 1 / a, and 0 for 0. */
void field_invert(const arith_field *f, uint64_t *r, const uint64_t *a);

/* Longer batches spread an inversion, which costs about 80 products, but take more stack. */
enum { FIELD_BATCH = 128 };

/* Inverts from 1 to FIELD_BATCH values, none of them zero, for three products each. */
void field_invert_batch(const arith_field *f, uint64_t (*values)[MAX_WORDS], size_t count);

/* a to the power of the plain number in the `limbs` limbs at `exponent`. */
void field_pow(const arith_field *f, uint64_t *r, const uint64_t *a, const uint64_t *exponent,
               size_t limbs);

void field_copy(const arith_field *f, uint64_t *r, const uint64_t *a);
void field_set_zero(const arith_field *f, uint64_t *r);
void field_set_one(const arith_field *f, uint64_t *r);
void field_set_u64(const arith_field *f, uint64_t *r, uint64_t value);

bool field_is_zero(const arith_field *f, const uint64_t *a);
bool field_is_one(const arith_field *f, const uint64_t *a);
bool field_equal(const arith_field *f, const uint64_t *a, const uint64_t *b);

/* Whether each coefficient of the element at `bytes`, at any alignment, is below the modulus. */
bool field_in_range(const arith_field *f, const void *bytes);

/* Into Montgomery form from `f->bytes` bytes at any alignment. A coefficient that is not below the
 * modulus is reduced. */
void field_from_plain(const arith_field *f, uint64_t *r, const void *plain);

/* Out of Montgomery form, to `f->bytes` bytes at any alignment. */
void field_to_plain(const arith_field *f, void *plain, const uint64_t *a);

#endif
