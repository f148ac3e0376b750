#include "apps/mpi/messages.h"

#include <limits.h>
#include <mpi.h>
#include <unistd.h>
#include <xxhash.h>

enum {
    PIECE_BYTES = 1 << 30, /* MPI counts in an int. */
    NAP_MICROSECONDS = 200,
    /* A key's or a ceremony's first points, and its contributions, lie this near its ends. */
    FINGERPRINT_BYTES = 1 << 16
};

ranks world;

static int piece(uint64_t size, uint64_t done)
{
    return size - done < PIECE_BYTES ? (int)(size - done) : PIECE_BYTES;
}

void send_bytes(const void *bytes, uint64_t size, int to, int tag)
{
    for (uint64_t done = 0; done < size; done += PIECE_BYTES)
        MPI_Send((const char *)bytes + done, piece(size, done), MPI_BYTE, to, tag, MPI_COMM_WORLD);
}

void receive_bytes(void *bytes, uint64_t size, int from, int tag)
{
    for (uint64_t done = 0; done < size; done += PIECE_BYTES)
        MPI_Recv((char *)bytes + done, piece(size, done), MPI_BYTE, from, tag, MPI_COMM_WORLD,
                 MPI_STATUS_IGNORE);
}

int sender_waiting(int from, int tag)
{
    int found = 0;
    MPI_Status status;
    MPI_Iprobe(from == ANY_RANK ? MPI_ANY_SOURCE : from, tag, MPI_COMM_WORLD, &found, &status);
    return found ? status.MPI_SOURCE : -1;
}

int await_sender(int from, int tag)
{
    int sender;
    while ((sender = sender_waiting(from, tag)) < 0)
        usleep(NAP_MICROSECONDS);
    return sender;
}

/* MPI's own waits spin, and would take a processor from the ranks that are waited for. */
static void await_all_ranks(void)
{
    MPI_Request request;
    MPI_Ibarrier(MPI_COMM_WORLD, &request);
    for (int done = 0; MPI_Test(&request, &done, MPI_STATUS_IGNORE), !done;)
        usleep(NAP_MICROSECONDS);
}

void broadcast_bytes(void *bytes, uint64_t size)
{
    await_all_ranks();
    for (uint64_t done = 0; done < size; done += PIECE_BYTES)
        MPI_Bcast((char *)bytes + done, piece(size, done), MPI_BYTE, ROOT, MPI_COMM_WORLD);
}

void gather_bytes(const void *own, void *all, int size)
{
    await_all_ranks();
    MPI_Gather(own, size, MPI_BYTE, all, size, MPI_BYTE, ROOT, MPI_COMM_WORLD);
}

uint64_t sum_over_ranks(uint64_t own)
{
    await_all_ranks();
    MPI_Allreduce(MPI_IN_PLACE, &own, 1, MPI_UINT64_T, MPI_SUM, MPI_COMM_WORLD);
    return own;
}

void add_rank_to_error(snarkplug_error *error)
{
    char host[MPI_MAX_PROCESSOR_NAME];
    MPI_Get_processor_name(host, &(int){0});
    if (world.own != ROOT)
        error_set(error, "%s (rank %d on %s)", error->text, world.own, host);
}

snarkplug_status agree(snarkplug_status status, snarkplug_error *error)
{
    await_all_ranks();
    int failed = status == SNARKPLUG_OK ? INT_MAX : world.own;
    MPI_Allreduce(MPI_IN_PLACE, &failed, 1, MPI_INT, MPI_MIN, MPI_COMM_WORLD);
    if (failed == INT_MAX)
        return status;
    if (failed == world.own)
        add_rank_to_error(error);
    MPI_Bcast(error->text, sizeof error->text, MPI_CHAR, failed, MPI_COMM_WORLD);
    MPI_Bcast(&status, 1, MPI_UINT32_T, failed, MPI_COMM_WORLD);
    return status;
}

snarkplug_status agree_on_file(const input_file *input, snarkplug_error *error)
{
    const size_t bytes = input->size < FINGERPRINT_BYTES ? input->size : FINGERPRINT_BYTES;
    const uint64_t start = XXH3_64bits_withSeed(input->data, bytes, input->size);
    const uint64_t own = XXH3_64bits_withSeed(input->data + input->size - bytes, bytes, start);
    uint64_t roots = own;
    broadcast_bytes(&roots, sizeof roots);
    return agree(own == roots
                     ? SNARKPLUG_OK
                     : FAIL(error, SNARKPLUG_BAD_INPUT,
                            "%s: not the file that rank 0 has under this name", input->name),
                 error);
}
