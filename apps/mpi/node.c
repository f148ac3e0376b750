#include "apps/mpi/node.h"

#include "apps/mpi/messages.h"
#include "lib/engine/engine.h"

#include <mpi.h>
#include <sched.h>
#include <stdlib.h>

/* Of a card's memory, what the ranks that share it get together unless --memory is given. */
enum { SHARED_CARD_PERCENT = 80 };

typedef struct neighbours {
    uint32_t own; /* Among the ranks of this machine. */
    uint32_t count;
    uint32_t on_same_processors; /* This one included. */
} neighbours;

static neighbours meet_neighbours(void)
{
    MPI_Comm node;
    int own, count;
    MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &node);
    MPI_Comm_rank(node, &own);
    MPI_Comm_size(node, &count);
    cpu_set_t mine = {0};
    sched_getaffinity(0, sizeof mine, &mine);
    uint32_t sharing = 1;
    for (int rank = 0; rank < count; rank++) {
        cpu_set_t theirs = mine;
        MPI_Bcast(&theirs, sizeof theirs, MPI_BYTE, rank, node);
        CPU_AND(&theirs, &theirs, &mine);
        sharing += rank != own && CPU_COUNT(&theirs) > 0;
    }
    MPI_Comm_free(&node);
    return (neighbours){(uint32_t)own, (uint32_t)count, sharing};
}

/* No devices where the plugin does not start; the engine says why, or falls back. */
static splug_info survey_devices(const snarkplug_engine *engine)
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

/* The devices that were named are dealt out among the ranks; otherwise each takes one. Ranks beyond
 * the number of cards share them, since a proof's share on a CPU would hold up all the others. */
static void deal_devices(snarkplug_engine *engine, neighbours node)
{
    settings *s = &engine->settings;
    const splug_info info = survey_devices(engine);
    if (info.device_count == 0)
        return;
    if (!s->devices_named || s->device_count == 0) {
        const uint32_t wanted =
            s->devices_named || node.count > MAX_DEVICES ? MAX_DEVICES : node.count;
        for (s->device_count = 0; s->device_count < info.device_count && s->device_count < wanted;
             s->device_count++)
            s->devices[s->device_count] = s->device_count;
    }
    const uint32_t offered = s->device_count, first = node.own % offered;
    s->device_count = 0;
    for (uint32_t i = first; i < offered; i += node.count)
        s->devices[s->device_count++] = s->devices[i];

    const uint32_t sharing = (node.count - 1 - first) / offered + 1;
    if (sharing > 1 && info.device_kind == SPLUG_DEVICE_GPU && !s->memory_bytes &&
        !s->memory_percent)
        s->memory_percent = (SHARED_CARD_PERCENT + sharing - 1) / sharing;
}

static void log_with_rank(void *user, uint32_t level, const char *line)
{
    (void)user;
    (void)level;
    cli_say("rank %d: %s", world.own, line);
}

snarkplug_status open_rank_engine(const cli_call *call, snarkplug_engine **engine,
                                  snarkplug_error *error)
{
    const neighbours node = meet_neighbours();
    snarkplug_options options = call->options;
    options.log = log_with_rank;
    const char *variable = getenv("SNARKPLUG_THREADS");
    if (options.threads == 0 && !(variable && *variable)) {
        const uint32_t share = usable_processors() / node.on_same_processors;
        options.threads = share ? share : 1;
    }
    TRY(agree(snarkplug_engine_open(&options, engine, error), error));
    if (node.count > 1)
        deal_devices(*engine, node);
    return SNARKPLUG_OK;
}
