/* The extension "points" on the emulator, under a budget that makes several chunks. Whichever
 * driver call fails, a result that is reported as good is right and the next call works. However a
 * multiplication ends, it leaves nothing in the plugin's memory. */
#include "arith/point.h"
#include "tests/emulator/emulator.h"
#include "tests/gpu/rig.h"

#include <setjmp.h>
#include <splug_points.h>
#include <stdarg.h>
#include <string.h>

#include <cmocka.h>

enum { COUNT = 70, POINT_BYTES = 64, BUDGET = 80 << 10, FACTOR = 1234567, RATIO = 2 };

typedef uint8_t point_array[COUNT][POINT_BYTES];

/* Point i is G, and its multiple FACTOR * RATIO^i * G. To save time, all but a few in each chunk
 * are infinity. */
static point_array generators, multiples, found;
static const plain_scalar factor = {FACTOR}, ratio = {RATIO};

static int make_points(void **state)
{
    (void)state;
    const arith_group *g = arith_group_get(SPLUG_BN254, SPLUG_G1);
    arith_point p;
    point_from_affine(g, &p, &g->generator);
    point_mul(g, &p, &p, factor);
    for (size_t i = 0; i < COUNT; i++, point_double(g, &p, &p)) {
        if (i % 8 != 1)
            continue;
        affine_to_bytes(g, generators[i], &g->generator);
        point_to_bytes(g, multiples[i], &p);
    }
    return 0;
}

static const splug_points_table *points_in(const rig *r)
{
    return r->table->extension(SPLUG_POINTS_NAME, SPLUG_POINTS_VERSION);
}

static splug_status multiply_found(rig *r, splug_progress_fn progress)
{
    const splug_points_multiply_args args = {.size = sizeof args,
                                             .curve = SPLUG_BN254,
                                             .group = SPLUG_G1,
                                             .input = found,
                                             .output = found,
                                             .count = COUNT,
                                             .factor = factor,
                                             .ratio = ratio,
                                             .flags = SPLUG_POINTS_CHECK_INPUT,
                                             .progress = progress};
    return points_in(r)->multiply(r->lane, &args, &r->error);
}

/* Both calls work in place, so that running any part of one twice would show. */
static splug_status multiply(rig *r)
{
    memcpy(found, generators, sizeof found);
    return multiply_found(r, NULL);
}

/* G + (the multiples) - G */
static splug_status product(rig *r)
{
    memcpy(found, generators, sizeof found);
    const splug_points_term terms[] = {
        {.size = sizeof *terms, .input = multiples, .column_count = COUNT},
        {.size = sizeof *terms,
         .input = generators,
         .column_count = COUNT,
         .flags = SPLUG_POINTS_SUBTRACT}};
    const splug_points_product_args args = {.size = sizeof args,
                                            .curve = SPLUG_BN254,
                                            .group = SPLUG_G1,
                                            .terms = terms,
                                            .term_count = 2,
                                            .addend = found,
                                            .output = found,
                                            .row_count = COUNT};
    return points_in(r)->product(r->lane, &args, &r->error);
}

static uint64_t written_blocks;

/* A block that a call never used holds the emulator's filler throughout, and a wiped one zeros. */
static void count_written(const void *bytes, uint64_t size)
{
    const uint8_t *b = bytes;
    written_blocks += memcmp(b, b + 1, size - 1) != 0;
}

static bool memory_is_wiped(void)
{
    written_blocks = 0;
    emulator_visit_memory(count_written);
    return written_blocks == 0;
}

static void sweep(splug_status (*call)(rig *), bool losing)
{
    emulator_faults *faults = &emulator()->driver;
    unsigned failures = 0;
    for (uint64_t at = 1, calls = 1; at <= calls; at++) {
        rig r;
        rig_open(&r, CUDA_PLUGIN, BUDGET);
        *faults = (emulator_faults){.fail_at = losing ? 0 : at};
        emulator()->lose_at = losing ? at : 0;
        splug_status status = call(&r);
        calls = faults->calls + (status != SPLUG_OK);
        faults->fail_at = emulator()->lose_at = 0;
        failures += status != SPLUG_OK;
        if (status != SPLUG_OK && losing) {
            assert_int_equal(status, SPLUG_DEVICE_LOST);
        } else {
            assert_true(call != multiply || losing || memory_is_wiped());
            assert_int_equal(status == SPLUG_OK ? status : call(&r), SPLUG_OK);
            assert_memory_equal(found, multiples, sizeof found);
        }
        rig_close(&r);
        emulator()->lost = false;
        assert_int_equal(emulator_live_objects(), 0);
    }
    assert_in_range(failures, 40, 1000);
}

static void each_failure_of_a_multiplication(void **state)
{
    (void)state;
    sweep(multiply, false);
    sweep(multiply, true);
}

static void each_failure_of_a_product(void **state)
{
    (void)state;
    sweep(product, false);
    sweep(product, true);
}

static uint32_t cancel_once_begun(void *user, uint64_t done, uint64_t total)
{
    (void)user;
    return done > 0 && done < total;
}

static void a_multiplication_that_ends_early_is_wiped(void **state)
{
    (void)state;
    rig r;
    rig_open(&r, CUDA_PLUGIN, BUDGET);
    memcpy(found, generators, sizeof found);
    assert_int_equal(multiply_found(&r, cancel_once_begun), SPLUG_CANCELLED);
    assert_true(memory_is_wiped());
    found[COUNT / 2][0] ^= 1;
    assert_int_equal(multiply_found(&r, NULL), SPLUG_BAD_ARGUMENT);
    assert_int_equal(r.error.index, COUNT / 2);
    assert_true(memory_is_wiped());

    /* A product is public, which shows that the search does find what a call leaves. */
    assert_int_equal(product(&r), SPLUG_OK);
    assert_false(memory_is_wiped());
    rig_close(&r);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_multiplication_that_ends_early_is_wiped),
                                       cmocka_unit_test(each_failure_of_a_multiplication),
                                       cmocka_unit_test(each_failure_of_a_product)};
    return cmocka_run_group_tests(tests, make_points, NULL);
}
