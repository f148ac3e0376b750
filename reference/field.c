/* Schoolbook arithmetic: a product of residues is a full product and a division with remainder. */
#include "reference/field.h"

#include <string.h>

static size_t residue_bytes(const field *f)
{
    return (size_t)f->limbs * sizeof(mp_limb_t);
}

static residue from_integer(const mpz_t number)
{
    residue result = {{0}};
    mpn_copyi(result.limb, mpz_limbs_read(number), (mp_size_t)mpz_size(number));
    return result;
}

static residue reduce(const field *f, const mp_limb_t *number, mp_size_t limbs)
{
    mp_limb_t quotient[RESIDUE_LIMBS + 1];
    residue rest = {{0}};
    mpn_tdiv_qr(quotient, rest.limb, 0, number, limbs, f->modulus.limb, f->limbs);
    return rest;
}

static residue residue_add(const field *f, residue a, residue b)
{
    const mp_limb_t carry = mpn_add_n(a.limb, a.limb, b.limb, f->limbs);
    if (carry || mpn_cmp(a.limb, f->modulus.limb, f->limbs) >= 0)
        mpn_sub_n(a.limb, a.limb, f->modulus.limb, f->limbs);
    return a;
}

static residue residue_subtract(const field *f, residue a, residue b)
{
    if (mpn_sub_n(a.limb, a.limb, b.limb, f->limbs))
        mpn_add_n(a.limb, a.limb, f->modulus.limb, f->limbs);
    return a;
}

static residue residue_multiply(const field *f, residue a, residue b)
{
    mp_limb_t product[2 * RESIDUE_LIMBS];
    mpn_mul_n(product, a.limb, b.limb, f->limbs);
    return reduce(f, product, 2 * f->limbs);
}

static residue residue_invert(const field *f, residue a)
{
    mpz_t inverse, number, modulus;
    mpz_init(inverse);
    if (!mpz_invert(inverse, mpz_roinit_n(number, a.limb, f->limbs),
                    mpz_roinit_n(modulus, f->modulus.limb, f->limbs)))
        mpz_set_ui(inverse, 0);
    const residue result = from_integer(inverse);
    mpz_clear(inverse);
    return result;
}

field prime_field(const char *modulus_in_hex)
{
    mpz_t modulus;
    mpz_init_set_str(modulus, modulus_in_hex, 16);
    field f = {
        .modulus = from_integer(modulus), .limbs = (mp_size_t)mpz_size(modulus), .degree = 1};
    mpz_clear(modulus);
    f.bytes = residue_bytes(&f);

    mp_limb_t radix[RESIDUE_LIMBS + 1] = {0};
    radix[f.limbs] = 1;
    f.radix = reduce(&f, radix, f.limbs + 1);
    f.inverse_radix = residue_invert(&f, f.radix);
    return f;
}

field quadratic_field(const field *base, unsigned k)
{
    field f = *base;
    f.degree = 2;
    f.bytes = 2 * base->bytes;
    f.u_squared = negate(base, element_of(k)).c0;
    return f;
}

element add(const field *f, element a, element b)
{
    a.c0 = residue_add(f, a.c0, b.c0);
    if (f->degree == 2)
        a.c1 = residue_add(f, a.c1, b.c1);
    return a;
}

element subtract(const field *f, element a, element b)
{
    a.c0 = residue_subtract(f, a.c0, b.c0);
    if (f->degree == 2)
        a.c1 = residue_subtract(f, a.c1, b.c1);
    return a;
}

element negate(const field *f, element a)
{
    return subtract(f, ZERO, a);
}

element twice(const field *f, element a)
{
    return add(f, a, a);
}

/* (a0 + a1 u)(b0 + b1 u) = (a0 b0 + a1 b1 u^2) + (a0 b1 + a1 b0) u */
element multiply(const field *f, element a, element b)
{
    const residue low = residue_multiply(f, a.c0, b.c0);
    if (f->degree == 1)
        return (element){.c0 = low};
    const residue high = residue_multiply(f, residue_multiply(f, a.c1, b.c1), f->u_squared);
    const residue middle =
        residue_add(f, residue_multiply(f, a.c0, b.c1), residue_multiply(f, a.c1, b.c0));
    return (element){residue_add(f, low, high), middle};
}

element square(const field *f, element a)
{
    return multiply(f, a, a);
}

element invert(const field *f, element a)
{
    if (f->degree == 1)
        return (element){.c0 = residue_invert(f, a.c0)};
    /* An element times its conjugate lies in the prime field. */
    const element conjugate = {a.c0, negate(f, a).c1};
    const residue norm = multiply(f, a, conjugate).c0;
    return multiply(f, conjugate, (element){.c0 = residue_invert(f, norm)});
}

element divide(const field *f, element a, element b)
{
    return multiply(f, a, invert(f, b));
}

element power(const field *f, element a, residue exponent)
{
    element result = ONE;
    for (unsigned bit = bit_length(exponent); bit-- > 0;) {
        result = square(f, result);
        if (bits_at(exponent, bit, 1))
            result = multiply(f, result, a);
    }
    return result;
}

bool equal(element a, element b)
{
    return memcmp(&a, &b, sizeof a) == 0;
}

unsigned bit_length(residue number)
{
    mpz_t view;
    mpz_roinit_n(view, number.limb, RESIDUE_LIMBS);
    return mpz_sgn(view) ? (unsigned)mpz_sizeinbase(view, 2) : 0;
}

unsigned bits_at(residue number, unsigned first, unsigned width)
{
    unsigned bits = 0;
    for (unsigned bit = first + width; bit-- > first;)
        bits = 2 * bits + (unsigned)(number.limb[bit / GMP_LIMB_BITS] >> bit % GMP_LIMB_BITS & 1);
    return bits;
}

static residue load(const field *f, const void *bytes, unsigned coefficient)
{
    residue number = {{0}};
    memcpy(number.limb, (const char *)bytes + coefficient * residue_bytes(f), residue_bytes(f));
    return number;
}

bool is_reduced(const field *f, const void *bytes)
{
    for (unsigned i = 0; i < f->degree; i++) {
        const residue number = load(f, bytes, i);
        if (mpn_cmp(number.limb, f->modulus.limb, f->limbs) >= 0)
            return false;
    }
    return true;
}

element decode(const field *f, const void *bytes, uint32_t form)
{
    element a = ZERO;
    for (unsigned i = 0; i < f->degree; i++) {
        residue number = load(f, bytes, i);
        number = reduce(f, number.limb, f->limbs);
        for (uint32_t k = 0; k < form; k++)
            number = residue_multiply(f, number, f->inverse_radix);
        *(i == 0 ? &a.c0 : &a.c1) = number;
    }
    return a;
}

void encode(const field *f, void *bytes, element a, uint32_t form)
{
    for (unsigned i = 0; i < f->degree; i++) {
        residue number = i == 0 ? a.c0 : a.c1;
        for (uint32_t k = 0; k < form; k++)
            number = residue_multiply(f, number, f->radix);
        memcpy((char *)bytes + i * residue_bytes(f), number.limb, residue_bytes(f));
    }
}
