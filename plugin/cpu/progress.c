/* The extension "cancel", and running tasks under the callback that it gives a lane. */
#include "plugin/common/checks.h"
#include "plugin/cpu/context.h"

static splug_status watch(splug_lane *lane, splug_progress_fn progress, void *user,
                          splug_error *error)
{
    ENSURE_ERROR(error);
    TRY(check_lane(lane, error));
    ((cpu_lane *)lane)->watch = (cpu_progress){.callback = progress, .user = user, .total = 1};
    return SPLUG_OK;
}

const splug_cancel_table cancel_table = {sizeof cancel_table, watch};

cpu_progress *lane_progress(splug_lane *lane)
{
    cpu_progress *p = &((cpu_lane *)lane)->watch;
    p->cancelled = false;
    return p;
}

typedef struct watched_tasks {
    cpu_progress *progress;
    pool_task task;
    void *argument;
} watched_tasks;

static void run_unless_cancelled(void *argument, size_t index, unsigned worker)
{
    const watched_tasks *t = argument;
    if (progress_advance(t->progress, worker, 0))
        t->task(t->argument, index, worker);
}

splug_status lane_run(splug_lane *lane, size_t count, pool_task task, void *argument,
                      splug_error *error)
{
    watched_tasks t = {lane_progress(lane), task, argument};
    pool_run(context_of(lane)->pool, count, run_unless_cancelled, &t);
    return t.progress->cancelled ? FAIL_CANCELLED(error) : SPLUG_OK;
}
