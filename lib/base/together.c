#include "lib/base/together.h"

#include <pthread.h>
#include <stdbool.h>

typedef struct task_group {
    together_task task;
    void *argument;
    atomic_bool *failed;
    pthread_mutex_t lock; /* Guards the next two. */
    snarkplug_status status;
    snarkplug_error *error;
} task_group;

static void run_task(void *argument, size_t index, unsigned worker)
{
    (void)worker;
    task_group *g = argument;
    snarkplug_error error;
    const snarkplug_status status = g->task(g->argument, index, &error);
    if (status == SNARKPLUG_OK)
        return;
    pthread_mutex_lock(&g->lock);
    if (g->status == SNARKPLUG_OK ||
        (g->status == SNARKPLUG_CANCELLED && status != SNARKPLUG_CANCELLED))
        g->status = FAIL(g->error, status, "%s", error.text);
    pthread_mutex_unlock(&g->lock);
    if (g->failed)
        *g->failed = true;
}

snarkplug_status run_together_on(thread_pool *pool, size_t count, together_task task,
                                 void *argument, atomic_bool *failed, snarkplug_error *error)
{
    task_group g = {task, argument, failed, PTHREAD_MUTEX_INITIALIZER, SNARKPLUG_OK, error};
    if (count <= 1) {
        if (count == 1)
            run_task(&g, 0, 0);
        return g.status;
    }
    thread_pool *own = pool ? NULL : pool_create((unsigned)count);
    if (!pool && !own)
        return FAIL_MEMORY(error);
    pool_run(pool ? pool : own, count, run_task, &g);
    pool_destroy(own);
    return g.status;
}

snarkplug_status run_together(size_t count, together_task task, void *argument,
                              snarkplug_error *error)
{
    return run_together_on(NULL, count, task, argument, NULL, error);
}
