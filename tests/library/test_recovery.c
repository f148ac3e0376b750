/* Which plugin "auto" takes, and what follows when a device fails. */
#include "tests/library/faults.h"

#define OFTEN SNARKPLUG_KEY_OFTEN
#define LOST SNARKPLUG_DEVICE_LOST

static void count_line(void *lines, uint32_t level, const char *line)
{
    (void)level, (void)line;
    ++*(atomic_int *)lines;
}

static void auto_starts_the_gpu_only_where_it_pays(void **state)
{
    (void)state;
    const circuit_files c = fixture("range_check");
    snarkplug_engine *engine = faulty_engine((snarkplug_options){0});
    assert_ok(try_prove(load_key(engine, c.zkey, 0), &c));
    assert_string_equal(health_of(engine).plugin, "cpu");
    assert_true(faulty()->init_calls == 0 && health_of(engine).fallbacks == 0);

    assert_ok(try_prove(load_key(engine, c.zkey, OFTEN), &c));
    assert_ok(try_prove(load_key(engine, c.zkey, 0), &c));
    assert_string_equal(health_of(engine).plugin, "cuda");
    assert_true(faulty()->init_calls == 1 && faulty()->devices[0].msm_calls == 2);

    engine = faulty_engine((snarkplug_options){.devices = "1"});
    assert_ok(try_prove(load_key(engine, c.zkey, 0), &c));
    assert_int_equal(faulty()->devices[1].msm_calls, 1);
}

static void without_a_gpu_auto_takes_the_cpu_and_says_why_once(void **state)
{
    (void)state;
    const circuit_files c = fixture("range_check");
    static atomic_int lines;
    snarkplug_engine *engine =
        faulty_engine((snarkplug_options){.log = count_line, .log_user = &lines});
    faulty()->init_status = SPLUG_NO_DEVICE;
    for (int i = 0; i < 2; i++)
        assert_ok(try_prove(load_key(engine, c.zkey, OFTEN), &c));
    const snarkplug_health health = health_of(engine);
    assert_string_equal(health.plugin, "cpu");
    assert_non_null(strstr(health.note, "injected status 3"));
    assert_true(lines == 1 && health.fallbacks == 1 && faulty()->init_calls == 1);
}

static void a_named_plugin_or_never_does_not_fall_back(void **state)
{
    (void)state;
    const circuit_files c = fixture("range_check");
    const snarkplug_options options[] = {{.plugin = "cuda"},
                                         {.fallback = SNARKPLUG_FALLBACK_NEVER}};
    for (size_t i = 0; i < COUNT(options); i++) {
        snarkplug_engine *engine = faulty_engine(options[i]);
        faulty()->init_status = SPLUG_NO_DEVICE;
        assert_refused(try_load(engine, c.zkey), SNARKPLUG_NO_DEVICE, "cuda: injected");
        faulty()->init_status = SPLUG_OK;
        snarkplug_key *key = load_key(engine, c.zkey, 0);
        faulty()->devices[0].lost = true;
        assert_refused(try_prove(key, &c), LOST, "injected");
        assert_refused(try_prove(key, &c), LOST, "lost or faulty");
        assert_refused(try_load(engine, c.zkey), LOST, "lost or faulty");
        assert_true(health_of(engine).devices_lost == 1 && health_of(engine).fallbacks == 0);
    }
}

static void a_missing_compiler_counts_as_not_starting(void **state)
{
    (void)state;
    const circuit_files c = fixture("range_check");
    for (int late = 0; late < 2; late++) {
        snarkplug_engine *engine =
            faulty_engine((snarkplug_options){.fallback = SNARKPLUG_FALLBACK_START});
        *(late ? &faulty()->msm_status : &faulty()->load_status) = SPLUG_COMPILE_FAILED;
        assert_ok(try_prove(load_key(engine, c.zkey, OFTEN), &c));
        assert_string_equal(health_of(engine).plugin, "cpu");
        assert_true(health_of(engine).fallbacks == 1 && health_of(engine).devices_lost == 0);
    }
}

static void the_fallback_setting_decides_what_follows_a_loss(void **state)
{
    (void)state;
    const circuit_files c = fixture("range_check"), other = fixture("no_public");
    for (uint32_t when = SNARKPLUG_FALLBACK_START; when <= SNARKPLUG_FALLBACK_ALWAYS; when++) {
        snarkplug_engine *engine = faulty_engine((snarkplug_options){.fallback = when});
        snarkplug_key *key = load_key(engine, c.zkey, OFTEN);
        snarkplug_key *second = load_key(engine, other.zkey, OFTEN);
        assert_ok(try_prove(key, &c));
        faulty()->devices[0].lost = true;
        assert_int_equal(health_of(engine).devices_lost, 1);
        const bool moves = when == SNARKPLUG_FALLBACK_ALWAYS;
        assert_int_equal(try_prove(key, &c), moves ? SNARKPLUG_OK : LOST);
        assert_int_equal(try_prove(second, &other), moves ? SNARKPLUG_OK : LOST);
        assert_int_equal(try_load(engine, c.zkey), moves ? SNARKPLUG_OK : LOST);
        assert_string_equal(health_of(engine).plugin, moves ? "cpu" : "cuda");
        assert_int_equal(health_of(engine).fallbacks, moves);
    }
}

