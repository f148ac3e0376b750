/* A key's records, listed by matrix and row, so that a plugin can read them where they lie. */
#ifndef LIB_FORMATS_ROW_INDEX_H
#define LIB_FORMATS_ROW_INDEX_H

#include "lib/formats/zkey.h"
#include "support/pool.h"

enum { MATRIX_A, MATRIX_B, MATRIX_COUNT };

/* `row_starts` and `order` of splug_matrix_args. */
typedef struct row_index {
    uint64_t *row_starts[MATRIX_COUNT];
    uint32_t *order[MATRIX_COUNT];
} row_index;

/* Takes records in any order, and refuses the first whose matrix, row or wire is out of range.
 * row_index_free is safe after a failure, and on a zeroed struct. */
snarkplug_status row_index_build(row_index *index, const zkey *key, thread_pool *pool,
                                 snarkplug_error *error);
void row_index_free(row_index *index);

#endif
