/* From the three sums to a proof that hides the witness.
 *
 * With the sums a, b and c of sums.h, the points A = alpha + a, B = beta + b and C = c are a valid
 * proof, but one with no randomness. For uniform nonzero scalars rho and sigma, the points
 *
 *     A' = A / rho        B' = rho B + rho sigma delta        C' = C + sigma A
 *
 * are valid too, since e(A', B') = e(A, B) e(sigma A, delta). They are distributed as the proofs of
 * Groth's own prover (ePrint 2020/811), and unlike that prover they need no sum for B in G1. */
#ifndef LIB_GROTH16_BLINDING_H
#define LIB_GROTH16_BLINDING_H

#include "lib/formats/json.h"
#include "lib/groth16/sums.h"
#include "support/pool.h"

typedef struct blinder {
    const verifying_key *key;
    arith_affine delta1;
    point_table *delta2_multiples; /* May be NULL. */
} blinder;

/* All of the blinding that does not depend on the sums. Secret, and good for one proof. */
typedef struct blinding {
    bool drawn;
    uint64_t rho[SCALAR_LIMBS]; /* These three are plain. */
    uint64_t rho_inverse[SCALAR_LIMBS];
    uint64_t sigma[SCALAR_LIMBS];
    arith_point mask; /* rho * sigma * delta */
} blinding;

/* blinder_free is safe after a failure, and on a zeroed struct. */
snarkplug_status blinder_init(blinder *b, const verifying_key *key, const zkey *source, bool often,
                              snarkplug_error *error);
void blinder_free(blinder *b);

/* Does nothing where `secrets` is drawn already. */
snarkplug_status blinding_draw(const blinder *b, blinding *secrets, snarkplug_error *error);

/* Uses up and wipes `secrets`. False, with `proof` wiped, if a sum is not in its subgroup: blinding
 * would not hide the part outside, which a crafted key can make depend on one wire. */
bool blind(const blinder *b, blinding *secrets, const proof_sums *sums, thread_pool *pool,
           proof_points *proof);

#endif
