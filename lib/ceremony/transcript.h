/* The hashes of contributions' records, and the public transcript that lists them. */
#ifndef LIB_CEREMONY_TRANSCRIPT_H
#define LIB_CEREMONY_TRANSCRIPT_H

#include "lib/ceremony/hash.h"

#include <snarkplug_ceremony.h>

/* Hashes a record's four points and its digest. Alone, that gives its contribution hash. */
void hash_add_zkey_record(hasher *h, const arith_curve *curve, const zkey_contribution *record);

/* A record's response hash: its saved state, continued with its three proofs of knowledge. */
void ptau_response(const arith_curve *curve, const ptau_contribution *record,
                   uint8_t response[HASH_BYTES]);

/* These copy all that they need. `first_challenge` may be NULL. */
snarkplug_status transcript_of_zkey(const zkey *key, const zkey_contributions *list,
                                    snarkplug_transcript **transcript, snarkplug_error *error);
snarkplug_status transcript_of_ptau(const ptau *file, const ptau_contributions *list,
                                    const uint8_t *first_challenge,
                                    snarkplug_transcript **transcript, snarkplug_error *error);
void transcript_set_points_hash(snarkplug_transcript *transcript, const uint8_t hash[HASH_BYTES]);

/* Logs a warning if the verified file `name` had no contribution with a secret. */
void transcript_warn(const snarkplug_engine *engine, const snarkplug_transcript *transcript,
                     const char *name);

/* Starts a public call: clears the caller's transcript, checks the engine, and reads the arguments
 * as sized_read does. */
snarkplug_status ceremony_enter(const snarkplug_engine *engine, snarkplug_transcript **transcript,
                                void *own, size_t size, const void *given, snarkplug_error *error);

/* Ends a public call: stores what was `made` if the call succeeded and the caller wants it, and
 * frees it otherwise. Returns `status`. */
snarkplug_status transcript_hand_over(snarkplug_status status, snarkplug_transcript *made,
                                      snarkplug_transcript **wanted);

#endif
