/* Memory within a context's budget. Any thread may call these functions, but not from inside a task
 * of the pool. */
#ifndef PLUGIN_CPU_MEMORY_H
#define PLUGIN_CPU_MEMORY_H

#include "plugin/cpu/context.h"

/* What a block takes from the budget. */
static inline size_t memory_footprint(size_t bytes)
{
    return howmany(MAX(bytes, 1), KERNEL_ALIGNMENT) * KERNEL_ALIGNMENT;
}

/* A block aligned for the kernels, with unspecified bytes. Idle workspace is given back
 * where the budget needs that. */
splug_status memory_take(cpu_context *context, size_t bytes, void **block, splug_error *error);

/* `bytes` is as taken. NULL does nothing. */
void memory_release(cpu_context *context, void *block, size_t bytes);

/* These two use all threads. The compiler keeps a wipe, even just before a release. */
void memory_wipe(cpu_context *context, void *block, size_t bytes);
void memory_copy(cpu_context *context, void *target, const void *source, size_t bytes);

/* A copy, or zeros where `source` is NULL, that the lane's callback can cancel. */
splug_status memory_fill(splug_lane *lane, void *target, const void *source, size_t bytes,
                         splug_error *error);

/* What the budget has left, once idle workspace is given back. */
uint64_t memory_available(cpu_context *context);

/* Gives back idle workspace until at most `keep` bytes are in use, or none is left. */
void memory_trim(cpu_context *context, uint64_t keep);

/* The scratch memory of one call: a shared part, and a part for each of `workers` threads. It is
 * kept for later calls, and wiped when it is given back to the system. */
typedef struct workspace {
    uint8_t *shared;
    unsigned workers;

    size_t shared_bytes;
    size_t worker_bytes;
    size_t capacity;
    struct workspace *next_idle;
} workspace;

/* Takes a workspace for `most_workers`, or for fewer where the pool or the budget is too small. */
splug_status workspace_acquire(cpu_context *context, size_t shared_bytes, size_t worker_bytes,
                               size_t most_workers, workspace **space, splug_error *error);
void workspace_release(cpu_context *context, workspace *space);

/* Runs task(argument, index, worker) for each index below `count`, in that order, where `worker` is
 * below the workspace's count of them. Worker 0 is the calling thread. */
void workspace_run(cpu_context *context, const workspace *space, size_t count, pool_task task,
                   void *argument);

/* Hands out the parts of a block in turn. With a NULL `base` it only adds up their sizes, so the
 * same function first measures a layout and then applies it. */
typedef struct arena {
    uint8_t *base;
    size_t used;
} arena;

static inline void *arena_take(arena *a, size_t count, size_t item_bytes)
{
    uint8_t *part = a->base ? a->base + a->used : NULL;
    a->used += howmany(count * item_bytes, KERNEL_ALIGNMENT) * KERNEL_ALIGNMENT;
    return part;
}

static inline arena worker_arena(const workspace *space, unsigned worker)
{
    return (arena){space->shared + space->shared_bytes + worker * space->worker_bytes, 0};
}

#endif
