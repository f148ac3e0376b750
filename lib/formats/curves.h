/* The curves that snarkjs's files use, by their primes and their names. */
#ifndef LIB_FORMATS_CURVES_H
#define LIB_FORMATS_CURVES_H

#include "arith/curve.h"
#include "lib/formats/container.h"

/* BN254 or BLS12-381; NULL for any other. */
const arith_curve *curve_with_q(section prime);
const arith_curve *curve_with_r(section prime);

/* Reads section 1 of a file that circom made, which is the prime r and then `count_bytes` of
 * counts. Refuses another length, and a prime of neither curve. */
snarkplug_status read_circom_header(const container *file, uint64_t count_bytes,
                                    const arith_curve **curve, section *counts,
                                    snarkplug_error *error);

/* Also takes the usual other spellings, such as "BN254" and "bls12-381". */
const arith_curve *curve_with_name(const char *name);

/* "bn128" or "bls12381". */
const char *curve_snarkjs_name(const arith_curve *curve);

#endif
