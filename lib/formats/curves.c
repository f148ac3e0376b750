#include "lib/formats/curves.h"

#include <ctype.h>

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

snarkplug_status read_circom_header(const container *file, uint64_t count_bytes,
                                    const arith_curve **curve, section *counts,
                                    snarkplug_error *error)
{
    section prime;
    TRY(container_section(file, 1, "the header", counts, error));
    if (!section_take_counted(counts, &prime) || counts->size != count_bytes)
        return FAIL(error, SNARKPLUG_BAD_INPUT, "%s: section 1 (the header) has the wrong length",
                    file->name);
    *curve = curve_with_r(prime);
    if (!*curve)
        return FAIL(error, SNARKPLUG_BAD_INPUT,
                    "%s: its prime is that of neither bn254 nor bls12-381 (see circom's --prime)",
                    file->name);
    return SNARKPLUG_OK;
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
