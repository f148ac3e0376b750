/* The job queue, through its public header. A test holds a job at a gate in its progress callback,
 * so that no outcome depends on how fast anything runs. */
#include "tests/library/faults.h"

#include <pthread.h>
#include <snarkplug_queue.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MILLISECOND = 1000000 };

/* One job, as the test sees it. */
typedef struct ticket {
    uint64_t number;
    atomic_bool held;   /* Keeps the job in its progress callback. */
    atomic_int started; /* Its place among the jobs that started, from 1. */
    atomic_int answers;
    snarkplug_job_result *result;
    pthread_t answered_on;
} ticket;

static circuit_files files;
static snarkplug_engine *engine;
static snarkplug_key *keys[2];
static snarkplug_queue *queue;
static atomic_int starts;

#define AWAIT(condition)                                                                           \
    while (!(condition))                                                                           \
    usleep(200)

static uint32_t wait_at_gate(void *user, uint64_t done, uint64_t total)
{
    (void)done, (void)total;
    ticket *t = user;
    if (!t->started)
        t->started = ++starts;
    AWAIT(!t->held);
    return 0;
}

static void keep_result(void *user, snarkplug_job_result *result)
{
    ticket *t = user;
    t->result = result;
    t->answered_on = pthread_self();
    t->answers++;
}

static void open_queue(uint32_t capacity, uint32_t workers)
{
    files = fixture("no_public");
    engine = faulty_engine((snarkplug_options){.plugin = "cuda"});
    const snarkplug_queue_options options = {sizeof options, capacity, workers};
    assert_ok(snarkplug_queue_open(engine, &options, &queue, &last_error));
    for (size_t i = 0; i < COUNT(keys); i++)
        keys[i] = load_key(engine, files.zkey, 0);
    starts = 0;
}

static int close_queue(void **state)
{
    snarkplug_queue_close(queue);
    queue = NULL;
    return harness_clean(state);
}

static snarkplug_status submit_with(ticket *t, snarkplug_job_args args)
{
    const snarkplug_prove_args prove = {.size = sizeof prove,
                                        .witness = blob_source(files.wtns, "my.wtns"),
                                        .progress = wait_at_gate,
                                        .progress_user = t};
    args.size = sizeof args;
    args.done = args.done ? args.done : keep_result;
    args.user = t;
    args.prove = args.prove ? args.prove : &prove;
    return snarkplug_queue_submit(queue, &args, &t->number, &last_error);
}

static snarkplug_status submit(ticket *t, snarkplug_key *key)
{
    return submit_with(t, (snarkplug_job_args){.key = key});
}

static void start_and_hold(ticket *t, snarkplug_key *key)
{
    t->held = true;
    assert_ok(submit(t, key));
    AWAIT(t->started);
}

/* Waits for the job's one callback, and verifies the proof if there is one. */
static snarkplug_status outcome(ticket *t)
{
    AWAIT(t->answers);
    snarkplug_job_result *result = t->result;
    assert_true(t->answers == 1 && result->job == t->number);
    assert_false(pthread_equal(t->answered_on, pthread_self()));
    const snarkplug_status status = result->status;
    assert_int_equal(result->proof != NULL, status == SNARKPLUG_OK);
    assert_int_equal(result->error.text[0] == '\0', status == SNARKPLUG_OK);
    if (result->proof)
        assert_ok(
            try_verify(files.vkey, files.publics, blob_text("%s", result->proof->proof_json)));
    last_error = result->error;
    snarkplug_job_result_free(result);
    return status;
}

static snarkplug_queue_info info_of(const snarkplug_key *key)
{
    snarkplug_queue_info info = {.size = sizeof info};
    assert_ok(snarkplug_queue_describe(queue, key, &info, &last_error));
    return info;
}

