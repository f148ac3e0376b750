/* The operations on vectors of scalars. Each works in place, and its result is checked as a
 * polynomial, at a random point. */
#include "tools/bench/timing.h"
#include "tools/synthetic/polynomials.h"

#include <splug_poly.h>
#include <stdatomic.h>

typedef struct timed_transform {
    const bench_request *request;
    const splug_poly_table *poly;
    coset domain;
    uint64_t n, batch;
    size_t input_count;
    const scalar *inputs[2];
    splug_vector *vectors[2]; /* The result is left in the first. */
    scalar z;
    scalar *weights; /* The dot product of these n with a result is its value at z. */
    scalar *wanted;  /* That value, for each result of the batch. */
    scalar *found;   /* Scratch until the first run. */
} timed_transform;

static timed_transform make_transform(scope *t, const measurement *m, size_t input_count)
{
    timed_transform x = {.request = m->request,
                         .domain = quotient_coset(&t->m, m->size.log2),
                         .n = m->size.count,
                         .batch = m->request->batch ? m->request->batch : 1,
                         .input_count = input_count,
                         .z = any_scalar(t)};
    t->subject = open_lane(t, &t->subject);
    for (size_t i = 0; i < input_count; i++) {
        x.vectors[i] = new_vector(t, &t->subject, SPLUG_SCALARS, x.n * x.batch);
        x.inputs[i] = make_scalars(t, x.n * x.batch, SHAPE_DENSE);
    }
    x.weights = scope_alloc(t, x.n, sizeof(scalar));
    x.wanted = scope_alloc(t, x.batch, sizeof(scalar));
    x.found = scope_alloc(t, x.n * x.batch, sizeof(scalar));
    return x;
}

static void put_inputs(scope *t, void *state)
{
    const timed_transform *x = state;
    for (size_t i = 0; i < x->input_count; i++)
        put_elements(t, x->vectors[i], x->inputs[i], x->n * x->batch);
}

typedef struct range_check {
    const scalar *values;
    atomic_bool *failed;
} range_check;

static void check_range(const maker *m, const void *argument, uint64_t first, size_t count)
{
    const range_check *c = argument;
    for (uint64_t i = first; i < first + count; i++)
        if (!field_in_range(&m->curve->fr, &c->values[i]))
            *c->failed = true;
}

static void check_results(scope *t, void *state)
{
    const timed_transform *x = state;
    get_elements(t, x->vectors[0], x->found, x->n * x->batch);
    atomic_bool failed = false;
    each_chunk(&t->m, x->n * x->batch, check_range, &(range_check){x->found, &failed});
    EXPECT(t, !failed, "the result has a scalar that is not below r");
    for (uint64_t i = 0; i < x->batch; i++)
        EXPECT(t, fr_equal(fr_dot(&t->m, x->found + i * x->n, x->weights, x->n), x->wanted[i]),
               "the result is wrong");
}

static void call_quotient(scope *t, void *state)
{
    const timed_transform *x = state;
    const splug_quotient_args args = {.size = sizeof args,
                                      .a = x->vectors[0],
                                      .b = x->vectors[1],
                                      .output = x->vectors[0],
                                      .root = &x->domain.root,
                                      .shift = &x->domain.shift,
                                      .log2_size = x->domain.log2_size};
    CALL(t, t->subject.table, quotient, t->subject.lane, &args);
}

void bench_quotient(scope *t, void *argument)
{
    timed_transform x = make_transform(t, argument, 2);
    *x.wanted = quotient_at(&t->m, x.inputs[0], x.inputs[1], NULL, &x.domain, x.z, x.found);
    lagrange_basis(&t->m, x.weights, &x.domain, x.z);
    time_call(t, argument, &(timed_call){put_inputs, call_quotient, check_results, &x, 0, NULL});
}

static void queue_ntt(scope *t, const timed_transform *x, uint32_t direction, uint32_t input_order,
                      uint32_t output_order)
{
    const splug_ntt_args args = {.size = sizeof args,
                                 .input = x->vectors[0],
                                 .output = x->vectors[0],
                                 .batch = x->batch,
                                 .log2_size = x->domain.log2_size,
                                 .direction = direction,
                                 .input_order = input_order,
                                 .output_order = output_order};
    CALL(t, x->poly, ntt, t->subject.lane, &args);
}

static void call_ntt(scope *t, void *state)
{
    const bench_request *r = ((const timed_transform *)state)->request;
    queue_ntt(t, state, r->direction, r->input_order, r->output_order);
}

static void undo_ntt(scope *t, void *state)
{
    const bench_request *r = ((const timed_transform *)state)->request;
    queue_ntt(t, state, r->direction == SPLUG_FORWARD ? SPLUG_INVERSE : SPLUG_FORWARD,
              r->output_order, r->input_order);
}

/* Sets the weights for one side of an NTT. */
static void weigh(scope *t, const timed_transform *x, bool coefficients, uint32_t order)
{
    scalar *natural = order == SPLUG_NATURAL ? x->weights : x->found;
    if (coefficients)
        fr_powers(&t->m, natural, x->n, fr_of(1), x->z);
    else
        lagrange_basis(&t->m, natural, &x->domain, x->z);
    if (order == SPLUG_BIT_REVERSED)
        copy_bit_reversed(&t->m, x->weights, natural, x->domain.log2_size);
}

void bench_ntt(scope *t, void *argument)
{
    const measurement *m = argument;
    const bench_request *r = m->request;
    timed_transform x = make_transform(t, m, 1);
    x.poly = need_extension(t, &t->subject, SPLUG_POLY_NAME, SPLUG_POLY_VERSION);
    x.domain.shift = fr_of(1);
    report_transform(m->report, r, x.batch);
    weigh(t, &x, r->direction == SPLUG_FORWARD, r->input_order);
    for (uint64_t i = 0; i < x.batch; i++)
        x.wanted[i] = fr_dot(&t->m, x.inputs[0] + i * x.n, x.weights, x.n);
    weigh(t, &x, r->direction == SPLUG_INVERSE, r->output_order);
    time_call(t, m, &(timed_call){put_inputs, call_ntt, check_results, &x, 0, undo_ntt});
}

/* The factors are the two halves of the input. */
static void call_polymul(scope *t, void *state)
{
    const timed_transform *x = state;
    const splug_factor factors[] = {
        {sizeof *factors, x->vectors[0], 0, x->n / 2, SPLUG_COEFFICIENTS, 0},
        {sizeof *factors, x->vectors[0], x->n / 2, x->n / 2, SPLUG_COEFFICIENTS, 0}};
    const splug_polymul_args args = {.size = sizeof args,
                                     .factors = factors,
                                     .factor_count = 2,
                                     .output = x->vectors[0],
                                     .log2_size = x->domain.log2_size,
                                     .output_basis = SPLUG_COEFFICIENTS};
    CALL(t, x->poly, polymul, t->subject.lane, &args);
}

void bench_polymul(scope *t, void *argument)
{
    timed_transform x = make_transform(t, argument, 1);
    x.poly = need_extension(t, &t->subject, SPLUG_POLY_NAME, SPLUG_POLY_VERSION);
    weigh(t, &x, true, SPLUG_NATURAL);
    *x.wanted = fr_mul(&t->m, fr_dot(&t->m, x.inputs[0], x.weights, x.n / 2),
                       fr_dot(&t->m, x.inputs[0] + x.n / 2, x.weights, x.n / 2));
    time_call(t, argument, &(timed_call){put_inputs, call_polymul, check_results, &x, 0, NULL});
}
