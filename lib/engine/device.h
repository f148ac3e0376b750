/* One context of a plugin, which all of an engine's work on that device shares. */
#ifndef LIB_ENGINE_DEVICE_H
#define LIB_ENGINE_DEVICE_H

#include "lib/engine/lanes.h"
#include "lib/engine/loader.h"
#include "lib/engine/settings.h"

#include <stdatomic.h>

typedef struct device {
    snarkplug_engine *engine;
    const splug_table *table;
    splug_context *context;
    uint32_t index;
    splug_info info;  /* As at the start. */
    atomic_bool lost; /* Or found faulty. */
    lane_queue lanes; /* The lanes of proofs. Other work makes its own on `context`. */
} device;

/* device_stop is safe after a failure, and on a zeroed struct. */
snarkplug_status device_start(device *d, snarkplug_engine *engine, const splug_table *table,
                              uint32_t index, unsigned threads, snarkplug_error *error);
void device_stop(device *d);

/* from_plugin for a call on this device. It also records the loss of the device. */
snarkplug_status device_status(device *d, splug_status status, const splug_error *cause,
                               snarkplug_error *error);

/* Takes the device out of use, and says why in the log and the health call. */
void device_condemn(device *d, const char *reason);

/* Refuses a device that is out of use. */
snarkplug_status device_check(const device *d, snarkplug_error *error);

#endif
