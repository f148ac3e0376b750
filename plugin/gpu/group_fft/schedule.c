/* Each worker has a thread, which takes the call's next batch until none is left. Batches are taken
 * in order, and a batch of the second pass waits until its transforms are through the first.
 * Meanwhile the calling thread reports progress, and learns from that whether to cancel. */
#include "plugin/gpu/group_fft/schedule.h"

#include "support/clock.h"

enum { REPORT_NANOSECONDS = 20000000, SECOND = 1000000000 };

typedef struct fft_schedule {
    const splug_group_fft_args *args;
    const fft_plan *plan;
    splug_error *error;
    fft_signals signals;

    pthread_mutex_t lock; /* For all that follows, and the error. */
    pthread_cond_t changed;
    fft_cursor cursor;
    uint64_t *points_through; /* For each job, those that are through the first pass. */
    uint32_t at_work;         /* Threads that have not ended. */
    splug_status status;
} fft_schedule;

typedef struct worker_thread {
    fft_schedule *schedule;
    fft_worker worker;
    splug_error error;
    pthread_t thread;
} worker_thread;

static bool is_bad_point(splug_status status)
{
    return status == SPLUG_BAD_ARGUMENT;
}

/* The first failure counts, with two exceptions. The loss of the device must be told. And a bad
 * point lets running checks go on, since they may find an earlier point. */
static void note_failure(fft_schedule *s, splug_status status, const splug_error *error)
{
    const bool earlier_point = is_bad_point(status) && is_bad_point(s->status) &&
                               (error->item != s->error->item ? error->item < s->error->item
                                                              : error->index < s->error->index);
    if (s->status == SPLUG_OK || status == SPLUG_DEVICE_LOST || earlier_point) {
        s->status = status;
        *s->error = *error;
    }
    s->signals.stop_from = is_bad_point(s->status) ? PASS_FIRST : PASS_CHECK;
    pthread_cond_broadcast(&s->changed);
}

static bool can_start(const fft_schedule *s, const fft_batch *batch)
{
    for (uint32_t i = 0; batch->pass == PASS_SECOND && i < batch->tile_count; i++) {
        const splug_fft_job *job = batch->tiles[i].job;
        if (s->points_through[job - s->args->jobs] < UINT64_C(1) << job->log2_size)
            return false;
    }
    return true;
}

/* Also turns the position of a bad point in the batch into its job and index. */
static splug_status process_batch(worker_thread *t, const fft_batch *batch)
{
    uint32_t bad;
    TRY(worker_process(&t->worker, batch, &bad));
    if (bad == NO_BAD_POINT)
        return SPLUG_OK;
    const fft_tile *tile = &batch->tiles[batch->tile_count - 1];
    while (tile->start > bad)
        tile--;
    return FAIL_POINT(&t->error, (uint64_t)(tile->job - t->schedule->args->jobs),
                      tile->first_column + (bad - tile->start));
}

static void *work(void *argument)
{
    worker_thread *t = argument;
    fft_schedule *s = t->schedule;
    splug_status status = gpu_enter(t->worker.call.context->device, &t->error);
    const bool entered = status == SPLUG_OK;
    pthread_mutex_lock(&s->lock);
    fft_batch batch;
    while (status == SPLUG_OK && next_batch(&s->cursor, s->plan, s->args, &batch)) {
        while (s->status == SPLUG_OK && !can_start(s, &batch))
            pthread_cond_wait(&s->changed, &s->lock);
        if (s->status != SPLUG_OK)
            break;

        pthread_mutex_unlock(&s->lock);
        status = process_batch(t, &batch);
        pthread_mutex_lock(&s->lock);

        if (status != SPLUG_OK)
            break;
        for (uint32_t i = 0; batch.pass == PASS_FIRST && i < batch.tile_count; i++)
            s->points_through[batch.tiles[i].job - s->args->jobs] += tile_points(&batch.tiles[i]);
        pthread_cond_broadcast(&s->changed);
    }
    if (status != SPLUG_OK)
        note_failure(s, status, &t->error);
    s->at_work--;
    pthread_cond_broadcast(&s->changed);
    pthread_mutex_unlock(&s->lock);
    if (entered)
        gpu_leave();
    return NULL;
}

/* In and out: the lock is held. */
static void report(fft_schedule *s, uint64_t total)
{
    if (!s->args->progress || s->status != SPLUG_OK)
        return;
    pthread_mutex_unlock(&s->lock);
    const bool cancel = s->args->progress(s->args->progress_user, s->signals.done, total);
    pthread_mutex_lock(&s->lock);
    splug_error error;
    if (cancel)
        note_failure(s, FAIL_CANCELLED(&error), &error);
}

/* Starts the threads, and reports progress until they have all ended. */
static void supervise(fft_schedule *s, worker_thread *threads)
{
    uint64_t total = 0;
    fft_batch batch;
    for (fft_cursor cursor = {0}; next_batch(&cursor, s->plan, s->args, &batch);)
        total += batch_cost(&batch);

    pthread_mutex_lock(&s->lock);
    report(s, total);
    /* Where the system refuses a thread, fewer do the work. */
    uint32_t started = 0;
    while (started < s->plan->workers &&
           pthread_create(&threads[started].thread, NULL, work, &threads[started]) == 0)
        started++;
    s->at_work = started;
    if (started == 0)
        s->status = FAIL(s->error, SPLUG_OUT_OF_MEMORY, "cannot start a thread");
    while (s->at_work > 0) {
        const uint64_t due = clock_nanoseconds() + REPORT_NANOSECONDS;
        const struct timespec time = {(time_t)(due / SECOND), (long)(due % SECOND)};
        pthread_cond_timedwait(&s->changed, &s->lock, &time);
        report(s, total);
    }
    pthread_mutex_unlock(&s->lock);
    while (started > 0)
        pthread_join(threads[--started].thread, NULL);
}

splug_status schedule_batches(gpu_call *call, const splug_group_fft_args *args,
                              const fft_plan *plan, const fft_worker *workers)
{
    fft_schedule s = {.args = args,
                      .plan = plan,
                      .error = call->error,
                      .signals = {.stop_from = FFT_PASSES},
                      .lock = PTHREAD_MUTEX_INITIALIZER,
                      .points_through = calloc(args->job_count, sizeof(uint64_t))};
    pthread_condattr_t monotonic;
    pthread_condattr_init(&monotonic);
    pthread_condattr_setclock(&monotonic, CLOCK_MONOTONIC);
    pthread_cond_init(&s.changed, &monotonic);
    pthread_condattr_destroy(&monotonic);
    if (!s.points_through)
        return FAIL_HOST_MEMORY(call->error);
    worker_thread threads[FFT_MAX_WORKERS];
    for (uint32_t i = 0; i < plan->workers; i++) {
        worker_thread *t = &threads[i];
        *t = (worker_thread){.schedule = &s, .worker = workers[i]};
        t->worker.call = (gpu_call){.context = call->context, .error = &t->error};
        t->worker.plan = plan;
        t->worker.signals = &s.signals;
    }
    supervise(&s, threads);
    pthread_cond_destroy(&s.changed);
    pthread_mutex_destroy(&s.lock);
    free(s.points_through);
    return s.status;
}