static void a_flood_neither_locks_out_nor_starves_another_key(void **state)
{
    (void)state;
    open_queue(3, 1);
    ticket flood[4] = {0};
    ticket other[2] = {0};
    start_and_hold(&flood[0], keys[0]);
    assert_ok(submit(&flood[1], keys[0]));
    assert_ok(submit(&flood[2], keys[0]));
    assert_refused(submit(&flood[3], keys[0]), SNARKPLUG_QUEUE_FULL, "3 jobs");
    assert_int_equal(flood[3].number, 0);
    assert_ok(submit(&other[0], keys[1]));
    assert_ok(submit(&other[1], keys[1]));
    assert_true(info_of(NULL).waiting == 4 && info_of(NULL).running == 1);
    assert_true(info_of(keys[1]).waiting == 2 && info_of(keys[1]).running == 0);

    flood[0].held = false;
    assert_ok(snarkplug_queue_drain(queue, 0, &last_error));
    ticket *in_order[] = {&flood[0], &other[0], &flood[1], &other[1], &flood[2]};
    for (size_t i = 0; i < COUNT(in_order); i++) {
        assert_true(in_order[i]->answers == 1 && in_order[i]->started == (int)i + 1);
        assert_ok(outcome(in_order[i]));
    }
    const snarkplug_queue_info info = info_of(keys[0]);
    assert_true(info.accepted == 5 && info.succeeded == 5 && info.refused == 1);
    assert_true(info.waiting == 0 && info.running == 0 && flood[3].answers == 0);
}

static void slow_jobs_do_not_gather_every_worker(void **state)
{
    (void)state;
    open_queue(0, 2);
    ticket slow[2] = {0};
    ticket quick[3] = {0};
    start_and_hold(&slow[0], keys[0]);
    start_and_hold(&quick[0], keys[1]);
    assert_ok(submit(&slow[1], keys[0]));
    assert_ok(submit(&quick[1], keys[1]));
    assert_ok(submit(&quick[2], keys[1]));
    quick[0].held = false;
    for (size_t i = 0; i < COUNT(quick); i++)
        assert_ok(outcome(&quick[i]));
    assert_ok(outcome(&slow[1]));
    assert_int_equal(slow[1].started, 5);
    slow[0].held = false;
    assert_ok(outcome(&slow[0]));
}

static void jobs_are_cancelled_while_they_wait_or_run(void **state)
{
    (void)state;
    open_queue(2, 1);
    ticket running = {0};
    ticket waiting = {0};
    ticket next = {0};
    start_and_hold(&running, keys[0]);
    assert_ok(submit(&waiting, keys[0]));
    assert_int_equal(snarkplug_queue_cancel(queue, waiting.number), 1);
    assert_ok(submit(&next, keys[0]));
    assert_refused(outcome(&waiting), SNARKPLUG_CANCELLED, "cancelled");
    assert_int_equal(waiting.started, 0);

    assert_int_equal(snarkplug_queue_cancel(queue, running.number), 1);
    running.held = false;
    assert_refused(outcome(&running), SNARKPLUG_CANCELLED, "cancelled");
    assert_ok(outcome(&next));
    assert_int_equal(snarkplug_queue_cancel(queue, next.number), 0);
    assert_int_equal(snarkplug_queue_cancel(queue, 0), 0);
    assert_int_equal(info_of(NULL).cancelled, 2);
}

static void deadlines_end_waiting_jobs_while_the_workers_are_busy(void **state)
{
    (void)state;
    open_queue(3, 1);
    ticket running = {0};
    ticket patient = {0};
    ticket hasty = {0};
    start_and_hold(&running, keys[0]);
    assert_ok(
        submit_with(&patient, (snarkplug_job_args){.key = keys[0], .timeout_ns = UINT64_MAX}));
    assert_ok(
        submit_with(&hasty, (snarkplug_job_args){.key = keys[0], .timeout_ns = 5 * MILLISECOND}));
    AWAIT(hasty.answers);
    assert_int_equal(hasty.result->run_ns, 0);
    assert_refused(outcome(&hasty), SNARKPLUG_TIMED_OUT, "0.005 s");
    assert_refused(snarkplug_queue_drain(queue, MILLISECOND, &last_error), SNARKPLUG_TIMED_OUT,
                   "did not drain");

    running.held = false;
    assert_ok(outcome(&running));
    AWAIT(patient.answers);
    const snarkplug_job_result *result = patient.result;
    assert_true(result->queue_ns >= 5 * MILLISECOND && result->run_ns > 0);
    assert_true(result->proof->times->queue_ns >= result->queue_ns);
    assert_ok(outcome(&patient));
    assert_int_equal(info_of(NULL).timed_out, 1);
}

