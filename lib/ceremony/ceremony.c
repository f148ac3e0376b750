#include "lib/ceremony/ceremony.h"

#include "lib/base/sized.h"
#include "lib/base/together.h"
#include "support/clock.h"

#include <stdlib.h>
#include <unistd.h>

/* How often the calling thread looks for news, reports progress, and sheds mapped pages. */
enum { POLL_MICROSECONDS = 2000, REPORT_NANOSECONDS = 50000000, SHED_NANOSECONDS = 1000000000 };

typedef struct worker_progress {
    atomic_uint_fast64_t cost; /* Done so far, of the ranges that the worker holds. */
    const atomic_bool *stopping;
} worker_progress;

struct ceremony {
    snarkplug_engine *engine;
    const snarkplug_ptau_args *args;
    ceremony_helpers helpers;
    input_file input;
    ptau file;
    container_writer writer;
    ceremony_plan plan;
    device_group *group;
    atomic_size_t ranges_taken; /* It may pass their count. */
    atomic_uint_fast64_t cost_delivered;
    uint64_t cost_reported;
    atomic_bool stopping; /* Set at the first failure. */
    worker_progress workers[MAX_DEVICES];
};

const level_range *ceremony_take(ceremony *c)
{
    const size_t index = c->ranges_taken++;
    return index < c->plan.count ? &c->plan.ranges[index] : NULL;
}

uint8_t *ceremony_output(ceremony *c, const level_range *range)
{
    return container_body(&c->writer, range->type + PTAU_TO_LAGRANGE) +
           ptau_level_offset(&c->file, range->type, range->first);
}

void ceremony_deliver(ceremony *c, const level_range *range)
{
    c->cost_delivered += range->cost;
}

static uint32_t note_progress(void *user, uint64_t done, uint64_t total)
{
    (void)total;
    worker_progress *worker = user;
    worker->cost = done;
    return *worker->stopping;
}

/* Computes ranges on one device until none is left. A lone worker passes them all in one call, so
 * that the plugin overlaps them and checks every point before the long work. */
static snarkplug_status work(ceremony *c, uint32_t index, snarkplug_error *error)
{
    worker_progress *own = &c->workers[index];
    own->stopping = &c->stopping;
    const bool alone = c->group->count + c->helpers.count == 1;
    uint8_t *outputs[MAX_TRANSFORMS];
    transform_args args = {.file = &c->file,
                           .outputs = outputs,
                           .count = alone ? c->plan.count : 1,
                           .progress = {note_progress, own}};
    do {
        args.ranges = c->stopping ? NULL : ceremony_take(c);
        if (!args.ranges)
            break;
        for (size_t i = 0; i < args.count; i++)
            outputs[i] = ceremony_output(c, &args.ranges[i]);
        TRY(transforms_run(c->engine, c->group, index, &args, error));
        own->cost = 0;
        for (size_t i = 0; i < args.count; i++)
            ceremony_deliver(c, &args.ranges[i]);
    } while (!alone);
    return SNARKPLUG_OK;
}

static snarkplug_status report_progress(ceremony *c, snarkplug_error *error)
{
    /* Read in this order, a range that ends meanwhile is missed rather than counted twice. The
     * figure that the caller sees must never fall. */
    uint64_t done = c->cost_delivered;
    for (uint32_t i = 0; i < c->group->count; i++)
        done += c->workers[i].cost;
    c->cost_reported = done > c->cost_reported ? done : c->cost_reported;
    const snarkplug_ptau_args *args = c->args;
    if (args->progress && args->progress(args->progress_user, c->cost_reported, c->plan.cost))
        return FAIL(error, SNARKPLUG_CANCELLED, "%s: cancelled", args->output);
    return SNARKPLUG_OK;
}

/* The calling thread's part, until the output is whole or a worker has failed. */
static snarkplug_status supervise(ceremony *c, snarkplug_error *error)
{
    uint64_t last_report = 0, last_shed = clock_nanoseconds();
    while (!c->stopping) {
        if (c->helpers.serve)
            TRY(c->helpers.serve(c->helpers.user, c, error));
        const uint64_t now = clock_nanoseconds();
        if (now - last_report > REPORT_NANOSECONDS) {
            last_report = now;
            TRY(report_progress(c, error));
        }
        if (now - last_shed > SHED_NANOSECONDS) {
            if (c->input.kind == INPUT_MAPPED)
                mapping_shed(c->input.data, c->input.size);
            mapping_shed(c->writer.mapping.data, c->writer.mapping.size);
            last_shed = clock_nanoseconds();
        }
        const bool computed = c->cost_delivered == c->plan.cost;
        if (container_can_write(&c->writer, computed))
            TRY(container_write_some(&c->writer, error));
        else if (computed)
            return report_progress(c, error);
        else
            usleep(POLL_MICROSECONDS);
    }
    return SNARKPLUG_OK;
}

/* Task 0 is the calling thread's, and task i + 1 is the worker of device i. */
static snarkplug_status run_task(void *argument, size_t task, snarkplug_error *error)
{
    ceremony *c = argument;
    if (task > 0)
        return work(c, (uint32_t)(task - 1), error);
    const snarkplug_status status = supervise(c, error);
    /* Discard the output now: a worker may be slow to stop, and the process be killed meanwhile. */
    if (status != SNARKPLUG_OK || c->stopping)
        output_close(&c->writer.output);
    return status;
}

/* Everything up to the commit. What can be refused quickly is refused before a device starts. */
static snarkplug_status write_prepared_file(ceremony *c, snarkplug_error *error)
{
    const snarkplug_source *source = &c->args->input;
    TRY(container_open(&c->input, source, "the powers of tau", error));
    TRY(ptau_read(&c->file, &c->input, error));
    /* The transforms check all points but this one, which is only copied. */
    TRY(ptau_check_point(&c->file, PTAU_BETA_G2, 0, error));

    container_layout layout;
    ptau_lay_out_prepared(&layout, &c->file);
    TRY(output_check_distinct(c->args->output, source->data ? NULL : source->path, error));
    TRY(container_writer_open(&c->writer, &layout, c->args->output, error));

    TRY(transforms_start(c->engine, &c->file, &c->group, error));
    plan_ceremony(&c->plan, &c->file, c->group->count + c->helpers.count);

    /* The calling thread waits for the workers, so the tasks cannot take turns on fewer threads. */
    const unsigned tasks = 1 + c->group->count;
    thread_pool *pool = pool_create(tasks);
    const snarkplug_status status =
        pool && pool_threads(pool) == tasks
            ? run_together_on(pool, tasks, run_task, c, &c->stopping, error)
            : FAIL(error, SNARKPLUG_OUT_OF_MEMORY, "cannot start a thread");
    pool_destroy(pool);
    return status;
}

snarkplug_status ceremony_prepare(snarkplug_engine *engine, const snarkplug_ptau_args *args,
                                  const ceremony_helpers *helpers, snarkplug_error *error)
{
    ceremony *c = calloc(1, sizeof *c);
    if (!c)
        return FAIL_MEMORY(error);
    c->engine = engine;
    c->args = args;
    c->helpers = helpers ? *helpers : (ceremony_helpers){0};

    snarkplug_status status = write_prepared_file(c, error);
    /* An input that changed explains any other failure, and spoils a success. */
    const snarkplug_status unchanged = input_check_unchanged(&c->input, error);
    status = unchanged != SNARKPLUG_OK ? unchanged : status;
    if (status == SNARKPLUG_OK)
        status = container_commit(&c->writer, error);

    container_writer_close(&c->writer);
    input_close(&c->input);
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
    return ceremony_prepare(engine, &own, NULL, error);
}
