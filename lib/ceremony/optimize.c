/* `zkey optimize`: the bases of the sparse quotient, which docs/optimize.md derives.
 *
 * F is the transform by the domain's root, F* the one by its inverse, with no 1 / n, and o
 * multiplies element by element. k is the vector 0, 1, ..., n - 1, and g is the coset's shift. The
 * map D = F (k / n) o F* takes the values of a polynomial P to those of x P', and its transpose is
 * D^T = F* (k / n) o F. With u and v for the columns of wire 0 in M_A and M_B, and the key's H and
 * K:
 *
 *     T  = (g^n - 1) / n^2 * g^k o F(H)
 *     G  = F*(T)
 *     K' = K + M_A^T L(v) + M_B^T L(u) - M_C^T F*(k o T),   with L(x) = D(x) o G + D^T(x o G),
 *
 * less the sum of G o (u o D(v) + v o D(u)) at wire 0. A proof's sum over K and H is then
 *
 *     K' . w + G . (a o D(b) + b o D(a)),   where a = M_A w - u and b = M_B w - v.
 *
 * There are two phases. In the first the devices check the key's points, while the host compares
 * the circuit with the key and transposes its matrices. The second is one job, `compute_and_check`,
 * so that a faulty device leaves nothing behind when the job is repeated on another. */
#include "lib/ceremony/domain_calls.h"
#include "lib/ceremony/transcript.h"
#include "lib/formats/optimized.h"

#include <stdlib.h>

/* The first phase's tasks. Those before this one transpose the matrices. */
enum { TASK_VALUES = R1CS_MATRICES, HOST_TASKS };

/* What the job calls at most, for the step's progress. */
enum { TRANSFORMS = 7, MULTIPLICATIONS = 6, ROW_SUMS = 4 };

typedef struct optimizer {
    zkey key;
    r1cs circuit;
    r1cs_index index;
    wire_matrix matrices[R1CS_MATRICES];
    row_values values;
    uint64_t n, rows;  /* The domain's rows, and those of them that are not padding. */
    uint8_t *output;   /* K' and then G, in the file. */
    char *output_path; /* If the caller gave none. */

    /* Each of these has n elements. */
    uint8_t *g;
    uint8_t *linear[R1CS_MATRICES]; /* What each transposed matrix multiplies. */
    uint8_t *spare_points;
    plain_scalar *k;
    plain_scalar *spare[2];
} optimizer;

/* ---- The bases -------------------------------------------------------------------------- */

/* G, and F*(k o T) for M_C. */
static snarkplug_status transform_h(const domain_worker *d, optimizer *o, snarkplug_error *error)
{
    const arith_field *fr = &o->key.curve->fr;
    plain_scalar factor, x;
    field_from_plain(fr, factor, d->domain.shift);
    field_pow(fr, factor, factor, &o->n, 1);
    field_sub(fr, factor, factor, fr->prime.one);
    field_set_u64(fr, x, o->n * o->n);
    field_invert(fr, x, x);
    field_mul(fr, factor, factor, x);
    field_to_plain(fr, factor, factor);

    uint8_t *t = o->spare_points;
    TRY(transform_points(d, BY_ROOT, t, o->key.queries[QUERY_H].points, error));
    TRY(multiply_points(d, t, (multipliers){factor, d->domain.shift, NULL}, t, o->n, error));
    TRY(transform_points(d, BY_INVERSE_ROOT, o->g, t, error));
    TRY(multiply_points(d, t, (multipliers){.scalars = o->k}, t, o->n, error));
    return transform_points(d, BY_INVERSE_ROOT, o->linear[R1CS_C], t, error);
}

static bool all_zero(const optimizer *o, plain_scalar *x)
{
    for (uint64_t i = 0; i < o->rows; i++)
        if (!field_is_zero(&o->key.curve->fr, x[i]))
            return false;
    return true;
}

