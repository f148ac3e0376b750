/* The entry `msm`: finds room for a batch of jobs, and runs them side by side. */
#include "plugin/gpu/msm/bases.h"
#include "plugin/gpu/msm/job.h"

#include <string.h>

/* With less room than this for each, jobs gain more from long slices than from overlapping. */
#define ROOM_FOR_A_TRACK (512 * MEBIBYTE)

typedef struct batch {
    gpu_call *call;
    const splug_msm_args *args;
    uint64_t done, total; /* In scalars. */
    uint32_t track_count;
    uint64_t track_room;
    uint64_t track_bytes[SIDE_STREAMS];
    uint32_t waves[ARITH_CURVES + 1][SPLUG_G2 + 1];
    running_job running[SIDE_STREAMS];
} batch;

static gpu_bases *bases_of(const splug_msm_term *term)
{
    return (gpu_bases *)term->bases;
}

static void for_all_bases(const batch *b, void (*act)(gpu_context *, cached *))
{
    for (const splug_msm_job *job = b->args->jobs; job < b->args->jobs + b->args->job_count; job++)
        for (uint64_t i = 0; i < job->term_count; i++)
            act(b->call->context, &bases_of(&job->terms[i])->cache);
}

static splug_status prepare_term(batch *b, const splug_msm_job *job, const splug_msm_term *term)
{
    b->total += term->count;
    uint32_t *wave = &b->waves[job->curve][job->group];
    if (*wave == 0) {
        launcher sums;
        TRY(launcher_for(b->call, (unit_id){UNIT_MSM, job->curve, job->group}, NULL, &sums));
        TRY(resident_blocks(&sums, "accumulate", grid_over(1, ACCUMULATE_THREADS), wave));
        *wave *= ACCUMULATE_THREADS;
    }
    return bases_revive(b->call, bases_of(term));
}

static splug_status prepare(batch *b)
{
    for (const splug_msm_job *job = b->args->jobs; job < b->args->jobs + b->args->job_count; job++)
        for (uint64_t i = 0; i < job->term_count; i++)
            if (job->terms[i].count > 0)
                TRY(prepare_term(b, job, &job->terms[i]));
    return SPLUG_OK;
}

/* In: the bases are pinned. Tables serve a job only where all its terms have one width. */
static job_shape shape_of(const batch *b, const splug_msm_job *job)
{
    job_shape shape = {job->curve, job->group, .wave = b->waves[job->curve][job->group]};
    for (uint64_t i = 0; i < job->term_count; i++) {
        const splug_msm_term *term = &job->terms[i];
        if (term->count == 0)
            continue;
        const table_shape table = bases_of(term)->table;
        if (shape.count == 0)
            shape.table = table;
        else if (shape.table.window_bits != table.window_bits)
            shape.table.window_bits = 0;
        shape.table.stride_log2 = (uint32_t)larger(shape.table.stride_log2, table.stride_log2);
        shape.count += term->count;
        shape.longest_term = larger(shape.longest_term, term->count);
        shape.streamed |= bases_of(term)->level_count == 0;
    }
    return shape;
}

/* Returns the workspace that the jobs need on so many streams, each with an equal part of `room`.
 */
static uint64_t divide(batch *b, uint32_t track_count, uint64_t room)
{
    b->track_count = track_count;
    b->track_room = room / track_count;
    memset(b->track_bytes, 0, sizeof b->track_bytes);
    for (uint64_t i = 0; i < b->args->job_count; i++) {
        const job_shape shape = shape_of(b, &b->args->jobs[i]);
        uint64_t *bytes = &b->track_bytes[i % track_count];
        if (shape.count > 0)
            *bytes = larger(*bytes, plan_job(&b->call->context->card, &shape, b->track_room).bytes);
    }
    uint64_t total = 0;
    for (uint32_t i = 0; i < track_count; i++)
        total += b->track_bytes[i];
    return total;
}

static uint64_t plan_within(batch *b, uint64_t room)
{
    const uint32_t most = (uint32_t)smaller(b->args->job_count, SIDE_STREAMS);
    const uint64_t unhindered = divide(b, most, UINT64_MAX);
    if (unhindered <= room)
        return unhindered;
    return divide(b, (uint32_t)larger(smaller(room / ROOM_FOR_A_TRACK, most), 1), room);
}

