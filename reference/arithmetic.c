/* The arithmetic of the shared argument checks, on GMP. */
#include "plugin/common/arithmetic.h"

#include "reference/vector.h"

static unsigned two_adicity(const field *f)
{
    return (unsigned)mpn_scan1(f->modulus.limb, 1);
}

/* (r - 1) / 2^log2_order */
static residue cofactor(const field *f, unsigned log2_order)
{
    residue quotient = negate(f, ONE).c0;
    if (log2_order > 0)
        mpn_rshift(quotient.limb, quotient.limb, f->limbs, log2_order);
    return quotient;
}

bool lone_scalar_is_reduced(uint32_t curve, const void *scalar)
{
    return is_reduced(scalar_field(curve), scalar);
}

int lone_scalar_log2_order(uint32_t curve, const void *scalar)
{
    const field *f = scalar_field(curve);
    element x = lone_scalar(f, scalar);
    for (unsigned k = 0; k <= two_adicity(f); k++, x = square(f, x))
        if (equal(x, ONE))
            return (int)k;
    return -1;
}

bool lone_scalar_default_root(uint32_t curve, uint32_t log2_size, void *root)
{
    const field *f = scalar_field(curve);
    if (log2_size > two_adicity(f))
        return false;
    mpz_t modulus;
    mpz_roinit_n(modulus, f->modulus.limb, f->limbs);
    mp_limb_t non_residue = 2;
    while (mpz_ui_kronecker(non_residue, modulus) != -1)
        non_residue++;
    encode(f, root, power(f, element_of(non_residue), cofactor(f, log2_size)), SPLUG_PLAIN);
    return true;
}

bool word_is_prime(uint64_t modulus)
{
    /* GMP starts with the Baillie-PSW test, which no composite below 2^64 passes. */
    mpz_t number;
    return mpz_probab_prime_p(mpz_roinit_n(number, &modulus, 1), 24) != 0;
}

uint64_t word_power(uint64_t base, uint64_t exponent, uint64_t modulus)
{
    mpz_t result, b, m;
    mpz_init(result);
    mpz_powm_ui(result, mpz_roinit_n(b, &base, 1), exponent, mpz_roinit_n(m, &modulus, 1));
    const uint64_t word = mpz_get_ui(result);
    mpz_clear(result);
    return word;
}
