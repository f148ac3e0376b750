/* sweep PLUGIN SCENARIO driver|loss|nvrtc|host STRIDE [FIRST]
 *
 * Runs a scenario on the emulator again and again, failing call FIRST, FIRST + STRIDE and so on of
 * one kind, until a run makes fewer calls. A step that fails must work when it is tried again,
 * unless the device is lost. No run may hand out a wrong result, hang or leave anything behind. */
#include "tests/faults/allocator.h"
#include "tests/faults/scenarios.h"

#include <dirent.h>
#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Room for compiling every unit on a busy machine. */
enum { HANG_SECONDS = 500 };

static struct {
    const char *plugin, *kind;
    bool losing;
    emulator_faults *faults;
    uint64_t at, failed_steps;
    char folder[PATH_MAX], output[PATH_MAX + 16];
    snarkplug_error error;
} sweep;

static void require(bool condition, const char *otherwise)
{
    if (condition)
        return;
    printf("%s call %" PRIu64 " (%s): %s; the last error was \"%s\"\n", sweep.kind, sweep.at,
           sweep.faults->failed ? sweep.faults->failed : "", otherwise, sweep.error.text);
    exit(1);
}

static snarkplug_status open_engine(session *s, snarkplug_error *error)
{
    /* Without a cache, every run calls NVRTC. */
    const snarkplug_options options = {.size = sizeof options,
                                       .plugin = sweep.plugin,
                                       .devices = s->scenario->devices,
                                       .memory = s->scenario->memory,
                                       .threads = 2,
                                       .cache_folder =
                                           sweep.faults == &emulator()->driver ? NULL : ""};
    return snarkplug_engine_open(&options, &s->engine, error);
}

/* A fault of the machine is never blamed on the user's files. */
static bool is_fitting(snarkplug_status status)
{
    if (sweep.losing)
        return status == SNARKPLUG_DEVICE_LOST;
    if (sweep.faults == &emulator()->nvrtc)
        return status == SNARKPLUG_COMPILE_FAILED;
    if (sweep.faults == &emulator()->driver)
        return status == SNARKPLUG_DEVICE_FAILED || status == SNARKPLUG_OUT_OF_MEMORY ||
               status == SNARKPLUG_NO_DEVICE;
    return status == SNARKPLUG_OUT_OF_MEMORY || status == SNARKPLUG_IO_FAILED;
}

static bool take_step(session *s, snarkplug_status (*step)(session *, snarkplug_error *))
{
    sweep.error.text[0] = '\0';
    const snarkplug_status status = step(s, &sweep.error);
    if (status == SNARKPLUG_OK)
        return true;
    sweep.failed_steps++;
    require(sweep.faults->failed || emulator()->lost, "a step failed without a fault");
    require(is_fitting(status) && sweep.error.text[0], "the status does not fit the fault");
    require(step(s, &sweep.error) == (sweep.losing ? SNARKPLUG_DEVICE_LOST : SNARKPLUG_OK),
            "the step's second try had the wrong outcome");
    return !sweep.losing;
}

static size_t count_entries(const char *path)
{
    DIR *folder = opendir(path);
    size_t count = 0;
    while (folder && readdir(folder))
        count++;
    if (folder)
        closedir(folder);
    return count;
}

/* Returns whether the run got as far as the fault. */
static bool run(const scenario *plan)
{
    emulator_controls *controls = emulator();
    const size_t descriptors = count_entries("/proc/self/fd");
    alarm(HANG_SECONDS);
    controls->seed = 1;
    controls->lost = false;
    controls->lose_at = sweep.losing ? sweep.at : 0;
    *sweep.faults = (emulator_faults){.fail_at = sweep.losing ? 0 : sweep.at};

    session s = {.scenario = plan, .output = sweep.output};
    bool going = take_step(&s, open_engine);
    for (size_t i = 0; going && i < MAX_STEPS && plan->steps[i]; i++)
        going = take_step(&s, plan->steps[i]);
    snarkplug_health health = {.size = sizeof health};
    require(snarkplug_engine_health(s.engine, &health, NULL) == SNARKPLUG_OK, "no health");
    require(health.retries <= s.due_retries, "a wrong proof reached self-verification");
    require(sweep.losing || health.devices_lost == 0, "a working device was given up");
    require(going || health.devices == 0 || health.devices_lost > 0, "the loss is not reported");
    snarkplug_key_free(s.key);
    snarkplug_engine_close(s.engine);

    const bool reached = sweep.faults->calls >= sweep.at;
    sweep.faults->fail_at = 0;
    require(session_end(&s), "a result is wrong");
    require(emulator_live_objects() == 0, "something is left on the device");
    require(!emulator_context_is_current(), "the plugin's context is still current");
    require(count_entries("/proc/self/fd") == descriptors, "a file is still open");
    require(count_entries(sweep.folder) == 2, "a partial file is left");
    return reached;
}

int main(int argc, char **argv)
{
    const scenario *plan = argc >= 5 ? scenario_named(argv[2]) : NULL;
    if (!plan)
        return 2;
    sweep.plugin = argv[1];
    sweep.kind = argv[3];
    sweep.losing = strcmp(sweep.kind, "loss") == 0;
    sweep.faults = strcmp(sweep.kind, "host") == 0    ? allocator_faults()
                   : strcmp(sweep.kind, "nvrtc") == 0 ? &emulator()->nvrtc
                                                      : &emulator()->driver;
    emulator()->devices = 2;
    setenv("SNARKPLUG_NVRTC", "libnvrtc.so.13", 1); /* Or a failure would lead to a real one. */
    snprintf(sweep.folder, sizeof sweep.folder, "%s/snarkplug.XXXXXX", P_tmpdir);
    require(mkdtemp(sweep.folder), "no folder for the output");
    snprintf(sweep.output, sizeof sweep.output, "%s/out.ptau", sweep.folder);

    const uint64_t stride = strtoull(argv[4], NULL, 10);
    uint64_t runs = 0;
    for (sweep.at = argc > 5 ? strtoull(argv[5], NULL, 10) : 1; run(plan); sweep.at += stride)
        runs++;
    rmdir(sweep.folder);
    require(sweep.failed_steps > 0, "no fault had any effect");
    printf("%s, %s: %" PRIu64 " faults, of which %" PRIu64 " failed a step\n", plan->name,
           sweep.kind, runs, sweep.failed_steps);
    return 0;
}
