/* matrix_load and gather. */
#include "tools/check/cases.h"
#include "tools/harness/matrices.h"

#include <string.h>

/* The output is longer than the matrix is high, and its tail must stay. */
static void expect_product(scope *t, const known_matrix *m, const splug_matrix *matrix, shape kind)
{
    const instance *s = &t->subject;
    const scalar *input = make_scalars(t, m->columns + 1, kind);
    scalar *wanted = make_scalars(t, m->rows + 2, SHAPE_DENSE);
    splug_vector *output = vector_of(t, s, wanted, m->rows + 2);
    gather(t, s, matrix, vector_of(t, s, input, m->columns + 1), output);
    memcpy(wanted, matrix_times(t, m, input), m->rows * sizeof *wanted);
    expect_scalars(t, s, output, wanted, m->rows + 2);
}

static void check_matrix(scope *t, const known_matrix *m)
{
    const splug_matrix_args args = packed_args(t, m);
    const splug_matrix *matrix = load_matrix(t, &t->subject, &args);
    expect_product(t, m, matrix, SHAPE_DENSE);
    expect_product(t, m, matrix, SHAPE_BITS);
}

static void against_reference(scope *t)
{
    const uint64_t rows = t->quick ? 200 : 20011, columns = rows / 2 + 7;
    const known_matrix m = make_circuit_matrix(t, rows, columns);
    const splug_matrix_args args = record_args(t, &m, SPLUG_MONTGOMERY_SQUARED, 0);
    const scalar *input = make_scalars(t, columns, SHAPE_DENSE), *results[2];
    const instance *instances[] = {&t->subject, &t->reference};
    for (size_t i = 0; i < COUNT_OF(instances); i++) {
        const instance *s = instances[i];
        splug_vector *output = new_vector(t, s, SPLUG_SCALARS, rows);
        gather(t, s, load_matrix(t, s, &args), vector_of(t, s, input, columns), output);
        results[i] = read_scalars(t, s, output, rows);
    }
    expect_elements(t, "rows", results[0], results[1], rows, sizeof(scalar));
}

static void empty_rows(scope *t)
{
    static const uint64_t lengths[] = {0, 0, 3, 0, 1, 0, 0};
    for (uint64_t rows = 0; rows <= COUNT_OF(lengths); rows++) {
        scope_step(t, "%" PRIu64 " rows", rows);
        const known_matrix m = make_matrix(t, lengths, rows, rows < 2 ? 0 : 5);
        check_matrix(t, &m);
    }
}

static void row_lengths(scope *t)
{
    uint64_t lengths[3 * 14], rows = 0;
    for (uint64_t power = 1; power <= (t->quick ? 256 : 8192); power *= 2)
        for (uint64_t length = power - 1; length <= power + 1; length++)
            lengths[rows++] = length;
    const known_matrix m = make_matrix(t, lengths, rows, 97);
    check_matrix(t, &m);
}

static void one_long_row(scope *t)
{
    const uint64_t lengths[] = {1, 2, t->quick ? 3001 : 300007, 1, 0};
    const known_matrix m = make_matrix(t, lengths, COUNT_OF(lengths), 1009);
    check_matrix(t, &m);
}

/* The sums that grow most before they are reduced. */
static void repeated_column(scope *t)
{
    const uint64_t lengths[] = {2, 3, 70, t->quick ? 600 : 70000};
    const known_matrix m = make_matrix(t, lengths, COUNT_OF(lengths), 1);
    check_matrix(t, &m);
    const scalar coefficients[] = {fr_of(1), fr_neg(&t->m, fr_of(1)), fr_neg(&t->m, fr_of(2))};
    for (size_t i = 0; i < COUNT_OF(coefficients); i++) {
        scope_step(t, "equal coefficients of kind %zu", i);
        fr_progression(&t->m, m.coefficients, m.entries, coefficients[i], fr_of(0));
        const splug_matrix_args args = packed_args(t, &m);
        const splug_matrix *matrix = load_matrix(t, &t->subject, &args);
        expect_product(t, &m, matrix, SHAPE_MINUS_ONES);
        expect_product(t, &m, matrix, SHAPE_ONES);
    }
}

