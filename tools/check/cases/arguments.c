/* What the entries of a lane must refuse, and the lengths of struct that they must take. */
#include "tools/check/cases.h"
#include "tools/check/refusals.h"
#include "tools/harness/sums.h"
#include "tools/harness/transforms.h"

enum { LOG2_N = 1, N = 1 << LOG2_N };

static splug_status call_create(scope *t, const void *args, const void *extra, splug_error *error)
{
    (void)extra;
    splug_vector *vector = NULL;
    const splug_status status =
        t->subject.table->vector_create(t->subject.lane, args, &vector, error);
    if (status == SPLUG_OK)
        t->subject.table->vector_free(vector);
    return status;
}

static void create_arguments(scope *t)
{
    splug_vector_args args = {sizeof args, SPLUG_SCALARS, t->curve, 0};
    const sample_call call = {"vector_create", call_create, &args, sizeof args, NULL, NULL};
    expect_growth(t, &call, offsetof(splug_vector_args, count));
    REFUSE_UNKNOWN(t, &call, args, type, UNKNOWN_VALUE);
    REFUSE_UNKNOWN(t, &call, args, curve, UNKNOWN_VALUE);
    REFUSE_BAD(t, &call, args, curve, 0);
    const uint64_t max_count = describe_context(t, &t->subject).max_count;
    REFUSE_UNKNOWN(t, &call, args, count, max_count + 1);
}

LANE_INVOKER(call_write, write)

static void write_arguments(scope *t)
{
    splug_write_args args = {.size = sizeof args,
                             .vector = new_vector(t, &t->subject, SPLUG_SCALARS, N),
                             .count = N,
                             .source = make_scalars(t, N + 1, SHAPE_DENSE)};
    const sample_call call = {"write", call_write, &args, sizeof args, NULL, NULL};
    expect_growth(t, &call, offsetof(splug_write_args, form));
    REFUSE_BAD(t, &call, args, vector, NULL);
    REFUSE_BAD(t, &call, args, vector, foreign_vector(t, N));
    REFUSE_BAD(t, &call, args, offset, 1);
    REFUSE_BAD(t, &call, args, offset, UINT64_MAX);
    REFUSE_BAD(t, &call, args, count, N + 1);
    REFUSE_BAD(t, &call, args, source, NULL);
    REFUSE_BAD(t, &call, args, form, SPLUG_MONTGOMERY_SQUARED);
    REFUSE_UNKNOWN(t, &call, args, form, UNKNOWN_VALUE);
    REFUSE_UNKNOWN(t, &call, args, flags, UNKNOWN_FLAG);
    expect_scalars(t, &t->subject, args.vector, args.source, N);
}

LANE_INVOKER(call_read, read)

static void read_arguments(scope *t)
{
    splug_read_args args = {.size = sizeof args,
                            .vector = new_vector(t, &t->subject, SPLUG_SCALARS, N),
                            .count = N,
                            .target = make_scalars(t, N + 1, SHAPE_DENSE)};
    const sample_call call = {"read", call_read, &args, sizeof args, NULL, NULL};
    expect_growth(t, &call, offsetof(splug_read_args, form));
    REFUSE_BAD(t, &call, args, vector, NULL);
    REFUSE_BAD(t, &call, args, offset, UINT64_MAX);
    REFUSE_BAD(t, &call, args, count, N + 1);
    REFUSE_BAD(t, &call, args, target, NULL);
    REFUSE_UNKNOWN(t, &call, args, form, UNKNOWN_VALUE);
    REFUSE_UNKNOWN(t, &call, args, flags, UNKNOWN_FLAG);
}

LANE_INVOKER(call_quotient, quotient)

