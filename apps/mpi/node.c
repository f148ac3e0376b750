#include "apps/mpi/node.h"

#include "apps/mpi/messages.h"
#include "lib/distributed/distributed.h"
#include "support/processors.h"

#include <mpi.h>
#include <sched.h>
#include <stdlib.h>

typedef struct neighbours {
    MPI_Comm ranks;
    uint32_t own; /* Among the ranks of this machine. */
    uint32_t count;
    uint32_t on_same_processors; /* This one included. */
} neighbours;

static neighbours find_neighbours(void)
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
    return (neighbours){node, (uint32_t)own, (uint32_t)count, sharing};
}

static void log_with_rank(void *user, uint32_t level, const char *line)
{
    (void)user;
    (void)level;
    cli_say("rank %d: %s", world.own, line);
}

static void gather_lists(const neighbours *node, device_list own, device_list *all)
{
    MPI_Allgather(&own, sizeof own, MPI_BYTE, all, sizeof own, MPI_BYTE, node->ranks);
}

static snarkplug_status divide_devices(const neighbours *node, snarkplug_engine *engine,
                                       snarkplug_error *error)
{
    device_list *lists = calloc(node->count, sizeof *lists);
    const snarkplug_status status = agree(lists ? SNARKPLUG_OK : FAIL_MEMORY(error), error);
    if (status == SNARKPLUG_OK && node->count > 1) {
        gather_lists(node, distributed_visible_devices(engine), lists);
        gather_lists(node, distributed_take_devices(engine, lists, node->own, node->count), lists);
        distributed_divide_memory(engine, lists, node->own, node->count);
    }
    free(lists);
    return status;
}

snarkplug_status open_rank_engine(const cli_call *call, snarkplug_engine **engine,
                                  snarkplug_error *error)
{
    neighbours node = find_neighbours();
    snarkplug_options options = call->options;
    options.log = log_with_rank;
    const char *variable = getenv("SNARKPLUG_THREADS");
    if (options.threads == 0 && !(variable && *variable)) {
        const uint32_t threads = usable_processors() / node.on_same_processors;
        options.threads = threads ? threads : 1;
    }
    snarkplug_status status = agree(snarkplug_engine_open(&options, engine, error), error);
    if (status == SNARKPLUG_OK)
        status = divide_devices(&node, *engine, error);
    MPI_Comm_free(&node.ranks);
    return status;
}