static void a_deadline_stops_a_running_job(void **state)
{
    (void)state;
    open_queue(0, 1);
    ticket late = {.held = true};
    assert_ok(
        submit_with(&late, (snarkplug_job_args){.key = keys[0], .timeout_ns = 100 * MILLISECOND}));
    usleep(101000);
    late.held = false;
    assert_refused(outcome(&late), SNARKPLUG_TIMED_OUT, "0.1 s");
}

static void a_submission_may_wait_for_room(void **state)
{
    (void)state;
    open_queue(1, 0);
    ticket jobs[6] = {0};
    snarkplug_job_args args = {
        .key = keys[0], .flags = SNARKPLUG_JOB_WAIT, .timeout_ns = MILLISECOND};
    start_and_hold(&jobs[0], keys[0]);
    assert_refused(submit_with(&jobs[1], args), SNARKPLUG_TIMED_OUT, "0.001 s");
    jobs[0].held = false;
    args.timeout_ns = 0;
    for (size_t i = 1; i < COUNT(jobs); i++)
        assert_ok(submit_with(&jobs[i], args));
    for (size_t i = 0; i < COUNT(jobs); i++)
        assert_ok(outcome(&jobs[i]));
}

static void the_default_workers_keep_every_lane_busy(void **state)
{
    (void)state;
    open_queue(0, 0);
    ticket jobs[2 * FAULTY_LANES + 3] = {0};
    for (size_t i = 0; i < COUNT(jobs); i++) {
        jobs[i].held = true;
        assert_ok(submit(&jobs[i], keys[0]));
    }
    AWAIT(info_of(NULL).waiting == 2);
    assert_int_equal(info_of(NULL).workers, 2 * FAULTY_LANES + 1);
    for (size_t i = 0; i < COUNT(jobs); i++)
        jobs[i].held = false;
    for (size_t i = 0; i < COUNT(jobs); i++)
        assert_ok(outcome(&jobs[i]));

    assert_true(faulty()->vectors > 0);
    assert_ok(snarkplug_engine_wipe(engine, &last_error));
    assert_int_equal(faulty()->vectors, 0);
}

static ticket follower;
static snarkplug_status statuses_in_callback[3];

static void use_the_queue(void *user, snarkplug_job_result *result)
{
    snarkplug_queue_close(queue);
    statuses_in_callback[0] = snarkplug_queue_drain(queue, 0, NULL);
    statuses_in_callback[1] =
        submit_with(&follower, (snarkplug_job_args){.key = keys[0], .flags = SNARKPLUG_JOB_WAIT});
    statuses_in_callback[2] = submit(&follower, keys[0]);
    keep_result(user, result);
}

static void a_callback_may_submit_but_not_wait(void **state)
{
    (void)state;
    open_queue(1, 1);
    ticket first = {0};
    assert_ok(submit_with(&first, (snarkplug_job_args){.key = keys[0], .done = use_the_queue}));
    assert_ok(snarkplug_queue_drain(queue, 0, &last_error));
    assert_int_equal(statuses_in_callback[0], SNARKPLUG_BAD_ARGUMENT);
    assert_int_equal(statuses_in_callback[1], SNARKPLUG_BAD_ARGUMENT);
    assert_int_equal(statuses_in_callback[2], SNARKPLUG_OK);
    assert_int_equal(follower.answers, 1);
    assert_ok(outcome(&first));
    assert_ok(outcome(&follower));
}

static ticket *to_release;

static void submit_and_release(void *user, snarkplug_job_result *result)
{
    statuses_in_callback[0] = submit(&follower, keys[0]);
    to_release->held = false;
    keep_result(user, result);
}

