/* The library as a guest in a process: changing files, forks, variables and other versions. */
#include "tests/library/faults.h"

#include "lib/base/output.h"
#include "lib/engine/engine.h"

#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#define CHANGED SNARKPLUG_FILE_CHANGED

static const char *key_path;

static snarkplug_key *load_copy(snarkplug_engine *engine, blob file)
{
    key_path = scratch_path("live.zkey");
    blob_write(file, key_path);
    return load_source(engine, (snarkplug_source){.path = key_path}, 0);
}

static void a_key_outlives_a_rename_over_its_file(void **state)
{
    (void)state;
    const circuit_files old = fixture("all_public"), new = fixture("fresh");
    snarkplug_engine *engine = cpu_engine();
    snarkplug_key *key = load_copy(engine, old.zkey);
    blob_write(new.zkey, scratch_path("next.zkey"));
    assert_int_equal(rename(scratch_path("next.zkey"), key_path), 0);
    assert_ok(try_prove(key, &old));
    assert_ok(try_prove(load_source(engine, (snarkplug_source){.path = key_path}, 0), &new));
}

static void a_key_written_in_place_is_noticed(void **state)
{
    (void)state;
    const circuit_files c = fixture("all_public");
    snarkplug_engine *engine = cpu_engine();
    snarkplug_key *key = load_copy(engine, c.zkey);
    assert_int_equal(truncate(key_path, 0), 0);
    assert_refused(try_prove(key, &c), CHANGED, "live.zkey", "changed");

    key = load_copy(engine, c.zkey);
    struct stat before;
    assert_int_equal(stat(key_path, &before), 0);
    ((uint8_t *)zkey_of(c.zkey).delta1)[0] ^= 1;
    blob_write(c.zkey, key_path);
    const struct timespec times[] = {before.st_atim, before.st_mtim};
    assert_int_equal(utimensat(AT_FDCWD, key_path, times, 0), 0);
    assert_refused(try_prove(key, &c), CHANGED, "live.zkey", "changed");
}

static void cut_the_key(void)
{
    assert_int_equal(truncate(key_path, 0), 0);
}

static void a_key_cut_in_mid_proof_is_an_error_not_a_crash(void **state)
{
    (void)state;
    const circuit_files c = fixture("range_check");
    snarkplug_engine *engine = faulty_engine(
        (snarkplug_options){.plugin = "cuda", .flags = SNARKPLUG_ENGINE_CATCH_SIGBUS});
    snarkplug_key *key = load_copy(engine, c.zkey);
    faulty()->before_msm = cut_the_key;
    const snarkplug_prove_args unverified = {.verify = SNARKPLUG_VERIFY_OFF};
    assert_refused(try_prove_with(key, &c, unverified), CHANGED, "live.zkey");
    assert_int_equal(health_of(engine).devices_lost, 0);
}

static void a_buffer_is_copied_unless_borrowed(void **state)
{
    (void)state;
    const circuit_files c = fixture("range_check");
    snarkplug_key *key = load_key(cpu_engine(), c.zkey, 0);
    memset(c.zkey.data, 0xff, c.zkey.size);
    assert_ok(try_prove(key, &c));
}

static void a_forked_child_gets_errors_and_may_start_afresh(void **state)
{
    (void)state;
    const circuit_files c = fixture("range_check");
    snarkplug_engine *engine = cpu_engine();
    snarkplug_key *key = load_key(engine, c.zkey, 0);
    const pid_t child = fork();
    if (child == 0) {
        bool right = try_prove(key, &c) == SNARKPLUG_FORKED &&
                     try_load(engine, c.zkey) == SNARKPLUG_FORKED &&
                     snarkplug_engine_trim(engine, NULL) == SNARKPLUG_FORKED;
        snarkplug_key_free(key);
        snarkplug_engine_close(engine);
        right = right && try_prove(load_key(cpu_engine(), c.zkey, 0), &c) == SNARKPLUG_OK;
        _exit(right ? 0 : 1);
    }
    int status = -1;
    waitpid(child, &status, 0);
    assert_int_equal(status, 0);
    assert_ok(try_prove(key, &c));
}

static void a_kill_while_writing_leaves_the_earlier_output(void **state)
{
    (void)state;
    const char *path = scratch_path("proof.json");
    blob_write(blob_text("earlier"), path);
    for (unsigned flags = 0; flags <= OUTPUT_SHARED; flags++) {
        const pid_t child = fork();
        if (child == 0) {
            output_file output;
            if (output_open(&output, path, flags, &last_error) == SNARKPLUG_OK &&
                output_write(&output, "half", 4, &last_error) == SNARKPLUG_OK)
                (void)raise(SIGKILL);
            _exit(1);
        }
        int status = 0;
        waitpid(child, &status, 0);
        assert_true(WIFSIGNALED(status));
        assert_string_equal((char *)blob_read(path).data, "earlier");
    }
}

static snarkplug_status try_open(const void *options)
{
    snarkplug_engine *engine = NULL;
    const snarkplug_status status = snarkplug_engine_open(options, &engine, &last_error);
    assert_true((engine != NULL) == (status == SNARKPLUG_OK));
    snarkplug_engine_close(engine);
    return status;
}

