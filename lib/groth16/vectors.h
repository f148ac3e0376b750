/* The vectors in which a proof works. They stay attached to a lane from proof to proof, and grow to
 * fit the largest key that the lane has served. */
#ifndef LIB_GROTH16_VECTORS_H
#define LIB_GROTH16_VECTORS_H

#include "lib/engine/device.h"
#include "lib/formats/zkey.h"

typedef struct proof_vectors {
    splug_vector *witness; /* `wires` scalars. */
    splug_vector *a, *b;   /* `rows` scalars each. */
    uint64_t wires, rows;
} proof_vectors;

/* Gives a borrowed lane's vectors for `key`, making what it lacks. After a failure, discard the
 * lane. */
snarkplug_status proof_vectors_get(device *d, device_lane *lane, const zkey *key,
                                   const proof_vectors **vectors, snarkplug_error *error);

/* Makes a lane and its vectors on an idle device, to spare the first proof that work. */
void proof_vectors_warm(device *d, const zkey *key);

#endif
