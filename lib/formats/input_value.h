/* One value of a circuit's input.json. */
#ifndef LIB_FORMATS_INPUT_VALUE_H
#define LIB_FORMATS_INPUT_VALUE_H

#include "arith/field.h"
#include "lib/base/json_parser.h"

/* Reads what JavaScript's BigInt() takes, as snarkjs does, and reduces it modulo r: booleans, whole
 * numbers, and strings in decimal or after 0x, 0o or 0b. Only a bare integer past 2^53 differs,
 * which is exact here and rounded there.
 *
 * Returns NULL, or what the value is instead, such as "null". That text never quotes it. */
const char *input_value_read(const arith_field *fr, json_value value, uint64_t plain[SCALAR_LIMBS]);

#endif
