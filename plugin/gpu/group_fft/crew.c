#include "plugin/gpu/group_fft/crew.h"

#include "support/clock.h"

enum { REPORT_NANOSECONDS = 20000000, SECOND = 1000000000 };

typedef struct crew {
    const splug_group_fft_args *args;
    const fft_plan *plan;
    splug_error *error;
    fft_signals signals;

    pthread_mutex_t lock; /* For all that follows, and the error. */
    pthread_cond_t changed;
    fft_cursor cursor;
    uint64_t *points_through; /* For each job, those that are through the first pass. */
    uint32_t at_work;
    splug_status status;
} crew;

typedef struct member {
    crew *crew;
    fft_worker worker;
    splug_error error;
    pthread_t thread;
} member;

static bool is_refusal(splug_status status)
{
    return status == SPLUG_BAD_ARGUMENT;
}

/* The first failure counts, with two exceptions. The loss of the device must be told. And a refusal
 * lets the checks that are under way go on, since they may find an earlier point. */
static void note_failure(crew *c, splug_status status, const splug_error *error)
{
    const bool earlier_point = is_refusal(status) && is_refusal(c->status) &&
                               (error->item != c->error->item ? error->item < c->error->item
                                                              : error->index < c->error->index);
    if (c->status == SPLUG_OK || status == SPLUG_DEVICE_LOST || earlier_point) {
        c->status = status;
        *c->error = *error;
    }
    c->signals.stop_from = is_refusal(c->status) ? PASS_FIRST : PASS_CHECK;
    pthread_cond_broadcast(&c->changed);
}

static bool can_start(const crew *c, const fft_batch *batch)
{
    for (uint32_t i = 0; batch->pass == PASS_SECOND && i < batch->tile_count; i++) {
        const splug_fft_job *job = batch->tiles[i].job;
        if (c->points_through[job - c->args->jobs] < UINT64_C(1) << job->log2_size)
            return false;
    }
    return true;
}

static bool take_batch(crew *c, fft_batch *batch)
{
    if (!next_batch(&c->cursor, c->plan, c->args, batch))
        return false;
    while (c->status == SPLUG_OK && !can_start(c, batch))
        pthread_cond_wait(&c->changed, &c->lock);
    return c->status == SPLUG_OK;
}

static void note_success(crew *c, const fft_batch *batch)
{
    for (uint32_t i = 0; batch->pass == PASS_FIRST && i < batch->tile_count; i++)
        c->points_through[batch->tiles[i].job - c->args->jobs] += tile_points(&batch->tiles[i]);
    pthread_cond_broadcast(&c->changed);
}

static splug_status do_batch(member *m, const fft_batch *batch)
{
    uint32_t bad;
    TRY(run_batch(&m->worker, batch, &bad));
    if (bad == NO_BAD_POINT)
        return SPLUG_OK;
    const fft_tile *tile = &batch->tiles[batch->tile_count - 1];
    while (tile->start > bad)
        tile--;
    return FAIL_POINT(&m->error, (uint64_t)(tile->job - m->crew->args->jobs),
                      tile->first_column + (bad - tile->start));
}

static void *work(void *argument)
{
    member *m = argument;
    crew *c = m->crew;
    splug_status status = gpu_enter(m->worker.call.context->device, &m->error);
    const bool pushed = status == SPLUG_OK;
    pthread_mutex_lock(&c->lock);
    for (fft_batch batch; status == SPLUG_OK && take_batch(c, &batch);) {
        pthread_mutex_unlock(&c->lock);
        status = do_batch(m, &batch);
        pthread_mutex_lock(&c->lock);
        if (status == SPLUG_OK)
            note_success(c, &batch);
    }
    if (status != SPLUG_OK)
        note_failure(c, status, &m->error);
    c->at_work--;
    pthread_cond_broadcast(&c->changed);
    pthread_mutex_unlock(&c->lock);
    if (pushed)
        gpu_leave();
    return NULL;
}

static uint64_t total_cost(const crew *c)
{
    uint64_t total = 0;
    fft_batch batch;
    for (fft_cursor cursor = {0}; next_batch(&cursor, c->plan, c->args, &batch);)
        total += batch_cost(&batch);
    return total;
}

/* In and out: the lock is held. */
static void report(crew *c, uint64_t total)
{
    if (!c->args->progress || c->status != SPLUG_OK)
        return;
    pthread_mutex_unlock(&c->lock);
    const bool cancel = c->args->progress(c->args->progress_user, c->signals.done, total);
    pthread_mutex_lock(&c->lock);
    splug_error error;
    if (cancel)
        note_failure(c, FAIL_CANCELLED(&error), &error);
}

static void supervise(crew *c, member *members)
{
    const uint64_t total = total_cost(c);
    pthread_mutex_lock(&c->lock);
    report(c, total);
    /* Where the system refuses a thread, fewer do the work. */
    uint32_t started = 0;
    while (started < c->plan->workers &&
           pthread_create(&members[started].thread, NULL, work, &members[started]) == 0)
        started++;
    c->at_work = started;
    if (started == 0)
        c->status = FAIL(c->error, SPLUG_OUT_OF_MEMORY, "cannot start a thread");
    while (c->at_work > 0) {
        const uint64_t due = clock_nanoseconds() + REPORT_NANOSECONDS;
        const struct timespec time = {(time_t)(due / SECOND), (long)(due % SECOND)};
        pthread_cond_clockwait(&c->changed, &c->lock, CLOCK_MONOTONIC, &time);
        report(c, total);
    }
    pthread_mutex_unlock(&c->lock);
    while (started > 0)
        pthread_join(members[--started].thread, NULL);
}

splug_status run_crew(gpu_call *call, const splug_group_fft_args *args, const fft_plan *plan,
                      const fft_worker *workers)
{
    crew c = {.args = args,
              .plan = plan,
              .error = call->error,
              .signals = {.stop_from = FFT_PASSES},
              .lock = PTHREAD_MUTEX_INITIALIZER,
              .changed = PTHREAD_COND_INITIALIZER,
              .points_through = calloc(args->job_count, sizeof(uint64_t))};
    if (!c.points_through)
        return FAIL_HOST_MEMORY(call->error);
    member members[FFT_MAX_WORKERS];
    for (uint32_t i = 0; i < plan->workers; i++) {
        member *m = &members[i];
        *m = (member){.crew = &c, .worker = workers[i]};
        m->worker.call = (gpu_call){.context = call->context, .error = &m->error};
        m->worker.plan = plan;
        m->worker.signals = &c.signals;
    }
    supervise(&c, members);
    pthread_cond_destroy(&c.changed);
    pthread_mutex_destroy(&c.lock);
    free(c.points_through);
    return c.status;
}
