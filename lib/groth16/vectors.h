/* The vectors in which a proof works. They stay attached to a lane from proof to proof, and grow to
 * fit the largest key that the lane has served.
 *
 * A proof overwrites only as much of an earlier one as its own key is long. So this file also
 * keeps track of what earlier proofs have left in a lane, and says when that must be wiped. */
#ifndef LIB_GROTH16_VECTORS_H
#define LIB_GROTH16_VECTORS_H

#include "lib/engine/device.h"
#include "lib/formats/wtns.h"

/* A lane is retired once this many proofs in a row have left part of an earlier one in it. Making a
 * lane takes several small proofs' time, so keys that take turns must not each cause that. */
enum { PROOFS_BEFORE_RETIRING = 16 };

/* The lengths of one kind of vector, in scalars. */
typedef struct vector_extent {
    uint64_t capacity;
    uint64_t latest;   /* What the last proof on this curve wrote. */
    uint64_t longest;  /* What any proof has written, during the life of the lane. */
    uint32_t outlived; /* How many proofs have run since one wrote that much. */
} vector_extent;

typedef struct proof_vectors {
    splug_vector *witness; /* `wires` scalars. */
    splug_vector *a, *b;   /* `rows` scalars each. */
    vector_extent wires, rows;
    bool wire_0_written; /* Otherwise the witness starts with 0, as a new vector does. */
    const zkey *key;     /* Of the last proof that used them; only ever compared. */
    uint64_t serial;     /* Of that use, and unique in the process. 0 for none. */
} proof_vectors;

/* Gives a borrowed lane's vectors for `key`, making what it lacks. */
snarkplug_status proof_vectors_get(device *d, device_lane *lane, const zkey *key,
                                   proof_vectors **vectors, snarkplug_error *error);

/* Records that a proof on `key` is about to write to the lane's vectors, and gives its serial. */
uint64_t proof_vectors_claim(device_lane *lane, const zkey *key);

/* Reads back the wires that the last proof wrote, and says whether they are those of `witness`. */
bool proof_vectors_hold(device *d, const device_lane *lane, const proof_vectors *vectors,
                        const wtns *witness);

/* Whether the lane should be discarded, which wipes it, by the rule of PROOFS_BEFORE_RETIRING. */
bool proof_vectors_outlived(const device_lane *lane);

/* Frees, and so wipes, the vectors of idle lanes that may hold values of a proof on `key`. */
void proof_vectors_forget(device *d, const zkey *key);

/* Makes a lane and its vectors on an idle device, to spare the first proof that work. */
void proof_vectors_warm(device *d, const zkey *key);

#endif
