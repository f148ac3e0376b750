#include "lib/base/together.h"

#include "support/pool.h"

#include <pthread.h>

typedef struct team {
    together_task task;
    void *argument;
    pthread_mutex_t lock;
    snarkplug_status status;
    snarkplug_error *error;
} team;

static void run_one(void *argument, size_t index, unsigned worker)
{
    (void)worker;
    team *t = argument;
    snarkplug_error error;
    const snarkplug_status status = t->task(t->argument, index, &error);
    if (status == SNARKPLUG_OK)
        return;
    pthread_mutex_lock(&t->lock);
    if (t->status == SNARKPLUG_OK || t->status == SNARKPLUG_CANCELLED)
        t->status = FAIL(t->error, status, "%s", error.text);
    pthread_mutex_unlock(&t->lock);
}

snarkplug_status run_together(size_t count, together_task task, void *argument,
                              snarkplug_error *error)
{
    if (count <= 1)
        return count ? task(argument, 0, error) : SNARKPLUG_OK;
    thread_pool *pool = pool_create((unsigned)count);
    if (!pool)
        return FAIL_MEMORY(error);
    team t = {task, argument, PTHREAD_MUTEX_INITIALIZER, SNARKPLUG_OK, error};
    pool_run(pool, count, run_one, &t);
    pool_destroy(pool);
    return t.status;
}
