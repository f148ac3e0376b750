/* The one point of a circuit's hash that is not a point.
 *
 * From a domain of n = 2^15 on, snarkjs hashes one difference tau^(n+i) - tau^i too many. Where the
 * circuit only just fits the .ptau, tau^(2n-1) lies past the end of its section, and snarkjs takes
 * the file's next bytes for it. They are off the curve and not reduced, so the result depends on
 * the very operations of snarkjs's addition. Such keys are common, so the hash must match. */
#ifndef LIB_CEREMONY_STRAY_H
#define LIB_CEREMONY_STRAY_H

#include "arith/point.h"

/* Writes what snarkjs makes of `stray` - `point`. All three are as files hold points of G1. */
void stray_difference(const arith_group *g1, uint8_t *out, const uint8_t *stray,
                      const uint8_t *point);

#endif
