#include "lib/engine/lanes.h"

#include "lib/engine/engine.h"

#include <errno.h>
#include <string.h>
#include <time.h>

/* How often a waiting caller is asked whether it cancels. */
#define POLL_NANOSECONDS 50000000L

/* Proofs after which a lane lost to a shortage is tried again: another process may have caused it,
 * and a failed try costs about one proof. */
enum { PROOFS_BEFORE_REGROWTH = 256 };

/* On the waiting thread's stack. */
struct lane_waiter {
    TAILQ_ENTRY(lane_waiter) link;
    pthread_cond_t served;
    bool alone;
    proof_lane *lane;
};

static void free_vectors(const splug_table *table, proof_vectors *v)
{
    table->vector_free(v->witness);
    table->vector_free(v->a);
    table->vector_free(v->b);
    *v = (proof_vectors){0};
}

static void take_down(const splug_table *table, proof_lane *lane)
{
    if (!lane->handle)
        return;
    for (size_t i = 0; i < PROOF_CURVES; i++)
        free_vectors(table, &lane->vectors[i]);
    table->lane_destroy(lane->handle);
    lane->handle = NULL;
}

void lanes_init(device *d)
{
    pthread_mutex_init(&d->lanes.lock, NULL);
    TAILQ_INIT(&d->lanes.waiters);
}

void lanes_destroy(device *d)
{
    for (size_t i = 0; i < MAX_LANES; i++)
        take_down(d->table, &d->lanes.lanes[i]);
    pthread_mutex_destroy(&d->lanes.lock);
}

/* A lane that exists already is preferred, so that a lone caller never makes a second. */
static proof_lane *idle_lane(lane_queue *q)
{
    proof_lane *unmade = NULL;
    for (proof_lane *lane = q->lanes; lane < q->lanes + MAX_LANES; lane++) {
        if (!lane->lent && lane->handle)
            return lane;
        if (!lane->lent && !unmade)
            unmade = lane;
    }
    return unmade;
}

