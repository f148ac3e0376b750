#include "lib/engine/device.h"

static void forward_log(void *log, uint32_t level, const char *line)
{
    log_line(log, level, "%s", line);
}

snarkplug_status device_start(device *d, const splug_table *table, uint32_t index, unsigned threads,
                              const settings *s, logger *log, snarkplug_error *error)
{
    *d = (device){.table = table, .log = log, .index = index, .info.size = sizeof d->info};
    d->cancel = table->extension(SPLUG_CANCEL_NAME, SPLUG_CANCEL_VERSION);
    d->derivative = table->extension(SPLUG_DERIVATIVE_NAME, SPLUG_DERIVATIVE_VERSION);
    splug_init_args args = {.size = sizeof args,
                            .device = index,
                            .threads = threads,
                            .budget = s->memory_bytes,
                            .cache_folder = s->cache_folder,
                            .store_folder = s->kernel_folder,
                            .log = log->level ? forward_log : NULL,
                            .log_user = log};
    splug_error cause;
    if (s->memory_percent) {
        splug_info info = {.size = sizeof info};
        TRY(from_plugin(table, table->describe(NULL, index, &info, &cause), &cause, error));
        args.budget = info.memory_total / 100 * s->memory_percent;
    }
    splug_context *context = NULL;
    TRY(from_plugin(table, table->init(&args, &context, &cause), &cause, error));
    d->context = context;
    TRY(from_plugin(table, table->describe(context, index, &d->info, &cause), &cause, error));
    d->info.device_name[sizeof d->info.device_name - 1] = '\0';
    lanes_init(&d->lanes, table, d->info.lanes);
    log_line(log, SNARKPLUG_LOG_INFO, "%s %s started on device %u, %s", table->name, table->version,
             index, d->info.device_name);
    return SNARKPLUG_OK;
}

void device_stop(device *d)
{
    if (!d->table)
        return;
    lanes_free(&d->lanes);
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
        log_note(d->log, SNARKPLUG_LOG_WARNING, "device %u (%s) is out of use: %s", d->index,
                 d->info.device_name, reason);
}

snarkplug_status device_check(const device *d, snarkplug_error *error)
{
    if (d->lost)
        return FAIL(error, SNARKPLUG_DEVICE_LOST,
                    "%s: device %u is lost or faulty, until the process restarts", d->table->name,
                    d->index);
    return SNARKPLUG_OK;
}

snarkplug_status lane_borrow(device *d, lane_use use, const progress_hook *progress,
                             device_lane **lane, snarkplug_error *error)
{
    *lane = NULL;
    TRY(device_check(d, error));
    device_lane *taken = lanes_take(&d->lanes, use, progress);
    if (!taken)
        return FAIL(error, SNARKPLUG_CANCELLED, "cancelled");

    /* The device may have been lost during the wait. */
    snarkplug_status status = device_check(d, error);
    if (status == SNARKPLUG_OK && !taken->handle) {
        splug_error cause;
        splug_lane *made = NULL;
        status = device_status(d, d->table->lane_create(d->context, &made, &cause), &cause, error);
        taken->handle = status == SNARKPLUG_OK ? made : NULL;
    }
    if (status == SNARKPLUG_OK)
        *lane = taken;
    else
        lane_discard(d, taken, status);
    return status;
}

void lane_watch(const device *d, const device_lane *lane, progress_hook progress)
{
    /* It fails only on a lost device, which the next call reports. */
    if (d->cancel)
        (void)d->cancel->watch(lane->handle, progress.report, progress.user, NULL);
}

void lane_return(device *d, device_lane *lane, snarkplug_status status)
{
    /* Bad input and a cancellation are the caller's doing, and leave the lane sound. It is drained
     * all the same, since the next borrower must not inherit a failure that is still queued. */
    const bool callers_doing = status == SNARKPLUG_BAD_INPUT || status == SNARKPLUG_CANCELLED;
    splug_error cause;
    if (status == SNARKPLUG_OK ||
        (callers_doing && d->table->wait(lane->handle, &cause) == SPLUG_OK))
        lanes_put_back(&d->lanes, lane);
    else
        lane_discard(d, lane, status);
}

void lane_discard(device *d, device_lane *lane, snarkplug_status status)
{
    lane_destroy(&d->lanes, lane);
    const bool shortage = status == SNARKPLUG_OUT_OF_MEMORY;
    const uint32_t lowered = status == SNARKPLUG_OK ? 0 : lanes_note_failure(&d->lanes, shortage);
    lanes_put_back(&d->lanes, lane);
    if (lowered)
        log_line(d->log, SNARKPLUG_LOG_INFO,
                 "device %u is short of memory: its lanes now run %u at a time", d->index, lowered);
}
