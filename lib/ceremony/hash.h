/* How a ceremony hashes points, with BLAKE2b.
 *
 * A hash takes a point's coordinates in plain form and big-endian, with c1 before c0 in Fq2:
 *
 *     uncompressed    x and then y; all zero for infinity
 *     compressed      x, with the top bit set if y is high; 0x40 and then zeros for infinity
 *
 * The hash is serial, and on a GPU it bounds a step's time. So the thread that hashes an array does
 * nothing else, while the pool converts the points that come next. */
#ifndef LIB_CEREMONY_HASH_H
#define LIB_CEREMONY_HASH_H

#include "lib/ceremony/arrays.h"
#include "lib/ceremony/blake2b.h"

#include <sodium.h>

enum { HASH_BYTES = CONTRIBUTION_HASH_BYTES };

/* Keep it on the stack: it needs more alignment than malloc gives. */
typedef crypto_generichash_blake2b_state hasher;

void hash_start(hasher *h);
void hash_add(hasher *h, const void *data, size_t bytes);
void hash_finish(hasher *h, uint8_t hash[HASH_BYTES]);

/* Whether y is the greater of y and -y, as plain numbers. In Fq2, c1 decides unless it is 0. */
bool coordinate_is_high(const arith_field *f, const uint64_t *y);

/* Writes the uncompressed form of a point as files hold it, and returns the end of that. */
uint8_t *point_uncompressed(const arith_group *g, uint8_t *out, const uint8_t *point);

void hash_add_point(hasher *h, const arith_group *g, const uint8_t *point);

/* These three are for tasks, and count the bytes that they hash as the host's progress. */
snarkplug_status hash_add_array(step *s, hasher *h, const point_array *array,
                                snarkplug_error *error);

/* Hashes array[i] - subtrahend[i]. */
snarkplug_status hash_add_differences(step *s, hasher *h, const point_array *array,
                                      const uint8_t *subtrahend, snarkplug_error *error);

/* Hashes the compressed points, in snarkjs's pieces. Unless `first_job` is NO_JOB, the array is
 * still being written by the phase's jobs from that one on, a batch each, and the hash follows. */
#define NO_JOB SIZE_MAX
snarkplug_status hash_add_compressed(step *s, saved_hash *state, const point_array *array,
                                     size_t first_job, snarkplug_error *error);

#endif
