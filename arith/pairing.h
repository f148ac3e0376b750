/* The optimal ate pairing on BN254 and BLS12-381, for checking products of pairings.
 *
 * Points must be in their subgroups; infinity pairs to 1. Values are a fixed power of the textbook
 * pairing's, so compare them only with each other. Nothing allocates, and any thread may call. */
#ifndef ARITH_PAIRING_H
#define ARITH_PAIRING_H

#include "arith/fq12.h"

/* BN254 has the longest Miller loop: 65 tangents, 21 chords and 2 closing chords. */
enum { MAX_PAIRING_LINES = 88 };

/* The lines y = slope * x - offset of the Miller loop of one point of G2, in the order of their
 * use. For an M-type twist both numbers are stored divided by xi. The struct takes 17 KB.
 * Preparing it takes a third of the loop's time, so a key's points are prepared once. */
typedef struct pairing_lines {
    uint32_t count; /* 0 for infinity. */
    uint64_t slope[MAX_PAIRING_LINES][MAX_WORDS];
    uint64_t offset[MAX_PAIRING_LINES][MAX_WORDS];
} pairing_lines;

typedef struct pairing_term {
    const arith_affine *p;  /* In G1. */
    const pairing_lines *q; /* From G2. */
} pairing_term;

/* Whether the functions below serve the curve. */
bool pairing_supported(const arith_curve *curve);

/* Does the part of a pairing that depends on the point of G2 alone. */
void pairing_prepare(const arith_curve *curve, pairing_lines *lines, const arith_affine *q);

/* The product of the terms' pairings, with shared squarings and one final exponentiation. */
void pairing_product(const arith_curve *curve, arith_fq12 *r, const pairing_term *terms,
                     size_t count);

#endif
