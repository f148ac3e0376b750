/* The entries matrix_load and gather: output[row] = sum of coefficient * input[column] over the
 * row's entries.
 *
 * Coefficients stay in the caller's form, so that the records of a .zkey can be read where they
 * lie. A row's sum then has that form too, and is converted once. */
#include "arith/limbs.h"
#include "plugin/common/first_fault.h"
#include "plugin/cpu/memory.h"
#include "plugin/cpu/packs.h"

#include <stdlib.h>
#include <string.h>

/* A task takes about this many rows and entries together. */
enum { ITEMS_PER_TASK = 16384 };

/* The records are the caller's where they may be borrowed, else copies in the entries' order. */
typedef struct cpu_matrix {
    splug_matrix head;
    sparse_rows rows;
    uint32_t form;
    void *memory;
    size_t memory_bytes;
} cpu_matrix;

typedef struct load_call {
    const splug_matrix_args *args;
    const arith_prime *prime;
    size_t entries;
    uint32_t *row_starts;
    uint32_t *order; /* This and the next two are NULL where they are not kept. */
    uint32_t *columns;
    scalar *coefficients;
    first_fault fault; /* 2 * the entry, plus 1 where its coefficient is at fault. */
} load_call;

static size_t lay_out(load_call *call, void *memory)
{
    arena a = {memory, 0};
    call->row_starts = arena_take(&a, call->args->row_count + 1, sizeof(uint32_t));
    if (!(call->args->flags & SPLUG_LOAD_BORROW)) {
        call->columns = arena_take(&a, call->entries, sizeof(uint32_t));
        call->coefficients = arena_take(&a, call->entries, sizeof(scalar));
    } else if (call->args->order) {
        call->order = arena_take(&a, call->entries, sizeof(uint32_t));
    }
    return a.used;
}

static void load_part(void *argument, size_t index, unsigned worker)
{
    (void)worker;
    load_call *call = argument;
    const splug_matrix_args *args = call->args;
    const size_t first = index * ITEMS_PER_TASK;
    for (size_t row = first; row < MIN(first + ITEMS_PER_TASK, args->row_count + 1); row++)
        call->row_starts[row] = (uint32_t)args->row_starts[row];
    for (size_t entry = first; entry < MIN(first + ITEMS_PER_TASK, call->entries); entry++) {
        const size_t record = args->order ? args->order[entry] : entry;
        uint32_t column;
        scalar coefficient;
        memcpy(&column, (const uint8_t *)args->columns + record * args->column_stride,
               sizeof column);
        memcpy(&coefficient,
               (const uint8_t *)args->coefficients + record * args->coefficient_stride,
               sizeof coefficient);
        if (column >= args->column_count ||
            !limbs_below(SCALAR_LIMBS, coefficient.limb, call->prime->modulus)) {
            note_fault(&call->fault, 2 * entry + (column < args->column_count));
            return;
        }
        if (call->order)
            call->order[entry] = (uint32_t)record;
        if (call->columns) {
            call->columns[entry] = column;
            call->coefficients[entry] = coefficient;
        }
    }
}

static splug_status fill(cpu_matrix *matrix, const splug_matrix_args *args, splug_error *error)
{
    cpu_context *context = (cpu_context *)matrix->head.context;
    load_call call = {.args = args,
                      .prime = &arith_curve_get(args->curve)->fr.prime,
                      .entries = args->row_starts[args->row_count],
                      .fault = SPLUG_NO_INDEX};
    matrix->memory_bytes = lay_out(&call, NULL);
    TRY(memory_take(context, matrix->memory_bytes, &matrix->memory, error));
    lay_out(&call, matrix->memory);
    pool_run(context->pool, howmany(MAX(call.entries, args->row_count + 1), ITEMS_PER_TASK),
             load_part, &call);
    if (call.fault != SPLUG_NO_INDEX) {
        const uint64_t record = args->order ? args->order[call.fault / 2] : call.fault / 2;
        return call.fault % 2 ? FAIL_COEFFICIENT(error, record) : FAIL_COLUMN(error, record);
    }
    matrix->form = args->form;
    matrix->rows = (sparse_rows){
        .row_starts = call.row_starts,
        .order = call.order,
        .columns = call.columns ? (const void *)call.columns : args->columns,
        .column_stride = call.columns ? sizeof(uint32_t) : args->column_stride,
        .coefficients = call.columns ? (const void *)call.coefficients : args->coefficients,
        .coefficient_stride = call.columns ? sizeof(scalar) : args->coefficient_stride,
        .last_column = (uint32_t)(args->column_count - 1)};
    return SPLUG_OK;
}

splug_status backend_matrix_load(splug_context *context, const splug_matrix_args *args,
                                 splug_matrix **handle, splug_error *error)
{
    cpu_matrix *matrix = calloc(1, sizeof *matrix);
    if (!matrix)
        return FAIL_HOST_MEMORY(error);
    matrix->head.context = context;
    const splug_status status = fill(matrix, args, error);
    if (status == SPLUG_OK)
        *handle = &matrix->head;
    else
        backend_matrix_free(&matrix->head);
    return status;
}

void backend_matrix_free(splug_matrix *head)
{
    cpu_matrix *matrix = (cpu_matrix *)head;
    memory_release((cpu_context *)head->context, matrix->memory, matrix->memory_bytes);
    free(matrix);
}

typedef struct gather_call {
    const cpu_matrix *matrix;
    const splug_gather_args *args;
    pack_field field;
    scalar to_plain;
} gather_call;

/* The first row with at least `items` rows and entries before it. Tasks are cut by this measure, so
 * that each has about the same work however long the rows are. */
static size_t row_after(const cpu_matrix *matrix, size_t items)
{
    size_t low = 0;
    for (size_t high = matrix->head.row_count; low < high;) {
        const size_t middle = (low + high) / 2;
        if (middle + matrix->rows.row_starts[middle] < items)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static void gather_part(void *argument, size_t index, unsigned worker)
{
    (void)worker;
    const gather_call *call = argument;
    const pack_field *f = &call->field;
    const size_t first = row_after(call->matrix, index * ITEMS_PER_TASK);
    const size_t count = row_after(call->matrix, (index + 1) * ITEMS_PER_TASK) - first;
    uint64_t *output = scalars_at(call->args->output, first);
    f->kernels->dot_rows(f->prime, &call->matrix->rows, first, count,
                         scalars_at(call->args->input, 0), output);
    if (call->matrix->form != SPLUG_PLAIN)
        elementwise_here(
            f, &(elementwise){.factor = &call->to_plain, .r = output, .a = output, .count = count});
}

splug_status backend_gather(splug_lane *lane, const splug_gather_args *args, splug_error *error)
{
    const uint64_t start = stage_begin(lane);
    const cpu_matrix *matrix = (const cpu_matrix *)args->matrix;
    gather_call call = {.matrix = matrix,
                        .args = args,
                        .field = pack_field_of(context_of(lane), matrix->head.curve)};
    call.to_plain = scalar_pow(&call.field, call.field.from_montgomery, matrix->form);
    const size_t items = matrix->head.row_count + matrix->rows.row_starts[matrix->head.row_count];
    TRY(lane_run(lane, howmany(items, ITEMS_PER_TASK), gather_part, &call, error));
    stage_end(lane, "gather", start);
    return SPLUG_OK;
}
