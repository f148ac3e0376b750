/* The three multi-scalar sums that devices compute for a proof. With the witness w, the quotient's
 * values h, and the key's sets of bases A, B, C and H:
 *
 *     a = sum of w_i A_i        b = sum of w_i B_i        c = sum of w_i C_i + sum of h_j H_j
 *
 * b is in G2. C has a base only for each private wire. */
#ifndef LIB_GROTH16_SUMS_H
#define LIB_GROTH16_SUMS_H

#include "arith/point.h"

enum { MAX_G1_BYTES = MAX_POINT_BYTES / 2, MAX_G2_BYTES = MAX_POINT_BYTES };

/* The sums, or one shard's part of them, in the ABI's encoding and padded with zeros. They are as
 * secret as the witness. All zero is the empty sum. */
typedef struct proof_sums {
    uint8_t a[MAX_G1_BYTES];
    uint8_t b[MAX_G2_BYTES];
    uint8_t c[MAX_G1_BYTES];
} proof_sums;

/* Whether every coordinate is below q, as the arithmetic needs. */
bool sums_in_range(const arith_curve *curve, const proof_sums *sums);

/* total += part. If either is out of range then so is the result, for blinding to refuse. */
void sums_accumulate(const arith_curve *curve, proof_sums *total, const proof_sums *part);

#endif