static void structs_may_be_shorter_or_longer(void **state)
{
    (void)state;
    struct {
        snarkplug_options known;
        uint64_t later;
    } longer = {.known.size = sizeof longer};
    assert_ok(try_open(&longer));
    longer.later = 1;
    assert_refused(try_open(&longer), SNARKPLUG_UNSUPPORTED, "does not have");
    longer.known = (snarkplug_options){.size = offsetof(snarkplug_options, flags), .flags = 99};
    assert_ok(try_open(&longer));
    longer.known.size = sizeof longer.known;
    assert_refused(try_open(&longer), SNARKPLUG_UNSUPPORTED, "unknown flag");
    longer.known.size = 0;
    assert_refused(try_open(&longer), SNARKPLUG_BAD_ARGUMENT, "size");

    const snarkplug_source source = blob_source(fixture("all_public").zkey, NULL);
    snarkplug_key_info info = {.size = offsetof(snarkplug_key_info, publics), .publics = 77};
    assert_ok(snarkplug_key_inspect(&source, &info, &last_error));
    assert_true(info.curve == SNARKPLUG_BN254 && info.wires == 4 && info.publics == 77);
}

static void null_arguments_are_refused(void **state)
{
    (void)state;
    snarkplug_engine *engine = cpu_engine();
    snarkplug_key *loaded = load_key(engine, fixture("no_public").zkey, 0), *key = loaded;
    snarkplug_proof *proof = NULL;
    const snarkplug_prove_args no_witness = {.size = sizeof no_witness};
    const snarkplug_status statuses[] = {snarkplug_engine_open(NULL, NULL, NULL),
                                         snarkplug_engine_health(engine, NULL, NULL),
                                         snarkplug_key_load(NULL, NULL, &key, NULL),
                                         snarkplug_key_load(engine, NULL, &key, NULL),
                                         snarkplug_key_describe(NULL, NULL, NULL),
                                         snarkplug_key_inspect(NULL, NULL, NULL),
                                         snarkplug_prove(NULL, &no_witness, &proof, NULL),
                                         snarkplug_prove(loaded, &no_witness, &proof, NULL),
                                         snarkplug_prove(loaded, &no_witness, NULL, NULL),
                                         snarkplug_verify(NULL, NULL)};
    for (size_t i = 0; i < COUNT(statuses); i++)
        assert_int_equal(statuses[i], SNARKPLUG_BAD_ARGUMENT);
    assert_true(!key && !proof);
}

static void variables_fill_what_options_leave_out(void **state)
{
    (void)state;
    const char *variables[][3] = {{"SNARKPLUG_DEVICE", "2, 5", "0,"},
                                  {"SNARKPLUG_MEMORY", "1.5GiB", "101%"},
                                  {"SNARKPLUG_FALLBACK", "Start", "sometimes"},
                                  {"SNARKPLUG_LOG", "error", "loud"},
                                  {"SNARKPLUG_THREADS", "2", "-1"},
                                  {"SNARKPLUG_NO_VERIFY", "1", "maybe"}};
    for (size_t i = 0; i < COUNT(variables); i++) {
        setenv(variables[i][0], variables[i][2], 1);
        assert_refused(try_open(NULL), SNARKPLUG_BAD_ARGUMENT, variables[i][0], variables[i][2]);
        setenv(variables[i][0], variables[i][1], 1);
    }
    const settings *s = &open_engine((snarkplug_options){0})->settings;
    const settings *given =
        &open_engine((snarkplug_options){.memory = "50%", .verify = SNARKPLUG_VERIFY_ON})->settings;
    for (size_t i = 0; i < COUNT(variables); i++)
        unsetenv(variables[i][0]);
    assert_true(s->device_count == 2 && s->devices[0] == 2 && s->devices[1] == 5);
    assert_true(s->memory_bytes == UINT64_C(3) << 29 && s->fallback == SNARKPLUG_FALLBACK_START);
    assert_true(s->log_level == SNARKPLUG_LOG_ERROR && !s->verify);
    assert_true(given->memory_percent == 50 && given->memory_bytes == 0 && given->verify);
}

static void what_is_not_a_plugin_is_named(void **state)
{
    (void)state;
    const blob key = fixture("no_public").zkey;
    const char *cases[][2] = {{"abacus", "SNARKPLUG_PLUGIN_PATH"},
                              {"./CMakeLists.txt", "CMakeLists.txt"},
                              {NOT_A_PLUGIN, "lacks splug_get_table"}};
    for (size_t i = 0; i < COUNT(cases); i++)
        assert_refused(try_load(open_engine((snarkplug_options){.plugin = cases[i][0]}), key),
                       SNARKPLUG_NO_PLUGIN, cases[i][1]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        HOST_TEST(a_key_outlives_a_rename_over_its_file),
        HOST_TEST(a_key_written_in_place_is_noticed),
        HOST_TEST(a_key_cut_in_mid_proof_is_an_error_not_a_crash),
        HOST_TEST(a_buffer_is_copied_unless_borrowed),
        HOST_TEST(a_forked_child_gets_errors_and_may_start_afresh),
        HOST_TEST(a_kill_while_writing_leaves_the_earlier_output),
        HOST_TEST(structs_may_be_shorter_or_longer),
        HOST_TEST(null_arguments_are_refused),
        HOST_TEST(variables_fill_what_options_leave_out),
        HOST_TEST(what_is_not_a_plugin_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
