/* Seeded scalars, distributed like real witnesses or like a plugin's worst cases. They must never
 * serve as secrets. */
#ifndef TOOLS_SYNTHETIC_SHAPES_H
#define TOOLS_SYNTHETIC_SHAPES_H

#include "tools/synthetic/scalars.h"

/* SplitMix64. Any state will do. */
static inline uint64_t random_word(uint64_t *state)
{
    uint64_t z = *state += UINT64_C(0x9e3779b97f4a7c15);
    z = (z ^ z >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    z = (z ^ z >> 27) * UINT64_C(0x94d049bb133111eb);
    return z ^ z >> 31;
}

/* Uniform below the prime, into its number of limbs. */
void random_residue(const arith_prime *prime, uint64_t *limbs, uint64_t *state);
scalar random_scalar(const maker *m, uint64_t *state);

typedef enum shape {
    SHAPE_DENSE,      /* Uniform. */
    SHAPE_BITS,       /* Bits, and one full-width value in 64, as in hash circuits. */
    SHAPE_LIMBS,      /* Bits, bytes and 64-bit limbs, as in RSA and ECDSA circuits. */
    SHAPE_SMALL,      /* Of every length up to 64 bits, and their negatives. */
    SHAPE_HALF_EQUAL, /* Every other one is the same full-width value. */
    SHAPE_EQUAL,
    SHAPE_ZEROS,
    SHAPE_ONES,
    SHAPE_MINUS_ONES,
    SHAPE_CARRIES, /* Digits at the edge of a carry, up to the top window, for each window width. */
    SHAPE_COUNT
} shape;

/* SHAPE_CARRIES starts again after this many scalars. */
enum { CARRY_WIDTHS = 26, CARRY_PERIOD = 6 * CARRY_WIDTHS };

extern const char *const shape_names[SHAPE_COUNT];

/* The same scalars for the same state, whatever the number of threads. */
void fill_scalars(const maker *m, scalar *values, uint64_t count, shape kind, uint64_t *state);

#endif
