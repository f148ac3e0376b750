/* What one lane's calls cost the others, on the emulator. Work runs only when a wait needs it, so
 * a neighbour's queued work stays there unless something waits for the whole card. */
#include "tests/emulator/emulator.h"
#include "tests/gpu/rig.h"

#include <pthread.h>
#include <setjmp.h>
#include <splug_word_ntt.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <time.h>

#include <cmocka.h>

enum { COUNT = 48, BUDGET = 256 * 1024 };

static const plain_scalar scalars[BUDGET / sizeof(plain_scalar)] = {
    {1, 2, 3, 4}, {5}, {UINT64_MAX, 6, 7, 8}, [COUNT - 1] = {9, 10, 11, 12}};

/* A second lane of the same context. */
static rig another_lane(rig *r)
{
    rig other = *r;
    rig_require(r, r->table->lane_create(r->context, &other.lane, &r->error));
    return other;
}

static uint32_t cancel_once_begun(void *user, uint64_t done, uint64_t total)
{
    (void)user, (void)total;
    return done > 0;
}

static void cancel_and_fail(rig *r, const known_bases *bases, const splug_vector *vector)
{
    uint8_t sum[64];
    const splug_msm_term term = {sizeof term, bases->handle, 0, vector, 0, COUNT};
    const splug_msm_job job = {sizeof job, SPLUG_BN254, SPLUG_G1, &term, 1, sum};
    const splug_msm_args args = {sizeof args, &job, 1, cancel_once_begun, NULL};
    assert_int_equal(r->table->msm(r->lane, &args, &r->error), SPLUG_CANCELLED);

    const plain_scalar too_large = {[SCALAR_LIMBS - 1] = UINT64_MAX};
    const splug_write_args write = {
        .size = sizeof write, .vector = (splug_vector *)vector, .count = 1, .source = too_large};
    assert_int_equal(r->table->write(r->lane, &write, &r->error), SPLUG_BAD_ARGUMENT);

    splug_vector *huge;
    const splug_vector_args shape = {sizeof shape, SPLUG_SCALARS, SPLUG_BN254, 1 << 26};
    assert_int_equal(r->table->vector_create(r->lane, &shape, &huge, &r->error),
                     SPLUG_OUT_OF_MEMORY);
}

static void load_and_free_the_other_handles(rig *r)
{
    const uint64_t row_starts[] = {0, 1};
    const uint32_t column = 0;
    const splug_matrix_args rows = {sizeof rows,        SPLUG_BN254,
                                    .row_count = 1,     .column_count = 1,
                                    .record_count = 1,  .row_starts = row_starts,
                                    .columns = &column, .coefficients = scalars};
    splug_matrix *matrix;
    rig_require(r, r->table->matrix_load(r->context, &rows, &matrix, &r->error));
    r->table->matrix_free(matrix);

    const splug_word_ntt_table *words =
        r->table->extension(SPLUG_WORD_NTT_NAME, SPLUG_WORD_NTT_VERSION);
    const splug_word_plan_args shape = {
        .size = sizeof shape, .modulus = 8380417, .type = SPLUG_WORDS_32};
    splug_word_plan *plan;
    rig_require(r, words->plan_create(r->context, &shape, &plan, &r->error));
    words->plan_free(plan);
}

static void failures_and_frees_leave_other_lanes_alone(void **state)
{
    (void)state;
    rig busy;
    rig_open(&busy, CUDA_PLUGIN, 0);
    splug_vector *queued = rig_vector(&busy, SPLUG_BN254, scalars, COUNT);
    const uint64_t on_card = emulator()->in_use[0], in_use = rig_info(&busy).memory_in_use;
    emulator()->waits_for_busy_card = 0;

    rig r = another_lane(&busy);
    known_bases bases = known_load(&r, SPLUG_BN254, SPLUG_G1, COUNT, SPLUG_LOAD_OFTEN);
    splug_vector *vector = rig_vector(&r, SPLUG_BN254, scalars, COUNT);
    rig_require(&r, known_sum(&r, &bases, vector, scalars, COUNT));
    cancel_and_fail(&r, &bases, vector);
    load_and_free_the_other_handles(&r);
    r.table->vector_free(vector);
    known_free(&r, &bases);
    r.table->lane_destroy(r.lane);
    assert_int_equal(emulator()->waits_for_busy_card, 0);
    assert_int_equal(rig_info(&busy).memory_in_use, in_use);

    /* The driver gets the memory back as soon as the card is idle. */
    assert_true(emulator()->in_use[0] > on_card);
    rig_require(&busy, busy.table->wait(busy.lane, &busy.error));
    assert_int_equal(emulator()->in_use[0], on_card);
    busy.table->vector_free(queued);
    rig_close(&busy);
}

