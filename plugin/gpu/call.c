#include "plugin/gpu/call.h"

#include "plugin/gpu/lane.h"

/* A thread must not be left with our context in place of its own, so one failure is not final. */
static void pop_context(void)
{
    cu_context popped;
    if (cu.CtxPopCurrent(&popped) != CU_SUCCESS)
        cu.CtxPopCurrent(&popped);
}

void wait_for_card(void)
{
    for (int tries = 0; tries < CLEAN_UP_TRIES && cu.CtxSynchronize() != CU_SUCCESS; tries++)
        ;
}

static splug_status attempt(cuda_call *call, call_body body, const void *args, bool alone)
{
    cuda_context *context = call->context;
    (alone ? pthread_rwlock_wrlock : pthread_rwlock_rdlock)(&context->turn);
    call->stage_start = call->lane ? stage_begin(&call->lane->head) : 0;
    const splug_status status = body(call, args);
    if (status != SPLUG_OK)
        wait_for_card();
    while (call->held_count > 0)
        cached_unpin(context, call->held[--call->held_count]);
    pthread_rwlock_unlock(&context->turn);
    return status;
}

static splug_status run(cuda_call *call, call_body body, const void *args)
{
    cuda_context *context = call->context;
    if (atomic_load(&context->lost))
        return FAIL(call->error, SPLUG_DEVICE_LOST, "%s is lost until the process restarts",
                    context->facts.device_name);
    splug_status status = CU(call->error, CtxPushCurrent, context->primary);
    if (status == SPLUG_OK) {
        status = attempt(call, body, args, false);
        if (status == SPLUG_OUT_OF_MEMORY && call->short_of_memory)
            status = attempt(call, body, args, true);
        pop_context();
    }
    if (status == SPLUG_DEVICE_LOST && !atomic_exchange(&context->lost, true))
        context_log(&context->head, SPLUG_LOG_ERROR, "%s is lost: %s", context->facts.device_name,
                    call->error->text);
    return status;
}

splug_status run_in_context(splug_context *context, call_body body, const void *args,
                            splug_error *error)
{
    cuda_call call = {.context = (cuda_context *)context, .error = error};
    return run(&call, body, args);
}

splug_status run_on_lane(splug_lane *lane, call_body body, const void *args, splug_error *error)
{
    cuda_call call = {
        .context = (cuda_context *)lane->context, .lane = (cuda_lane *)lane, .error = error};
    return run(&call, body, args);
}

void clean_up(splug_context *head, void (*release)(cuda_context *, void *), void *handle)
{
    cuda_context *context = (cuda_context *)head;
    bool pushed = false;
    for (int tries = 0; tries < CLEAN_UP_TRIES && !pushed; tries++)
        pushed = cu.CtxPushCurrent(context->primary) == CU_SUCCESS;
    release(context, handle);
    if (pushed)
        pop_context();
}

splug_status end_stage(cuda_call *call, const char *name)
{
    if (!call->lane || !call->lane->head.stages.recording)
        return SPLUG_OK;
    TRY(driver_check(cu.CtxSynchronize(), "cuCtxSynchronize", call->error));
    stage_end(&call->lane->head, name, call->stage_start);
    call->stage_start = stage_begin(&call->lane->head);
    return SPLUG_OK;
}

splug_status stream_create(cuda_call *call, int rank, cu_stream *stream)
{
    const cuda_context *context = call->context;
    const int priority = context->greatest_priority + rank;
    cu_stream made;
    TRY(CU(call->error, StreamCreateWithPriority, &made, CU_STREAM_NON_BLOCKING,
           priority < context->least_priority ? priority : context->least_priority));
    *stream = made;
    return SPLUG_OK;
}

void stream_destroy(cu_stream stream)
{
    if (stream)
        cu.StreamDestroy(stream);
}

splug_status event_create(cuda_call *call, cu_event *event)
{
    cu_event made;
    TRY(CU(call->error, EventCreate, &made, CU_EVENT_DISABLE_TIMING));
    *event = made;
    return SPLUG_OK;
}

void event_destroy(cu_event event)
{
    if (event)
        cu.EventDestroy(event);
}
