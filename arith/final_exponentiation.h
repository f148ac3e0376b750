/* The pairing's final exponentiation. */
#ifndef ARITH_FINAL_EXPONENTIATION_H
#define ARITH_FINAL_EXPONENTIATION_H

#include "arith/fq12.h"

/* Raises `value` to the power m (q^12 - 1) / r. The factor m is 2x (6x^2 + 3x + 1) on a BN curve
 * with the seed x, and 3 on a BLS12 curve. It makes the power cheaper, and since r does not
 * divide it, the result is 1 exactly where the textbook's is.
 *
 * In: `value` is not zero. */
void final_exponentiation(const arith_curve *curve, arith_fq12 *value);

#endif
