/* The pairing equation of Groth16. */
#ifndef LIB_GROTH16_VERIFIER_H
#define LIB_GROTH16_VERIFIER_H

#include "arith/pairing.h"
#include "lib/formats/json.h"
#include "support/pool.h"

/* About 77 KB, so keep it off the stack. */
typedef struct snarkplug_verifier {
    verifying_key key;
    uint32_t wires; /* Of the circuit; 0 where the key came from JSON, which does not say. */
    pairing_lines beta, gamma, delta; /* The Miller loop's lines through the key's G2 points. */
    bool knows_alpha_beta;
    arith_fq12 alpha_beta; /* e(alpha, beta) */
} verifier;

/* Copies the key out of a .zkey that has passed zkey_check_header. */
snarkplug_status verifying_key_copy(verifying_key *key, const zkey *source, snarkplug_error *error);

/* Fills the rest from `v->key`. With `often` that takes longer, and each check less. */
void verifier_prepare(verifier *v, bool often);

/* Both steps at once, on a zeroed struct. The owner frees `v->key.inputs`, also after a failure. */
snarkplug_status verifier_from_zkey(verifier *v, const zkey *source, bool often,
                                    snarkplug_error *error);

/* In: the points are in their subgroups, and the key's count of publics are plain and below r. */
bool verifier_accepts(const verifier *v, const uint8_t *publics, const proof_points *proof);

/* The same check in two steps, for a prover. The first needs no proof, so it can run while the
 * device works. It leaves the Miller loop of the publics in `statement`. The second runs the loops
 * of the proof's own points side by side. */
void verifier_begin(const verifier *v, const uint8_t *publics, arith_fq12 *statement);
bool verifier_finish(const verifier *v, const arith_fq12 *statement, const proof_points *proof,
                     thread_pool *pool);

#endif
