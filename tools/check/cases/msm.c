/* msm: single sums whose sizes, scalars or bases are hard. Each runs with and without tables. */
#include "tools/check/cases.h"
#include "tools/harness/sums.h"

#include <string.h>

static const uint32_t load_flags[] = {0, SPLUG_LOAD_OFTEN};

static const char *load_name(uint32_t flags)
{
    return flags & SPLUG_LOAD_OFTEN ? "often" : "once";
}

/* Enough points to give buckets several each, and then to reach a plugin's wider windows. */
static uint64_t usual_count(const scope *t)
{
    return t->quick ? 24 : 2500;
}

typedef struct sum_case {
    known_bases bases;
    const char *bases_name;
    uint32_t flags;
    const shape *shapes;
    size_t shape_count;
} sum_case;

static void check_loaded(scope *t, void *argument)
{
    sum_case *c = argument;
    const uint64_t n = c->bases.count;
    scope_step(t, "%" PRIu64 " %s bases, loaded %s", n, c->bases_name, load_name(c->flags));
    load_bases(t, &t->subject, &c->bases, 1, c->flags);
    for (size_t i = 0; i < c->shape_count; i++) {
        scope_step(t, "%" PRIu64 " %s bases, loaded %s, %s scalars", n, c->bases_name,
                   load_name(c->flags), shape_names[c->shapes[i]]);
        const known_scalars scalars = upload(t, &t->subject, make_scalars(t, n, c->shapes[i]), n);
        expect_sum(t, &t->subject, &c->bases, scalars, n);
        scope_release(t, scalars.vector);
        scope_release(t, scalars.values);
    }
}

static void check_shapes(scope *t, known_bases bases, const char *name, const shape *shapes,
                         size_t count)
{
    for (size_t i = 0; i < COUNT_OF(load_flags); i++)
        scope_nest(t, check_loaded, &(sum_case){bases, name, load_flags[i], shapes, count});
}

static void against_reference(scope *t)
{
    const uint64_t n = t->quick ? 9 : 237;
    known_bases bases = make_bases(t, t->group, n);
    const scalar *values = make_scalars(t, n, SHAPE_DENSE);
    const instance *instances[] = {&t->reference, &t->subject, &t->subject};
    const void *sums[COUNT_OF(instances)];
    for (size_t i = 0; i < COUNT_OF(instances); i++) {
        load_bases(t, instances[i], &bases, 1, i == 2 ? SPLUG_LOAD_OFTEN : 0);
        const known_job job = {
            t->curve, t->group, {{&bases, 0, upload(t, instances[i], values, n), 0, n}}};
        const splug_msm_args args = msm_args_of(t, &job, 1);
        CALL(t, instances[i]->table, msm, instances[i]->lane, &args);
        sums[i] = args.jobs->sum;
        expect_elements(t, "the sum", sums[i], sums[0], 1, t->point_bytes);
        expect_msm_results(t, &job, &args);
    }
}

static void check_size(scope *t, known_bases bases, uint64_t count, uint32_t flags, shape kind)
{
    bases.count = count;
    scope_nest(t, check_loaded, &(sum_case){bases, "different", flags, &kind, 1});
}

static void few_points(scope *t)
{
    const known_bases bases = make_bases(t, t->group, 511);
    const uint64_t counts[] = {0, 1, 2, 3, 237, 511};
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        const bool costly = t->quick && counts[i] > 3;
        check_size(t, bases, counts[i], 0,
                   costly && (t->group == SPLUG_G2 || counts[i] > 237) ? SHAPE_LIMBS : SHAPE_DENSE);
        if (!costly)
            check_size(t, bases, counts[i], SPLUG_LOAD_OFTEN, SHAPE_DENSE);
    }
}

/* Blocks, chunks and the choice of window all turn at powers of two. */
static void boundaries(scope *t)
{
    const uint64_t most = t->quick ? 256 : 1 << 14;
    const known_bases bases = make_bases(t, t->group, most + 1);
    for (uint64_t power = t->quick ? 32 : 4; power <= most; power *= 2) {
        for (uint64_t count = power - 1; count <= power + 1; count++) {
            const bool often = !t->quick && random_below(t, 2);
            check_size(t, bases, count, often ? SPLUG_LOAD_OFTEN : 0,
                       t->quick ? SHAPE_BITS : SHAPE_DENSE);
        }
    }
}

static const shape all_shapes[] = {SHAPE_DENSE,      SHAPE_BITS,   SHAPE_LIMBS, SHAPE_SMALL,
                                   SHAPE_HALF_EQUAL, SHAPE_EQUAL,  SHAPE_ZEROS, SHAPE_ONES,
                                   SHAPE_MINUS_ONES, SHAPE_CARRIES};

static void scalar_shapes(scope *t)
{
    check_shapes(t, make_bases(t, t->group, usual_count(t)), "different", all_shapes,
                 COUNT_OF(all_shapes));
}

/* A plugin picks its window by the count, so the count moves through the widths. */
static void top_carries(scope *t)
{
    const uint64_t most = t->quick ? CARRY_PERIOD : 64 * CARRY_PERIOD;
    const known_bases bases = make_bases(t, t->group, most);
    for (uint64_t count = CARRY_PERIOD; count <= most; count *= 4) {
        check_size(t, bases, count, 0, SHAPE_CARRIES);
        if (!t->quick || t->group == SPLUG_G1)
            check_size(t, bases, count, SPLUG_LOAD_OFTEN, SHAPE_CARRIES);
    }
}

