#include "lib/engine/lanes.h"

#include <errno.h>
#include <time.h>

/* How often a waiting caller is asked whether it cancels. */
#define POLL_NANOSECONDS 50000000L

/* Uses after which a lane lost to a shortage is tried again. Another process may have caused the
 * shortage, and a failed try costs about as much as one use. */
enum { RETURNS_BEFORE_REGROWTH = 256 };

/* On the waiting thread's stack. */
struct lane_waiter {
    TAILQ_ENTRY(lane_waiter) link;
    pthread_cond_t served;
    lane_use use;
    device_lane *lane;
};

void lane_attach(const lane_queue *q, device_lane *lane, lane_attachment attachment)
{
    if (lane->attachment.free)
        lane->attachment.free(q->table, lane->attachment.data);
    lane->attachment = attachment;
}

void lane_destroy(const lane_queue *q, device_lane *lane)
{
    if (!lane->handle)
        return;
    lane_attach(q, lane, (lane_attachment){0});
    q->table->lane_destroy(lane->handle);
    lane->handle = NULL;
}

void lanes_init(lane_queue *q, const splug_table *table, uint32_t capacity)
{
    capacity = capacity < 1 ? 1 : capacity > MAX_LANES ? MAX_LANES : capacity;
    *q = (lane_queue){.table = table, .capacity = capacity, .limit = capacity};
    pthread_mutex_init(&q->lock, NULL);
    TAILQ_INIT(&q->waiters);
}

void lanes_free(lane_queue *q)
{
    if (!q->table)
        return;
    for (size_t i = 0; i < MAX_LANES; i++)
        lane_destroy(q, &q->lanes[i]);
    pthread_mutex_destroy(&q->lock);
}

/* A lane that exists already is preferred, so that a lone caller never makes a second. */
static device_lane *idle_lane(lane_queue *q)
{
    device_lane *unmade = NULL;
    for (device_lane *lane = q->lanes; lane < q->lanes + MAX_LANES; lane++) {
        if (!lane->lent && lane->handle)
            return lane;
        if (!lane->lent && !unmade)
            unmade = lane;
    }
    return unmade;
}

/* The most lanes that may be lent, with the one for this use. */
static uint32_t limit_for(const lane_queue *q, lane_use use)
{
    if (use == LANE_LIGHT && q->limit == q->capacity)
        return 2 * q->limit < MAX_LANES ? 2 * q->limit : MAX_LANES;
    return use == LANE_ALONE ? 1 : q->limit;
}

/* Under the lock. Lanes are handed over, so that a newcomer cannot slip in ahead of a waiter. */
static void serve_waiters(lane_queue *q)
{
    struct lane_waiter *w;
    while ((w = TAILQ_FIRST(&q->waiters)) && !q->reserved && q->lent < limit_for(q, w->use)) {
        TAILQ_REMOVE(&q->waiters, w, link);
        q->waiting--;
        q->lent++;
        q->reserved = w->use == LANE_ALONE;
        w->lane = idle_lane(q);
        w->lane->lent = true;
        pthread_cond_signal(&w->served);
    }
}

/* Under the lock, which it releases while it waits or asks. */
static bool wait_or_cancel(lane_queue *q, struct lane_waiter *w, const progress_hook *progress)
{
    if (!progress->report) {
        pthread_cond_wait(&w->served, &q->lock);
        return false;
    }
    struct timespec until;
    clock_gettime(CLOCK_MONOTONIC, &until);
    until.tv_sec += (until.tv_nsec + POLL_NANOSECONDS) / 1000000000L;
    until.tv_nsec = (until.tv_nsec + POLL_NANOSECONDS) % 1000000000L;
    if (pthread_cond_timedwait(&w->served, &q->lock, &until) != ETIMEDOUT)
        return false;
    pthread_mutex_unlock(&q->lock);
    const bool cancelled = progress->report(progress->user, 0, 1) != 0;
    pthread_mutex_lock(&q->lock);
    return cancelled;
}

device_lane *lanes_take(lane_queue *q, lane_use use, const progress_hook *progress)
{
    const bool alone = use == LANE_ALONE;
    struct lane_waiter w = {.use = use};
    pthread_condattr_t attributes;
    pthread_condattr_init(&attributes);
    pthread_condattr_setclock(&attributes, CLOCK_MONOTONIC);
    pthread_cond_init(&w.served, &attributes);
    pthread_condattr_destroy(&attributes);

    pthread_mutex_lock(&q->lock);
    if (alone)
        TAILQ_INSERT_HEAD(&q->waiters, &w, link);
    else
        TAILQ_INSERT_TAIL(&q->waiters, &w, link);
    q->waiting++;
    serve_waiters(q);
    bool cancelled = false;
    while (!w.lane && !cancelled)
        cancelled = wait_or_cancel(q, &w, progress);
    if (!w.lane) {
        TAILQ_REMOVE(&q->waiters, &w, link);
        q->waiting--;
        serve_waiters(q);
    }
    pthread_mutex_unlock(&q->lock);
    pthread_cond_destroy(&w.served);

    /* While the queue is reserved, no other thread touches a lane. */
    for (size_t i = 0; alone && !cancelled && i < MAX_LANES; i++)
        lane_destroy(q, &q->lanes[i]);

    /* A lane may have arrived while the callback was cancelling. */
    if (cancelled && w.lane)
        lanes_put_back(q, w.lane);
    return cancelled ? NULL : w.lane;
}

void lanes_put_back(lane_queue *q, device_lane *lane)
{
    pthread_mutex_lock(&q->lock);
    lane->lent = false;
    q->lent--;
    q->reserved = false;
    if (q->limit < q->capacity && ++q->returns == RETURNS_BEFORE_REGROWTH) {
        q->limit++;
        q->returns = 0;
    }
    serve_waiters(q);
    pthread_mutex_unlock(&q->lock);
}

uint32_t lanes_note_failure(lane_queue *q, bool shortage)
{
    pthread_mutex_lock(&q->lock);
    const uint32_t lowered = shortage && q->limit > 1 ? --q->limit : 0;
    q->returns = 0;
    pthread_mutex_unlock(&q->lock);
    return lowered;
}

void lanes_visit_idle(lane_queue *q, lane_visitor visit, const void *argument)
{
    pthread_mutex_lock(&q->lock);
    for (device_lane *lane = q->lanes; lane < q->lanes + MAX_LANES && !q->reserved; lane++) {
        if (lane->lent || !lane->handle)
            continue;
        lane->lent = true;
        q->lent++;
        pthread_mutex_unlock(&q->lock);
        visit(q, lane, argument);
        pthread_mutex_lock(&q->lock);
        lane->lent = false;
        q->lent--;
        serve_waiters(q);
    }
    pthread_mutex_unlock(&q->lock);
}

static void destroy_visited(const lane_queue *q, device_lane *lane, const void *unused)
{
    (void)unused;
    lane_destroy(q, lane);
}

void lanes_trim(lane_queue *q)
{
    lanes_visit_idle(q, destroy_visited, NULL);
    pthread_mutex_lock(&q->lock);
    q->limit = q->capacity;
    serve_waiters(q);
    pthread_mutex_unlock(&q->lock);
}

lane_usage lanes_usage(lane_queue *q)
{
    pthread_mutex_lock(&q->lock);
    const lane_usage usage = {q->limit, q->lent, q->waiting};
    pthread_mutex_unlock(&q->lock);
    return usage;
}
