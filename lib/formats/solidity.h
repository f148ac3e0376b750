/* A verifier for the EVM, and the arguments that it takes. */
#ifndef LIB_FORMATS_SOLIDITY_H
#define LIB_FORMATS_SOLIDITY_H

#include "lib/formats/json.h"

/* In: the key is on BN254. */
void solidity_print_verifier(FILE *out, const verifying_key *key);

/* One line without its end, spaced as snarkjs spaces it. `publics` holds `count` plain scalars. */
void solidity_print_calldata(FILE *out, const arith_curve *curve, const proof_points *proof,
                             const uint8_t *publics, uint64_t count);

#endif
