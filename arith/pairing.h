/* The optimal ate pairing on BN254 and BLS12-381, for checking products of pairings.
 *
 * Points must be in their subgroups; infinity pairs to 1. Values are a fixed power of the textbook
 * pairing's, so compare them only with each other. Nothing allocates, and any thread may call. */
#ifndef ARITH_PAIRING_H
#define ARITH_PAIRING_H

#include "arith/curve.h"

/* The sum of c[i] * w^i; see arith_tower. */
typedef struct arith_fq12 {
    uint64_t c[6][MAX_WORDS];
} arith_fq12;

enum { MAX_PAIRING_LINES = 88 };

/* The lines of one G2 point's Miller loop, about 25 KB. A key's points are prepared once. */
typedef struct pairing_lines {
    uint32_t count; /* 0 for infinity. */
    bool monic;     /* Whether each line's first coefficient is 1. */
    uint64_t line[MAX_PAIRING_LINES][3][MAX_WORDS];
} pairing_lines;

typedef struct pairing_term {
    const arith_affine *p;  /* In G1. */
    const pairing_lines *q; /* From G2. */
} pairing_term;

/* Whether the functions below serve the curve. */
bool pairing_supported(const arith_curve *curve);

/* Prepares a point that will be paired once. */
void pairing_prepare(const arith_curve *curve, pairing_lines *lines, const arith_affine *q);

/* Prepares a point that will be paired often: slower, for a faster Miller loop. */
void pairing_prepare_fixed(const arith_curve *curve, pairing_lines *lines, const arith_affine *q);

/* The product of the terms' pairings, with shared squarings and one final exponentiation. */
void pairing_product(const arith_curve *curve, arith_fq12 *r, const pairing_term *terms,
                     size_t count);

bool fq12_equal(const arith_curve *curve, const arith_fq12 *a, const arith_fq12 *b);
bool fq12_is_one(const arith_curve *curve, const arith_fq12 *a);

#endif
