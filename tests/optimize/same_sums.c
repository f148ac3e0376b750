/* same_sums KEY.zkey WITNESS.wtns [SHARDS]: the unblinded sums with KEY.zkey.opt must be those of
 * the plain key, byte for byte. The variables choose the plugin. It serves keys of any size. */
#include "lib/groth16/sharded.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static snarkplug_status add_shard(snarkplug_key *key, const char *witness, bool optimized,
                                  proof_sums *total, snarkplug_error *error)
{
    const snarkplug_prove_args args = {.size = sizeof args, .witness.path = witness};
    proof_sums part;
    bool used = true;
    TRY(prove_shard(key, &args, &used, &part, error));
    sums_add(key, total, &part);
    return used == optimized ? SNARKPLUG_OK
                             : FAIL(error, SNARKPLUG_BAD_INPUT, "the wrong bases were used");
}

static snarkplug_status compare(snarkplug_engine *engine, char **paths, uint32_t shards,
                                snarkplug_error *error)
{
    proof_sums sums[2] = {0};
    for (uint32_t i = 0; i < 2 * shards; i++) {
        const bool optimized = i % 2;
        const snarkplug_key_args args = {.size = sizeof args,
                                         .zkey.path = paths[0],
                                         .flags = optimized ? 0 : SNARKPLUG_KEY_PLAIN};
        snarkplug_key *key = NULL;
        TRY(key_load_shard(engine, &args, i / 2, shards, &key, error));
        const snarkplug_status status =
            add_shard(key, paths[1], optimized, &sums[optimized], error);
        snarkplug_key_free(key);
        TRY(status);
    }
    return memcmp(&sums[0], &sums[1], sizeof *sums) == 0
               ? SNARKPLUG_OK
               : FAIL(error, SNARKPLUG_INVALID_PROOF, "the sums differ");
}

int main(int argc, char **argv)
{
    if (argc < 3)
        return 2;
    snarkplug_error error;
    snarkplug_engine *engine = NULL;
    snarkplug_status status = snarkplug_engine_open(NULL, &engine, &error);
    if (status == SNARKPLUG_OK)
        status =
            compare(engine, argv + 1, argc > 3 ? (uint32_t)strtoul(argv[3], NULL, 10) : 1, &error);
    snarkplug_engine_close(engine);
    printf("%s: %s\n", argv[1], status == SNARKPLUG_OK ? "the same sums" : error.text);
    return status != SNARKPLUG_OK;
}
