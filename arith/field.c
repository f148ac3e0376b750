/* The operations of arith/field.h that are not compiled for each width. They are built on those
 * that are (kernels.c), and serve a prime field and Fq2 alike. */
#include "arith/field.h"

#include "arith/inverse.h"
#include "arith/limbs.h"

#include <string.h>

static const uint64_t zero[MAX_WORDS] = {0};

void field_neg(const arith_field *f, uint64_t *r, const uint64_t *a)
{
    field_sub(f, r, zero, a);
}

void field_conjugate(const arith_field *f, uint64_t *r, const uint64_t *a)
{
    field_copy(f->base, r, a);
    if (f->degree == 2)
        field_neg(f->base, r + f->prime.limbs, a + f->prime.limbs);
}

void field_scale(const arith_field *f, uint64_t *r, const uint64_t *a, const uint64_t *factor)
{
    /* fp_mul takes any number as its second operand, so `a` goes there. */
    for (unsigned i = 0; i < f->words; i += f->prime.limbs)
        field_mul(f->base, r + i, factor, a + i);
}

/* 1 / a in the prime field. The limbs hold a R, and R^2 / (a R) is the Montgomery form of 1 / a. */
static void invert_in_base(const arith_field *f, uint64_t *r, const uint64_t *a)
{
    modular_divide(&f->prime, r, f->prime.r_squared, a);
}

/* In Fq2, 1 / a = conj(a) / (a conj(a)), and that denominator, the norm, lies in Fq. */
void field_invert(const arith_field *f, uint64_t *r, const uint64_t *a)
{
    if (f->degree == 1) {
        invert_in_base(f, r, a);
        return;
    }
    uint64_t conjugate[MAX_WORDS];
    uint64_t norm[MAX_WORDS];
    field_conjugate(f, conjugate, a);
    field_mul(f, norm, a, conjugate);
    invert_in_base(f, norm, norm);
    field_scale(f, r, conjugate, norm);
}

/* Montgomery's trick. With the products P_i = a_0 a_1 ... a_i, only the last is inverted, and a
 * pass backwards gives the rest:
 *
 *     1 / a_i = P_(i-1) (1 / P_i)        1 / P_(i-1) = a_i (1 / P_i) */
void field_invert_batch(const arith_field *f, uint64_t (*values)[MAX_WORDS], size_t count)
{
    uint64_t products[FIELD_BATCH][MAX_WORDS];
    uint64_t inverse[MAX_WORDS];
    field_copy(f, products[0], values[0]);
    for (size_t i = 1; i < count; i++)
        field_mul(f, products[i], products[i - 1], values[i]);
    field_invert(f, inverse, products[count - 1]);
    for (size_t i = count - 1; i > 0; i--) {
        field_mul(f, products[i], inverse, products[i - 1]);
        field_mul(f, inverse, inverse, values[i]);
        field_copy(f, values[i], products[i]);
    }
    field_copy(f, values[0], inverse);
}

void field_pow(const arith_field *f, uint64_t *r, const uint64_t *a, const uint64_t *exponent,
               size_t limbs)
{
    uint64_t power[MAX_WORDS];
    field_set_one(f, power);
    for (size_t bit = limbs_bit_length(limbs, exponent); bit-- > 0;) {
        field_square(f, power, power);
        if (limbs_bit(exponent, bit))
            field_mul(f, power, power, a);
    }
    field_copy(f, r, power);
}

void field_copy(const arith_field *f, uint64_t *r, const uint64_t *a)
{
    memmove(r, a, f->bytes);
}

void field_set_zero(const arith_field *f, uint64_t *r)
{
    field_copy(f, r, zero);
}

void field_set_one(const arith_field *f, uint64_t *r)
{
    field_set_zero(f, r);
    field_copy(f->base, r, f->prime.one);
}

void field_set_u64(const arith_field *f, uint64_t *r, uint64_t value)
{
    const uint64_t plain[MAX_WORDS] = {value};
    field_from_plain(f, r, plain);
}

bool field_is_zero(const arith_field *f, const uint64_t *a)
{
    return a[0] == 0 && field_equal(f, a, zero);
}

bool field_is_one(const arith_field *f, const uint64_t *a)
{
    return field_equal(f->base, a, f->prime.one) &&
           (f->degree == 1 || field_is_zero(f->base, a + f->prime.limbs));
}

bool field_equal(const arith_field *f, const uint64_t *a, const uint64_t *b)
{
    return memcmp(a, b, f->bytes) == 0;
}

bool field_in_range(const arith_field *f, const void *bytes)
{
    uint64_t a[MAX_WORDS];
    memcpy(a, bytes, f->bytes);
    for (unsigned i = 0; i < f->words; i += f->prime.limbs)
        if (!limbs_below(f->prime.limbs, a + i, f->prime.modulus))
            return false;
    return true;
}

/* Montgomery's product with R^2 is a R. */
void field_from_plain(const arith_field *f, uint64_t *r, const void *plain)
{
    memmove(r, plain, f->bytes);
    field_scale(f, r, r, f->prime.r_squared);
}

/* Montgomery's product of a R with the plain number 1 is a. */
void field_to_plain(const arith_field *f, void *plain, const uint64_t *a)
{
    static const uint64_t plain_one[MAX_LIMBS] = {1};
    uint64_t r[MAX_WORDS];
    field_scale(f, r, a, plain_one);
    memcpy(plain, r, f->bytes);
}
