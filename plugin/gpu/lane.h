/* Lanes and their vectors. */
#ifndef PLUGIN_GPU_LANE_H
#define PLUGIN_GPU_LANE_H

#include "plugin/gpu/launch.h"
#include "plugin/gpu/staging.h"

/* A proof has three sums, and each gets a stream. */
enum { LANE_TRACKS = 3 };

/* Where one job of a blocking call runs, beside the lane's queue and the other jobs. */
typedef struct track {
    cu_stream stream;
    cu_event arrived; /* Of what was last uploaded for it. */
    cu_event done[2]; /* Of its last two pieces of work. */
    pinned results;
} track;

typedef struct cuda_lane {
    splug_lane head;
    channel queue;   /* All queued work runs on its stream, in order. */
    scratch spare;   /* For queued work. */
    scratch working; /* For blocking calls, which may overlap the queue's tail. */
    track tracks[LANE_TRACKS];
} cuda_lane;

/* Scalars are kept plain and below r. */
typedef struct cuda_vector {
    splug_vector head;
    device_block block;
    cu_event written; /* After it the queue changes the vector no more. */
} cuda_vector;

static inline cu_address vector_address(const splug_vector *vector, uint64_t offset)
{
    return ((const cuda_vector *)vector)->block.address + offset * element_bytes(vector->type);
}

/* Follows all work that is queued to change a vector, so that other streams can wait for it. */
splug_status vector_written(cuda_call *call, splug_vector *vector);

/* The kernels that need only Fr, on the lane's queue. */
static inline splug_status stages_launcher(cuda_call *call, uint32_t curve, launcher *result)
{
    return launcher_for(call, (unit_id){UNIT_STAGES, curve, 0}, call->lane->queue.stream, result);
}

/* Queues output[i] = input[i] * factor / R. */
splug_status scale_scalars(const launcher *stages, cu_address output, cu_address input,
                           uint64_t count, const uint64_t factor[SCALAR_LIMBS]);

#endif
