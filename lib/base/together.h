/* Running a few long, blocking tasks side by side. */
#ifndef LIB_BASE_TOGETHER_H
#define LIB_BASE_TOGETHER_H

#include "lib/base/error.h"

typedef snarkplug_status (*together_task)(void *argument, size_t index, snarkplug_error *error);

/* Runs every task, task 0 on the calling thread and each other on a thread of its own, and gives
 * the first failure; a cancellation yields to any other. Where the system refuses threads the
 * tasks take turns, so none may wait for another. */
snarkplug_status run_together(size_t count, together_task task, void *argument,
                              snarkplug_error *error);

#endif
