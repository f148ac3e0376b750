#include "tools/harness/scope.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define FILLER 0xa5

typedef struct owned {
    struct owned *next;
    const void *known_as;
    void *thing;
    release_fn release;
    const void *table;
} owned;

/* Apart from scope_run, so that no variable that the body changes is local to the setjmp. */
static __attribute__((noinline)) void enter(scope *t, scope_body body, void *argument)
{
    jmp_buf end;
    t->end = &end;
    if (setjmp(end) == 0)
        body(t, argument);
    t->end = NULL;
}

outcome scope_run(const scope *model, scope_body body, void *argument)
{
    outcome result = {.verdict = PASSED};
    scope t = *model;
    t.owned = NULL;
    t.result = &result;
    enter(&t, body, argument);
    while (t.owned)
        scope_release(&t, t.owned->known_as);
    return result;
}

void scope_propagate(scope *t, const outcome *inner)
{
    if (inner->verdict == PASSED)
        return;
    *t->result = *inner;
    longjmp(*t->end, 1);
}

void scope_nest(scope *t, scope_body body, void *argument)
{
    const outcome inner = scope_run(t, body, argument);
    t->random = random_word(&t->random);
    scope_propagate(t, &inner);
}

void scope_set_group(scope *t, uint32_t curve, uint32_t group)
{
    t->curve = curve;
    t->group = group;
    t->m.curve = arith_curve_get(curve);
    t->point_bytes = SPLUG_POINT_BYTES(curve, group);
}

void scope_step(scope *t, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    vsnprintf(t->step, sizeof t->step, format, values);
    va_end(values);
}

void scope_end(scope *t, verdict v, const char *format, ...)
{
    outcome *result = t->result;
    result->verdict = v;
    const int used = *t->step ? snprintf(result->text, sizeof result->text, "%s: ", t->step) : 0;
    va_list values;
    va_start(values, format);
    vsnprintf(result->text + used, sizeof result->text - (size_t)used, format, values);
    va_end(values);
    longjmp(*t->end, 1);
}

void scope_out_of_memory(scope *t)
{
    t->result->status = SPLUG_OUT_OF_MEMORY;
    scope_end(t, FAILED, "out of host memory");
}

splug_error *fresh_error(scope *t)
{
    return memset(&t->error, FILLER, sizeof t->error);
}

static const char *status_name(splug_status status)
{
    static const char *const names[] = {"OK",          "BAD_ARGUMENT",  "UNSUPPORTED",
                                        "NO_DEVICE",   "OUT_OF_MEMORY", "COMPILE_FAILED",
                                        "DEVICE_LOST", "CANCELLED",     "DEVICE_FAILED"};
    return status < sizeof names / sizeof *names ? names[status] : "an unknown status";
}

void expect_status(scope *t, const char *what, splug_status status, splug_status wanted)
{
    const splug_error *e = &t->error;
    if (status == SPLUG_OK) {
        EXPECT(t, wanted == SPLUG_OK, "%s succeeded, and should give %s", what,
               status_name(wanted));
        return;
    }
    EXPECT(t, memchr(e->text, 0, sizeof e->text) && memchr(e->argument, 0, sizeof e->argument),
           "%s gave %s and did not fill the error", what, status_name(status));
    if (status != wanted) {
        t->result->status = status;
        scope_end(t, FAILED, "%s gave %s, not %s: %s", what, status_name(status),
                  status_name(wanted), e->text);
    }
    EXPECT(t, *e->text && !strchr(e->text, '\n'), "the error of %s is not one line", what);
}

void expect_blame(scope *t, const char *argument, uint64_t item, uint64_t index)
{
    const splug_error *e = &t->error;
    EXPECT(t, strcmp(e->argument, argument) == 0 && e->item == item && e->index == index,
           "the error names \"%s\", item %" PRId64 ", index %" PRId64 ", and not \"%s\", %" PRId64
           ", %" PRId64,
           e->argument, (int64_t)e->item, (int64_t)e->index, argument, (int64_t)item,
           (int64_t)index);
}

void expect_elements(scope *t, const char *what, const void *found, const void *wanted,
                     uint64_t count, size_t element_bytes)
{
    if (count == 0 || memcmp(found, wanted, count * element_bytes) == 0)
        return;
    uint64_t first = 0, wrong = 0;
    for (uint64_t i = count; i-- > 0;) {
        const size_t at = i * element_bytes;
        if (memcmp((const char *)found + at, (const char *)wanted + at, element_bytes) != 0) {
            first = i;
            wrong++;
        }
    }
    scope_end(t, FAILED, "%s: %" PRIu64 " of %" PRIu64 " wrong, the first at %" PRIu64, what, wrong,
              count, first);
}

static void own_as(scope *t, const void *known_as, void *thing, release_fn release,
                   const void *table)
{
    owned *entry = malloc(sizeof *entry);
    if (!entry) {
        release(table, thing);
        scope_out_of_memory(t);
    }
    *entry = (owned){t->owned, known_as, thing, release, table};
    t->owned = entry;
}

void scope_own(scope *t, void *thing, release_fn release, const void *table)
{
    own_as(t, thing, thing, release, table);
}

void scope_release(scope *t, const void *thing)
{
    for (owned **link = &t->owned; *link; link = &(*link)->next) {
        owned *entry = *link;
        if (entry->known_as == thing) {
            *link = entry->next;
            entry->release(entry->table, entry->thing);
            free(entry);
            return;
        }
    }
}

static void release_memory(const void *table, void *memory)
{
    (void)table;
    free(memory);
}

static void *take_at(scope *t, size_t offset, size_t bytes)
{
    char *memory = calloc(1, offset + bytes ? offset + bytes : 1);
    if (!memory)
        scope_out_of_memory(t);
    own_as(t, memory + offset, memory, release_memory, NULL);
    return memory + offset;
}

void *scope_alloc(scope *t, uint64_t count, size_t item_bytes)
{
    return take_at(t, 0, count * item_bytes);
}

void *scope_buffer(scope *t, const void *content, size_t bytes)
{
    void *buffer = take_at(t, random_below(t, 2) ? 0 : 1 + 2 * random_below(t, 8), bytes);
    return content ? memcpy(buffer, content, bytes) : memset(buffer, FILLER, bytes);
}

uint64_t random_below(scope *t, uint64_t bound)
{
    return random_word(&t->random) % bound;
}

scalar any_scalar(scope *t)
{
    return random_scalar(&t->m, &t->random);
}

scalar *make_scalars(scope *t, uint64_t count, shape kind)
{
    scalar *values = scope_alloc(t, count, sizeof *values);
    fill_scalars(&t->m, values, count, kind, &t->random);
    return values;
}
