#include "lib/distributed/distributed.h"
#include "lib/groth16/key.h"

#include <inttypes.h>

snarkplug_status distributed_open_witness(input_file *witness, const char *path,
                                          snarkplug_error *error)
{
    return container_open(witness, &(snarkplug_source){.path = path}, "the witness", error);
}

const input_file *distributed_key_file(const snarkplug_key *key)
{
    return &key->input;
}

void distributed_log_memory(const snarkplug_key *key)
{
    snarkplug_health health = {.size = sizeof health};
    if (snarkplug_engine_health(key->engine, &health, NULL) == SNARKPLUG_OK)
        engine_log(key->engine, SNARKPLUG_LOG_INFO,
                   "held 1/%u of the bases, and at most %" PRIu64 " MiB on its devices",
                   key->plan.count, health.memory_peak >> 20);
}
