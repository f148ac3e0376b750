/* The entries together: a proof's calls, their order on a lane, and lanes on several threads. */
#include "lib/base/together.h"
#include "tools/check/cases.h"
#include "tools/check/workload.h"

#include <splug_profile.h>
#include <string.h>

enum { ALL_LOAD_FLAGS = SPLUG_LOAD_BORROW | SPLUG_LOAD_OFTEN, THREADS = 4 };

static void check_proofs(scope *t, uint32_t log2_domain, uint32_t flag_step)
{
    static const shape shapes[] = {SHAPE_BITS, SHAPE_DENSE, SHAPE_LIMBS};
    const known_key key = make_key(t, log2_domain);
    for (uint32_t flags = 0; flags <= ALL_LOAD_FLAGS; flags += flag_step) {
        const known_key loaded = load_key(t, &t->subject, &key, flags);
        for (size_t i = 0; i < (t->quick ? 2 : COUNT_OF(shapes)); i++) {
            scope_step(t, "flags %" PRIu32 ", %s witness", flags, shape_names[shapes[i]]);
            expect_proof(t, &t->subject, &loaded, shapes[i]);
        }
        for (size_t i = 0; i < SET_COUNT; i++)
            scope_release(t, loaded.sets[i].handle);
    }
}

static void proofs(scope *t)
{
    check_proofs(t, t->quick ? 4 : 11, t->quick ? ALL_LOAD_FLAGS : 1);
}

static void large_proofs(scope *t)
{
    check_proofs(t, t->log2_size < 2 ? 2 : t->log2_size, ALL_LOAD_FLAGS);
}

/* Nothing blocks until the end: each write replaces what a queued gather has yet to read, and the
 * matrix and the input are freed under the last one. */
static void order(scope *t)
{
    enum { ROUNDS = 4 };
    const instance *s = &t->subject;
    const uint64_t n = t->quick ? 64 : 50000;
    const known_matrix m = make_circuit_matrix(t, n, n);
    const splug_matrix_args args = packed_args(t, &m);
    const splug_matrix *matrix = load_matrix(t, s, &args);
    splug_vector *input = new_vector(t, s, SPLUG_SCALARS, n), *outputs[ROUNDS];
    const scalar *inputs[ROUNDS];
    for (size_t i = 0; i < ROUNDS; i++) {
        inputs[i] = make_scalars(t, n, i % 2 ? SHAPE_BITS : SHAPE_DENSE);
        outputs[i] = new_vector(t, s, SPLUG_SCALARS, n);
    }
    for (size_t i = 0; i < ROUNDS; i++) {
        write_elements(t, s, input, 0, inputs[i], n, sizeof(scalar));
        gather(t, s, matrix, input, outputs[i]);
    }
    scope_release(t, matrix);
    scope_release(t, input);
    vector_of(t, s, inputs[0], n);
    for (size_t i = ROUNDS; i-- > 0;) {
        scope_step(t, "round %zu", i);
        expect_scalars(t, s, outputs[i], matrix_times(t, &m, inputs[i]), n);
    }
    scope_step(t, "destroying a busy lane");
    const instance other = open_lane(t, s);
    scope_release(t, vector_of(t, &other, inputs[0], n));
    scope_release(t, other.lane);
}

typedef struct thread_case {
    const scope *parent;
    const known_key *unloaded, *shared;
    outcome outcomes[THREADS];
} thread_case;

typedef struct thread_args {
    const thread_case *thread_case;
    size_t index;
} thread_args;

/* Thread 0 takes memory away while the others prove, and thread 1 loads a key of its own. */
static void prove_on_own_lane(scope *t, void *argument)
{
    const thread_args *me = argument;
    t->random += me->index;
    scope_step(t, "thread %zu", me->index);
    const instance s = open_lane(t, &t->subject);
    const known_key key =
        me->index == 1 ? load_key(t, &s, me->thread_case->unloaded, 0) : *me->thread_case->shared;
    for (unsigned round = 0; round < (t->quick ? 1 : 3); round++) {
        expect_proof(t, &s, &key, me->index % 2 ? SHAPE_BITS : SHAPE_SMALL);
        describe_context(t, &s);
        if (me->index == 0)
            CALL(t, s.table, trim, s.context, 0);
    }
}

static snarkplug_status run_thread(void *argument, size_t index, snarkplug_error *error)
{
    (void)error;
    thread_case *c = argument;
    c->outcomes[index] = scope_run(c->parent, prove_on_own_lane, &(thread_args){c, index});
    return SNARKPLUG_OK;
}

static void threads(scope *t)
{
    const known_key key = make_key(t, t->quick ? 3 : 10);
    const known_key loaded = load_key(t, &t->subject, &key, SPLUG_LOAD_OFTEN);
    thread_case c = {.parent = t, .unloaded = &key, .shared = &loaded};
    snarkplug_error error;
    if (run_together(THREADS, run_thread, &c, &error) != SNARKPLUG_OK)
        scope_out_of_memory(t);
    for (size_t i = 0; i < THREADS; i++)
        scope_propagate(t, &c.outcomes[i]);
}

static void two_contexts(scope *t)
{
    const known_key key = make_key(t, t->quick ? 2 : 8);
    const known_key first = load_key(t, &t->subject, &key, 0);
    const instance context = open_context(t, t->subject.table, &t->init),
                   s = open_lane(t, &context);
    const known_key second = load_key(t, &s, &key, 0);
    expect_proof(t, &s, &second, SHAPE_BITS);
    expect_proof(t, &t->subject, &first, SHAPE_BITS);
}

static void profile(scope *t)
{
    enum { CAPACITY = 64 };
    const instance *s = &t->subject;
    const splug_profile_table *table =
        need_extension(t, s, SPLUG_PROFILE_NAME, SPLUG_PROFILE_VERSION);
    const known_key key = make_key(t, t->quick ? 2 : 10), loaded = load_key(t, s, &key, 0);
    CALL(t, table, start, s->lane);
    expect_proof(t, s, &loaded, SHAPE_LIMBS);
    splug_stage stages[CAPACITY] = {{.size = sizeof *stages}};
    uint64_t count = 0, total = 0;
    CALL(t, table, stop, s->lane, stages, CAPACITY, &count);
    EXPECT(t, count > 0 && count <= CAPACITY, "there are %" PRIu64 " stages", count);
    for (uint64_t i = 0; i < count; i++) {
        EXPECT(t, *stages[i].name && memchr(stages[i].name, 0, sizeof stages[i].name),
               "stage %" PRIu64 " has no name", i);
        total += stages[i].nanoseconds;
    }
    EXPECT(t, total > 0, "the stages took no time");

    scope_step(t, "a second recording, with no work");
    CALL(t, table, start, s->lane);
    CALL(t, table, stop, s->lane, stages, CAPACITY, &count);
    EXPECT(t, count == 0, "stages are left from the first");
}

const check_case context_cases[] = {
    {"context", "proofs", proofs, EACH_CURVE},
    {"context", "order", order, 0},
    {"context", "threads", threads, 0},
    {"context", "two_contexts", two_contexts, 0},
    {"profile", "stages", profile, 0},
    {"context", "large_proofs", large_proofs, EACH_CURVE | LARGE},
    {0},
};
