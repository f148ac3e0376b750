#include "plugin/gpu/lane.h"

static splug_status open_track(cuda_call *call, int rank, track *way)
{
    TRY(event_create(call, &way->arrived));
    TRY(event_create(call, &way->done[0]));
    TRY(event_create(call, &way->done[1]));
    return stream_create(call, rank, &way->stream);
}

static void close_track(track *way)
{
    pinned_free(&way->results);
    event_destroy(way->arrived);
    event_destroy(way->done[0]);
    event_destroy(way->done[1]);
    stream_destroy(way->stream);
}

/* The queue comes first, since the last sum waits for it. Earlier tracks come before later ones, so
 * that a job's narrow last steps run beside the next job's wide ones. */
static splug_status open_lane(cuda_call *call, const void *made)
{
    cuda_lane *lane = (cuda_lane *)made;
    TRY(channel_open(call, &lane->queue));
    for (int i = 0; i < LANE_TRACKS; i++)
        TRY(open_track(call, 1 + i, &lane->tracks[i]));
    return SPLUG_OK;
}

splug_status backend_lane_create(splug_context *context, splug_lane **made, splug_error *error)
{
    cuda_lane *lane = calloc(1, sizeof *lane);
    if (!lane)
        return FAIL_HOST_MEMORY(error);
    lane->head.context = context;
    scratch_init((cuda_context *)context, &lane->spare);
    scratch_init((cuda_context *)context, &lane->working);
    const splug_status status = run_in_context(context, open_lane, lane, error);
    if (status == SPLUG_OK)
        *made = &lane->head;
    else
        backend_lane_destroy(&lane->head);
    return status;
}

static void close_lane(cuda_context *context, void *handle)
{
    cuda_lane *lane = handle;
    if (lane->queue.stream)
        cu.StreamSynchronize(lane->queue.stream);
    scratch_destroy(context, &lane->spare);
    scratch_destroy(context, &lane->working);
    for (int i = 0; i < LANE_TRACKS; i++)
        close_track(&lane->tracks[i]);
    channel_close(&lane->queue);
}

void backend_lane_destroy(splug_lane *lane)
{
    clean_up(lane->context, close_lane, lane);
    free(lane);
}

static splug_status drain(cuda_call *call, const void *unused)
{
    (void)unused;
    return CU(call->error, StreamSynchronize, call->lane->queue.stream);
}

splug_status backend_wait(splug_lane *lane, splug_error *error)
{
    return run_on_lane(lane, drain, NULL, error);
}
