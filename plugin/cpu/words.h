/* Arithmetic modulo an odd number that fits a word of the given vector type, with R = 2^(the word's
 * bits). Where the type is a constant, each function folds to code of that width. */
#ifndef PLUGIN_CPU_WORDS_H
#define PLUGIN_CPU_WORDS_H

#include "arith/limbs.h"

#include <splug.h>

typedef struct word_field {
    uint64_t modulus;
    uint64_t inverse; /* 1 / modulus mod 2^64 */
} word_field;

static inline word_field word_field_of(uint64_t modulus)
{
    /* An odd number is its own inverse modulo 8, and each of Newton's steps doubles the bits. */
    uint64_t inverse = modulus;
    for (int i = 0; i < 5; i++)
        inverse *= 2 - modulus * inverse;
    return (word_field){modulus, inverse};
}

ARITH_INLINE uint64_t word_get(uint32_t type, const void *words, size_t index)
{
    return type == SPLUG_WORDS_16   ? ((const uint16_t *)words)[index]
           : type == SPLUG_WORDS_32 ? ((const uint32_t *)words)[index]
                                    : ((const uint64_t *)words)[index];
}

ARITH_INLINE void word_put(uint32_t type, void *words, size_t index, uint64_t value)
{
    if (type == SPLUG_WORDS_16)
        ((uint16_t *)words)[index] = (uint16_t)value;
    else if (type == SPLUG_WORDS_32)
        ((uint32_t *)words)[index] = (uint32_t)value;
    else
        ((uint64_t *)words)[index] = value;
}

/* Modulo R. */
ARITH_INLINE uint64_t word_low(uint32_t type, uint64_t value)
{
    return type == SPLUG_WORDS_16   ? (uint16_t)value
           : type == SPLUG_WORDS_32 ? (uint32_t)value
                                    : value;
}

/* a * b / R, rounded down. */
ARITH_INLINE uint64_t word_high(uint32_t type, uint64_t a, uint64_t b)
{
    return type == SPLUG_WORDS_16   ? (uint32_t)(uint16_t)a * (uint16_t)b >> 16
           : type == SPLUG_WORDS_32 ? (uint64_t)(uint32_t)a * (uint32_t)b >> 32
                                    : (uint64_t)((arith_wide)a * b >> 64);
}

/* In: a below the modulus, b at most the modulus. */
ARITH_INLINE uint64_t word_sub(word_field f, uint32_t type, uint64_t a, uint64_t b)
{
    const bool borrows = word_low(type, a) < word_low(type, b);
    return word_low(type, a - b + (f.modulus & (0 - (uint64_t)borrows)));
}

ARITH_INLINE uint64_t word_add(word_field f, uint32_t type, uint64_t a, uint64_t b)
{
    return word_sub(f, type, a, f.modulus - b);
}

/* a * b / R. Subtracting the multiple of the modulus, rather than adding it, needs no spare bit. */
ARITH_INLINE uint64_t word_mul(word_field f, uint32_t type, uint64_t a, uint64_t b)
{
    return word_sub(f, type, word_high(type, a, b),
                    word_high(type, a * (b * f.inverse), f.modulus));
}

#endif
