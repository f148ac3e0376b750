/* The calls of snarkplug_ceremony.h, and those parts behind them that no small file reaches. The
 * plugin is SNARKPLUG_PLUGIN's. */
#include "arith/scalar.h"
#include "lib/ceremony/challenge.h"
#include "lib/ceremony/lagrange.h"
#include "lib/ceremony/scaling.h"
#include "lib/ceremony/transforms.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include <cmocka.h>

#define POWERS "tests/fixtures/ptau/bn254_4.prepared.ptau"
#define CIRCUIT "tests/fixtures/formats/cubic.r1cs"
#define INITIAL "tests/fixtures/formats/initial.zkey"
#define CONTRIBUTED "tests/fixtures/formats/contributed.zkey"

static snarkplug_error error;
static char folder[] = "/tmp/snarkplug-test-XXXXXX", output[64];

static void our_blake2b_is_libsodiums_however_the_input_is_cut(void **state)
{
    (void)state;
    uint8_t data[700], ours[HASH_BYTES], theirs[HASH_BYTES];
    for (size_t i = 0; i < sizeof data; i++)
        data[i] = (uint8_t)(i * i + i / 7);
    for (size_t length = 0; length <= sizeof data; length++) {
        for (size_t cut = 0; cut <= length; cut += 64) {
            saved_hash h;
            blake2b_start(&h);
            blake2b_add(&h, data, cut);
            blake2b_add(&h, data + cut, length - cut);
            blake2b_finish(&h, ours);
            crypto_generichash_blake2b(theirs, sizeof theirs, data, length, NULL, 0);
            assert_memory_equal(ours, theirs, sizeof ours);
        }
    }
}

static bool top_level_agrees(snarkplug_engine *engine, const ptau *file)
{
    static weighted_sum storage[MAX_PTAU_SUMS];
    sum_list list = sum_list_in(storage);
    section_sums sums;
    uint64_t z[SCALAR_LIMBS];
    step s;
    step_begin(&s, engine, (progress_hook){0});
    assert_int_equal(draw_challenge(&file->curve->fr, z, &error), SNARKPLUG_OK);
    section_sums_add(&sums, &list, file, PTAU_TAU_G1, z, true);
    const snarkplug_status status = step_run(&s, (step_tasks){0}, sum_list_jobs(&s, &list), &error);
    assert_int_equal(step_end(&s, status, &error), SNARKPLUG_OK);
    uint32_t level = 0;
    const bool agrees = section_sums_agree(&sums, &level);
    assert_int_equal(level, file->power + 1 + agrees);
    return agrees;
}

/* As at power 28: the field is made to run out of roots at the file's power. */
static void a_level_of_two_cosets_is_checked(void **state)
{
    input_file input;
    ptau file;
    assert_int_equal(container_open(&input, &(snarkplug_source){.path = POWERS}, "", &error), 0);
    assert_int_equal(ptau_read(&file, &input, &error), SNARKPLUG_OK);
    arith_curve short_of_roots = *file.curve;
    short_of_roots.two_adicity = file.power;
    scalar_root_of_unity(file.curve, short_of_roots.root, file.power);
    file.curve = &short_of_roots;
    assert_false(top_level_agrees(*state, &file));

    uint8_t bases[63 * 64];
    const level_range range = {.type = PTAU_TAU_G1, .first = 0, .last = 5, .cost = 1};
    const transform_args args = {
        .file = &file, .ranges = &range, .count = 1, .outputs = (uint8_t *[]){bases}};
    device_group *group = NULL;
    assert_int_equal(transforms_start(*state, &file, &group, &error), SNARKPLUG_OK);
    assert_int_equal(transforms_run(*state, group, 0, &args, &error), SNARKPLUG_OK);
    file.sections[PTAU_TAU_G1 + PTAU_TO_LAGRANGE].data = bases;
    assert_true(top_level_agrees(*state, &file));
    input_close(&input);
}

