/* Loading, describing and freeing a circuit. */
#include "lib/witness/circuit.h"

#include "lib/base/sized.h"
#include "lib/engine/engine.h"
#include "lib/formats/wasm.h"
#include "support/memory.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* Each thread may be writing a witness, and these more may be with the devices. */
enum { SPARE_WITNESS_BUFFERS = 16 };

snarkplug_status circuit_check(const snarkplug_circuit *circuit, snarkplug_error *error)
{
    if (!circuit)
        return FAIL(error, SNARKPLUG_BAD_ARGUMENT, "circuit is NULL");
    return engine_check(circuit->engine, error);
}

static snarkplug_status load_module(snarkplug_circuit *circuit, const snarkplug_source *wasm,
                                    snarkplug_error *error)
{
    input_file file;
    const input_rules rules = {.limit = MODULE_MAX_BYTES, .least_bytes = wasm_least_bytes};
    snarkplug_status status = input_open_with(&file, wasm, "the circuit", rules, error);
    if (status == SNARKPLUG_OK)
        status = module_load(&file, &circuit->module, error);
    if (status == SNARKPLUG_OK)
        status = input_check_unchanged(&file, error);
    input_close(&file);
    TRY(status);
    circuit->info = module_describe(circuit->module);
    circuit->names = calloc((size_t)circuit->info->name_count + 1, sizeof *circuit->names);
    circuit->buffers = witness_buffers_create(circuit->info, engine_threads(circuit->engine) +
                                                                 SPARE_WITNESS_BUFFERS);
    return circuit->names && circuit->buffers ? SNARKPLUG_OK : FAIL_MEMORY(error);
}

static void free_module(snarkplug_circuit *circuit)
{
    for (uint32_t i = 0; circuit->names && i < circuit->info->name_count; i++)
        free(circuit->names[i].text);
    free(circuit->names);
    witness_buffers_free(circuit->buffers);
    module_free(circuit->module);
}

snarkplug_status snarkplug_circuit_load(snarkplug_engine *engine,
                                        const snarkplug_circuit_args *given,
                                        snarkplug_circuit **circuit, snarkplug_error *error)
{
    ENSURE_ERROR(error);
    if (!circuit)
        return FAIL(error, SNARKPLUG_BAD_ARGUMENT, "circuit is NULL");
    *circuit = NULL;
    TRY(engine_check(engine, error));
    snarkplug_circuit_args args;
    TRY(sized_read(&args, sizeof args, given, "args", error));
    const uint64_t known =
        SNARKPLUG_CIRCUIT_OFTEN | SNARKPLUG_CIRCUIT_NO_TRACING | SNARKPLUG_CIRCUIT_NO_TAPE;
    if (args.flags & ~known)
        return FAIL(error, SNARKPLUG_UNSUPPORTED, "args->flags: unknown flag");

    snarkplug_circuit *made = calloc(1, sizeof *made);
    if (!made)
        return FAIL_MEMORY(error);
    made->engine = engine;
    made->flags = args.flags;
    made->memory_limit = usable_memory() / 2;
    const snarkplug_status status = load_module(made, &args.wasm, error);
    if (status != SNARKPLUG_OK) {
        free_module(made);
        free(made);
        return status;
    }
    tape_keeper_start(&made->tapes, engine, made->module, args.flags);
    *circuit = made;
    return SNARKPLUG_OK;
}

void snarkplug_circuit_free(snarkplug_circuit *circuit)
{
    snarkplug_error ignored;
    if (circuit_check(circuit, &ignored) != SNARKPLUG_OK)
        return;
    tape_keeper_stop(&circuit->tapes);
    free_module(circuit);
    free(circuit);
}

uint64_t circuit_kept_bytes(snarkplug_circuit *circuit)
{
    return tape_keeper_bytes(&circuit->tapes) + witness_buffers_idle_bytes(circuit->buffers);
}

snarkplug_status snarkplug_circuit_describe(snarkplug_circuit *circuit,
                                            snarkplug_circuit_info *info, snarkplug_error *error)
{
    ENSURE_ERROR(error);
    TRY(circuit_check(circuit, error));
    snarkplug_circuit_info own = {.curve = circuit->info->curve->id,
                                  .wires = circuit->info->wires,
                                  .input_values = circuit->info->inputs,
                                  .taped = circuit->taped,
                                  .interpreted = circuit->interpreted,
                                  .logs = circuit->info->logs};
    memcpy(own.circom_version, circuit->info->version, sizeof own.circom_version);
    tape_keeper_describe(&circuit->tapes, &own);
    return sized_write(info, &own, sizeof own, "info", error);
}

snarkplug_status snarkplug_circuit_fits(const snarkplug_circuit *circuit,
                                        const snarkplug_key_info *key, snarkplug_error *error)
{
    ENSURE_ERROR(error);
    TRY(circuit_check(circuit, error));
    snarkplug_key_info own;
    TRY(sized_read(&own, sizeof own, key, "key", error));
    const module_info *info = circuit->info;
    const arith_curve *curve = arith_curve_get(own.curve);
    if (curve != info->curve)
        return FAIL(error, SNARKPLUG_BAD_INPUT, "%s is for %s, but the key is for %s", info->name,
                    info->curve->name, curve ? curve->name : "another curve");
    if (own.wires != info->wires)
        return FAIL(error, SNARKPLUG_WITNESS_LENGTH,
                    "%s has %u wires, but the key has %" PRIu64
                    "; they must come from the same run of circom",
                    info->name, info->wires, own.wires);
    return SNARKPLUG_OK;
}
