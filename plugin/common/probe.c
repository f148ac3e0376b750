/* The entry probe. */
#include "plugin/common/checks.h"
#include "plugin/common/entries.h"

static const unsigned operand_counts[] = {
    [SPLUG_OP_ADD] = 2,      [SPLUG_OP_SUBTRACT] = 2,  [SPLUG_OP_NEGATE] = 1, [SPLUG_OP_DOUBLE] = 1,
    [SPLUG_OP_SUM_FOUR] = 4, [SPLUG_OP_MULTIPLY] = 2,  [SPLUG_OP_SQUARE] = 1, [SPLUG_OP_INVERT] = 1,
    [SPLUG_OP_CROSS] = 4,    [SPLUG_OP_CONSTANTS] = 0,
};

static splug_status check_operation(const splug_probe_args *args, splug_error *error)
{
    TRY(check_enum(args->domain, SPLUG_PROBE_FR, SPLUG_PROBE_G2, "domain", SPLUG_NO_INDEX, error));
    TRY(check_enum(args->operation, SPLUG_OP_ADD, SPLUG_OP_CONSTANTS, "operation", SPLUG_NO_INDEX,
                   error));
    if (args->operation >= SPLUG_OP_MULTIPLY && args->domain >= SPLUG_PROBE_G1)
        return FAIL_FIELD(error, "operation", "the operation is for fields only");
    if (args->operation != SPLUG_OP_CONSTANTS)
        return SPLUG_OK;
    if (args->domain == SPLUG_PROBE_FQ2)
        return FAIL_FIELD(error, "operation", "only Fr and Fq have constants");
    return args->count == 3 ? SPLUG_OK : FAIL_FIELD(error, "count", "there are 3 constants");
}

splug_status entry_probe(splug_lane *lane, const splug_probe_args *given, splug_error *error)
{
    ENSURE_ERROR(error);
    splug_probe_args args;
    TRY(begin_call(lane, &args, sizeof args, given, error));
    TRY(check_curve(args.curve, SPLUG_NO_INDEX, error));
    TRY(check_flags(args.flags, 0, SPLUG_NO_INDEX, error));
    TRY(check_operation(&args, error));
    TRY(check_count(args.count, "count", SPLUG_NO_INDEX, error));
    if (args.count == 0)
        return backend_wait(lane, error);
    for (unsigned i = 0; i < sizeof args.operands / sizeof *args.operands; i++) {
        if (i < operand_counts[args.operation])
            TRY(check_pointer(args.operands[i], "operands", i, error));
        else
            args.operands[i] = NULL;
    }
    TRY(check_pointer(args.results, "results", SPLUG_NO_INDEX, error));
    return backend_probe(lane, &args, error);
}