static void buffers_past_the_heaps_limit_lie_in_a_file(void **state)
{
    step s;
    uint8_t *small = NULL, *more = NULL;
    step_begin(&s, *state, (progress_hook){0});
    assert_int_equal(step_allocate(&s, 1000, (void *)&small, &error), SNARKPLUG_OK);
    s.heap_bytes = UINT64_C(2) << 30;
    assert_int_equal(step_allocate(&s, 1000, (void *)&more, &error), SNARKPLUG_OK);
    assert_true(!s.buffers[0].in_file && s.buffers[1].in_file);
    small[0] = more[0] = 7;
    s.last_shed = 0;
    assert_int_equal(step_poll(&s, &error), SNARKPLUG_OK);
    assert_true(small[0] == 7 && more[0] == 7 && more[999] == 0);
    step_end(&s, SNARKPLUG_OK, &error);
}

static const splug_table *real_table;
static uint8_t changing_points[64][64];

/* The first sum begins with this call, after the points have been checked and multiplied. */
static splug_status change_a_point_and_create(splug_lane *lane, const splug_vector_args *args,
                                              splug_vector **vector, splug_error *cause)
{
    changing_points[5][0] = (uint8_t)~changing_points[0][0];
    return real_table->vector_create(lane, args, vector, cause);
}

static void a_point_that_changes_after_its_check_meets_no_secret(void **state)
{
    const arith_curve *curve = arith_curve_get(SPLUG_BN254);
    uint8_t multiples[64][64];
    for (int i = 0; i < 64; i++)
        affine_to_bytes(&curve->g1, changing_points[i], &curve->g1.generator);
    scaling doubling = {.input = {.group = &curve->g1, .points = *changing_points, .count = 64},
                        .output = *multiples};
    field_set_u64(&curve->fr, doubling.factors.first, 2);
    field_set_one(&curve->fr, doubling.factors.ratio);

    step s;
    device_group *group = NULL;
    step_begin(&s, *state, (progress_hook){0});
    assert_int_equal(step_start_devices(&s, &group, &error), SNARKPLUG_OK);
    real_table = group->devices->table;
    splug_table table = *real_table;
    table.vector_create = change_a_point_and_create;
    group->devices->table = &table;
    const snarkplug_status status =
        step_run(&s, (step_tasks){0}, scaling_jobs(&s, &(scaling_list){&doubling, 1}), &error);
    group->devices->table = real_table;
    assert_int_equal(step_end(&s, status, &error), SNARKPLUG_OK);
    assert_memory_not_equal(changing_points[5], changing_points[0], 64);
    assert_memory_equal(multiples[5], multiples[0], 64);
}

/* ---- The public calls ------------------------------------------------------------------- */

enum { NEW, PTAU_CONTRIBUTE, PTAU_VERIFY, TRUNCATE, SETUP, ZKEY_CONTRIBUTE, ZKEY_VERIFY, CALLS };

typedef struct watcher {
    pthread_t caller;
    uint64_t done, total;
    bool misbehaved;
    enum { LET_RUN, CANCEL_AT_ONCE, CANCEL_AT_THE_END } wish;
} watcher;

static uint32_t watch(void *user, uint64_t done, uint64_t total)
{
    watcher *w = user;
    w->misbehaved |= !pthread_equal(pthread_self(), w->caller) || done < w->done || done > total;
    w->done = done;
    w->total = total;
    return w->wish == CANCEL_AT_ONCE || (w->wish == CANCEL_AT_THE_END && done == total);
}

#define ARGS(type, ...)                                                                            \
    &(type)                                                                                        \
    {                                                                                              \
        .size = sizeof(type), .progress = watch, .progress_user = w, __VA_ARGS__                   \
    }

