/* Loads a key with the input as its .zkey.opt, and proves. No such file may cost a proof. */
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const snarkplug_key_args load = {.size = sizeof load,
                                     .zkey.path = "tests/fixtures/optimized/tiny_v1.zkey",
                                     .optimized = fuzzed(data, size)};
    const snarkplug_prove_args args = {.size = sizeof args,
                                       .witness.path = "tests/fixtures/optimized/tiny_v1.wtns"};
    snarkplug_error error;
    snarkplug_key *key = NULL;
    snarkplug_proof *proof = NULL;
    require(snarkplug_key_load(cpu_engine(), &load, &key, &error) == SNARKPLUG_OK &&
                snarkplug_prove(key, &args, &proof, &error) == SNARKPLUG_OK &&
                snarkplug_verify_points(snarkplug_key_verifier(key), proof, &error) == SNARKPLUG_OK,
            error.text);
    snarkplug_proof_free(proof);
    snarkplug_key_free(key);
    return 0;
}
