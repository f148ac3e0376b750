/* The table of the extension "estimate". It checks the arguments and calls the backend. */
#include "plugin/common/estimate.h"

#include "plugin/common/checks.h"

#define MAX_TOTAL (UINT64_C(1) << 40)
#define MAX_LANES 1024

static splug_status check_total(uint64_t total, uint64_t limit, const char *name,
                                splug_error *error)
{
    if (total > limit)
        return FAIL_UNSUPPORTED(error, name, SPLUG_NO_INDEX, "%s is past the limit of %" PRIu64,
                                name, limit);
    return SPLUG_OK;
}

static splug_status estimate_in(const splug_estimate_args *given, splug_estimate *result,
                                call_memory *memory, splug_error *error)
{
    splug_estimate_args args;
    splug_bases_args bases;
    TRY(widen(&args, sizeof args, given, "args", error));
    TRY(widen(&bases, sizeof bases, args.bases, "bases", error));
    TRY(check_base_sets(&bases, memory, error));
    TRY(check_total(args.matrix_rows, MAX_TOTAL, "matrix_rows", error));
    TRY(check_total(args.matrix_entries, MAX_TOTAL, "matrix_entries", error));
    TRY(check_total(args.vector_scalars, MAX_TOTAL, "vector_scalars", error));
    TRY(check_total(args.lanes, MAX_LANES, "lanes", error));
    TRY(check_log2_size(args.log2_domain, SPLUG_NO_INDEX, error));
    TRY(check_size(result, "result", error));
    args.bases = &bases;
    args.lanes = args.lanes ? args.lanes : 1;

    splug_estimate full = {.size = sizeof full};
    TRY(backend_estimate(&args, &full, error));
    fill_result(result, &full, sizeof full);
    return SPLUG_OK;
}

static splug_status estimate(const splug_estimate_args *given, splug_estimate *result,
                             splug_error *error)
{
    ENSURE_ERROR(error);
    call_memory memory;
    call_memory_init(&memory);
    const splug_status status = estimate_in(given, result, &memory, error);
    call_memory_release(&memory);
    return status;
}

const splug_estimate_table estimate_table = {sizeof estimate_table, estimate};
