#include "lib/ceremony/worker.h"

#include "lib/base/together.h"

#include <stdlib.h>

/* With three, a card computes for one while another uploads and the third's host part runs. */
enum { WORKERS_PER_DEVICE = 3 };

typedef struct job_queue {
    step *step;
    const step_jobs *jobs;
    device_group *group;
    atomic_size_t taken; /* It may pass the count of jobs. */
} job_queue;

uint64_t point_cost(point_operation operation, const arith_group *group, uint64_t count)
{
    static const uint64_t in_bn254_g1[] = {
        [COST_CHECK] = 15000, [COST_SUM] = 3000, [COST_MULTIPLY] = 40000, [COST_ADD] = 400};
    const bool bn254 = group->curve->id == SPLUG_BN254, g1 = group->id == SPLUG_G1;
    /* Every point of BN254's curve is in G1, which leaves almost nothing to check. */
    if (operation == COST_CHECK && bn254 && g1)
        return count * 100;
    return count * in_bn254_g1[operation] * (g1 ? 2 : 5) * (bn254 ? 2 : 5) / 4;
}

snarkplug_status worker_points_table(const step_worker *w, const splug_points_table **table,
                                     snarkplug_error *error)
{
    const splug_table *core = w->device->table;
    *table = core->extension ? core->extension(SPLUG_POINTS_NAME, SPLUG_POINTS_VERSION) : NULL;
    if (*table && SPLUG_HAS(splug_points_table, *table, product))
        return SNARKPLUG_OK;
    return FAIL(error, SNARKPLUG_UNSUPPORTED,
                "the plugin %s %s lacks the extension \"points\", which setup and ceremonies "
                "need; use a plugin of this release",
                core->name, core->version);
}

void worker_begin_call(step_worker *w, uint64_t cost)
{
    w->call_cost = cost;
    w->call_reported = 0;
}

uint32_t worker_progress(void *worker, uint64_t done, uint64_t total)
{
    step_worker *w = worker;
    const uint64_t cost = total ? (uint64_t)((unsigned __int128)w->call_cost * done / total) : 0;
    if (cost > w->call_reported) {
        step_advance(w->step, PROGRESS_DEVICES, cost - w->call_reported);
        w->call_reported = cost;
    }
    return w->step->stopping;
}

snarkplug_status worker_end_call(step_worker *w, splug_status status, const splug_error *cause,
                                 snarkplug_error *error)
{
    if (status == SPLUG_OK)
        worker_progress(w, 1, 1);
    return device_status(w->device, status, cause, error);
}

snarkplug_status condemn_faulty(device *d, const char *what, snarkplug_error *error)
{
    error_set(error, "%s: the device is faulty: it %s", d->table->name, what);
    device_condemn(d, error->text);
    return SNARKPLUG_DEVICE_LOST;
}

snarkplug_status worker_found_fault(step_worker *w, const char *what, snarkplug_error *error)
{
    TRY(step_check_inputs(w->step, error));
    return condemn_faulty(w->device, what, error);
}

/* Runs jobs on one lane until none is left or one fails. `*job` is the job in hand, or SIZE_MAX. It
 * is taken only once the lane is, so that no job waits behind a worker that has no lane. */
static snarkplug_status run_on_lane(job_queue *q, step_worker *w, bool alone, size_t *job,
                                    bool *starting, snarkplug_error *error)
{
    worker_begin_call(w, 0);
    TRY(lane_borrow(w->device, alone ? LANE_ALONE : LANE_ORDINARY,
                    &(progress_hook){worker_progress, w}, &w->lane, error));
    snarkplug_status status = SNARKPLUG_OK;
    while (status == SNARKPLUG_OK && !q->step->stopping) {
        *job = *job == SIZE_MAX ? q->taken++ : *job;
        if (*job >= q->jobs->count)
            break;
        status = q->jobs->run(w, q->jobs->user, *job, error);
        if (status == SNARKPLUG_OK) {
            q->step->jobs_done[*job] = true;
            *job = SIZE_MAX;
            *starting = false;
        }
    }
    /* The lane may hold what was derived from a secret, and its workspace may fill the card. */
    lane_discard(w->device, w->lane, status);
    return status;
}

static snarkplug_status run_with_recovery(job_queue *q, step_worker *w, size_t index,
                                          snarkplug_error *error)
{
    device_group *group = q->group;
    size_t job = SIZE_MAX;
    for (bool alone = false, starting = true;;) {
        w->device = &group->devices[index % group->count];
        const snarkplug_status status = run_on_lane(q, w, alone, &job, &starting, error);
        if (status == SNARKPLUG_OK)
            return SNARKPLUG_OK;
        alone = status == SNARKPLUG_OUT_OF_MEMORY && !alone;
        if (!alone)
            TRY(engine_fall_back(q->step->engine, status,
                                 starting && status != SNARKPLUG_DEVICE_LOST, &group, error));
    }
}

static snarkplug_status run_worker(void *queue, size_t index, snarkplug_error *error)
{
    job_queue *q = queue;
    step_worker w = {.step = q->step};
    w.scalars = malloc((q->step->batch_points + 1) * sizeof *w.scalars);
    if (!w.scalars)
        return FAIL_MEMORY(error);
    const snarkplug_status status = run_with_recovery(q, &w, index, error);
    explicit_bzero(w.scalars, w.scalars_used * sizeof *w.scalars);
    free(w.scalars);
    free(w.points);
    wipe_dead_frames();
    return status;
}

snarkplug_status workers_run(step *s, const step_jobs *jobs, snarkplug_error *error)
{
    job_queue q = {.step = s, .jobs = jobs};
    TRY(step_start_devices(s, &q.group, error));
    const uint32_t lanes = q.group->devices[0].lanes.capacity;
    const uint64_t workers = q.group->count * at_most(lanes, WORKERS_PER_DEVICE);
    return run_together_on(NULL, at_most(workers, jobs->count), run_worker, &q, &s->stopping,
                           error);
}
