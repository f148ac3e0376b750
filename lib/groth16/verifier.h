/* The pairing equation of Groth16. */
#ifndef LIB_GROTH16_VERIFIER_H
#define LIB_GROTH16_VERIFIER_H

#include "arith/pairing.h"
#include "lib/formats/json.h"

/* About 75 KB, so keep it off the stack. */
typedef struct verifier {
    verifying_key key;
    pairing_lines beta, gamma, delta;
    bool knows_alpha_beta;
    arith_fq12 alpha_beta;
} verifier;

/* Copies the key out of a .zkey that has passed zkey_check_header. */
snarkplug_status verifying_key_copy(verifying_key *key, const zkey *source, snarkplug_error *error);

/* Fills the rest from `v->key`. With `often` that takes longer, and each check less. */
void verifier_prepare(verifier *v, bool often);

/* In: the points are in their subgroups, and the key's count of publics are plain and below r. */
bool verifier_accepts(const verifier *v, const uint8_t *publics, const proof_points *proof);

#endif
