/* The entries together: a proof's calls, their order on a lane, and lanes on several threads. */
#include "lib/base/together.h"
#include "tools/check/cases.h"
#include "tools/check/workload.h"

#include <splug_profile.h>
#include <string.h>

enum { ALL_LOAD_FLAGS = SPLUG_LOAD_BORROW | SPLUG_LOAD_OFTEN, THREADS = 4 };

static void check_proofs(trial *t, uint32_t log2_domain, uint32_t flag_step)
{
    static const shape shapes[] = {SHAPE_BITS, SHAPE_DENSE, SHAPE_LIMBS};
    const known_key key = make_key(t, log2_domain);
    for (uint32_t flags = 0; flags <= ALL_LOAD_FLAGS; flags += flag_step) {
        const known_key loaded = load_key(t, &t->subject, &key, flags);
        for (size_t i = 0; i < (t->quick ? 2 : COUNT_OF(shapes)); i++) {
            trial_step(t, "flags %" PRIu32 ", %s witness", flags, shape_names[shapes[i]]);
            expect_proof(t, &t->subject, &loaded, shapes[i]);
        }
        for (size_t i = 0; i < SET_COUNT; i++)
            trial_release(t, loaded.sets[i].handle);
    }
}

static void proofs(trial *t)
{
    check_proofs(t, t->quick ? 4 : 11, t->quick ? ALL_LOAD_FLAGS : 1);
}

static void large_proofs(trial *t)
{
    check_proofs(t, t->log2_size < 2 ? 2 : t->log2_size, ALL_LOAD_FLAGS);
}

/* Nothing blocks until the end: each write replaces what a queued gather has yet to read, and the
 * matrix and the input are freed under the last one. */
static void order(trial *t)
{
    enum { ROUNDS = 4 };
    const side *s = &t->subject;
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
    trial_release(t, matrix);
    trial_release(t, input);
    vector_of(t, s, inputs[0], n);
    for (size_t i = ROUNDS; i-- > 0;) {
        trial_step(t, "round %zu", i);
        expect_scalars(t, s, outputs[i], matrix_times(t, &m, inputs[i]), n);
    }
    trial_step(t, "destroying a busy lane");
    const side other = open_lane(t, s);
    trial_release(t, vector_of(t, &other, inputs[0], n));
    trial_release(t, other.lane);
}

typedef struct crowd {
    const trial *parent;
    const known_key *unloaded, *shared;
    outcome outcomes[THREADS];
} crowd;

typedef struct member {
    const crowd *crowd;
    size_t index;
} member;

/* Thread 0 takes memory away while the others prove, and thread 1 loads a key of its own. */
static void take_part(trial *t, void *argument)
{
    const member *me = argument;
    t->random += me->index;
    trial_step(t, "thread %zu", me->index);
    const side s = open_lane(t, &t->subject);
    const known_key key =
        me->index == 1 ? load_key(t, &s, me->crowd->unloaded, 0) : *me->crowd->shared;
    for (unsigned round = 0; round < (t->quick ? 1 : 3); round++) {
        expect_proof(t, &s, &key, me->index % 2 ? SHAPE_BITS : SHAPE_SMALL);
        describe_context(t, &s);
        if (me->index == 0)
            CALL(t, s.table, trim, s.context, 0);
    }
}

static snarkplug_status run_member(void *argument, size_t index, snarkplug_error *error)
{
    (void)error;
    crowd *c = argument;
    c->outcomes[index] = trial_run(c->parent, take_part, &(member){c, index});
    return SNARKPLUG_OK;
}

static void threads(trial *t)
{
    const known_key key = make_key(t, t->quick ? 3 : 10);
    const known_key loaded = load_key(t, &t->subject, &key, SPLUG_LOAD_OFTEN);
    crowd c = {.parent = t, .unloaded = &key, .shared = &loaded};
    snarkplug_error error;
    if (run_together(THREADS, run_member, &c, &error) != SNARKPLUG_OK)
        trial_out_of_memory(t);
    for (size_t i = 0; i < THREADS; i++)
        trial_adopt(t, &c.outcomes[i]);
}

static void two_contexts(trial *t)
{
    const known_key key = make_key(t, t->quick ? 2 : 8);
    const known_key first = load_key(t, &t->subject, &key, 0);
    const side context = open_context(t, t->subject.table, &t->init), s = open_lane(t, &context);
    const known_key second = load_key(t, &s, &key, 0);
    expect_proof(t, &s, &second, SHAPE_BITS);
    expect_proof(t, &t->subject, &first, SHAPE_BITS);
}

static void profile(trial *t)
{
    enum { CAPACITY = 64 };
    const side *s = &t->subject;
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

    trial_step(t, "a second recording, with no work");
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
