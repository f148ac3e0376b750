/* The entries that a proof calls: gather, quotient and msm. */
#include "plugin/common/checks.h"
#include "plugin/common/entries.h"

splug_status entry_gather(splug_lane *lane, const splug_gather_args *given, splug_error *error)
{
    ENSURE_ERROR(error);
    splug_gather_args args;
    TRY(begin_call(lane, &args, sizeof args, given, error));
    const splug_matrix *matrix = args.matrix;
    TRY(check_pointer(matrix, "matrix", SPLUG_NO_INDEX, error));
    if (matrix->context != lane->context)
        return FAIL_FIELD(error, "matrix", "matrix belongs to another context");
    const vector_range input = {"input", args.input, 0, matrix->column_count};
    const vector_range output = {"output", args.output, 0, matrix->row_count};
    TRY(check_scalars(lane, input, matrix->curve, SPLUG_NO_INDEX, error));
    TRY(check_scalars(lane, output, matrix->curve, SPLUG_NO_INDEX, error));
    if (args.input == args.output)
        return FAIL_FIELD(error, "output", "output is the input");
    return backend_gather(lane, &args, error);
}

splug_status entry_quotient(splug_lane *lane, const splug_quotient_args *given, splug_error *error)
{
    ENSURE_ERROR(error);
    splug_quotient_args args;
    TRY(begin_call(lane, &args, sizeof args, given, error));
    TRY(check_flags(args.flags, 0, SPLUG_NO_INDEX, error));
    TRY(check_log2_size(args.log2_size, SPLUG_NO_INDEX, error));
    const uint64_t n = UINT64_C(1) << args.log2_size;
    TRY(check_scalars(lane, (vector_range){"a", args.a, 0, n}, 0, SPLUG_NO_INDEX, error));
    const uint32_t curve = args.a->curve;
    TRY(check_scalars(lane, (vector_range){"b", args.b, 0, n}, curve, SPLUG_NO_INDEX, error));
    if (args.c)
        TRY(check_scalars(lane, (vector_range){"c", args.c, 0, n}, curve, SPLUG_NO_INDEX, error));
    const vector_range output = {"output", args.output, 0, n};
    TRY(check_scalars(lane, output, curve, SPLUG_NO_INDEX, error));
    if (args.a == args.b || args.c == args.a || args.c == args.b)
        return FAIL_FIELD(error, args.a == args.b ? "b" : "c",
                          "a, b and c are not different vectors");
    TRY(check_root(curve, args.root, args.log2_size, SPLUG_NO_INDEX, error));
    TRY(check_shift(curve, args.shift, SPLUG_NO_INDEX, error));
    return backend_quotient(lane, &args, error);
}

static splug_status check_term(const splug_lane *lane, const splug_msm_job *job,
                               const splug_msm_term *term, splug_error *error)
{
    const splug_bases *bases = term->bases;
    TRY(check_pointer(bases, "bases", SPLUG_NO_INDEX, error));
    if (bases->context != lane->context)
        return FAIL_FIELD(error, "bases", "bases belong to another context");
    if (bases->curve != job->curve || bases->group != job->group)
        return FAIL_FIELD(error, "bases", "bases are not of their job's curve and group");
    if (term->base_offset > bases->count || term->count > bases->count - term->base_offset)
        return FAIL_FIELD(error, "bases",
                          "bases hold %" PRIu64 " points, not %" PRIu64 " from %" PRIu64 " on",
                          bases->count, term->count, term->base_offset);
    const vector_range scalars = {"scalars", term->scalars, term->scalar_offset, term->count};
    return check_scalars(lane, scalars, job->curve, SPLUG_NO_INDEX, error);
}

/* Leaves the term at fault, if any, in the error's `item`. */
static splug_status check_job(const splug_lane *lane, splug_msm_job *job, call_memory *memory,
                              splug_error *error)
{
    TRY(check_curve(job->curve, SPLUG_NO_INDEX, error));
    TRY(check_group(job->group, SPLUG_NO_INDEX, error));
    TRY(check_pointer(job->sum, "sum", SPLUG_NO_INDEX, error));
    void *terms;
    TRY(widen_array(&terms, sizeof *job->terms, job->terms, job->term_count, "terms", memory,
                    error));
    job->terms = terms;
    for (uint64_t i = 0; i < job->term_count; i++) {
        const splug_status status = check_term(lane, job, &job->terms[i], error);
        if (status != SPLUG_OK) {
            error->item = i;
            return status;
        }
    }
    return SPLUG_OK;
}

static splug_status run_msm(splug_lane *lane, splug_msm_args *args, call_memory *memory,
                            splug_error *error)
{
    void *wide;
    TRY(widen_array(&wide, sizeof *args->jobs, args->jobs, args->job_count, "jobs", memory, error));
    splug_msm_job *jobs = wide;
    for (uint64_t i = 0; i < args->job_count; i++) {
        const splug_status status = check_job(lane, &jobs[i], memory, error);
        if (status != SPLUG_OK) {
            error->index = error->item;
            error->item = i;
            return status;
        }
    }
    args->jobs = jobs;
    return backend_msm(lane, args, error);
}

splug_status finish_no_jobs(splug_lane *lane, splug_progress_fn progress, void *user,
                            splug_error *error)
{
    TRY(backend_wait(lane, error));
    return progress && progress(user, 1, 1) ? FAIL_CANCELLED(error) : SPLUG_OK;
}

splug_status entry_msm(splug_lane *lane, const splug_msm_args *given, splug_error *error)
{
    ENSURE_ERROR(error);
    splug_msm_args args;
    TRY(begin_call(lane, &args, sizeof args, given, error));
    if (args.job_count == 0)
        return finish_no_jobs(lane, args.progress, args.progress_user, error);
    call_memory memory;
    call_memory_init(&memory);
    const splug_status status = run_msm(lane, &args, &memory, error);
    call_memory_release(&memory);
    return status;
}
