/* The plan, the two-coset domain and the library call, on the plugin in SNARKPLUG_PLUGIN. */
#include "arith/point.h"
#include "arith/scalar.h"
#include "lib/ceremony/transforms.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <unistd.h>

#include <cmocka.h>

static input_file open_file(const char *path)
{
    input_file input;
    snarkplug_error error;
    assert_int_equal(input_open(&input, &(snarkplug_source){.path = path}, "", UINT64_MAX, &error),
                     SNARKPLUG_OK);
    return input;
}

static const level_range *range_from(const preparation_plan *plan, uint32_t type, uint32_t level)
{
    for (size_t i = 0; i < plan->count; i++)
        if (plan->ranges[i].type == type && plan->ranges[i].first == level)
            return &plan->ranges[i];
    fail_msg("no range of section %u starts at level %u", type, level);
    return plan->ranges;
}

static void check_ranges_tile_the_sections(const preparation_plan *plan, const ptau *file)
{
    size_t seen = 0;
    for (uint32_t type = PTAU_TAU_G1; type <= PTAU_BETA_TAU; type++) {
        const uint32_t top = file->power + (type == PTAU_TAU_G1);
        uint64_t bytes = 0;
        for (uint32_t next = 0; next <= top; seen++) {
            const level_range *range = range_from(plan, type, next);
            next = range->last + 1;
            bytes += range->bytes;
        }
        assert_int_equal(bytes, ((UINT64_C(2) << top) - 1) * ptau_group(file, type)->point_bytes);
    }
    assert_int_equal(seen, plan->count);
}

/* When the last worker ends, if each takes the next range as it becomes free. */
static uint64_t makespan(const preparation_plan *plan, size_t workers)
{
    uint64_t busy[64] = {0}, longest = 0;
    for (size_t i = 0; i < plan->count; i++) {
        uint64_t *first_free = busy;
        for (size_t w = 1; w < workers; w++)
            first_free = busy[w] < *first_free ? &busy[w] : first_free;
        *first_free += plan->ranges[i].cost;
        longest = *first_free > longest ? *first_free : longest;
    }
    return longest;
}

static void plans_cover_the_file_and_divide_it_evenly(void **state)
{
    (void)state;
    static const size_t workers[] = {1, 2, 3, 4, 8, 64};
    for (uint32_t power = 0; power <= PTAU_MAX_POWER; power++) {
        for (size_t i = 0; i < sizeof workers / sizeof *workers; i++) {
            const ptau file = {.curve = arith_curve_get(1 + power % 2), .power = power};
            preparation_plan plan;
            plan_preparation(&plan, &file, workers[i]);
            check_ranges_tile_the_sections(&plan, &file);
            const uint64_t even = plan.cost / workers[i], largest = plan.ranges[0].cost;
            if (power >= 8)
                assert_true(makespan(&plan, workers[i]) <=
                            (even > largest ? even : largest) * 9 / 8);
        }
    }
}

/* The Lagrange basis of a domain is what makes the sum of x^j * L_x equal to tau^j, for each j. */
static void check_two_coset_basis(const ptau *file, const uint8_t *basis, size_t half)
{
    const arith_group *g = &file->curve->g1;
    const arith_field *fr = &file->curve->fr;
    uint64_t root[SCALAR_LIMBS], x[SCALAR_LIMBS], power[SCALAR_LIMBS];
    scalar_root_of_unity(file->curve, root, file->power);
    for (uint64_t j = 0; j < 2 * half; j++) {
        uint8_t weights[32][SPLUG_SCALAR_BYTES], sum[64], infinity[64] = {0};
        for (size_t i = 0; i < 2 * half; i++) {
            if (i % half == 0)
                field_set_u64(fr, x, i ? 25 : 1);
            field_pow(fr, power, x, &j, 1);
            field_to_plain(fr, weights[i], power);
            field_mul(fr, x, x, root);
        }
        arith_point total;
        point_sum_of_multiples(g, &total, basis, weights, 2 * half);
        point_to_bytes(g, sum, &total);
        const uint8_t *powers = file->sections[PTAU_TAU_G1].data;
        assert_memory_equal(sum, j < 2 * half - 1 ? powers + 64 * j : infinity, 64);
    }
}

