/* The entry `group_fft`: it gets the kernels, the memory and the streams, and starts the workers.
 * The algorithm is in worker.c. */
#include "plugin/gpu/group_fft/schedule.h"
#include "plugin/gpu/lane.h"
#include "plugin/gpu/streaming.h"

/* For each worker. More would mean fewer waits, but take longer to pin. */
#define FFT_STAGING_BYTES (4 * MEBIBYTE)

static splug_status load_units(gpu_call *call, const splug_group_fft_args *args)
{
    bool listed[ARITH_CURVES + 1][SPLUG_G2 + 1] = {{false}};
    unit_id ids[2 * ARITH_CURVES];
    size_t count = 0;
    for (const splug_fft_job *job = args->jobs; job < args->jobs + args->job_count; job++) {
        if (!listed[job->curve][job->group])
            ids[count++] = (unit_id){UNIT_GROUP_FFT, job->curve, job->group};
        listed[job->curve][job->group] = true;
    }
    return modules_load(call, ids, count);
}

static uint64_t plan_within(const gpu_call *call, const void *argument, uint64_t room, void *plan)
{
    const splug_group_fft_args *args = argument;
    *(fft_plan *)plan =
        plan_group_fft(args->jobs, args->job_count, call->context->card.multiprocessors, room);
    return plan_bytes(plan);
}

static splug_status prepare_workers(gpu_call *call, const fft_plan *plan, fft_worker *workers)
{
    pinned *staging = &call->lane->side_streams[0].results;
    const size_t each = smaller(FFT_STAGING_BYTES, plan->points_bytes);
    TRY(pinned_reserve(call, staging, plan->workers * each));
    for (uint32_t i = 0; i < plan->workers; i++) {
        fft_worker *w = &workers[i];
        w->memory = call->lane->working.block.address + i * (plan_bytes(plan) / plan->workers);
        w->staging = staging->bytes + i * each;
        w->staging_bytes = each;
        TRY(gpu_stream_create(SIDE_STREAMS, &w->stream, call->error));
        TRY(gpu_event_create(GPU_SLEEP, &w->launched, call->error));
    }
    return SPLUG_OK;
}

static splug_status transform_points(gpu_call *call, const void *argument)
{
    const splug_group_fft_args *args = argument;
    TRY(gpu_stream_synchronize(call->lane->queue.stream, call->error));
    TRY(load_units(call, args));
    fft_plan plan;
    TRY(claim_streaming_memory(call, plan_within, args, &plan));
    context_log(&call->context->head, SPLUG_LOG_DEBUG,
                "group FFT: %u workers with tiles of %" PRIu64 " points, in %" PRIu64 " bytes",
                plan.workers, plan.tile_points, plan_bytes(&plan));

    fft_worker workers[FFT_MAX_WORKERS] = {0};
    splug_status status = prepare_workers(call, &plan, workers);
    if (status == SPLUG_OK)
        status = schedule_batches(call, args, &plan, workers);
    for (uint32_t i = 0; i < plan.workers; i++) {
        gpu_event_destroy(workers[i].launched);
        gpu_stream_destroy(workers[i].stream);
    }
    return status == SPLUG_OK ? end_stage(call, "group_fft") : status;
}

splug_status backend_group_fft(splug_lane *lane, const splug_group_fft_args *args,
                               splug_error *error)
{
    return run_on_lane(lane, transform_points, args, error);
}
