/* The table of the extension "points". It checks the arguments and calls the backend. */
#include "plugin/common/points.h"

#include "plugin/common/checks.h"
#include "plugin/common/entries.h"

#include <string.h>

/* More than any backend's arithmetic on points takes. */
enum { STACK_WIPE_BYTES = 32768 };

/* A coefficient's number has 32 bits, so no entry can name any past these. */
#define MAX_COEFFICIENTS (UINT64_C(1) << 32)

__attribute__((noinline)) void wipe_stack(void)
{
    char frames[STACK_WIPE_BYTES];
    explicit_bzero(frames, sizeof frames);
}

/* An array in the caller's memory, under the name of its field. */
typedef struct caller_array {
    const char *name;
    const void *start;
    uint64_t bytes;
} caller_array;

static splug_status check_present(caller_array array, uint64_t item, splug_error *error)
{
    return array.bytes ? check_pointer(array.start, array.name, item, error) : SPLUG_OK;
}

/* An array that is NULL overlaps nothing. */
static splug_status check_no_overlap(caller_array array, caller_array output, uint64_t item,
                                     splug_error *error)
{
    const uintptr_t from = (uintptr_t)array.start, to = (uintptr_t)output.start;
    if (from && array.bytes && output.bytes && from < to + output.bytes && to < from + array.bytes)
        return FAIL_ARGUMENT(error, "output", item, SPLUG_NO_INDEX, "output overlaps %s",
                             array.name);
    return SPLUG_OK;
}

static splug_status check_curve_and_group(uint32_t curve, uint32_t group, splug_error *error)
{
    TRY(check_curve(curve, SPLUG_NO_INDEX, error));
    return check_group(group, SPLUG_NO_INDEX, error);
}

static splug_status check(splug_lane *lane, const splug_points_check_args *given,
                          splug_error *error)
{
    ENSURE_ERROR(error);
    splug_points_check_args args;
    TRY(begin_call(lane, &args, sizeof args, given, error));
    TRY(check_curve_and_group(args.curve, args.group, error));
    TRY(check_flags(args.flags, 0, SPLUG_NO_INDEX, error));
    TRY(check_count(args.count, "count", SPLUG_NO_INDEX, error));
    if (args.count == 0)
        return finish_no_jobs(lane, args.progress, args.progress_user, error);
    TRY(check_pointer(args.input, "input", SPLUG_NO_INDEX, error));
    return backend_points_check(lane, &args, error);
}

static splug_status multiply(splug_lane *lane, const splug_points_multiply_args *given,
                             splug_error *error)
{
    ENSURE_ERROR(error);
    splug_points_multiply_args args;
    TRY(begin_call(lane, &args, sizeof args, given, error));
    TRY(check_curve_and_group(args.curve, args.group, error));
    TRY(check_flags(args.flags, SPLUG_POINTS_CHECK_INPUT, SPLUG_NO_INDEX, error));
    TRY(check_enum(args.form, SPLUG_PLAIN, SPLUG_MONTGOMERY, "form", SPLUG_NO_INDEX, error));
    TRY(check_count(args.count, "count", SPLUG_NO_INDEX, error));
    if (args.factor)
        TRY(check_lone_scalar(args.curve, args.factor, "factor", SPLUG_NO_INDEX, error));
    if (args.ratio)
        TRY(check_lone_scalar(args.curve, args.ratio, "ratio", SPLUG_NO_INDEX, error));
    if (args.count == 0)
        return finish_no_jobs(lane, args.progress, args.progress_user, error);
    if (args.first_exponent > UINT64_MAX - (args.count - 1))
        return FAIL_FIELD(error, "first_exponent", "the last exponent does not fit 64 bits");

    const uint64_t bytes = args.count * SPLUG_POINT_BYTES(args.curve, args.group);
    const caller_array input = {"input", args.input, bytes},
                       output = {"output", args.output, bytes};
    const caller_array scalars = {"scalars", args.scalars, args.count * SPLUG_SCALAR_BYTES};
    TRY(check_present(input, SPLUG_NO_INDEX, error));
    TRY(check_present(output, SPLUG_NO_INDEX, error));
    if (args.input != args.output)
        TRY(check_no_overlap(input, output, SPLUG_NO_INDEX, error));
    TRY(check_no_overlap(scalars, output, SPLUG_NO_INDEX, error));
    return backend_points_multiply(lane, &args, error);
}

