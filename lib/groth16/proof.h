/* The snarkplug_proof that a caller gets, and the memory behind its pointers. */
#ifndef LIB_GROTH16_PROOF_H
#define LIB_GROTH16_PROOF_H

#include "lib/formats/json.h"
#include "lib/formats/wtns.h"

/* Starts a proof with a checked copy of the witness's public wires. The publics that are verified
 * are then the very ones that are handed out. The caller frees `*proof`, also after a failure. */
snarkplug_status proof_create(snarkplug_proof **proof, const zkey *key, const wtns *witness,
                              snarkplug_error *error);

/* Fills in the points, and writes both JSON texts. */
snarkplug_status proof_encode(snarkplug_proof *proof, const proof_points *points, bool compact,
                              snarkplug_error *error);

/* The struct behind `proof->times`, for the library to write. */
snarkplug_times *proof_times(snarkplug_proof *proof);

/* Accounts for a wait before snarkplug_prove was called. */
void proof_add_queue_time(snarkplug_proof *proof, uint64_t nanoseconds);

#endif
