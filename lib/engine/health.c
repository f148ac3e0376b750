/* What an engine reports about itself, and giving its idle memory back. */
#include "lib/base/sized.h"
#include "lib/engine/engine.h"

#include <stdio.h>

static void add_device(snarkplug_health *health, device *d)
{
    splug_error cause;
    splug_info info = {.size = sizeof info};
    if (d->table->describe(d->context, d->index, &info, &cause) != SPLUG_OK)
        info = (splug_info){0};
    if (__builtin_add_overflow(health->memory_budget, info.budget, &health->memory_budget))
        health->memory_budget = UINT64_MAX;
    health->memory_in_use += info.memory_in_use;
    health->memory_peak += info.memory_peak;
    health->memory_tables += info.memory_tables;
    const lane_usage usage = lanes_usage(&d->lanes);
    health->devices++;
    health->lanes += d->lost ? 0 : usage.limit;
    health->waiting += usage.waiting;
    health->lanes_in_use += usage.lent;
}

/* A device may have been lost in work that did not pass through device_status. */
static uint32_t find_lost(device_group *group)
{
    uint32_t lost = 0;
    for (uint32_t i = 0; group->ready && i < group->count; i++) {
        device *d = &group->devices[i];
        splug_error cause;
        splug_info info = {.size = sizeof info};
        if (d->table->describe(d->context, d->index, &info, &cause) == SPLUG_OK && info.lost)
            device_condemn(d, "the plugin reports it lost");
        lost += d->lost;
    }
    return lost;
}

static void describe_group(snarkplug_health *health, device_group *group)
{
    if (!group->ready)
        return;
    snprintf(health->plugin, sizeof health->plugin, "%s", group->plugin.table->name);
    snprintf(health->device_name, sizeof health->device_name, "%s",
             group->devices[0].info.device_name);
    for (uint32_t i = 0; i < group->count; i++)
        add_device(health, &group->devices[i]);
}

snarkplug_status snarkplug_engine_health(snarkplug_engine *engine, snarkplug_health *health,
                                         snarkplug_error *error)
{
    ENSURE_ERROR(error);
    TRY(engine_check(engine, error));
    snarkplug_health own = {.devices_lost =
                                find_lost(&engine->primary) + find_lost(&engine->backup),
                            .keys = engine->keys,
                            .proofs = engine->proofs,
                            .retries = engine->retries,
                            .fallbacks = engine->fallbacks,
                            .optimized_keys = engine->optimized_keys,
                            .optimized_dropped = engine->optimized_dropped,
                            .threads = engine_threads(engine)};
    for (size_t i = 0; i < SNARKPLUG_STATUS_SLOTS; i++) {
        own.failures_by_status[i] = engine->failures[i];
        own.failures += own.failures_by_status[i];
    }
    device_group *latest = engine->latest;
    if (latest)
        describe_group(&own, latest);
    log_copy_note(&engine->log, own.note, sizeof own.note);
    return sized_write(health, &own, sizeof own, "health", error);
}

void engine_count_failure(snarkplug_engine *engine, snarkplug_status status)
{
    engine->failures[status < SNARKPLUG_STATUS_SLOTS ? status : SNARKPLUG_STATUS_SLOTS - 1]++;
}

uint32_t engine_busy_devices(snarkplug_engine *engine)
{
    device_group *group = engine->latest;
    uint32_t busy = 0;
    for (uint32_t i = 0; group && i < group->count; i++)
        busy += lanes_usage(&group->devices[i].lanes).lent > 0;
    return busy;
}

const char *snarkplug_status_name(snarkplug_status status)
{
    static const char *const names[SNARKPLUG_STATUS_SLOTS] = {
        [SNARKPLUG_OK] = "ok",
        [SNARKPLUG_INVALID_PROOF] = "invalid_proof",
        [SNARKPLUG_BAD_ARGUMENT] = "bad_argument",
        [SNARKPLUG_UNSUPPORTED] = "unsupported",
        [SNARKPLUG_IO_FAILED] = "io_failed",
        [SNARKPLUG_BAD_INPUT] = "bad_input",
        [SNARKPLUG_WITNESS_LENGTH] = "witness_length",
        [SNARKPLUG_UNSATISFIED] = "unsatisfied",
        [SNARKPLUG_FILE_CHANGED] = "file_changed",
        [SNARKPLUG_NO_PLUGIN] = "no_plugin",
        [SNARKPLUG_NO_DEVICE] = "no_device",
        [SNARKPLUG_OUT_OF_MEMORY] = "out_of_memory",
        [SNARKPLUG_COMPILE_FAILED] = "compile_failed",
        [SNARKPLUG_DEVICE_FAILED] = "device_failed",
        [SNARKPLUG_DEVICE_LOST] = "device_lost",
        [SNARKPLUG_CANCELLED] = "cancelled",
        [SNARKPLUG_FORKED] = "forked",
        [SNARKPLUG_QUEUE_FULL] = "queue_full",
        [SNARKPLUG_TIMED_OUT] = "timed_out",
        [SNARKPLUG_MALFORMED_INPUTS] = "malformed_inputs",
        [SNARKPLUG_WRONG_INPUTS] = "wrong_inputs",
        [SNARKPLUG_CIRCUIT_FAILED] = "circuit_failed",
    };
    return status < SNARKPLUG_STATUS_SLOTS && names[status] ? names[status] : "unknown";
}

void engine_wipe_lanes(snarkplug_engine *engine)
{
    device_group *groups[] = {&engine->primary, &engine->backup};
    for (size_t g = 0; g < 2; g++)
        for (uint32_t i = 0; groups[g]->ready && i < groups[g]->count; i++)
            lanes_trim(&groups[g]->devices[i].lanes);
}

snarkplug_status snarkplug_engine_wipe(snarkplug_engine *engine, snarkplug_error *error)
{
    ENSURE_ERROR(error);
    TRY(engine_check(engine, error));
    engine_wipe_lanes(engine);
    return SNARKPLUG_OK;
}

static snarkplug_status trim_group(device_group *group, snarkplug_error *error)
{
    for (uint32_t i = 0; group->ready && i < group->count; i++) {
        device *d = &group->devices[i];
        splug_error cause;
        if (!d->lost)
            TRY(device_status(d, d->table->trim(d->context, 0, &cause), &cause, error));
    }
    return SNARKPLUG_OK;
}

snarkplug_status snarkplug_engine_trim(snarkplug_engine *engine, snarkplug_error *error)
{
    ENSURE_ERROR(error);
    TRY(engine_check(engine, error));
    engine_wipe_lanes(engine);
    TRY(trim_group(&engine->primary, error));
    return trim_group(&engine->backup, error);
}
