#include "lib/formats/curves.h"

#include <ctype.h>

bool section_take_prime(section *rest, section *prime)
{
    const uint8_t *length = section_take(rest, 4);
    prime->size = length ? load_u32(length) : 0;
    prime->data = length ? section_take(rest, prime->size) : NULL;
    return prime->data != NULL;
}

static const arith_curve *curve_with(section prime, bool scalar)
{
    for (uint32_t id = SPLUG_BN254; id <= SPLUG_BLS12_381; id++) {
        const arith_curve *curve = arith_curve_get(id);
        const arith_field *field = scalar ? &curve->fr : &curve->fq;
        if (prime.size == field->bytes && memcmp(prime.data, field->prime.modulus, prime.size) == 0)
            return curve;
    }
    return NULL;
}

const arith_curve *curve_with_q(section prime)
{
    return curve_with(prime, false);
}

const arith_curve *curve_with_r(section prime)
{
    return curve_with(prime, true);
}

const arith_curve *curve_with_name(const char *name)
{
    char bare[16] = "";
    for (size_t length = 0; *name && length < sizeof bare - 1; name++)
        if (isalnum((unsigned char)*name))
            bare[length++] = *name;
    if (!strcasecmp(bare, "bn128") || !strcasecmp(bare, "bn254") || !strcasecmp(bare, "altbn128"))
        return arith_curve_get(SPLUG_BN254);
    return !strcasecmp(bare, "bls12381") ? arith_curve_get(SPLUG_BLS12_381) : NULL;
}

const char *curve_snarkjs_name(const arith_curve *curve)
{
    return curve->id == SPLUG_BN254 ? "bn128" : "bls12381";
}
