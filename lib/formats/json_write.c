#include "lib/formats/json.h"
#include "lib/formats/number.h"

#include <jansson.h>
#include <stdlib.h>

/* Into memory of our own, since the program may have given jansson another allocator. */
static char *dump(json_t *value, size_t capacity, bool compact)
{
    char *text = value ? malloc(capacity + 1) : NULL;
    const size_t length =
        text ? json_dumpb(value, text, capacity, compact ? JSON_COMPACT : JSON_INDENT(1)) : 0;
    json_decref(value);
    if (length == 0 || length > capacity) {
        free(text);
        return NULL;
    }
    text[length] = '\0';
    return text;
}

char *json_write_proof(const snarkplug_proof *proof, bool compact)
{
    char buffers[8][MAX_DECIMAL_BYTES];
    const char *n[8];
    for (size_t i = 0; i < 8; i++)
        n[i] = number_to_decimal(buffers[i], proof->points + i * proof->coordinate_bytes,
                                 proof->coordinate_bytes / 8);
    const bool implied = compact && proof->curve == SNARKPLUG_BN254;
    const char *curve = implied ? NULL : curve_snarkjs_name(arith_curve_get(proof->curve));
    json_t *value = json_pack("{s[sss] s[[ss][ss][ss]] s[sss] ss ss*}", "pi_a", n[0], n[1], "1",
                              "pi_b", n[2], n[3], n[4], n[5], "1", "0", "pi_c", n[6], n[7], "1",
                              "protocol", "groth16", "curve", curve);
    /* The key's absence may also mean that there was no memory for its value. */
    if (value && curve && !json_object_get(value, "curve")) {
        json_decref(value);
        return NULL;
    }
    return dump(value, sizeof buffers + 512, compact);
}

char *json_write_publics(const snarkplug_proof *proof, bool compact)
{
    json_t *list = json_array();
    for (uint64_t i = 0; list && i < proof->public_count; i++) {
        char buffer[MAX_DECIMAL_BYTES];
        const char *digits =
            number_to_decimal(buffer, proof->publics + i * SPLUG_SCALAR_BYTES, SCALAR_LIMBS);
        if (json_array_append_new(list, json_string_nocheck(digits)) != 0) {
            json_decref(list);
            list = NULL;
        }
    }
    return dump(list, (proof->public_count + 1) * (20 * SCALAR_LIMBS + 8), compact);
}
