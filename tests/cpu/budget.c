/* Budgets and thread counts change the plans, and must not change the results. */
#include "arith/point.h"
#include "arith/scalar.h"

#include <setjmp.h>
#include <splug_estimate.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

/* Several blocks of scalars, and a transform of two passes. */
enum { LOG2_COUNT = 13, COUNT = 1 << LOG2_COUNT, POINT_BYTES = 64, CURVE = SPLUG_BN254 };

static const splug_table *table;
static const arith_group *group;
static splug_error error;

/* Point i is (i + 1) times the generator. */
static uint8_t points[COUNT][POINT_BYTES];
static uint64_t scalars[COUNT][SCALAR_LIMBS];

#define OK(call)                                                                                   \
    do {                                                                                           \
        if ((call) != SPLUG_OK)                                                                    \
            fail_msg("%s", error.text);                                                            \
    } while (0)

static int make_inputs(void **state)
{
    (void)state;
    table = splug_get_table(SPLUG_MAJOR);
    group = arith_group_get(CURVE, SPLUG_G1);
    affine_to_bytes(group, points[0], &group->generator);
    for (size_t have = 1; have < COUNT; have *= 2)
        points_add_bytes(group, points[have], points[0], points[have - 1], 0, have);
    field_set_u64(&group->curve->fr, scalars[0], 7);
    for (size_t i = 1; i < COUNT; i++)
        field_square(&group->curve->fr, scalars[i], scalars[i - 1]);
    return 0;
}

typedef struct budget_fixture {
    splug_context *context;
    splug_lane *lane;
} budget_fixture;

static budget_fixture open_session(unsigned threads, uint64_t budget)
{
    budget_fixture s;
    const splug_init_args args = {.size = sizeof args, .threads = threads, .budget = budget};
    OK(table->init(&args, &s.context, &error));
    OK(table->lane_create(s.context, &s.lane, &error));
    return s;
}

/* Returns the peak. */
static uint64_t close_session(budget_fixture s)
{
    splug_info info = {.size = sizeof info};
    table->lane_destroy(s.lane);
    OK(table->trim(s.context, 0, &error));
    OK(table->describe(s.context, 0, &info, &error));
    assert_int_equal(info.memory_in_use, 0);
    assert_in_range(info.memory_peak, 1, info.budget);
    table->destroy(s.context);
    return info.memory_peak;
}

static void plain_root(uint64_t *root, unsigned log2_order)
{
    scalar_root_of_unity(group->curve, root, log2_order);
    field_to_plain(&group->curve->fr, root, root);
}

static const splug_base_set base_set = {
    .size = sizeof base_set, .group = SPLUG_G1, .points = points, .count = COUNT};
static const splug_bases_args bases_args = {sizeof bases_args, CURVE, SPLUG_LOAD_BORROW, &base_set,
                                            1};

/* Sums the quotient over the points, and checks that against its scalars. */
static uint64_t prove(budget_fixture s, uint64_t quotient[COUNT][SCALAR_LIMBS])
{
    splug_bases *bases;
    splug_vector *v[2];
    OK(table->bases_load(s.context, &bases_args, &bases, &error));
    for (int i = 0; i < 2; i++) {
        const splug_vector_args shape = {sizeof shape, SPLUG_SCALARS, CURVE, COUNT};
        OK(table->vector_create(s.lane, &shape, &v[i], &error));
        const splug_write_args write = {
            .size = sizeof write, .vector = v[i], .count = COUNT, .source = scalars};
        OK(table->write(s.lane, &write, &error));
    }
    uint64_t root[SCALAR_LIMBS];
    plain_root(root, LOG2_COUNT);
    const splug_quotient_args args = {sizeof args, v[0],       v[1],       NULL, v[0],
                                      root,        scalars[1], LOG2_COUNT, 0};
    OK(table->quotient(s.lane, &args, &error));
    const splug_read_args read = {
        .size = sizeof read, .vector = v[0], .count = COUNT, .target = quotient};
    OK(table->read(s.lane, &read, &error));
    uint8_t sum[POINT_BYTES];
    const splug_msm_term term = {sizeof term, bases, 0, v[0], 0, COUNT};
    const splug_msm_job job = {sizeof job, CURVE, SPLUG_G1, &term, 1, sum};
    OK(table->msm(s.lane, &(splug_msm_args){sizeof(splug_msm_args), &job, 1, NULL, NULL}, &error));

    uint64_t tail[SCALAR_LIMBS] = {0};
    uint64_t logarithm[SCALAR_LIMBS] = {0};
    for (size_t i = COUNT; i-- > 0;) {
        field_add(&group->curve->fr, tail, tail, quotient[i]);
        field_add(&group->curve->fr, logarithm, logarithm, tail);
    }
    arith_point expected;
    uint8_t expected_bytes[POINT_BYTES];
    point_sum_of_multiples(group, &expected, points, logarithm, 1);
    point_to_bytes(group, expected_bytes, &expected);
    assert_memory_equal(sum, expected_bytes, POINT_BYTES);
    table->vector_free(v[0]);
    table->vector_free(v[1]);
    table->bases_free(bases);
    return close_session(s);
}

