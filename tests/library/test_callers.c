/* Many threads on one engine: order, cancelling, and too little memory for every lane. */
#include "tests/library/faults.h"

#include <pthread.h>
#include <semaphore.h>
#include <unistd.h>

typedef struct caller {
    pthread_t thread;
    snarkplug_key *key;
    const circuit_files *files;
    int proofs;
    atomic_bool cancels;
    atomic_int turn; /* When it reached the plugin, from 1. */
    snarkplug_status status;
} caller;

static _Thread_local caller *self;
static sem_t gate;
static atomic_int turns;

static void wait_at_gate(void)
{
    self->turn = ++turns;
    sem_wait(&gate);
}

static uint32_t ask_to_cancel(void *user, uint64_t done, uint64_t total)
{
    (void)done, (void)total;
    return user != self || self->cancels;
}

static void *call(void *argument)
{
    self = argument;
    const snarkplug_prove_args args = {.progress = ask_to_cancel, .progress_user = self};
    for (int i = 0; i < self->proofs && self->status == SNARKPLUG_OK; i++)
        self->status = try_prove_with(self->key, self->files, args);
    return NULL;
}

static void start(caller *c, snarkplug_key *key, const circuit_files *files, int proofs)
{
    *c = (caller){.key = key, .files = files, .proofs = proofs};
    assert_int_equal(pthread_create(&c->thread, NULL, call, c), 0);
}

static snarkplug_status finish(caller *c)
{
    pthread_join(c->thread, NULL);
    return c->status;
}

static void await(snarkplug_engine *engine, int arrived, uint32_t waiting)
{
    while (turns != arrived || health_of(engine).waiting != waiting)
        usleep(500);
}

static void close_gate(void)
{
    turns = 0;
    sem_init(&gate, 0, 0);
    faulty()->before_msm = wait_at_gate;
}

static void callers_are_served_in_order_and_may_cancel(void **state)
{
    (void)state;
    enum { WAITERS = 5, QUITTER = FAULTY_LANES + 2, CALLERS = FAULTY_LANES + WAITERS };
    const circuit_files c = fixture("no_public");
    snarkplug_engine *engine = faulty_engine((snarkplug_options){.plugin = "cuda"});
    snarkplug_key *key = load_key(engine, c.zkey, 0);
    close_gate();
    caller callers[CALLERS];
    for (int i = 0; i < CALLERS; i++) {
        start(&callers[i], key, &c, 1);
        const int running = i < FAULTY_LANES ? i + 1 : FAULTY_LANES;
        await(engine, running, (uint32_t)(i + 1 - running));
    }
    callers[QUITTER].cancels = true;
    assert_int_equal(finish(&callers[QUITTER]), SNARKPLUG_CANCELLED);
    for (int served = 1; served < CALLERS; served++) {
        sem_post(&gate);
        if (served < WAITERS)
            await(engine, FAULTY_LANES + served, (uint32_t)(WAITERS - 1 - served));
    }
    for (int i = 0; i < CALLERS; i++) {
        assert_int_equal(i == QUITTER ? SNARKPLUG_OK : finish(&callers[i]), SNARKPLUG_OK);
        assert_int_equal(callers[i].turn, i == QUITTER ? 0 : i + (i < QUITTER));
    }
}

static void a_running_proof_can_be_cancelled(void **state)
{
    (void)state;
    const circuit_files c = fixture("range_check");
    snarkplug_engine *engine = faulty_engine((snarkplug_options){.devices = "all"});
    for (uint64_t flags = 0; flags <= SNARKPLUG_KEY_SPLIT; flags += SNARKPLUG_KEY_SPLIT) {
        snarkplug_key *key = load_key(engine, c.zkey, flags);
        caller one = {.key = key, .files = &c, .proofs = 1, .cancels = true};
        call(&one);
        assert_int_equal(one.status, SNARKPLUG_CANCELLED);
        one = (caller){.key = key, .files = &c, .proofs = 3};
        call(&one);
        assert_int_equal(one.status, SNARKPLUG_OK);
    }
}

enum { THREADS = 9, PROOFS_EACH = 4 };

