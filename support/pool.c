#include "support/pool.h"

#include "support/clock.h"

#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdlib.h>

/* How long a thread polls before it sleeps: about what a sleep and a wake-up would cost. */
#define SPIN_NANOSECONDS 50000u

#define WORKER_STACK_BYTES (4u << 20)

/* The tasks of one call of pool_run, on the stack of its caller. */
typedef struct task_set {
    struct task_set *later;
    pool_task task;
    void *argument;
    size_t count;
    atomic_size_t next_task;
    atomic_uint helpers; /* Workers that took a task and have not left. */
} task_set;

typedef struct worker {
    thread_pool *pool;
    pthread_t thread;
    unsigned number;
} worker;

struct thread_pool {
    pthread_mutex_t lock;
    pthread_cond_t posted;
    pthread_cond_t helper_left;
    task_set *sets;    /* Oldest first. Under the lock, like `stopping`. */
    atomic_uint posts; /* Changes under the lock. */
    atomic_uint sleeping_callers;
    _Atomic uint64_t awake_until; /* On the clock; see pool_keep_awake. */
    unsigned kept_awake;          /* Workers that heed it now. Under the lock. */
    bool stopping;
    unsigned threads;
    worker workers[];
};

/* Polls briefly for `word` to leave `value`, and says whether it did. */
static bool spin_while(const atomic_uint *word, unsigned value)
{
    const uint64_t deadline = clock_nanoseconds() + SPIN_NANOSECONDS;
    do {
        for (int i = 0; i < 16; i++) {
            if (atomic_load(word) != value)
                return true;
#if defined(__x86_64__)
            __builtin_ia32_pause();
#endif
        }
    } while (clock_nanoseconds() < deadline);
    return false;
}

static void run_tasks(task_set *r, size_t first, unsigned number)
{
    for (size_t i = first; i < r->count; i = atomic_fetch_add(&r->next_task, 1))
        r->task(r->argument, i, number);
}

/* Under the lock. A worker joins a set only with a task in hand, so no caller waits for one that
 * merely woke up. */
static task_set *join_set(thread_pool *pool, size_t *first)
{
    for (task_set *r = pool->sets; r; r = r->later) {
        *first = atomic_fetch_add(&r->next_task, 1);
        if (*first < r->count) {
            atomic_fetch_add(&r->helpers, 1);
            return r;
        }
    }
    return NULL;
}

/* `r` may be gone as soon as its count of helpers falls. */
static void leave_set(thread_pool *pool, task_set *r)
{
    if (atomic_fetch_sub(&r->helpers, 1) == 1 && atomic_load(&pool->sleeping_callers) != 0) {
        pthread_mutex_lock(&pool->lock);
        pthread_cond_broadcast(&pool->helper_left);
        pthread_mutex_unlock(&pool->lock);
    }
}

static bool wanted_awake(const thread_pool *pool)
{
    const uint64_t until = atomic_load(&pool->awake_until);
    return until != 0 && clock_nanoseconds() < until;
}

static void *work(void *argument)
{
    const worker *self = argument;
    thread_pool *pool = self->pool;
    bool kept = false;
    pthread_mutex_lock(&pool->lock);
    while (!pool->stopping) {
        size_t first = 0;
        task_set *r = join_set(pool, &first);
        const unsigned posts = atomic_load(&pool->posts);
        pool->kept_awake -= kept;
        kept = pool->kept_awake < POOL_KEPT_AWAKE && wanted_awake(pool);
        pool->kept_awake += kept;
        const bool enough_awake = kept && r && r->count <= pool->kept_awake + 1;
        pthread_mutex_unlock(&pool->lock);
        if (r) {
            /* The caller pays for one wake-up, and its first helper for the rest. */
            if (!enough_awake && atomic_load(&r->next_task) < r->count)
                pthread_cond_broadcast(&pool->posted);
            run_tasks(r, first, self->number);
            leave_set(pool, r);
        } else {
            while (!spin_while(&pool->posts, posts) && kept && wanted_awake(pool))
                continue;
        }
        pthread_mutex_lock(&pool->lock);
        while (!r && !kept && atomic_load(&pool->posts) == posts)
            pthread_cond_wait(&pool->posted, &pool->lock);
    }
    pthread_mutex_unlock(&pool->lock);
    return NULL;
}

