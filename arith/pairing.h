/* The optimal ate pairing on BN254 and BLS12-381, for checking products of pairings.
 *
 * Points must be in their subgroups; infinity pairs to 1. Values are a fixed power of the textbook
 * pairing's, so compare them only with each other. Nothing allocates, and any thread may call. */
#ifndef ARITH_PAIRING_H
#define ARITH_PAIRING_H

#include "arith/fq12.h"

/* The line denominator * y = slope * x - offset on the twist. For an M-type twist the denominator
 * is stored multiplied by xi. */
typedef struct twist_line {
    uint64_t denominator[MAX_WORDS];
    uint64_t slope[MAX_WORDS];
    uint64_t offset[MAX_WORDS];
} twist_line;

/* The lines of the Miller loop of one point of G2, in the order of their use. The struct takes
 * 25 KB. Drawing them takes a quarter of the loop's time, so a key's points are prepared once. */
typedef struct pairing_lines {
    uint32_t count; /* 0 for infinity. */
    twist_line line[MAX_PAIRING_LINES];
} pairing_lines;

typedef struct pairing_term {
    const arith_affine *p;  /* In G1. */
    const pairing_lines *q; /* From G2. */
} pairing_term;

/* Whether the functions below serve the curve. */
bool pairing_supported(const arith_curve *curve);

/* Does the part of a pairing that depends on the point of G2 alone. */
void pairing_prepare(const arith_curve *curve, pairing_lines *lines, const arith_affine *q);

/* Divides each line by its denominator. That makes the loop cheaper, and pays from its second use.
 */
void pairing_normalize(const arith_curve *curve, pairing_lines *lines);

/* The product of the terms' Miller loops, with shared squarings. Such values can be made apart and
 * multiplied, and final_exponentiation then turns them into the product of the pairings. */
void pairing_miller_loop(const arith_curve *curve, arith_fq12 *r, const pairing_term *terms,
                         size_t count);

/* The product of the terms' pairings: both of those steps. */
void pairing_product(const arith_curve *curve, arith_fq12 *r, const pairing_term *terms,
                     size_t count);

#endif
