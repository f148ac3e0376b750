/* Puts the input in place of each of the verifier's three texts in turn. */
#include "tests/fuzz/fuzz.h"

#include "lib/groth16/verifier.h"

static verifier fixture;
static proof_points good_proof;
static uint8_t *good_publics;

static void read_fixture(void)
{
    const snarkplug_source key = {.path = FIXTURE "verification_key.json"},
                           publics = {.path = FIXTURE "public.json"},
                           proof = {.path = FIXTURE "proof.json"};
    snarkplug_error error;
    require(json_read_key(&fixture.key, &key, &error) == SNARKPLUG_OK &&
                json_read_publics(&good_publics, &fixture.key, &publics, &error) == SNARKPLUG_OK &&
                json_read_proof(&good_proof, &fixture.key, &proof, &error) == SNARKPLUG_OK,
            error.text);
    verifier_prepare(&fixture, true);
}

static void try_as_key(const snarkplug_source *source)
{
    static verifier other;
    snarkplug_error error;
    if (accepted(json_read_key(&other.key, source, &error), &error) &&
        other.key.curve == fixture.key.curve && other.key.publics <= fixture.key.publics) {
        verifier_prepare(&other, false);
        verifier_accepts(&other, good_publics, &good_proof);
    }
    free(other.key.inputs);
}

static void try_as_publics(const snarkplug_source *source)
{
    uint8_t *publics = NULL;
    snarkplug_error error;
    if (accepted(json_read_publics(&publics, &fixture.key, source, &error), &error))
        require(verifier_accepts(&fixture, publics, &good_proof) ==
                    !memcmp(publics, good_publics, fixture.key.publics * SPLUG_SCALAR_BYTES),
                "validity does not follow the public signals");
    free(publics);
}

static void try_as_proof(const snarkplug_source *source)
{
    proof_points proof;
    snarkplug_error error;
    if (accepted(json_read_proof(&proof, &fixture.key, source, &error), &error))
        require(verifier_accepts(&fixture, good_publics, &proof) ==
                    !memcmp(&proof, &good_proof, sizeof proof),
                "validity does not follow the proof");
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (!good_publics)
        read_fixture();
    const snarkplug_source source = fuzzed(data, size);
    try_as_key(&source);
    try_as_publics(&source);
    try_as_proof(&source);
    return 0;
}