static void freed_memory_stays_within_the_budget_on_a_busy_card(void **state)
{
    (void)state;
    rig busy;
    emulator()->peak[0] = 0;
    rig_open(&busy, CUDA_PLUGIN, BUDGET);
    rig r = another_lane(&busy);
    for (int round = 0; round < 8; round++) {
        splug_vector *queued = rig_vector(&busy, SPLUG_BN254, scalars, COUNT);
        for (int i = 0; i < 3; i++)
            r.table->vector_free(rig_vector(&r, SPLUG_BN254, scalars, BUDGET / 100));
        busy.table->vector_free(queued);
    }
    assert_in_range(emulator()->peak[0], BUDGET / 2, BUDGET);
    r.table->lane_destroy(r.lane);
    rig_close(&busy);
}

static rig asked;
static unsigned answers;

static void *describe(void *unused)
{
    rig_info(&asked);
    return unused;
}

/* The wait goes on until the other thread has its answer, so one that blocks never gets it. */
static void describe_on_another_thread(void)
{
    pthread_t thread;
    const struct timespec deadline = {.tv_sec = time(NULL) + 60};
    assert_int_equal(pthread_create(&thread, NULL, describe, NULL), 0);
    assert_int_equal(pthread_timedjoin_np(thread, NULL, &deadline), 0);
    answers++;
}

static void describe_answers_during_every_wait(void **state)
{
    (void)state;
#ifdef __SANITIZE_THREAD__
    skip(); /* The emulator hides the joins from ThreadSanitizer. */
#endif
    rig r;
    rig_open(&r, CUDA_PLUGIN, BUDGET);
    asked = r;
    emulator()->on_wait = describe_on_another_thread;
    known_bases bases = known_load(&r, SPLUG_BN254, SPLUG_G1, COUNT, SPLUG_LOAD_OFTEN);
    splug_vector *vector = rig_vector(&r, SPLUG_BN254, scalars, COUNT);
    rig_require(&r, known_sum(&r, &bases, vector, scalars, COUNT));
    cancel_and_fail(&r, &bases, vector);
    rig_require(&r, r.table->trim(r.context, 0, &r.error));
    r.table->vector_free(vector);
    known_free(&r, &bases);
    emulator()->on_wait = NULL;
    assert_true(answers > 0);
    rig_close(&r);
}

enum { THREADS = 3 };
static known_bases common;
static atomic_uint threads_with_tables;

/* Each thread goes on until all have seen the tables, so the bases are nearly always pinned. */
static void *sum_until_all_see_tables(void *lane)
{
    rig *r = lane;
    splug_vector *vector = rig_vector(r, SPLUG_BN254, scalars, COUNT);
    bool seen = false;
    for (int i = 0; i < 1000 && threads_with_tables < THREADS; i++) {
        rig_require(r, known_sum(r, &common, vector, scalars, COUNT));
        if (!seen && (seen = rig_info(r).memory_tables > 0))
            threads_with_tables++;
    }
    r->table->vector_free(vector);
    return NULL;
}

static void tables_come_back_while_other_lanes_use_the_bases(void **state)
{
    (void)state;
    rig r, lanes[THREADS];
    rig_open(&r, CUDA_PLUGIN, 0);
    emulator()->taken = emulator()->memory;
    common = known_load(&r, SPLUG_BN254, SPLUG_G1, COUNT, SPLUG_LOAD_OFTEN);
    assert_int_equal(rig_info(&r).memory_in_use, 0);
    emulator()->taken = 0;
    pthread_t threads[THREADS];
    for (int i = 0; i < THREADS; i++) {
        lanes[i] = another_lane(&r);
        assert_int_equal(pthread_create(&threads[i], NULL, sum_until_all_see_tables, &lanes[i]), 0);
    }
    for (int i = 0; i < THREADS; i++) {
        pthread_join(threads[i], NULL);
        r.table->lane_destroy(lanes[i].lane);
    }
    assert_int_equal(threads_with_tables, THREADS);
    known_free(&r, &common);
    rig_close(&r);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(failures_and_frees_leave_other_lanes_alone),
        cmocka_unit_test(freed_memory_stays_within_the_budget_on_a_busy_card),
        cmocka_unit_test(describe_answers_during_every_wait),
        cmocka_unit_test(tables_come_back_while_other_lanes_use_the_bases),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
