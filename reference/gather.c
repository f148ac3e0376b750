/* Sparse matrices, and their products with vectors. */
#include "reference/sizes.h"

#include "reference/vector.h"

#include <string.h>

typedef struct stored_entry {
    uint32_t row, column;
    unsigned char coefficient[SPLUG_SCALAR_BYTES]; /* Plain. */
} stored_entry;

typedef struct stored_matrix {
    splug_matrix head;
    uint64_t count;
    stored_entry entries[];
} stored_matrix;

uint64_t matrix_bytes(uint64_t entries)
{
    return sizeof(stored_matrix) + entries * sizeof(stored_entry);
}

static splug_status copy_entries(const splug_matrix_args *args, stored_entry *entries,
                                 splug_error *error)
{
    const field *f = scalar_field(args->curve);
    for (uint64_t row = 0; row < args->row_count; row++) {
        for (uint64_t k = args->row_starts[row]; k < args->row_starts[row + 1]; k++) {
            const uint64_t record = args->order ? args->order[k] : k;
            const char *column = (const char *)args->columns + record * args->column_stride;
            const char *coefficient =
                (const char *)args->coefficients + record * args->coefficient_stride;
            stored_entry *e = &entries[k];
            e->row = (uint32_t)row;
            memcpy(&e->column, column, sizeof e->column);
            if (e->column >= args->column_count)
                return FAIL_COLUMN(error, record);
            if (!is_reduced(f, coefficient))
                return FAIL_COEFFICIENT(error, record);
            encode(f, e->coefficient, decode(f, coefficient, args->form), SPLUG_PLAIN);
        }
    }
    return SPLUG_OK;
}

splug_status backend_matrix_load(splug_context *context, const splug_matrix_args *args,
                                 splug_matrix **matrix, splug_error *error)
{
    const uint64_t count = args->row_starts[args->row_count];
    stored_matrix *made = allocate(context, matrix_bytes(count), error);
    if (!made)
        return SPLUG_OUT_OF_MEMORY;
    made->count = count;
    const splug_status status = copy_entries(args, made->entries, error);
    if (status == SPLUG_OK)
        *matrix = &made->head;
    else
        release(context, made);
    return status;
}

void backend_matrix_free(splug_matrix *matrix)
{
    release(matrix->context, matrix);
}

splug_status backend_gather(splug_lane *lane, const splug_gather_args *args, splug_error *error)
{
    (void)error;
    const uint64_t start = stage_begin(lane);
    const stored_matrix *matrix = (const stored_matrix *)args->matrix;
    const scalars input = scalars_of(args->input, 0), output = scalars_of(args->output, 0);
    const field *f = input.f;
    for (uint64_t row = 0; row < matrix->head.row_count; row++)
        scalar_set(output, row, ZERO);
    for (const stored_entry *e = matrix->entries; e < matrix->entries + matrix->count; e++) {
        const element term =
            multiply(f, decode(f, e->coefficient, SPLUG_PLAIN), scalar_get(input, e->column));
        scalar_set(output, e->row, add(f, scalar_get(output, e->row), term));
    }
    stage_end(lane, "gather", start);
    return SPLUG_OK;
}
