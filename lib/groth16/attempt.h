/* The state of one call that proves, and the steps that need no device. */
#ifndef LIB_GROTH16_ATTEMPT_H
#define LIB_GROTH16_ATTEMPT_H

#include "lib/groth16/key.h"

typedef struct attempt {
    snarkplug_key *key;
    snarkplug_prove_args args;
    input_file input;
    wtns witness;
    snarkplug_proof *proof; /* Holds the publics from the start. */
    uint64_t verify_ns;
    blinding secrets;
} attempt;

/* Checks the arguments, and opens the witness. attempt_end is safe after a failure. */
snarkplug_status attempt_begin(attempt *a, snarkplug_key *key, const snarkplug_prove_args *args,
                               snarkplug_error *error);

/* SNARKPLUG_FILE_CHANGED if the key or the witness has been written to. */
snarkplug_status attempt_check_files(const attempt *a, snarkplug_error *error);

/* Blinds the sums, verifies, and completes `a->proof`. SNARKPLUG_UNSATISFIED where the proof fails,
 * and SNARKPLUG_BAD_INPUT where the key turns out to hold a point off its curve. */
snarkplug_status attempt_finish(attempt *a, const proof_sums *sums, snarkplug_error *error);

/* Wipes the secrets, and returns `status`. On success it hands the proof to `*proof`, unless that
 * is NULL. */
snarkplug_status attempt_end(attempt *a, snarkplug_status status, snarkplug_proof **proof);

#endif
