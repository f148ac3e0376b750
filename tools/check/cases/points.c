/* The extension "points": checks and multiples, against their definitions on logarithms. */
#include "tools/check/cases.h"
#include "tools/harness/point_arrays.h"
#include "tools/harness/transforms.h"
#include "tools/synthetic/bad_points.h"

#include <string.h>

static splug_status call_check(scope *t, const instance *s, const void *points, uint64_t count,
                               progress_log *w)
{
    const splug_points_check_args args = {
        sizeof args, t->curve, t->group, points, count, 0, w ? watch_progress : NULL, w};
    return points_of(t)->check(s->lane, &args, fresh_error(t));
}

static splug_status call_multiply(scope *t, const instance *s,
                                  const splug_points_multiply_args *args)
{
    return points_of(t)->multiply(s->lane, args, fresh_error(t));
}

/* Each of the factor, the ratio and the scalars, there or not. */
static void multipliers(scope *t)
{
    const uint64_t count = t->quick ? 3 : 70;
    const uint64_t exponents[] = {0, 1, UINT32_MAX, UINT64_MAX - (count - 1)};
    for (unsigned given = 0; given < 8; given++) {
        scope_step(t, "%s factor, %s ratio, %s scalars", given & 1 ? "a" : "no",
                   given & 2 ? "a" : "no", given & 4 ? "with" : "no");
        const splug_points_multiply_args args = {
            .count = count,
            .factor = given & 1 ? make_scalars(t, 1, SHAPE_DENSE) : NULL,
            .ratio = given & 2 ? make_scalars(t, 1, SHAPE_DENSE) : NULL,
            .scalars = given & 4 ? make_scalars(t, count, SHAPE_DENSE) : NULL,
            .first_exponent = exponents[given / 4 * 2 + given % 2],
            .form = given % 2 ? SPLUG_MONTGOMERY : SPLUG_PLAIN};
        known_multiples call = make_multiples(t, make_scalars(t, count, SHAPE_DENSE), args);
        if (given % 3 == 0)
            call.args.input = memcpy(call.args.output, call.args.input, count * t->point_bytes);
        expect_multiples(t, &t->subject, &call);
    }
}

/* Scalars of every shape, on points that are infinity, equal or different. */
static void special_scalars(scope *t)
{
    const uint64_t each = t->quick ? 2 : CARRY_PERIOD, count = each * SHAPE_COUNT;
    scalar *scalars = scope_alloc(t, count, sizeof *scalars);
    for (shape kind = 0; kind < SHAPE_COUNT; kind++)
        fill_scalars(&t->m, scalars + kind * each, each, kind, &t->random);
    scalar *logs = make_scalars(t, count, SHAPE_HALF_EQUAL);
    for (uint64_t i = 0; i < count; i += 7)
        logs[i] = fr_of(0);
    known_multiples call =
        make_multiples(t, logs,
                       (splug_points_multiply_args){
                           .count = count, .scalars = scalars, .flags = SPLUG_POINTS_CHECK_INPUT});
    expect_multiples(t, &t->subject, &call);

    const scalar edges[] = {fr_of(0), fr_of(1), fr_neg(&t->m, fr_of(1))};
    for (size_t i = 0; i < 2 * COUNT_OF(edges); i++) {
        scope_step(t, "a %s of %s", i % 2 ? "ratio" : "factor",
                   (const char *[]){"0", "1", "-1"}[i / 2]);
        splug_points_multiply_args args = {.count = 3};
        *(i % 2 ? &args.ratio : &args.factor) = &edges[i / 2];
        call = make_multiples(t, logs + 1, args);
        expect_multiples(t, &t->subject, &call);
    }
}

/* The counts around a block or a batch. The point past the last must stay as it is. */
static void counts(scope *t)
{
    const uint64_t sizes[] = {0, 1, 2, 9, 63, 64, 65, 127, 128, 129, 511, 513, 2049};
    const size_t used = t->quick ? 4 : COUNT_OF(sizes);
    const known_multiples whole = make_contribution(t, sizes[used - 1] + 1);
    const uint8_t *untouched = scope_buffer(t, NULL, t->point_bytes);
    for (size_t i = 0; i < used; i++) {
        scope_step(t, "%" PRIu64 " points", sizes[i]);
        known_multiples call = whole;
        call.args.count = sizes[i];
        uint8_t *output = call.args.output = scope_buffer(t, NULL, (sizes[i] + 1) * t->point_bytes);
        expect_multiples(t, &t->subject, &call);
        expect_elements(t, "the point past the output", output + sizes[i] * t->point_bytes,
                        untouched, 1, t->point_bytes);
    }
}

/* A copy of the call's input with a bad point at `index`, infinity before it and another bad point
 * after it. */
