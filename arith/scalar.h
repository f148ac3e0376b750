/* What scalars need beyond arith/field.h, which serves them through `&curve->fr`. */
#ifndef ARITH_SCALAR_H
#define ARITH_SCALAR_H

#include "arith/curve.h"

/* nonresidue^((r - 1) / 2^log2_order) in Montgomery form: the root that snarkjs uses.
 *
 * In: log2_order is at most the curve's two-adicity. */
void scalar_root_of_unity(const arith_curve *curve, uint64_t *root, uint32_t log2_order);

/* Whether `a`, in Montgomery form, has order exactly 2^log2_order. */
bool scalar_has_order(const arith_curve *curve, const uint64_t *a, uint32_t log2_order);

/* One short, signed part of a split scalar; see arith_endomorphism. */
typedef struct scalar_part {
    uint64_t magnitude[2];
    bool negative;
} scalar_part;

/* Writes the group's `endomorphism.parts` short parts, so that the scalar is the sum of
 * parts[j] * eigenvalue^j modulo r.
 *
 * In: any 32 plain bytes, at any alignment. */
void scalar_split(const arith_group *g, scalar_part *parts, const void *scalar);

/* The most digits that scalar_part_digits writes. */
enum { MAX_PART_DIGITS = 128 };

/* Writes a part, with its sign, in the non-adjacent form of the given width (wNAF): as the sum
 * of digits[i] * 2^i, where a digit that is not zero is odd and of magnitude below 2^(width -
 * 1), and the width - 1 digits above it are zero. Returns the count up to the last digit that is
 * not zero.
 *
 * In: width is from 2 to 8, and the magnitude is below 2^127. */
unsigned scalar_part_digits(int8_t digits[MAX_PART_DIGITS], const scalar_part *part,
                            unsigned width);

/* The most odd multiples that the digits below call for. */
enum { MAX_SEED_MULTIPLES = 4 };

/* The curve's seed, with its sign, in the wNAF of the width that suits it. To multiply a point P
 * by it takes a table of P, 3P, 5P and so on, with `multiples` entries. */
typedef struct seed_digits {
    int8_t digit[MAX_PART_DIGITS];
    unsigned count;
    unsigned multiples;
} seed_digits;

seed_digits scalar_seed_digits(const arith_curve *curve);

#endif
