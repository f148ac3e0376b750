/* Loads the input as a key and, if it is taken, proves with it. */
#include "tests/fuzz/fuzz.h"

#include <splug.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const snarkplug_key_args args = {
        .size = sizeof args, .zkey = fuzzed(data, size), .flags = SNARKPLUG_KEY_BORROW};
    snarkplug_key *key = NULL;
    snarkplug_error error;
    if (!accepted(snarkplug_key_load(cpu_engine(), &args, &key, &error), &error))
        return 0;

    snarkplug_key_info info = {.size = sizeof info};
    require(snarkplug_key_describe(key, &info, &error) == SNARKPLUG_OK, error.text);
    uint8_t *ones = calloc(info.wires, SPLUG_SCALAR_BYTES);
    for (uint64_t i = 0; i < info.wires; i++)
        ones[i * SPLUG_SCALAR_BYTES] = 1;
    const snarkplug_prove_args prove = {.size = sizeof prove,
                                        .witness = {NULL, ones, info.wires * SPLUG_SCALAR_BYTES},
                                        .flags = SNARKPLUG_PROVE_BARE_WITNESS,
                                        .verify = SNARKPLUG_VERIFY_OFF};
    snarkplug_proof *proof = NULL;
    accepted(snarkplug_prove(key, &prove, &proof, &error), &error);
    snarkplug_proof_free(proof);
    free(ones);
    snarkplug_key_free(key);
    return 0;
}
