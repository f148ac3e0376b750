#include "support/pool.h"
#include "support/memory.h"
#include "support/processors.h"

#include <limits.h>
#include <pthread.h>
#include <sched.h>
#include <setjmp.h>
#include <signal.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdint.h>
#include <time.h>
#include <unistd.h>

#include <cmocka.h>

enum { THREADS = 5, CALLERS = 4, MOST_TASKS = 200 };

typedef struct tally {
    thread_pool *pool;
    unsigned visits[MOST_TASKS];
    atomic_uint inside[THREADS];
    atomic_uint faults;
} tally;

static void visit(void *argument, size_t index, unsigned worker)
{
    tally *t = argument;
    t->faults += atomic_fetch_add(&t->inside[worker], 1);
    t->visits[index]++;
    if (index % 64 == 1)
        usleep(100);
    t->inside[worker]--;
}

static void *run_every_count(void *argument)
{
    tally *t = argument;
    for (size_t count = 0; count <= MOST_TASKS; count++) {
        pool_run(t->pool, count, visit, t);
        for (size_t i = 0; i < MOST_TASKS; i++) {
            t->faults += t->visits[i] != (i < count);
            t->visits[i] = 0;
        }
    }
    return NULL;
}

static void each_task_runs_once_for_many_callers(void **state)
{
    (void)state;
    thread_pool *pool = pool_create(THREADS);
    static tally tallies[CALLERS];
    pthread_t callers[CALLERS];
    for (int i = 0; i < CALLERS; i++) {
        tallies[i].pool = pool;
        assert_int_equal(pthread_create(&callers[i], NULL, run_every_count, &tallies[i]), 0);
    }
    for (int i = 0; i < CALLERS; i++) {
        pthread_join(callers[i], NULL);
        assert_int_equal(tallies[i].faults, 0);
    }
    pool_destroy(pool);
}

static double process_seconds(void)
{
    struct timespec t;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &t);
    return (double)t.tv_sec + (double)t.tv_nsec / 1e9;
}

/* Waits until the process's other threads do, or do not, use the processor for a while. */
static bool comes_to_poll(bool polling)
{
    for (int attempt = 0; attempt < 500; attempt++) {
        const double before = process_seconds();
        usleep(20000);
        if ((process_seconds() - before > 0.002) == polling)
            return true;
    }
    return false;
}

static void workers_that_are_kept_awake_work_and_sleep_again(void **state)
{
    (void)state;
    const uint64_t hour = UINT64_C(3600000000000);
    static tally t;
    t.pool = pool_create(THREADS);
    assert_true(comes_to_poll(false));
    pool_keep_awake(t.pool, hour);
    assert_true(comes_to_poll(true));
    run_every_count(&t);
    assert_int_equal(t.faults, 0);
    pool_keep_awake(t.pool, 0);
    assert_true(comes_to_poll(false));
    pool_keep_awake(t.pool, 1000000);
    assert_true(comes_to_poll(false));
    pool_keep_awake(t.pool, hour);
    pool_destroy(t.pool);
}

typedef struct meeting {
    pthread_barrier_t barrier;
    int blocks_signals[THREADS];
} meeting;

static void meet(void *argument, size_t index, unsigned worker)
{
    (void)index;
    meeting *m = argument;
    sigset_t mask;
    pthread_sigmask(SIG_SETMASK, NULL, &mask);
    m->blocks_signals[worker] = sigismember(&mask, SIGINT);
    pthread_barrier_wait(&m->barrier);
}

static void sleeping_workers_all_wake_and_block_signals(void **state)
{
    (void)state;
    thread_pool *pool = pool_create(THREADS);
    assert_int_equal(pool_threads(pool), THREADS);
    meeting m = {0};
    pthread_barrier_init(&m.barrier, NULL, THREADS);
    for (unsigned pause = 0; pause < 2000; pause += 40) {
        usleep(pause);
        pool_run(pool, THREADS, meet, &m);
    }
    for (int i = 0; i < THREADS; i++)
        assert_int_equal(m.blocks_signals[i], i != 0);
    pthread_barrier_destroy(&m.barrier);
    pool_destroy(pool);
}

static void affinity_bounds_the_default(void **state)
{
    (void)state;
    cpu_set_t before;
    cpu_set_t one;
    assert_int_equal(sched_getaffinity(0, sizeof before, &before), 0);
    CPU_ZERO(&one);
    CPU_SET((size_t)sched_getcpu(), &one);
    assert_int_equal(sched_setaffinity(0, sizeof one, &one), 0);
    thread_pool *pool = pool_create(0);
    assert_int_equal(pool_threads(pool), 1);
    pool_destroy(pool);
    assert_int_equal(sched_setaffinity(0, sizeof before, &before), 0);
}

static void quotas_are_read_from_both_cgroup_versions(void **state)
{
    (void)state;
#define GROUPS "tests/fixtures/cgroup/"
    assert_int_equal(cgroup_processor_limit(GROUPS "v2/membership", GROUPS "v2"), 3);
    assert_int_equal(cgroup_processor_limit(GROUPS "v1/membership", GROUPS "v1"), 4);
    assert_int_equal(cgroup_processor_limit(GROUPS "v2/membership", GROUPS "v1"), UINT_MAX);
    assert_int_equal(cgroup_processor_limit(GROUPS "absent", GROUPS "v2"), UINT_MAX);
    assert_int_equal(cgroup_memory_limit(GROUPS "v2/membership", GROUPS "v2"), 8589934592);
    assert_int_equal(cgroup_memory_limit(GROUPS "v1/membership", GROUPS "v1"), 1073741824);
    assert_int_equal(cgroup_memory_limit(GROUPS "v2/membership", GROUPS "v1"), UINT64_MAX);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_task_runs_once_for_many_callers),
        cmocka_unit_test(workers_that_are_kept_awake_work_and_sleep_again),
        cmocka_unit_test(sleeping_workers_all_wake_and_block_signals),
        cmocka_unit_test(affinity_bounds_the_default),
        cmocka_unit_test(quotas_are_read_from_both_cgroup_versions),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
