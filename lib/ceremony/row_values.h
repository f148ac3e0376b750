/* A circuit's matrices times a random vector of wires. That shows whether a .r1cs has the matrices
 * A and B of a key, and gives `zkey optimize` a witness with which to check its result. */
#ifndef LIB_CEREMONY_ROW_VALUES_H
#define LIB_CEREMONY_ROW_VALUES_H

#include "lib/ceremony/product.h"

typedef uint64_t plain_scalar[SCALAR_LIMBS];

/* With w_0 = 1, row i of M_A w is variable[R1CS_A][i] + constant[R1CS_A][i]. Each array has a plain
 * scalar for each row of the key's domain. */
typedef struct row_values {
    weights wires; /* w_j, for j from 1. */
    plain_scalar *variable[R1CS_MATRICES];
    plain_scalar *constant[R1CS_MATRICES]; /* The column of wire 0. */
} row_values;

/* Refuses a circuit whose curve or counts are not the key's. It reads only the headers. */
snarkplug_status circuit_check_counts(const r1cs *circuit, const zkey *key, snarkplug_error *error);

/* Draws w and fills the arrays, in the step's memory. It refuses the first row in which the
 * circuit's A or B differs from the key's, and overlooks a difference once in 2^63 times. It is the
 * work of one task. In: circuit_check_counts has passed. */
snarkplug_status row_values_compute(step *s, row_values *values, const r1cs_index *index,
                                    const zkey *key, snarkplug_error *error);

#endif
