/* How the processes of one machine divide its devices.
 *
 * A launcher may show each process other cards under the same numbers, as Slurm's --gpus-per-task
 * does. So cards are told apart by their UUIDs. */
#include "lib/distributed/distributed.h"
#include "lib/engine/engine.h"

#include <string.h>

/* How much of a card's memory the processes on it get together, unless a budget is given. */
enum { SHARED_CARD_PERCENT = 80 };

static bool add_device(const splug_table *table, device_list *list, uint32_t *device_count)
{
    splug_info info = {.size = sizeof info};
    if (table->describe(NULL, list->count, &info, NULL) != SPLUG_OK)
        return false;
    list->are_cards = info.device_kind == SPLUG_DEVICE_GPU;
    *device_count = info.device_count;

    /* Where the plugin tells no UUID, the device's number stands for it. */
    static const uint8_t unknown[sizeof info.uuid];
    if (memcmp(info.uuid, unknown, sizeof unknown) == 0)
        info.uuid[0] = (uint8_t)list->count;
    memcpy(list->uuids[list->count++], info.uuid, sizeof info.uuid);
    return true;
}

device_list distributed_visible_devices(const snarkplug_engine *engine)
{
    const settings *s = &engine->settings;
    device_list list = {0};
    plugin opened;
    snarkplug_error ignored;
    bool working = plugin_open(&opened, engine->automatic ? "cuda" : s->plugin, s->plugin_path,
                               &ignored) == SNARKPLUG_OK;
    for (uint32_t count = 1; working && list.count < count && list.count < MAX_DEVICES;)
        working = add_device(opened.table, &list, &count);
    plugin_close(&opened);
    return list;
}

device_list distributed_take_devices(snarkplug_engine *engine, const device_list *visible,
                                     uint32_t own, uint32_t process_count)
{
    settings *s = &engine->settings;
    const device_list *mine = &visible[own];
    device_list taken = {.are_cards = mine->are_cards};
    if (mine->count == 0)
        return taken;

    /* This process is number `index` of the `count` that see the same devices. */
    uint32_t index = 0, count = 1;
    for (uint32_t i = 0; i < process_count; i++)
        if (i != own && memcmp(&visible[i], mine, sizeof *mine) == 0) {
            index += i < own;
            count++;
        }

    /* The devices on offer are those that the user listed, or all of them for "all". If the user
     * named none, there is one for each process, as far as they go. */
    if (!s->devices_named || s->device_count == 0) {
        s->device_count = s->devices_named || count > mine->count ? mine->count : count;
        for (uint32_t i = 0; i < s->device_count; i++)
            s->devices[i] = i;
    }

    /* They are dealt round-robin. With more processes than cards, several use one card: putting the
     * extra ones on the CPU would hold up every split proof. */
    const uint32_t offered = s->device_count;
    s->device_count = 0;
    for (uint32_t i = index % offered; i < offered; i += count) {
        const uint32_t number = s->devices[i];
        s->devices[s->device_count++] = number;
        if (number < mine->count)
            memcpy(taken.uuids[taken.count++], mine->uuids[number], sizeof *taken.uuids);
    }
    return taken;
}

static bool holds(const device_list *list, const uint8_t *uuid)
{
    for (uint32_t i = 0; i < list->count; i++)
        if (memcmp(list->uuids[i], uuid, sizeof *list->uuids) == 0)
            return true;
    return false;
}

void distributed_divide_memory(snarkplug_engine *engine, const device_list *taken, uint32_t own,
                               uint32_t process_count)
{
    settings *s = &engine->settings;
    uint32_t most = 1;
    for (uint32_t card = 0; card < taken[own].count; card++) {
        uint32_t on_this_card = 0;
        for (uint32_t i = 0; i < process_count; i++)
            on_this_card += holds(&taken[i], taken[own].uuids[card]);
        most = on_this_card > most ? on_this_card : most;
    }
    if (most > 1 && taken[own].are_cards && !s->memory_bytes && !s->memory_percent)
        s->memory_percent = (SHARED_CARD_PERCENT + most - 1) / most;
}
