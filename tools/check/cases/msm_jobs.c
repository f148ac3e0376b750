/* msm: calls of several jobs and terms, whatever the loads foretold. */
#include "tools/check/cases.h"
#include "tools/harness/sums.h"

enum { ALL_LOAD_FLAGS = SPLUG_LOAD_BORROW | SPLUG_LOAD_OFTEN };

static known_bases sparse_bases(scope *t, uint32_t group, uint64_t count)
{
    known_bases bases = make_bases(t, group, count);
    for (uint64_t i = 0; i < count; i++)
        if (random_below(t, 4) == 0)
            clear_base(&bases, i);
    return bases;
}

static void offsets(scope *t)
{
    const uint64_t n = t->quick ? 16 : 3001;
    known_bases bases = sparse_bases(t, t->group, n);
    const known_scalars scalars =
        upload(t, &t->subject, make_scalars(t, n + 5, SHAPE_DENSE), n + 5);
    const uint64_t ranges[][3] = {
        {0, 5, n}, {3, 0, n - 3}, {n / 2, 1, n / 4}, {n - 1, n + 4, 1}, {n, n + 5, 0}};
    for (uint32_t flags = 0; flags <= ALL_LOAD_FLAGS; flags += t->quick ? ALL_LOAD_FLAGS : 1) {
        load_bases(t, &t->subject, &bases, 1, flags);
        for (size_t i = 0; i < COUNT_OF(ranges); i++) {
            const uint64_t *r = ranges[i];
            scope_step(t, "flags %" PRIu32 ", %" PRIu64 " bases from %" PRIu64, flags, r[2], r[0]);
            const known_job job = {t->curve, t->group, {{&bases, r[0], scalars, r[1], r[2]}}};
            expect_sums(t, &t->subject, &job, 1);
        }
    }
}

static void empty_jobs(scope *t)
{
    const instance *s = &t->subject;
    known_bases sets[] = {make_bases(t, SPLUG_G1, 0), make_bases(t, SPLUG_G1, 2)};
    load_bases(t, s, sets, COUNT_OF(sets), SPLUG_LOAD_OFTEN);
    const known_scalars none = upload(t, s, make_scalars(t, 0, SHAPE_DENSE), 0);
    const known_scalars two = upload(t, s, make_scalars(t, 2, SHAPE_DENSE), 2);
    const known_job jobs[] = {
        {.curve = t->curve, .group = SPLUG_G2},
        {t->curve, SPLUG_G1, {{&sets[0], 0, none, 0, 0}}},
        {t->curve, SPLUG_G1, {{&sets[0], 0, two, 2, 0}, {&sets[1], 0, two, 0, 2}}},
        {.curve = t->curve, .group = SPLUG_G1}};
    for (size_t count = 0; count <= COUNT_OF(jobs); count++) {
        scope_step(t, "%zu jobs", count);
        expect_sums(t, s, jobs, count);
    }
}

/* Terms of one job that repeat each other, and that cancel. */
static void repeated_terms(scope *t)
{
    const uint64_t n = t->quick ? 6 : 700;
    known_bases bases = make_bases(t, t->group, 2 * n);
    for (uint64_t i = 0; i < n; i++)
        copy_base(t, &bases, n + i, i, true);
    const known_scalars scalars = upload(t, &t->subject, make_scalars(t, n, SHAPE_DENSE), n);
    const known_term term = {&bases, 0, scalars, 0, n}, opposite = {&bases, n, scalars, 0, n};
    const known_job jobs[] = {{t->curve, t->group, {term, term}},
                              {t->curve, t->group, {term, opposite}},
                              {t->curve, t->group, {term}},
                              {t->curve, t->group, {term}}};
    for (uint32_t flags = 0; flags <= SPLUG_LOAD_OFTEN; flags += SPLUG_LOAD_OFTEN) {
        load_bases(t, &t->subject, &bases, 1, flags);
        expect_sums(t, &t->subject, jobs, COUNT_OF(jobs));
    }
}

enum { LOADS = 3, SETS = 3, VECTORS = 3, MAX_JOBS = 5 };

typedef struct base_pool {
    known_bases sets[LOADS][SETS]; /* The last of each load is of G2. */
    known_scalars vectors[VECTORS];
    uint64_t longest;
} base_pool;

static known_job random_job(scope *t, const base_pool *s)
{
    known_job job = {.curve = t->curve, .group = random_below(t, 4) ? SPLUG_G1 : SPLUG_G2};
    const uint64_t term_count = 1 + random_below(t, MAX_JOB_TERMS);
    for (uint64_t k = 0; k < term_count; k++) {
        const uint64_t set = job.group == SPLUG_G2 ? SETS - 1 : random_below(t, SETS - 1);
        const known_bases *bases = &s->sets[random_below(t, LOADS)][set];
        const uint64_t count =
            random_below(t, 2) ? bases->count : random_below(t, bases->count + 1);
        const uint64_t base_offset = random_below(t, bases->count - count + 1);
        const known_scalars scalars = s->vectors[random_below(t, VECTORS)];
        const uint64_t offset = random_below(t, 2) ? 0 : random_below(t, s->longest - count + 1);
        job.terms[k] = (known_term){bases, base_offset, scalars, offset, count};
    }
    return job;
}

