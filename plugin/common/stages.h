/* A lane's stage times, and the extension "profile" that reports them.
 *
 * A backend names `profile_table` in its extensions and brackets each stage:
 *
 *     const uint64_t start = stage_begin(lane);
 *     ... the work, waited for where lane->stages.recording ...
 *     stage_end(lane, "g1_accumulate", start);
 *
 * One that times stages by other means calls stage_add, at the latest in backend_wait. All three do
 * nothing unless the lane records, and belong to the thread that holds the lane. */
#ifndef PLUGIN_COMMON_STAGES_H
#define PLUGIN_COMMON_STAGES_H

#include <splug_profile.h>
#include <stdbool.h>

/* Stages past this many are left out. */
#define STAGES_MAX 48

typedef struct stage_times {
    bool recording;
    size_t count;
    const char *names[STAGES_MAX];
    uint64_t nanoseconds[STAGES_MAX];
} stage_times;

/* Times under one name add up. A name stays valid until the recording stops. */
uint64_t stage_begin(const splug_lane *lane);
void stage_end(splug_lane *lane, const char *name, uint64_t start);
void stage_add(splug_lane *lane, const char *name, uint64_t nanoseconds);

extern const splug_profile_table profile_table;

#endif