static void witness_shapes(scope *t)
{
    const known_matrix m = make_circuit_matrix(t, t->quick ? 70 : 5003, 200);
    const splug_matrix_args args = packed_args(t, &m);
    const splug_matrix *matrix = load_matrix(t, &t->subject, &args);
    for (shape kind = 0; kind < SHAPE_COUNT; kind++) {
        scope_step(t, "%s scalars", shape_names[kind]);
        expect_product(t, &m, matrix, kind);
    }
}

/* All that the plugin may not keep is overwritten before the gather. */
static void check_layout(scope *t, const known_matrix *m, uint32_t form, uint32_t flags)
{
    scope_step(t, "form %" PRIu32 ", flags %" PRIu32, form, flags);
    const splug_matrix_args args = record_args(t, m, form, flags);
    const splug_matrix *matrix = load_matrix(t, &t->subject, &args);
    memset((void *)args.row_starts, 0xff, (m->rows + 1) * sizeof *args.row_starts);
    memset((void *)args.order, 0xff, m->entries * sizeof *args.order);
    for (uint64_t k = 0; !(flags & SPLUG_LOAD_BORROW) && k < args.record_count; k++)
        memset((char *)args.columns + k * args.column_stride, 0, sizeof(uint32_t) + sizeof(scalar));
    expect_product(t, m, matrix, flags & SPLUG_LOAD_OFTEN ? SHAPE_LIMBS : SHAPE_DENSE);
}

static void layouts(scope *t)
{
    const known_matrix m = make_circuit_matrix(t, t->quick ? 40 : 3001, 50);
    for (uint32_t form = SPLUG_PLAIN; form <= SPLUG_MONTGOMERY_SQUARED; form++)
        for (uint32_t flags = 0; flags <= (SPLUG_LOAD_BORROW | SPLUG_LOAD_OFTEN); flags++)
            check_layout(t, &m, form, flags);
}

static void expect_bad_record(scope *t, const splug_matrix_args *args, const char *argument,
                              uint64_t record)
{
    splug_matrix *matrix = NULL;
    const splug_status status =
        t->subject.table->matrix_load(t->subject.context, args, &matrix, fresh_error(t));
    if (status == SPLUG_OK)
        t->subject.table->matrix_free(matrix);
    expect_status(t, "matrix_load", status, SPLUG_BAD_ARGUMENT);
    expect_blame(t, argument, SPLUG_NO_INDEX, record);
}

static void bad_records(scope *t)
{
    const known_matrix m = make_circuit_matrix(t, t->quick ? 40 : 50021, 50);
    const uint32_t column = (uint32_t)m.columns;
    for (uint32_t flags = 0; flags <= SPLUG_LOAD_BORROW; flags++) {
        splug_matrix_args args = record_args(t, &m, SPLUG_MONTGOMERY_SQUARED, flags);
        uint64_t record = args.order[random_below(t, m.entries)];
        memcpy((char *)args.columns + record * args.column_stride, &column, sizeof column);
        expect_bad_record(t, &args, "columns", record);

        args = record_args(t, &m, flags ? SPLUG_PLAIN : SPLUG_MONTGOMERY_SQUARED, flags);
        record = args.order[m.entries - 1];
        memcpy((char *)args.coefficients + record * args.coefficient_stride,
               t->m.curve->fr.prime.modulus, sizeof(scalar));
        expect_bad_record(t, &args, "coefficients", record);
    }
}

static void large(scope *t)
{
    const uint64_t rows = UINT64_C(1) << t->log2_size;
    const known_matrix m = make_circuit_matrix(t, rows, rows - rows / 8);
    check_matrix(t, &m);
}

const check_case gather_cases[] = {
    {"gather", "reference", against_reference, EACH_CURVE | SAMPLE},
    {"gather", "empty_rows", empty_rows, EACH_CURVE},
    {"gather", "row_lengths", row_lengths, EACH_CURVE},
    {"gather", "one_long_row", one_long_row, EACH_CURVE},
    {"gather", "repeated_column", repeated_column, EACH_CURVE | SAMPLE},
    {"gather", "witness_shapes", witness_shapes, EACH_CURVE},
    {"gather", "layouts", layouts, EACH_CURVE},
    {"matrix_load", "bad_records", bad_records, EACH_CURVE},
    {"gather", "large", large, EACH_CURVE | LARGE},
    {0},
};
