#include "tools/harness/handles.h"

#include <string.h>

static void release_context(const void *table, void *context)
{
    ((const splug_table *)table)->destroy(context);
}

static void release_lane(const void *table, void *lane)
{
    ((const splug_table *)table)->lane_destroy(lane);
}

static void release_vector(const void *table, void *vector)
{
    ((const splug_table *)table)->vector_free(vector);
}

static void release_bases(const void *table, void *bases)
{
    ((const splug_table *)table)->bases_free(bases);
}

static void release_matrix(const void *table, void *matrix)
{
    ((const splug_table *)table)->matrix_free(matrix);
}

static void release_plan(const void *table, void *plan)
{
    ((const splug_word_ntt_table *)table)->plan_free(plan);
}

instance open_context(scope *t, const splug_table *table, const splug_init_args *args)
{
    instance s = {.table = table};
    CALL(t, table, init, args, &s.context);
    scope_own(t, s.context, release_context, table);
    return s;
}

instance open_lane(scope *t, const instance *s)
{
    instance opened = *s;
    CALL(t, s->table, lane_create, s->context, &opened.lane);
    scope_own(t, opened.lane, release_lane, s->table);
    return opened;
}

splug_info describe_context(scope *t, const instance *s)
{
    splug_info info = {.size = sizeof info};
    CALL(t, s->table, describe, s->context, t->init.device, &info);
    return info;
}

instance open_with_budget(scope *t, uint64_t budget)
{
    splug_init_args args = t->init;
    args.budget = budget;
    return open_context(t, t->subject.table, &args);
}

void expect_within(scope *t, const instance *s, uint64_t budget)
{
    const splug_info info = describe_context(t, s);
    EXPECT(t, !info.lost, "the device is lost");
    EXPECT(t, info.budget <= budget && info.memory_peak <= budget,
           "the budget is %" PRIu64 " and the peak %" PRIu64, info.budget, info.memory_peak);
}

const void *need_extension(scope *t, const instance *s, const char *name, uint32_t version)
{
    const void *table = s->table->extension(name, version);
    if (!table)
        scope_end(t, SKIPPED, "the plugin has no extension %s", name);
    return table;
}

splug_vector *new_vector(scope *t, const instance *s, uint32_t type, uint64_t count)
{
    const splug_vector_args args = {sizeof args, type, type == SPLUG_SCALARS ? t->curve : 0, count};
    splug_vector *vector;
    CALL(t, s->table, vector_create, s->lane, &args, &vector);
    scope_own(t, vector, release_vector, s->table);
    return vector;
}

void write_elements(scope *t, const instance *s, splug_vector *vector, uint64_t offset,
                    const void *elements, uint64_t count, size_t element_bytes)
{
    void *source = scope_buffer(t, elements, count * element_bytes);
    const splug_write_args args = {sizeof args, vector, offset, count, source, SPLUG_PLAIN, 0};
    CALL(t, s->table, write, s->lane, &args);
    explicit_bzero(source, count * element_bytes);
    scope_release(t, source);
}

splug_vector *vector_of(scope *t, const instance *s, const scalar *values, uint64_t count)
{
    splug_vector *vector = new_vector(t, s, SPLUG_SCALARS, count);
    write_elements(t, s, vector, 0, values, count, sizeof *values);
    return vector;
}

void *read_elements(scope *t, const instance *s, const splug_vector *vector, uint64_t count,
                    size_t element_bytes)
{
    void *target = scope_alloc(t, count, element_bytes);
    const splug_read_args args = {sizeof args, vector, 0, count, target, SPLUG_PLAIN, 0};
    CALL(t, s->table, read, s->lane, &args);
    return target;
}

scalar *read_scalars(scope *t, const instance *s, const splug_vector *vector, uint64_t count)
{
    scalar *values = read_elements(t, s, vector, count, sizeof *values);
    for (uint64_t i = 0; i < count; i++)
        EXPECT(t, field_in_range(&t->m.curve->fr, &values[i]), "scalar %" PRIu64 " is not below r",
               i);
    return values;
}

void expect_scalars(scope *t, const instance *s, const splug_vector *vector, const scalar *wanted,
                    uint64_t count)
{
    const scalar *found = read_elements(t, s, vector, count, sizeof *found);
    expect_elements(t, "scalars", found, wanted, count, sizeof *found);
    scope_release(t, found);
}

void load_sets(scope *t, const instance *s, const splug_bases_args *args, splug_bases **bases)
{
    CALL(t, s->table, bases_load, s->context, args, bases);
    for (uint64_t i = 0; i < args->set_count; i++)
        scope_own(t, bases[i], release_bases, s->table);
}

splug_matrix *load_matrix(scope *t, const instance *s, const splug_matrix_args *args)
{
    splug_matrix *matrix;
    CALL(t, s->table, matrix_load, s->context, args, &matrix);
    scope_own(t, matrix, release_matrix, s->table);
    return matrix;
}

splug_word_plan *new_word_plan(scope *t, const instance *s, const splug_word_plan_args *args)
{
    const splug_word_ntt_table *words =
        need_extension(t, s, SPLUG_WORD_NTT_NAME, SPLUG_WORD_NTT_VERSION);
    splug_word_plan *plan;
    CALL(t, words, plan_create, s->context, args, &plan);
    scope_own(t, plan, release_plan, words);
    return plan;
}

progress_log new_watcher(bool cancel)
{
    return (progress_log){.cancel = cancel, .thread = pthread_self()};
}

uint32_t watch_progress(void *user, uint64_t done, uint64_t total)
{
    progress_log *w = user;
    if (!pthread_equal(w->thread, pthread_self()))
        w->fault = "ran on another thread";
    else if (done < w->done)
        w->fault = "saw `done` fall";
    else if (done > total)
        w->fault = "saw `done` pass `total`";
    w->done = done;
    w->calls++;
    return w->cancel;
}

void expect_watched(scope *t, const progress_log *w)
{
    EXPECT(t, w->calls > 0, "the progress callback never ran");
    EXPECT(t, !w->fault, "the progress callback %s", w->fault);
}
