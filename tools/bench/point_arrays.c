/* The operations of the extension "points", from and to ordinary memory. */
#include "tools/harness/point_arrays.h"
#include "tools/bench/timing.h"
#include "tools/harness/transforms.h"
#include "tools/synthetic/bad_points.h"

#include <string.h>

/* One call, of which only the part that its workload uses is set. */
typedef struct point_call {
    splug_points_check_args check;
    splug_points_multiply_args multiply;
    splug_points_product_args product;
    void *output;
    const void *wanted;
    uint64_t count;
} point_call;

static uint64_t begin_workload(scope *t, const measurement *m)
{
    scope_set_group(t, m->request->curve, m->request->workload->variant);
    t->subject = open_lane(t, &t->subject);
    return m->size.count;
}

static void clear_output(scope *t, void *state)
{
    const point_call *c = state;
    memset(c->output, 0xff, c->count * t->point_bytes);
}

static void check_output(scope *t, void *state)
{
    const point_call *c = state;
    expect_elements(t, "the points", c->output, c->wanted, c->count, t->point_bytes);
}

static void put_last_point(scope *t, const point_call *c, const void *point)
{
    memcpy((uint8_t *)c->output + (c->count - 1) * t->point_bytes, point, t->point_bytes);
}

static void restore_last_point(scope *t, void *state)
{
    put_last_point(t, state, ((point_call *)state)->wanted);
}

static void call_check(scope *t, void *state)
{
    CALL(t, points_of(t), check, t->subject.lane, &((point_call *)state)->check);
}

/* Accepting good points proves little, so the same call must also refuse a bad last point. */
static void check_refusal(scope *t, void *state)
{
    const point_call *c = state;
    const arith_group *group = arith_group_get(t->curve, t->group);
    uint8_t bad[MAX_POINT_BYTES];
    spoil_point(group, memcpy(bad, c->wanted, t->point_bytes), subtlest_fault(group));
    put_last_point(t, c, bad);
    expect_status(t, "check", points_of(t)->check(t->subject.lane, &c->check, fresh_error(t)),
                  SPLUG_BAD_ARGUMENT);
    expect_blame(t, "input", SPLUG_NO_INDEX, c->count - 1);
}

/* Here the points stand in the output's place, and `wanted` is the last of them. */
void bench_point_check(scope *t, void *argument)
{
    const uint64_t count = begin_workload(t, argument);
    uint8_t *points = points_with_logs(t, make_scalars(t, count, SHAPE_DENSE), count);
    point_call c = {.check = {.size = sizeof c.check,
                              .curve = t->curve,
                              .group = t->group,
                              .input = points,
                              .count = count},
                    .output = points,
                    .wanted =
                        scope_buffer(t, points + (count - 1) * t->point_bytes, t->point_bytes),
                    .count = count};
    time_call(t, argument,
              &(timed_call){restore_last_point, call_check, check_refusal, &c, 0, NULL});
}

static void call_multiply(scope *t, void *state)
{
    CALL(t, points_of(t), multiply, t->subject.lane, &((point_call *)state)->multiply);
}

/* As in a contribution to the powers of tau, with the check of the points. */
void bench_point_multiply(scope *t, void *argument)
{
    const uint64_t count = begin_workload(t, argument);
    const known_multiples known = make_contribution(t, count);
    point_call c = {.multiply = known.args,
                    .output = known.args.output,
                    .wanted = known.wanted,
                    .count = count};
    time_call(t, argument, &(timed_call){clear_output, call_multiply, check_output, &c, 0, NULL});
}

static void call_product(scope *t, void *state)
{
    CALL(t, points_of(t), product, t->subject.lane, &((point_call *)state)->product);
}

/* A square matrix as in a setup, with entries in random columns. */
void bench_point_product(scope *t, void *argument)
{
    const measurement *m = argument;
    const uint64_t count = begin_workload(t, m);
    report_text(m->report, "shape", shape_names[m->request->shape]);
    known_product p = begin_product(t, count, NULL);
    add_term(t, &p, setup_term(t, count, count, m->request->shape),
             make_scalars(t, count, SHAPE_DENSE));
    report_count(m->report, "entries", p.terms->row_starts[count]);
    point_call c = {.product = p.args,
                    .output = p.args.output,
                    .wanted = points_with_logs(t, p.logs, count),
                    .count = count};
    time_call(t, m, &(timed_call){clear_output, call_product, check_output, &c, 0, NULL});
}
