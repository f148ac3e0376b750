/* A proof that also records where the device's time went, for benchmarks. */
#ifndef LIB_GROTH16_PROVER_H
#define LIB_GROTH16_PROVER_H

#include "lib/base/error.h"

#include <splug_profile.h>

enum { MAX_STAGES = 48 };

/* The stages of the first device. There are none if the plugin lacks the profile extension. */
typedef struct stage_profile {
    splug_stage stages[MAX_STAGES];
    uint64_t count;
} stage_profile;

/* snarkplug_prove, which also fills `profile` unless that is NULL. Recording slows the proof. */
snarkplug_status prove_profiled(snarkplug_key *key, const snarkplug_prove_args *args,
                                stage_profile *profile, snarkplug_proof **proof,
                                snarkplug_error *error);

#endif