static snarkplug_status make_call(snarkplug_engine *e, int call, watcher *w,
                                  snarkplug_transcript **t)
{
    const snarkplug_source powers = {.path = POWERS}, circuit = {.path = CIRCUIT};
    char prefix[sizeof output];
    snprintf(prefix, sizeof prefix, "%s/", folder);
    w->caller = pthread_self();
    switch (call) {
    case NEW:
        return snarkplug_ptau_new(
            e,
            ARGS(snarkplug_ptau_new_args, .curve = SNARKPLUG_BN254, .power = 2, .output = output),
            t, &error);
    case PTAU_CONTRIBUTE:
        return snarkplug_ptau_contribute(
            e, ARGS(snarkplug_contribute_args, .input = powers, .output = output), t, &error);
    case PTAU_VERIFY:
        return snarkplug_ptau_verify(e, ARGS(snarkplug_ptau_verify_args, .ptau = powers), t,
                                     &error);
    case TRUNCATE:
        return snarkplug_ptau_truncate(e,
                                       ARGS(snarkplug_ptau_truncate_args, .input = powers,
                                            .output_prefix = prefix, .power = 2),
                                       t, &error);
    case SETUP:
        return snarkplug_groth16_setup(
            e, ARGS(snarkplug_setup_args, .r1cs = circuit, .ptau = powers, .output = output), t,
            &error);
    case ZKEY_CONTRIBUTE:
        return snarkplug_zkey_contribute(
            e, ARGS(snarkplug_contribute_args, .input.path = INITIAL, .output = output), t, &error);
    default:
        return snarkplug_zkey_verify(e,
                                     ARGS(snarkplug_zkey_verify_args, .zkey.path = CONTRIBUTED,
                                          .ptau = powers, .r1cs = circuit),
                                     t, &error);
    }
}

static void every_call_reports_progress_and_can_be_cancelled(void **state)
{
    static const uint64_t contributions[CALLS] = {0, 2, 1, 1, 0, 1, 2};
    for (int call = 0; call < CALLS; call++) {
        snarkplug_transcript *t = NULL;
        watcher w = {0};
        assert_int_equal(make_call(*state, call, &w, &t), SNARKPLUG_OK);
        assert_true(!w.misbehaved && w.total > 0 && w.done == w.total);
        assert_int_equal(t->kind, call < SETUP ? SNARKPLUG_KIND_PTAU : SNARKPLUG_KIND_ZKEY);
        assert_int_equal(t->contribution_count, contributions[call]);
        assert_int_equal(unlink(output) == 0, call != PTAU_VERIFY && call != ZKEY_VERIFY);
        snarkplug_transcript_free(t);

        for (int wish = CANCEL_AT_ONCE; wish <= CANCEL_AT_THE_END; wish++) {
            w = (watcher){.wish = wish};
            assert_int_equal(make_call(*state, call, &w, &t), SNARKPLUG_CANCELLED);
            assert_null(t);
            assert_int_not_equal(access(output, F_OK), 0);
        }
        assert_int_equal(make_call(NULL, call, &w, NULL), SNARKPLUG_BAD_ARGUMENT);
    }
}

static void buffers_serve_as_inputs(void **state)
{
    input_file key, powers, initial;
    assert_int_equal(container_open(&key, &(snarkplug_source){.path = CONTRIBUTED}, "", &error), 0);
    assert_int_equal(container_open(&powers, &(snarkplug_source){.path = POWERS}, "", &error), 0);
    assert_int_equal(container_open(&initial, &(snarkplug_source){.path = INITIAL}, "", &error), 0);
    snarkplug_zkey_verify_args args = {.size = sizeof args,
                                       .zkey = {NULL, key.data, key.size},
                                       .ptau = {NULL, powers.data, powers.size},
                                       .initial_zkey = {NULL, initial.data, initial.size}};
    assert_int_equal(snarkplug_zkey_verify(*state, &args, NULL, NULL), SNARKPLUG_OK);
    args.r1cs.path = CIRCUIT;
    assert_int_equal(snarkplug_zkey_verify(*state, &args, NULL, NULL), SNARKPLUG_BAD_ARGUMENT);

    snarkplug_transcript *t = NULL;
    assert_int_equal(snarkplug_transcript_read(&args.zkey, &t, NULL), SNARKPLUG_OK);
    input_close(&key);
    input_close(&powers);
    input_close(&initial);
    assert_string_equal(t->contributions[0]->name, "beacon");
    assert_int_equal(t->contributions[0]->beacon_bytes, 8);
    assert_null(t->contributions[1]->beacon);
    snarkplug_transcript_free(t);
}