/* L(x) = D(x) o G + D^T(x o G), as far as a matrix reads it. */
static snarkplug_status linear_part(const domain_worker *d, optimizer *o, uint8_t *result,
                                    plain_scalar *x, snarkplug_error *error)
{
    if (all_zero(o, x)) {
        memset(result, 0, o->rows * d->group->point_bytes);
        return SNARKPLUG_OK;
    }
    const arith_field *fr = &o->key.curve->fr;
    plain_scalar inverse_n;
    field_set_u64(fr, inverse_n, o->n);
    field_invert(fr, inverse_n, inverse_n);
    field_to_plain(fr, inverse_n, inverse_n);

    /* Most of x is 0, 1 or -1, which a product with a diagonal matrix takes fastest. */
    uint8_t *t = o->spare_points;
    const splug_points_term x_times_g = {.size = sizeof x_times_g,
                                         .input = o->g,
                                         .column_count = o->n,
                                         .coefficients = x,
                                         .coefficient_count = o->n};
    TRY(add_terms(d, result, NULL, &x_times_g, 1, o->n, o->n, error));
    TRY(transform_points(d, BY_ROOT, t, result, error));
    TRY(multiply_points(d, t, (multipliers){inverse_n, NULL, o->k}, t, o->n, error));
    TRY(transform_points(d, BY_INVERSE_ROOT, result, t, error));

    TRY(transform_rows(d, ROWS_DERIVATIVE, o->spare[0], x, NULL, error));
    TRY(multiply_points(d, t, (multipliers){.scalars = o->spare[0]}, o->g, o->rows, error));
    const splug_points_term rest = {.size = sizeof rest, .input = t, .column_count = o->rows};
    return add_terms(d, result, result, &rest, 1, o->rows, o->rows, error);
}

/* K', but for the correction at wire 0. The key has no K for wire 0 and the publics. */
static snarkplug_status fold_into_wires(const domain_worker *d, const optimizer *o,
                                        snarkplug_error *error)
{
    const uint64_t inputs = o->key.inputs.count;
    const point_section *k = &o->key.queries[QUERY_C];
    const struct {
        uint64_t first, count;
        const uint8_t *addend;
    } pieces[] = {{0, inputs, NULL}, {inputs, k->count, k->points}};
    for (size_t p = 0; p < 2 && pieces[p].count > 0; p++) {
        splug_points_term terms[R1CS_MATRICES];
        uint64_t entries = 0;
        for (int m = R1CS_A; m < R1CS_MATRICES; m++) {
            const wire_matrix *matrix = &o->matrices[m];
            const uint64_t *starts = matrix->starts + pieces[p].first;
            terms[m] = (splug_points_term){.size = sizeof *terms,
                                           .input = o->linear[m],
                                           .column_count = o->rows,
                                           .row_starts = starts,
                                           .columns = matrix->rows,
                                           .coefficient_indices = matrix->coefficient_indices,
                                           .coefficients = matrix->coefficients,
                                           .coefficient_count = matrix->coefficient_count,
                                           .flags = m == R1CS_C ? SPLUG_POINTS_SUBTRACT : 0};
            entries += starts[pieces[p].count] - starts[0];
        }
        TRY(add_terms(d, o->output + pieces[p].first * d->group->point_bytes, pieces[p].addend,
                      terms, R1CS_MATRICES, pieces[p].count, entries, error));
    }
    return SNARKPLUG_OK;
}

/* Both M_A^T L(v) and M_B^T L(u) hold the term that has u and v together, which is wanted once. */
static snarkplug_status correct_wire_0(const domain_worker *d, const optimizer *o,
                                       snarkplug_error *error)
{
    plain_scalar *const *constant = o->values.constant;
    arith_point excess = {0}, point;
    TRY(transform_rows(d, ROWS_DERIVATIVE, o->spare[0], constant[R1CS_A], constant[R1CS_B], error));
    TRY(add_weighted(d, &excess, o->spare[0], o->g, o->rows, error));
    point_negate(d->group, &excess, &excess);
    point_from_bytes(d->group, &point, o->output);
    point_add(d->group, &point, &point, &excess);
    point_to_bytes(d->group, o->output, &point);
    return SNARKPLUG_OK;
}

/* A row in which A and B are both constant is never live. Its base is left at infinity, which tells
 * a plugin so when it loads the key. */
static void write_live_rows(const optimizer *o)
{
    const arith_field *fr = &o->key.curve->fr;
    const size_t point_bytes = o->key.curve->g1.point_bytes;
    uint8_t *out = o->output + optimized_rows_offset(o->key.curve, o->key.wires);
    for (uint64_t i = 0; i < o->rows; i++, out += point_bytes) {
        if (field_is_zero(fr, o->values.variable[R1CS_A][i]) &&
            field_is_zero(fr, o->values.variable[R1CS_B][i]))
            memset(out, 0, point_bytes);
        else
            memcpy(out, o->g + i * point_bytes, point_bytes);
    }
}

/* ---- The check -------------------------------------------------------------------------- */

/* For any w, also one that leaves the rest e = M_A w o M_B w - M_C w,
 *
 *     the sum with K' and G  =  the sum with K and H  +  G . D(e).
 *
 * Both sides are of degree 2 in w, so one random w shows whether the file is right for all. */
