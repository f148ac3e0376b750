#include "lib/ceremony/domain_calls.h"

#include <splug_derivative.h>

uint64_t transform_cost(const arith_group *group, uint32_t log2_size)
{
    return point_cost(COST_MULTIPLY, group, (uint64_t)log2_size << log2_size) / 2;
}

snarkplug_status transform_points(const domain_worker *d, transform_root root, uint8_t *output,
                                  const uint8_t *input, snarkplug_error *error)
{
    const arith_field *fr = &d->group->curve->fr;
    plain_scalar x;
    field_from_plain(fr, x, d->domain.root);
    if (root == BY_INVERSE_ROOT)
        field_invert(fr, x, x);
    field_to_plain(fr, x, x);
    step_worker *w = d->worker;
    const splug_fft_job job = {.size = sizeof job,
                               .curve = d->group->curve->id,
                               .group = d->group->id,
                               .input = input,
                               .input_count = UINT64_C(1) << d->log2_size,
                               .output = output,
                               .root = x,
                               .log2_size = d->log2_size,
                               .direction = SPLUG_FORWARD};
    const splug_group_fft_args args = {sizeof args, &job, 1, worker_progress, w};
    splug_error cause;
    worker_begin_call(w, transform_cost(d->group, d->log2_size));
    return worker_end_call(w, w->device->table->group_fft(w->lane->handle, &args, &cause), &cause,
                           error);
}

snarkplug_status multiply_points(const domain_worker *d, uint8_t *output, multipliers by,
                                 const uint8_t *input, uint64_t count, snarkplug_error *error)
{
    step_worker *w = d->worker;
    const splug_points_table *table = NULL;
    TRY(worker_points_table(w, &table, error));
    const splug_points_multiply_args args = {.size = sizeof args,
                                             .curve = d->group->curve->id,
                                             .group = d->group->id,
                                             .input = input,
                                             .output = output,
                                             .count = count,
                                             .factor = by.factor,
                                             .ratio = by.ratio,
                                             .scalars = by.scalars,
                                             .progress = worker_progress,
                                             .progress_user = w};
    splug_error cause;
    worker_begin_call(w, point_cost(COST_MULTIPLY, d->group, count));
    return worker_end_call(w, table->multiply(w->lane->handle, &args, &cause), &cause, error);
}

snarkplug_status add_terms(const domain_worker *d, uint8_t *output, const uint8_t *addend,
                           const splug_points_term *terms, size_t term_count, uint64_t count,
                           uint64_t entries, snarkplug_error *error)
{
    step_worker *w = d->worker;
    const splug_points_table *table = NULL;
    TRY(worker_points_table(w, &table, error));
    const splug_points_product_args args = {.size = sizeof args,
                                            .curve = d->group->curve->id,
                                            .group = d->group->id,
                                            .terms = terms,
                                            .term_count = term_count,
                                            .addend = addend,
                                            .output = output,
                                            .row_count = count,
                                            .progress = worker_progress,
                                            .progress_user = w};
    splug_error cause;
    worker_begin_call(w, point_cost(COST_ADD, d->group, entries));
    return worker_end_call(w, table->product(w->lane->handle, &args, &cause), &cause, error);
}

/* `*vector` is the caller's to free, also after a failure. NULL for `values` stands for all ones.
 */
static splug_status upload(const domain_worker *d, plain_scalar *values, splug_vector **vector,
                           splug_error *cause)
{
    step_worker *w = d->worker;
    const splug_table *table = w->device->table;
    const uint64_t n = UINT64_C(1) << d->log2_size;
    const uint64_t piece = values ? n : at_most(n, w->step->batch_points);
    for (uint64_t i = 0; !values && i < piece; i++)
        memcpy(w->scalars[i], (const plain_scalar){1}, sizeof(plain_scalar));
    const splug_vector_args shape = {sizeof shape, SPLUG_SCALARS, d->group->curve->id, n};
    splug_status status = table->vector_create(w->lane->handle, &shape, vector, cause);
    for (uint64_t first = 0; status == SPLUG_OK && first < n; first += piece) {
        const splug_write_args args = {
            sizeof args, *vector, first, piece, values ? values : w->scalars, SPLUG_PLAIN, 0};
        status = table->write(w->lane->handle, &args, cause);
    }
    return status;
}

snarkplug_status transform_rows(const domain_worker *d, row_operation operation,
                                plain_scalar *output, plain_scalar *a, plain_scalar *b,
                                snarkplug_error *error)
{
    step_worker *w = d->worker;
    const splug_table *table = w->device->table;
    splug_lane *lane = w->lane->handle;
    if (!w->device->derivative)
        return FAIL(error, SNARKPLUG_UNSUPPORTED,
                    "the plugin %s %s lacks the extension \"derivative\"; use a plugin of this "
                    "release",
                    table->name, table->version);
    splug_error cause;
    splug_vector *x = NULL, *y = NULL;
    splug_status status = upload(d, a, &x, &cause);
    if (status == SPLUG_OK)
        status = upload(d, b, &y, &cause);
    const splug_quotient_args quotient = {
        sizeof quotient, x, y, NULL, x, d->domain.root, d->domain.shift, d->log2_size, 0};
    const splug_derivative_args derivative = {sizeof derivative, x, y, x, d->domain.root,
                                              d->log2_size,      0};
    if (status == SPLUG_OK)
        status = operation == ROWS_QUOTIENT
                     ? table->quotient(lane, &quotient, &cause)
                     : w->device->derivative->derivative(lane, &derivative, &cause);
    const splug_read_args read = {sizeof read, x,           0, UINT64_C(1) << d->log2_size,
                                  output,      SPLUG_PLAIN, 0};
    if (status == SPLUG_OK)
        status = table->read(lane, &read, &cause);
    table->vector_free(x);
    table->vector_free(y);
    TRY(device_status(w->device, status, &cause, error));
    for (uint64_t i = 0; i < read.count; i++)
        if (!field_in_range(&d->group->curve->fr, output[i]))
            return worker_found_fault(w, "gave a scalar that is not below r", error);
    return step_check_running(w->step, error);
}

static void fill_from_array(const weights *w, uint64_t first, size_t count,
                            uint64_t (*out)[SCALAR_LIMBS])
{
    memcpy(out, (const uint8_t *)w->source + first * sizeof *out, count * sizeof *out);
}

snarkplug_status add_weighted(const domain_worker *d, arith_point *total, plain_scalar *scalars,
                              const uint8_t *points, uint64_t count, snarkplug_error *error)
{
    const point_array array = {.group = d->group, .points = points, .count = count};
    const weights given = {.fill = fill_from_array, .fr = &d->group->curve->fr, .source = scalars};
    return array_add_sum(d->worker, &array, &given, 0, total, error);
}
