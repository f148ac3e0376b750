/* Lanes and their vectors. */
#ifndef PLUGIN_GPU_LANE_H
#define PLUGIN_GPU_LANE_H

#include "plugin/gpu/launch.h"
#include "plugin/gpu/staging.h"

/* A proof has three sums, and each gets a stream. */
enum { SIDE_STREAMS = 3 };

/* Where one job of a blocking call runs, beside the lane's queue and the other jobs. */
typedef struct side_stream {
    gpu_stream stream;
    gpu_event arrived; /* Of what was last uploaded for it. */
    gpu_event done[2]; /* Of its last two pieces of work. */
    pinned results;
} side_stream;

typedef struct gpu_lane {
    splug_lane head;
    struct gpu_lane *next; /* In the context's list. */
    channel queue;         /* All queued work runs on its stream, in order. */
    scratch spare;         /* For queued work. */
    scratch working;       /* For blocking calls, which may overlap the queue's tail. */
    side_stream side_streams[SIDE_STREAMS];
} gpu_lane;

/* Waits for all its streams, as wait_for_stream does. */
void wait_for_lane(const gpu_lane *lane);

/* Whether any lane has queued work that has not ended. */
bool any_lane_is_busy(gpu_context *context);

/* Scalars are kept plain and below r. */
typedef struct gpu_vector {
    splug_vector head;
    device_block block;
    gpu_event written; /* After it the queue changes the vector no more. */

    /* For planning sums: the scalars have about as many digits as if this many were 0 or 1 and the
     * rest full width. It counts only what the last change, a `write`, put there. */
    uint64_t narrow_count;
} gpu_vector;

static inline gpu_address vector_address(const splug_vector *vector, uint64_t offset)
{
    return ((const gpu_vector *)vector)->block.address + offset * element_bytes(vector->type);
}

/* Follows all work that is queued to change a vector, so that other streams can wait for it. */
splug_status vector_written(gpu_call *call, splug_vector *vector);

/* The kernels that need only Fr, on the lane's queue. */
static inline splug_status stages_launcher(gpu_call *call, uint32_t curve, launcher *result)
{
    return launcher_for(call, (unit_id){UNIT_STAGES, curve, 0}, call->lane->queue.stream, result);
}

/* Queues output[i] = input[i] * factor / R. */
splug_status scale_scalars(const launcher *stages, gpu_address output, gpu_address input,
                           uint64_t count, const uint64_t factor[SCALAR_LIMBS]);

#endif
