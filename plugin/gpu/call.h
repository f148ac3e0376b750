/* What surrounds every call that touches the card. */
#ifndef PLUGIN_GPU_CALL_H
#define PLUGIN_GPU_CALL_H

#include "plugin/common/error.h"
#include "plugin/gpu/context.h"
#include "plugin/gpu/sizes.h"

/* How often a driver call is made whose failure cannot be reported. */
enum { CLEAN_UP_TRIES = 3 };

enum { CALL_MAX_HELD = 8 };

struct gpu_call {
    gpu_context *context;
    struct gpu_lane *lane; /* NULL for a call on the context. */
    splug_error *error;
    bool short_of_memory; /* The card's memory ran out, so trying alone may help. */
    uint64_t stage_start;
    size_t held_count;
    cached *held[CALL_MAX_HELD]; /* Pinned until the call ends. */
};

/* A body takes all its device memory before it changes anything: when that runs out, it is run once
 * more, after the other threads' calls have ended and let go of theirs. */
typedef splug_status (*call_body)(gpu_call *call, const void *args);

/* These make the card current, run the body, and note a lost device. After a failure the call's
 * lane is idle, so that no half-queued work meets the next call. Other lanes go on. */
splug_status run_in_context(splug_context *context, call_body body, const void *args,
                            splug_error *error);
splug_status run_on_lane(splug_lane *lane, call_body body, const void *args, splug_error *error);

/* Runs `release` with the card current, whatever state the card is in. */
void clean_up(splug_context *context, void (*release)(gpu_context *, void *), void *handle);

/* These wait until work has ended or the card is lost, for callers that go on to wipe or free what
 * it uses and cannot report a failure. A call's work is that on its lane's streams and on the
 * context's; any other stream that it makes, it also destroys. A NULL stream has no work. */
void wait_for_stream(gpu_stream stream);
void wait_for_call(gpu_call *call);

/* Where the lane is being profiled, waits for its work and counts the time since the call began, or
 * since the last stage ended, as `name`. */
splug_status end_stage(gpu_call *call, const char *name);

#endif