/* The loads differ in size and flags, so a plugin gives them different windows and tables. */
static void mixed_loads(scope *t)
{
    static const uint32_t flags[LOADS] = {SPLUG_LOAD_BORROW, SPLUG_LOAD_OFTEN, ALL_LOAD_FLAGS};
    static const shape shapes[VECTORS] = {SHAPE_DENSE, SHAPE_BITS, SHAPE_SMALL};
    base_pool s = {.longest = t->quick ? 20 : 3000};
    for (size_t i = 0; i < LOADS; i++) {
        for (size_t k = 0; k < SETS; k++) {
            const uint64_t count = 1 + random_below(t, i == 2 ? s.longest / 8 : s.longest);
            s.sets[i][k] = sparse_bases(t, k + 1 < SETS ? SPLUG_G1 : SPLUG_G2, count);
            s.sets[i][k].job = k + 1 < SETS ? (uint32_t)random_below(t, 2) : 2;
        }
        load_bases(t, &t->subject, s.sets[i], SETS, flags[i]);
    }
    for (size_t i = 0; i < VECTORS; i++)
        s.vectors[i] = upload(t, &t->subject, make_scalars(t, s.longest, shapes[i]), s.longest);
    for (unsigned round = 0; round < (t->quick ? 2 : 6); round++) {
        scope_step(t, "round %u", round);
        known_job jobs[MAX_JOBS];
        const size_t count = 2 + random_below(t, MAX_JOBS - 1);
        for (size_t i = 0; i < count; i++)
            jobs[i] = random_job(t, &s);
        expect_sums(t, &t->subject, jobs, count);
    }
}

static void freed_siblings(scope *t)
{
    const uint64_t n = t->quick ? 8 : 1000;
    known_bases sets[] = {make_bases(t, SPLUG_G1, n), make_bases(t, SPLUG_G1, n),
                          make_bases(t, SPLUG_G1, n)};
    load_bases(t, &t->subject, sets, COUNT_OF(sets), SPLUG_LOAD_OFTEN);
    scope_release(t, sets[0].handle);
    scope_release(t, sets[2].handle);
    expect_sum(t, &t->subject, &sets[1], upload(t, &t->subject, make_scalars(t, n, SHAPE_DENSE), n),
               n);
}

static void many_jobs(scope *t)
{
    const uint64_t count = t->quick ? 20 : 300;
    known_bases bases = make_bases(t, SPLUG_G1, count + 1);
    load_bases(t, &t->subject, &bases, 1, 0);
    const known_scalars scalars =
        upload(t, &t->subject, make_scalars(t, count + 1, SHAPE_SMALL), count + 1);
    known_job *jobs = scope_alloc(t, count, sizeof *jobs);
    for (uint64_t i = 0; i < count; i++)
        jobs[i] = (known_job){t->curve, SPLUG_G1, {{&bases, i, scalars, count - 1 - i, 2}}};
    expect_sums(t, &t->subject, jobs, count);
}

static void mixed_curves(scope *t)
{
    const uint64_t n = t->quick ? 6 : 500;
    known_bases sets[ARITH_CURVES];
    known_job jobs[ARITH_CURVES];
    size_t count = 0;
    for (uint32_t curve = 1; curve <= ARITH_CURVES; curve++) {
        if (!(t->curves >> curve & 1))
            continue;
        scope_set_group(t, curve, SPLUG_G1);
        sets[count] = make_bases(t, SPLUG_G1, n);
        load_bases(t, &t->subject, &sets[count], 1, 0);
        const known_scalars scalars = upload(t, &t->subject, make_scalars(t, n, SHAPE_CARRIES), n);
        jobs[count] = (known_job){curve, SPLUG_G1, {{&sets[count], 0, scalars, 0, n}}};
        count++;
    }
    expect_sums(t, &t->subject, jobs, count);
}

static void cancel(scope *t)
{
    const uint64_t n = t->quick ? 12 : 5000;
    known_bases bases = make_bases(t, SPLUG_G1, n);
    load_bases(t, &t->subject, &bases, 1, 0);
    const known_scalars scalars = upload(t, &t->subject, make_scalars(t, n, SHAPE_DENSE), n);
    const known_job job = {t->curve, SPLUG_G1, {{&bases, 0, scalars, 0, n}}};
    splug_msm_args args = msm_args_of(t, &job, 1);
    progress_log w = new_watcher(true);
    args.progress = watch_progress;
    args.progress_user = &w;
    expect_status(t, "msm", t->subject.table->msm(t->subject.lane, &args, fresh_error(t)),
                  SPLUG_CANCELLED);
    scope_step(t, "after cancelling");
    w = new_watcher(false);
    CALL(t, t->subject.table, msm, t->subject.lane, &args);
    expect_watched(t, &w);
    expect_msm_results(t, &job, &args);
    expect_scalars(t, &t->subject, scalars.vector, scalars.values, n);
}

const check_case msm_job_cases[] = {
    {"msm", "offsets", offsets, EACH_GROUP},
    {"msm", "empty_jobs", empty_jobs, 0},
    {"msm", "repeated_terms", repeated_terms, EACH_GROUP},
    {"msm", "mixed_loads", mixed_loads, EACH_CURVE},
    {"msm", "freed_siblings", freed_siblings, 0},
    {"msm", "many_jobs", many_jobs, 0},
    {"msm", "mixed_curves", mixed_curves, 0},
    {"msm", "cancel", cancel, 0},
    {0},
};
