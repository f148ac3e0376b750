/* Loads the input as a key and, if it is taken, writes it again and proves with it. */
#include "tests/fuzz/fuzz.h"

#include "lib/formats/contributions.h"

/* What is written must read back, and well-formed contributions must come out byte for byte. */
static void rewrite(const input_file *input)
{
    zkey key, again;
    zkey_contributions list;
    snarkplug_error error;
    if (!accepted(zkey_read(&key, input, &error), &error))
        return;
    const section old = key.contributions;
    const bool listed = accepted(zkey_contributions_read(&list, &key, &error), &error);
    if (listed)
        key.contributions = (section){NULL, zkey_contributions_write(NULL, &list, key.curve)};

    container_layout layout;
    zkey_lay_out(&layout, &key);
    uint8_t *bytes = malloc(layout_bytes(&layout));
    container_writer writer;
    container_writer_in_memory(&writer, &layout, bytes);
    if (listed)
        zkey_contributions_write(container_body(&writer, ZKEY_CONTRIBUTIONS), &list, key.curve);
    const input_file written = fuzzed_file(bytes, layout_bytes(&layout));
    require(zkey_read(&again, &written, &error) == SNARKPLUG_OK, error.text);
    require(again.contributions.size == old.size &&
                (old.size == 0 || memcmp(again.contributions.data, old.data, old.size) == 0),
            "the contributions are not written as they were read");
    free(bytes);
    free(list.records);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const input_file input = fuzzed_file(data, size);
    rewrite(&input);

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
