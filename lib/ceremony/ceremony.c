#include "lib/ceremony/ceremony.h"

#include "lib/base/sized.h"
#include "support/clock.h"

#include <stdlib.h>
#include <unistd.h>

enum { TICK_MICROSECONDS = 2000, REPORT_NANOSECONDS = 50000000, SHED_NANOSECONDS = 1000000000 };

typedef struct worker {
    ceremony *ceremony;
    pthread_t thread;
    uint32_t device;
    atomic_uint_fast64_t under_way; /* The cost done of the runs that it holds. */
    atomic_bool failed;             /* Publishes the next two. */
    snarkplug_status status;
    snarkplug_error error;
} worker;

struct ceremony {
    snarkplug_engine *engine;
    const snarkplug_ptau_args *args;
    ceremony_helpers helpers;
    input_file input;
    ptau file;
    prepared_file prepared;
    ceremony_plan plan;
    device_group *group;
    atomic_size_t taken;            /* Runs. It may pass their count. */
    atomic_uint_fast64_t delivered; /* Cost. */
    atomic_bool stopping;
    uint32_t worker_count;
    worker workers[MAX_DEVICES];
    uint64_t reported; /* The last cost that the caller was told. */
    uint64_t report_time;
    uint64_t shed_time;
};

const transform_run *ceremony_take(ceremony *c)
{
    const size_t index = c->taken++;
    return index < c->plan.run_count ? &c->plan.runs[index] : NULL;
}

uint8_t *ceremony_output(ceremony *c, const transform_run *run)
{
    return c->prepared.lagrange + run->offset;
}

void ceremony_deliver(ceremony *c, const transform_run *run)
{
    c->delivered += run->cost;
}

static uint32_t note_progress(void *user, uint64_t done, uint64_t total)
{
    (void)total;
    worker *w = user;
    w->under_way = done;
    return w->ceremony->stopping;
}

/* A lone worker passes all runs in one call, so that the plugin overlaps them and checks every
 * point before the long work. */
static void *work(void *argument)
{
    worker *w = argument;
    ceremony *c = w->ceremony;
    const bool alone = c->group->count + c->helpers.count == 1;
    transform_order order = {.file = &c->file,
                             .run_count = alone ? c->plan.run_count : 1,
                             .output = c->prepared.lagrange,
                             .progress = {note_progress, w}};
    do {
        order.runs = c->stopping ? NULL : ceremony_take(c);
        if (!order.runs)
            break;
        w->status = transforms_run(c->engine, c->group, w->device, &order, &w->error);
        w->under_way = 0;
        w->failed = w->status != SNARKPLUG_OK;
        for (size_t i = 0; !w->failed && i < order.run_count; i++)
            ceremony_deliver(c, &order.runs[i]);
    } while (!alone && !w->failed);
    return NULL;
}

static snarkplug_status start_workers(ceremony *c, snarkplug_error *error)
{
    TRY(transforms_start(c->engine, &c->file, &c->group, error));
    plan_ceremony(&c->plan, &c->file, c->group->count + c->helpers.count);
    for (; c->worker_count < c->group->count; c->worker_count++) {
        worker *w = &c->workers[c->worker_count];
        w->ceremony = c;
        w->device = c->worker_count;
        if (pthread_create(&w->thread, NULL, work, w) != 0)
            return FAIL(error, SNARKPLUG_OUT_OF_MEMORY, "cannot start a thread");
    }
    return SNARKPLUG_OK;
}

static void stop_workers(ceremony *c)
{
    c->stopping = true;
    for (; c->worker_count > 0; c->worker_count--)
        pthread_join(c->workers[c->worker_count - 1].thread, NULL);
}

static snarkplug_status check_workers(ceremony *c, snarkplug_error *error)
{
    for (const worker *w = c->workers; w < c->workers + c->worker_count; w++) {
        if (w->failed) {
            *error = w->error;
            return w->status;
        }
    }
    return c->helpers.serve ? c->helpers.serve(c->helpers.user, c, error) : SNARKPLUG_OK;
}

static snarkplug_status report(ceremony *c, snarkplug_error *error)
{
    /* In this order a run that ends meanwhile is missed, and never counted twice. */
    uint64_t done = c->delivered;
    for (uint32_t i = 0; i < c->worker_count; i++)
        done += c->workers[i].under_way;
    c->reported = done > c->reported ? done : c->reported;
    c->report_time = clock_nanoseconds();
    if (c->args->progress && c->args->progress(c->args->progress_user, c->reported, c->plan.cost))
        return FAIL(error, SNARKPLUG_CANCELLED, "%s: cancelled", c->args->output);
    return SNARKPLUG_OK;
}

static void shed_pages(ceremony *c)
{
    if (c->input.kind == INPUT_MAPPED)
        mapping_shed(c->input.data, c->input.size);
    mapping_shed(c->prepared.mapping.data, c->prepared.mapping.size);
    c->shed_time = clock_nanoseconds();
}

static snarkplug_status attend(ceremony *c, snarkplug_error *error)
{
    for (c->shed_time = clock_nanoseconds();;) {
        TRY(check_workers(c, error));
        if (clock_nanoseconds() - c->report_time > REPORT_NANOSECONDS)
            TRY(report(c, error));
        if (clock_nanoseconds() - c->shed_time > SHED_NANOSECONDS)
            shed_pages(c);
        const bool finished = c->delivered == c->plan.cost;
        if (prepared_can_write(&c->prepared, finished))
            TRY(prepared_write(&c->prepared, error));
        else if (finished)
            return report(c, error);
        else
            usleep(TICK_MICROSECONDS);
    }
}

static snarkplug_status produce(ceremony *c, snarkplug_error *error)
{
    const snarkplug_source *source = &c->args->input;
    TRY(container_open(&c->input, source, "the powers of tau", error));
    TRY(ptau_read(&c->file, &c->input, error));
    TRY(check_ptau_point(&c->file, PTAU_BETA_G2, 0, error));
    TRY(output_check_distinct(c->args->output, source->data ? NULL : source->path, error));
    TRY(prepared_open(&c->prepared, &c->file, c->args->output, error));
    TRY(start_workers(c, error));
    return attend(c, error);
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

    snarkplug_status status = produce(c, error);
    /* A worker may be slow to stop, and the process may be killed meanwhile. */
    if (status != SNARKPLUG_OK)
        output_close(&c->prepared.output);
    stop_workers(c);
    /* An input that changed explains any other failure, and spoils a success. */
    const snarkplug_status unchanged = input_check_unchanged(&c->input, error);
    status = unchanged != SNARKPLUG_OK ? unchanged : status;
    if (status == SNARKPLUG_OK)
        status = prepared_commit(&c->prepared, error);

    prepared_close(&c->prepared);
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
