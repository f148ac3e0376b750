#include "tools/harness/matrices.h"

#include <string.h>

enum { RECORD_BYTES = 44, COLUMN_AT = 8, COEFFICIENT_AT = 12 };

static scalar draw_coefficient(scope *t)
{
    const uint64_t dice = random_below(t, 16), bit = random_below(t, 250);
    scalar value = fr_of(dice != 0);
    if (dice >= 13)
        return any_scalar(t);
    if (dice >= 9) {
        value = fr_of(0);
        value.limb[bit / 64] = UINT64_C(1) << bit % 64;
    }
    return dice % 3 ? value : fr_neg(&t->m, value);
}

known_matrix make_matrix(scope *t, const uint64_t *lengths, uint64_t rows, uint64_t columns)
{
    known_matrix m = {.rows = rows, .columns = columns};
    m.row_starts = scope_alloc(t, rows + 1, sizeof *m.row_starts);
    for (uint64_t i = 0; i < rows; i++)
        m.row_starts[i + 1] = m.entries += lengths[i];
    m.entry_columns = scope_alloc(t, m.entries, sizeof *m.entry_columns);
    m.coefficients = scope_alloc(t, m.entries, sizeof *m.coefficients);
    for (uint64_t k = 0; k < m.entries; k++) {
        m.entry_columns[k] = (uint32_t)random_below(t, columns);
        m.coefficients[k] = draw_coefficient(t);
    }
    return m;
}

known_matrix make_circuit_matrix(scope *t, uint64_t rows, uint64_t columns)
{
    uint64_t *lengths = scope_alloc(t, rows, sizeof *lengths);
    for (uint64_t i = 0; i < rows; i++)
        lengths[i] = random_below(t, random_below(t, 256) ? 4 : 300);
    return make_matrix(t, lengths, rows, columns);
}

splug_matrix_args packed_args(scope *t, const known_matrix *m)
{
    return (splug_matrix_args){.size = sizeof(splug_matrix_args),
                               .curve = t->curve,
                               .row_count = m->rows,
                               .column_count = m->columns,
                               .record_count = m->entries,
                               .row_starts = m->row_starts,
                               .columns = m->entry_columns,
                               .coefficients = m->coefficients};
}

splug_matrix_args record_args(scope *t, const known_matrix *m, uint32_t form, uint32_t flags)
{
    splug_matrix_args args = packed_args(t, m);
    args.record_count = m->entries + m->entries / 4 + 1;
    uint32_t *order = scope_alloc(t, args.record_count, sizeof *order);
    for (uint32_t k = 0; k < args.record_count; k++) {
        const uint64_t other = random_below(t, k + 1);
        order[k] = order[other];
        order[other] = k;
    }
    uint8_t *records = scope_buffer(t, NULL, args.record_count * RECORD_BYTES);
    memset(records, 0, args.record_count * RECORD_BYTES);
    for (uint64_t k = 0; k < m->entries; k++) {
        scalar value = m->coefficients[k];
        for (uint32_t i = 0; i < form; i++)
            value = fr_montgomery(&t->m, value);
        uint8_t *record = records + (size_t)order[k] * RECORD_BYTES;
        memcpy(record + COLUMN_AT, &m->entry_columns[k], sizeof *m->entry_columns);
        memcpy(record + COEFFICIENT_AT, &value, sizeof value);
    }
    args.flags = flags;
    args.form = form;
    args.row_starts = memcpy(scope_alloc(t, m->rows + 1, sizeof *m->row_starts), m->row_starts,
                             (m->rows + 1) * sizeof *m->row_starts);
    args.order = order;
    args.columns = records + COLUMN_AT;
    args.coefficients = records + COEFFICIENT_AT;
    args.column_stride = args.coefficient_stride = RECORD_BYTES;
    return args;
}

typedef struct matrix_product {
    const known_matrix *matrix;
    const scalar *input;
    scalar *output;
} matrix_product;

static void multiply_rows(const maker *m, const void *argument, uint64_t first, size_t count)
{
    const matrix_product *p = argument;
    const known_matrix *matrix = p->matrix;
    for (uint64_t row = first; row < first + count; row++)
        for (uint64_t k = matrix->row_starts[row]; k < matrix->row_starts[row + 1]; k++)
            p->output[row] =
                fr_add(m, p->output[row],
                       fr_mul(m, matrix->coefficients[k], p->input[matrix->entry_columns[k]]));
}

scalar *matrix_times(scope *t, const known_matrix *m, const scalar *input)
{
    const matrix_product p = {m, input, scope_alloc(t, m->rows, sizeof(scalar))};
    each_chunk(&t->m, m->rows, multiply_rows, &p);
    return p.output;
}

void gather(scope *t, const instance *s, const splug_matrix *matrix, const splug_vector *input,
            splug_vector *output)
{
    const splug_gather_args args = {sizeof args, matrix, input, output};
    CALL(t, s->table, gather, s->lane, &args);
}
