/* How the processes of one machine divide its devices. */
#include "lib/distributed/distributed.h"
#include "lib/engine/engine.h"

/* How much of a card's memory the processes on it get together, unless a budget is given. */
enum { SHARED_CARD_PERCENT = 80 };

/* Describes no devices if the plugin does not start. The engine will say why, or fall back. */
static splug_info describe_devices(const snarkplug_engine *engine)
{
    const settings *s = &engine->settings;
    splug_info info = {.size = sizeof info};
    plugin opened;
    snarkplug_error ignored;
    if (plugin_open(&opened, engine->automatic ? "cuda" : s->plugin, s->plugin_path, &ignored) !=
            SNARKPLUG_OK ||
        opened.table->describe(NULL, 0, &info, NULL) != SPLUG_OK)
        info = (splug_info){0};
    plugin_close(&opened);
    return info;
}

void distributed_take_devices(snarkplug_engine *engine, uint32_t index, uint32_t count)
{
    settings *s = &engine->settings;
    const splug_info info = describe_devices(engine);
    if (info.device_count == 0 || count == 0)
        return;

    /* The devices on offer are those that the user listed, or all of them for "all". If the user
     * named none, there is one for each process, as far as they go. */
    if (!s->devices_named || s->device_count == 0) {
        const uint32_t wanted = s->devices_named || count > MAX_DEVICES ? MAX_DEVICES : count;
        for (s->device_count = 0; s->device_count < info.device_count && s->device_count < wanted;
             s->device_count++)
            s->devices[s->device_count] = s->device_count;
    }

    /* They are dealt round-robin. With more processes than cards, several use one card: putting the
     * extra ones on the CPU would hold up every split proof. */
    const uint32_t offered = s->device_count, first = index % offered;
    s->device_count = 0;
    for (uint32_t i = first; i < offered; i += count)
        s->devices[s->device_count++] = s->devices[i];

    const uint32_t on_this_card = (count - 1 - first) / offered + 1;
    if (on_this_card > 1 && info.device_kind == SPLUG_DEVICE_GPU && !s->memory_bytes &&
        !s->memory_percent)
        s->memory_percent = (SHARED_CARD_PERCENT + on_this_card - 1) / on_this_card;
}