bool thread_start(pthread_t *thread, void *(*body)(void *), void *argument)
{
    pthread_attr_t attributes;
    if (pthread_attr_init(&attributes) != 0)
        return false;
    pthread_attr_setstacksize(&attributes, WORKER_STACK_BYTES);
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    /* A fault's signal cannot go to another thread: blocked, it kills the process unhandled. */
    sigdelset(&all, SIGBUS);
    sigdelset(&all, SIGSEGV);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    const bool started = pthread_create(thread, &attributes, body, argument) == 0;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    pthread_attr_destroy(&attributes);
    return started;
}

thread_pool *pool_create(unsigned threads)
{
    if (threads == 0)
        threads = usable_processors();
    thread_pool *pool = calloc(1, sizeof *pool + threads * sizeof(worker));
    if (!pool)
        return NULL;
    /* All workers want the lock at once and hold it for moments, so they should spin for it. */
    pthread_mutexattr_t attributes;
    pthread_mutexattr_init(&attributes);
    pthread_mutexattr_settype(&attributes, PTHREAD_MUTEX_ADAPTIVE_NP);
    pthread_mutex_init(&pool->lock, &attributes);
    pthread_mutexattr_destroy(&attributes);
    pthread_cond_init(&pool->posted, NULL);
    pthread_cond_init(&pool->helper_left, NULL);
    for (pool->threads = 1; pool->threads < threads; pool->threads++) {
        worker *w = &pool->workers[pool->threads];
        *w = (worker){.pool = pool, .number = pool->threads};
        if (!thread_start(&w->thread, work, w))
            break;
    }
    return pool;
}

void pool_destroy(thread_pool *pool)
{
    if (!pool)
        return;
    pthread_mutex_lock(&pool->lock);
    pool->stopping = true;
    atomic_fetch_add(&pool->posts, 1);
    pthread_mutex_unlock(&pool->lock);
    pthread_cond_broadcast(&pool->posted);
    for (unsigned i = 1; i < pool->threads; i++)
        pthread_join(pool->workers[i].thread, NULL);
    pthread_cond_destroy(&pool->helper_left);
    pthread_cond_destroy(&pool->posted);
    pthread_mutex_destroy(&pool->lock);
    free(pool);
}

unsigned pool_threads(const thread_pool *pool)
{
    return pool->threads;
}

void pool_keep_awake(thread_pool *pool, uint64_t nanoseconds)
{
    atomic_store(&pool->awake_until, nanoseconds ? clock_nanoseconds() + nanoseconds : 0);
    if (nanoseconds == 0)
        return;
    pthread_mutex_lock(&pool->lock);
    const unsigned missing = POOL_KEPT_AWAKE - pool->kept_awake;
    atomic_fetch_add(&pool->posts, 1);
    pthread_mutex_unlock(&pool->lock);
    for (unsigned i = 0; i < missing; i++)
        pthread_cond_signal(&pool->posted);
}

/* Replaces the link to `old`, which is NULL for the list's end. */
static void relink(thread_pool *pool, const task_set *old, task_set *replacement)
{
    task_set **link = &pool->sets;
    while (*link != old)
        link = &(*link)->later;
    *link = replacement;
}

static void await_helpers(thread_pool *pool, const task_set *r)
{
    unsigned helpers = atomic_load(&r->helpers);
    while (helpers != 0 && spin_while(&r->helpers, helpers))
        helpers = atomic_load(&r->helpers);
    if (helpers == 0)
        return;
    pthread_mutex_lock(&pool->lock);
    atomic_fetch_add(&pool->sleeping_callers, 1);
    while (atomic_load(&r->helpers) != 0)
        pthread_cond_wait(&pool->helper_left, &pool->lock);
    atomic_fetch_sub(&pool->sleeping_callers, 1);
    pthread_mutex_unlock(&pool->lock);
}

void pool_run(thread_pool *pool, size_t count, pool_task task, void *argument)
{
    task_set r = {.task = task, .argument = argument, .count = count, .next_task = 1};
    if (count <= 1 || pool->threads == 1) {
        run_tasks(&r, 0, 0);
        return;
    }
    pthread_mutex_lock(&pool->lock);
    relink(pool, NULL, &r);
    atomic_fetch_add(&pool->posts, 1);
    pthread_mutex_unlock(&pool->lock);
    pthread_cond_signal(&pool->posted);

    run_tasks(&r, 0, 0);

    pthread_mutex_lock(&pool->lock);
    relink(pool, &r, r.later);
    pthread_mutex_unlock(&pool->lock);
    await_helpers(pool, &r);
}