static void run_crowd(snarkplug_engine *engine, uint64_t flags)
{
    const circuit_files files[] = {fixture("range_check"), fixture("range_check_bls12381"),
                                   fixture("all_public")};
    snarkplug_key *keys[COUNT(files)];
    for (size_t k = 0; k < COUNT(files); k++)
        keys[k] = load_key(engine, files[k].zkey, flags);
    caller callers[THREADS];
    for (size_t i = 0; i < THREADS; i++)
        start(&callers[i], keys[i % COUNT(keys)], &files[i % COUNT(keys)], PROOFS_EACH);
    int failed = 0;
    for (size_t i = 0; i < THREADS; i++)
        failed += finish(&callers[i]) != SNARKPLUG_OK;
    assert_int_equal(failed, 0);
    assert_int_equal(health_of(engine).proofs, THREADS * PROOFS_EACH);
    assert_int_equal(health_of(engine).retries, 0);
}

static void many_threads_prove_on_several_keys(void **state)
{
    (void)state;
    run_crowd(cpu_engine(), SNARKPLUG_KEY_OFTEN);
    run_crowd(faulty_engine((snarkplug_options){.devices = "all"}), SNARKPLUG_KEY_SPLIT);
}

static void lanes_that_do_not_fit_are_given_up(void **state)
{
    (void)state;
    snarkplug_engine *engine = faulty_engine((snarkplug_options){.plugin = "cuda"});
    faulty()->vector_limit = 4;
    run_crowd(engine, 0);
    assert_int_equal(health_of(engine).lanes, 1);
    assert_ok(snarkplug_engine_trim(engine, &last_error));
    assert_true(health_of(engine).lanes == FAULTY_LANES && faulty()->vectors == 0);
}

/* A split proof holds a lane on every device at once, and here each device has only one. */
static void split_proofs_do_not_deadlock_over_lanes(void **state)
{
    (void)state;
    const circuit_files c = fixture("no_public");
    snarkplug_engine *engine = faulty_engine((snarkplug_options){.devices = "all"});
    snarkplug_key *keys[] = {load_key(engine, c.zkey, SNARKPLUG_KEY_SPLIT),
                             load_key(engine, c.zkey, 0)};
    faulty()->msm_status = SPLUG_OUT_OF_MEMORY;
    while (health_of(engine).lanes > FAULTY_DEVICES)
        assert_refused(try_prove(keys[0], &c), SNARKPLUG_OUT_OF_MEMORY, "cuda");
    faulty()->msm_status = SPLUG_OK;
    caller callers[THREADS];
    for (size_t i = 0; i < THREADS; i++)
        start(&callers[i], keys[i % 2], &c, PROOFS_EACH);
    int failed = 0;
    for (size_t i = 0; i < THREADS; i++)
        failed += finish(&callers[i]) != SNARKPLUG_OK;
    assert_int_equal(failed, 0);
    assert_int_equal(health_of(engine).lanes_in_use, 0);
}

static void lose_at_tenth_proof(void)
{
    if (faulty()->devices[0].msm_calls >= 10)
        faulty()->devices[0].lost = true;
}

static void a_loss_under_load_fails_no_proof(void **state)
{
    (void)state;
    snarkplug_engine *engine = faulty_engine((snarkplug_options){.devices = "0"});
    faulty()->before_msm = lose_at_tenth_proof;
    run_crowd(engine, 0);
    assert_true(health_of(engine).fallbacks == 1 && health_of(engine).devices_lost == 1);
}

static void a_warm_proof_makes_no_vector(void **state)
{
    (void)state;
    const circuit_files large = fixture("range_check"), small = fixture("no_public");
    snarkplug_engine *engine = faulty_engine((snarkplug_options){.plugin = "cuda"});
    snarkplug_key *keys[] = {load_key(engine, large.zkey, 0), load_key(engine, small.zkey, 0)};
    faulty()->vector_limit = -1;
    assert_ok(try_prove(keys[0], &large));
    assert_ok(try_prove(keys[1], &small));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        HOST_TEST(callers_are_served_in_order_and_may_cancel),
        HOST_TEST(a_running_proof_can_be_cancelled),
        HOST_TEST(many_threads_prove_on_several_keys),
        HOST_TEST(lanes_that_do_not_fit_are_given_up),
        HOST_TEST(split_proofs_do_not_deadlock_over_lanes),
        HOST_TEST(a_loss_under_load_fails_no_proof),
        HOST_TEST(a_warm_proof_makes_no_vector),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