static void a_bad_witness_never_costs_a_cpu_proof(void **state)
{
    (void)state;
    const circuit_files c = fixture("range_check");
    snarkplug_engine *engine = faulty_engine((snarkplug_options){0});
    snarkplug_key *key = load_key(engine, c.zkey, OFTEN);
    section_of(c.wtns, 2).data[10 * SPLUG_SCALAR_BYTES] ^= 1;
    assert_int_equal(try_prove(key, &c), SNARKPLUG_UNSATISFIED);
    assert_int_equal(faulty()->devices[0].msm_calls, 2);
    assert_string_equal(health_of(engine).plugin, "cuda");
    assert_true(health_of(engine).fallbacks == 0 && health_of(engine).devices_lost == 0);
}

static void sums_that_differ_condemn_the_device(void **state)
{
    (void)state;
    const circuit_files c = fixture("range_check");
    snarkplug_engine *engine = faulty_engine((snarkplug_options){0});
    faulty()->devices[0].wrong_sums = 1;
    assert_ok(try_prove(load_key(engine, c.zkey, OFTEN), &c));
    const snarkplug_health health = health_of(engine);
    assert_true(health.retries == 1 && health.fallbacks == 1 && health.devices_lost == 1);
    assert_non_null(strstr(health.note, "two different results"));

    engine = faulty_engine((snarkplug_options){.plugin = "cuda"});
    faulty()->devices[0].wrong_sums = 1;
    assert_refused(try_prove(load_key(engine, c.zkey, 0), &c), LOST, "device 0 is faulty");
}

static void one_failed_call_fails_one_proof(void **state)
{
    (void)state;
    const circuit_files c = fixture("range_check");
    snarkplug_engine *engine = faulty_engine((snarkplug_options){0});
    snarkplug_key *key = load_key(engine, c.zkey, OFTEN);
    faulty()->msm_status = SPLUG_DEVICE_FAILED;
    assert_refused(try_prove(key, &c), SNARKPLUG_DEVICE_FAILED, "injected");
    faulty()->msm_status = SPLUG_OUT_OF_MEMORY;
    assert_refused(try_prove(key, &c), SNARKPLUG_OUT_OF_MEMORY, "needs a budget of");
    faulty()->msm_status = SPLUG_OK;
    assert_ok(try_prove(key, &c));
    assert_string_equal(health_of(engine).plugin, "cuda");
}

static void a_split_key_gives_each_device_its_shard(void **state)
{
    (void)state;
    const char *names[] = {"range_check", "range_check_bls12381", "all_public", "no_public"};
    for (size_t i = 0; i < COUNT(names); i++) {
        const circuit_files c = fixture(names[i]);
        const zkey z = zkey_of(c.zkey);
        snarkplug_engine *engine = faulty_engine((snarkplug_options){.devices = "all"});
        assert_ok(try_prove(load_key(engine, c.zkey, SNARKPLUG_KEY_SPLIT), &c));
        const uint64_t all = 3 * z.wires - z.inputs.count + zkey_rows(&z);
        uint64_t loaded = 0;
        for (int d = 0; d < FAULTY_DEVICES; d++) {
            assert_int_equal(faulty()->devices[d].msm_calls, 1);
            assert_true(faulty()->devices[d].points_loaded <= all / FAULTY_DEVICES + 4);
            loaded += faulty()->devices[d].points_loaded;
        }
        assert_int_equal(loaded, all);
    }
}

static void a_split_proof_blames_only_the_faulty_device(void **state)
{
    (void)state;
    const circuit_files c = fixture("range_check");
    snarkplug_engine *engine =
        faulty_engine((snarkplug_options){.plugin = "cuda", .devices = "all"});
    faulty()->devices[2].wrong_sums = 1;
    assert_refused(try_prove(load_key(engine, c.zkey, SNARKPLUG_KEY_SPLIT), &c), LOST, "device 2");
    assert_int_equal(health_of(engine).devices_lost, 1);
    assert_ok(try_prove(load_key(engine, c.zkey, SNARKPLUG_KEY_SPLIT), &c));
}

static void spread_proofs_use_every_device_and_outlive_one(void **state)
{
    (void)state;
    const circuit_files c = fixture("no_public");
    snarkplug_engine *engine = faulty_engine((snarkplug_options){.devices = "2,0"});
    snarkplug_key *key = load_key(engine, c.zkey, 0);
    faulty_device *d = faulty()->devices;
    for (int i = 0; i < 4; i++)
        assert_ok(try_prove(key, &c));
    assert_true(d[0].msm_calls == 2 && d[1].msm_calls == 0 && d[2].msm_calls == 2);
    d[2].lost = true;
    for (int i = 0; i < 4; i++)
        assert_ok(try_prove(key, &c));
    assert_true(d[0].msm_calls == 6 && d[2].msm_calls == 3 && health_of(engine).fallbacks == 0);
    d[0].lost = true;
    assert_ok(try_prove(key, &c));
    assert_true(health_of(engine).devices_lost == 2 && health_of(engine).fallbacks == 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        HOST_TEST(auto_starts_the_gpu_only_where_it_pays),
        HOST_TEST(without_a_gpu_auto_takes_the_cpu_and_says_why_once),
        HOST_TEST(a_named_plugin_or_never_does_not_fall_back),
        HOST_TEST(a_missing_compiler_counts_as_not_starting),
        HOST_TEST(the_fallback_setting_decides_what_follows_a_loss),
        HOST_TEST(a_bad_witness_never_costs_a_cpu_proof),
        HOST_TEST(sums_that_differ_condemn_the_device),
        HOST_TEST(one_failed_call_fails_one_proof),
        HOST_TEST(a_split_key_gives_each_device_its_shard),
        HOST_TEST(a_split_proof_blames_only_the_faulty_device),
        HOST_TEST(spread_proofs_use_every_device_and_outlive_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
