/* A plugin's handles, made for a trial, which frees them. A call that fails ends the trial. */
#ifndef TOOLS_HARNESS_HANDLES_H
#define TOOLS_HARNESS_HANDLES_H

#include "tools/harness/trial.h"

#include <pthread.h>
#include <splug_word_ntt.h>

/* A new context with no lane; a new lane on the same context. */
side open_context(trial *t, const splug_table *table, const splug_init_args *args);
side open_lane(trial *t, const side *s);

splug_info describe_context(trial *t, const side *s);

/* Skips the trial where the plugin lacks the extension. */
const void *need_extension(trial *t, const side *s, const char *name, uint32_t version);

/* A vector of words, or of scalars of the trial's curve. */
splug_vector *new_vector(trial *t, const side *s, uint32_t type, uint64_t count);

/* A new vector with these elements. They come from a buffer that is overwritten on return. */
splug_vector *vector_of(trial *t, const side *s, const scalar *values, uint64_t count);
void write_elements(trial *t, const side *s, splug_vector *vector, uint64_t offset,
                    const void *elements, uint64_t count, size_t element_bytes);

void *read_elements(trial *t, const side *s, const splug_vector *vector, uint64_t count,
                    size_t element_bytes);
scalar *read_scalars(trial *t, const side *s, const splug_vector *vector, uint64_t count);

/* The vector starts with these scalars. */
void expect_scalars(trial *t, const side *s, const splug_vector *vector, const scalar *wanted,
                    uint64_t count);

void load_sets(trial *t, const side *s, const splug_bases_args *args, splug_bases **bases);
splug_matrix *load_matrix(trial *t, const side *s, const splug_matrix_args *args);
splug_word_plan *new_word_plan(trial *t, const side *s, const splug_word_plan_args *args);

/* Holds a progress callback to the ABI's rules, and cancels where asked. */
typedef struct watcher {
    bool cancel;
    pthread_t thread;
    uint64_t calls, done;
    const char *fault;
} watcher;

watcher new_watcher(bool cancel);
uint32_t watch_progress(void *user, uint64_t done, uint64_t total);
void expect_watched(trial *t, const watcher *w);

#endif