static uint8_t *spoiled_input(scope *t, const known_multiples *call, uint64_t index,
                              point_verdict fault)
{
    scope_step(t, "point %" PRIu64 " %s", index, point_verdict_text(fault));
    const arith_group *group = arith_group_get(t->curve, t->group);
    const uint64_t last = call->args.count - 1;
    uint8_t *points = scope_buffer(t, call->args.input, call->args.count * t->point_bytes);
    spoil_point(group, points + index * t->point_bytes, fault);
    if (index < last)
        spoil_point(group, points + last * t->point_bytes, POINT_OFF_CURVE);
    if (index > 0)
        memset(points, 0, t->point_bytes);
    return points;
}

typedef void refusal_test(scope *t, const instance *s, const known_multiples *valid, uint64_t index,
                          point_verdict fault);

static void check_refuses(scope *t, const instance *s, const known_multiples *valid, uint64_t index,
                          point_verdict fault)
{
    const uint8_t *points = spoiled_input(t, valid, index, fault);
    expect_status(t, "check", call_check(t, s, points, valid->args.count, NULL),
                  SPLUG_BAD_ARGUMENT);
    expect_blame(t, "input", SPLUG_NO_INDEX, index);
}

/* No multiple of the bad point is written. */
static void multiply_refuses(scope *t, const instance *s, const known_multiples *valid,
                             uint64_t index, point_verdict fault)
{
    splug_points_multiply_args args = valid->args;
    args.input = args.output = spoiled_input(t, valid, index, fault);
    const uint8_t *bad = (const uint8_t *)args.input + index * t->point_bytes;
    const void *before = scope_buffer(t, bad, t->point_bytes);
    expect_status(t, "multiply", call_multiply(t, s, &args), SPLUG_BAD_ARGUMENT);
    expect_blame(t, "input", SPLUG_NO_INDEX, index);
    expect_elements(t, "the bad point's place in the output", bad, before, 1, t->point_bytes);
    args.flags = 0;
    if (!t->quick)
        expect_status(t, "multiply with no check", call_multiply(t, s, &args), SPLUG_OK);
}

/* Each kind of fault, and the subtlest at each end. Returns the call that was spoiled. */
static known_multiples try_bad_points(scope *t, refusal_test *expect_refused)
{
    const uint64_t count = t->quick ? 4 : 300;
    const point_verdict subtlest = subtlest_fault(arith_group_get(t->curve, t->group));
    const known_multiples call = make_contribution(t, count);
    for (point_verdict fault = POINT_OUT_OF_RANGE; fault <= subtlest; fault++)
        expect_refused(t, &t->subject, &call, 1 + random_below(t, count - 2), fault);
    if (!t->quick) {
        expect_refused(t, &t->subject, &call, 0, subtlest);
        expect_refused(t, &t->subject, &call, count - 1, subtlest);
    }
    return call;
}

static void bad_input(scope *t)
{
    const known_multiples call = try_bad_points(t, multiply_refuses);
    expect_multiples(t, &t->subject, &call);
}

/* Where b is a square, (0, sqrt(b)) is a point of order 3. Its multiples meet infinity at once,
 * which formulas that suit the subgroup may get wrong. G1 has b = 4 on BLS12-381 and b = 1 on
 * BLS12-377, where (-1, 0) also has order 2. */
static void expect_tiny_orders_refused(scope *t)
{
    const arith_group *group = arith_group_get(t->curve, SPLUG_G1);
    arith_affine tiny[2] = {0};
    field_set_u64(group->field, tiny[0].y, t->curve == SPLUG_BLS12_381 ? 2 : 1);
    field_neg(group->field, tiny[1].x, tiny[0].y);
    for (unsigned i = 0; i < (t->curve == SPLUG_BLS12_377 ? 2U : 1U); i++) {
        scope_step(t, "a point of order %u", 3 - i);
        uint8_t *points = points_with_logs(t, make_scalars(t, 3, SHAPE_DENSE), 3);
        affine_to_bytes(group, points + t->point_bytes, &tiny[i]);
        EXPECT(t, affine_on_curve(group, &tiny[i]), "the case's own point is off the curve");
        expect_status(t, "check", call_check(t, &t->subject, points, 3, NULL), SPLUG_BAD_ARGUMENT);
        expect_blame(t, "input", SPLUG_NO_INDEX, 1);
    }
}

static void bad_points(scope *t)
{
    const known_multiples call = try_bad_points(t, check_refuses);
    if (t->curve != SPLUG_BN254 && t->group == SPLUG_G1)
        expect_tiny_orders_refused(t);
    scope_step(t, "good points");
    progress_log w = new_watcher(false);
    expect_status(t, "check", call_check(t, &t->subject, call.args.input, call.args.count, &w),
                  SPLUG_OK);
    expect_watched(t, &w);
    expect_status(t, "check", call_check(t, &t->subject, NULL, 0, NULL), SPLUG_OK);
}

