/* The budget, trim, and the estimate. Each case has contexts of its own. */
#include "tools/check/cases.h"
#include "tools/check/workload.h"
#include "tools/harness/transforms.h"

#include <string.h>

enum { ALL_LOAD_FLAGS = SPLUG_LOAD_BORROW | SPLUG_LOAD_OFTEN };

typedef struct budget_case {
    const known_key *key;
    uint32_t flags;
    instance context;
} budget_case;

static void load_and_prove(scope *t, void *argument)
{
    const budget_case *a = argument;
    const known_key loaded = load_key(t, &a->context, a->key, a->flags);
    const instance s = open_lane(t, &a->context);
    expect_proof(t, &s, &loaded, t->quick ? SHAPE_LIMBS : SHAPE_DENSE);
}

static void prove_within(scope *t, const known_key *key, uint32_t flags, uint64_t budget)
{
    scope_step(t, "flags %" PRIu32 ", a budget of %" PRIu64, flags, budget);
    budget_case a = {key, flags, open_with_budget(t, budget)};
    scope_nest(t, load_and_prove, &a);
    expect_within(t, &a.context, budget);
    scope_release(t, a.context.context);
}

static void check_estimate(scope *t, uint32_t log2_domain)
{
    const known_key key = make_key(t, log2_domain);
    for (uint32_t flags = 0; flags <= ALL_LOAD_FLAGS; flags += ALL_LOAD_FLAGS) {
        const splug_estimate e = estimate_key(t, &key, flags);
        prove_within(t, &key, flags, e.least);
        if (!t->quick && flags)
            prove_within(t, &key, flags, e.least + (e.preferred - e.least) / 3);
    }
}

static void least_is_enough(scope *t)
{
    check_estimate(t, t->quick ? 3 : 13);
}

static void large_least_is_enough(scope *t)
{
    check_estimate(t, t->log2_size < 2 ? 2 : t->log2_size);
}

static void open_and_try(scope *t, void *argument)
{
    budget_case *a = argument;
    const uint64_t budget = t->init.budget;
    a->context = open_with_budget(t, budget);
    const outcome tried = scope_run(t, load_and_prove, a);
    expect_within(t, &a->context, budget);
    scope_propagate(t, &tried);
}

/* Below the peak of an unlimited run, each budget gives the right sums or a clean refusal. */
static void shrinking_budget(scope *t)
{
    const known_key key = make_key(t, t->quick ? 3 : 12);
    budget_case a = {&key, ALL_LOAD_FLAGS, open_with_budget(t, t->init.budget)};
    scope_nest(t, load_and_prove, &a);
    const uint64_t peak = describe_context(t, &a.context).memory_peak;
    EXPECT(t, peak > 0, "a proof took no memory");
    scope_release(t, a.context.context);
    outcome last = {0};
    for (uint64_t budget = peak - 1; last.verdict == PASSED; budget /= t->quick ? 8 : 2) {
        EXPECT(t, budget > 0, "no budget is too small");
        scope_step(t, "a budget of %" PRIu64, budget);
        t->init.budget = budget;
        last = scope_run(t, open_and_try, &a);
    }
    if (last.status != SPLUG_OUT_OF_MEMORY)
        scope_propagate(t, &last);
}

static void past_the_budget(scope *t)
{
    const uint64_t budget = UINT64_C(256) << 20;
    const instance context = open_with_budget(t, budget), s = open_lane(t, &context);
    const known_key key = make_key(t, 2), loaded = load_key(t, &s, &key, 0);
    const splug_vector_args args = {sizeof args, SPLUG_SCALARS, t->curve,
                                    budget / sizeof(scalar) + 1};
    splug_vector *vector = NULL;
    splug_status status = s.table->vector_create(s.lane, &args, &vector, fresh_error(t));
    if (status == SPLUG_OK) {
        status = s.table->wait(s.lane, fresh_error(t));
        s.table->vector_free(vector);
    }
    expect_status(t, "vector_create", status, SPLUG_OUT_OF_MEMORY);
    scope_step(t, "after running out of memory");
    expect_proof(t, &s, &loaded, SHAPE_BITS);
    expect_within(t, &s, budget);
}

static void prove_around_trim(scope *t, void *argument)
{
    const budget_case *a = argument;
    const instance s = open_lane(t, &a->context);
    const known_key loaded = load_key(t, &s, a->key, a->flags);
    const uint64_t n = a->key->wires;
    const known_scalars kept = upload(t, &s, make_scalars(t, n, SHAPE_DENSE), n);
    expect_proof(t, &s, &loaded, SHAPE_BITS);
    const splug_info before = describe_context(t, &s);
    CALL(t, s.table, trim, s.context, 0);
    const splug_info after = describe_context(t, &s);
    EXPECT(t, after.memory_in_use <= before.memory_in_use, "trim took more memory");
    EXPECT(t, after.memory_tables == 0, "trim left %" PRIu64 " bytes of tables",
           after.memory_tables);
    scope_step(t, "after trim");
    expect_scalars(t, &s, kept.vector, kept.values, n);
    expect_proof(t, &s, &loaded, t->quick ? SHAPE_BITS : SHAPE_DENSE);
}

/* The first round may leave what a context keeps for good, such as its kernels. */
static void trim(scope *t)
{
    const known_key key = make_key(t, t->quick ? 3 : 11);
    budget_case a = {&key, SPLUG_LOAD_OFTEN, open_with_budget(t, t->init.budget)};
    uint64_t left[2];
    for (size_t round = 0; round < COUNT_OF(left); round++) {
        a.flags ^= SPLUG_LOAD_BORROW;
        scope_nest(t, prove_around_trim, &a);
        CALL(t, a.context.table, trim, a.context.context, 0);
        left[round] = describe_context(t, &a.context).memory_in_use;
    }
    EXPECT(t, left[1] <= left[0], "with all freed, use grew from %" PRIu64 " to %" PRIu64 " bytes",
           left[0], left[1]);
}

static void transform_within(scope *t, void *argument)
{
    const known_fft *fft = argument;
    const instance context = open_with_budget(t, t->init.budget), s = open_lane(t, &context);
    const splug_group_fft_args args = {sizeof args, &fft->job, 1, NULL, NULL};
    memset(fft->job.output, 0, t->point_bytes << fft->job.log2_size);
    CALL(t, s.table, group_fft, s.lane, &args);
    expect_fft_result(t, fft);
    expect_within(t, &s, t->init.budget);
}

/* Its points alone take more than the budget, so it must run in passes. */
static void large_group_fft(scope *t)
{
    const uint32_t log2 = t->log2_size > 4 ? t->log2_size - 4 : 1;
    const uint64_t least = UINT64_C(8) << 20, half = t->point_bytes << log2 >> 1;
    known_fft fft = make_ceremony_fft(t, log2, SPLUG_INVERSE);
    t->init.budget = half > least ? half : least;
    scope_step(t, "a budget of %" PRIu64, t->init.budget);
    scope_nest(t, transform_within, &fft);
}

const check_case memory_cases[] = {
    {"estimate", "least_is_enough", least_is_enough, EACH_CURVE},
    {"context", "shrinking_budget", shrinking_budget, 0},
    {"context", "past_the_budget", past_the_budget, 0},
    {"trim", "handles_stay_valid", trim, 0},
    {"estimate", "large", large_least_is_enough, EACH_CURVE | LARGE},
    {"group_fft", "large_within_budget", large_group_fft, EACH_GROUP | LARGE},
    {0},
};
