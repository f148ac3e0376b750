/* The steps of one MSM, in the order in which `pippenger` in msm.c takes them. kernels/msm.h
 * explains each. All but the last queue their work on the job's stream, and do not wait for it. */
#ifndef PLUGIN_GPU_MSM_JOB_H
#define PLUGIN_GPU_MSM_JOB_H

#include "plugin/gpu/lane.h"
#include "plugin/gpu/msm/plan.h"

#include "kernels/msm.h"

typedef struct queued_job {
    const splug_msm_job *args;
    job_plan plan;
    side_stream *side;
    gpu_address workspace;
    launcher stages, sums; /* The kernels on scalars and those on points, on the side stream. */
    uint64_t slice_count;  /* Queued so far. */
} queued_job;

/* The `count` scalars and bases of one of a job's terms, from `first` on. */
typedef struct slice_part {
    uint64_t term;
    uint64_t first;
    uint32_t count;
} slice_part;

typedef struct job_slice {
    slice_part parts[SLICE_PARTS];
    uint32_t part_count;
    uint32_t count; /* Of the scalars in all parts. */

    /* Where they lie on the card, as job_find_inputs sets it. See sort_args and accumulate_args. */
    sort_input inputs[SLICE_PARTS];
    gpu_address levels[SLICE_PARTS][TABLE_MAX_LEVELS];
} job_slice;

/* Clears the buckets, and the counters of the first sort. In: the job comes from schedule_job. */
splug_status job_begin(gpu_call *call, queued_job *job);

/* Moves on to the next slice, or returns false after the last. The first call takes all zeros. */
bool job_next_slice(const queued_job *job, job_slice *slice);

/* Makes the stream wait for the slice's scalars, and uploads its bases if they are on the host. At
 * most two slices of a job are in flight, so it first waits for the one before the last. */
splug_status job_find_inputs(const queued_job *job, job_slice *slice);

/* Splits the scalars into signed digits, and sorts a record for each digit by its bucket. */
splug_status job_sort_digits(const queued_job *job, const job_slice *slice);

/* Adds each record's point to its bucket, or to its thread's partial sum. */
splug_status job_accumulate(const queued_job *job, const job_slice *slice);

/* Adds the partial sums to their buckets, which ends the slice. */
splug_status job_merge(queued_job *job, const job_slice *slice);

/* Reduces each set of buckets to its sums T and S_k (kernels/msm.cu), and sends them to the host.
 */
splug_status job_reduce(const queued_job *job);

/* Waits for those sums, combines them, and writes the job's result. */
splug_status job_horner(const queued_job *job);

#endif
