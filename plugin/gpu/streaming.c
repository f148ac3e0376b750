#include "plugin/gpu/streaming.h"

#include "plugin/gpu/lane.h"

splug_status claim_streaming_memory(gpu_call *call, streaming_planner planner, const void *args,
                                    void *plan)
{
    scratch *space = &call->lane->working;
    uint64_t room =
        scratch_room(call->context, space, planner(call, args, UINT64_MAX, plan), LOSS_SCRATCH);
    for (;;) {
        const uint64_t bytes = planner(call, args, room, plan);
        const splug_status status = scratch_claim(call, space, bytes);
        if (status == SPLUG_OK)
            call->short_of_memory = false;
        if (status != SPLUG_OUT_OF_MEMORY || bytes > room)
            return status;
        room = bytes / 4;
    }
}
