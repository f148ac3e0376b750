/* The texts that carry a key or a proof to other verifiers: snarkjs's `zkey export` commands. The
 * rules at the top of snarkplug.h apply. No call needs an engine.
 *
 * Each export stores a text that ends in NUL, for snarkplug_text_free, or NULL after a failure.
 */
#ifndef SNARKPLUG_EXPORT_H
#define SNARKPLUG_EXPORT_H

#include "snarkplug.h"

#ifdef __cplusplus
extern "C" {
#endif

/* 0 for a key that has had no contribution, whose proofs anyone can forge; else 1. Only
 * snarkplug_zkey_verify can tell whether the contributions are sound. */
SNARKPLUG_API uint32_t snarkplug_verifier_has_contribution(const snarkplug_verifier *verifier);

/* The bytes of snarkjs's verification_key.json. */
SNARKPLUG_API snarkplug_status snarkplug_export_verification_key(const snarkplug_verifier *verifier,
                                                                 char **text,
                                                                 snarkplug_error *error);

/* The contract Groth16Verifier, for Solidity 0.7 and 0.8. SNARKPLUG_UNSUPPORTED on any curve but
 * BN254. */
SNARKPLUG_API snarkplug_status snarkplug_export_solidity_verifier(
    const snarkplug_verifier *verifier, char **text, snarkplug_error *error);

/* snarkjs's two JSON texts. */
typedef struct snarkplug_calldata_args {
    uint64_t size;
    snarkplug_source publics;
    snarkplug_source proof;
} snarkplug_calldata_args;

/* The arguments of the contract's verifyProof, on one line without its end. The proof is not
 * verified, but a number out of range or a point outside its group is SNARKPLUG_INVALID_PROOF. */
SNARKPLUG_API snarkplug_status snarkplug_export_solidity_calldata(
    const snarkplug_calldata_args *args, char **text, snarkplug_error *error);

SNARKPLUG_API void snarkplug_text_free(char *text);

#ifdef __cplusplus
}
#endif

#endif
