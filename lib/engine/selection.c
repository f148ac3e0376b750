/* The choices that the plugin "auto" makes between the GPU and the CPU. */
#include "lib/engine/engine.h"

/* What starting and leaving CUDA costs a process. A job that the CPU finishes sooner than this
 * is not worth a GPU. */
#define GPU_START_SECONDS 0.35

static snarkplug_status start_group(snarkplug_engine *engine, device_group *group,
                                    snarkplug_error *error)
{
    const settings *s = &engine->settings;
    device_group_args args = {.plugin = "cpu",
                              .count = 1,
                              .threads = engine_threads(engine),
                              .settings = s,
                              .log = &engine->log};
    if (group == &engine->primary) {
        args.plugin = engine->automatic ? "cuda" : s->plugin;
        args.indices = s->device_count ? s->devices : NULL;
        args.count = s->device_count;
    }
    TRY(device_group_start(group, &args, error));
    engine->latest = group;
    return SNARKPLUG_OK;
}

static snarkplug_status turn_to_backup(snarkplug_engine *engine, snarkplug_status status,
                                       bool for_good, device_group **group, snarkplug_error *error)
{
    snarkplug_error backup_error;
    if (start_group(engine, &engine->backup, &backup_error) != SNARKPLUG_OK)
        return FAIL(error, status, "%s; nor can the CPU take over: %s", error->text,
                    backup_error.text);
    if (!for_good || !atomic_exchange(&engine->primary_abandoned, true)) {
        engine->fallbacks++;
        log_note(&engine->log, SNARKPLUG_LOG_WARNING, "using the CPU: %s", error->text);
    }
    *group = &engine->backup;
    return SNARKPLUG_OK;
}

/* Naming devices, or forbidding the fallback, asks for the GPU whatever the size. */
static bool too_small_for_gpu(const snarkplug_engine *engine, double core_seconds)
{
    const settings *s = &engine->settings;
    return engine->automatic && !engine->primary.ready && !s->devices_named &&
           s->fallback != SNARKPLUG_FALLBACK_NEVER &&
           core_seconds / engine_threads(engine) < GPU_START_SECONDS;
}

snarkplug_status engine_start(snarkplug_engine *engine, double core_seconds, device_group **group,
                              snarkplug_error *error)
{
    *group = &engine->backup;
    if (engine->primary_abandoned)
        return SNARKPLUG_OK;
    if (too_small_for_gpu(engine, core_seconds) &&
        start_group(engine, *group, error) == SNARKPLUG_OK) {
        log_note(&engine->log, SNARKPLUG_LOG_INFO,
                 "using the CPU: this job is too small to be worth starting a GPU");
        return SNARKPLUG_OK;
    }
    *group = &engine->primary;
    const snarkplug_status status = start_group(engine, *group, error);
    if (status == SNARKPLUG_OK || !engine->automatic ||
        engine->settings.fallback == SNARKPLUG_FALLBACK_NEVER)
        return status;
    return turn_to_backup(engine, status, true, group, error);
}

snarkplug_status engine_pin(snarkplug_engine *engine, device_group **group, snarkplug_error *error)
{
    TRY(engine_start(engine, INFINITY, group, error));
    engine->pinned = true;
    return SNARKPLUG_OK;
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
    if (!engine->automatic || engine->pinned || *group != &engine->primary || !device_at_fault ||
        engine->settings.fallback < needed)
        return status;
    bool all_lost = true;
    for (uint32_t i = 0; i < (*group)->count; i++)
        all_lost &= (*group)->devices[i].lost;
    return turn_to_backup(engine, status, all_lost, group, error);
}
