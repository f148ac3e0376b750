/* Bytes between ranks, of any length, with no processor kept busy by waiting.
 *
 * Any thread may send and receive. The calls that all ranks make together belong to the main
 * thread. MPI ends the job when a message fails. */
#ifndef APPS_MPI_MESSAGES_H
#define APPS_MPI_MESSAGES_H

#include "lib/base/input.h"

/* The rank that reads the witnesses, writes every output and speaks for the job. */
enum { ROOT = 0 };

typedef struct ranks {
    int own;
    int count;
} ranks;

/* Set before the first command runs. */
extern ranks world;

void send_bytes(const void *bytes, uint64_t size, int to, int tag);
void receive_bytes(void *bytes, uint64_t size, int from, int tag);

/* The rank whose message with this tag waits, or -1. `from` may be ANY_RANK. */
enum { ANY_RANK = -1 };
int sender_waiting(int from, int tag);
int await_sender(int from, int tag);

/* ---- Made by all ranks together ---------------------------------------------------------- */

/* From the root to all. */
void broadcast_bytes(void *bytes, uint64_t size);

/* `size` bytes from each rank to the root's `all`, by rank. */
void gather_bytes(const void *own, void *all, int size);

uint64_t sum_over_ranks(uint64_t own);

/* Gives every rank the status and error of the lowest one that failed. */
snarkplug_status agree(snarkplug_status status, snarkplug_error *error);

/* Agrees on a refusal where a rank's file is not the root's, as when a node has a stale copy. */
snarkplug_status agree_on_file(const input_file *input, snarkplug_error *error);

/* Adds this rank and its host to the text, unless it is the root. */
void add_rank_to_error(snarkplug_error *error);

#endif
