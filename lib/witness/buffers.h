/* The memory of witnesses. Touching fresh pages would take as long as running a tape, so a circuit
 * keeps the wiped buffers of past witnesses for its next ones. */
#ifndef LIB_WITNESS_BUFFERS_H
#define LIB_WITNESS_BUFFERS_H

#include "lib/witness/calculator.h"

#include <snarkplug_witness.h>

typedef struct witness_buffers witness_buffers;

/* Keeps up to `most_idle` buffers for witnesses of that module. NULL when out of memory. */
witness_buffers *witness_buffers_create(const module_info *module, unsigned most_idle);

/* Witnesses that are still in use stay valid. */
void witness_buffers_free(witness_buffers *buffers);

uint64_t witness_buffers_idle_bytes(witness_buffers *buffers);

/* A .wtns whose values are zero, for the caller to write. NULL when out of memory. */
snarkplug_witness *witness_take(witness_buffers *buffers);

/* snarkplug_witness_free, which wipes on the threads of `pool` unless that is NULL. */
void witness_give_back(snarkplug_witness *witness, thread_pool *pool);

#endif
