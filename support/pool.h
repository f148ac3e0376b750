/* A pool of threads that several callers share. */
#ifndef SUPPORT_POOL_H
#define SUPPORT_POOL_H

#include <pthread.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Starts a thread that blocks signals, so that the process's handlers never run on it. False where
 * the system refuses. */
bool thread_start(pthread_t *thread, void *(*body)(void *), void *argument);

typedef struct thread_pool thread_pool;

/* Runs task `index`. No two tasks of one run overlap with the same `worker`, which is below
 * pool_threads(); worker 0 is the thread that called pool_run. */
typedef void (*pool_task)(void *argument, size_t index, unsigned worker);

/* The processors that this process may use, by its affinity and its container's CPU limit. */
unsigned usable_processors(void);

/* `threads` counts the caller; 0 stands for usable_processors(). NULL when out of memory. Where the
 * system refuses a thread, the pool makes do with fewer. */
thread_pool *pool_create(unsigned threads);
void pool_destroy(thread_pool *pool);
unsigned pool_threads(const thread_pool *pool);

/* Waking a thread can take a tenth of a millisecond, which is as long as some tasks. This has up to
 * POOL_KEPT_AWAKE workers poll for tasks during the next `nanoseconds`, at the price of their
 * cores. It replaces an earlier request, so 0 lets them sleep again. Any thread may call it. */
enum { POOL_KEPT_AWAKE = 3 };
void pool_keep_awake(thread_pool *pool, uint64_t nanoseconds);

/* Runs the tasks 0 to count - 1, started in that order, and returns when all have ended. Task 0 is
 * always the caller's. It allocates nothing. Any number of threads may call it at once. */
void pool_run(thread_pool *pool, size_t count, pool_task task, void *argument);

#endif