/* Out: on success the bases are pinned, and the workspace suits the plans for them as they are.
 *
 * Any bases, the batch's own too, give way for the lane's share of the budget, so they are let go
 * while room is made. Where the card has less than the budget promised, plans grow leaner. */
static splug_status claim_workspace(batch *b)
{
    gpu_context *context = b->call->context;
    scratch *working = &b->call->lane->working;
    uint64_t limit = memory_largest_block(workspace_share(context->memory.budget));
    cached_hold(b->call, &working->head);
    for (;;) {
        for_all_bases(b, cached_pin);
        uint64_t bytes = plan_within(b, limit);
        if (bytes <= working->block.bytes)
            return SPLUG_OK;
        for_all_bases(b, cached_unpin);
        scratch_room(context, working, bytes, LOSS_RESIDENCE);

        for_all_bases(b, cached_pin);
        const uint64_t room = smaller(limit, scratch_room(context, working, 0, LOSS_DEPTH));
        bytes = plan_within(b, room);
        const splug_status status = scratch_claim(b->call, working, bytes);
        if (status == SPLUG_OK)
            return SPLUG_OK;
        for_all_bases(b, cached_unpin);
        if (status != SPLUG_OUT_OF_MEMORY)
            return status;
        if (memory_shrink_one(context, LOSS_DEPTH))
            continue;
        if (bytes <= room)
            limit = bytes / 2;
        else if (!memory_shrink_one(context, LOSS_RESIDENCE))
            return status;
    }
}

static splug_status report(const batch *b)
{
    const splug_msm_args *args = b->args;
    if (args->progress && args->progress(args->progress_user, b->done, larger(b->total, 1)))
        return FAIL_CANCELLED(b->call->error);
    return SPLUG_OK;
}

static splug_status queue_job(batch *b, running_job *job)
{
    TRY(job_begin(b->call, job));
    for (uint64_t i = 0; i < job->args->term_count; i++) {
        const splug_msm_term *term = &job->args->terms[i];
        for (uint64_t first = 0; first < term->count;) {
            const uint64_t left = term->count - first;
            const uint32_t count = (uint32_t)divide_up(left, divide_up(left, job->plan.slice));
            TRY(job_add_slice(job, term, first, count));
            first += count;
            b->done += count;
            TRY(report(b));
        }
    }
    return job_reduce(job);
}

static splug_status free_side_stream(running_job *job)
{
    if (job->args)
        TRY(job_finish(job));
    job->args = NULL;
    return SPLUG_OK;
}

static splug_status start_job(batch *b, const splug_msm_job *args, uint32_t index)
{
    const job_shape shape = shape_of(b, args);
    if (shape.count == 0) {
        memset(args->sum, 0, SPLUG_POINT_BYTES(args->curve, args->group));
        return SPLUG_OK;
    }
    running_job *job = &b->running[index];
    TRY(free_side_stream(job));
    job->args = args;
    job->plan = plan_job(&b->call->context->card, &shape, b->track_room);
    job->side = &b->call->lane->side_streams[index];
    job->workspace = b->call->lane->working.block.address;
    for (uint32_t i = 0; i < index; i++)
        job->workspace += b->track_bytes[i];
    return queue_job(b, job);
}

static splug_status run_jobs(batch *b)
{
    TRY(report(b));
    for (uint64_t i = 0; i < b->args->job_count; i++)
        TRY(start_job(b, &b->args->jobs[i], (uint32_t)(i % b->track_count)));
    for (uint32_t i = 0; i < b->track_count; i++)
        TRY(free_side_stream(&b->running[i]));
    return gpu_stream_synchronize(b->call->lane->queue.stream, b->call->error);
}

static splug_status msm(gpu_call *call, const void *args)
{
    batch b = {.call = call, .args = args};
    TRY(prepare(&b));
    TRY(claim_workspace(&b));
    call->short_of_memory = false;
    const splug_status status = run_jobs(&b);
    for_all_bases(&b, cached_unpin);
    return status;
}

splug_status backend_msm(splug_lane *lane, const splug_msm_args *args, splug_error *error)
{
    return run_on_lane(lane, msm, args, error);
}