/* Under the lock. Lanes are handed over, so that a newcomer cannot slip in ahead of a waiter. */
static void serve_waiters(lane_queue *q)
{
    struct lane_waiter *w;
    while ((w = TAILQ_FIRST(&q->waiters)) && !q->reserved && q->lent < (w->alone ? 1 : q->limit)) {
        TAILQ_REMOVE(&q->waiters, w, link);
        q->waiting--;
        q->lent++;
        q->reserved = w->alone;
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

/* Says whether the wait was cancelled. A lane may have arrived all the same. */
static bool await_turn(lane_queue *q, struct lane_waiter *w, const progress_hook *progress)
{
    pthread_mutex_lock(&q->lock);
    if (w->alone)
        TAILQ_INSERT_HEAD(&q->waiters, w, link);
    else
        TAILQ_INSERT_TAIL(&q->waiters, w, link);
    q->waiting++;
    serve_waiters(q);
    bool cancelled = false;
    while (!w->lane && !cancelled)
        cancelled = wait_or_cancel(q, w, progress);
    if (!w->lane) {
        TAILQ_REMOVE(&q->waiters, w, link);
        q->waiting--;
        serve_waiters(q);
    }
    pthread_mutex_unlock(&q->lock);
    return cancelled;
}

static void take_down_idle(device *d)
{
    for (proof_lane *lane = d->lanes.lanes; lane < d->lanes.lanes + MAX_LANES; lane++)
        if (!lane->lent)
            take_down(d->table, lane);
}

static snarkplug_status make_ready(device *d, proof_lane *lane, bool alone, snarkplug_error *error)
{
    TRY(device_check(d, error));
    if (alone) {
        take_down(d->table, lane);
        pthread_mutex_lock(&d->lanes.lock);
        take_down_idle(d);
        pthread_mutex_unlock(&d->lanes.lock);
    }
    if (lane->handle)
        return SNARKPLUG_OK;
    splug_error cause;
    splug_lane *made = NULL;
    TRY(device_status(d, d->table->lane_create(d->context, &made, &cause), &cause, error));
    lane->handle = made;
    return SNARKPLUG_OK;
}

snarkplug_status lane_borrow(device *d, bool alone, const progress_hook *progress,
                             proof_lane **lane, snarkplug_error *error)
{
    struct lane_waiter w = {.alone = alone};
    pthread_condattr_t attributes;
    pthread_condattr_init(&attributes);
    pthread_condattr_setclock(&attributes, CLOCK_MONOTONIC);
    pthread_cond_init(&w.served, &attributes);
    pthread_condattr_destroy(&attributes);
    const bool cancelled = await_turn(&d->lanes, &w, progress);
    pthread_cond_destroy(&w.served);

    const snarkplug_status status = cancelled ? FAIL(error, SNARKPLUG_CANCELLED, "cancelled")
                                              : make_ready(d, w.lane, alone, error);
    if (status != SNARKPLUG_OK && !cancelled)
        lane_discard(d, w.lane, status == SNARKPLUG_OUT_OF_MEMORY);
    else if (cancelled && w.lane)
        lane_return(d, w.lane);
    *lane = status == SNARKPLUG_OK ? w.lane : NULL;
    return status;
}

void lane_return(device *d, proof_lane *lane)
{
    lane_queue *q = &d->lanes;
    pthread_mutex_lock(&q->lock);
    lane->lent = false;
    q->lent--;
    q->reserved = false;
    if (q->limit < d->info.lanes && ++q->calm == PROOFS_BEFORE_REGROWTH) {
        q->limit++;
        q->calm = 0;
    }
    serve_waiters(q);
    pthread_mutex_unlock(&q->lock);
}

void lane_discard(device *d, proof_lane *lane, bool shortage)
{
    take_down(d->table, lane);
    lane_queue *q = &d->lanes;
    pthread_mutex_lock(&q->lock);
    const bool lowered = shortage && q->limit > 1;
    const uint32_t limit = q->limit -= lowered;
    q->calm = 0;
    pthread_mutex_unlock(&q->lock);
    lane_return(d, lane);
    if (lowered)
        engine_log(d->engine, SNARKPLUG_LOG_INFO,
                   "device %u is short of memory: proofs now run %u at a time", d->index, limit);
}

static snarkplug_status make_vector(device *d, splug_lane *lane, uint32_t curve, uint64_t count,
                                    splug_vector **vector, snarkplug_error *error)
{
    const splug_vector_args args = {.size = sizeof args, .curve = curve, .count = count};
    splug_error cause;
    splug_vector *made = NULL;
    TRY(device_status(d, d->table->vector_create(lane, &args, &made, &cause), &cause, error));
    *vector = made;
    return SNARKPLUG_OK;
}

snarkplug_status lane_vectors(device *d, proof_lane *lane, uint32_t curve, uint64_t wires,
                              uint64_t rows, const proof_vectors **vectors, snarkplug_error *error)
{
    proof_vectors *v = &lane->vectors[curve - SPLUG_BN254];
    *vectors = v;
    if (v->wires >= wires && v->rows >= rows)
        return SNARKPLUG_OK;
    wires = wires > v->wires ? wires : v->wires;
    rows = rows > v->rows ? rows : v->rows;
    free_vectors(d->table, v);
    TRY(make_vector(d, lane->handle, curve, wires, &v->witness, error));
    TRY(make_vector(d, lane->handle, curve, rows, &v->a, error));
    TRY(make_vector(d, lane->handle, curve, rows, &v->b, error));
    v->wires = wires;
    v->rows = rows;
    return SNARKPLUG_OK;
}

void lanes_trim(device *d)
{
    pthread_mutex_lock(&d->lanes.lock);
    take_down_idle(d);
    d->lanes.limit = d->info.lanes;
    serve_waiters(&d->lanes);
    pthread_mutex_unlock(&d->lanes.lock);
}

lane_load lanes_load(device *d)
{
    pthread_mutex_lock(&d->lanes.lock);
    const lane_load load = {d->lanes.limit, d->lanes.lent, d->lanes.waiting};
    pthread_mutex_unlock(&d->lanes.lock);
    return load;
}
