/* The CPU's screen of long arrays, against bad points that are chosen to hide in sums. */
#include "plugin/cpu/points/screen.h"
#include "plugin/common/points.h"
#include "tools/synthetic/bad_points.h"

#include <setjmp.h>
#include <stdarg.h>
#include <string.h>

#include <cmocka.h>

enum { COUNT = LEAST_SCREENED + 3, FIRST_BAD = 77 };

static const splug_table *table;
static splug_context *context;
static splug_lane *lane;
static uint8_t points[COUNT * MAX_POINT_BYTES];

static void open_plugin(uint64_t budget)
{
    table = splug_get_table(SPLUG_MAJOR);
    const splug_init_args args = {.size = sizeof args, .threads = 2, .budget = budget};
    assert_int_equal(table->init(&args, &context, NULL), SPLUG_OK);
    assert_int_equal(table->lane_create(context, &lane, NULL), SPLUG_OK);
}

static void close_plugin(void)
{
    table->lane_destroy(lane);
    table->destroy(context);
}

/* The generator everywhere, as in a fresh ceremony, with infinity at the start. */
static void fill(const arith_group *g)
{
    memset(points, 0, g->point_bytes);
    for (size_t i = 1; i < COUNT; i++)
        affine_to_bytes(g, points + i * g->point_bytes, &g->generator);
}

static uint64_t screened(const arith_group *g)
{
    return screen_points((cpu_context *)context, g, points, COUNT, &(cpu_progress){0});
}

static uint32_t stay_within_total(void *user, uint64_t done, uint64_t total)
{
    (void)user;
    return done > total;
}

static void expect_refusal(const arith_group *g, uint64_t index)
{
    const splug_points_check_args args = {sizeof args, g->curve->id,      g->id, points, COUNT,
                                          0,           stay_within_total, NULL};
    splug_error error;
    assert_int_equal(screened(g), 0);
    assert_int_equal(points_table.check(lane, &args, &error), SPLUG_BAD_ARGUMENT);
    assert_int_equal(error.index, index);
}

static void good_points_pass_and_each_fault_is_found(void **state)
{
    (void)state;
    const arith_group *g = arith_group_get(SPLUG_BN254, SPLUG_G2);
    open_plugin(0);
    fill(g);
    assert_int_equal(screened(g), COUNT);
    for (point_verdict fault = POINT_OUT_OF_RANGE; fault <= POINT_OUTSIDE_SUBGROUP; fault++) {
        fill(g);
        spoil_point(g, points + (size_t)FIRST_BAD * g->point_bytes, fault);
        expect_refusal(g, FIRST_BAD);
    }
    fill(g);
    spoil_point(g, points + (size_t)(COUNT - 1) * g->point_bytes, POINT_OUTSIDE_SUBGROUP);
    assert_int_equal(screened(g), 0);
    close_plugin();
}

/* (-1, 0) has order 2 on BLS12-377, so two of them cancel whenever they meet. One round would let
 * them through once in 16 tries. */
static void bad_points_that_cancel_are_found(void **state)
{
    (void)state;
    const arith_group *g = arith_group_get(SPLUG_BLS12_377, SPLUG_G1);
    arith_affine tiny = {0};
    field_set_one(g->field, tiny.x);
    field_neg(g->field, tiny.x, tiny.x);
    open_plugin(0);
    fill(g);
    affine_to_bytes(g, points + (size_t)FIRST_BAD * g->point_bytes, &tiny);
    affine_to_bytes(g, points + (size_t)(COUNT - 1) * g->point_bytes, &tiny);
    for (int i = 0; i < 64; i++)
        assert_int_equal(screened(g), 0);
    expect_refusal(g, FIRST_BAD);
    close_plugin();
}

static void without_room_each_point_is_tested(void **state)
{
    (void)state;
    const arith_group *g = arith_group_get(SPLUG_BN254, SPLUG_G2);
    open_plugin(64 << 10);
    fill(g);
    assert_int_equal(screened(g), 0);
    spoil_point(g, points + (size_t)FIRST_BAD * g->point_bytes, POINT_OUTSIDE_SUBGROUP);
    expect_refusal(g, FIRST_BAD);
    close_plugin();
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(good_points_pass_and_each_fault_is_found),
                                       cmocka_unit_test(bad_points_that_cancel_are_found),
                                       cmocka_unit_test(without_room_each_point_is_tested)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
