/* The rounds of a batch. In each, one kernel does a step for those tiles that have one. */
#ifndef PLUGIN_GPU_GROUP_FFT_STEPS_H
#define PLUGIN_GPU_GROUP_FFT_STEPS_H

#include "plugin/gpu/group_fft/batch.h"

typedef enum fft_kernel { FFT_LOAD, FFT_MULTIPLY, FFT_COMBINE, FFT_STORE, FFT_KERNELS } fft_kernel;

typedef struct fft_round {
    fft_kernel kernel;
    uint32_t thread_blocks; /* May be 0. */
} fft_round;

uint32_t round_count(const fft_batch *batch);

/* Fills the steps of `args`. */
fft_round plan_round(const fft_batch *batch, uint32_t index, fft_args *args);

/* About how many products the batch takes, in units that are alike for all groups. */
uint64_t batch_cost(const fft_batch *batch);

#endif
