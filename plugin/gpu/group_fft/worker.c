/* The group FFT itself. With a root of unity w of order n, it computes, on points,
 *
 *     X[k] = sum over i of w^(i k) x[i].
 *
 * It is the four-step FFT (Bailey, "FFTs in External or Hierarchical Memory"). Write n = R C, with
 * both near the square root, and i = r C + c and k = k1 + R k2. Since w^(R C) = 1,
 *
 *     y[c R + k1]  = w^(c k1) * sum over r of (w^C)^(r k1) x[r C + c]        the first pass
 *     X[k2 R + k1] =            sum over c of (w^R)^(c k2) y[c R + k1]       the second pass
 *
 * So the first pass transforms the columns of x, seen as R rows of C points, multiplies by the
 * twiddles w^(c k1), and writes the result transposed. The second transforms the columns of that in
 * place. The inverse transform takes 1/w for w, and puts 1/n into the first pass's twiddles.
 *
 * A domain of two cosets, with the shift g and m = n / 2 points in each, has a root of order m. Its
 * two halves are transformed side by side, to a and b. Then, for k below m,
 *
 *     X[k] = a[k] + g^k b[k]        X[m + k] = X[k] + (g^m - 1) g^k b[k].
 *
 * The inverse transform starts by undoing that.
 *
 * transform_batch below is one pass over some of the columns. plan.h says how many columns go to
 * the card together, and schedule.c gives such batches to the workers. */
#include "plugin/gpu/group_fft/worker.h"

#include "plugin/gpu/group_constants.h"

#include <string.h>

enum {
    COPY_TASK_POINTS = 2048,
    /* A thread of fft_load or fft_combine does so little that a launch can be this much wider. */
    LIGHT_WAVES = 8
};

/* A batch on its way through the card. */
typedef struct active_batch {
    fft_worker *worker;
    const fft_batch *batch;
    size_t point_bytes;
    launcher target;
    fft_args args;
    uint64_t first, count; /* The points that the staging buffer holds. */
    uint64_t reported;     /* The part of the batch's cost that is counted as done. */
} active_batch;

static splug_status check_stop(const active_batch *active)
{
    return active->batch->pass >= active->worker->signals->stop_from
               ? FAIL_CANCELLED(active->worker->call.error)
               : SPLUG_OK;
}

static void note_progress(active_batch *active, uint32_t parts_done, uint32_t parts)
{
    const uint64_t done = batch_cost(active->batch) * parts_done / parts;
    active->worker->signals->done += done - active->reported;
    active->reported = done;
}

static void gather_task(void *argument, size_t index, unsigned thread)
{
    (void)thread;
    const active_batch *active = argument;
    const uint64_t at = index * COPY_TASK_POINTS;
    batch_gather(active->batch, active->first + at, smaller(COPY_TASK_POINTS, active->count - at),
                 active->worker->staging + at * active->point_bytes);
}

static void scatter_task(void *argument, size_t index, unsigned thread)
{
    (void)thread;
    const active_batch *active = argument;
    const uint64_t at = index * COPY_TASK_POINTS;
    batch_scatter(active->batch, active->first + at, smaller(COPY_TASK_POINTS, active->count - at),
                  active->worker->staging + at * active->point_bytes);
}

typedef enum copy_direction { TO_CARD, FROM_CARD } copy_direction;

/* Copies the batch's affine points between the caller's memory and the card's spare buffer, as many
 * at a time as the staging buffer holds. */
static splug_status copy_points(active_batch *active, copy_direction direction)
{
    const fft_worker *w = active->worker;
    thread_pool *pool = w->call.context->pool;
    const uint64_t capacity = w->staging_bytes / active->point_bytes;
    for (active->first = 0; active->first < active->batch->points; active->first += capacity) {
        TRY(check_stop(active));
        active->count = smaller(capacity, active->batch->points - active->first);
        const gpu_address on_card = active->args.spare + active->first * active->point_bytes;
        const size_t bytes = active->count * active->point_bytes;
        const size_t tasks = divide_up(active->count, COPY_TASK_POINTS);
        if (direction == TO_CARD) {
            pool_run(pool, tasks, gather_task, active);
            TRY(gpu_upload(w->stream, on_card, w->staging, bytes, w->call.error));
            TRY(gpu_stream_synchronize(w->stream, w->call.error));
        } else {
            TRY(gpu_download(w->stream, w->staging, on_card, bytes, w->call.error));
            TRY(gpu_stream_synchronize(w->stream, w->call.error));
            pool_run(pool, tasks, scatter_task, active);
        }
    }
    return SPLUG_OK;
}

/* The most threads in one launch. Each thread of fft_multiply needs a table in the spare buffer. */
static uint64_t launch_threads(const fft_plan *plan, fft_kernel kernel, size_t point_bytes)
{
    if (kernel == FFT_MULTIPLY)
        return smaller(plan->wave_threads, plan->spare_bytes / (TABLE_POINTS * point_bytes));
    return kernel == FFT_STORE ? plan->wave_threads : plan->wave_threads * LIGHT_WAVES;
}