static const shape colliding_shapes[] = {SHAPE_DENSE, SHAPE_EQUAL, SHAPE_ONES};

static void infinite_bases(scope *t)
{
    known_bases bases = make_bases(t, t->group, usual_count(t));
    for (uint64_t i = 0; i < bases.count; i++)
        if (i == 0 || i + 1 == bases.count || random_below(t, 2))
            clear_base(&bases, i);
    check_shapes(t, bases, "partly infinite", colliding_shapes, COUNT_OF(colliding_shapes));
    for (uint64_t i = 0; i < bases.count; i++)
        clear_base(&bases, i);
    check_shapes(t, bases, "infinite", colliding_shapes, 1);
}

static void equal_bases(scope *t)
{
    known_bases bases = make_bases(t, t->group, usual_count(t));
    for (uint64_t i = 1; i < bases.count; i++)
        copy_base(t, &bases, i, 0, false);
    check_shapes(t, bases, "equal", colliding_shapes, COUNT_OF(colliding_shapes));
}

static void opposite_bases(scope *t)
{
    known_bases bases = make_bases(t, t->group, usual_count(t));
    for (uint64_t i = 1; i < bases.count; i += 2)
        copy_base(t, &bases, i, i - 1, true);
    check_shapes(t, bases, "pairwise opposite", colliding_shapes, COUNT_OF(colliding_shapes));
}

/* With the bases P and -P and the scalars 1, 2, 3, ... in some window, neighbouring buckets hold
 * equal or opposite sums, and so do their running totals. */
static void colliding_buckets(scope *t)
{
    const uint64_t n = usual_count(t);
    known_bases bases = make_bases(t, t->group, n);
    scalar *values = scope_alloc(t, n, sizeof *values);
    for (size_t k = 0; k < COUNT_OF(load_flags); k++) {
        for (uint64_t i = 1; i < n; i++)
            copy_base(t, &bases, i, 0, i < n / 2 ? i % 2 : random_below(t, 2));
        load_bases(t, &t->subject, &bases, 1, load_flags[k]);
        const scalar steps[] = {fr_of(1), {{1, 1, 1, 1}}, {{0, 0, 0, UINT64_C(1) << 40}}};
        for (size_t i = 0; i < COUNT_OF(steps); i++) {
            scope_step(t, "loaded %s, pattern %zu", load_name(load_flags[k]), i);
            fr_progression(&t->m, values, n, steps[i], steps[i]);
            expect_sum(t, &t->subject, &bases, upload(t, &t->subject, values, n), n);
        }
    }
}

/* Any sum will do; a fault will not. */
static void points_off_the_curve(scope *t)
{
    known_bases bases = make_bases(t, t->group, usual_count(t) / 2);
    for (size_t i = 0; i < bases.count * t->point_bytes; i++)
        bases.points[i] = i < 2 * t->point_bytes ? 0xff : (uint8_t)random_below(t, 256);
    memset(bases.points + 5 * t->point_bytes / 2, 0, t->point_bytes);
    for (size_t i = 0; i < COUNT_OF(load_flags); i++) {
        load_bases(t, &t->subject, &bases, 1, load_flags[i]);
        const known_scalars scalars =
            upload(t, &t->subject, make_scalars(t, bases.count, SHAPE_HALF_EQUAL), bases.count);
        const known_job job = {t->curve, t->group, {{&bases, 0, scalars, 0, bases.count}}};
        const splug_msm_args args = msm_args_of(t, &job, 1);
        CALL(t, t->subject.table, msm, t->subject.lane, &args);
    }
    check_size(t, make_bases(t, t->group, 3), 3, 0, SHAPE_DENSE);
}

static void large(scope *t)
{
    check_shapes(t, make_bases(t, t->group, UINT64_C(1) << t->log2_size), "different", all_shapes,
                 COUNT_OF(all_shapes));
}

/* A quarter of the bases each: different, infinite, repeated and opposite. */
static void large_mixed_bases(scope *t)
{
    known_bases bases = make_bases(t, t->group, (UINT64_C(3) << t->log2_size) / 4 + 1);
    for (uint64_t i = 1; i < bases.count; i++) {
        const uint64_t dice = random_below(t, 4);
        if (dice == 1)
            clear_base(&bases, i);
        else if (dice > 1)
            copy_base(t, &bases, i, i - 1, dice == 3);
    }
    check_shapes(t, bases, "mixed", colliding_shapes, COUNT_OF(colliding_shapes));
}

const check_case msm_cases[] = {
    {"msm", "reference", against_reference, EACH_GROUP | SAMPLE},
    {"msm", "few_points", few_points, EACH_GROUP},
    {"msm", "boundaries", boundaries, EACH_GROUP},
    {"msm", "scalar_shapes", scalar_shapes, EACH_GROUP},
    {"msm", "top_carries", top_carries, EACH_GROUP},
    {"msm", "infinite_bases", infinite_bases, EACH_GROUP},
    {"msm", "equal_bases", equal_bases, EACH_GROUP},
    {"msm", "opposite_bases", opposite_bases, EACH_GROUP},
    {"msm", "colliding_buckets", colliding_buckets, EACH_GROUP},
    {"msm", "points_off_the_curve", points_off_the_curve, EACH_GROUP},
    {"msm", "large", large, EACH_GROUP | LARGE},
    {"msm", "large_mixed_bases", large_mixed_bases, EACH_GROUP | LARGE},
    {0},
};
