/* Proving in steps, for callers inside the project: benchmarks, and provers on several machines. */
#ifndef LIB_GROTH16_PROVER_H
#define LIB_GROTH16_PROVER_H

#include "lib/base/error.h"

#include <splug_profile.h>
#include <stdbool.h>

enum { MAX_STAGES = 48, MAX_G1_BYTES = 96, MAX_G2_BYTES = 192 };

typedef struct prove_trace {
    bool profile;       /* In: record the stages of the proof's lane, which slows the proof. */
    uint64_t prove_ns;  /* From the call to the blinded proof. */
    uint64_t verify_ns; /* Self-verification; 0 where it is off. */
    splug_stage stages[MAX_STAGES]; /* Of the first device; none without the profile extension. */
    uint64_t stage_count;
} prove_trace;

/* snarkplug_prove, which also fills `trace`. */
snarkplug_status prove_traced(snarkplug_key *key, const snarkplug_prove_args *args,
                              prove_trace *trace, snarkplug_proof **proof, snarkplug_error *error);

/* The three multi-scalar sums of a proof, or one share's part of them, in the ABI's encoding and
 * padded with zeros. They are as secret as the witness. All zero is the empty sum. */
typedef struct proof_sums {
    uint8_t a[MAX_G1_BYTES];
    uint8_t b[MAX_G2_BYTES];
    uint8_t c[MAX_G1_BYTES];
} proof_sums;

/* snarkplug_key_load for share `index` of `count`: it reads only that part of each set of bases.
 * Such a key serves prove_share and prove_finish, and not snarkplug_prove. */
snarkplug_status key_load_share(snarkplug_engine *engine, const snarkplug_key_args *args,
                                uint32_t index, uint32_t count, snarkplug_key **key,
                                snarkplug_error *error);

/* Checks the witness, and gives this key's share of the sums. */
snarkplug_status prove_share(snarkplug_key *key, const snarkplug_prove_args *args, proof_sums *sums,
                             snarkplug_error *error);

/* total += part */
void sums_add(const snarkplug_key *key, proof_sums *total, const proof_sums *part);

/* Blinds the sums of all shares into a proof. Of the witness it reads the header and the publics.
 * A proof that fails self-verification gives SNARKPLUG_UNSATISFIED, and is not repeated. */
snarkplug_status prove_finish(snarkplug_key *key, const snarkplug_prove_args *args,
                              const proof_sums *sums, snarkplug_proof **proof,
                              snarkplug_error *error);

#endif
