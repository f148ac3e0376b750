/* The queue of snarkplug_queue.h: its threads, and the life of a job.
 *
 *     submit -> waiting -> running on a worker -> ended -> the worker calls back
 *                  |
 *                  +-> cancelled or past its deadline -> dropped -> the timer calls back
 *
 * The timer is a thread that runs no job, so a dropped job is answered even while every worker is
 * busy, and never on the thread that cancelled it. One lock guards the whole queue. It is released
 * while a job or a callback runs. backlog.c chooses the next job, and job.c does it. */
#include "lib/base/sized.h"
#include "lib/engine/engine.h"
#include "lib/queue/backlog.h"
#include "support/clock.h"
#include "support/pool.h"

#include <pthread.h>
#include <stdlib.h>

enum { DEFAULT_CAPACITY = 256, MAX_BACKLOGS = 1024, MAX_QUEUE_WORKERS = 4096 };

/* While one worker's proof has the lane, a second blinds and verifies the proof before it, and is
 * waiting again when the lane comes free. */
enum { WORKERS_PER_LANE = 2 };

/* How often a queue that is short of workers asks whether the engine has gained lanes. */
#define LANE_COUNT_INTERVAL_NS 100000000u

struct snarkplug_queue {
    snarkplug_engine *engine;
    pthread_mutex_t lock;
    pthread_cond_t job_waits;  /* For the workers. */
    pthread_cond_t timer_due;  /* For the timer. */
    pthread_cond_t room_freed; /* For callers that wait to submit. */
    pthread_cond_t drained;

    snarkplug_queue_info info; /* The options and the totals. */
    backlog_set jobs;
    queued_jobs dropped;
    uint64_t unanswered;     /* Accepted jobs whose callbacks have not returned. */
    uint64_t first_deadline; /* No waiting job has an earlier one. */
    bool has_host_work;      /* Some job has calculated or verified. */
    bool closing;

    pthread_t *threads; /* The timer, and then the workers. */
    uint32_t thread_count;
    uint32_t idle_workers;
    uint64_t next_lane_count; /* NO_DEADLINE if the caller chose the number of workers. */
};

/* Unless it says otherwise, each static function below is called with the lock held. */

/* Returns when `condition` is signalled or the deadline has passed, and sometimes sooner. */
static void wait_until(snarkplug_queue *q, pthread_cond_t *condition, uint64_t deadline)
{
    const struct timespec until = {(time_t)(deadline / 1000000000u),
                                   (long)(deadline % 1000000000u)};
    if (deadline == NO_DEADLINE)
        pthread_cond_wait(condition, &q->lock);
    else
        pthread_cond_timedwait(condition, &q->lock, &until);
}

static bool on_own_thread(const snarkplug_queue *q)
{
    for (uint32_t i = 0; i < q->thread_count; i++)
        if (pthread_equal(q->threads[i], pthread_self()))
            return true;
    return false;
}

/* ---- Ending a job ----------------------------------------------------------------------- */

/* Counts a job's outcome, and frees its room before the callback, which may submit the next. */
static void end_job(snarkplug_queue *q, queued_job *job, bool running)
{
    const snarkplug_status status = job->result.status;
    ++*(status == SNARKPLUG_OK          ? &q->info.succeeded
        : status == SNARKPLUG_CANCELLED ? &q->info.cancelled
        : status == SNARKPLUG_TIMED_OUT ? &q->info.timed_out
                                        : &q->info.failed);
    backlog_remove(&q->jobs, job, running);
    pthread_cond_broadcast(&q->room_freed);
}

/* Ends a waiting job that is cancelled or past its deadline, and leaves it to the timer. */
static void drop_job(snarkplug_queue *q, queued_job *job)
{
    job->result.status = queued_job_check(job, &job->result.error);
    job->result.queue_ns = clock_nanoseconds() - job->accepted_at;
    end_job(q, job, false);
    TAILQ_INSERT_TAIL(&q->dropped, job, link);
    pthread_cond_signal(&q->timer_due);
}

/* Drops the waiting jobs that are past their deadlines or, when the queue closes, all of them. */
static void drop_due_jobs(snarkplug_queue *q)
{
    const uint64_t now = clock_nanoseconds();
    q->first_deadline = NO_DEADLINE;
    for (backlog *b = TAILQ_FIRST(&q->jobs.backlogs), *later = NULL; b; b = later) {
        later = TAILQ_NEXT(b, link);
        for (queued_job *job = TAILQ_FIRST(&b->waiting_jobs), *next = NULL; job; job = next) {
            next = TAILQ_NEXT(job, link);
            job->cancelled = q->closing;
            if (q->closing || job->deadline <= now)
                drop_job(q, job);
            else if (job->deadline < q->first_deadline)
                q->first_deadline = job->deadline;
        }
    }
}