static snarkplug_status check_result(const domain_worker *d, const optimizer *o,
                                     snarkplug_error *error)
{
    const arith_field *fr = &o->key.curve->fr;
    const row_values *v = &o->values;
    plain_scalar *x = o->spare[0], *y = o->spare[1];
    arith_point sparse, plain = {0};

    const point_array wires = {.group = d->group, .points = o->output, .count = o->key.wires};
    const point_array rest_of_wires = array_slice(wires, 1, wires.count);
    point_from_bytes(d->group, &sparse, o->output);
    TRY(array_add_sum(d->worker, &rest_of_wires, &v->wires, 1, &sparse, error));
    TRY(transform_rows(d, ROWS_DERIVATIVE, x, v->variable[R1CS_A], v->variable[R1CS_B], error));
    TRY(add_weighted(d, &sparse, x, o->output + optimized_rows_offset(o->key.curve, o->key.wires),
                     o->rows, error));

    const point_array k = zkey_array(&o->key, &o->key.queries[QUERY_C]);
    TRY(array_add_sum(d->worker, &k, &v->wires, o->key.inputs.count, &plain, error));
    for (uint64_t i = 0; i < o->n; i++) {
        field_add(fr, x[i], v->variable[R1CS_A][i], v->constant[R1CS_A][i]);
        field_add(fr, y[i], v->variable[R1CS_B][i], v->constant[R1CS_B][i]);
    }
    TRY(transform_rows(d, ROWS_QUOTIENT, x, x, y, error));
    TRY(add_weighted(d, &plain, x, o->key.queries[QUERY_H].points, o->n, error));

    for (uint64_t i = 0; i < o->n; i++) {
        field_add(fr, x[i], v->variable[R1CS_A][i], v->constant[R1CS_A][i]);
        field_mul(fr, x[i], x[i], y[i]);
        field_mul(fr, x[i], x[i], fr->prime.r_squared);
        field_sub(fr, x[i], x[i], v->variable[R1CS_C][i]);
        field_sub(fr, x[i], x[i], v->constant[R1CS_C][i]);
    }
    TRY(transform_rows(d, ROWS_DERIVATIVE, x, x, NULL, error));
    TRY(add_weighted(d, &plain, x, o->g, o->n, error));

    if (!point_equal(d->group, &sparse, &plain))
        return worker_found_fault(d->worker, "computed wrong bases for the sparse quotient", error);
    return SNARKPLUG_OK;
}

static snarkplug_status check_on_curve(const domain_worker *d, const uint8_t *points,
                                       uint64_t count, snarkplug_error *error)
{
    const point_array array = {.group = d->group, .points = points, .count = count};
    return array_on_curve(d->worker->step, &array)
               ? SNARKPLUG_OK
               : worker_found_fault(d->worker, "gave a point that is not on the curve", error);
}

static snarkplug_status compute_and_check(step_worker *w, void *user, size_t job,
                                          snarkplug_error *error)
{
    (void)job;
    optimizer *o = user;
    const zkey *key = &o->key;
    const domain_worker d = {w, &key->curve->g1, key->log2_domain,
                             fft_domain_of(key->curve, key->log2_domain)};
    TRY(transform_h(&d, o, error));
    TRY(check_on_curve(&d, o->g, o->n, error));
    TRY(linear_part(&d, o, o->linear[R1CS_A], o->values.constant[R1CS_B], error));
    TRY(linear_part(&d, o, o->linear[R1CS_B], o->values.constant[R1CS_A], error));
    TRY(fold_into_wires(&d, o, error));
    TRY(check_on_curve(&d, o->output, key->wires, error));
    TRY(correct_wire_0(&d, o, error));
    write_live_rows(o);
    return check_result(&d, o, error);
}

/* ---- The step --------------------------------------------------------------------------- */

static snarkplug_status prepare_on_host(step *s, void *user, size_t task, snarkplug_error *error)
{
    optimizer *o = user;
    if (task < R1CS_MATRICES)
        return wire_matrix_build(s, &o->matrices[task], &o->index, (int)task, error);
    TRY(row_values_compute(s, &o->values, &o->index, &o->key, error));
    for (uint64_t i = 0; i < o->n; i++)
        o->k[i][0] = i;
    return SNARKPLUG_OK;
}

static snarkplug_status allocate(step *s, optimizer *o, snarkplug_error *error)
{
    uint8_t **points[] = {&o->g, &o->spare_points, &o->linear[R1CS_A], &o->linear[R1CS_B],
                          &o->linear[R1CS_C]};
    plain_scalar **scalars[] = {&o->k, &o->spare[0], &o->spare[1]};
    for (size_t i = 0; i < sizeof points / sizeof *points; i++)
        TRY(step_allocate(s, o->n * o->key.curve->g1.point_bytes, (void *)points[i], error));
    for (size_t i = 0; i < sizeof scalars / sizeof *scalars; i++)
        TRY(step_allocate(s, o->n * sizeof(plain_scalar), (void *)scalars[i], error));
    return SNARKPLUG_OK;
}

