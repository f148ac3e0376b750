#include "lib/engine/device.h"

#include "lib/engine/engine.h"

static void forward_log(void *engine, uint32_t level, const char *line)
{
    engine_log(engine, level, "%s", line);
}

static snarkplug_status choose_budget(const device *d, uint64_t *budget, snarkplug_error *error)
{
    const settings *s = &d->engine->settings;
    *budget = s->memory_bytes;
    if (!s->memory_percent)
        return SNARKPLUG_OK;
    splug_error cause;
    splug_info info = {.size = sizeof info};
    TRY(from_plugin(d->table, d->table->describe(NULL, d->index, &info, &cause), &cause, error));
    *budget = info.memory_total / 100 * s->memory_percent;
    return SNARKPLUG_OK;
}

snarkplug_status device_start(device *d, snarkplug_engine *engine, const splug_table *table,
                              uint32_t index, unsigned threads, snarkplug_error *error)
{
    *d = (device){.engine = engine, .table = table, .index = index, .info.size = sizeof d->info};
    lanes_init(d);
    splug_init_args args = {.size = sizeof args,
                            .device = index,
                            .threads = threads,
                            .cache_folder = engine->settings.cache_folder,
                            .store_folder = engine->settings.kernel_folder,
                            .log = engine->settings.log_level ? forward_log : NULL,
                            .log_user = engine};
    TRY(choose_budget(d, &args.budget, error));
    splug_error cause;
    splug_context *context = NULL;
    TRY(from_plugin(table, table->init(&args, &context, &cause), &cause, error));
    d->context = context;
    TRY(from_plugin(table, table->describe(context, index, &d->info, &cause), &cause, error));
    d->info.device_name[sizeof d->info.device_name - 1] = '\0';
    d->info.lanes = d->info.lanes < 1 ? 1 : d->info.lanes > MAX_LANES ? MAX_LANES : d->info.lanes;
    d->lanes.limit = d->info.lanes;
    engine_log(engine, SNARKPLUG_LOG_INFO, "%s %s started on device %u, %s", table->name,
               table->version, index, d->info.device_name);
    return SNARKPLUG_OK;
}

void device_stop(device *d)
{
    if (!d->table)
        return;
    lanes_destroy(d);
    d->table->destroy(d->context);
    d->table = NULL;
}

snarkplug_status device_status(device *d, splug_status status, const splug_error *cause,
                               snarkplug_error *error)
{
    const snarkplug_status translated = from_plugin(d->table, status, cause, error);
    if (translated == SNARKPLUG_DEVICE_LOST)
        device_condemn(d, error->text);
    return translated;
}

void device_condemn(device *d, const char *reason)
{
    if (!atomic_exchange(&d->lost, true))
        engine_note(d->engine, "device %u (%s) is out of use: %s", d->index, d->info.device_name,
                    reason);
}

snarkplug_status device_check(const device *d, snarkplug_error *error)
{
    if (d->lost)
        return FAIL(error, SNARKPLUG_DEVICE_LOST,
                    "%s: device %u is lost or faulty, until the process restarts", d->table->name,
                    d->index);
    return SNARKPLUG_OK;
}
