#include "lib/ceremony/prepare.h"

#include "lib/base/sized.h"
#include "lib/ceremony/lagrange.h"

#include <stdlib.h>

typedef struct device_progress {
    atomic_uint_fast64_t cost; /* Done so far, of the ranges that the device holds. */
    const atomic_bool *stopping;
} device_progress;

struct preparation {
    step step;
    preparation_helpers helpers;
    ptau file;
    preparation_plan plan;
    device_group *group;
    atomic_size_t ranges_taken; /* It may pass their count. */
    atomic_uint_fast64_t cost_delivered;
    device_progress devices[MAX_DEVICES];

    /* For the check of the result. */
    ptau prepared;
    section_sums sections[PTAU_BETA_TAU + 1];
    sum_list list;
    weighted_sum storage[MAX_PTAU_SUMS];
};

const level_range *preparation_take(preparation *c)
{
    const size_t index = c->ranges_taken++;
    return index < c->plan.count ? &c->plan.ranges[index] : NULL;
}

uint8_t *preparation_output(preparation *c, const level_range *range)
{
    return container_body(&c->step.writer, range->type + PTAU_TO_LAGRANGE) +
           ptau_level_offset(&c->file, range->type, range->first);
}

void preparation_deliver(preparation *c, const level_range *range)
{
    c->cost_delivered += range->cost;
}

/* ---- The transforms --------------------------------------------------------------------- */

/* From the plan's unit to the step's. */
static uint64_t step_cost(uint64_t multiplications)
{
    return point_cost(COST_MULTIPLY, arith_group_get(SPLUG_BN254, SPLUG_G1), multiplications);
}

static uint32_t note_progress(void *user, uint64_t done, uint64_t total)
{
    (void)total;
    device_progress *progress = user;
    progress->cost = done;
    return *progress->stopping;
}

/* Computes ranges on one device until none is left. A lone device gets them all in one call, so
 * that the plugin overlaps them and checks every point before the long work. */
static snarkplug_status transform_ranges(step *s, void *user, size_t index, snarkplug_error *error)
{
    preparation *c = user;
    device_progress *own = &c->devices[index];
    own->stopping = &s->stopping;
    const bool alone = c->group->count + c->helpers.count == 1;
    uint8_t *outputs[MAX_TRANSFORMS];
    transform_args args = {.file = &c->file,
                           .outputs = outputs,
                           .count = alone ? c->plan.count : 1,
                           .progress = {note_progress, own}};
    do {
        args.ranges = s->stopping ? NULL : preparation_take(c);
        if (!args.ranges)
            break;
        for (size_t i = 0; i < args.count; i++)
            outputs[i] = preparation_output(c, &args.ranges[i]);
        TRY(transforms_run(s->engine, c->group, (uint32_t)index, &args, error));
        own->cost = 0;
        for (size_t i = 0; i < args.count; i++)
            preparation_deliver(c, &args.ranges[i]);
    } while (!alone);
    return SNARKPLUG_OK;
}

static snarkplug_status serve(void *user, bool *pending, snarkplug_error *error)
{
    preparation *c = user;
    if (c->helpers.serve)
        TRY(c->helpers.serve(c->helpers.user, c, error));
    /* Read in this order, a range that ends meanwhile is missed rather than counted twice. The
     * figure that the caller sees must never fall. */
    uint64_t done = c->cost_delivered;
    *pending = done < c->plan.cost;
    for (uint32_t i = 0; i < c->group->count; i++)
        done += c->devices[i].cost;
    if (step_cost(done) > c->step.done[PROGRESS_DEVICES])
        c->step.done[PROGRESS_DEVICES] = step_cost(done);
    return SNARKPLUG_OK;
}

static snarkplug_status transform(preparation *c, snarkplug_error *error)
{
    plan_preparation(&c->plan, &c->file, c->group->count + c->helpers.count);
    c->ranges_taken = 0;
    c->cost_delivered = 0;
    const step_tasks tasks = {transform_ranges, c, c->group->count, serve};
    return step_run(&c->step, tasks, (step_jobs){0}, error);
}

