/* Every entry runs its body through here: with the card current, once more alone if memory ran
 * out, and never again once the card is lost. */
#include "plugin/gpu/call.h"

#include "plugin/gpu/lane.h"

void wait_for_stream(gpu_stream stream)
{
    for (int tries = 0; stream && tries < CLEAN_UP_TRIES; tries++)
        if (gpu_stream_synchronize(stream, NULL) == SPLUG_OK)
            return;
}

void wait_for_call(gpu_call *call)
{
    if (call->lane)
        wait_for_lane(call->lane);
    wait_for_stream(call->context->stream);
}

/* The last call to leave an idle card gives back what was retired meanwhile. */
static void end_use(gpu_context *context)
{
    if (atomic_fetch_sub(&context->calls_running, 1) == 1 && !retired_is_empty(&context->retired) &&
        !any_lane_is_busy(context))
        retired_release(&context->retired);
}

static splug_status attempt(gpu_call *call, call_body body, const void *args, bool alone)
{
    gpu_context *context = call->context;
    (alone ? pthread_rwlock_wrlock : pthread_rwlock_rdlock)(&context->turn);
    call->stage_start = call->lane ? stage_begin(&call->lane->head) : 0;
    const splug_status status = body(call, args);
    if (status != SPLUG_OK)
        wait_for_call(call);
    while (call->held_count > 0)
        cached_unpin(context, call->held[--call->held_count]);
    pthread_rwlock_unlock(&context->turn);
    return status;
}

static splug_status run_body(gpu_call *call, call_body body, const void *args)
{
    gpu_context *context = call->context;
    if (atomic_load(&context->lost))
        return FAIL(call->error, SPLUG_DEVICE_LOST, "%s is lost until the process restarts",
                    context->facts.device_name);
    splug_status status = gpu_enter(context->device, call->error);
    if (status == SPLUG_OK) {
        atomic_fetch_add(&context->calls_running, 1);
        status = attempt(call, body, args, false);
        if (status == SPLUG_OUT_OF_MEMORY && call->short_of_memory)
            status = attempt(call, body, args, true);
        end_use(context);
        gpu_leave();
    }
    if (status == SPLUG_DEVICE_LOST && !atomic_exchange(&context->lost, true))
        context_log(&context->head, SPLUG_LOG_ERROR, "%s is lost: %s", context->facts.device_name,
                    call->error->text);
    return status;
}

splug_status run_in_context(splug_context *context, call_body body, const void *args,
                            splug_error *error)
{
    gpu_call call = {.context = (gpu_context *)context, .error = error};
    return run_body(&call, body, args);
}

splug_status run_on_lane(splug_lane *lane, call_body body, const void *args, splug_error *error)
{
    gpu_call call = {
        .context = (gpu_context *)lane->context, .lane = (gpu_lane *)lane, .error = error};
    return run_body(&call, body, args);
}

void clean_up(splug_context *head, void (*release)(gpu_context *, void *), void *handle)
{
    gpu_context *context = (gpu_context *)head;
    bool entered = false;
    for (int tries = 0; tries < CLEAN_UP_TRIES && !entered; tries++)
        entered = gpu_enter(context->device, NULL) == SPLUG_OK;
    atomic_fetch_add(&context->calls_running, 1);
    release(context, handle);
    end_use(context);
    if (entered)
        gpu_leave();
}

splug_status end_stage(gpu_call *call, const char *name)
{
    if (!call->lane || !call->lane->head.stages.recording)
        return SPLUG_OK;
    TRY(gpu_stream_synchronize(call->lane->queue.stream, call->error));
    for (int i = 0; i < SIDE_STREAMS; i++)
        TRY(gpu_stream_synchronize(call->lane->side_streams[i].stream, call->error));
    stage_end(&call->lane->head, name, call->stage_start);
    call->stage_start = stage_begin(&call->lane->head);
    return SPLUG_OK;
}
