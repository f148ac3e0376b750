#include "plugin/common/derivative.h"

#include "plugin/common/checks.h"

static splug_status derivative(splug_lane *lane, const splug_derivative_args *given,
                               splug_error *error)
{
    ENSURE_ERROR(error);
    splug_derivative_args args;
    TRY(begin_call(lane, &args, sizeof args, given, error));
    TRY(check_flags(args.flags, 0, SPLUG_NO_INDEX, error));
    TRY(check_log2_size(args.log2_size, SPLUG_NO_INDEX, error));
    const uint64_t n = UINT64_C(1) << args.log2_size;
    const vector_range ranges[] = {
        {"a", args.a, 0, n}, {"b", args.b, 0, n}, {"output", args.output, 0, n}};
    for (size_t i = 0; i < sizeof ranges / sizeof *ranges; i++)
        TRY(check_scalars(lane, ranges[i], i == 0 ? 0 : args.a->curve, SPLUG_NO_INDEX, error));
    if (args.a == args.b)
        return FAIL_FIELD(error, "b", "a and b are the same vector");
    TRY(check_root(args.a->curve, args.root, args.log2_size, SPLUG_NO_INDEX, error));
    return backend_derivative(lane, &args, error);
}

const splug_derivative_table derivative_table = {sizeof derivative_table, derivative};
