/* A plan of the word_ntt extension: the kernels for its modulus, and its twiddles. */
#ifndef PLUGIN_GPU_WORD_NTT_PLAN_H
#define PLUGIN_GPU_WORD_NTT_PLAN_H

#include "plugin/common/word_ntt.h"
#include "plugin/gpu/launch.h"
#include "plugin/gpu/word_ntt/passes.h"

typedef struct gpu_word_plan {
    splug_word_plan head;
    gpu_module module;
    device_block twiddles;
    gpu_address near[2], far[2]; /* By direction; see kernels/word_ntt.h. */
    uint64_t scale;              /* 1/n, in Montgomery form. */
    word_passes passes;
} gpu_word_plan;

#endif
