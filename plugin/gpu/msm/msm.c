/* The entry `msm`. kernels/msm.h explains the method, and pippenger below is its outline.
 *
 * A call has several jobs, each of which gives one sum. A job has one or more terms, each a range
 * of scalars with its bases, and a term is cut into slices that fit the workspace. schedule.c finds
 * streams and memory for the jobs, plan.c chooses their windows, and job.c launches each step. */
#include "plugin/gpu/msm/schedule.h"

#include <string.h>

static bool is_empty(const splug_msm_job *job)
{
    for (uint64_t i = 0; i < job->term_count; i++)
        if (job->terms[i].count > 0)
            return false;
    return true;
}

static splug_status report_progress(const msm_schedule *schedule, uint64_t scalars_done)
{
    const splug_msm_args *args = schedule->args;
    if (args->progress &&
        args->progress(args->progress_user, scalars_done, larger(schedule->scalar_count, 1)))
        return FAIL_CANCELLED(schedule->call->error);
    return SPLUG_OK;
}

/* Computes every job's sum by Pippenger's bucket method.
 *
 * The steps up to job_reduce only queue work on the job's stream, whereas job_horner waits for it.
 * So job_horner is put off until the stream is needed again or all jobs are queued, and meanwhile
 * the jobs on different streams overlap. */
static splug_status pippenger(const msm_schedule *schedule)
{
    gpu_call *call = schedule->call;
    queued_job on_stream[SIDE_STREAMS] = {0};
    uint64_t scalars_done = 0;
    TRY(report_progress(schedule, scalars_done));

    for (uint64_t i = 0; i < schedule->args->job_count; i++) {
        const splug_msm_job *args = &schedule->args->jobs[i];
        if (is_empty(args)) {
            memset(args->sum, 0, SPLUG_POINT_BYTES(args->curve, args->group));
            continue;
        }
        queued_job *job = &on_stream[i % schedule->stream_count];
        if (job->args)
            TRY(job_horner(job));
        *job = schedule_job(schedule, i);

        TRY(job_begin(call, job)); /* Every bucket becomes infinity. */
        for (job_slice slice = {0}; job_next_slice(job, &slice);) {
            TRY(job_find_inputs(job, &slice));
            TRY(job_sort_digits(job, &slice)); /* Scalars to signed digits, sorted by bucket. */
            TRY(job_accumulate(job, &slice));  /* Each digit's point into its bucket. */
            TRY(job_merge(job, &slice));       /* The buckets that several threads added to. */
            scalars_done += slice.count;
            TRY(report_progress(schedule, scalars_done));
        }
        TRY(job_reduce(job)); /* Each set of buckets to one point for each bit of a window. */
    }
    for (uint32_t i = 0; i < schedule->stream_count; i++)
        if (on_stream[i].args)
            TRY(job_horner(&on_stream[i])); /* Those points to the sum, on the host. */
    return gpu_stream_synchronize(call->lane->queue.stream, call->error);
}

static splug_status msm(gpu_call *call, const void *args)
{
    msm_schedule schedule;
    TRY(schedule_open(call, args, &schedule));
    call->short_of_memory = false;
    const splug_status status = pippenger(&schedule);
    schedule_close(&schedule);
    return status;
}

splug_status backend_msm(splug_lane *lane, const splug_msm_args *args, splug_error *error)
{
    return run_on_lane(lane, msm, args, error);
}