static void the_estimates_are_enough_and_close(void **state)
{
    (void)state;
    const splug_estimate_table *estimates =
        table->extension(SPLUG_ESTIMATE_NAME, SPLUG_ESTIMATE_VERSION);
    const splug_estimate_args args = {.size = sizeof args,
                                      .bases = &bases_args,
                                      .vector_scalars = 2 * COUNT,
                                      .log2_domain = LOG2_COUNT};
    splug_estimate need = {.size = sizeof need};
    OK(estimates->estimate(&args, &need, &error));
    static uint64_t roomy[COUNT][SCALAR_LIMBS];
    static uint64_t tight[COUNT][SCALAR_LIMBS];
    assert_in_range(prove(open_session(0, 0), roomy), need.preferred * 9 / 10, need.preferred);
    assert_in_range(prove(open_session(40, need.least), tight), need.least * 9 / 10, need.least);
    assert_memory_equal(roomy, tight, sizeof roomy);
}

/* There are more threads than windows, so they must share them. */
static void threads_share_windows(void **state)
{
    (void)state;
    static uint64_t quotient[COUNT][SCALAR_LIMBS];
    prove(open_session(40, 0), quotient);
}

/* Few inputs are finite, which keeps the early stages cheap. */
static void transform(budget_fixture s, uint32_t direction, const void *shift, void *output)
{
    enum { LOG2_SIZE = 10, FINITE = 5 };
    uint64_t root[SCALAR_LIMBS];
    plain_root(root, LOG2_SIZE - (shift != NULL));
    const splug_fft_job job = {sizeof job, CURVE, SPLUG_G1,  points,    FINITE, output,
                               root,       shift, LOG2_SIZE, direction, 0};
    OK(table->group_fft(s.lane,
                        &(splug_group_fft_args){sizeof(splug_group_fft_args), &job, 1, NULL, NULL},
                        &error));
    close_session(s);
}

static void a_transform_over_the_budget_runs_in_tiles(void **state)
{
    (void)state;
    static uint8_t whole[1024][POINT_BYTES];
    static uint8_t tiled[1024][POINT_BYTES];
    transform(open_session(2, 0), SPLUG_INVERSE, NULL, whole);
    transform(open_session(2, sizeof whole / 2 - 1), SPLUG_INVERSE, NULL, tiled);
    assert_memory_equal(whole, tiled, sizeof whole);
    transform(open_session(2, 0), SPLUG_FORWARD, scalars[1], whole);
    transform(open_session(2, sizeof whole / 2 - 1), SPLUG_FORWARD, scalars[1], tiled);
    assert_memory_equal(whole, tiled, sizeof whole);
}

static void an_unknown_path_is_refused(void **state)
{
    (void)state;
    splug_context *context;
    setenv("SNARKPLUG_CPU", "abacus", 1);
    assert_int_equal(table->init(NULL, &context, &error), SPLUG_UNSUPPORTED);
    assert_non_null(strstr(error.text, "SNARKPLUG_CPU"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_estimates_are_enough_and_close),
        cmocka_unit_test(threads_share_windows),
        cmocka_unit_test(a_transform_over_the_budget_runs_in_tiles),
        cmocka_unit_test(an_unknown_path_is_refused),
    };
    return cmocka_run_group_tests(tests, make_inputs, NULL);
}
