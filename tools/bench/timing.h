/* Timing one call of a plugin's table, on the scope's subject. */
#ifndef TOOLS_BENCH_TIMING_H
#define TOOLS_BENCH_TIMING_H

#include "tools/bench/workloads.h"

typedef struct timed_call {
    scope_body reset; /* Puts the input in place, and destroys the last result. */
    scope_body call;  /* Timed, until the lane is idle. */
    scope_body check;
    void *state;
    uint64_t load_ns; /* What it took to make the call's immutable handles. */

    /* Optional: turns the result back into the input, one to one and on the device. Runs of some
     * microseconds then follow each other with no host work between to chill the caches, and a
     * fault in any of them reaches the last result. */
    scope_body undo;
} timed_call;

/* Makes the call once to warm up, then for each run, then once for its stages, and checks every
 * result. Returns the median in milliseconds. */
double time_call(scope *t, const measurement *m, const timed_call *c);

/* These two pass the memory as it is, which may be gigabytes. */
void put_elements(scope *t, splug_vector *vector, const void *source, uint64_t count);
void get_elements(scope *t, const splug_vector *vector, void *target, uint64_t count);

#endif