static void expect_work(step *s, const optimizer *o, const sum_list *checks)
{
    const arith_group *g1 = &o->key.curve->g1;
    const uint64_t *terms = o->index.terms;
    step_expect(s, PROGRESS_DEVICES,
                sum_list_cost(checks) + TRANSFORMS * transform_cost(g1, o->key.log2_domain) +
                    point_cost(COST_MULTIPLY, g1, MULTIPLICATIONS * o->n) +
                    point_cost(COST_ADD, g1, terms[R1CS_A] + terms[R1CS_B] + terms[R1CS_C]) +
                    point_cost(COST_SUM, g1, ROW_SUMS * o->n + 2 * (uint64_t)o->key.wires));
}

static snarkplug_status read_inputs(step *s, optimizer *o, const snarkplug_optimize_args *args,
                                    snarkplug_error *error)
{
    const input_file *key = NULL, *circuit = NULL;
    TRY(step_open_input(s, &args->zkey, "the key", &key, error));
    TRY(zkey_read(&o->key, key, error));
    TRY(zkey_check_header(&o->key, error));
    TRY(step_open_input(s, &args->r1cs, "the circuit", &circuit, error));
    TRY(r1cs_read(&o->circuit, circuit, error));
    TRY(r1cs_check_no_custom_gates(&o->circuit, error));
    TRY(circuit_check_counts(&o->circuit, &o->key, error));
    o->n = zkey_rows(&o->key);
    o->rows = key_constraints(&o->circuit);
    return SNARKPLUG_OK;
}

static snarkplug_status open_output(step *s, optimizer *o, const snarkplug_optimize_args *args,
                                    snarkplug_error *error)
{
    if (!args->output &&
        (args->zkey.data || s->inputs[0].kind != INPUT_MAPPED || strcmp(args->zkey.path, "-") == 0))
        return FAIL(error, SNARKPLUG_BAD_ARGUMENT,
                    "%s: the key is not a file, so the output needs a name", o->key.name);
    if (!args->output && !(o->output_path = optimized_path(args->zkey.path)))
        return FAIL_MEMORY(error);
    container_layout layout;
    optimized_lay_out(&layout, &o->key, (uint32_t)o->rows);
    TRY(step_open_output(s, &s->writer, &layout, args->output ? args->output : o->output_path,
                         error));
    o->output = container_body(&s->writer, OPTIMIZED_POINTS);
    return SNARKPLUG_OK;
}

static snarkplug_status optimize(step *s, optimizer *o, const snarkplug_optimize_args *args,
                                 snarkplug_error *error)
{
    TRY(read_inputs(s, o, args, error));
    TRY(open_output(s, o, args, error));
    TRY(r1cs_index_build(&o->index, &o->circuit, s->engine->pool, error));
    for (int m = R1CS_A; m < R1CS_MATRICES; m++)
        if (o->index.terms[m] > MAX_KEY_COUNT)
            return FAIL(error, SNARKPLUG_BAD_INPUT, "%s: its coefficients are past the limit of %u",
                        o->circuit.name, MAX_KEY_COUNT);
    TRY(allocate(s, o, error));

    weighted_sum storage[2];
    sum_list checks = sum_list_in(storage);
    for (int q = QUERY_C; q <= QUERY_H; q++)
        sum_list_add(&checks, zkey_array(&o->key, &o->key.queries[q]), POINTS_FOREIGN,
                     (weights){0});
    expect_work(s, o, &checks);
    TRY(step_run(s, (step_tasks){prepare_on_host, o, HOST_TASKS, NULL}, sum_list_jobs(s, &checks),
                 error));
    TRY(step_run(s, (step_tasks){0}, (step_jobs){compute_and_check, o, 1}, error));
    return step_commit(s, error);
}

snarkplug_status snarkplug_zkey_optimize(snarkplug_engine *engine,
                                         const snarkplug_optimize_args *args,
                                         snarkplug_error *error)
{
    ENSURE_ERROR(error);
    snarkplug_optimize_args own;
    TRY(ceremony_enter(engine, NULL, &own, sizeof own, args, error));
    step s;
    optimizer o = {0};
    step_begin(&s, engine, (progress_hook){own.progress, own.progress_user});
    const snarkplug_status status = step_end(&s, optimize(&s, &o, &own, error), error);
    r1cs_index_free(&o.index);
    free(o.output_path);
    return status;
}
