/* Numbers of several limbs, to and from text. */
#ifndef LIB_FORMATS_NUMBER_H
#define LIB_FORMATS_NUMBER_H

#include "arith/prime.h"

#include <stdbool.h>
#include <stddef.h>

enum { MAX_DECIMAL_BYTES = 20 * MAX_LIMBS + 1 };

/* Writes the little-endian number at `bytes` somewhere in `buffer`, and returns its first digit. */
const char *number_to_decimal(char buffer[MAX_DECIMAL_BYTES], const void *bytes, size_t limbs);

/* Reads decimal digits, or hexadecimal ones after 0x, as snarkjs does; false for anything else. A
 * number too large for `limbs` becomes all ones, which is above every modulus. */
bool number_from_text(uint64_t *number, size_t limbs, const char *text);

/* The same for `size` bytes that need not end in a NUL. */
bool number_from_digits(uint64_t *number, size_t limbs, const char *text, size_t size);

#endif
