/* How a transform's stages are cut into passes. */
#ifndef PLUGIN_GPU_TRANSFORM_PLAN_H
#define PLUGIN_GPU_TRANSFORM_PLAN_H

#include "plugin/gpu/card.h"

#include "kernels/transform.h"

enum { MAX_PASSES = 6 };

typedef struct transform_plan {
    uint32_t pass_count;           /* At least 1. */
    pass_shape passes[MAX_PASSES]; /* From stage 0 up. */
    uint32_t threads;
    uint32_t shared_bytes;
    uint64_t blocks;
} transform_plan;

/* For `batch` transforms, at least one, that lie one after another. Only with a batch of several
 * may the last tile reach past the end. */
transform_plan plan_transform(const card_facts *card, uint32_t log2_size, uint64_t batch);

#endif
