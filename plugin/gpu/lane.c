/* Makes and destroys a lane's streams, and waits for its queue. */
#include "plugin/gpu/lane.h"

void wait_for_lane(const gpu_lane *lane)
{
    wait_for_stream(lane->queue.stream);
    for (int i = 0; i < SIDE_STREAMS; i++)
        wait_for_stream(lane->side_streams[i].stream);
}

bool any_lane_is_busy(gpu_context *context)
{
    pthread_mutex_lock(&context->lane_lock);
    const gpu_lane *lane = context->lanes;
    while (lane && !gpu_stream_is_busy(lane->queue.stream))
        lane = lane->next;
    pthread_mutex_unlock(&context->lane_lock);
    return lane != NULL;
}

static void list_lane(gpu_context *context, gpu_lane *lane)
{
    pthread_mutex_lock(&context->lane_lock);
    lane->next = context->lanes;
    context->lanes = lane;
    pthread_mutex_unlock(&context->lane_lock);
}

static void unlist_lane(gpu_context *context, const gpu_lane *lane)
{
    pthread_mutex_lock(&context->lane_lock);
    gpu_lane **link = &context->lanes;
    while (*link && *link != lane)
        link = &(*link)->next;
    if (*link)
        *link = lane->next;
    pthread_mutex_unlock(&context->lane_lock);
}

static splug_status open_side_stream(gpu_call *call, int rank, side_stream *side)
{
    TRY(gpu_event_create(GPU_SPIN, &side->arrived, call->error));
    TRY(gpu_event_create(GPU_SPIN, &side->done[0], call->error));
    TRY(gpu_event_create(GPU_SPIN, &side->done[1], call->error));
    return gpu_stream_create(rank, &side->stream, call->error);
}

static void close_side_stream(side_stream *side)
{
    pinned_free(&side->results);
    gpu_event_destroy(side->arrived);
    gpu_event_destroy(side->done[0]);
    gpu_event_destroy(side->done[1]);
    gpu_stream_destroy(side->stream);
}

/* The queue comes first, since the last sum waits for it. Earlier side streams come before later
 * ones, so that a job's narrow last steps run beside the next job's wide ones. */
static splug_status open_lane(gpu_call *call, const void *made)
{
    gpu_lane *lane = (gpu_lane *)made;
    TRY(channel_open(call, &lane->queue));
    for (int i = 0; i < SIDE_STREAMS; i++)
        TRY(open_side_stream(call, 1 + i, &lane->side_streams[i]));
    list_lane(call->context, lane);
    return SPLUG_OK;
}

splug_status backend_lane_create(splug_context *context, splug_lane **made, splug_error *error)
{
    gpu_lane *lane = calloc(1, sizeof *lane);
    if (!lane)
        return FAIL_HOST_MEMORY(error);
    lane->head.context = context;
    scratch_init((gpu_context *)context, &lane->spare);
    scratch_init((gpu_context *)context, &lane->working);
    const splug_status status = run_in_context(context, open_lane, lane, error);
    if (status == SPLUG_OK)
        *made = &lane->head;
    else
        backend_lane_destroy(&lane->head);
    return status;
}

static void close_lane(gpu_context *context, void *handle)
{
    gpu_lane *lane = handle;
    wait_for_lane(lane);
    unlist_lane(context, lane);
    scratch_destroy(context, &lane->spare);
    scratch_destroy(context, &lane->working);
    for (int i = 0; i < SIDE_STREAMS; i++)
        close_side_stream(&lane->side_streams[i]);
    channel_close(&lane->queue);
}

void backend_lane_destroy(splug_lane *lane)
{
    clean_up(lane->context, close_lane, lane);
    free(lane);
}

static splug_status drain(gpu_call *call, const void *unused)
{
    (void)unused;
    return gpu_stream_synchronize(call->lane->queue.stream, call->error);
}

splug_status backend_wait(splug_lane *lane, splug_error *error)
{
    return run_on_lane(lane, drain, NULL, error);
}
