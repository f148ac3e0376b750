/* Circuits in the cache. */
#include "lib/base/error.h"
#include "lib/cache/cache.h"
#include "lib/witness/circuit.h"

#include <stddef.h>

static snarkplug_status load_circuit(snarkplug_engine *engine, const snarkplug_source *wasm,
                                     void **loaded, snarkplug_error *error)
{
    const snarkplug_circuit_args args = {.size = sizeof args, .wasm = *wasm};
    snarkplug_circuit *circuit = NULL;
    TRY(snarkplug_circuit_load(engine, &args, &circuit, error));
    *loaded = circuit;
    return SNARKPLUG_OK;
}

static void free_circuit(void *circuit)
{
    snarkplug_circuit_free(circuit);
}

static uint64_t measure_circuit(void *circuit)
{
    return circuit_kept_bytes(circuit);
}

snarkplug_status snarkplug_cache_acquire_circuit(snarkplug_cache *cache,
                                                 const snarkplug_source *wasm,
                                                 snarkplug_circuit **circuit,
                                                 snarkplug_error *error)
{
    static const cached_kind circuits = {"the circuit", load_circuit, free_circuit,
                                         measure_circuit};
    ENSURE_ERROR(error);
    if (!circuit)
        return FAIL(error, SNARKPLUG_BAD_ARGUMENT, "circuit is NULL");
    void *loaded = NULL;
    const snarkplug_status status = cache_acquire(cache, &circuits, wasm, &loaded, error);
    *circuit = loaded;
    return status;
}

void snarkplug_cache_release_circuit(snarkplug_cache *cache, snarkplug_circuit *circuit)
{
    cache_release(cache, circuit);
}
