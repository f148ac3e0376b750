/* Making, reading and freeing vectors. */
#include "plugin/gpu/lane.h"

#include "kernels/upload.h"

#include <string.h>

splug_status vector_written(gpu_call *call, splug_vector *vector)
{
    ((gpu_vector *)vector)->narrow_count = 0;
    return gpu_event_record(((gpu_vector *)vector)->written, call->lane->queue.stream, call->error);
}

splug_status scale_scalars(const launcher *stages, gpu_address output, gpu_address input,
                           uint64_t count, const uint64_t factor[SCALAR_LIMBS])
{
    scale_args args = {.input = input, .output = output, .count = (uint32_t)count};
    memcpy(args.factor, factor, sizeof args.factor);
    return launch(stages, "scale", grid_over(count, UPLOAD_THREADS), &args);
}

static splug_status create(gpu_call *call, const void *made)
{
    gpu_vector *vector = (gpu_vector *)made;
    const uint64_t bytes = vector->head.count * element_bytes(vector->head.type);
    TRY(device_allocate(call, bytes, true, &vector->block));
    TRY(gpu_event_create(GPU_SPIN, &vector->written, call->error));
    if (bytes > 0)
        TRY(gpu_fill(call->lane->queue.stream, vector->block.address, 0, bytes, call->error));
    return vector_written(call, &vector->head);
}

splug_status backend_vector_create(splug_lane *lane, const splug_vector_args *args,
                                   splug_vector **made, splug_error *error)
{
    gpu_vector *vector = calloc(1, sizeof *vector);
    if (!vector)
        return FAIL_HOST_MEMORY(error);
    vector->head = (splug_vector){lane, args->type, args->curve, args->count};
    const splug_status status = run_on_lane(lane, create, vector, error);
    if (status == SPLUG_OK)
        *made = &vector->head;
    else
        backend_vector_free(&vector->head);
    return status;
}

static void release(gpu_context *context, void *handle)
{
    gpu_vector *vector = handle;
    device_free(context, &vector->block);
    gpu_event_destroy(vector->written);
}

void backend_vector_free(splug_vector *vector)
{
    clean_up(vector->lane->context, release, vector);
    free(vector);
}

/* The kernel writes straight into the pinned buffer, so this takes no memory on the card. */
static splug_status read_montgomery(gpu_call *call, const splug_read_args *args)
{
    const uint64_t most = STAGING_BYTES / SPLUG_SCALAR_BYTES;
    const uint64_t *r_squared = arith_curve_get(args->vector->curve)->fr.prime.r_squared;
    channel *queue = &call->lane->queue;
    launcher stages;
    TRY(stages_launcher(call, args->vector->curve, &stages));
    for (uint64_t done = 0; done < args->count; done += most) {
        const uint64_t count = smaller(most, args->count - done);
        void *buffer;
        TRY(channel_take(call, queue, count * SPLUG_SCALAR_BYTES, &buffer));
        TRY(scale_scalars(&stages, (uintptr_t)buffer,
                          vector_address(args->vector, args->offset + done), count, r_squared));
        TRY(gpu_stream_synchronize(queue->stream, call->error));
        copy_in_parallel(call->context, (char *)args->target + done * SPLUG_SCALAR_BYTES, buffer,
                         count * SPLUG_SCALAR_BYTES);
    }
    return SPLUG_OK;
}

static splug_status read_vector(gpu_call *call, const void *data)
{
    const splug_read_args *args = data;
    if (args->form == SPLUG_MONTGOMERY)
        TRY(read_montgomery(call, args));
    else
        TRY(channel_download(call, &call->lane->queue, args->target,
                             vector_address(args->vector, args->offset),
                             args->count * element_bytes(args->vector->type)));
    return end_stage(call, "download");
}

splug_status backend_read(splug_lane *lane, const splug_read_args *args, splug_error *error)
{
    return run_on_lane(lane, read_vector, args, error);
}
