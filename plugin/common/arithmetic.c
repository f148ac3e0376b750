/* The arithmetic of the argument checks, on arith/. */
#include "plugin/common/arithmetic.h"

#include "arith/scalar.h"

#include <stddef.h>

bool lone_scalar_is_reduced(uint32_t curve, const void *scalar)
{
    return field_in_range(&arith_curve_get(curve)->fr, scalar);
}

int lone_scalar_log2_order(uint32_t curve, const void *scalar)
{
    const arith_curve *c = arith_curve_get(curve);
    uint64_t power[SCALAR_LIMBS];
    field_from_plain(&c->fr, power, scalar);
    for (int k = 0; k <= (int)c->two_adicity; k++) {
        if (field_is_one(&c->fr, power))
            return k;
        field_square(&c->fr, power, power);
    }
    return -1;
}

bool lone_scalar_default_root(uint32_t curve, uint32_t log2_size, void *root)
{
    const arith_curve *c = arith_curve_get(curve);
    if (log2_size > c->two_adicity)
        return false;
    uint64_t montgomery[SCALAR_LIMBS];
    scalar_root_of_unity(c, montgomery, log2_size);
    field_to_plain(&c->fr, root, montgomery);
    return true;
}

static uint64_t word_product(uint64_t a, uint64_t b, uint64_t modulus)
{
    return (uint64_t)((unsigned __int128)a * b % modulus);
}

uint64_t word_power(uint64_t base, uint64_t exponent, uint64_t modulus)
{
    uint64_t power = 1;
    for (; exponent; exponent >>= 1, base = word_product(base, base, modulus))
        if (exponent & 1)
            power = word_product(power, base, modulus);
    return power;
}

/* With n - 1 = d * 2^s and d odd, a prime n has base^d = 1, or base^(d * 2^i) = -1 for some i below
 * s. */
static bool passes_miller_rabin(uint64_t n, uint64_t base)
{
    const int twos = __builtin_ctzll(n - 1);
    uint64_t x = word_power(base, (n - 1) >> twos, n);
    if (x == 1)
        return true;
    for (int i = 1; i < twos && x != n - 1; i++)
        x = word_product(x, x, n);
    return x == n - 1;
}

bool word_is_prime(uint64_t modulus)
{
    /* No composite below 2^64 passes for all of the first twelve primes. */
    static const uint64_t bases[] = {2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37};
    for (size_t i = 0; i < sizeof bases / sizeof *bases; i++) {
        if (modulus % bases[i] == 0)
            return modulus == bases[i];
        if (!passes_miller_rabin(modulus, bases[i]))
            return false;
    }
    return true;
}
