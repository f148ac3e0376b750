/* The curves that snarkjs's files use, by their primes and their names. */
#ifndef LIB_FORMATS_CURVES_H
#define LIB_FORMATS_CURVES_H

#include "arith/curve.h"
#include "lib/formats/container.h"

/* Takes a u32 length and a prime of that length off the front of `rest`. False if it is cut. */
bool section_take_prime(section *rest, section *prime);

/* BN254 or BLS12-381; NULL for any other. */
const arith_curve *curve_with_q(section prime);
const arith_curve *curve_with_r(section prime);

/* Also takes the usual other spellings, such as "BN254" and "bls12-381". */
const arith_curve *curve_with_name(const char *name);

/* "bn128" or "bls12381". */
const char *curve_snarkjs_name(const arith_curve *curve);

#endif
