/* Fourier transforms of scalars. */
#ifndef REFERENCE_DOMAIN_H
#define REFERENCE_DOMAIN_H

#include "reference/vector.h"

/* The n = 2^log2_size points shift * root^i. */
typedef struct reference_domain {
    uint32_t log2_size;
    uint64_t n;
    element root, shift;
} reference_domain;

reference_domain domain_of(const field *f, uint32_t log2_size, const void *root, const void *shift);

/* In place and in natural order: from n coefficients to the values on the domain, and back. */
void evaluate(const reference_domain *d, scalars s);
void interpolate(const reference_domain *d, scalars s);

uint64_t reverse_bits(uint64_t index, uint32_t bits);

/* Between natural and bit-reversed order. */
void reverse_order(scalars s, uint32_t log2_size);

#endif