static void bad_scalars(scope *t)
{
    const uint64_t count = t->quick ? 4 : 300, index = 1 + random_below(t, count - 2);
    const known_multiples call =
        make_multiples(t, make_scalars(t, count, SHAPE_DENSE),
                       (splug_points_multiply_args){
                           .count = count, .scalars = make_scalars(t, count, SHAPE_DENSE)});
    splug_points_multiply_args args = call.args;
    uint8_t *scalars = scope_buffer(t, args.scalars, count * sizeof(scalar));
    memcpy(scalars + index * sizeof(scalar), t->m.curve->fr.prime.modulus, sizeof(scalar));
    memset(scalars + (count - 1) * sizeof(scalar), 0xff, sizeof(scalar));
    args.scalars = scalars;
    for (args.form = SPLUG_PLAIN; args.form <= SPLUG_MONTGOMERY; args.form++) {
        expect_status(t, "multiply", call_multiply(t, &t->subject, &args), SPLUG_BAD_ARGUMENT);
        expect_blame(t, "scalars", SPLUG_NO_INDEX, index);
    }
    expect_multiples(t, &t->subject, &call);
}

static void cancel(scope *t)
{
    const known_multiples call = make_contribution(t, t->quick ? 2 : 300);
    progress_log w = new_watcher(true);
    splug_points_multiply_args args = call.args;
    args.progress = watch_progress;
    args.progress_user = &w;
    expect_status(t, "multiply", call_multiply(t, &t->subject, &args), SPLUG_CANCELLED);
    expect_multiples(t, &t->subject, &call);
}

static void cancel_check(scope *t)
{
    const uint64_t count = t->quick ? 2 : 300;
    const void *points = points_with_logs(t, make_scalars(t, count, SHAPE_DENSE), count);
    progress_log w = new_watcher(true);
    expect_status(t, "check", call_check(t, &t->subject, points, count, &w), SPLUG_CANCELLED);
    expect_status(t, "check", call_check(t, &t->subject, points, count, NULL), SPLUG_OK);
}

static void expect_late_refusal(scope *t, const instance *s, const known_multiples *call,
                                refusal_test *expect_refused)
{
    const uint64_t half = call->args.count / 2;
    expect_refused(t, s, call, half + random_below(t, half),
                   subtlest_fault(arith_group_get(t->curve, t->group)));
}

static void check_many(scope *t, const instance *s, uint64_t count)
{
    const known_multiples call = make_contribution(t, count);
    expect_status(t, "check", call_check(t, s, call.args.input, count, NULL), SPLUG_OK);
    expect_late_refusal(t, s, &call, check_refuses);
}

static void multiply_many(scope *t, const instance *s, uint64_t count)
{
    const known_multiples call = make_contribution(t, count);
    expect_multiples(t, s, &call);
    const splug_points_multiply_args scaling = {.count = count,
                                                .scalars = make_scalars(t, count, SHAPE_LIMBS)};
    known_multiples in_place = make_multiples(t, make_scalars(t, count, SHAPE_DENSE), scaling);
    in_place.args.input = memcpy(in_place.args.output, in_place.args.input, count * t->point_bytes);
    expect_multiples(t, s, &in_place);
    expect_late_refusal(t, s, &call, multiply_refuses);
}

static void run_within(scope *t, void (*run)(scope *, const instance *, uint64_t), uint64_t count,
                       uint64_t budget)
{
    const instance context = open_with_budget(t, budget), s = open_lane(t, &context);
    run(t, &s, count);
    expect_within(t, &s, budget);
}

/* So little memory that every plugin takes the points in several pieces. */
#define TIGHT_BUDGET (UINT64_C(256) << 10)

static void check_within_budget(scope *t)
{
    run_within(t, check_many, t->quick ? 150 : 1500, TIGHT_BUDGET);
}

static void multiply_within_budget(scope *t)
{
    run_within(t, multiply_many, t->quick ? 150 : 1500, TIGHT_BUDGET);
}

/* A multiplication costs as much as a hundred of a sum's additions, hence the smaller size. */
static uint64_t large_count(const scope *t)
{
    return (UINT64_C(1) << (t->log2_size > 4 ? t->log2_size - 3 : 1)) + 1;
}

static void large_check(scope *t)
{
    check_many(t, &t->subject, large_count(t));
}

static void large_multiply(scope *t)
{
    multiply_many(t, &t->subject, large_count(t));
}

static void large_within_budget(scope *t)
{
    run_within(t, multiply_many, large_count(t), UINT64_C(16) << 20);
}

const check_case points_cases[] = {
    {"point_check", "bad_points", bad_points, EACH_GROUP | SAMPLE},
    {"point_check", "cancel", cancel_check, 0},
    {"point_check", "within_budget", check_within_budget, 0},
    {"point_check", "large", large_check, EACH_GROUP | LARGE},
    {"point_multiply", "multipliers", multipliers, EACH_GROUP},
    {"point_multiply", "special_scalars", special_scalars, EACH_GROUP},
    {"point_multiply", "counts", counts, EACH_CURVE},
    {"point_multiply", "bad_points", bad_input, EACH_GROUP | SAMPLE},
    {"point_multiply", "bad_scalars", bad_scalars, EACH_CURVE},
    {"point_multiply", "cancel", cancel, 0},
    {"point_multiply", "within_budget", multiply_within_budget, 0},
    {"point_multiply", "large", large_multiply, EACH_GROUP | LARGE},
    {"point_multiply", "large_within_budget", large_within_budget, LARGE},
    {0},
};
