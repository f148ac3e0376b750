/* Division modulo a prime, by Bernstein and Yang's safegcd. inverse.c explains the method. */
#ifndef ARITH_INVERSE_H
#define ARITH_INVERSE_H

#include "arith/prime.h"

/* numerator / denominator modulo p, all plain, and 0 for a denominator of 0. The time depends on
 * the denominator.
 *
 * In: the numerator is below p; the denominator may be any number, though the result for a
 * nonzero multiple of p is unspecified. The result may be either operand. */
void modular_divide(const arith_prime *p, uint64_t *r, const uint64_t *numerator,
                    const uint64_t *denominator);

#endif
