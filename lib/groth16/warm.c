/* snarkplug_key_warm. It stops at a proof's sums. A whole proof of a made-up witness would fail its
 * verification, which a key with a .zkey.opt never leaves out, and start the search for a fault. */
#include "lib/groth16/key.h"
#include "lib/groth16/sharded.h"

#include <stdlib.h>

/* Plugins treat bits, short values and wide ones differently, so there are some of each. */
static void make_up_wires(uint8_t *wires, uint64_t count)
{
    uint64_t random = 1;
    for (uint64_t i = 0; i < count; i++) {
        uint8_t *wire = wires + i * SPLUG_SCALAR_BYTES;
        const int bytes = i % 16 == 1 ? SPLUG_SCALAR_BYTES - 1 : i % 16 == 2 ? 8 : 0;
        wire[0] = i % 2 == 0;
        for (int j = 0; j < bytes; j++) {
            random = random * UINT64_C(6364136223846793005) + 1;
            wire[j] = (uint8_t)(random >> 56);
        }
    }
}

snarkplug_status snarkplug_key_warm(snarkplug_key *key, snarkplug_progress_fn progress,
                                    void *progress_user, snarkplug_error *error)
{
    ENSURE_ERROR(error);
    TRY(key_check(key, error));
    const uint64_t count = key->zkey.wires;
    uint8_t *wires = calloc(count, SPLUG_SCALAR_BYTES);
    if (!wires)
        return FAIL_MEMORY(error);
    make_up_wires(wires, count);
    const snarkplug_prove_args args = {
        .size = sizeof args,
        .witness = {"the made-up witness", wires, count * SPLUG_SCALAR_BYTES},
        .flags = SNARKPLUG_PROVE_BARE_WITNESS,
        .progress = progress,
        .progress_user = progress_user};
    bool optimized = true;
    proof_sums unused;
    const snarkplug_status status = prove_shard(key, &args, &optimized, &unused, error);
    free(wires);
    return status;
}
