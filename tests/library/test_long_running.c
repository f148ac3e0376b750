/* A process that stays up: who is blamed for a failed proof, what lanes keep, and who waits. */
#include "tests/library/faults.h"

#include "lib/groth16/vectors.h"

#include <semaphore.h>

static snarkplug_engine *card(void)
{
    return faulty_engine((snarkplug_options){.plugin = "cuda", .devices = "0"});
}

/* ---- Blame ------------------------------------------------------------------------------- */

static uint8_t *changing_byte;
static atomic_int msm_calls, shards, changes_left;

/* Once in each run, after all its shards have read the witness. */
static void change_witness(void)
{
    if (++msm_calls % shards == 0 && changes_left-- > 0)
        --*changing_byte;
}

static void a_witness_that_changes_blames_no_device(void **state)
{
    (void)state;
    for (uint64_t flags = 0; flags <= SNARKPLUG_KEY_SPLIT; flags += SNARKPLUG_KEY_SPLIT) {
        /* One change mends the witness, and the proof is then made from the mended bytes. */
        for (int mended = 0; mended < 2; mended++) {
            const circuit_files c = fixture("range_check");
            snarkplug_engine *engine = faulty_engine((snarkplug_options){.devices = "all"});
            snarkplug_key *key = load_key(engine, c.zkey, flags);
            changing_byte = &section_of(c.wtns, 2).data[10 * SPLUG_SCALAR_BYTES];
            *changing_byte = (uint8_t)(*changing_byte + (mended ? 1 : 100));
            changes_left = mended ? 1 : 50;
            faulty()->before_msm = change_witness;
            msm_calls = 0;
            shards = flags ? FAULTY_DEVICES : 1;
            assert_int_equal(try_prove(key, &c), mended ? SNARKPLUG_OK : SNARKPLUG_UNSATISFIED);
            assert_true(health_of(engine).devices_lost == 0 && health_of(engine).fallbacks == 0);
        }
    }
}

static void a_change_of_wire_0_alone_blames_no_device(void **state)
{
    (void)state;
    const circuit_files c = fixture("range_check");
    snarkplug_engine *engine = card();
    snarkplug_key *key = load_key(engine, c.zkey, 0);
    changing_byte = section_of(c.wtns, 2).data;
    changing_byte[10 * SPLUG_SCALAR_BYTES] += 100;
    changes_left = shards = 1;
    faulty()->before_msm = change_witness;
    assert_int_equal(try_prove(key, &c), SNARKPLUG_UNSATISFIED);
    assert_int_equal(health_of(engine).devices_lost, 0);
}

static snarkplug_engine *wiped_engine;

static void wipe_at_repeat(void *user, uint32_t level, const char *line)
{
    (void)user, (void)level;
    if (strstr(line, "is repeated"))
        snarkplug_engine_wipe(wiped_engine, NULL);
}

/* As under load, the first run's wires are gone by the time of the repeat. */
static void without_the_first_wires_two_runs_on_a_copy_decide(void **state)
{
    (void)state;
    const circuit_files c = fixture("range_check");
    const snarkplug_options options = {
        .plugin = "cuda", .log = wipe_at_repeat, .log_level = SNARKPLUG_LOG_INFO};
    wiped_engine = faulty_engine(options);
    snarkplug_key *key = load_key(wiped_engine, c.zkey, 0);
    faulty()->devices[0].wrong_sums = 1;
    assert_ok(try_prove(key, &c));
    assert_true(faulty()->devices[0].msm_calls == 3 && health_of(wiped_engine).devices_lost == 0);

    faulty()->devices[0].wrong_sums = 2;
    faulty()->wrong_sums_vary = true;
    assert_refused(try_prove(key, &c), SNARKPLUG_DEVICE_LOST, "device 0 is faulty");
}

/* ---- What lanes keep --------------------------------------------------------------------- */

static void smaller_proofs_retire_the_lane_of_a_large_one(void **state)
{
    (void)state;
    const char *earlier[] = {"range_check", "range_check_bls12381"};
    for (size_t k = 0; k < COUNT(earlier); k++) {
        const circuit_files large = fixture(earlier[k]), small = fixture("no_public");
        snarkplug_engine *engine = card();
        snarkplug_key *keys[] = {load_key(engine, large.zkey, 0), load_key(engine, small.zkey, 0)};
        for (int turn = 0; turn < 2; turn++) {
            assert_ok(try_prove(keys[0], &large));
            for (int i = 1; i < PROOFS_BEFORE_RETIRING; i++)
                assert_ok(try_prove(keys[1], &small));
        }
        assert_int_equal(faulty()->lanes_destroyed, 0);
        assert_ok(try_prove(keys[1], &small));
        assert_true(faulty()->lanes_destroyed == 1 && faulty()->vectors == 0);
        for (int i = 0; i <= PROOFS_BEFORE_RETIRING; i++)
            assert_ok(try_prove(keys[1], &small));
        assert_int_equal(faulty()->lanes_destroyed, 1);
    }
}