/* Does one operation on all the tiles that it applies to, in launches of about equal size. The
 * thread sleeps through each launch of multiplications, so a stop takes effect after at most one.
 */
static splug_status apply(active_batch *active, fft_operation operation, uint32_t stage)
{
    static const char *const names[FFT_KERNELS] = {"fft_load", "fft_multiply", "fft_combine",
                                                   "fft_store"};
    const fft_worker *w = active->worker;
    const fft_round round =
        plan_round(&w->call.context->card, active->batch, operation, stage, &active->args);
    const uint64_t most =
        launch_threads(w->plan, round.kernel, active->point_bytes) / POINT_THREADS;
    const uint64_t launches = divide_up(round.thread_blocks, most);
    for (uint64_t i = 0; i < launches; i++) {
        TRY(check_stop(active));
        const uint64_t first = round.thread_blocks * i / launches;
        const uint64_t end = round.thread_blocks * (i + 1) / launches;
        active->args.first_thread_block = (uint32_t)first;
        TRY(launch(&active->target, names[round.kernel], (grid){end - first, POINT_THREADS, 0},
                   &active->args));
        if (round.kernel == FFT_MULTIPLY) {
            TRY(gpu_event_record(w->launched, w->stream, w->call.error));
            TRY(gpu_event_synchronize(w->launched, w->call.error));
        }
    }
    return SPLUG_OK;
}

/* One pass of the transform at the top of this file. steps.h defines each operation. */
static splug_status transform_batch(active_batch *active)
{
    const bool first_pass = active->batch->pass == PASS_FIRST;
    const uint32_t stages = stage_count(active->batch);
    TRY(copy_points(active, TO_CARD));
    TRY(apply(active, STEP_LOAD, 0));

    /* Inverse transforms on two cosets: recover a and b from X. */
    if (first_pass) {
        TRY(apply(active, STEP_ADD_A_TO_B, 0));
        TRY(apply(active, STEP_SCALE_B, 0));
        TRY(apply(active, STEP_ADD_B_TO_A, 0));
        TRY(apply(active, STEP_SHIFT_B, 0));
    }

    /* A radix-2 transform down each column, by decimation in time: (u, v) -> (u + t v, u - t v). */
    for (uint32_t stage = 0; stage < stages; stage++) {
        TRY(apply(active, STEP_STAGE_TWIDDLES, stage));
        TRY(apply(active, STEP_BUTTERFLIES, stage));
        note_progress(active, stage + 1, stages + 1);
    }

    if (first_pass) {
        TRY(apply(active, STEP_PASS_TWIDDLES, 0));
    } else {
        /* Forward transforms on two cosets: make X from a and b. */
        TRY(apply(active, STEP_SHIFT_B, 0));
        TRY(apply(active, STEP_ADD_B_TO_A, 0));
        TRY(apply(active, STEP_SCALE_B, 0));
        TRY(apply(active, STEP_ADD_A_TO_B, 0));
    }

    TRY(apply(active, STEP_STORE, 0));
    note_progress(active, 1, 1);
    return copy_points(active, FROM_CARD);
}

/* The kernels lower one word on the card to the position of each bad point that they meet. */
static splug_status check_batch(active_batch *active, uint32_t *first_bad)
{
    const fft_worker *w = active->worker;
    const gpu_address verdict = active->args.first_bad;
    TRY(copy_points(active, TO_CARD));
    TRY(gpu_fill(w->stream, verdict, 0xff, sizeof *first_bad, w->call.error));
    TRY(apply(active, STEP_LOAD, 0));
    TRY(apply(active, STEP_SUBGROUP, 0));
    note_progress(active, 1, 1);
    TRY(gpu_download(w->stream, w->staging, verdict, sizeof *first_bad, w->call.error));
    TRY(gpu_stream_synchronize(w->stream, w->call.error));
    memcpy(first_bad, w->staging, sizeof *first_bad);
    return SPLUG_OK;
}

splug_status worker_process(fft_worker *worker, const fft_batch *batch, uint32_t *first_bad)
{
    const splug_fft_job *job = batch->tiles[0].job;
    const gpu_address spare = worker->memory + worker->plan->points_bytes;
    active_batch active = {.worker = worker,
                           .batch = batch,
                           .point_bytes = SPLUG_POINT_BYTES(job->curve, job->group),
                           .args = {.points = worker->memory,
                                    .spare = spare,
                                    .first_bad = spare + worker->plan->spare_bytes}};
    fill_group_constants(&active.args.constants, arith_group_get(job->curve, job->group));
    TRY(launcher_for(&worker->call, (unit_id){UNIT_GROUP_FFT, job->curve, job->group},
                     worker->stream, &active.target));
    *first_bad = NO_BAD_POINT;
    return batch->pass == PASS_CHECK ? check_batch(&active, first_bad) : transform_batch(&active);
}
