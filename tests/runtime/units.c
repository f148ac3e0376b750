/* The driver's start, the choice of NVRTC, the cache and the store, on the emulator. */
#include "plugin/gpu/units/units.h"

#include "plugin/common/backend.h"
#include "plugin/gpu/cuda/architecture.h"
#include "plugin/gpu/cuda/driver.h"
#include "plugin/gpu/units/folders.h"
#include "tests/emulator/emulator.h"

#include <ftw.h>
#include <glob.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cmocka.h>

#define assert_holds(text, part)                                                                   \
    do {                                                                                           \
        if (!strstr(text, part))                                                                   \
            fail_msg("\"%s\" lacks \"%s\"", text, part);                                           \
    } while (0)

static const unit_id stages = {UNIT_STAGES, SPLUG_BN254, 0};

static char root[PATH_MAX], cache[PATH_MAX], store[PATH_MAX], warnings[1024];
static unit_source source;
static splug_error error;

static void keep_warning(void *user, uint32_t level, const char *line)
{
    (void)user;
    if (level <= SPLUG_LOG_WARNING)
        snprintf(warnings, sizeof warnings, "%s", line);
}

static int make_folders(void **state)
{
    (void)state;
    static const splug_context log = {.log = keep_warning};
    source = (unit_source){{"sm_90", 13000}, cache, store, &log};
    warnings[0] = '\0';
    unsetenv("SNARKPLUG_NVRTC");
    unsetenv("SNARKPLUG_NVRTC_OPTIONS");
    return !(path_format(root, "%s/snarkplug.XXXXXX", P_tmpdir) && mkdtemp(root) &&
             path_format(cache, "%s/home/.cache/snarkplug", root) &&
             path_format(store, "%s/store", root));
}

static int remove_one(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    (void)status, (void)kind, (void)place;
    return remove(path);
}

static int remove_folders(void **state)
{
    (void)state;
    return nftw(root, remove_one, 8, FTW_DEPTH | FTW_PHYS);
}

/* Gets the unit, and says whether that took NVRTC. */
static bool compiles(void)
{
    const uint64_t before = emulator()->nvrtc.calls;
    unit_image image;
    if (units_get(&source, &stages, 1, &image, &error) != SPLUG_OK)
        fail_msg("%s", error.text);
    assert_int_equal(strlen(image.bytes) + 1, image.size);
    assert_holds((char *)image.bytes, ".so");
    free(image.bytes);
    return emulator()->nvrtc.calls > before;
}

static void find_only_entry(const char *folder, char path[PATH_MAX])
{
    glob_t found;
    assert_true(path_format(path, "%s/*", folder));
    assert_int_equal(glob(path, 0, NULL, &found), 0);
    assert_int_equal(found.gl_pathc, 1);
    path_format(path, "%s", found.gl_pathv[0]);
    globfree(&found);
}

static bool child_succeeds(pid_t child)
{
    int status = 0;
    return waitpid(child, &status, 0) == child && status == 0;
}

static void the_driver_says_what_is_missing(void **state)
{
    (void)state;
    emulator()->devices = 0;
    assert_int_equal(driver_open(&error), SPLUG_NO_DEVICE);
    assert_holds(error.text, "GPU");
    emulator()->devices = 1;
    emulator()->driver_version = 11080;
    assert_int_equal(driver_open(&error), SPLUG_NO_DEVICE);
    assert_holds(error.text, "CUDA 11.8; install version 525");
    emulator()->driver_version = 13000;
    assert_int_equal(driver_open(&error), SPLUG_OK);

    const pid_t child = fork();
    if (child == 0)
        _exit(driver_open(&error) != SPLUG_NO_DEVICE || !strstr(error.text, "fork"));
    assert_true(child_succeeds(child));
}

static void nvrtc_suits_the_card_and_the_driver(void **state)
{
    (void)state;
    static const struct {
        const char *named;
        int card, driver;
        uint32_t version;
        int target;
    } cases[] = {
        {"", 90, 13000, 13000, 90},
        {"", 90, 0, 13000, 90},
        {"", 90, 12020, 12040, 90}, /* A CUBIN loads on all drivers of its major version. */
        {"", 70, 13000, 12040, 70},
        {"libnvrtc.so.12", 120, 13000, 12040, 90},
        {"libnvrtc.so.13", 130, 14000, 13000, 121},
    };
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        gpu_compiler compiler;
        setenv("SNARKPLUG_NVRTC", cases[i].named, 1);
        architecture_name(cases[i].card, source.target.architecture);
        source.target.driver_version = cases[i].driver;
        assert_int_equal(gpu_compiler_open(&source.target, &compiler, &error), SPLUG_OK);
        assert_int_equal(compiler.format.version, cases[i].version);
        assert_int_equal(architecture_number(compiler.architecture), cases[i].target);
        assert_int_equal(compiler.format.intermediate, cases[i].target != cases[i].card);
        source.cache_folder = "";
        assert_true(compiles());
    }
}