/* The job is the callback's from here on. */
static void call_back(snarkplug_queue *q, queued_job *job)
{
    pthread_mutex_unlock(&q->lock);
    job->args.done(job->args.user, &job->result);
    pthread_mutex_lock(&q->lock);
    if (--q->unanswered == 0)
        pthread_cond_broadcast(&q->drained);
}

/* ---- Threads ---------------------------------------------------------------------------- */

static bool add_thread(snarkplug_queue *q, void *(*body)(void *))
{
    pthread_t *threads = realloc(q->threads, (q->thread_count + 1) * sizeof *threads);
    if (!threads)
        return false;
    q->threads = threads;
    const bool started = thread_start(&threads[q->thread_count], body, q);
    q->thread_count += started;
    return started;
}

/* The default number of workers follows the engine's lanes, which are known only once its devices
 * have started. It never falls. */
static void follow_lanes(snarkplug_queue *q)
{
    const uint64_t now = clock_nanoseconds();
    snarkplug_health health = {.size = sizeof health};
    if (now < q->next_lane_count ||
        snarkplug_engine_health(q->engine, &health, NULL) != SNARKPLUG_OK)
        return;
    if (health.lanes > 0)
        q->next_lane_count = now + LANE_COUNT_INTERVAL_NS;
    /* An engine that was given one thread does one thing at a time. */
    const uint32_t wanted = engine_threads(q->engine) == 1 && health.devices <= 1
                                ? 1
                                : 1 + WORKERS_PER_LANE * (health.lanes > 0 ? health.lanes : 1);
    /* While those workers have their proofs on the devices, these calculate the next witnesses. */
    const uint32_t on_host = q->has_host_work && wanted > 1 ? engine_threads(q->engine) : 0;
    if (wanted + on_host > q->info.workers)
        q->info.workers = wanted + on_host;
}

static void *run_worker(void *queue);

/* Starts workers until `count` are idle, as far as the limit and the system allow. */
static void add_workers(snarkplug_queue *q, uint64_t count)
{
    while (q->idle_workers < count) {
        const uint32_t workers = q->thread_count - 1;
        if (workers >= q->info.workers)
            follow_lanes(q);
        if (workers >= q->info.workers || !add_thread(q, run_worker))
            return;
        q->idle_workers++;
    }
}

static void *run_worker(void *queue)
{
    snarkplug_queue *q = queue;
    pthread_mutex_lock(&q->lock);
    while (!q->closing) {
        if (q->jobs.waiting == 0) {
            wait_until(q, &q->job_waits, NO_DEADLINE);
            continue;
        }
        queued_job *job = backlog_start_next(&q->jobs);
        q->idle_workers--;
        add_workers(q, q->jobs.waiting); /* The last job may have started the devices. */

        pthread_mutex_unlock(&q->lock);
        queued_job_run(job);
        pthread_mutex_lock(&q->lock);

        end_job(q, job, true);
        call_back(q, job);
        q->idle_workers++;
    }
    pthread_mutex_unlock(&q->lock);
    return NULL;
}

static void *run_timer(void *queue)
{
    snarkplug_queue *q = queue;
    pthread_mutex_lock(&q->lock);
    while (!q->closing || !TAILQ_EMPTY(&q->dropped)) {
        if (clock_nanoseconds() >= q->first_deadline)
            drop_due_jobs(q);
        queued_job *job = TAILQ_FIRST(&q->dropped);
        if (job) {
            TAILQ_REMOVE(&q->dropped, job, link);
            call_back(q, job);
        } else {
            wait_until(q, &q->timer_due, q->first_deadline);
        }
    }
    pthread_mutex_unlock(&q->lock);
    return NULL;
}

/* ---- Accepting a job -------------------------------------------------------------------- */

