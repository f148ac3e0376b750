#include "lib/ceremony/sums.h"

/* The host sums so few points sooner than a plugin's calls return, this many on each thread. */
enum { HOST_SUM_POINTS = 32, HOST_BLOCK_POINTS = 4 };

typedef struct host_sum {
    const point_array *array;
    uint64_t (*scalars)[SCALAR_LIMBS];
    arith_point parts[HOST_SUM_POINTS / HOST_BLOCK_POINTS];
} host_sum;

/* The weights may be secret, and the pool's threads outlive the step. */
static void sum_block(void *argument, size_t block, unsigned thread)
{
    (void)thread;
    host_sum *h = argument;
    const point_array part = array_slice(*h->array, block * HOST_BLOCK_POINTS, HOST_BLOCK_POINTS);
    point_sum_of_multiples(part.group, &h->parts[block], part.points,
                           h->scalars + block * HOST_BLOCK_POINTS, part.count);
    wipe_dead_frames();
}

/* This and the next take the weights from the worker's scalars. */
static void sum_on_host(step_worker *w, const point_array *array, arith_point *sum)
{
    host_sum h = {.array = array, .scalars = w->scalars};
    const size_t blocks = (array->count + HOST_BLOCK_POINTS - 1) / HOST_BLOCK_POINTS;
    pool_run(w->step->engine->pool, blocks, sum_block, &h);
    point_set_infinity(sum);
    for (size_t i = 0; i < blocks; i++)
        point_add(array->group, sum, sum, &h.parts[i]);
    step_advance(w->step, PROGRESS_DEVICES, point_cost(COST_SUM, array->group, array->count));
}

/* One MSM of the array and, as one more point, the generator. */
static splug_status call_msm(step_worker *w, const point_array *array, uint8_t *sum,
                             splug_error *cause)
{
    const splug_table *table = w->device->table;
    const arith_group *g = array->group;
    const uint64_t count = array->count;
    uint8_t generator[MAX_POINT_BYTES];
    affine_to_bytes(g, generator, &g->generator);

    const splug_base_set sets[] = {{sizeof *sets, g->id, 0, array->points, count, 0},
                                   {sizeof *sets, g->id, 0, generator, 1, 0}};
    const splug_bases_args load = {sizeof load, g->curve->id, SPLUG_LOAD_BORROW, sets, 2};
    const splug_vector_args shape = {sizeof shape, SPLUG_SCALARS, g->curve->id, count + 1};
    splug_bases *bases[2] = {NULL, NULL};
    splug_vector *vector = NULL;
    splug_status status = table->vector_create(w->lane->handle, &shape, &vector, cause);
    if (status != SPLUG_OK)
        return status;
    const splug_write_args write = {sizeof write, vector, 0, count + 1, w->scalars, SPLUG_PLAIN, 0};
    status = table->write(w->lane->handle, &write, cause);
    if (status == SPLUG_OK)
        status = table->bases_load(w->device->context, &load, bases, cause);
    if (status == SPLUG_OK) {
        const splug_msm_term terms[] = {{sizeof *terms, bases[0], 0, vector, 0, count},
                                        {sizeof *terms, bases[1], 0, vector, count, 1}};
        const splug_msm_job job = {sizeof job, g->curve->id, g->id, terms, 2, sum};
        const splug_msm_args args = {sizeof args, &job, 1, worker_progress, w};
        status = table->msm(w->lane->handle, &args, cause);
        table->bases_free(bases[0]);
        table->bases_free(bases[1]);
    }
    table->vector_free(vector);
    return status;
}

/* A device that answered infinity to every MSM would make all sums agree. So it also has to add a
 * random multiple of the generator, which the host then takes away. */