static void a_mismatch_names_the_versions_that_would_work(void **state)
{
    (void)state;
    static const struct {
        const char *named;
        int card, driver;
        const char *text;
    } cases[] = {
        {"libnvrtc.so.13", 70, 13000, "13.0 no longer compiles for sm_70; sm_70 needs NVRTC 12:"},
        {"libnvrtc.so.13", 89, 12040, "CUDA 12.4; sm_89 needs NVRTC 12, or 13 with driver 580"},
        {"libnvrtc.so.12", 100, 12020, "NVRTC 12.4 is newer than the driver's CUDA 12.2"},
        {"/missing/libnvrtc.so", 90, 13000, "SNARKPLUG_NVRTC names no NVRTC (/missing/"},
        {"libm.so.6", 90, 13000, "libm.so.6 is not a working NVRTC"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        gpu_compiler compiler;
        setenv("SNARKPLUG_NVRTC", cases[i].named, 1);
        architecture_name(cases[i].card, source.target.architecture);
        source.target.driver_version = cases[i].driver;
        assert_int_equal(gpu_compiler_open(&source.target, &compiler, &error),
                         SPLUG_COMPILE_FAILED);
        assert_holds(error.text, cases[i].text);
        assert_holds(error.text, "snarkplug precompile");
    }
}

static void a_compile_error_names_its_file(void **state)
{
    (void)state;
    unit_image image;
    setenv("SNARKPLUG_NVRTC_OPTIONS", "-DSELFTEST_VALUES=", 1);
    assert_int_equal(units_get(&source, &stages, 1, &image, &error), SPLUG_COMPILE_FAILED);
    assert_holds(error.text, "stages-bn254 did not compile");
    assert_holds(error.text, "kernels/selftest.h:");
    assert_int_not_equal(access(cache, F_OK), 0);
}

static void the_cache_is_keyed_by_options_and_card(void **state)
{
    (void)state;
    assert_true(compiles());
    assert_false(compiles());
    assert_true(folder_is_private(cache));
    architecture_name(89, source.target.architecture);
    assert_true(compiles());
    setenv("SNARKPLUG_NVRTC_OPTIONS", "-lineinfo", 1);
    assert_true(compiles());
    assert_false(compiles());
    assert_string_equal(warnings, "");
}

static void a_damaged_entry_is_replaced(void **state)
{
    (void)state;
    char path[PATH_MAX];
    struct stat status;
    compiles();
    find_only_entry(cache, path);
    assert_int_equal(stat(path, &status), 0);
    for (long at = 0; at < status.st_size; at += 5) {
        FILE *file = fopen(path, "r+b");
        fseek(file, at, SEEK_SET);
        const int byte = fgetc(file);
        fseek(file, at, SEEK_SET);
        fputc(byte ^ 1, file);
        fclose(file);
        assert_true(compiles());
        assert_int_equal(truncate(path, at), 0);
        assert_true(compiles());
    }
    assert_holds(warnings, "damaged");
    assert_false(compiles());
}

static void an_entry_too_new_for_the_driver_is_replaced(void **state)
{
    (void)state;
    assert_true(compiles());
    source.target.driver_version = 12040;
    assert_true(compiles());
    assert_false(compiles());
}

static void several_processes_fill_one_cache(void **state)
{
    (void)state;
    pid_t children[6];
    for (size_t i = 0; i < 6; i++) {
        children[i] = fork();
        unit_image image;
        if (children[i] == 0)
            _exit(units_get(&source, &stages, 1, &image, &error) != SPLUG_OK || warnings[0]);
    }
    for (size_t i = 0; i < 6; i++)
        assert_true(child_succeeds(children[i]));
    char path[PATH_MAX];
    find_only_entry(cache, path);
    assert_false(compiles());
}

static void an_unusable_cache_costs_only_time(void **state)
{
    (void)state;
    char home[PATH_MAX];
    path_format(home, "%s/home", root);
    source.cache_folder = NULL;
    unsetenv("SNARKPLUG_CACHE");
    unsetenv("XDG_CACHE_HOME");
    unsetenv("HOME");
    assert_true(compiles());
    setenv("HOME", "/proc/self", 1); /* Not even root may write there. */
    assert_true(compiles());
    assert_holds(warnings, "set SNARKPLUG_CACHE");
    setenv("HOME", home, 1);
    assert_true(compiles());
    assert_false(compiles());
    assert_int_equal(chmod(cache, 0777), 0);
    assert_true(compiles());
    assert_holds(warnings, "only this user");
}

static void the_store_spares_nvrtc(void **state)
{
    (void)state;
    architecture_name(86, source.target.architecture);
    assert_int_equal(units_precompile(&source, &stages, 1, &error), SPLUG_OK);
    char path[PATH_MAX];
    struct stat status;
    find_only_entry(store, path);
    assert_int_equal(stat(path, &status), 0);
    assert_true(status.st_mode & S_IROTH);
    static const int cards[] = {86, 89, 80, 90};
    for (size_t i = 0; i < 4; i++) {
        architecture_name(cards[i], source.target.architecture);
        assert_int_equal(compiles(), i >= 2);
    }
    source.store_folder = path;
    assert_int_equal(units_precompile(&source, &stages, 1, &error), SPLUG_BAD_ARGUMENT);
    assert_holds(error.text, "Not a directory");
}

/* Whether the image that the source now gives names that architecture. */
static bool is_made_for(const char *architecture)
{
    unit_image image;
    assert_int_equal(units_get(&source, &stages, 1, &image, &error), SPLUG_OK);
    const bool found = strstr(image.bytes, architecture) != NULL;
    free(image.bytes);
    return found;
}

static void tegra_and_other_cards_keep_to_their_own_units(void **state)
{
    (void)state;
    static const int stored[] = {70, 80, 87, 100, 101};
    emulator()->nvrtc_minor = 9;
    for (size_t i = 0; i < sizeof stored / sizeof stored[0]; i++) {
        architecture_name(stored[i], source.target.architecture);
        assert_int_equal(units_precompile(&source, &stages, 1, &error), SPLUG_OK);
    }
    static const struct {
        int card;
        const char *image;
    } cases[] = {
        {72, " sm_72 "}, {75, " sm_70 "}, {87, " sm_87 "}, {89, " sm_80 "}, {103, " sm_100 "}};
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        architecture_name(cases[i].card, source.target.architecture);
        assert_true(is_made_for(cases[i].image));
    }
    emulator()->nvrtc_minor = 4;
}

