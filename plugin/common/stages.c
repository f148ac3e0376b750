/* Adds up the times of stages by name, and serves the extension "profile". */
#include "plugin/common/stages.h"

#include "plugin/common/checks.h"
#include "support/clock.h"

#include <stdio.h>
#include <string.h>

uint64_t stage_begin(const splug_lane *lane)
{
    return lane->stages.recording ? clock_nanoseconds() : 0;
}

void stage_end(splug_lane *lane, const char *name, uint64_t start)
{
    stage_add(lane, name, stage_begin(lane) - start);
}

void stage_add(splug_lane *lane, const char *name, uint64_t nanoseconds)
{
    stage_times *times = &lane->stages;
    if (!times->recording)
        return;
    size_t i = 0;
    while (i < times->count && strcmp(times->names[i], name) != 0)
        i++;
    if (i == STAGES_MAX)
        return;
    if (i == times->count)
        times->names[times->count++] = name;
    times->nanoseconds[i] += nanoseconds;
}

static splug_status start(splug_lane *lane, splug_error *error)
{
    ENSURE_ERROR(error);
    TRY(check_lane(lane, error));
    TRY(backend_wait(lane, error));
    lane->stages = (stage_times){.recording = true};
    return SPLUG_OK;
}

static splug_status stop(splug_lane *lane, splug_stage *stages, uint64_t capacity, uint64_t *count,
                         splug_error *error)
{
    ENSURE_ERROR(error);
    TRY(check_lane(lane, error));
    TRY(check_pointer(count, "count", SPLUG_NO_INDEX, error));
    if (capacity > 0)
        TRY(check_size(stages, "stages", error));
    stage_times *times = &lane->stages;
    const splug_status status = backend_wait(lane, error);
    times->recording = false;
    TRY(status);

    *count = capacity < times->count ? capacity : times->count;
    const uint64_t stride = capacity > 0 ? stages->size : 0;
    for (uint64_t i = 0; i < *count; i++) {
        splug_stage stage = {.nanoseconds = times->nanoseconds[i]};
        snprintf(stage.name, sizeof stage.name, "%s", times->names[i]);
        char *target = (char *)stages + i * stride;
        memcpy(target, &stride, sizeof stride);
        fill_result(target, &stage, sizeof stage);
    }
    return SPLUG_OK;
}

const splug_profile_table profile_table = {sizeof profile_table, start, stop};
