/* Twiddle tables, which all lanes of a context share and which give way when room is needed. */
#ifndef PLUGIN_GPU_TRANSFORM_TWIDDLES_H
#define PLUGIN_GPU_TRANSFORM_TWIDDLES_H

#include "plugin/gpu/launch.h"

/* See twiddle_args. It has no padding, since keys are compared as bytes. */
typedef struct twiddle_key {
    uint64_t root[SCALAR_LIMBS]; /* In Montgomery form, like the next. */
    uint64_t shift[SCALAR_LIMBS];
    uint32_t curve;
    uint32_t log2_size;
} twiddle_key;

/* Finds or makes the table, which the call then holds. */
splug_status twiddles_get(gpu_call *call, const twiddle_key *key, gpu_address *table);

void twiddles_free_all(gpu_context *context);

#endif
