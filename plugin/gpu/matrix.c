/* Loads a sparse matrix. Nearly all coefficients repeat, so each is kept once in a table, and an
 * entry shrinks to 8 bytes: its column, and its coefficient's place in that table. */
#include "plugin/gpu/matrix.h"

#include "kernels/gather.h"
#include "plugin/gpu/lane.h"

#include <string.h>

const row_class row_classes[ROW_CLASSES] = {{8, 0}, {128, 3}, {1024, 5}, {UINT32_MAX, 8}};

enum {
    TASK_ENTRIES = 1 << 16,
    RECENT_LOG2 = 12 /* A worker remembers this many coefficients; the rest are stored again. */
};

typedef uint64_t scalar[SCALAR_LIMBS];

/* The matrix as the card will hold it. */
typedef struct compact_matrix {
    const splug_matrix_args *args;
    const arith_field *fr;
    gpu_matrix *matrix;
    uint64_t entry_count;
    uint32_t *row_starts;
    uint32_t *rows[ROW_CLASSES];
    matrix_entry *entries;
    scalar *coefficients; /* In the caller's form. Only the pages in use are ever touched. */
    atomic_uint coefficient_count;
    uint32_t (*recent)[1 << RECENT_LOG2];
    atomic_bool out_of_range;
} compact_matrix;

static uint64_t record_of(const splug_matrix_args *args, uint64_t entry)
{
    return args->order ? args->order[entry] : entry;
}

static uint32_t column_of(const splug_matrix_args *args, uint64_t record)
{
    uint32_t column;
    memcpy(&column, (const char *)args->columns + record * args->column_stride, sizeof column);
    return column;
}

static const void *coefficient_of(const splug_matrix_args *args, uint64_t record)
{
    return (const char *)args->coefficients + record * args->coefficient_stride;
}

/* Returns the coefficient's place in the table. It is added, unless it is 1 or -1 or this worker's
 * hash table of recent places has it. */
static uint32_t place_coefficient(compact_matrix *form, uint32_t *recent, const void *bytes)
{
    scalar x;
    memcpy(x, bytes, sizeof x);
    for (uint32_t place = 0; place < COEFFICIENT_OTHERS; place++)
        if (memcmp(x, form->coefficients[place], sizeof x) == 0)
            return place;
    const uint64_t mixed = (x[0] + 3 * x[1] + 5 * x[2] + 7 * x[3]) * UINT64_C(0x9e3779b97f4a7c15);
    uint32_t *place = &recent[mixed >> (64 - RECENT_LOG2)];
    if (memcmp(x, form->coefficients[*place], sizeof x) != 0) {
        if (!field_in_range(form->fr, x))
            atomic_store(&form->out_of_range, true);
        *place = atomic_fetch_add(&form->coefficient_count, 1);
        memcpy(form->coefficients[*place], x, sizeof x);
    }
    return *place;
}

static void compact_entries(void *argument, size_t index, unsigned worker)
{
    compact_matrix *form = argument;
    const splug_matrix_args *args = form->args;
    const uint64_t first = index * TASK_ENTRIES;
    for (uint64_t k = first; k < smaller(first + TASK_ENTRIES, form->entry_count); k++) {
        const uint64_t record = record_of(args, k);
        const uint32_t column = column_of(args, record);
        if (column >= args->column_count)
            atomic_store(&form->out_of_range, true);
        form->entries[k] = (matrix_entry){
            column, place_coefficient(form, form->recent[worker], coefficient_of(args, record))};
    }
}

static splug_status refuse_first_fault(const compact_matrix *form, splug_error *error)
{
    const splug_matrix_args *args = form->args;
    for (uint64_t k = 0; k < form->entry_count; k++) {
        const uint64_t record = record_of(args, k);
        if (column_of(args, record) >= args->column_count)
            return FAIL_COLUMN(error, record);
        if (!field_in_range(form->fr, coefficient_of(args, record)))
            return FAIL_COEFFICIENT(error, record);
    }
    return FAIL_ARGUMENT(error, "coefficients", SPLUG_NO_INDEX, SPLUG_NO_INDEX,
                         "the records changed while they were read");
}

static void class_rows(compact_matrix *form)
{
    const splug_matrix_args *args = form->args;
    form->matrix->row_counts[0] = (uint32_t)args->row_count;
    form->row_starts[0] = 0;
    for (uint32_t row = 0; row < args->row_count; row++) {
        form->row_starts[row + 1] = (uint32_t)args->row_starts[row + 1];
        unsigned kind = 0;
        while (form->row_starts[row + 1] - form->row_starts[row] > row_classes[kind].longest)
            kind++;
        if (kind > 0)
            form->rows[kind][form->matrix->row_counts[kind]++] = row;
    }
}

