/* The optimal ate pairing on BN254 and BLS12-381, for checking products of pairings.
 *
 * Points must be in their subgroups; infinity pairs to 1. Values are a fixed power of the textbook
 * pairing's, so compare them only with each other. Nothing allocates, and any thread may call. */
#ifndef ARITH_PAIRING_H
#define ARITH_PAIRING_H

#include "arith/fq12.h"

enum { MAX_PAIRING_LINES = 88 };

/* The lines y = slope * x - offset of one G2 point's Miller loop, 17 KB. Preparing them takes a
 * third of the loop's time, so a key's points are prepared once. */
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

void pairing_prepare(const arith_curve *curve, pairing_lines *lines, const arith_affine *q);

/* The product of the terms' pairings, with shared squarings and one final exponentiation. */
void pairing_product(const arith_curve *curve, arith_fq12 *r, const pairing_term *terms,
                     size_t count);

#endif
