/* The reference's memory and progress. All its work is done on the calling thread, at once, so a
 * lane holds nothing and no call queues. */
#ifndef REFERENCE_CONTEXT_H
#define REFERENCE_CONTEXT_H

#include "plugin/common/backend.h"
#include "plugin/common/error.h"

/* Zeroed memory that counts against the budget, or NULL with the error filled for
 * SPLUG_OUT_OF_MEMORY. Releasing wipes it. */
void *allocate(splug_context *context, uint64_t bytes, splug_error *error);
void release(splug_context *context, void *memory);

typedef struct reference_progress {
    splug_progress_fn callback;
    void *user;
    uint64_t done, total;
} reference_progress;

/* Counts the steps as done and tells the caller, who may cancel. */
splug_status advance(reference_progress *p, uint64_t steps, splug_error *error);

#endif
