#include "lib/engine/device_group.h"

#include "lib/base/together.h"

#include <stdlib.h>

typedef struct group_startup {
    device_group *group;
    const device_group_args *args;
} group_startup;

static snarkplug_status start_device(void *argument, size_t i, snarkplug_error *error)
{
    const group_startup *s = argument;
    const device_group_args *args = s->args;
    const unsigned threads = args->threads / s->group->count;
    return device_start(&s->group->devices[i], s->group->plugin.table,
                        args->indices ? args->indices[i] : (uint32_t)i, threads ? threads : 1,
                        args->settings, args->log, error);
}

static snarkplug_status start_devices(device_group *group, const device_group_args *args,
                                      snarkplug_error *error)
{
    TRY(plugin_open(&group->plugin, args->plugin, args->settings->plugin_path, error));
    const splug_table *table = group->plugin.table;
    uint32_t count = args->count;
    if (count == 0) {
        splug_error cause;
        splug_info info = {.size = sizeof info};
        TRY(from_plugin(table, table->describe(NULL, 0, &info, &cause), &cause, error));
        count = info.device_count > MAX_DEVICES ? MAX_DEVICES : info.device_count;
    }
    if (count == 0)
        return FAIL(error, SNARKPLUG_NO_DEVICE, "%s: no device", table->name);
    group->devices = calloc(count, sizeof *group->devices);
    if (!group->devices)
        return FAIL_MEMORY(error);
    group->count = count;
    return run_together(count, start_device, &(group_startup){group, args}, error);
}

snarkplug_status device_group_start(device_group *group, const device_group_args *args,
                                    snarkplug_error *error)
{
    pthread_mutex_lock(&group->starting);
    const snarkplug_status status = group->ready ? SNARKPLUG_OK : start_devices(group, args, error);
    if (status == SNARKPLUG_OK)
        group->ready = true;
    else
        device_group_stop(group);
    pthread_mutex_unlock(&group->starting);
    return status;
}

void device_group_stop(device_group *group)
{
    for (uint32_t i = 0; i < group->count; i++)
        device_stop(&group->devices[i]);
    free(group->devices);
    group->devices = NULL;
    group->count = 0;
    plugin_close(&group->plugin);
}
