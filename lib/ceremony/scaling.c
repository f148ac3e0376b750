#include "lib/ceremony/scaling.h"

/* What one batch derives from the secret, so that it can be wiped at once. */
typedef struct batch_secrets {
    uint64_t factor[SCALAR_LIMBS], ratio[SCALAR_LIMBS]; /* Plain. */
    uint64_t montgomery_factor[SCALAR_LIMBS];
    weights weights;
} batch_secrets;

uint64_t scaling_cost(const point_array *input)
{
    return point_cost(COST_CHECK, input->group, input->count) +
           point_cost(COST_MULTIPLY, input->group, input->count) +
           point_cost(COST_SUM, input->group, 2 * input->count);
}

/* Has the plugin compute Q_i = a t^i P_i, and checks with random weights w_i that
 *
 *     sum of w_i Q_i = a * sum of (w_i t^i) P_i.
 *
 * The right side multiplies the P_i by secrets too, after the plugin has checked them. So both read
 * a copy, which a change to the file cannot reach. */
static snarkplug_status multiply_batch(step_worker *w, const scaling *whole, uint64_t first,
                                       batch_secrets *secrets, snarkplug_error *error)
{
    point_array input = array_slice(whole->input, first, w->step->batch_points);
    TRY(array_copy(w, &input, error));
    const arith_group *g = input.group;
    const arith_field *fr = &g->curve->fr;
    const bool constant = field_is_one(fr, whole->factors.ratio);
    uint8_t *target = whole->output + first * g->point_bytes;
    progression_at(fr, secrets->montgomery_factor, &whole->factors, first);
    field_to_plain(fr, secrets->factor, secrets->montgomery_factor);
    field_to_plain(fr, secrets->ratio, whole->factors.ratio);

    const splug_points_table *table = NULL;
    TRY(worker_points_table(w, &table, error));
    const splug_points_multiply_args args = {.size = sizeof args,
                                             .curve = g->curve->id,
                                             .group = g->id,
                                             .input = input.points,
                                             .output = target,
                                             .count = input.count,
                                             .factor = secrets->factor,
                                             .ratio = constant ? NULL : secrets->ratio,
                                             .flags = SPLUG_POINTS_CHECK_INPUT,
                                             .progress = worker_progress,
                                             .progress_user = w};
    splug_error cause;
    worker_begin_call(w, point_cost(COST_CHECK, g, input.count) +
                             point_cost(COST_MULTIPLY, g, input.count));
    const splug_status answer = table->multiply(w->lane->handle, &args, &cause);
    TRY(array_end_checking_call(w, &input, answer, &cause, error));

    const point_array output = {.group = g, .points = target, .count = input.count};
    if (!array_on_curve(w->step, &output))
        return worker_found_fault(w, "gave a multiple that is not on the curve", error);
    weights random;
    TRY(weights_random(&random, fr, error));
    secrets->weights = constant ? random : weights_times_powers(&random, whole->factors.ratio);
    arith_point found = {0}, expected = {0};
    TRY(array_add_sum(w, &output, &random, 0, &found, error));
    TRY(array_add_sum(w, &input, &secrets->weights, 0, &expected, error));
    point_mul(g, &expected, &expected, secrets->factor);
    if (!point_equal(g, &found, &expected))
        return worker_found_fault(w, "multiplied points wrongly", error);
    return SNARKPLUG_OK;
}

static snarkplug_status scale_batch(step_worker *w, void *user, size_t job, snarkplug_error *error)
{
    const scaling *whole = ((const scaling_list *)user)->scalings;
    for (; job >= step_batches(w->step, whole->input.count); whole++)
        job -= step_batches(w->step, whole->input.count);
    batch_secrets secrets;
    const snarkplug_status status =
        multiply_batch(w, whole, job * w->step->batch_points, &secrets, error);
    explicit_bzero(&secrets, sizeof secrets);
    return status;
}

step_jobs scaling_jobs(const step *s, scaling_list *list)
{
    step_jobs jobs = {.run = scale_batch, .user = list};
    for (size_t i = 0; i < list->count; i++)
        jobs.count += step_batches(s, list->scalings[i].input.count);
    return jobs;
}
