/* The pairing's final exponentiation. */
#ifndef ARITH_FINAL_POWER_H
#define ARITH_FINAL_POWER_H

#include "arith/fq12.h"

/* Raises `value` to a fixed multiple of (q^12 - 1) / r that r does not divide. */
void final_power(const arith_curve *curve, arith_fq12 *value);

#endif
