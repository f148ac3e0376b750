/* The checks of the entry group_fft: its domains, and that no output overlaps other memory of the
 * call. */
#include "plugin/common/arithmetic.h"
#include "plugin/common/checks.h"
#include "plugin/common/entries.h"

#include <stdlib.h>

static splug_status check_domain(const splug_fft_job *job, uint64_t item, splug_error *error)
{
    if (!job->shift)
        return check_root(job->curve, job->root, job->log2_size, item, error);
    if (job->log2_size == 0)
        return FAIL_ARGUMENT(error, "shift", item, SPLUG_NO_INDEX,
                             "a domain of one point has no two cosets");
    TRY(check_root(job->curve, job->root, job->log2_size - 1, item, error));
    TRY(check_shift(job->curve, job->shift, item, error));
    const int order = lone_scalar_log2_order(job->curve, job->shift);
    /* The powers of the root are exactly the scalars whose order divides n / 2. */
    if (order >= 0 && order < (int)job->log2_size)
        return FAIL_ARGUMENT(error, "shift", item, SPLUG_NO_INDEX,
                             "shift is a power of the root, so the two cosets are one");
    return SPLUG_OK;
}

static splug_status check_job(const splug_fft_job *job, uint64_t item, splug_error *error)
{
    TRY(check_curve(job->curve, item, error));
    TRY(check_group(job->group, item, error));
    TRY(check_flags(job->flags, SPLUG_FFT_CHECK_POINTS, item, error));
    TRY(check_enum(job->direction, SPLUG_FORWARD, SPLUG_INVERSE, "direction", item, error));
    TRY(check_log2_size(job->log2_size, item, error));
    if (job->input_count > UINT64_C(1) << job->log2_size)
        return FAIL_ARGUMENT(error, "input_count", item, SPLUG_NO_INDEX,
                             "%" PRIu64 " inputs do not fit a transform of 2^%" PRIu32,
                             job->input_count, job->log2_size);
    if (job->input_count > 0)
        TRY(check_pointer(job->input, "input", item, error));
    TRY(check_pointer(job->output, "output", item, error));
    return check_domain(job, item, error);
}

typedef struct span {
    uintptr_t start, end;
    uint64_t job;
    bool written;
} span;

static int by_start(const void *left, const void *right)
{
    const span *a = left, *b = right;
    return (a->start > b->start) - (a->start < b->start);
}

/* In the order of their addresses, a span overlaps an earlier one where it starts before the end
 * of the one that reaches furthest. */
static splug_status check_spans(span *spans, size_t count, splug_error *error)
{
    qsort(spans, count, sizeof *spans, by_start);
    span read = {0}, written = {0};
    for (const span *s = spans; s < spans + count; s++) {
        if (s->start == s->end)
            continue;
        if (s->start < written.end || (s->written && s->start < read.end))
            return FAIL_ARGUMENT(error, "output", s->written ? s->job : written.job, SPLUG_NO_INDEX,
                                 "an output overlaps an input or another output");
        if (s->written)
            written = *s;
        else if (s->end > read.end)
            read = *s;
    }
    return SPLUG_OK;
}

static splug_status run_jobs(splug_lane *lane, splug_group_fft_args *args, call_memory *memory,
                             splug_error *error)
{
    void *jobs;
    TRY(widen_array(&jobs, sizeof *args->jobs, args->jobs, args->job_count, "jobs", memory, error));
    args->jobs = jobs;
    span *spans = call_memory_take(memory, 2 * args->job_count, sizeof *spans);
    if (!spans)
        return FAIL_HOST_MEMORY(error);
    for (uint64_t i = 0; i < args->job_count; i++) {
        const splug_fft_job *job = &args->jobs[i];
        TRY(check_job(job, i, error));
        const size_t point = SPLUG_POINT_BYTES(job->curve, job->group);
        const uintptr_t input = (uintptr_t)job->input, output = (uintptr_t)job->output;
        spans[2 * i] = (span){input, input + point * job->input_count, i, false};
        spans[2 * i + 1] = (span){output, output + (point << job->log2_size), i, true};
    }
    TRY(check_spans(spans, 2 * args->job_count, error));
    return backend_group_fft(lane, args, error);
}

splug_status entry_group_fft(splug_lane *lane, const splug_group_fft_args *given,
                             splug_error *error)
{
    ENSURE_ERROR(error);
    splug_group_fft_args args;
    TRY(begin_call(lane, &args, sizeof args, given, error));
    if (args.job_count == 0)
        return finish_no_jobs(lane, args.progress, args.progress_user, error);
    call_memory memory;
    call_memory_init(&memory);
    const splug_status status = run_jobs(lane, &args, &memory, error);
    call_memory_release(&memory);
    return status;
}