static snarkplug_status sum_on_device(step_worker *w, const point_array *array, arith_point *sum,
                                      snarkplug_error *error)
{
    const arith_group *g = array->group;
    weights masks;
    TRY(weights_random(&masks, &g->curve->fr, error));
    masks.fill(&masks, 0, 1, w->scalars + array->count);

    uint8_t bytes[MAX_POINT_BYTES];
    splug_error cause;
    worker_begin_call(w, point_cost(COST_SUM, g, array->count));
    TRY(worker_end_call(w, call_msm(w, array, bytes, &cause), &cause, error));
    if (point_check_bytes(g, bytes) != POINT_VALID)
        return worker_found_fault(w, "gave a sum that is not in its group", error);

    arith_point mask;
    point_from_affine(g, &mask, &g->generator);
    point_mul(g, &mask, &mask, w->scalars[array->count]);
    point_negate(g, &mask, &mask);
    point_from_bytes(g, sum, bytes);
    point_add(g, sum, sum, &mask);
    return SNARKPLUG_OK;
}

snarkplug_status array_add_sum(step_worker *w, const point_array *array, const weights *sequence,
                               uint64_t first_weight, arith_point *total, snarkplug_error *error)
{
    uint64_t length = w->step->batch_points;
    for (uint64_t done = 0; done < array->count;) {
        TRY(step_check_running(w->step, error));
        const point_array batch = array_slice(*array, done, length);
        w->scalars_used = batch.count < w->scalars_used ? w->scalars_used : batch.count + 1;
        weights_fill(sequence, w->step->engine->pool, first_weight + done, batch.count, w->scalars);

        arith_point sum;
        snarkplug_status status = SNARKPLUG_OK;
        if (batch.count <= HOST_SUM_POINTS)
            sum_on_host(w, &batch, &sum);
        else
            status = sum_on_device(w, &batch, &sum, error);
        /* A budget that suits the work must not fail its check, so the batches shrink, if need be
         * until the host takes them. */
        if (status == SNARKPLUG_OUT_OF_MEMORY) {
            while (length >= batch.count)
                length /= 2;
            continue;
        }
        TRY(status);
        point_add(array->group, total, total, &sum);
        done += batch.count;
    }
    return SNARKPLUG_OK;
}

/* ---- Lists of sums ---------------------------------------------------------------------- */

const arith_point *sum_list_add(sum_list *list, point_array array, point_origin origin,
                                weights sequence)
{
    weighted_sum *sum = &list->sums[list->count++];
    *sum = (weighted_sum){.array = array, .origin = origin, .weights = sequence};
    return &sum->total;
}

uint64_t sum_list_cost(const sum_list *list)
{
    uint64_t cost = 0;
    for (const weighted_sum *sum = list->sums; sum < list->sums + list->count; sum++) {
        if (sum->origin == POINTS_FOREIGN)
            cost += point_cost(COST_CHECK, sum->array.group, sum->array.count);
        if (sum->weights.fill)
            cost += point_cost(COST_SUM, sum->array.group, sum->array.count);
    }
    return cost;
}

static snarkplug_status sum_batch(step_worker *w, void *user, size_t job, snarkplug_error *error)
{
    sum_list *list = user;
    weighted_sum *sum = list->sums;
    for (; job >= step_batches(w->step, sum->array.count); sum++)
        job -= step_batches(w->step, sum->array.count);
    const uint64_t first = job * w->step->batch_points;
    const point_array batch = array_slice(sum->array, first, w->step->batch_points);

    if (sum->origin == POINTS_FOREIGN)
        TRY(array_check(w, &batch, error));
    if (sum->origin == POINTS_COMPUTED && !array_on_curve(w->step, &batch))
        list->off_curve = true;
    if (list->off_curve || !sum->weights.fill)
        return SNARKPLUG_OK;
    arith_point part = {0};
    TRY(array_add_sum(w, &batch, &sum->weights, first, &part, error));
    pthread_mutex_lock(&list->lock);
    point_add(batch.group, &sum->total, &sum->total, &part);
    pthread_mutex_unlock(&list->lock);
    return SNARKPLUG_OK;
}

step_jobs sum_list_jobs(const step *s, sum_list *list)
{
    step_jobs jobs = {.run = sum_batch, .user = list};
    for (size_t i = 0; i < list->count; i++)
        jobs.count += step_batches(s, list->sums[i].array.count);
    return jobs;
}
