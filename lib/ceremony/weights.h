/* Sequences of scalars w_0, w_1, ... for random linear combinations of points.
 *
 * If two long arrays of points should be related, then so should their weighted sums, and with
 * random weights a single wrong point upsets that. Any stretch of a sequence can be computed by
 * itself, so no sequence is ever stored whole. */
#ifndef LIB_CEREMONY_WEIGHTS_H
#define LIB_CEREMONY_WEIGHTS_H

#include "arith/curve.h"
#include "lib/base/error.h"
#include "support/pool.h"

/* Long enough to hide a task's cost, and short enough to spread a small batch over threads. */
enum { WEIGHT_BLOCK = 1024 };

enum { WEIGHT_KEY_BYTES = 16 };

/* first * ratio^i, with both numbers in Montgomery form. */
typedef struct progression {
    uint64_t first[SCALAR_LIMBS];
    uint64_t ratio[SCALAR_LIMBS];
} progression;

typedef struct weights weights;

/* Writes w_i as a plain scalar for `count` values of i from `first` on; at most WEIGHT_BLOCK. */
typedef void weights_fn(const weights *w, uint64_t first, size_t count,
                        uint64_t (*out)[SCALAR_LIMBS]);

/* What the fields mean is up to `fill`. */
struct weights {
    weights_fn *fill;
    const arith_field *fr;
    progression u, v;
    uint8_t key[WEIGHT_KEY_BYTES];
    const void *source;
};

/* Computes a stretch of any length on the pool's threads. */
void weights_fill(const weights *w, thread_pool *pool, uint64_t first, uint64_t count,
                  uint64_t (*out)[SCALAR_LIMBS]);

/* Term i of a progression, in Montgomery form. */
void progression_at(const arith_field *fr, uint64_t *term, const progression *p, uint64_t i);

/* ---- Against a faulty device ------------------------------------------------------------ */

/* Fresh, independent weights of 63 bits. They let a fault pass once in 2^63 times, and their sums
 * cost a quarter of those with full scalars. */
snarkplug_status weights_random(weights *w, const arith_field *fr, snarkplug_error *error);

/* Weight i of such a sequence. */
uint64_t random_weight(const weights *w, uint64_t i);

/* The sequence w_i * ratio^i, for `random` weights w_i. It is as secret as the ratio. */
weights weights_times_powers(const weights *random, const uint64_t *ratio);

/* ---- Against a forger -------------------------------------------------------------------
 *
 * The weights are the powers z^i of one random z. Errors e_i then cancel only if z is a root of the
 * polynomial sum of e_i X^i, which for 2^31 points has a chance below 2^-220 (Schwartz and Zippel).
 * Unlike independent weights, these have a Fourier transform in closed form. */

/* A fresh z, uniform in Fr but for 0, in Montgomery form. */
snarkplug_status draw_challenge(const arith_field *fr, uint64_t *z, snarkplug_error *error);

/* w_i = z^(start + i) */
weights weights_powers(const arith_field *fr, const uint64_t *z, uint64_t start);

/* w_i = f(x_i), where x_i is term i of `domain`, and
 *
 *     f(X) = sum over j < terms of (z X)^j = ((z X)^terms - 1) / (z X - 1). */
weights weights_series(const arith_field *fr, const uint64_t *z, uint64_t terms,
                       const progression *domain);

#endif
