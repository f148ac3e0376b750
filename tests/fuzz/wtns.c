/* Proves the input as a witness of a fixture's key. A proof that comes out must verify. */
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static snarkplug_key *key;
    const snarkplug_key_args load = {.size = sizeof load, .zkey.path = FIXTURE "circuit.zkey"};
    snarkplug_error error;
    require(key || snarkplug_key_load(cpu_engine(), &load, &key, &error) == SNARKPLUG_OK,
            error.text);

    const snarkplug_prove_args args = {.size = sizeof args, .witness = fuzzed(data, size)};
    snarkplug_proof *proof = NULL;
    if (!accepted(snarkplug_prove(key, &args, &proof, &error), &error))
        return 0;
    const snarkplug_verify_args check = {sizeof check,
                                         {.path = FIXTURE "verification_key.json"},
                                         {NULL, proof->public_json, strlen(proof->public_json)},
                                         {NULL, proof->proof_json, strlen(proof->proof_json)}};
    require(snarkplug_verify(&check, &error) == SNARKPLUG_OK, error.text);
    snarkplug_proof_free(proof);
    return 0;
}
