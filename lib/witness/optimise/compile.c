/* From a module to a tape: trace, optimise, lay out, and let the interpreter judge the result. */
#include "lib/witness/optimise/program.h"

#include <stdlib.h>
#include <string.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

static snarkplug_status build_tape(const circom_module *module, const trace_args *args,
                                   witness_tape **tape, snarkplug_error *error)
{
    const module_info *info = module_describe(module);
    trace_graph graph;
    circuit_program program = {0};
    tape_content content = {0};
    snarkplug_status status = graph_trace(&graph, module, args, error);
    if (status == SNARKPLUG_OK)
        status = program_lower(&program, &graph, info, args, error);
    graph_free(&graph);
    if (status == SNARKPLUG_OK && !program_emit(&program, info, &content))
        status = FAIL_MEMORY(error);
    program_free(&program);
    if (status == SNARKPLUG_OK)
        status = tape_from_content(&content, info, info->name, tape, error);
    tape_content_free(&content);
    return status;
}

/* The hash of each sample's witness: by the tape if there is one, and else by the interpreter. */
static snarkplug_status hash_witnesses(const circom_module *module, const witness_tape *tape,
                                       const trace_args *args, XXH128_hash_t *hashes,
                                       snarkplug_error *error)
{
    if (args->sample_count == 0)
        return SNARKPLUG_OK;
    run_control control = args->control;
    control.log = NULL;
    const size_t bytes = (size_t)module_describe(module)->wires * WIRE_BYTES;
    void *wires = malloc(bytes);
    tape_workspace *workspace = tape ? tape_workspace_create(tape) : NULL;
    snarkplug_status status = wires && (workspace || !tape) ? SNARKPLUG_OK : FAIL_MEMORY(error);
    for (size_t s = 0; status == SNARKPLUG_OK && s < args->sample_count; s++) {
        if (!tape)
            status = module_interpret(module, args->samples[s], wires, &control, error);
        if (status == SNARKPLUG_OK &&
            (!tape || tape_run(tape, workspace, NULL, args->samples[s], wires) == TAPE_DONE))
            hashes[s] = XXH3_128bits(wires, bytes);
    }
    if (wires)
        explicit_bzero(wires, bytes);
    free(wires);
    tape_workspace_free(workspace);
    return status;
}

snarkplug_status tape_trace(const circom_module *module, const trace_args *args,
                            witness_tape **tape, snarkplug_error *error)
{
    *tape = NULL;
    const char *name = module_describe(module)->name;
    if (args->sample_count > TRACE_MAX_SAMPLES)
        return FAIL(error, SNARKPLUG_BAD_ARGUMENT, "%s: too many samples to trace", name);
    XXH128_hash_t expected[TRACE_MAX_SAMPLES] = {{0}}, found[TRACE_MAX_SAMPLES] = {{0}};
    TRY(hash_witnesses(module, NULL, args, expected, error));
    const trace_args without_samples = {.control = args->control};
    TRY(build_tape(module, args->samples_only_judge ? &without_samples : args, tape, error));
    snarkplug_status status = hash_witnesses(module, *tape, args, found, error);
    if (status == SNARKPLUG_OK && memcmp(expected, found, sizeof found) != 0)
        status = FAIL(error, SNARKPLUG_UNSUPPORTED,
                      "%s: the circuit cannot be traced: its tape does not give the witness of a "
                      "sample",
                      name);
    if (status != SNARKPLUG_OK) {
        tape_free(*tape);
        *tape = NULL;
    }
    return status;
}
