/* Throw-away proving keys, made in memory for one witness.
 *
 * The maker picks every base's logarithm freely, works out those of the proof, and solves the
 * pairing equation for the verifier's point of wire 0. So a proof of that witness verifies exactly
 * when its sums are right, and the prover has all the work of a real key: the bases are finite and
 * distinct. Such a key proves nothing, and serves no other witness. */
#ifndef TOOLS_SYNTHETIC_KEYS_H
#define TOOLS_SYNTHETIC_KEYS_H

#include "tools/synthetic/circuits.h"

/* In: the circuit's record count fits 32 bits. */
uint64_t key_bytes(const maker *m, const circuit *c);

/* Writes the .zkey, and a witness of c->rows scalars. False when out of memory. */
bool key_make(const maker *m, const circuit *c, uint8_t *key, scalar *witness, uint64_t *state);

#endif