static snarkplug_key *load_unowned(snarkplug_engine *engine, blob file)
{
    const snarkplug_key_args args = {.size = sizeof args, .zkey = blob_source(file, "key")};
    snarkplug_key *key = NULL;
    assert_ok(snarkplug_key_load(engine, &args, &key, &last_error));
    return key;
}

static void a_freed_key_takes_its_witnesses_and_leaves_the_lanes(void **state)
{
    (void)state;
    const circuit_files large = fixture("range_check"), small = fixture("no_public");
    snarkplug_engine *engine = card();
    snarkplug_key *stays = load_unowned(engine, large.zkey);
    for (int overwritten = 0; overwritten < 2; overwritten++) {
        snarkplug_key *goes = load_unowned(engine, small.zkey);
        assert_ok(try_prove(goes, &small));
        if (overwritten)
            assert_ok(try_prove(stays, &large));
        snarkplug_key_free(goes);
        assert_true(faulty()->lanes_destroyed == 0 && faulty()->vectors == (overwritten ? 3 : 0));
    }
    snarkplug_key_free(stays);
    assert_true(faulty()->lanes_destroyed == 1 && faulty()->vectors == 0);
}

/* ---- Who waits --------------------------------------------------------------------------- */

static sem_t entered, released;

static void stall_once(void)
{
    faulty()->before_lane_destroy = NULL;
    sem_post(&entered);
    sem_wait(&released);
}

static void *wipe(void *engine)
{
    snarkplug_engine_wipe(engine, NULL);
    return NULL;
}

static void a_slow_wipe_holds_up_neither_health_nor_proofs(void **state)
{
    (void)state;
    const circuit_files c = fixture("no_public");
    snarkplug_engine *engine = card();
    snarkplug_key *key = load_key(engine, c.zkey, 0);
    sem_init(&entered, 0, 0);
    sem_init(&released, 0, 0);
    faulty()->before_lane_destroy = stall_once;
    pthread_t thread;
    assert_int_equal(pthread_create(&thread, NULL, wipe, engine), 0);
    sem_wait(&entered);
    assert_int_equal(health_of(engine).keys, 1);
    assert_ok(try_prove(key, &c));
    sem_post(&released);
    pthread_join(thread, NULL);
}

static uint32_t cancel_at(void *calls_left, uint64_t done, uint64_t total)
{
    (void)done, (void)total;
    return --*(int *)calls_left == 0;
}

static void every_step_can_be_cancelled_and_keeps_its_lane(void **state)
{
    (void)state;
    const circuit_files c = fixture("range_check");
    snarkplug_engine *engine = card();
    snarkplug_key *key = load_key(engine, c.zkey, 0);
    /* The write, two gathers and the quotient each ask as they begin. */
    for (int step = 1; step <= 4; step++) {
        int calls_left = step;
        const snarkplug_prove_args args = {.progress = cancel_at, .progress_user = &calls_left};
        assert_int_equal(try_prove_with(key, &c, args), SNARKPLUG_CANCELLED);
    }
    assert_true(faulty()->devices[0].msm_calls == 0 && faulty()->lanes_destroyed == 0);
    assert_ok(try_prove(key, &c));
}

static void note_level(void *noted, uint32_t level, const char *line)
{
    if (strstr(line, "too small"))
        *(uint32_t *)noted = level;
}

static void keeping_a_small_job_on_the_cpu_is_no_warning(void **state)
{
    (void)state;
    static uint32_t level;
    const snarkplug_options options = {
        .log = note_level, .log_user = &level, .log_level = SNARKPLUG_LOG_DEBUG};
    load_key(faulty_engine(options), fixture("no_public").zkey, 0);
    assert_int_equal(level, SNARKPLUG_LOG_INFO);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        HOST_TEST(a_witness_that_changes_blames_no_device),
        HOST_TEST(a_change_of_wire_0_alone_blames_no_device),
        HOST_TEST(without_the_first_wires_two_runs_on_a_copy_decide),
        HOST_TEST(smaller_proofs_retire_the_lane_of_a_large_one),
        HOST_TEST(a_freed_key_takes_its_witnesses_and_leaves_the_lanes),
        HOST_TEST(a_slow_wipe_holds_up_neither_health_nor_proofs),
        HOST_TEST(every_step_can_be_cancelled_and_keeps_its_lane),
        HOST_TEST(keeping_a_small_job_on_the_cpu_is_no_warning),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
