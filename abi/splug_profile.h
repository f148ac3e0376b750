/* The extension "profile": where a lane's time goes.
 * The rules of splug.h apply. */
#ifndef SPLUG_PROFILE_H
#define SPLUG_PROFILE_H

#include "splug.h"

#ifdef __cplusplus
extern "C" {
#endif

#define SPLUG_PROFILE_NAME "profile"
#define SPLUG_PROFILE_VERSION 1u

typedef struct splug_stage {
    uint64_t size;
    char name[32]; /* The plugin's own, such as "g1_accumulate". */
    uint64_t nanoseconds;
} splug_stage;

typedef struct splug_profile_table {
    uint64_t size;

    /* Blocks. Clears the lane's stage times and starts to record. While it records, the lane runs
     * one stage at a time, so that the times add up; the whole is then slower. */
    splug_status (*start)(splug_lane *lane, splug_error *error);

    /* Blocks. Stops recording and fills at most `capacity` stages, in the order of their first use.
     * The caller sets the first one's size. `count` takes the number filled. */
    splug_status (*stop)(splug_lane *lane, splug_stage *stages, uint64_t capacity, uint64_t *count,
                         splug_error *error);
} splug_profile_table;

#ifdef __cplusplus
}
#endif

#endif
