/* The memory of a blocking call that streams its data, and so can work in more or less of it. */
#ifndef PLUGIN_GPU_STREAMING_H
#define PLUGIN_GPU_STREAMING_H

#include "plugin/gpu/call.h"

/* Writes the best plan for `room` bytes, or the leanest if none fits, and returns its bytes. */
typedef uint64_t (*streaming_planner)(const gpu_call *call, const void *args, uint64_t room,
                                      void *plan);

/* Makes a plan, and claims the lane's `working` scratch for it. Bases are taken off the card only
 * if even the leanest plan has no room. Where another process has taken memory that the budget
 * counts on, ever leaner plans are tried. After it succeeds the call's body is not run a second
 * time, so it may work in place. */
splug_status claim_streaming_memory(gpu_call *call, streaming_planner planner, const void *args,
                                    void *plan);

#endif