static uint32_t take_delta_off_its_curve(void *key, uint64_t done, uint64_t total)
{
    (void)done, (void)total;
    *(uint8_t *)((zkey *)key)->delta1 = *(uint8_t *)((zkey *)key)->delta2 = 1;
    return 0;
}

/* The first report of progress comes after the header's check, while the beacon is hashed. */
static void a_delta_that_changes_after_its_check_meets_no_secret(void **state)
{
    input_file input;
    zkey key;
    assert_int_equal(input_open_with(&input, &(snarkplug_source){.path = INITIAL}, "",
                                     (input_rules){.limit = UINT32_MAX, .copy = true}, &error),
                     SNARKPLUG_OK);
    assert_int_equal(zkey_read(&key, &input, &error), SNARKPLUG_OK);
    const snarkplug_contribute_args args = {.size = sizeof args,
                                            .input = {NULL, input.data, input.size},
                                            .output = output,
                                            .beacon = "a",
                                            .beacon_bytes = 1,
                                            .beacon_exponent = 10,
                                            .progress = take_delta_off_its_curve,
                                            .progress_user = &key};
    assert_int_equal(snarkplug_zkey_contribute(*state, &args, NULL, NULL), SNARKPLUG_OK);
    assert_int_equal(zkey_check_header(&key, &error), SNARKPLUG_BAD_INPUT);
    input_close(&input);

    const snarkplug_zkey_verify_args check = {
        .size = sizeof check, .zkey.path = output, .ptau.path = POWERS, .r1cs.path = CIRCUIT};
    const snarkplug_status verdict = snarkplug_zkey_verify(*state, &check, NULL, NULL);
    unlink(output);
    assert_int_equal(verdict, SNARKPLUG_OK);
}

/* A beacon that is half given must not turn into a random contribution. */
static void unclear_contributions_are_refused(void **state)
{
    const snarkplug_contribute_args cases[] = {
        {.beacon_bytes = 1, .beacon_exponent = 10},
        {.beacon = "a", .beacon_exponent = 10},
        {.beacon = "a", .beacon_bytes = 1},
        {.beacon = "a", .beacon_bytes = 256, .beacon_exponent = 10},
        {.beacon = "a", .beacon_bytes = 1, .beacon_exponent = 64, .max_exponent = 99},
        {.beacon = "a", .beacon_bytes = 1, .beacon_exponent = 10, .entropy = "b"},
        {.entropy_bytes = 1},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        snarkplug_contribute_args args = cases[i];
        args.size = sizeof args;
        args.input.path = INITIAL;
        args.output = output;
        assert_int_equal(snarkplug_zkey_contribute(*state, &args, NULL, NULL),
                         SNARKPLUG_BAD_ARGUMENT);
    }
}

static int set_up(void **state)
{
    if (!mkdtemp(folder))
        return 1;
    snprintf(output, sizeof output, "%s/02.ptau", folder);
    return (int)snarkplug_engine_open(NULL, (snarkplug_engine **)state, NULL);
}

static int tear_down(void **state)
{
    snarkplug_engine_close(*state);
    return rmdir(folder);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(our_blake2b_is_libsodiums_however_the_input_is_cut),
        cmocka_unit_test(a_level_of_two_cosets_is_checked),
        cmocka_unit_test(buffers_past_the_heaps_limit_lie_in_a_file),
        cmocka_unit_test(every_call_reports_progress_and_can_be_cancelled),
        cmocka_unit_test(buffers_serve_as_inputs),
        cmocka_unit_test(unclear_contributions_are_refused),
        cmocka_unit_test(a_delta_that_changes_after_its_check_meets_no_secret),
        cmocka_unit_test(a_point_that_changes_after_its_check_meets_no_secret),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
