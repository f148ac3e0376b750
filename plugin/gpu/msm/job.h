/* One sum, running on one stream by its plan. */
#ifndef PLUGIN_GPU_MSM_JOB_H
#define PLUGIN_GPU_MSM_JOB_H

#include "plugin/gpu/lane.h"
#include "plugin/gpu/msm/plan.h"

typedef struct running_job {
    const splug_msm_job *args; /* NULL while the stream is free. */
    job_plan plan;
    side_stream *side;
    gpu_address workspace;
    launcher stages, sums; /* On the side stream. */
    uint64_t slice_count;  /* Queued so far. */
} running_job;

/* In: the first four fields are set, and the job's bases are pinned. */
splug_status job_begin(gpu_call *call, running_job *job);

/* Queues `count` elements of a term, from `first` on. It waits while two slices are in flight. */
splug_status job_add_slice(running_job *job, const splug_msm_term *term, uint64_t first,
                           uint32_t count);

/* Queues the reduction. */
splug_status job_reduce(running_job *job);

/* Waits for it, and writes the sum. */
splug_status job_finish(running_job *job);

#endif
