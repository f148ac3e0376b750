/* Queued work. It runs no sooner than it must, so that a missing dependency gives a wrong result.
 */
#ifndef TESTS_EMULATOR_QUEUE_H
#define TESTS_EMULATOR_QUEUE_H

#include "tests/emulator/call.h"

/* Queues a call of `run` on a copy of the `bytes` at `work`, which is aligned to 16. */
void queue_add(cu_stream stream, void (*run)(const void *work), const void *work, size_t bytes);

/* Runs all that is on the stream, and what that waits for. */
void queue_finish_stream(cu_stream stream);

/* Runs all that is queued on the current context's device. */
void queue_finish_device(void);

#endif