static snarkplug_status check_room(const snarkplug_queue *q, const queued_job *job,
                                   snarkplug_error *error)
{
    if (q->closing)
        return FAIL(error, SNARKPLUG_CANCELLED, "the queue is closing");
    const backlog *b = backlog_find(&q->jobs, &job->owner);
    if (b && b->waiting + b->running >= q->info.capacity)
        return FAIL(error, SNARKPLUG_QUEUE_FULL, "the queue is full: this key has %u jobs in it",
                    q->info.capacity);
    if (!b && q->jobs.count >= MAX_BACKLOGS)
        return FAIL(error, SNARKPLUG_QUEUE_FULL, "the queue is full: %u keys have jobs in it",
                    q->jobs.count);
    return SNARKPLUG_OK;
}

static snarkplug_status accept_job(snarkplug_queue *q, queued_job *job, snarkplug_error *error)
{
    const bool may_wait = job->args.flags & SNARKPLUG_JOB_WAIT;
    if (may_wait && on_own_thread(q))
        return FAIL(error, SNARKPLUG_BAD_ARGUMENT, "a job's callback must not wait for room");
    snarkplug_status status = check_room(q, job, error);
    while (status == SNARKPLUG_QUEUE_FULL && may_wait) {
        wait_until(q, &q->room_freed, job->deadline);
        status = queued_job_check(job, error);
        if (status == SNARKPLUG_OK)
            status = check_room(q, job, error);
    }
    q->info.refused += status == SNARKPLUG_QUEUE_FULL || status == SNARKPLUG_TIMED_OUT;
    TRY(status);

    if (job->args.task != SNARKPLUG_TASK_PROVE && !q->has_host_work) {
        q->has_host_work = true;
        q->next_lane_count = q->next_lane_count == NO_DEADLINE ? NO_DEADLINE : 0;
    }

    /* An accepted job must get its callback, which takes the timer and at least one worker. */
    if (q->thread_count > 0 || add_thread(q, run_timer))
        add_workers(q, q->jobs.waiting + 1);
    if (q->thread_count < 2)
        return FAIL(error, SNARKPLUG_OUT_OF_MEMORY, "the system refuses a thread for the queue");
    TRY(backlog_add(&q->jobs, job, error));

    job->result.job = ++q->info.accepted;
    job->accepted_at = clock_nanoseconds();
    q->unanswered++;
    if (job->deadline < q->first_deadline) {
        q->first_deadline = job->deadline;
        pthread_cond_signal(&q->timer_due);
    }
    return SNARKPLUG_OK;
}

/* ---- The public calls, which take the lock ---------------------------------------------- */

static snarkplug_status check_queue(const snarkplug_queue *q, snarkplug_error *error)
{
    if (!q)
        return FAIL(error, SNARKPLUG_BAD_ARGUMENT, "queue is NULL");
    return engine_check(q->engine, error);
}

snarkplug_status snarkplug_queue_open(snarkplug_engine *engine,
                                      const snarkplug_queue_options *options,
                                      snarkplug_queue **queue, snarkplug_error *error)
{
    ENSURE_ERROR(error);
    if (!queue)
        return FAIL(error, SNARKPLUG_BAD_ARGUMENT, "queue is NULL");
    *queue = NULL;
    TRY(engine_check(engine, error));
    snarkplug_queue_options own = {0};
    if (options)
        TRY(sized_read(&own, sizeof own, options, "options", error));
    if (own.workers > MAX_QUEUE_WORKERS)
        return FAIL(error, SNARKPLUG_BAD_ARGUMENT, "options->workers: at most %d",
                    MAX_QUEUE_WORKERS);

    snarkplug_queue *q = malloc(sizeof *q);
    if (!q)
        return FAIL_MEMORY(error);
    *q = (snarkplug_queue){.engine = engine,
                           .lock = PTHREAD_MUTEX_INITIALIZER,
                           .info = {.capacity = own.capacity ? own.capacity : DEFAULT_CAPACITY,
                                    .workers = own.workers},
                           .jobs.backlogs = TAILQ_HEAD_INITIALIZER(q->jobs.backlogs),
                           .dropped = TAILQ_HEAD_INITIALIZER(q->dropped),
                           .first_deadline = NO_DEADLINE,
                           .next_lane_count = own.workers ? NO_DEADLINE : 0};
    pthread_condattr_t monotonic;
    pthread_condattr_init(&monotonic);
    pthread_condattr_setclock(&monotonic, CLOCK_MONOTONIC);
    pthread_cond_init(&q->job_waits, &monotonic);
    pthread_cond_init(&q->timer_due, &monotonic);
    pthread_cond_init(&q->room_freed, &monotonic);
    pthread_cond_init(&q->drained, &monotonic);
    pthread_condattr_destroy(&monotonic);
    *queue = q;
    return SNARKPLUG_OK;
}

