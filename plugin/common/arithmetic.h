/* The little arithmetic that argument checks need.
 *
 * A plugin links one implementation: the library plugin_arith_checks, which uses arith/, or the
 * reference's own on GMP. A "lone" scalar is one that stands by itself in an argument, such as a
 * root or a shift. It is plain, and takes 32 bytes at any alignment. `curve` is a known
 * identifier. */
#ifndef PLUGIN_COMMON_ARITHMETIC_H
#define PLUGIN_COMMON_ARITHMETIC_H

#include <stdbool.h>
#include <stdint.h>

bool lone_scalar_is_reduced(uint32_t curve, const void *scalar);

/* The k for which a reduced scalar has order 2^k, or -1 where its order is no power of two. */
int lone_scalar_log2_order(uint32_t curve, const void *scalar);

/* Stores g^((r - 1) / 2^log2_size) for the least non-residue g. False where there is no such root.
 */
bool lone_scalar_default_root(uint32_t curve, uint32_t log2_size, void *root);

/* For any modulus from 2 up. */
bool word_is_prime(uint64_t modulus);
uint64_t word_power(uint64_t base, uint64_t exponent, uint64_t modulus);

#endif