/* ---- The check of the result ------------------------------------------------------------ */

static snarkplug_status list_sums(preparation *c, snarkplug_error *error)
{
    uint64_t z[SCALAR_LIMBS];
    TRY(draw_challenge(&c->file.curve->fr, z, error));
    c->prepared = c->file;
    c->prepared.prepared = true;
    c->list = sum_list_in(c->storage);
    for (uint32_t type = PTAU_TAU_G1; type <= PTAU_BETA_TAU; type++) {
        const uint32_t lagrange = type + PTAU_TO_LAGRANGE;
        c->prepared.sections[lagrange].data = container_body(&c->step.writer, lagrange);
        section_sums_add(&c->sections[type], &c->list, &c->prepared, type, z, true);
    }
    return SNARKPLUG_OK;
}

/* A wrong result cannot be traced to one device, so it takes all of them out of use. */
static snarkplug_status check_result(preparation *c, snarkplug_error *error)
{
    TRY(step_run(&c->step, (step_tasks){0}, sum_list_jobs(&c->step, &c->list), error));
    bool right = !c->list.off_curve;
    for (uint32_t type = PTAU_TAU_G1, level = 0; type <= PTAU_BETA_TAU; type++)
        right = right && section_sums_agree(&c->sections[type], &level);
    if (right)
        return SNARKPLUG_OK;
    TRY(step_check_inputs(&c->step, error));
    if (c->helpers.count > 0)
        return FAIL(error, SNARKPLUG_DEVICE_LOST,
                    "a device on one of the machines is faulty: it transformed points wrongly");
    for (uint32_t i = 0; i < c->group->count; i++)
        condemn_faulty(&c->group->devices[i], "transformed points wrongly", error);
    return SNARKPLUG_DEVICE_LOST;
}

/* What can be refused quickly is refused before the long work. */
static snarkplug_status prepare(preparation *c, const snarkplug_ptau_args *args,
                                snarkplug_error *error)
{
    step *s = &c->step;
    const input_file *input = NULL;
    TRY(step_open_input(s, &args->input, "the powers of tau", &input, error));
    TRY(ptau_read(&c->file, input, error));
    /* The transforms check all points but this one, which is only copied. */
    TRY(ptau_check_point(&c->file, PTAU_BETA_G2, 0, error));

    container_layout layout;
    ptau_lay_out_prepared(&layout, &c->file);
    plan_preparation(&c->plan, &c->file, 1);
    step_expect(s, PROGRESS_DEVICES, step_cost(c->plan.cost));
    TRY(step_open_output(s, &s->writer, &layout, args->output, error));
    TRY(list_sums(c, error));
    step_expect(s, PROGRESS_DEVICES, sum_list_cost(&c->list));

    TRY(transforms_start(s->engine, &c->file, &c->group, error));
    for (;;) {
        TRY(transform(c, error));
        const snarkplug_status status = check_result(c, error);
        if (status == SNARKPLUG_OK)
            return step_commit(s, error);
        if (c->helpers.count > 0)
            return status;
        TRY(engine_fall_back(s->engine, status, false, &c->group, error));
        TRY(list_sums(c, error));
    }
}

snarkplug_status preparation_run(snarkplug_engine *engine, const snarkplug_ptau_args *args,
                                 const preparation_helpers *helpers, snarkplug_error *error)
{
    preparation *c = calloc(1, sizeof *c);
    if (!c)
        return FAIL_MEMORY(error);
    c->helpers = helpers ? *helpers : (preparation_helpers){0};
    step_begin(&c->step, engine, (progress_hook){args->progress, args->progress_user});
    const snarkplug_status status = step_end(&c->step, prepare(c, args, error), error);
    free(c);
    return status;
}

snarkplug_status snarkplug_ptau_prepare(snarkplug_engine *engine, const snarkplug_ptau_args *args,
                                        snarkplug_error *error)
{
    ENSURE_ERROR(error);
    TRY(engine_check(engine, error));
    snarkplug_ptau_args own;
    TRY(sized_read(&own, sizeof own, args, "snarkplug_ptau_args", error));
    return preparation_run(engine, &own, NULL, error);
}