static void ptx_serves_until_a_cubin_can_be_made(void **state)
{
    (void)state;
    architecture_name(120, source.target.architecture);
    for (int stored = 0; stored <= 1; stored++) {
        setenv("SNARKPLUG_NVRTC", "libnvrtc.so.12", 1);
        source.cache_folder = stored ? "" : cache;
        if (stored)
            assert_int_equal(units_precompile(&source, &stages, 1, &error), SPLUG_OK);
        assert_true(is_made_for(" compute_90 "));
        setenv("SNARKPLUG_NVRTC", "/missing", 1);
        assert_true(is_made_for(" compute_90 "));
        setenv("SNARKPLUG_NVRTC", "libnvrtc.so.13", 1);
        if (stored)
            assert_int_equal(units_precompile(&source, &stages, 1, &error), SPLUG_OK);
        assert_true(is_made_for(" sm_120 "));
        assert_false(compiles());
    }
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, make_folders, remove_folders)

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(the_driver_says_what_is_missing),
        TEST(nvrtc_suits_the_card_and_the_driver),
        TEST(a_mismatch_names_the_versions_that_would_work),
        TEST(a_compile_error_names_its_file),
        TEST(the_cache_is_keyed_by_options_and_card),
        TEST(a_damaged_entry_is_replaced),
        TEST(an_entry_too_new_for_the_driver_is_replaced),
        TEST(several_processes_fill_one_cache),
        TEST(an_unusable_cache_costs_only_time),
        TEST(the_store_spares_nvrtc),
        TEST(tegra_and_other_cards_keep_to_their_own_units),
        TEST(ptx_serves_until_a_cubin_can_be_made),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
