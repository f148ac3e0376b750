/* Gives the jobs of one `msm` call their streams, their workspace and their plans. */
#ifndef PLUGIN_GPU_MSM_SCHEDULE_H
#define PLUGIN_GPU_MSM_SCHEDULE_H

#include "plugin/gpu/msm/job.h"

/* Job i goes to side stream i % stream_count. Each stream has its own part of the lane's workspace,
 * which its jobs use one after another. */
typedef struct msm_schedule {
    gpu_call *call;
    const splug_msm_args *args;
    uint64_t scalar_count; /* Over all jobs. */
    bool card_is_busy;     /* See job_shape. */
    uint32_t stream_count;
    uint64_t stream_room;                /* The bytes that a job's plan should keep within. */
    uint64_t stream_bytes[SIDE_STREAMS]; /* The largest workspace among each stream's jobs. */
    uint32_t waves[ARITH_CURVES + 1][SPLUG_G2 + 1]; /* By curve and group; see segment_shape. */
    uint32_t pair_waves[ARITH_CURVES + 1][SPLUG_G2 + 1];
} msm_schedule;

/* Loads the kernels and claims the workspace. On success all the call's bases are pinned, so that
 * their tables stay as the plans assume, until schedule_close. */
splug_status schedule_open(gpu_call *call, const splug_msm_args *args, msm_schedule *schedule);

void schedule_close(const msm_schedule *schedule);

/* Job `index`, ready for job_begin. In: it has at least one scalar. */
queued_job schedule_job(const msm_schedule *schedule, uint64_t index);

#endif
