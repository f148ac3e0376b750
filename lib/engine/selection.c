/* Starting plugins, and the choices that "auto" makes between them. */
#include "lib/base/together.h"
#include "lib/engine/engine.h"

#include <stdlib.h>

/* What starting and leaving CUDA costs a process. A job that the CPU finishes sooner than this
 * is not worth a GPU. */
#define GPU_START_SECONDS 0.35

typedef struct launch {
    snarkplug_engine *engine;
    device_group *group;
    const uint32_t *indices; /* NULL for 0, 1 and so on. */
} launch;

static snarkplug_status start_device(void *argument, size_t i, snarkplug_error *error)
{
    const launch *l = argument;
    const unsigned threads = engine_threads(l->engine) / l->group->count;
    return device_start(&l->group->devices[i], l->engine, l->group->plugin.table,
                        l->indices ? l->indices[i] : (uint32_t)i, threads ? threads : 1, error);
}

static snarkplug_status count_devices(const splug_table *table, uint32_t *count,
                                      snarkplug_error *error)
{
    splug_error cause;
    splug_info info = {.size = sizeof info};
    TRY(from_plugin(table, table->describe(NULL, 0, &info, &cause), &cause, error));
    *count = info.device_count > MAX_DEVICES ? MAX_DEVICES : info.device_count;
    return *count ? SNARKPLUG_OK : FAIL(error, SNARKPLUG_NO_DEVICE, "%s: no device", table->name);
}

static snarkplug_status launch_group(snarkplug_engine *engine, device_group *group,
                                     snarkplug_error *error)
{
    const settings *s = &engine->settings;
    const bool spare = group == &engine->spare;
    const char *name = spare ? "cpu" : engine->automatic ? "cuda" : s->plugin;
    TRY(plugin_open(&group->plugin, name, s->plugin_path, error));
    uint32_t count = spare ? 1 : s->device_count;
    launch l = {engine, group, spare || count == 0 ? NULL : s->devices};
    if (count == 0)
        TRY(count_devices(group->plugin.table, &count, error));
    group->devices = calloc(count, sizeof *group->devices);
    if (!group->devices)
        return FAIL_MEMORY(error);
    group->count = count;
    return run_together(count, start_device, &l, error);
}

void group_stop(device_group *group)
{
    for (uint32_t i = 0; i < group->count; i++)
        device_stop(&group->devices[i]);
    free(group->devices);
    group->devices = NULL;
    group->count = 0;
    plugin_close(&group->plugin);
}

/* A group that failed to start is tried afresh by the next caller. */
static snarkplug_status group_start(snarkplug_engine *engine, device_group *group,
                                    snarkplug_error *error)
{
    pthread_mutex_lock(&group->starting);
    const snarkplug_status status =
        group->ready ? SNARKPLUG_OK : launch_group(engine, group, error);
    if (status == SNARKPLUG_OK) {
        group->ready = true;
        engine->latest = group;
    } else {
        group_stop(group);
    }
    pthread_mutex_unlock(&group->starting);
    return status;
}

static snarkplug_status turn_to_spare(snarkplug_engine *engine, snarkplug_status status,
                                      bool for_good, device_group **group, snarkplug_error *error)
{
    snarkplug_error spare_error;
    if (group_start(engine, &engine->spare, &spare_error) != SNARKPLUG_OK)
        return FAIL(error, status, "%s; nor can the CPU take over: %s", error->text,
                    spare_error.text);
    if (!for_good || !atomic_exchange(&engine->first_left, true)) {
        engine->fallbacks++;
        engine_note(engine, "using the CPU: %s", error->text);
    }
    *group = &engine->spare;
    return SNARKPLUG_OK;
}

/* Naming devices, or forbidding the fallback, asks for the GPU whatever the size. */
static bool too_small_for_gpu(const snarkplug_engine *engine, double core_seconds)
{
    const settings *s = &engine->settings;
    return engine->automatic && !engine->first.ready && !s->devices_named &&
           s->fallback != SNARKPLUG_FALLBACK_NEVER &&
           core_seconds / engine_threads(engine) < GPU_START_SECONDS;
}

snarkplug_status engine_start(snarkplug_engine *engine, double core_seconds, device_group **group,
                              snarkplug_error *error)
{
    *group = &engine->spare;
    if (engine->first_left)
        return SNARKPLUG_OK;
    if (too_small_for_gpu(engine, core_seconds) &&
        group_start(engine, *group, error) == SNARKPLUG_OK) {
        engine_note(engine, "using the CPU: this job is too small to be worth starting a GPU");
        return SNARKPLUG_OK;
    }
    *group = &engine->first;
    const snarkplug_status status = group_start(engine, *group, error);
    if (status == SNARKPLUG_OK || !engine->automatic ||
        engine->settings.fallback == SNARKPLUG_FALLBACK_NEVER)
        return status;
    return turn_to_spare(engine, status, true, group, error);
}

static uint32_t count_lost(const device_group *group)
{
    uint32_t lost = 0;
    for (uint32_t i = 0; i < group->count; i++)
        lost += group->devices[i].lost;
    return lost;
}

snarkplug_status engine_fall_back(snarkplug_engine *engine, snarkplug_status status, bool starting,
                                  device_group **group, snarkplug_error *error)
{
    /* Kernels are compiled at their first use, which is still part of the start. */
    starting = starting || status == SNARKPLUG_COMPILE_FAILED;
    const bool device_at_fault = status == SNARKPLUG_DEVICE_LOST ||
                                 status == SNARKPLUG_COMPILE_FAILED ||
                                 (status == SNARKPLUG_DEVICE_FAILED && starting);
    const uint32_t needed = starting ? SNARKPLUG_FALLBACK_START : SNARKPLUG_FALLBACK_ALWAYS;
    if (!engine->automatic || *group != &engine->first || !device_at_fault ||
        engine->settings.fallback < needed)
        return status;
    return turn_to_spare(engine, status, count_lost(*group) == (*group)->count, group, error);
}
