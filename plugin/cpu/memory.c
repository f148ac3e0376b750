/* Counts allocations against the budget, and keeps the workspaces of finished calls on a list for
 * the next ones. Those idle workspaces are the only memory that can be given back on demand. */
#include "plugin/cpu/memory.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

enum { HUGE_PAGE_BYTES = 2 << 20, BYTES_PER_TASK = HUGE_PAGE_BYTES };

static void uncount(cpu_context *context, size_t bytes)
{
    pthread_mutex_lock(&context->lock);
    context->in_use -= bytes;
    pthread_mutex_unlock(&context->lock);
}

static void discard(cpu_context *context, workspace *space)
{
    memory_wipe(context, space->shared, space->capacity);
    memory_release(context, space->shared, space->capacity);
    free(space);
}

void memory_trim(cpu_context *context, uint64_t keep)
{
    for (;;) {
        pthread_mutex_lock(&context->lock);
        workspace *space = context->in_use > keep ? context->idle : NULL;
        if (space)
            context->idle = space->next_idle;
        pthread_mutex_unlock(&context->lock);
        if (!space)
            return;
        discard(context, space);
    }
}

static splug_status count_against_budget(cpu_context *context, size_t bytes, splug_error *error)
{
    memory_trim(context, context->budget - MIN(bytes, context->budget));
    pthread_mutex_lock(&context->lock);
    const uint64_t needed = context->in_use + bytes;
    if (needed <= context->budget) {
        context->in_use = needed;
        context->peak = MAX(context->peak, needed);
    }
    pthread_mutex_unlock(&context->lock);
    if (needed > context->budget)
        return FAIL(error, SPLUG_OUT_OF_MEMORY,
                    "this needs at least %" PRIu64 " bytes, and the budget is %" PRIu64, needed,
                    context->budget);
    return SPLUG_OK;
}

splug_status memory_take(cpu_context *context, size_t bytes, void **block, splug_error *error)
{
    bytes = memory_footprint(bytes);
    TRY(count_against_budget(context, bytes, error));
    /* Buckets and strided rows would otherwise miss the TLB at almost every access. */
    const bool huge = bytes >= HUGE_PAGE_BYTES;
    if (posix_memalign(block, huge ? HUGE_PAGE_BYTES : KERNEL_ALIGNMENT, bytes) != 0) {
        *block = NULL;
        uncount(context, bytes);
        return FAIL_HOST_MEMORY(error);
    }
    if (huge)
        madvise(*block, bytes - bytes % HUGE_PAGE_BYTES, MADV_HUGEPAGE);
    return SPLUG_OK;
}

void memory_release(cpu_context *context, void *block, size_t bytes)
{
    if (!block)
        return;
    free(block);
    uncount(context, memory_footprint(bytes));
}

typedef struct memory_transfer {
    uint8_t *target;
    const uint8_t *source; /* NULL for zeros. */
    size_t bytes;
} memory_transfer;

static void transfer_part(void *argument, size_t index, unsigned worker)
{
    (void)worker;
    const memory_transfer *t = argument;
    const size_t offset = index * BYTES_PER_TASK;
    const size_t bytes = MIN(t->bytes - offset, BYTES_PER_TASK);
    if (t->source)
        memcpy(t->target + offset, t->source + offset, bytes);
    else
        explicit_bzero(t->target + offset, bytes);
}

void memory_copy(cpu_context *context, void *target, const void *source, size_t bytes)
{
    memory_transfer t = {target, source, bytes};
    pool_run(context->pool, howmany(bytes, BYTES_PER_TASK), transfer_part, &t);
}

splug_status memory_fill(splug_lane *lane, void *target, const void *source, size_t bytes,
                         splug_error *error)
{
    memory_transfer t = {target, source, bytes};
    return lane_run(lane, howmany(bytes, BYTES_PER_TASK), transfer_part, &t, error);
}

void memory_wipe(cpu_context *context, void *block, size_t bytes)
{
    memory_copy(context, block, NULL, bytes);
}

uint64_t memory_available(cpu_context *context)
{
    pthread_mutex_lock(&context->lock);
    uint64_t available = context->budget - context->in_use;
    for (const workspace *space = context->idle; space; space = space->next_idle)
        available += space->capacity;
    pthread_mutex_unlock(&context->lock);
    return available;
}

/* An idle workspace that is too small is replaced, so there are never more of them than calls that
 * once ran at the same time. */
static splug_status find_room(cpu_context *context, size_t bytes, workspace **found,
                              splug_error *error)
{
    pthread_mutex_lock(&context->lock);
    workspace *space = context->idle;
    if (space)
        context->idle = space->next_idle;
    pthread_mutex_unlock(&context->lock);
    if (space && space->capacity >= bytes) {
        *found = space;
        return SPLUG_OK;
    }
    if (space)
        discard(context, space);
    space = calloc(1, sizeof *space);
    if (!space)
        return FAIL_HOST_MEMORY(error);
    space->capacity = memory_footprint(bytes);
    const splug_status status = memory_take(context, bytes, (void **)&space->shared, error);
    if (status == SPLUG_OK)
        *found = space;
    else
        free(space);
    return status;
}

splug_status workspace_acquire(cpu_context *context, size_t shared_bytes, size_t worker_bytes,
                               size_t most_workers, workspace **space, splug_error *error)
{
    shared_bytes = memory_footprint(shared_bytes);
    worker_bytes = memory_footprint(worker_bytes);
    const uint64_t available = memory_available(context);
    const uint64_t affordable = (available - MIN(available, shared_bytes)) / worker_bytes;
    size_t workers = MAX(1, MIN(MIN(most_workers, pool_threads(context->pool)), affordable));
    /* Another thread, or the system, may still leave less than was reckoned with. */
    while (find_room(context, shared_bytes + workers * worker_bytes, space, error) != SPLUG_OK) {
        if (workers == 1)
            return SPLUG_OUT_OF_MEMORY;
        workers /= 2;
    }
    (*space)->shared_bytes = shared_bytes;
    (*space)->worker_bytes = worker_bytes;
    (*space)->workers = (unsigned)workers;
    return SPLUG_OK;
}

void workspace_release(cpu_context *context, workspace *space)
{
    pthread_mutex_lock(&context->lock);
    space->next_idle = context->idle;
    context->idle = space;
    pthread_mutex_unlock(&context->lock);
}

typedef struct task_counter {
    pool_task task;
    void *argument;
    size_t count;
    atomic_size_t next;
} task_counter;

/* One task of the pool for each worker of the workspace, so that `worker` selects a part of it. */
static void take_tasks(void *argument, size_t worker, unsigned thread)
{
    (void)thread;
    task_counter *tasks = argument;
    for (size_t i; (i = atomic_fetch_add(&tasks->next, 1)) < tasks->count;)
        tasks->task(tasks->argument, i, (unsigned)worker);
}

void workspace_run(cpu_context *context, const workspace *space, size_t count, pool_task task,
                   void *argument)
{
    task_counter tasks = {.task = task, .argument = argument, .count = count};
    pool_run(context->pool, MIN(space->workers, count), take_tasks, &tasks);
}