/* Elements `first` up to `end` of an array that may be NULL. */
static caller_array part_of_array(const char *name, const uint32_t *array, uint64_t first,
                                  uint64_t end)
{
    return (caller_array){name, array ? array + first : NULL, (end - first) * sizeof *array};
}

static splug_status check_term(splug_points_term *term, uint64_t item,
                               const splug_points_product_args *args, caller_array output,
                               splug_error *error)
{
    TRY(check_flags(term->flags, SPLUG_POINTS_SUBTRACT, item, error));
    TRY(check_count(term->column_count, "column_count", item, error));
    if (term->coefficient_stride == 0)
        term->coefficient_stride = SPLUG_SCALAR_BYTES;
    if (term->coefficient_stride > MAX_STRIDE)
        return FAIL_ARGUMENT(error, "coefficient_stride", item, SPLUG_NO_INDEX,
                             "coefficient_stride is past %" PRIu64, MAX_STRIDE);
    if (term->coefficient_count > MAX_COEFFICIENTS)
        term->coefficient_count = MAX_COEFFICIENTS;
    for (uint64_t i = 1; term->row_starts && i <= args->row_count; i++)
        if (term->row_starts[i] < term->row_starts[i - 1])
            return FAIL_ARGUMENT(error, "row_starts", item, i, "row_starts falls at %" PRIu64, i);
    const uint64_t first = term_row_start(term, 0), end = term_row_start(term, args->row_count);
    TRY(check_count(end, "row_starts", item, error));

    const uint64_t coefficients = term->coefficient_count;
    const caller_array arrays[] = {
        {"input", term->input, term->column_count * SPLUG_POINT_BYTES(args->curve, args->group)},
        {"row_starts", term->row_starts, (args->row_count + 1) * sizeof *term->row_starts},
        part_of_array("columns", term->columns, first, end),
        part_of_array("coefficient_indices", term->coefficients ? term->coefficient_indices : NULL,
                      first, end),
        {"coefficients", term->coefficients,
         coefficients ? (coefficients - 1) * term->coefficient_stride + SPLUG_SCALAR_BYTES : 0}};
    TRY(check_present(arrays[0], item, error));
    for (size_t i = 0; i < sizeof arrays / sizeof *arrays; i++)
        TRY(check_no_overlap(arrays[i], output, item, error));
    return SPLUG_OK;
}

static splug_status run_product(splug_lane *lane, splug_points_product_args *args,
                                call_memory *memory, splug_error *error)
{
    const uint64_t bytes = args->row_count * SPLUG_POINT_BYTES(args->curve, args->group);
    const caller_array output = {"output", args->output, bytes};
    TRY(check_present(output, SPLUG_NO_INDEX, error));
    if (args->addend != args->output)
        TRY(check_no_overlap((caller_array){"addend", args->addend, bytes}, output, SPLUG_NO_INDEX,
                             error));
    void *wide;
    TRY(widen_array(&wide, sizeof *args->terms, args->terms, args->term_count, "terms", memory,
                    error));
    splug_points_term *terms = wide;
    for (uint64_t i = 0; i < args->term_count; i++)
        TRY(check_term(&terms[i], i, args, output, error));
    args->terms = terms;
    if (args->row_count == 0)
        return finish_no_jobs(lane, args->progress, args->progress_user, error);
    return backend_points_product(lane, args, error);
}

static splug_status product(splug_lane *lane, const splug_points_product_args *given,
                            splug_error *error)
{
    ENSURE_ERROR(error);
    splug_points_product_args args;
    TRY(begin_call(lane, &args, sizeof args, given, error));
    TRY(check_curve_and_group(args.curve, args.group, error));
    TRY(check_flags(args.flags, 0, SPLUG_NO_INDEX, error));
    TRY(check_count(args.row_count, "row_count", SPLUG_NO_INDEX, error));
    call_memory memory;
    call_memory_init(&memory);
    const splug_status status = run_product(lane, &args, &memory, error);
    call_memory_release(&memory);
    return status;
}

const splug_points_table points_table = {sizeof points_table, check, multiply, product};
