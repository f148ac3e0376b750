/* The entry `probe`. Its arrays stay in pinned memory, so it takes none of the budget. */
#include "plugin/gpu/lane.h"

#include "kernels/probe.h"

#include <string.h>

_Static_assert((int)PROBE_ADD == SPLUG_OP_ADD && (int)PROBE_CONSTANTS == SPLUG_OP_CONSTANTS,
               "the kernel numbers operations as the ABI does");

enum { OPERANDS = 4, ELEMENTS_AT_ONCE = 8192 };

static splug_status probe(gpu_call *call, const void *data)
{
    const splug_probe_args *args = data;
    const size_t fq = SPLUG_FQ_BYTES(args->curve);
    const struct {
        const char *kernel;
        size_t bytes;
    } domains[] = {[SPLUG_PROBE_FR] = {"probe_fr", SPLUG_SCALAR_BYTES},
                   [SPLUG_PROBE_FQ] = {"probe_fq", fq},
                   [SPLUG_PROBE_FQ2] = {"probe_fq2", 2 * fq},
                   [SPLUG_PROBE_G1] = {"probe_g1", 2 * fq},
                   [SPLUG_PROBE_G2] = {"probe_g2", 4 * fq}};
    const size_t each = domains[args->domain].bytes;
    channel *queue = &call->lane->queue;
    launcher unit;
    TRY(launcher_for(call, (unit_id){UNIT_PROBE, args->curve, 0}, queue->stream, &unit));

    for (uint64_t done = 0; done < args->count; done += ELEMENTS_AT_ONCE) {
        const size_t count = smaller(ELEMENTS_AT_ONCE, args->count - done), bytes = count * each;
        void *results;
        TRY(channel_take(call, queue, (OPERANDS + 1) * bytes, &results));
        probe_args part = {
            .results = (uintptr_t)results, .operation = args->operation, .count = (uint32_t)count};
        for (size_t k = 0; k < OPERANDS; k++)
            if (args->operands[k])
                part.operands[k] =
                    (uintptr_t)memcpy((char *)results + (k + 1) * bytes,
                                      (const char *)args->operands[k] + done * each, bytes);
        TRY(launch(&unit, domains[args->domain].kernel, grid_over(count, PROBE_THREADS), &part));
        TRY(gpu_stream_synchronize(queue->stream, call->error));
        memcpy((char *)args->results + done * each, results, bytes);
    }
    return SPLUG_OK;
}

splug_status backend_probe(splug_lane *lane, const splug_probe_args *args, splug_error *error)
{
    return run_on_lane(lane, probe, args, error);
}