snarkplug_status snarkplug_queue_submit(snarkplug_queue *queue, const snarkplug_job_args *args,
                                        uint64_t *job, snarkplug_error *error)
{
    ENSURE_ERROR(error);
    if (job)
        *job = 0;
    TRY(check_queue(queue, error));
    queued_job *made = NULL;
    TRY(queued_job_create(args, &made, error));

    pthread_mutex_lock(&queue->lock);
    const snarkplug_status status = accept_job(queue, made, error);
    if (job)
        *job = made->result.job;
    pthread_mutex_unlock(&queue->lock);
    /* After the unlock, so that the worker does not wake only to wait for the lock. */
    if (status == SNARKPLUG_OK)
        pthread_cond_signal(&queue->job_waits);
    else
        snarkplug_job_result_free(&made->result);
    return status;
}

uint32_t snarkplug_queue_cancel(snarkplug_queue *queue, uint64_t job)
{
    snarkplug_error ignored;
    if (check_queue(queue, &ignored) != SNARKPLUG_OK)
        return 0;
    pthread_mutex_lock(&queue->lock);
    bool running = false;
    queued_job *found = backlog_find_job(&queue->jobs, job, &running);
    if (found)
        found->cancelled = true;
    if (found && !running)
        drop_job(queue, found);
    pthread_mutex_unlock(&queue->lock);
    return found != NULL;
}

snarkplug_status snarkplug_queue_drain(snarkplug_queue *queue, uint64_t timeout_ns,
                                       snarkplug_error *error)
{
    ENSURE_ERROR(error);
    TRY(check_queue(queue, error));
    const uint64_t deadline = deadline_after(timeout_ns);
    snarkplug_status status = SNARKPLUG_OK;
    pthread_mutex_lock(&queue->lock);
    if (on_own_thread(queue))
        status = FAIL(error, SNARKPLUG_BAD_ARGUMENT, "a job's callback must not drain its queue");
    while (status == SNARKPLUG_OK && queue->unanswered > 0) {
        if (clock_nanoseconds() < deadline)
            wait_until(queue, &queue->drained, deadline);
        else
            status = FAIL(error, SNARKPLUG_TIMED_OUT, "the queue did not drain within %g s",
                          (double)timeout_ns / 1e9);
    }
    pthread_mutex_unlock(&queue->lock);
    return status;
}

void snarkplug_queue_close(snarkplug_queue *queue)
{
    snarkplug_error ignored;
    if (check_queue(queue, &ignored) != SNARKPLUG_OK)
        return;
    pthread_mutex_lock(&queue->lock);
    if (on_own_thread(queue)) {
        pthread_mutex_unlock(&queue->lock);
        return;
    }
    queue->closing = true;
    drop_due_jobs(queue);
    for (backlog *b = TAILQ_FIRST(&queue->jobs.backlogs); b; b = TAILQ_NEXT(b, link))
        for (queued_job *job = TAILQ_FIRST(&b->running_jobs); job; job = TAILQ_NEXT(job, link))
            job->cancelled = true;
    pthread_cond_broadcast(&queue->job_waits);
    pthread_cond_signal(&queue->timer_due);
    pthread_mutex_unlock(&queue->lock);

    for (uint32_t i = 0; i < queue->thread_count; i++)
        pthread_join(queue->threads[i], NULL);
    pthread_cond_destroy(&queue->job_waits);
    pthread_cond_destroy(&queue->timer_due);
    pthread_cond_destroy(&queue->room_freed);
    pthread_cond_destroy(&queue->drained);
    pthread_mutex_destroy(&queue->lock);
    free(queue->threads);
    free(queue);
}

snarkplug_status snarkplug_queue_describe(snarkplug_queue *queue, const snarkplug_key *key,
                                          snarkplug_queue_info *info, snarkplug_error *error)
{
    ENSURE_ERROR(error);
    TRY(check_queue(queue, error));
    pthread_mutex_lock(&queue->lock);
    follow_lanes(queue);
    snarkplug_queue_info own = queue->info;
    const backlog *b = backlog_find(&queue->jobs, &(job_owner){.handle = key, .path = ""});
    if (!key || b) {
        own.waiting = b ? b->waiting : queue->jobs.waiting;
        own.running = b ? b->running : queue->jobs.running;
    }
    pthread_mutex_unlock(&queue->lock);
    return sized_write(info, &own, sizeof own, "info", error);
}
