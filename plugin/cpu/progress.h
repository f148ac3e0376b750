/* Progress and cancelling, for a call that runs on many threads. */
#ifndef PLUGIN_CPU_PROGRESS_H
#define PLUGIN_CPU_PROGRESS_H

#include "support/clock.h"

#include <splug.h>
#include <stdatomic.h>
#include <stdbool.h>

#define PROGRESS_INTERVAL_NANOSECONDS 50000000u

typedef struct cpu_progress {
    splug_progress_fn callback;
    void *user;
    uint64_t total;
    uint64_t next_report; /* The calling thread's own; 0 makes a report due. */
    _Atomic uint64_t done;
    atomic_bool cancelled;
} cpu_progress;

/* Counts finished work and says whether to go on. Only worker 0, the call's own thread, reports. */
static inline bool progress_advance(cpu_progress *p, unsigned worker, uint64_t amount)
{
    if (!p->callback)
        return true;
    const uint64_t done = atomic_fetch_add(&p->done, amount) + amount;
    if (worker == 0 && !p->cancelled && clock_nanoseconds() >= p->next_report) {
        p->cancelled = p->callback(p->user, done, p->total) != 0;
        p->next_report = clock_nanoseconds() + PROGRESS_INTERVAL_NANOSECONDS;
    }
    return !p->cancelled;
}

/* Reports at once, from the call's own thread. */
static inline bool progress_report(cpu_progress *p)
{
    p->next_report = 0;
    return progress_advance(p, 0, 0);
}

#endif
