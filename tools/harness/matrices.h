/* Sparse matrices for the cases, in the layouts that the ABI allows. */
#ifndef TOOLS_HARNESS_MATRICES_H
#define TOOLS_HARNESS_MATRICES_H

#include "tools/harness/handles.h"

typedef struct known_matrix {
    uint64_t rows, columns, entries;
    uint64_t *row_starts;
    uint32_t *entry_columns;
    scalar *coefficients;
} known_matrix;

/* Rows of these lengths, with random columns. As in circuits, most coefficients are 1, -1 or a
 * power of two, and some are zero or full-width. */
known_matrix make_matrix(scope *t, const uint64_t *lengths, uint64_t rows, uint64_t columns);

/* The same, with rows that are mostly short, sometimes empty and now and then long. */
known_matrix make_circuit_matrix(scope *t, uint64_t rows, uint64_t columns);

/* Packed and plain, pointing into the matrix itself. */
splug_matrix_args packed_args(scope *t, const known_matrix *m);

/* As the unaligned records of a .zkey, in another order and among records that are not its own. */
splug_matrix_args record_args(scope *t, const known_matrix *m, uint32_t form, uint32_t flags);

scalar *matrix_times(scope *t, const known_matrix *m, const scalar *input);

void gather(scope *t, const instance *s, const splug_matrix *matrix, const splug_vector *input,
            splug_vector *output);

#endif
