/* How tables, workspace and bases give way to each other, on the emulator. */
#include "tests/emulator/emulator.h"
#include "tests/gpu/rig.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

enum { FEW = 48, MANY = 8192, POINT_BYTES = 64, KIB = 1024 };

static plain_scalar scalars[MANY];

/* A few wide scalars reach every level of a table; a few small ones reach every slice. */
static int draw_scalars(void **state)
{
    (void)state;
    srandom(7);
    for (size_t i = 0; i < MANY; i++)
        if (i < FEW / 4)
            for (size_t k = 0; k < SCALAR_LIMBS; k++)
                scalars[i][k] = (uint64_t)random() << 30 ^ (uint64_t)random();
        else if (i % 37 == 0)
            scalars[i][0] = (uint64_t)random() % 256;
    return 0;
}

static void sum(rig *r, const known_bases *bases, size_t count)
{
    splug_vector *vector = rig_vector(r, SPLUG_BN254, scalars, count);
    rig_require(r, known_sum(r, bases, vector, scalars, count));
    r->table->vector_free(vector);
}

static void trim(rig *r, uint64_t keep)
{
    rig_require(r, r->table->trim(r->context, keep, &r->error));
}

static void sums_stay_right_as_a_table_thins_to_nothing(void **state)
{
    (void)state;
    rig r;
    rig_open(&r, CUDA_PLUGIN, 0);
    known_bases bases = known_load(&r, SPLUG_BN254, SPLUG_G1, FEW, SPLUG_LOAD_OFTEN);
    unsigned steps = 0;
    for (uint64_t tables; (tables = rig_info(&r).memory_tables) > 0; steps++) {
        sum(&r, &bases, FEW);
        trim(&r, rig_info(&r).memory_in_use - 1);
        assert_true(rig_info(&r).memory_tables < tables);
    }
    assert_true(steps >= 4);
    sum(&r, &bases, FEW);
    known_free(&r, &bases);
    rig_close(&r);
}

static void bases_leave_the_card_and_come_back(void **state)
{
    (void)state;
    for (uint32_t flags = 0; flags <= SPLUG_LOAD_BORROW; flags++) {
        rig r;
        rig_open(&r, CUDA_PLUGIN, 0);
        known_bases bases = known_load(&r, SPLUG_BN254, SPLUG_G1, MANY, flags);
        sum(&r, &bases, MANY);
        const uint64_t in_use = rig_info(&r).memory_in_use;
        trim(&r, 0);
        assert_int_equal(emulator()->in_use[0], 0);
        sum(&r, &bases, MANY);
        assert_int_equal(rig_info(&r).memory_in_use, in_use);
        known_free(&r, &bases);
        rig_close(&r);
    }
}

static void bases_larger_than_the_budget_are_streamed(void **state)
{
    (void)state;
    const uint64_t budget = MANY * POINT_BYTES;
    for (uint32_t flags = 0; flags <= SPLUG_LOAD_BORROW; flags++) {
        rig r;
        emulator()->peak[0] = 0;
        rig_open(&r, CUDA_PLUGIN, budget);
        known_bases bases = known_load(&r, SPLUG_BN254, SPLUG_G1, MANY, flags | SPLUG_LOAD_OFTEN);
        assert_int_equal(rig_info(&r).memory_in_use, 0);
        sum(&r, &bases, MANY);
        assert_in_range(emulator()->peak[0], 1, budget);
        known_free(&r, &bases);
        rig_close(&r);
    }
}

static void too_small_a_budget_says_what_is_needed(void **state)
{
    (void)state;
    rig r;
    rig_open(&r, CUDA_PLUGIN, 8 * KIB);
    known_bases bases = known_load(&r, SPLUG_BN254, SPLUG_G1, FEW, 0);
    splug_vector *vector = rig_vector(&r, SPLUG_BN254, scalars, FEW);
    assert_int_equal(known_sum(&r, &bases, vector, scalars, FEW), SPLUG_OUT_OF_MEMORY);
    assert_non_null(strstr(r.error.text, "at least"));
    assert_int_equal(known_sum(&r, &bases, vector, scalars, 0), SPLUG_OK);
    r.table->vector_free(vector);
    known_free(&r, &bases);
    rig_close(&r);
}

static void a_second_key_gets_room_from_the_first_ones_tables(void **state)
{
    (void)state;
    rig r;
    rig_open(&r, CUDA_PLUGIN, 160 * KIB);
    known_bases first = known_load(&r, SPLUG_BN254, SPLUG_G1, FEW, SPLUG_LOAD_OFTEN);
    const uint64_t alone = rig_info(&r).memory_tables;
    known_bases second = known_load(&r, SPLUG_BN254, SPLUG_G1, FEW, SPLUG_LOAD_OFTEN);
    const uint64_t both = rig_info(&r).memory_tables;
    known_free(&r, &first);
    const uint64_t of_second = rig_info(&r).memory_tables;
    assert_true(of_second > 0);
    assert_in_range(both - of_second, 1, alone - 1);
    sum(&r, &second, FEW);
    known_free(&r, &second);
    rig_close(&r);
}

static void tables_that_gave_way_come_back_when_there_is_room(void **state)
{
    (void)state;
    rig r;
    rig_open(&r, CUDA_PLUGIN, 256 * KIB);
    known_bases bases = known_load(&r, SPLUG_BN254, SPLUG_G1, FEW, SPLUG_LOAD_OFTEN);
    const uint64_t whole = rig_info(&r).memory_tables;
    for (uint64_t left = 8 * KIB; left <= 64 * KIB; left *= 8) {
        const size_t count = (256 * KIB - left) / sizeof(plain_scalar);
        splug_vector *large = rig_vector(&r, SPLUG_BN254, scalars, count);
        assert_true(rig_info(&r).memory_tables < whole);
        r.table->vector_free(large);

        /* The second time it is put off by one call. */
        if (left > 8 * KIB) {
            sum(&r, &bases, FEW);
            assert_true(rig_info(&r).memory_tables < whole);
        }
        sum(&r, &bases, FEW);
        assert_int_equal(rig_info(&r).memory_tables, whole);
    }
    trim(&r, 0);
    for (int i = 0; i < 5; i++)
        sum(&r, &bases, FEW);
    assert_int_equal(rig_info(&r).memory_tables, 0);
    known_free(&r, &bases);
    rig_close(&r);
}

