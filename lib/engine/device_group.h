/* One plugin, with a context on each of the devices that were asked for. */
#ifndef LIB_ENGINE_DEVICE_GROUP_H
#define LIB_ENGINE_DEVICE_GROUP_H

#include "lib/engine/device.h"
#include "lib/engine/loader.h"

/* It starts as zeros, with `starting` initialised. Once ready, it lasts as long as its engine. */
typedef struct device_group {
    atomic_bool ready;
    plugin plugin;
    device *devices;
    uint32_t count;
    pthread_mutex_t starting;
} device_group;

typedef struct device_group_args {
    const char *plugin;
    const uint32_t *indices; /* NULL for 0, 1 and so on. */
    uint32_t count;          /* 0 for all that the plugin has. */
    unsigned threads;        /* Divided among the devices. */
    const settings *settings;
    logger *log;
} device_group_args;

/* Does nothing to a group that is ready, and any thread may call it. A group that failed to start
 * is tried afresh by the next caller. device_group_stop is safe on one that never started. */
snarkplug_status device_group_start(device_group *group, const device_group_args *args,
                                    snarkplug_error *error);
void device_group_stop(device_group *group);

#endif
