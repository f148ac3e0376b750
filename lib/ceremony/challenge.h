/* The chain of hashes in phase 1. Each contributor answers a *challenge*:
 *
 *     first challenge    the hash of the empty input's hash and the points of a new file
 *     response           the hash of the challenge, the new points compressed, and the three proofs
 *     next challenge     the hash of the response and the new points
 *
 * The points are those of sections 2 to 6, in that order. The functions that take a step are for
 * its tasks. */
#ifndef LIB_CEREMONY_CHALLENGE_H
#define LIB_CEREMONY_CHALLENGE_H

#include "lib/ceremony/knowledge.h"

/* Refuses a file that no ceremony can have made, or that has no tau. */
snarkplug_status ptau_check_powers(const ptau *file, snarkplug_error *error);

/* The bytes of the points in a file of this power, which a hash of them adds to the progress.
 * Compressed, they are half as many. */
uint64_t challenge_bytes(const arith_curve *curve, uint32_t power);

snarkplug_status hash_first_challenge(step *s, const arith_curve *curve, uint32_t power,
                                      uint8_t challenge[HASH_BYTES], snarkplug_error *error);

/* The response's state, short of the proofs. With `follow_jobs`, the phase's jobs are still writing
 * the points. */
snarkplug_status hash_response_points(step *s, const ptau *file,
                                      const uint8_t challenge[HASH_BYTES], bool follow_jobs,
                                      saved_hash *state, snarkplug_error *error);

snarkplug_status hash_next_challenge(step *s, const ptau *file, const uint8_t response[HASH_BYTES],
                                     uint8_t challenge[HASH_BYTES], snarkplug_error *error);

/* The point P of the proof for one of the three secrets. */
packed_point ptau_proof_base(const arith_curve *curve, uint8_t secret,
                             const uint8_t challenge[HASH_BYTES], const knowledge_proof *proof);

/* All that a contribution draws from its seed. */
typedef struct ptau_secrets {
    uint64_t factors[PTAU_SECRETS][SCALAR_LIMBS]; /* In Montgomery form. */
    proof_storage storage[PTAU_SECRETS];
    knowledge_proof proofs[PTAU_SECRETS];
} ptau_secrets;

/* The proofs are whole only once they have answered the challenge, which may be known later. */
void ptau_secrets_draw(ptau_secrets *secrets, const arith_curve *curve,
                       const uint8_t seed[SEED_BYTES]);
void ptau_secrets_answer(ptau_secrets *secrets, const arith_curve *curve,
                         const uint8_t challenge[HASH_BYTES]);

#endif