static void quotient_arguments(scope *t)
{
    const instance *s = &t->subject;
    const coset d = quotient_coset(&t->m, LOG2_N);
    const scalar zero = fr_of(0), one = fr_of(1), *r = (const void *)t->m.curve->fr.prime.modulus;
    splug_vector *too_short = new_vector(t, s, SPLUG_SCALARS, N - 1);
    splug_quotient_args args = {.size = sizeof args,
                                .a = new_vector(t, s, SPLUG_SCALARS, N),
                                .b = new_vector(t, s, SPLUG_SCALARS, N),
                                .output = new_vector(t, s, SPLUG_SCALARS, N),
                                .root = &one,
                                .shift = &d.shift};
    const sample_call call = {"quotient", call_quotient, &args, sizeof args, NULL, NULL};
    expect_growth(t, &call, offsetof(splug_quotient_args, log2_size));
    args.root = &d.root;
    args.log2_size = LOG2_N;
    REFUSE_BAD(t, &call, args, a, NULL);
    REFUSE_BAD(t, &call, args, a, too_short);
    REFUSE_BAD(t, &call, args, b, args.a);
    REFUSE_BAD(t, &call, args, b, other_curve_vector(t, N));
    REFUSE_BAD(t, &call, args, c, args.b);
    REFUSE_BAD(t, &call, args, c, too_short);
    REFUSE_BAD(t, &call, args, output, too_short);
    REFUSE_BAD(t, &call, args, root, NULL);
    REFUSE_BAD(t, &call, args, root, &one);
    REFUSE_BAD(t, &call, args, root, &d.shift);
    REFUSE_BAD(t, &call, args, shift, &zero);
    REFUSE_BAD(t, &call, args, shift, r);
    REFUSE_UNKNOWN(t, &call, args, log2_size, 64);
    REFUSE_UNKNOWN(t, &call, args, flags, UNKNOWN_FLAG);
}

LANE_INVOKER(call_msm, msm)

static splug_status call_jobs(scope *t, const void *jobs, const void *extra, splug_error *error)
{
    return call_msm(t, &(splug_msm_args){sizeof(splug_msm_args), jobs, 2, NULL, NULL}, extra,
                    error);
}

/* The terms go into the second of two jobs. */
static splug_status call_terms(scope *t, const void *terms, const void *jobs, splug_error *error)
{
    splug_msm_job changed[] = {((const splug_msm_job *)jobs)[0], ((const splug_msm_job *)jobs)[1]};
    changed[1].terms = terms;
    changed[1].term_count = 2;
    return call_jobs(t, changed, NULL, error);
}

static void term_arguments(scope *t, const splug_msm_job *jobs, const splug_bases *in_g2)
{
    splug_msm_term term = jobs[1].terms[0];
    term.count = 0;
    const sample_call call = {"msm", call_terms, &term, sizeof term, &term, jobs};
    expect_growth(t, &call, offsetof(splug_msm_term, scalar_offset));
    term.count = N;
    REFUSE_BAD(t, &call, term, bases, NULL);
    REFUSE_BAD(t, &call, term, bases, in_g2);
    REFUSE_BAD(t, &call, term, base_offset, 1);
    REFUSE_BAD(t, &call, term, base_offset, UINT64_MAX);
    REFUSE_BAD(t, &call, term, scalars, NULL);
    REFUSE_BAD(t, &call, term, scalars, other_curve_vector(t, N));
    REFUSE_BAD(t, &call, term, scalar_offset, 1);
    REFUSE_BAD(t, &call, term, count, UINT64_MAX);
}

static void msm_arguments(scope *t)
{
    known_bases sets[] = {make_bases(t, SPLUG_G1, N), make_bases(t, SPLUG_G2, N)};
    load_bases(t, &t->subject, sets, COUNT_OF(sets), 0);
    const known_scalars scalars = upload(t, &t->subject, make_scalars(t, N, SHAPE_ONES), N);
    const known_job known[] = {{t->curve, SPLUG_G1, {{sets, 1, scalars, 0, 1}}},
                               {t->curve, SPLUG_G1, {{sets, 0, scalars, 0, N}}}};
    splug_msm_args args = msm_args_of(t, known, COUNT_OF(known));
    splug_msm_job job = args.jobs[1];
    const sample_call of_jobs = {"msm", call_jobs, &job, sizeof job, args.jobs, NULL};
    expect_growth(t, &of_jobs, sizeof job);
    expect_msm_results(t, known, &args);
    REFUSE_BAD(t, &of_jobs, job, group, SPLUG_G2);
    REFUSE_UNKNOWN(t, &of_jobs, job, group, UNKNOWN_VALUE);
    REFUSE_UNKNOWN(t, &of_jobs, job, curve, UNKNOWN_VALUE);
    REFUSE_BAD(t, &of_jobs, job, terms, NULL);
    REFUSE_BAD(t, &of_jobs, job, sum, NULL);
    term_arguments(t, args.jobs, sets[1].handle);

    const sample_call call = {"msm", call_msm, &args, sizeof args, NULL, NULL};
    REFUSE_BAD(t, &call, args, jobs, NULL);
    expect_growth(t, &call, offsetof(splug_msm_args, progress));
    expect_msm_results(t, known, &args);
}

