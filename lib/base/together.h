/* Running a few long, blocking tasks side by side, and keeping the first error. */
#ifndef LIB_BASE_TOGETHER_H
#define LIB_BASE_TOGETHER_H

#include "lib/base/error.h"
#include "support/pool.h"

#include <stdatomic.h>

typedef snarkplug_status (*together_task)(void *argument, size_t index, snarkplug_error *error);

/* Runs every task, task 0 on the calling thread and each other on a thread of its own, and gives
 * the first failure. A cancellation yields to any other failure, which may have been its cause.
 * Where the system refuses threads the tasks take turns, so none may wait for another. */
snarkplug_status run_together(size_t count, together_task task, void *argument,
                              snarkplug_error *error);

/* The same with two choices, either of which may be NULL. The tasks run on the threads of `pool`,
 * and none is started for them. `*failed` is set once a failure has been recorded, so that the
 * other tasks can watch it and stop early. */
snarkplug_status run_together_on(thread_pool *pool, size_t count, together_task task,
                                 void *argument, atomic_bool *failed, snarkplug_error *error);

#endif
