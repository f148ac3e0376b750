#include "lib/base/sized.h"
#include "lib/groth16/key.h"

static snarkplug_status describe(const zkey *key, const input_file *input, bool optimized,
                                 snarkplug_key_info *info, snarkplug_error *error)
{
    const snarkplug_key_info own = {.curve = key->curve->id,
                                    .log2_domain = key->log2_domain,
                                    .wires = key->wires,
                                    .publics = key->publics,
                                    .coefficients = key->record_count,
                                    .bytes = input->size,
                                    .optimized = optimized};
    return sized_write(info, &own, sizeof own, "info", error);
}

snarkplug_status snarkplug_key_describe(const snarkplug_key *key, snarkplug_key_info *info,
                                        snarkplug_error *error)
{
    ENSURE_ERROR(error);
    TRY(key_check(key, error));
    return describe(&key->zkey, &key->input, key->optimized, info, error);
}

snarkplug_status snarkplug_key_inspect(const snarkplug_source *source, snarkplug_key_info *info,
                                       snarkplug_error *error)
{
    ENSURE_ERROR(error);
    input_file input;
    zkey key;
    snarkplug_status status = container_open(&input, source, "the key", error);
    if (status == SNARKPLUG_OK)
        status = zkey_read(&key, &input, error);
    if (status == SNARKPLUG_OK)
        status = describe(&key, &input, false, info, error);
    input_close(&input);
    return status;
}
