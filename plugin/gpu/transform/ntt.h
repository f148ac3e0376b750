/* One batch of transforms, in any direction and order, on the lane's queue. */
#ifndef PLUGIN_GPU_TRANSFORM_NTT_H
#define PLUGIN_GPU_TRANSFORM_NTT_H

#include "plugin/gpu/lane.h"

/* As splug_ntt_args, but between any two places on the card. */
typedef struct ntt_job {
    gpu_address input, output;
    uint64_t batch;
    const void *root;
    const void *shift; /* NULL for 1. */
    uint32_t curve;
    uint32_t log2_size;
    uint32_t direction;
    uint32_t input_order, output_order;
} ntt_job;

/* `poly` is the curve's polynomial unit. It takes its twiddles before it changes the output. */
splug_status ntt_queue(const launcher *poly, const ntt_job *job);

splug_status reorder_queue(const launcher *poly, gpu_address output, gpu_address input,
                           uint32_t log2_size, uint64_t batch);

#endif
