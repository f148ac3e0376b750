/* The extension "cancel". A plugin need not ask during a short call, so the cases cannot demand
 * that a call ends early. They demand that it does exactly if the callback has told it to. */
#include "tools/check/cases.h"
#include "tools/harness/matrices.h"
#include "tools/harness/transforms.h"

#include <splug_cancel.h>

enum { CREATE, WRITE, GATHER, QUOTIENT, CALLS };
static const char *const call_names[CALLS] = {"vector_create", "write", "gather", "quotient"};

/* The calls compute the quotient of matrix * a and b. */
typedef struct cancel_case {
    const splug_cancel_table *table;
    coset d;
    known_matrix matrix;
    const splug_matrix *loaded;
    const scalar *a, *b, *product; /* The last is matrix * a. */
    unsigned cancelled;
} cancel_case;

typedef struct watcher {
    progress_log log;
    bool other_counts; /* Than the 0 of 1 that the header promises. */
} watcher;

static uint32_t on_progress(void *user, uint64_t done, uint64_t total)
{
    watcher *w = user;
    w->other_counts |= done != 0 || total != 1;
    return watch_progress(&w->log, done, total);
}

/* Makes one call, which must end early exactly if `w` tells it to. */
static void make_call(scope *t, const instance *s, const cancel_case *c, unsigned which,
                      splug_vector *const vectors[3], const watcher *w)
{
    const uint64_t n = c->matrix.rows, asked_before = w->log.calls;
    const splug_vector_args sized = {sizeof sized, SPLUG_SCALARS, t->curve, n};
    const splug_write_args write = {sizeof write, vectors[0], 0, n, c->a, SPLUG_PLAIN, 0};
    const splug_gather_args rows = {sizeof rows, c->loaded, vectors[0], vectors[1]};
    const splug_quotient_args quotient = {.size = sizeof quotient,
                                          .a = vectors[1],
                                          .b = vectors[2],
                                          .output = vectors[1],
                                          .root = &c->d.root,
                                          .shift = &c->d.shift,
                                          .log2_size = c->d.log2_size};
    splug_vector *made = NULL;
    splug_error *error = fresh_error(t);
    const splug_status status = which == CREATE
                                    ? s->table->vector_create(s->lane, &sized, &made, error)
                                : which == WRITE  ? s->table->write(s->lane, &write, error)
                                : which == GATHER ? s->table->gather(s->lane, &rows, error)
                                                  : s->table->quotient(s->lane, &quotient, error);
    if (status == SPLUG_OK)
        s->table->vector_free(made);
    const bool told = w->log.cancel && w->log.calls > asked_before;
    expect_status(t, call_names[which], status, told ? SPLUG_CANCELLED : SPLUG_OK);
    EXPECT(t, !w->log.fault, "the progress callback %s", w->log.fault);
    EXPECT(t, !w->other_counts, "the progress callback got other counts than 0 of 1");
}

/* Tells one call to stop. Then all the calls run on the same lane, and must give the right
 * result: under a watch that lets them or, every other time, after the watch has ended. */
static void cancel_one(scope *t, void *argument)
{
    const cancel_case *c = argument;
    const uint64_t n = c->matrix.rows;
    /* It is allocated first, so that it outlasts the lane. */
    watcher *w = scope_alloc(t, 1, sizeof *w);
    const instance s = open_lane(t, &t->subject);
    splug_vector *const vectors[] = {vector_of(t, &s, c->b, n), vector_of(t, &s, c->b, n),
                                     vector_of(t, &s, c->b, n)};
    scope_step(t, "cancelling %s", call_names[c->cancelled]);
    w->log = new_watcher(true);
    CALL(t, c->table, watch, s.lane, on_progress, w);
    make_call(t, &s, c, c->cancelled, vectors, w);

    scope_step(t, "after cancelling %s", call_names[c->cancelled]);
    const bool ended = c->cancelled % 2;
    w->log = new_watcher(false);
    CALL(t, c->table, watch, s.lane, ended ? NULL : on_progress, w);
    write_elements(t, &s, vectors[2], 0, c->b, n, sizeof(scalar));
    for (unsigned which = CREATE; which < CALLS; which++)
        make_call(t, &s, c, which, vectors, w);
    expect_quotient(t, &s, vectors[1], c->product, c->b, NULL, &c->d);
    EXPECT(t, !ended || w->log.calls == 0, "the callback ran after the watch had ended");
}

static void calls(scope *t)
{
    const instance *s = &t->subject;
    cancel_case c = {.table = need_extension(t, s, SPLUG_CANCEL_NAME, SPLUG_CANCEL_VERSION),
                     .d = quotient_coset(&t->m, t->quick ? 8 : 16)};
    expect_status(t, "watch", c.table->watch(NULL, NULL, NULL, fresh_error(t)), SPLUG_BAD_ARGUMENT);
    const uint64_t n = UINT64_C(1) << c.d.log2_size;
    c.matrix = make_circuit_matrix(t, n, n);
    const splug_matrix_args args = packed_args(t, &c.matrix);
    c.loaded = load_matrix(t, s, &args);
    c.a = make_scalars(t, n, SHAPE_DENSE);
    c.b = make_scalars(t, n, SHAPE_DENSE);
    c.product = matrix_times(t, &c.matrix, c.a);
    for (c.cancelled = CREATE; c.cancelled < CALLS; c.cancelled++)
        scope_nest(t, cancel_one, &c);
}

const check_case cancel_cases[] = {
    {"cancel", "calls", calls, 0},
    {0},
};
