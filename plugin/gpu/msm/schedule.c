/* Finds streams and memory for the jobs of an `msm` call; see schedule.h. */
#include "plugin/gpu/msm/schedule.h"

#include "plugin/gpu/msm/bases.h"

#include <string.h>

/* With less room than this for each, jobs gain more from long slices than from overlapping. */
#define ROOM_FOR_A_STREAM (512 * MEBIBYTE)

static gpu_bases *bases_of(const splug_msm_term *term)
{
    return (gpu_bases *)term->bases;
}

static void for_all_bases(const msm_schedule *schedule, void (*act)(gpu_context *, cached *))
{
    for (const splug_msm_job *job = schedule->args->jobs;
         job < schedule->args->jobs + schedule->args->job_count; job++)
        for (uint64_t i = 0; i < job->term_count; i++)
            act(schedule->call->context, &bases_of(&job->terms[i])->cache);
}

/* What a job's plan depends on. Its terms add into the same buckets, so their tables serve only
 * if all have the same window width, and then at the widest of their strides.
 *
 * In: the bases are pinned. */
static job_shape shape_of(const msm_schedule *schedule, const splug_msm_job *job)
{
    job_shape shape = {job->curve, job->group, .wave = schedule->waves[job->curve][job->group],
                       .card_is_busy = schedule->card_is_busy,
                       .pair_wave = schedule->pair_waves[job->curve][job->group]};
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
        const gpu_vector *scalars = (const gpu_vector *)term->scalars;
        shape.count += term->count;
        shape.narrow_count += scalars->narrow_count * term->count / scalars->head.count;
        shape.longest_term = larger(shape.longest_term, term->count);
        shape.streamed |= bases_of(term)->level_count == 0;
    }
    return shape;
}

/* Spreads the jobs over that many streams, each with an equal part of `room`, and returns the
 * workspace that they then need. That exceeds `room` where even the smallest plans do not fit. */
static uint64_t plan_on_streams(msm_schedule *schedule, uint32_t stream_count, uint64_t room)
{
    schedule->stream_count = stream_count;
    schedule->stream_room = room / stream_count;
    memset(schedule->stream_bytes, 0, sizeof schedule->stream_bytes);
    for (uint64_t i = 0; i < schedule->args->job_count; i++) {
        const job_shape shape = shape_of(schedule, &schedule->args->jobs[i]);
        uint64_t *bytes = &schedule->stream_bytes[i % stream_count];
        if (shape.count > 0)
            *bytes = larger(
                *bytes,
                plan_job(&schedule->call->context->card, &shape, schedule->stream_room).bytes);
    }
    uint64_t total = 0;
    for (uint32_t i = 0; i < stream_count; i++)
        total += schedule->stream_bytes[i];
    return total;
}

/* Chooses the number of streams for `room` bytes, and returns the workspace that they need. */
static uint64_t plan_within(msm_schedule *schedule, uint64_t room)
{
    const uint32_t most = (uint32_t)smaller(schedule->args->job_count, SIDE_STREAMS);
    const uint64_t unhindered = plan_on_streams(schedule, most, UINT64_MAX);
    if (unhindered <= room)
        return unhindered;
    return plan_on_streams(schedule, (uint32_t)larger(smaller(room / ROOM_FOR_A_STREAM, most), 1),
                           room);
}

/* Claims a workspace of at most the lane's fraction of the budget. Any bases may lose table
 * levels or leave the card to make room for it, even this call's own. So they are unpinned while
 * room is made, and the plans are then made again. Where the card has less memory than the
 * budget promised, it tries again with thinner tables, then with smaller plans, and last with
 * bases on the host.
 *
 * Out: on success the bases are pinned, and the workspace suits the plans for them as they now
 * are. */
static splug_status claim_workspace(msm_schedule *schedule)
{
    gpu_context *context = schedule->call->context;
    scratch *working = &schedule->call->lane->working;
    uint64_t limit = memory_largest_block(workspace_limit(context->memory.budget));
    cached_hold(schedule->call, &working->head);
    for (;;) {
        for_all_bases(schedule, cached_pin);
        uint64_t bytes = plan_within(schedule, limit);
        if (bytes <= working->block.bytes)
            return SPLUG_OK;
        for_all_bases(schedule, cached_unpin);
        scratch_room(context, working, bytes, LOSS_RESIDENCE);

        for_all_bases(schedule, cached_pin);
        const uint64_t room = smaller(limit, scratch_room(context, working, 0, LOSS_DEPTH));
        bytes = plan_within(schedule, room);
        const splug_status status = scratch_claim(schedule->call, working, bytes);
        if (status == SPLUG_OK)
            return SPLUG_OK;
        for_all_bases(schedule, cached_unpin);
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

splug_status schedule_open(gpu_call *call, const splug_msm_args *args, msm_schedule *schedule)
{
    *schedule = (msm_schedule){.call = call, .args = args};
    for (const splug_msm_job *job = args->jobs; job < args->jobs + args->job_count; job++) {
        for (uint64_t i = 0; i < job->term_count; i++) {
            const splug_msm_term *term = &job->terms[i];
            if (term->count == 0)
                continue;
            schedule->scalar_count += term->count;
            uint32_t *wave = &schedule->waves[job->curve][job->group];
            if (*wave == 0) {
                launcher sums;
                TRY(launcher_for(call, (unit_id){UNIT_MSM, job->curve, job->group}, NULL, &sums));
                TRY(resident_blocks(&sums, "accumulate", grid_over(1, ACCUMULATE_THREADS), wave));
                *wave *= ACCUMULATE_THREADS;
                uint32_t pair_blocks = 0;
                if (job->group == SPLUG_G2)
                    TRY(resident_blocks(&sums, "add_pairs", grid_over(1, PAIR_THREADS),
                                        &pair_blocks));
                schedule->pair_waves[job->curve][job->group] = pair_blocks * PAIR_THREADS;
            }
        }
    }
    TRY(bases_restore(call, args, schedule->scalar_count));
    TRY(claim_workspace(schedule));
    schedule->card_is_busy = call->context->running_sums++ > 0;
    return SPLUG_OK;
}

void schedule_close(const msm_schedule *schedule)
{
    schedule->call->context->running_sums--;
    for_all_bases(schedule, cached_unpin);
}

queued_job schedule_job(const msm_schedule *schedule, uint64_t index)
{
    const gpu_call *call = schedule->call;
    const splug_msm_job *args = &schedule->args->jobs[index];
    const job_shape shape = shape_of(schedule, args);
    const uint64_t stream = index % schedule->stream_count;
    queued_job job = {.args = args,
                      .plan = plan_job(&call->context->card, &shape, schedule->stream_room),
                      .side = &call->lane->side_streams[stream],
                      .workspace = call->lane->working.block.address};
    for (uint64_t i = 0; i < stream; i++)
        job.workspace += schedule->stream_bytes[i];
    return job;
}
