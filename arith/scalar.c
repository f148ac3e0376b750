#include "arith/scalar.h"

#include "arith/limbs.h"

#include <string.h>

enum { ROUNDING_LIMBS = 5 };

void scalar_root_of_unity(const arith_curve *curve, uint64_t *root, uint32_t log2_order)
{
    field_copy(&curve->fr, root, curve->root);
    for (uint32_t i = log2_order; i < curve->two_adicity; i++)
        field_square(&curve->fr, root, root);
}

bool scalar_has_order(const arith_curve *curve, const uint64_t *a, uint32_t log2_order)
{
    const arith_field *fr = &curve->fr;
    if (log2_order > curve->two_adicity)
        return false;
    uint64_t power[SCALAR_LIMBS];
    field_copy(fr, power, a);
    for (uint32_t i = 0; i < log2_order; i++) {
        if (field_is_one(fr, power))
            return false;
        field_square(fr, power, power);
    }
    return field_is_one(fr, power);
}

static arith_wide wide_from_limbs(const uint64_t *a)
{
    return (arith_wide)a[1] << 64 | a[0];
}

/* k * weight / 2^320 to the nearest integer, modulo 2^128. */
static arith_wide rounded_product(const uint64_t *k, const uint64_t *weight)
{
    uint64_t product[SCALAR_LIMBS + ROUNDING_LIMBS] = {0};
    for (unsigned i = 0; i < ROUNDING_LIMBS; i++)
        limbs_add_row(SCALAR_LIMBS, false, product + i, k, weight[i]);
    return wide_from_limbs(product + ROUNDING_LIMBS) + (product[ROUNDING_LIMBS - 1] >> 63);
}

void scalar_split(const arith_group *g, scalar_part *parts, const void *scalar)
{
    const arith_endomorphism *map = &g->endomorphism;
    uint64_t k[SCALAR_LIMBS];
    memcpy(k, scalar, sizeof k);
    arith_wide rest[MAX_SPLIT_PARTS] = {wide_from_limbs(k)};
    for (unsigned i = 0; i < map->parts; i++) {
        arith_wide times = rounded_product(k, map->rounding[i]);
        for (unsigned j = 0; j < map->parts; j++)
            rest[j] -= times * wide_from_limbs(map->basis[i][j]);
    }
    for (unsigned j = 0; j < map->parts; j++) {
        bool negative = rest[j] >> 127;
        arith_wide magnitude = negative ? 0 - rest[j] : rest[j];
        parts[j] = (scalar_part){{(uint64_t)magnitude, (uint64_t)(magnitude >> 64)}, negative};
    }
    explicit_bzero(k, sizeof k);
    explicit_bzero(rest, sizeof rest);
}

unsigned scalar_part_digits(int8_t digits[MAX_PART_DIGITS], const scalar_part *part, unsigned width)
{
    const int window = 1 << width;
    unsigned count = 0;
    for (arith_wide rest = wide_from_limbs(part->magnitude); rest != 0; rest >>= 1) {
        int digit = 0;
        if (rest & 1) {
            digit = (int)(rest & (unsigned)(window - 1));
            digit -= digit > window / 2 ? window : 0;
            rest = digit < 0 ? rest + (unsigned)-digit : rest - (unsigned)digit;
        }
        digits[count++] = (int8_t)(part->negative ? -digit : digit);
    }
    return count;
}

seed_digits scalar_seed_digits(const arith_curve *curve)
{
    const scalar_part seed = {{curve->seed, 0}, curve->seed_is_negative};
    /* A BLS12 seed has few bits set, so further multiples would not pay. */
    const unsigned width = curve->family == ARITH_BN ? 4 : 2;
    seed_digits digits = {.multiples = 1U << (width - 2)};
    digits.count = scalar_part_digits(digits.digit, &seed, width);
    return digits;
}
