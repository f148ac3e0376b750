/* A worker has a stream and buffers of its own, and takes one batch at a time through the card. */
#ifndef PLUGIN_GPU_GROUP_FFT_WORKER_H
#define PLUGIN_GPU_GROUP_FFT_WORKER_H

#include "plugin/gpu/group_fft/steps.h"
#include "plugin/gpu/launch.h"

#define NO_BAD_POINT UINT32_MAX

/* How the workers of a call report their progress, and are told to stop. */
typedef struct fft_signals {
    atomic_uint_fast64_t done; /* In batch_cost's units. */
    /* Batches of this pass or a later one end early, with SPLUG_CANCELLED. */
    _Atomic fft_pass stop_from;
} fft_signals;

typedef struct fft_worker {
    gpu_call call; /* With an error of its own. */
    const fft_plan *plan;
    fft_signals *signals;
    gpu_stream stream;
    gpu_event launched; /* Waiting for it sleeps. */
    gpu_address memory; /* Its part of plan_bytes: the Jacobian points, then the spare buffer. */
    char *staging;      /* Pinned. */
    size_t staging_bytes;
} fft_worker;

/* Checks or transforms the batch, as its pass says. The card must be current.
 * After a check, `first_bad` is the position of the batch's first bad point, or NO_BAD_POINT. */
splug_status worker_process(fft_worker *worker, const fft_batch *batch, uint32_t *first_bad);

#endif
