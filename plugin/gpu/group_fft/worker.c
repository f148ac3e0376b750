#include "plugin/gpu/group_fft/worker.h"

#include "plugin/gpu/group_fft/constants.h"

#include <string.h>

enum {
    COPY_TASK_POINTS = 2048,
    /* A thread of the other kernels does so little that their launches can be this much wider. */
    LIGHT_WAVES = 8
};

typedef struct batch_run {
    fft_worker *worker;
    const fft_batch *batch;
    size_t point_bytes;
    launcher target;
    fft_args args;
    uint64_t first, count; /* The points that the staging buffer holds. */
} batch_run;

static splug_status check_stop(const batch_run *run)
{
    return run->batch->pass >= run->worker->signals->stop_from
               ? FAIL_CANCELLED(run->worker->call.error)
               : SPLUG_OK;
}

static void gather_part(void *argument, size_t index, unsigned thread)
{
    (void)thread;
    const batch_run *run = argument;
    const uint64_t at = index * COPY_TASK_POINTS;
    batch_gather(run->batch, run->first + at, smaller(COPY_TASK_POINTS, run->count - at),
                 run->worker->staging + at * run->point_bytes);
}

static void scatter_part(void *argument, size_t index, unsigned thread)
{
    (void)thread;
    const batch_run *run = argument;
    const uint64_t at = index * COPY_TASK_POINTS;
    batch_scatter(run->batch, run->first + at, smaller(COPY_TASK_POINTS, run->count - at),
                  run->worker->staging + at * run->point_bytes);
}

static splug_status move_staged(batch_run *run, bool up)
{
    const fft_worker *w = run->worker;
    splug_error *error = w->call.error;
    const gpu_address place = run->args.spare + run->first * run->point_bytes;
    const size_t bytes = run->count * run->point_bytes;
    const size_t tasks = divide_up(run->count, COPY_TASK_POINTS);
    if (up) {
        pool_run(w->call.context->pool, tasks, gather_part, run);
        TRY(gpu_upload(w->stream, place, w->staging, bytes, error));
        return gpu_stream_synchronize(w->stream, error);
    }
    TRY(gpu_download(w->stream, w->staging, place, bytes, error));
    TRY(gpu_stream_synchronize(w->stream, error));
    pool_run(w->call.context->pool, tasks, scatter_part, run);
    return SPLUG_OK;
}

static splug_status move_points(batch_run *run, bool up)
{
    const uint64_t capacity = run->worker->staging_bytes / run->point_bytes;
    for (run->first = 0; run->first < run->batch->points; run->first += capacity) {
        TRY(check_stop(run));
        run->count = smaller(capacity, run->batch->points - run->first);
        TRY(move_staged(run, up));
    }
    return SPLUG_OK;
}

static splug_status wait_asleep(const fft_worker *w)
{
    TRY(gpu_event_record(w->launched, w->stream, w->call.error));
    return gpu_event_synchronize(w->launched, w->call.error);
}

static uint64_t blocks_per_launch(const batch_run *run, fft_kernel kernel)
{
    const fft_plan *plan = run->worker->plan;
    const uint64_t with_scratch = plan->spare_bytes / (FFT_MULTIPLES * run->point_bytes);
    const uint64_t threads = kernel == FFT_MULTIPLY ? smaller(plan->wave_threads, with_scratch)
                             : kernel == FFT_STORE  ? plan->wave_threads
                                                    : plan->wave_threads * LIGHT_WAVES;
    return threads / FFT_THREADS;
}

/* No more than one launch of multiplications is queued, so a stop takes effect within it. */
static splug_status run_round(batch_run *run, uint32_t index)
{
    static const char *const names[FFT_KERNELS] = {"fft_load", "fft_multiply", "fft_combine",
                                                   "fft_store"};
    const fft_round round = plan_round(run->batch, index, &run->args);
    const uint64_t launches = divide_up(round.thread_blocks, blocks_per_launch(run, round.kernel));
    for (uint64_t i = 0; i < launches; i++) {
        TRY(check_stop(run));
        const uint64_t first = round.thread_blocks * i / launches;
        const uint64_t end = round.thread_blocks * (i + 1) / launches;
        run->args.first_thread_block = (uint32_t)first;
        TRY(launch(&run->target, names[round.kernel], (grid){end - first, FFT_THREADS, 0},
                   &run->args));
        if (round.kernel == FFT_MULTIPLY)
            TRY(wait_asleep(run->worker));
    }
    return SPLUG_OK;
}

static splug_status run_rounds(batch_run *run)
{
    const uint64_t cost = batch_cost(run->batch);
    const uint32_t rounds = round_count(run->batch);
    for (uint32_t i = 0; i < rounds; i++) {
        TRY(run_round(run, i));
        run->worker->signals->done += cost * (i + 1) / rounds - cost * i / rounds;
    }
    return SPLUG_OK;
}

static splug_status run_checks(batch_run *run, uint32_t *first_bad)
{
    const fft_worker *w = run->worker;
    const gpu_address verdict = run->args.first_bad;
    TRY(gpu_fill(w->stream, verdict, 0xff, sizeof *first_bad, w->call.error));
    TRY(run_rounds(run));
    TRY(gpu_download(w->stream, w->staging, verdict, sizeof *first_bad, w->call.error));
    TRY(gpu_stream_synchronize(w->stream, w->call.error));
    memcpy(first_bad, w->staging, sizeof *first_bad);
    return SPLUG_OK;
}

splug_status run_batch(fft_worker *worker, const fft_batch *batch, uint32_t *first_bad)
{
    const splug_fft_job *job = batch->tiles[0].job;
    const gpu_address spare = worker->memory + worker->plan->points_bytes;
    batch_run run = {.worker = worker,
                     .batch = batch,
                     .point_bytes = SPLUG_POINT_BYTES(job->curve, job->group),
                     .args = {.points = worker->memory,
                              .spare = spare,
                              .first_bad = spare + worker->plan->spare_bytes}};
    fill_fft_constants(&run.args.constants, arith_group_get(job->curve, job->group));
    TRY(launcher_for(&worker->call, (unit_id){UNIT_GROUP_FFT, job->curve, job->group},
                     worker->stream, &run.target));

    *first_bad = NO_BAD_POINT;
    TRY(move_points(&run, true));
    if (batch->pass == PASS_CHECK)
        return run_checks(&run, first_bad);
    TRY(run_rounds(&run));
    return move_points(&run, false);
}
