/* A build without the tracer leaves every circuit to the interpreter. */
#include "lib/witness/calculator.h"

#pragma GCC diagnostic ignored "-Wunused-parameter"
#define WEAK __attribute__((weak))

WEAK snarkplug_status tape_trace(const circom_module *module, const trace_args *args,
                                 witness_tape **tape, snarkplug_error *error)
{
    return FAIL(error, SNARKPLUG_UNSUPPORTED, "this build has no tracer");
}
WEAK snarkplug_status tape_deserialize(const circom_module *module, const input_file *file,
                                       witness_tape **tape, snarkplug_error *error)
{
    return FAIL(error, SNARKPLUG_BAD_INPUT, "this build reads no tape");
}
WEAK void tape_free(witness_tape *tape) {}
WEAK const tape_info *tape_describe(const witness_tape *tape)
{
    return NULL;
}
WEAK tape_workspace *tape_workspace_create(const witness_tape *tape)
{
    return NULL;
}
WEAK void tape_workspace_free(tape_workspace *workspace) {}
WEAK tape_outcome tape_run(const witness_tape *tape, tape_workspace *workspace, thread_pool *pool,
                           const void *inputs, void *wires)
{
    return TAPE_DECLINED;
}
WEAK uint64_t tape_file_bytes(const witness_tape *tape)
{
    return 0;
}
WEAK void tape_serialize(const witness_tape *tape, void *buffer) {}
