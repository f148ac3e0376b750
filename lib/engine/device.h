/* One context of a plugin, which all of an engine's work on that device shares. */
#ifndef LIB_ENGINE_DEVICE_H
#define LIB_ENGINE_DEVICE_H

#include "lib/engine/lanes.h"
#include "lib/engine/log.h"
#include "lib/engine/settings.h"

#include <splug_cancel.h>
#include <splug_derivative.h>
#include <stdatomic.h>

typedef struct device {
    const splug_table *table;
    const splug_cancel_table *cancel;         /* NULL where the plugin lacks that extension. */
    const splug_derivative_table *derivative; /* Likewise. */
    splug_context *context;
    logger *log;
    uint32_t index;
    splug_info info;  /* As at the start. */
    atomic_bool lost; /* Or found faulty. */
    lane_queue lanes;
} device;

/* device_stop is safe after a failure, and on a zeroed struct. */
snarkplug_status device_start(device *d, const splug_table *table, uint32_t index, unsigned threads,
                              const settings *s, logger *log, snarkplug_error *error);
void device_stop(device *d);

/* from_plugin for a call on this device. It also records the loss of the device. */
snarkplug_status device_status(device *d, splug_status status, const splug_error *cause,
                               snarkplug_error *error);

/* Takes the device out of use, and says why in the log and the health call. */
void device_condemn(device *d, const char *reason);

/* Refuses a device that is out of use. */
snarkplug_status device_check(const device *d, snarkplug_error *error);

/* Waits for a lane, unless `progress` cancels, and makes it if this is its first use. A caller that
 * holds lanes of several devices borrows them in the order of the device group, so that no two
 * callers wait for each other. */
snarkplug_status lane_borrow(device *d, lane_use use, const progress_hook *progress,
                             device_lane **lane, snarkplug_error *error);

/* Has the calls on `lane` that take no callback of their own ask `progress`, where the plugin needs
 * that. The borrower ends the watch, with an empty hook, before it gives the lane back. */
void lane_watch(const device *d, const device_lane *lane, progress_hook progress);

/* Gives a lane back, with the `status` of the work on it. SNARKPLUG_OK promises that nothing is
 * still queued. A lane that has failed is discarded. */
void lane_return(device *d, device_lane *lane, snarkplug_status status);

/* Gives a lane back and destroys it, which wipes it and frees its workspace. After
 * SNARKPLUG_OUT_OF_MEMORY, one lane fewer is lent for a while. */
void lane_discard(device *d, device_lane *lane, snarkplug_status status);

#endif