static void tables_wait_for_the_memory_that_others_took(void **state)
{
    (void)state;
    emulator_controls *card = emulator();
    rig r;
    rig_open(&r, CUDA_PLUGIN, 2048 * KIB);
    card->taken = card->memory - 16 * KIB;
    known_bases bases = known_load(&r, SPLUG_BN254, SPLUG_G1, FEW, SPLUG_LOAD_OFTEN);
    card->taken = card->memory - 384 * KIB; /* Room for a sum, but not for the reserve too. */
    sum(&r, &bases, FEW);
    assert_int_equal(rig_info(&r).memory_tables, 0);
    card->taken = 0;
    sum(&r, &bases, FEW);
    assert_true(rig_info(&r).memory_tables > 0);
    known_free(&r, &bases);
    rig_close(&r);
}

static void the_page_cache_does_not_shrink_an_integrated_cards_budget(void **state)
{
    (void)state;
    emulator_controls *card = emulator();
    const uint64_t memory = card->memory;
    card->memory = 4096 * KIB;
    card->page_cache = card->memory - 8 * KIB;
    card->integrated = true;
    rig r;
    rig_open(&r, CUDA_PLUGIN, 0);
    assert_int_equal(rig_info(&r).budget, 3072 * KIB);
    rig_close(&r);
    card->memory = memory;
    card->page_cache = 0;
    card->integrated = false;
}

static void memory_taken_by_others_gives_a_leaner_plan_then_an_error(void **state)
{
    (void)state;
    emulator_controls *card = emulator();
    rig r;
    rig_open(&r, CUDA_PLUGIN, 0);
    known_bases bases = known_load(&r, SPLUG_BN254, SPLUG_G1, MANY, 0);
    splug_vector *vector = rig_vector(&r, SPLUG_BN254, scalars, MANY);
    card->taken = card->memory - card->in_use[0] - 256 * KIB;
    assert_int_equal(known_sum(&r, &bases, vector, scalars, MANY), SPLUG_OK);
    trim(&r, 0);
    card->taken = card->memory - card->in_use[0];
    assert_int_equal(known_sum(&r, &bases, vector, scalars, MANY), SPLUG_OUT_OF_MEMORY);
    card->taken = 0;
    assert_int_equal(known_sum(&r, &bases, vector, scalars, MANY), SPLUG_OK);
    r.table->vector_free(vector);
    known_free(&r, &bases);
    rig_close(&r);
}

static void a_warm_sum_allocates_nothing(void **state)
{
    (void)state;
    rig r;
    rig_open(&r, CUDA_PLUGIN, 0);
    known_bases bases = known_load(&r, SPLUG_BN254, SPLUG_G1, FEW, SPLUG_LOAD_OFTEN);
    splug_vector *vector = rig_vector(&r, SPLUG_BN254, scalars, FEW);
    rig_require(&r, known_sum(&r, &bases, vector, scalars, FEW));
    const uint64_t allocations = emulator()->allocations;
    rig_require(&r, known_sum(&r, &bases, vector, scalars, FEW));
    assert_int_equal(emulator()->allocations, allocations);
    r.table->vector_free(vector);
    known_free(&r, &bases);
    rig_close(&r);
}

static unsigned blocks_freed, blocks_left_dirty;

static void inspect_freed(const void *bytes, uint64_t size)
{
    blocks_freed++;
    blocks_left_dirty += *(const char *)bytes || memcmp(bytes, (const char *)bytes + 1, size - 1);
}

static void scalars_digits_and_sums_are_wiped(void **state)
{
    (void)state;
    rig r;
    rig_open(&r, CUDA_PLUGIN, 0);
    known_bases bases = known_load(&r, SPLUG_BN254, SPLUG_G1, FEW, 0);
    emulator()->on_free = inspect_freed;
    sum(&r, &bases, FEW);
    r.table->lane_destroy(r.lane);
    r.lane = NULL;
    emulator()->on_free = NULL;

    /* The vector, the workspace, the staging buffers and the sums. */
    assert_true(blocks_freed >= 4);
    assert_int_equal(blocks_left_dirty, 0);
    known_free(&r, &bases);
    rig_close(&r);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sums_stay_right_as_a_table_thins_to_nothing),
        cmocka_unit_test(bases_leave_the_card_and_come_back),
        cmocka_unit_test(bases_larger_than_the_budget_are_streamed),
        cmocka_unit_test(too_small_a_budget_says_what_is_needed),
        cmocka_unit_test(a_second_key_gets_room_from_the_first_ones_tables),
        cmocka_unit_test(tables_that_gave_way_come_back_when_there_is_room),
        cmocka_unit_test(tables_wait_for_the_memory_that_others_took),
        cmocka_unit_test(the_page_cache_does_not_shrink_an_integrated_cards_budget),
        cmocka_unit_test(memory_taken_by_others_gives_a_leaner_plan_then_an_error),
        cmocka_unit_test(a_warm_sum_allocates_nothing),
        cmocka_unit_test(scalars_digits_and_sums_are_wiped),
    };
    return cmocka_run_group_tests(tests, draw_scalars, NULL);
}