/* As at power 28: the field is made to run out of roots at the file's power. */
static void the_last_transform_takes_two_cosets(void **state)
{
    input_file input = open_file("tests/fixtures/ptau/bn254_4.ptau");
    snarkplug_error error;
    ptau file;
    assert_int_equal(ptau_read(&file, &input, &error), SNARKPLUG_OK);
    arith_curve short_of_roots = *file.curve;
    short_of_roots.two_adicity = file.power;
    scalar_root_of_unity(file.curve, short_of_roots.root, file.power);
    file.curve = &short_of_roots;

    uint8_t basis[32 * 64];
    const level_range range = {.type = PTAU_TAU_G1, .first = 5, .last = 5, .cost = 1};
    const transform_args args = {
        .file = &file, .ranges = &range, .count = 1, .outputs = (uint8_t *[]){basis}};
    device_group *group = NULL;
    assert_int_equal(transforms_start(*state, &file, &group, &error), SNARKPLUG_OK);
    assert_int_equal(transforms_run(*state, group, 0, &args, &error), SNARKPLUG_OK);
    check_two_coset_basis(&file, basis, 16);
    input_close(&input);
}

typedef struct watcher {
    pthread_t caller;
    uint64_t done, total;
    bool misbehaved;
    bool cancel;
    const char *file_to_touch;
} watcher;

static uint32_t watch(void *user, uint64_t done, uint64_t total)
{
    watcher *w = user;
    w->misbehaved |= !pthread_equal(pthread_self(), w->caller) || done < w->done || done > total;
    w->done = done;
    w->total = total;
    if (w->file_to_touch)
        w->misbehaved |= truncate(w->file_to_touch, 1 << 20) != 0;
    return w->cancel;
}

static snarkplug_status prepare(void **state, snarkplug_source input, const char *output,
                                watcher *w)
{
    w->caller = pthread_self();
    const snarkplug_ptau_args args = {.size = sizeof args,
                                      .input = input,
                                      .output = output,
                                      .progress = watch,
                                      .progress_user = w};
    const snarkplug_status status = snarkplug_ptau_prepare(*state, &args, NULL);
    assert_false(w->misbehaved);
    return status;
}

static void a_cancel_leaves_nothing_and_the_engine_goes_on(void **state)
{
    char path[] = "/tmp/snarkplug-test-XXXXXX";
    close(mkstemp(path));
    unlink(path);
    input_file input = open_file("tests/fixtures/ptau/bn254_4.ptau");
    const snarkplug_source buffer = {.data = input.data, .bytes = input.size};
    assert_int_equal(prepare(state, buffer, path, &(watcher){.cancel = true}), SNARKPLUG_CANCELLED);
    assert_int_not_equal(access(path, F_OK), 0);

    watcher w = {0};
    assert_int_equal(prepare(state, buffer, path, &w), SNARKPLUG_OK);
    assert_true(w.total > 0 && w.done == w.total);
    input_file made = open_file(path);
    input_file expected = open_file("tests/fixtures/ptau/bn254_4.prepared.ptau");
    assert_int_equal(made.size, expected.size);
    assert_memory_equal(made.data, expected.data, expected.size);
    input_close(&made);
    input_close(&expected);
    input_close(&input);

    assert_int_equal(prepare(state, (snarkplug_source){.path = path}, "/dev/null",
                             &(watcher){.file_to_touch = path}),
                     SNARKPLUG_FILE_CHANGED);
    unlink(path);
}

static void missing_arguments_are_refused(void **state)
{
    const snarkplug_source input = {.path = "tests/fixtures/ptau/bn254_4.ptau"};
    assert_int_equal(snarkplug_ptau_prepare(*state, NULL, NULL), SNARKPLUG_BAD_ARGUMENT);
    assert_int_equal(prepare(state, input, NULL, &(watcher){0}), SNARKPLUG_BAD_ARGUMENT);
    assert_int_equal(prepare(state, (snarkplug_source){0}, "/dev/null", &(watcher){0}),
                     SNARKPLUG_BAD_ARGUMENT);
    assert_int_equal(prepare(&(void *){NULL}, input, "/dev/null", &(watcher){0}),
                     SNARKPLUG_BAD_ARGUMENT);
}

static int open_engine(void **state)
{
    return (int)snarkplug_engine_open(NULL, (snarkplug_engine **)state, NULL);
}

static int close_engine(void **state)
{
    snarkplug_engine_close(*state);
    return 0;
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(plans_cover_the_file_and_divide_it_evenly),
        cmocka_unit_test(the_last_transform_takes_two_cosets),
        cmocka_unit_test(a_cancel_leaves_nothing_and_the_engine_goes_on),
        cmocka_unit_test(missing_arguments_are_refused),
    };
    return cmocka_run_group_tests(tests, open_engine, close_engine);
}
