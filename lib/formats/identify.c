/* The public calls that look at files without loading them. */
#include "lib/formats/wtns.h"

snarkplug_status snarkplug_file_identify(const snarkplug_source *file, uint32_t *kind,
                                         snarkplug_error *error)
{
    ENSURE_ERROR(error);
    if (!kind)
        return FAIL(error, SNARKPLUG_BAD_ARGUMENT, "kind is NULL");
    *kind = SNARKPLUG_KIND_OTHER;
    input_file input;
    const snarkplug_status status = container_open(&input, file, "the file", error);
    if (status == SNARKPLUG_OK)
        *kind = container_is(&input, CONTAINER_ZKEY)   ? SNARKPLUG_KIND_ZKEY
                : container_is(&input, CONTAINER_WTNS) ? SNARKPLUG_KIND_WTNS
                : container_is(&input, CONTAINER_PTAU) ? SNARKPLUG_KIND_PTAU
                                                       : SNARKPLUG_KIND_OTHER;
    input_close(&input);
    return status;
}

snarkplug_status snarkplug_witness_fits(const snarkplug_source *key_source,
                                        const snarkplug_source *witness_source,
                                        snarkplug_error *error)
{
    ENSURE_ERROR(error);
    input_file key_input, witness_input = {0};
    zkey key;
    wtns witness;
    snarkplug_status status = container_open(&key_input, key_source, "the key", error);
    if (status == SNARKPLUG_OK)
        status = zkey_read(&key, &key_input, error);
    if (status == SNARKPLUG_OK)
        status = container_open(&witness_input, witness_source, "the witness", error);
    if (status == SNARKPLUG_OK)
        status = wtns_read(&witness, &witness_input, error);
    if (status == SNARKPLUG_OK)
        status = wtns_check_fits(&witness, &key, error);
    input_close(&witness_input);
    input_close(&key_input);
    return status;
}