LANE_INVOKER(call_group_fft, group_fft)

static splug_status call_ffts(scope *t, const void *jobs, const void *extra, splug_error *error)
{
    const splug_group_fft_args args = {sizeof args, jobs, 2, NULL, NULL};
    return call_group_fft(t, &args, extra, error);
}

static void group_fft_arguments(scope *t)
{
    const known_fft first = make_ceremony_fft(t, 0, SPLUG_FORWARD);
    const known_fft second = make_ceremony_fft(t, LOG2_N, SPLUG_FORWARD);
    const splug_group_fft_args args = {sizeof args, &first.job, 1, NULL, NULL};
    expect_growth(t, &(sample_call){"group_fft", call_group_fft, &args, sizeof args, NULL, NULL},
                  offsetof(splug_group_fft_args, progress));

    splug_fft_job job = second.job;
    const sample_call call = {"group_fft", call_ffts, &job, sizeof job, &first.job, NULL};
    expect_growth(t, &call, offsetof(splug_fft_job, flags));
    expect_fft_result(t, &second);
    const scalar zero = fr_of(0), one = fr_of(1);
    REFUSE_UNKNOWN(t, &call, job, curve, UNKNOWN_VALUE);
    REFUSE_BAD(t, &call, job, group, 0);
    REFUSE_BAD(t, &call, job, input, NULL);
    REFUSE_BAD(t, &call, job, input_count, N + 1);
    REFUSE_BAD(t, &call, job, output, NULL);
    REFUSE_BAD(t, &call, job, output, (void *)job.input);
    REFUSE_BAD(t, &call, job, root, &one);
    REFUSE_UNKNOWN(t, &call, job, log2_size, 64);
    REFUSE_UNKNOWN(t, &call, job, direction, UNKNOWN_VALUE);
    REFUSE_UNKNOWN(t, &call, job, flags, UNKNOWN_FLAG);
    job.root = &one;
    REFUSE_BAD(t, &call, job, shift, &zero);
    REFUSE_BAD(t, &call, job, shift, &one);
}

LANE_INVOKER(call_probe, probe)

static void probe_arguments(scope *t)
{
    splug_probe_args args = {.size = sizeof args,
                             .curve = t->curve,
                             .domain = SPLUG_PROBE_FR,
                             .operation = SPLUG_OP_SQUARE,
                             .count = N,
                             .operands = {make_scalars(t, N, SHAPE_DENSE)},
                             .results = make_scalars(t, N, SHAPE_ZEROS)};
    const sample_call call = {"probe", call_probe, &args, sizeof args, NULL, NULL};
    expect_growth(t, &call, sizeof args);
    REFUSE_UNKNOWN(t, &call, args, curve, UNKNOWN_VALUE);
    REFUSE_UNKNOWN(t, &call, args, domain, UNKNOWN_VALUE);
    REFUSE_BAD(t, &call, args, domain, SPLUG_PROBE_G1);
    REFUSE_UNKNOWN(t, &call, args, operation, UNKNOWN_VALUE);
    REFUSE_BAD(t, &call, args, operation, SPLUG_OP_ADD);
    REFUSE_BAD(t, &call, args, operation, SPLUG_OP_CONSTANTS);
    REFUSE_UNKNOWN(t, &call, args, flags, UNKNOWN_FLAG);
    REFUSE_BAD(t, &call, args, results, NULL);
}

const check_case argument_cases[] = {
    {"vector_create", "arguments", create_arguments, 0},
    {"write", "arguments", write_arguments, 0},
    {"read", "arguments", read_arguments, 0},
    {"quotient", "arguments", quotient_arguments, 0},
    {"msm", "arguments", msm_arguments, 0},
    {"group_fft", "arguments", group_fft_arguments, 0},
    {"probe", "arguments", probe_arguments, 0},
    {0},
};
