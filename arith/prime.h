/* A prime modulus p with its Montgomery constants. arith/primes.h holds those of the curves.
 *
 * With R = 2^(64 * limbs), the Montgomery form of a number a is a R mod p; a itself is called
 * plain. Montgomery's product, a b / R mod p, keeps that form and needs no division by p. */
#ifndef ARITH_PRIME_H
#define ARITH_PRIME_H

#include <stdint.h>

/* Numbers are arrays of 64-bit limbs, the lowest first: on a little-endian machine, the ABI's
 * bytes. An element of Fq2 is the limbs of c0 followed at once by those of c1. */
enum { SCALAR_LIMBS = 4, MAX_LIMBS = 6, MAX_WORDS = 2 * MAX_LIMBS };

/* R is 2^(64 * limbs). Every modulus is below R / 2, and every curve's q is below R / 5. */
typedef struct arith_prime {
    uint32_t limbs; /* 4 or 6. */
    uint32_t bits;
    uint64_t inverse; /* -1 / p mod 2^64 */
    uint64_t modulus[MAX_LIMBS];
    uint64_t one[MAX_LIMBS];       /* R mod p */
    uint64_t r_squared[MAX_LIMBS]; /* R^2 mod p */
} arith_prime;

#endif
