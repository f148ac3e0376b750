/* Where a contribution's secret comes from: a seed, and the numbers and points drawn from it. A
 * beacon must give snarkjs's bytes, so every detail of the drawing is snarkjs's. */
#ifndef LIB_CEREMONY_SECRET_H
#define LIB_CEREMONY_SECRET_H

#include "arith/point.h"
#include "lib/ceremony/step.h"
#include "lib/formats/contributions.h"

#include <snarkplug_ceremony.h>

enum { SEED_BYTES = 32, STREAM_BLOCK_WORDS = 16 };

/* From getrandom. */
snarkplug_status system_random(void *out, size_t bytes, snarkplug_error *error);

/* ---- Seeds ------------------------------------------------------------------------------ */

/* Checks the arguments, and makes the end of the new record from them. It points into `args` and
 * into `name`. */
snarkplug_status origin_from_args(contribution_origin *origin,
                                  uint8_t name[MAX_CONTRIBUTION_TEXT_BYTES],
                                  const snarkplug_contribute_args *args, snarkplug_error *error);

/* Refuses contribution `number` of `file` if it is a beacon that would take too long to hash. */
snarkplug_status origin_check_exponent(const contribution_origin *origin, uint32_t max_exponent,
                                       const char *file, uint32_t number, snarkplug_error *error);

/* What a beacon adds to the host's part of the progress; 0 for another contribution. */
uint64_t origin_cost(const contribution_origin *origin);

/* For a task: SHA-256 applied 2^exponent times to the beacon. */
snarkplug_status seed_of_beacon(step *s, uint8_t seed[SEED_BYTES],
                                const contribution_origin *origin, snarkplug_error *error);

/* Runs a phase that gives a new contribution its seed: the beacon's, or else a hash of the system's
 * random bytes and the caller's entropy. */
snarkplug_status seed_for_contribution(step *s, uint8_t seed[SEED_BYTES],
                                       const contribution_origin *origin,
                                       const snarkplug_contribute_args *args,
                                       snarkplug_error *error);

/* ---- The stream ------------------------------------------------------------------------- */

/* ChaCha20's output, in words of 32 bits. It is as secret as its seed. */
typedef struct seeded_stream {
    uint32_t key[SEED_BYTES / 4];
    uint32_t block[STREAM_BLOCK_WORDS];
    uint64_t words_taken;
} seeded_stream;

void stream_start(seeded_stream *stream, const uint8_t seed[SEED_BYTES]);

/* A uniform element of Fr, Fq or Fq2, in Montgomery form. */
void stream_element(seeded_stream *stream, const arith_field *f, uint64_t *element);

/* A uniform point of the group, whose discrete logarithm nobody knows. */
void stream_point(seeded_stream *stream, const arith_group *g, arith_point *point);

#endif
