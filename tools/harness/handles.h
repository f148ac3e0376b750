/* A plugin's handles, made for a scope, which frees them. A call that fails ends the scope. */
#ifndef TOOLS_HARNESS_HANDLES_H
#define TOOLS_HARNESS_HANDLES_H

#include "tools/harness/scope.h"

#include <pthread.h>
#include <splug_word_ntt.h>

/* A new context with no lane; a new lane on the same context. */
instance open_context(scope *t, const splug_table *table, const splug_init_args *args);
instance open_lane(scope *t, const instance *s);

splug_info describe_context(scope *t, const instance *s);

/* A new context of the subject with this budget, and the check that it has kept to it. */
instance open_with_budget(scope *t, uint64_t budget);
void expect_within(scope *t, const instance *s, uint64_t budget);

/* Skips the scope where the plugin lacks the extension. */
const void *need_extension(scope *t, const instance *s, const char *name, uint32_t version);

/* A vector of words, or of scalars of the scope's curve. */
splug_vector *new_vector(scope *t, const instance *s, uint32_t type, uint64_t count);

/* A new vector with these elements. They come from a buffer that is overwritten on return. */
splug_vector *vector_of(scope *t, const instance *s, const scalar *values, uint64_t count);
void write_elements(scope *t, const instance *s, splug_vector *vector, uint64_t offset,
                    const void *elements, uint64_t count, size_t element_bytes);

void *read_elements(scope *t, const instance *s, const splug_vector *vector, uint64_t count,
                    size_t element_bytes);
scalar *read_scalars(scope *t, const instance *s, const splug_vector *vector, uint64_t count);

/* The vector starts with these scalars. */
void expect_scalars(scope *t, const instance *s, const splug_vector *vector, const scalar *wanted,
                    uint64_t count);

void load_sets(scope *t, const instance *s, const splug_bases_args *args, splug_bases **bases);
splug_matrix *load_matrix(scope *t, const instance *s, const splug_matrix_args *args);
splug_word_plan *new_word_plan(scope *t, const instance *s, const splug_word_plan_args *args);

/* Holds a progress callback to the ABI's rules, and cancels where asked. */
typedef struct progress_log {
    bool cancel;
    pthread_t thread;
    uint64_t calls, done;
    const char *fault;
} progress_log;

progress_log new_watcher(bool cancel);
uint32_t watch_progress(void *user, uint64_t done, uint64_t total);
void expect_watched(scope *t, const progress_log *w);

#endif