static void closing_cancels_and_answers_every_job(void **state)
{
    (void)state;
    open_queue(0, 1);
    ticket jobs[3] = {0};
    start_and_hold(to_release = &jobs[0], keys[0]);
    assert_ok(submit(&jobs[1], keys[0]));
    assert_ok(
        submit_with(&jobs[2], (snarkplug_job_args){.key = keys[1], .done = submit_and_release}));
    snarkplug_queue_close(queue);
    queue = NULL;
    assert_int_equal(statuses_in_callback[0], SNARKPLUG_CANCELLED);
    for (size_t i = 0; i < COUNT(jobs); i++) {
        assert_int_equal(jobs[i].answers, 1);
        assert_int_equal(outcome(&jobs[i]), SNARKPLUG_CANCELLED);
    }
}

static void a_job_finds_its_key_in_a_cache_and_keeps_its_paths(void **state)
{
    (void)state;
    open_queue(2, 1);
    snarkplug_cache *cache = NULL;
    assert_ok(snarkplug_cache_open(engine, NULL, &cache, &last_error));
    ticket first = {0};
    ticket jobs[4] = {0};
    start_and_hold(&first, keys[0]);
    char zkey_path[] = "tests/fixtures/groth16/no_public/circuit.zkey";
    char witness_path[] = "tests/fixtures/groth16/no_public/witness.wtns";
    const snarkplug_prove_args prove = {.size = sizeof prove, .witness.path = witness_path};
    const snarkplug_job_args args = {.cache = cache, .zkey.path = zkey_path, .prove = &prove};
    assert_ok(submit_with(&jobs[0], args));
    assert_ok(submit_with(&jobs[1], args));
    assert_refused(submit_with(&jobs[2], args), SNARKPLUG_QUEUE_FULL, "this key");
    zkey_path[0] = witness_path[0] = 'x';
    assert_ok(submit_with(&jobs[2], args));
    assert_ok(submit_with(
        &jobs[3], (snarkplug_job_args){.cache = cache, .zkey = blob_source(files.zkey, NULL)}));

    first.held = false;
    assert_ok(outcome(&first));
    assert_ok(outcome(&jobs[0]));
    assert_ok(outcome(&jobs[1]));
    assert_refused(outcome(&jobs[2]), SNARKPLUG_IO_FAILED, zkey_path);
    assert_ok(outcome(&jobs[3]));
    assert_int_equal(info_of(NULL).failed, 1);
    snarkplug_cache_close(cache);
}

static void bad_arguments_are_refused_at_once(void **state)
{
    (void)state;
    open_queue(0, 0);
    ticket t = {0};
    const snarkplug_prove_args unsized = {0};
    const snarkplug_job_args silent = {.size = sizeof silent, .key = keys[0]};
    assert_refused(submit(&t, NULL), SNARKPLUG_BAD_ARGUMENT, "args->key");
    assert_refused(submit_with(&t, (snarkplug_job_args){.key = keys[0], .zkey.path = "a"}),
                   SNARKPLUG_BAD_ARGUMENT, "either");
    assert_refused(submit_with(&t, (snarkplug_job_args){.key = keys[0], .flags = 2}),
                   SNARKPLUG_UNSUPPORTED, "flag");
    assert_refused(submit_with(&t, (snarkplug_job_args){.key = keys[0], .prove = &unsized}),
                   SNARKPLUG_BAD_ARGUMENT, "args->prove");
    assert_refused(snarkplug_queue_submit(queue, &silent, NULL, &last_error),
                   SNARKPLUG_BAD_ARGUMENT, "args->done");
    assert_int_equal(snarkplug_queue_submit(NULL, &silent, NULL, NULL), SNARKPLUG_BAD_ARGUMENT);
    assert_int_equal(info_of(NULL).accepted, 0);
}

