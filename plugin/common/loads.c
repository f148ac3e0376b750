/* The entries that load bases and matrices. */
#include "plugin/common/checks.h"
#include "plugin/common/entries.h"

#include <string.h>

static void clear_handles(splug_bases **bases, uint64_t count)
{
    for (uint64_t i = 0; i < count; i++)
        bases[i] = NULL;
}

/* Gives the set packed points, which last as long as the call. */
static splug_status pack_points(splug_base_set *set, uint32_t curve, call_memory *memory,
                                splug_error *error)
{
    const size_t bytes = SPLUG_POINT_BYTES(curve, set->group);
    if (set->stride == bytes)
        return SPLUG_OK;
    unsigned char *packed = call_memory_take(memory, set->count, bytes);
    if (!packed)
        return FAIL_HOST_MEMORY(error);
    for (uint64_t i = 0; i < set->count; i++)
        memcpy(packed + i * bytes, (const unsigned char *)set->points + i * set->stride, bytes);
    set->points = packed;
    set->stride = bytes;
    return SPLUG_OK;
}

static splug_status load_sets(splug_context *context, splug_bases_args *args, splug_bases **bases,
                              call_memory *memory, splug_error *error)
{
    TRY(check_base_sets(args, memory, error));
    if (args->set_count == 0)
        return SPLUG_OK;
    TRY(check_pointer(bases, "bases", SPLUG_NO_INDEX, error));
    for (uint64_t i = 0; i < args->set_count; i++)
        if (args->sets[i].count > 0)
            TRY(check_pointer(args->sets[i].points, "points", i, error));
    for (uint64_t i = 0; i < args->set_count; i++)
        TRY(pack_points((splug_base_set *)&args->sets[i], args->curve, memory, error));

    clear_handles(bases, args->set_count);
    const splug_status status = backend_bases_load(context, args, bases, error);
    if (status != SPLUG_OK) {
        clear_handles(bases, args->set_count);
        return status;
    }
    /* A backend that shows the handles to other threads has filled their heads already. */
    for (uint64_t i = 0; i < args->set_count; i++) {
        const splug_base_set *set = &args->sets[i];
        if (bases[i]->context != context || bases[i]->curve != args->curve ||
            bases[i]->group != set->group || bases[i]->count != set->count)
            *bases[i] = (splug_bases){context, args->curve, set->group, set->count};
    }
    return SPLUG_OK;
}

splug_status entry_bases_load(splug_context *context, const splug_bases_args *given,
                              splug_bases **bases, splug_error *error)
{
    ENSURE_ERROR(error);
    TRY(check_context(context, error));
    splug_bases_args args;
    TRY(widen(&args, sizeof args, given, "args", error));
    call_memory memory;
    call_memory_init(&memory);
    const splug_status status = load_sets(context, &args, bases, &memory, error);
    call_memory_release(&memory);
    return status;
}

void entry_bases_free(splug_bases *bases)
{
    if (bases && context_is_ours(bases->context))
        backend_bases_free(bases);
}

static splug_status check_records(splug_matrix_args *args, splug_error *error)
{
    TRY(check_enum(args->form, SPLUG_PLAIN, SPLUG_MONTGOMERY_SQUARED, "form", SPLUG_NO_INDEX,
                   error));
    TRY(check_count(args->record_count, "record_count", SPLUG_NO_INDEX, error));
    TRY(check_stride(&args->column_stride, sizeof(uint32_t), "column_stride", SPLUG_NO_INDEX,
                     error));
    TRY(check_stride(&args->coefficient_stride, SPLUG_SCALAR_BYTES, "coefficient_stride",
                     SPLUG_NO_INDEX, error));
    if (args->record_count == 0)
        return SPLUG_OK;
    TRY(check_pointer(args->columns, "columns", SPLUG_NO_INDEX, error));
    return check_pointer(args->coefficients, "coefficients", SPLUG_NO_INDEX, error);
}

static splug_status check_rows(const splug_matrix_args *args, splug_error *error)
{
    const uint64_t *starts = args->row_starts;
    TRY(check_pointer(starts, "row_starts", SPLUG_NO_INDEX, error));
    if (starts[0] != 0)
        return FAIL_ARGUMENT(error, "row_starts", SPLUG_NO_INDEX, 0, "row_starts[0] is not 0");
    for (uint64_t i = 1; i <= args->row_count; i++)
        if (starts[i] < starts[i - 1])
            return FAIL_ARGUMENT(error, "row_starts", SPLUG_NO_INDEX, i,
                                 "row_starts falls at %" PRIu64, i);

    const uint64_t entries = starts[args->row_count];
    if (!args->order && entries > args->record_count)
        return FAIL_ARGUMENT(error, "row_starts", SPLUG_NO_INDEX, args->row_count,
                             "the rows have %" PRIu64 " entries, but there are %" PRIu64 " records",
                             entries, args->record_count);
    TRY(check_count(entries, "row_starts", SPLUG_NO_INDEX, error));
    for (uint64_t k = 0; args->order && k < entries; k++)
        if (args->order[k] >= args->record_count)
            return FAIL_ARGUMENT(error, "order", SPLUG_NO_INDEX, k,
                                 "order[%" PRIu64 "] is not below record_count", k);
    return SPLUG_OK;
}

splug_status entry_matrix_load(splug_context *context, const splug_matrix_args *given,
                               splug_matrix **matrix, splug_error *error)
{
    ENSURE_ERROR(error);
    TRY(check_pointer(matrix, "matrix", SPLUG_NO_INDEX, error));
    *matrix = NULL;
    TRY(check_context(context, error));
    splug_matrix_args args;
    TRY(widen(&args, sizeof args, given, "args", error));
    TRY(check_curve(args.curve, SPLUG_NO_INDEX, error));
    TRY(check_flags(args.flags, SPLUG_LOAD_BORROW | SPLUG_LOAD_OFTEN, SPLUG_NO_INDEX, error));
    TRY(check_enum(args.reserved, 0, 0, "reserved", SPLUG_NO_INDEX, error));
    TRY(check_count(args.row_count, "row_count", SPLUG_NO_INDEX, error));
    TRY(check_count(args.column_count, "column_count", SPLUG_NO_INDEX, error));
    TRY(check_records(&args, error));
    TRY(check_rows(&args, error));

    splug_matrix *made;
    TRY(backend_matrix_load(context, &args, &made, error));
    *made = (splug_matrix){context, args.curve, args.row_count, args.column_count};
    *matrix = made;
    return SPLUG_OK;
}

void entry_matrix_free(splug_matrix *matrix)
{
    if (matrix && context_is_ours(matrix->context))
        backend_matrix_free(matrix);
}
