/* The extension "cancel": each call that it covers asks, stops, and leaves the lane sound. */
#include "arith/scalar.h"

#include <setjmp.h>
#include <splug_cancel.h>
#include <splug_derivative.h>
#include <stdarg.h>
#include <string.h>
#include <unistd.h>

#include <cmocka.h>

/* Several tasks in each call. */
enum { LOG2_COUNT = 16, COUNT = 1 << LOG2_COUNT, CURVE = SPLUG_BN254 };
enum { CREATE, WRITE, GATHER, QUOTIENT, DERIVATIVE, CALLS };

static const splug_table *table;
static splug_lane *lane;
static splug_vector *vectors[3];
static splug_matrix *identity;
static uint64_t scalars[COUNT][SCALAR_LIMBS], found[COUNT][SCALAR_LIMBS];

static splug_status call(int which)
{
    uint64_t root[SCALAR_LIMBS];
    const uint64_t shift[SCALAR_LIMBS] = {5};
    scalar_root_of_unity(arith_curve_get(CURVE), root, LOG2_COUNT);
    field_to_plain(&arith_curve_get(CURVE)->fr, root, root);
    const splug_vector_args sized = {sizeof sized, SPLUG_SCALARS, CURVE, 4 * (uint64_t)COUNT};
    const splug_write_args write = {sizeof write, vectors[0], 0, COUNT, scalars, SPLUG_PLAIN, 0};
    const splug_gather_args gather = {sizeof gather, identity, vectors[0], vectors[1]};
    const splug_quotient_args quotient = {
        sizeof quotient, vectors[0], vectors[2], NULL, vectors[0], root, shift, LOG2_COUNT, 0};
    const splug_derivative_args derivative = {
        sizeof derivative, vectors[0], vectors[2], vectors[0], root, LOG2_COUNT, 0};
    const splug_derivative_table *extension =
        table->extension(SPLUG_DERIVATIVE_NAME, SPLUG_DERIVATIVE_VERSION);
    splug_vector *made = NULL;
    const splug_status status = which == CREATE   ? table->vector_create(lane, &sized, &made, NULL)
                                : which == WRITE  ? table->write(lane, &write, NULL)
                                : which == GATHER ? table->gather(lane, &gather, NULL)
                                : which == QUOTIENT
                                    ? table->quotient(lane, &quotient, NULL)
                                    : extension->derivative(lane, &derivative, NULL);
    table->vector_free(made);
    return status;
}

static void load_identity(splug_context *context)
{
    static uint64_t starts[COUNT + 1], ones[COUNT][SCALAR_LIMBS];
    static uint32_t columns[COUNT];
    for (uint32_t i = 0; i < COUNT; i++) {
        starts[i + 1] = scalars[i][0] = i + 1;
        columns[i] = i;
        ones[i][0] = 1;
    }
    const splug_matrix_args args = {.size = sizeof args,
                                    .curve = CURVE,
                                    .row_count = COUNT,
                                    .column_count = COUNT,
                                    .record_count = COUNT,
                                    .row_starts = starts,
                                    .columns = columns,
                                    .coefficients = ones};
    assert_int_equal(table->matrix_load(context, &args, &identity, NULL), SPLUG_OK);
}

static uint32_t count_and_cancel(void *calls, uint64_t done, uint64_t total)
{
    assert_true(done == 0 && total == 1);
    ++*(int *)calls;
    return 1;
}

static void each_call_can_be_cancelled(void **state)
{
    (void)state;
    table = splug_get_table(SPLUG_MAJOR);
    const splug_cancel_table *cancel = table->extension(SPLUG_CANCEL_NAME, SPLUG_CANCEL_VERSION);
    splug_context *context = NULL;
    const splug_init_args args = {.size = sizeof args, .threads = 1};
    assert_int_equal(table->init(&args, &context, NULL), SPLUG_OK);
    assert_int_equal(table->lane_create(context, &lane, NULL), SPLUG_OK);
    const splug_vector_args sized = {sizeof sized, SPLUG_SCALARS, CURVE, COUNT};
    for (int i = 0; i < 3; i++)
        assert_int_equal(table->vector_create(lane, &sized, &vectors[i], NULL), SPLUG_OK);
    load_identity(context);
    assert_int_equal(cancel->watch(NULL, NULL, NULL, NULL), SPLUG_BAD_ARGUMENT);

    for (int which = 0; which < CALLS; which++) {
        int calls = 0;
        assert_int_equal(cancel->watch(lane, count_and_cancel, &calls, NULL), SPLUG_OK);
        assert_int_equal(call(which), SPLUG_CANCELLED);
        /* The watch lasts, and asks again once its interval has passed. */
        usleep(60000);
        assert_int_equal(call(which), SPLUG_CANCELLED);
        assert_int_equal(cancel->watch(lane, NULL, NULL, NULL), SPLUG_OK);
        assert_int_equal(call(which), SPLUG_OK);
        assert_int_equal(calls, 2);
    }
    const splug_read_args read = {sizeof read, vectors[1], 0, COUNT, found, SPLUG_PLAIN, 0};
    assert_int_equal(table->read(lane, &read, NULL), SPLUG_OK);
    assert_memory_equal(found, scalars, sizeof found);

    for (int i = 0; i < 3; i++)
        table->vector_free(vectors[i]);
    table->matrix_free(identity);
    table->lane_destroy(lane);
    /* Nothing that was derived from the lane's scalars outlasts it. */
    splug_info info = {.size = sizeof info};
    assert_int_equal(table->describe(context, 0, &info, NULL), SPLUG_OK);
    assert_int_equal(info.memory_in_use, 0);
    table->destroy(context);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(each_call_can_be_cancelled)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
