/* Roots of unity in Fr, and the two forms in which scalars are rewritten to multiply points
 * faster: the split into short parts, and the signed digits of a part. */
#include "arith/scalar.h"

#include "arith/limbs.h"

#include <string.h>

/* The limbs of an entry of arith_endomorphism.rounding, a fraction with 320 bits after the
 * point. */
enum { ROUNDING_LIMBS = 5 };

/* The curve's root has the order 2^two_adicity, and each squaring halves the order. */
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

/* The decomposition of the GLV method, by Babai's rounding.
 *
 * The vectors v whose sum of v_j lambda^j is 0 modulo r form a lattice, and the rows b_i of
 * `basis` are a short basis of it. Subtracting a lattice vector from (k, 0, ...) does not change
 * the scalar that it stands for, and subtracting a near one leaves short parts. With the
 * fractions w_i for which the sum of w_i b_i is (1, 0, ...):
 *
 *     c_i   = k w_i, to the nearest integer        rounding[i] is w_i 2^320
 *     parts = (k, 0, ...) - the sum of c_i b_i
 *
 * derive_constants.py checks that each part's magnitude is then below 2^part_bits for any k of
 * 256 bits. That is at most 2^127, so it is enough to compute modulo 2^128, in two's complement. */
void scalar_split(const arith_group *g, scalar_part *parts, const void *scalar)
{
    const arith_endomorphism *map = &g->endomorphism;
    uint64_t k[SCALAR_LIMBS];
    memcpy(k, scalar, sizeof k);
    arith_wide rest[MAX_SPLIT_PARTS] = {wide_from_limbs(k)};
    for (unsigned i = 0; i < map->parts; i++) {
        arith_wide c = rounded_product(k, map->rounding[i]);
        for (unsigned j = 0; j < map->parts; j++)
            rest[j] -= c * wide_from_limbs(map->basis[i][j]);
    }
    for (unsigned j = 0; j < map->parts; j++) {
        bool negative = rest[j] >> 127;
        arith_wide magnitude = negative ? 0 - rest[j] : rest[j];
        parts[j] = (scalar_part){{(uint64_t)magnitude, (uint64_t)(magnitude >> 64)}, negative};
    }
    explicit_bzero(k, sizeof k);
    explicit_bzero(rest, sizeof rest);
}

/* From the lowest bit up: where the rest is odd, the digit is its residue modulo 2^width that is
 * nearest to zero. Subtracting that clears the low `width` bits, so the next digits are zero. */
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
