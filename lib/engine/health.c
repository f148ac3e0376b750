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
    const lane_load load = lanes_load(d);
    health->devices++;
    health->lanes += d->lost ? 0 : load.limit;
    health->waiting += load.waiting;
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
    snarkplug_health own = {.devices_lost = find_lost(&engine->first) + find_lost(&engine->spare),
                            .keys = engine->keys,
                            .proofs = engine->proofs,
                            .failures = engine->failures,
                            .retries = engine->retries,
                            .fallbacks = engine->fallbacks};
    device_group *latest = engine->latest;
    if (latest)
        describe_group(&own, latest);
    pthread_mutex_lock(&engine->note_lock);
    snprintf(own.note, sizeof own.note, "%.*s", (int)sizeof own.note - 1, engine->note.text);
    pthread_mutex_unlock(&engine->note_lock);
    return sized_write(health, &own, sizeof own, "health", error);
}

void engine_wipe_lanes(snarkplug_engine *engine)
{
    device_group *groups[] = {&engine->first, &engine->spare};
    for (size_t g = 0; g < 2; g++)
        for (uint32_t i = 0; groups[g]->ready && i < groups[g]->count; i++)
            lanes_trim(&groups[g]->devices[i]);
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
    TRY(trim_group(&engine->first, error));
    return trim_group(&engine->spare, error);
}
