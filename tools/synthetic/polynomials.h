/* Checking transforms in linear time, by evaluating both sides at a random point. A wrong result
 * passes with a chance of about n / r. */
#ifndef TOOLS_SYNTHETIC_POLYNOMIALS_H
#define TOOLS_SYNTHETIC_POLYNOMIALS_H

#include "tools/synthetic/scalars.h"

/* The 2^log2_size points shift * root^i. */
typedef struct coset {
    uint32_t log2_size;
    scalar root, shift;
} coset;

/* The coset on which snarkjs takes the quotient of a domain of this size. */
coset quotient_coset(const maker *m, uint32_t log2_size);

/* The Lagrange basis of the coset at z, which is not one of its points. */
void lagrange_basis(const maker *m, scalar *weights, const coset *d, scalar z);

/* The polynomial with these coefficients, or with these values on the coset, at z. `scratch` has
 * room for as many scalars. */
scalar coefficients_at(const maker *m, const scalar *coefficients, uint64_t count, scalar z,
                       scalar *scratch);
scalar values_at(const maker *m, const scalar *values, const coset *d, scalar z, scalar *scratch);

/* The value at z of the polynomial that takes the quotient entry's results on the coset, given its
 * inputs, of which `c` may be NULL. In: shift^n is not 1. `scratch` has room for n scalars. */
scalar quotient_at(const maker *m, const scalar *a, const scalar *b, const scalar *c,
                   const coset *d, scalar z, scalar *scratch);

uint64_t bits_reversed(uint64_t index, uint32_t bits);

/* target[i] = source[i with its bits reversed]; the two are apart. */
void copy_bit_reversed(const maker *m, scalar *target, const scalar *source, uint32_t log2_size);

#endif
