/* A circuit's matrices, transposed, times arrays of points: for each wire j, the sum over the rows
 * i of m_ij P_i. The result is checked. */
#ifndef LIB_CEREMONY_PRODUCT_H
#define LIB_CEREMONY_PRODUCT_H

#include "lib/ceremony/sums.h"
#include "lib/formats/r1cs.h"

/* One matrix of a key's constraints, listed by wire. As in the key, rows follow the circuit's own:
 * one for wire 0 and each public, in which A holds that wire alone and B and C are empty. */
typedef struct wire_matrix {
    const r1cs_index *index;
    int matrix; /* R1CS_A, R1CS_B or R1CS_C */
    uint64_t entries;
    uint64_t *starts; /* Wire j has the entries from starts[j] up to starts[j + 1]. */
    uint32_t *rows;
    uint32_t *coefficient_indices;
    uint8_t *coefficients; /* Plain. Most repeats have been merged. */
    uint64_t coefficient_count;
} wire_matrix;

/* Transposes a matrix into the step's memory, at 8 bytes an entry and 8 a wire. It is the work of
 * one task. In: the matrix has fewer than 2^32 entries, the added ones included. */
snarkplug_status wire_matrix_build(step *s, wire_matrix *m, const r1cs_index *index, int matrix,
                                   snarkplug_error *error);

typedef struct product_term {
    const wire_matrix *matrix;
    point_array input; /* A point of its group for each of the key_constraints. */
} product_term;

/* The part of the step's progress that a product takes, whose terms use the matrices from `first`
 * to `last`. */
uint64_t product_cost(const r1cs_index *index, int first, int last, const arith_group *group);

/* The points of `count` successive wires. */
typedef struct product_piece {
    uint8_t *output;
    uint64_t count;
} product_piece;

/* Writes a point for each wire: the sum of at most R1CS_MATRICES terms. The pieces follow each
 * other from wire 0 on, and together they hold all the wires. */
snarkplug_status product_compute(step_worker *w, const product_term *terms, size_t term_count,
                                 const product_piece *pieces, size_t piece_count,
                                 snarkplug_error *error);

#endif