static splug_status make_compact(gpu_context *context, compact_matrix *form, splug_error *error)
{
    const splug_matrix_args *args = form->args;
    form->row_starts = malloc((args->row_count + 1) * sizeof *form->row_starts);
    form->entries = malloc((form->entry_count + 1) * sizeof *form->entries);
    form->coefficients = malloc((form->entry_count + COEFFICIENT_OTHERS) * sizeof(scalar));
    form->recent = calloc(pool_threads(context->pool), sizeof *form->recent);
    bool allocated = form->row_starts && form->entries && form->coefficients && form->recent;
    for (unsigned kind = 1; kind < ROW_CLASSES; kind++) {
        const uint64_t most = form->entry_count / row_classes[kind - 1].longest + 1;
        form->rows[kind] = malloc(most * sizeof(uint32_t));
        allocated &= form->rows[kind] != NULL;
    }
    if (!allocated)
        return FAIL_HOST_MEMORY(error);

    const uint64_t *ones[] = {[SPLUG_PLAIN] = (const scalar){1},
                              [SPLUG_MONTGOMERY] = form->fr->prime.one,
                              [SPLUG_MONTGOMERY_SQUARED] = form->fr->prime.r_squared};
    field_copy(form->fr, form->coefficients[COEFFICIENT_ONE], ones[args->form]);
    field_neg(form->fr, form->coefficients[COEFFICIENT_MINUS_ONE], ones[args->form]);
    form->coefficient_count = COEFFICIENT_OTHERS;
    pool_run(context->pool, divide_up(form->entry_count, TASK_ENTRIES), compact_entries, form);
    if (form->out_of_range)
        return refuse_first_fault(form, error);
    class_rows(form);
    return SPLUG_OK;
}

static void free_compact(compact_matrix *form)
{
    free(form->row_starts);
    free(form->entries);
    free(form->coefficients);
    free(form->recent);
    for (unsigned kind = 1; kind < ROW_CLASSES; kind++)
        free(form->rows[kind]);
}

static splug_status send_parts(gpu_call *call, const compact_matrix *form, channel *staging)
{
    gpu_matrix *matrix = form->matrix;
    const struct {
        gpu_address *address;
        const void *from;
        uint64_t bytes;
    } parts[] = {
        {&matrix->entries, form->entries, form->entry_count * sizeof(matrix_entry)},
        {&matrix->row_starts, form->row_starts, (form->args->row_count + 1) * sizeof(uint32_t)},
        {&matrix->coefficients, form->coefficients, form->coefficient_count * sizeof(scalar)},
        {&matrix->rows[1], form->rows[1], matrix->row_counts[1] * sizeof(uint32_t)},
        {&matrix->rows[2], form->rows[2], matrix->row_counts[2] * sizeof(uint32_t)},
        {&matrix->rows[3], form->rows[3], matrix->row_counts[3] * sizeof(uint32_t)},
    };
    _Static_assert(ROW_CLASSES == 4, "each class but the first has its list above");
    const size_t part_count = sizeof parts / sizeof *parts;
    uint64_t bytes = 0;
    for (size_t i = 0; i < part_count; i++)
        *parts[i].address = carve(&bytes, parts[i].bytes);
    TRY(device_allocate(call, bytes, false, &matrix->block));
    TRY(channel_open(call, staging));
    for (size_t i = 0; i < part_count; i++) {
        *parts[i].address += matrix->block.address;
        TRY(channel_upload(call, staging, *parts[i].address, parts[i].from, parts[i].bytes));
    }

    const uint64_t *to_montgomery[] = {[SPLUG_PLAIN] = form->fr->prime.r_squared,
                                       [SPLUG_MONTGOMERY] = form->fr->prime.one,
                                       [SPLUG_MONTGOMERY_SQUARED] = (const scalar){1}};
    launcher stages;
    TRY(launcher_for(call, (unit_id){UNIT_STAGES, form->args->curve, 0}, staging->stream, &stages));
    TRY(scale_scalars(&stages, matrix->coefficients, matrix->coefficients, form->coefficient_count,
                      to_montgomery[form->args->form]));
    return gpu_stream_synchronize(staging->stream, call->error);
}

static splug_status send(gpu_call *call, const void *form)
{
    channel staging = {0};
    const splug_status status = send_parts(call, form, &staging);
    channel_close(&staging);
    return status;
}

splug_status backend_matrix_load(splug_context *context, const splug_matrix_args *args,
                                 splug_matrix **made, splug_error *error)
{
    gpu_matrix *matrix = calloc(1, sizeof *matrix);
    if (!matrix)
        return FAIL_HOST_MEMORY(error);
    matrix->head.context = context;
    compact_matrix form = {.args = args,
                           .fr = &arith_curve_get(args->curve)->fr,
                           .matrix = matrix,
                           .entry_count = args->row_starts[args->row_count]};
    splug_status status = make_compact((gpu_context *)context, &form, error);
    if (status == SPLUG_OK)
        status = run_in_context(context, send, &form, error);
    free_compact(&form);
    if (status == SPLUG_OK)
        *made = &matrix->head;
    else
        backend_matrix_free(&matrix->head);
    return status;
}

static void release(gpu_context *context, void *matrix)
{
    device_free(context, &((gpu_matrix *)matrix)->block);
}

void backend_matrix_free(splug_matrix *matrix)
{
    clean_up(matrix->context, release, matrix);
    free(matrix);
}