static void the_child_of_a_fork_is_refused(void **state)
{
    (void)state;
    open_queue(0, 1);
    ticket running = {0};
    start_and_hold(&running, keys[0]);
    const pid_t child = fork();
    if (child == 0) {
        ticket t = {0};
        const bool refused = submit(&t, keys[0]) == SNARKPLUG_FORKED &&
                             snarkplug_queue_drain(queue, 0, NULL) == SNARKPLUG_FORKED &&
                             snarkplug_queue_cancel(queue, running.number) == 0;
        snarkplug_queue_close(queue);
        _exit(refused ? 0 : 1);
    }
    int status = -1;
    waitpid(child, &status, 0);
    running.held = false;
    assert_ok(outcome(&running));
    assert_int_equal(status, 0);
}

enum { SUBMITTERS = 4, JOBS_EACH = 40 };

/* Mixes plain jobs with short deadlines and with cancelling, in a queue that is often full. */
static void *submit_many(void *tickets)
{
    ticket *t = tickets;
    for (unsigned i = 0; i < JOBS_EACH; i++) {
        const snarkplug_job_args args = {.key = keys[i % 2],
                                         .flags = SNARKPLUG_JOB_WAIT,
                                         .timeout_ns = i % 3 == 1 ? i * MILLISECOND / 4 : 0};
        submit_with(&t[i], args);
        if (i % 3 == 0 && i > 0)
            snarkplug_queue_cancel(queue, t[i - 1].number);
    }
    return NULL;
}

static void every_accepted_job_is_answered_once(void **state)
{
    (void)state;
    open_queue(5, 4);
    static ticket tickets[SUBMITTERS][JOBS_EACH];
    pthread_t threads[SUBMITTERS];
    for (size_t s = 0; s < SUBMITTERS; s++)
        assert_int_equal(pthread_create(&threads[s], NULL, submit_many, tickets[s]), 0);
    for (size_t s = 0; s < SUBMITTERS; s++)
        pthread_join(threads[s], NULL);
    assert_ok(snarkplug_queue_drain(queue, 0, &last_error));

    uint64_t counts[SNARKPLUG_TIMED_OUT + 1] = {0};
    for (size_t s = 0; s < SUBMITTERS; s++)
        for (size_t i = 0; i < JOBS_EACH; i++) {
            ticket *t = &tickets[s][i];
            assert_int_equal(t->answers, t->number != 0);
            const snarkplug_status status = t->number ? outcome(t) : SNARKPLUG_QUEUE_FULL;
            assert_true(i % 3 != 0 || status == SNARKPLUG_OK);
            counts[status]++;
        }
    const snarkplug_queue_info info = info_of(NULL);
    assert_int_equal(info.succeeded, counts[SNARKPLUG_OK]);
    assert_int_equal(info.cancelled, counts[SNARKPLUG_CANCELLED]);
    assert_int_equal(info.timed_out, counts[SNARKPLUG_TIMED_OUT]);
    assert_int_equal(info.refused, counts[SNARKPLUG_QUEUE_FULL]);
    assert_int_equal(info.accepted, info.succeeded + info.cancelled + info.timed_out);
}

#define QUEUE_TEST(name) cmocka_unit_test_teardown(name, close_queue)

int main(void)
{
    const struct CMUnitTest tests[] = {
        QUEUE_TEST(a_flood_neither_locks_out_nor_starves_another_key),
        QUEUE_TEST(slow_jobs_do_not_gather_every_worker),
        QUEUE_TEST(jobs_are_cancelled_while_they_wait_or_run),
        QUEUE_TEST(deadlines_end_waiting_jobs_while_the_workers_are_busy),
        QUEUE_TEST(a_deadline_stops_a_running_job),
        QUEUE_TEST(a_submission_may_wait_for_room),
        QUEUE_TEST(the_default_workers_keep_every_lane_busy),
        QUEUE_TEST(a_callback_may_submit_but_not_wait),
        QUEUE_TEST(closing_cancels_and_answers_every_job),
        QUEUE_TEST(a_job_finds_its_key_in_a_cache_and_keeps_its_paths),
        QUEUE_TEST(bad_arguments_are_refused_at_once),
        QUEUE_TEST(the_child_of_a_fork_is_refused),
        QUEUE_TEST(every_accepted_job_is_answered_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
