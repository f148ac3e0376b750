/* BLAKE2b (RFC 7693), unkeyed and with 64 bytes of output, on the state that a .ptau saves.
 *
 * A record holds its response's hash in mid-course, down to the stale bytes of snarkjs's buffer,
 * and no library gives access to that. Every other hash is libsodium's; see hash.h. */
#ifndef LIB_CEREMONY_BLAKE2B_H
#define LIB_CEREMONY_BLAKE2B_H

#include "lib/formats/contributions.h"

void blake2b_start(saved_hash *state);

/* The stale bytes depend on how the input is cut into calls. The hash does not. */
void blake2b_add(saved_hash *state, const uint8_t *data, size_t bytes);

void blake2b_finish(saved_hash *state, uint8_t hash[CONTRIBUTION_HASH_BYTES]);

#endif
