/* snarkjs's JSON: verification keys, public signals and proofs. */
#ifndef LIB_FORMATS_JSON_H
#define LIB_FORMATS_JSON_H

#include "arith/fq12.h"
#include "arith/point.h"
#include "lib/formats/zkey.h"

#include <stdio.h>

/* The limits on the texts. That on publics grows by an allowance for each one that the key has. */
enum { MAX_KEY_JSON_BYTES = 256 << 20, MAX_JSON_BYTES = 1 << 20, JSON_BYTES_PER_PUBLIC = 256 };

/* Every point of these two structs is in its subgroup. */
typedef struct verifying_key {
    const arith_curve *curve;
    arith_affine alpha, beta, gamma, delta;
    uint64_t publics;
    uint8_t *inputs; /* publics + 1 packed points of G1; the owner frees it. */
} verifying_key;

typedef struct proof_points {
    arith_affine a, b, c;
} proof_points;

/* A malformed text is SNARKPLUG_BAD_INPUT. So is a key's point that is not in its group; in a proof
 * that, like a public that is not below r, is SNARKPLUG_INVALID_PROOF. The caller frees
 * `key->inputs` and `*publics`, which holds plain scalars, also after a failure. */
snarkplug_status json_read_key(verifying_key *key, const snarkplug_source *source,
                               snarkplug_error *error);
snarkplug_status json_read_publics(uint8_t **publics, const verifying_key *key,
                                   const snarkplug_source *source, snarkplug_error *error);
snarkplug_status json_read_proof(proof_points *proof, const verifying_key *key,
                                 const snarkplug_source *source, snarkplug_error *error);

/* Reads both. Either text may be the bundle {proof, publicSignals} that snarkjs's fullProve gives.
 * A bundle given as the proof is malformed if its signals are not those of the other text. */
snarkplug_status json_read_claim(uint8_t **publics, proof_points *proof, const verifying_key *key,
                                 const snarkplug_source *publics_source,
                                 const snarkplug_source *proof_source, snarkplug_error *error);

/* The same with no key at hand. `shape` takes the curve that the proof names, and the count of
 * signals. */
snarkplug_status json_read_claim_alone(uint8_t **publics, proof_points *proof, verifying_key *shape,
                                       const snarkplug_source *publics_source,
                                       const snarkplug_source *proof_source,
                                       snarkplug_error *error);

/* verification_key.json. `alpha_beta` is the pairing e(alpha, beta). */
void json_print_key(FILE *out, const verifying_key *key, const arith_fq12 *alpha_beta);

/* The texts for a proof's `points` and `publics`, to be freed; NULL when memory runs out. */
char *json_write_proof(const snarkplug_proof *proof, bool compact);
char *json_write_publics(const snarkplug_proof *proof, bool compact);

#endif
