/* The texts are those of JSON.stringify(value, null, 1), which snarkjs writes. The compact ones are
 * rapidsnark's: the same without white space. Every value is a number or a fixed word, so there is
 * nothing to escape. */
#include "lib/formats/json.h"
#include "lib/formats/number.h"

#include <stdio.h>
#include <stdlib.h>

#define G1_TEXT "[\n  \"%s\",\n  \"%s\",\n  \"1\"\n ]"
#define FQ2_TEXT "[\n   \"%s\",\n   \"%s\"\n  ]"
#define G2_TEXT "[\n  " FQ2_TEXT ",\n  " FQ2_TEXT ",\n  " FQ2_TEXT "\n ]"

static char *styled(char *text, bool compact)
{
    if (!compact)
        return text;
    char *kept = text;
    for (const char *c = text; *c; c++)
        if (*c != ' ' && *c != '\n')
            *kept++ = *c;
    *kept = '\0';
    return text;
}

char *json_write_proof(const snarkplug_proof *proof, bool compact)
{
    char buffers[8][MAX_DECIMAL_BYTES];
    const char *n[8];
    for (size_t i = 0; i < 8; i++)
        n[i] = number_to_decimal(buffers[i], proof->points + i * proof->coordinate_bytes,
                                 proof->coordinate_bytes / 8);
    char curve[32] = "";
    if (!compact || proof->curve != SNARKPLUG_BN254)
        snprintf(curve, sizeof curve, ",\n \"curve\": \"%s\"",
                 curve_snarkjs_name(arith_curve_get(proof->curve)));
    char *text = NULL;
    if (asprintf(&text,
                 "{\n \"pi_a\": " G1_TEXT ",\n \"pi_b\": " G2_TEXT ",\n \"pi_c\": " G1_TEXT
                 ",\n \"protocol\": \"groth16\"%s\n}",
                 n[0], n[1], n[2], n[3], n[4], n[5], "1", "0", n[6], n[7], curve) < 0)
        return NULL;
    return styled(text, compact);
}

char *json_write_publics(const snarkplug_proof *proof, bool compact)
{
    const uint64_t count = proof->public_count;
    char *text = malloc(count * (20 * SCALAR_LIMBS + sizeof ",\n \"\"") + sizeof "[\n]");
    if (!text)
        return NULL;
    char *end = stpcpy(text, "[");
    for (uint64_t i = 0; i < count; i++) {
        char buffer[MAX_DECIMAL_BYTES];
        const uint8_t *value = proof->publics + i * SPLUG_SCALAR_BYTES;
        end = stpcpy(end, i ? ",\n \"" : "\n \"");
        end = stpcpy(end, number_to_decimal(buffer, value, SCALAR_LIMBS));
        end = stpcpy(end, "\"");
    }
    stpcpy(end, count ? "\n]" : "]");
    return styled(text, compact);
}
