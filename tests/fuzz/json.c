/* Walks over the input as JSON, and puts it in place of each of the verifier's three texts. */
#include "tests/fuzz/fuzz.h"

#include "lib/base/json_parser.h"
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

/* Where the text was `checked`, each value in it must be JSON by itself, and of the same kind.
 * Otherwise the walk only has to stay within the bytes. */
static void walk(json_value value, bool checked, int levels)
{
    char start[8];
    require(json_copy_text(value, start, sizeof start) <= value.size, "a text grew");
    json_text_is(value, "pi_a");
    if (checked) {
        const size_t quote = value.kind == JSON_KIND_STRING;
        json_value again;
        snarkplug_error error;
        require(json_parse(&again, value.text - quote, value.size + 2 * quote, "", &error) ==
                        SNARKPLUG_OK &&
                    again.kind == value.kind && again.size == value.size,
                "the walk and the grammar disagree");
    }
    json_value item;
    for (json_cursor c = json_enter(value); levels > 0 && json_next_item(&c, &item);)
        walk(item, checked, levels - 1);
    for (json_cursor c = json_enter(value); json_next_leaf(&c, &item);)
        require(item.kind != JSON_KIND_ARRAY, "a leaf is an array");
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (!good_publics)
        read_fixture();
    const snarkplug_source source = fuzzed(data, size);
    json_value root;
    snarkplug_error error;
    const bool checked = accepted(json_parse(&root, data, size, FUZZED_NAME, &error), &error);
    walk(checked ? root : (json_value){JSON_KIND_ARRAY, (const char *)data, size}, checked, 8);
    try_as_key(&source);
    try_as_publics(&source);
    try_as_proof(&source);
    return 0;
}
