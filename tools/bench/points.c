/* The operations on points, whose results are known because the inputs' logarithms are. */
#include "tools/synthetic/points.h"
#include "arith/point.h"
#include "support/clock.h"
#include "tools/bench/timing.h"
#include "tools/harness/sums.h"
#include "tools/harness/transforms.h"

#include <string.h>

typedef struct known_sum {
    splug_msm_term term;
    uint8_t found[MAX_POINT_BYTES], wanted[MAX_POINT_BYTES];
} known_sum;

static void clear_sum(scope *t, void *state)
{
    memset(((known_sum *)state)->found, 0xff, t->point_bytes);
}

static void call_msm(scope *t, void *state)
{
    known_sum *s = state;
    const splug_msm_job job = {sizeof job, t->curve, t->group, &s->term, 1, s->found};
    const splug_msm_args args = {.size = sizeof args, .jobs = &job, .job_count = 1};
    CALL(t, t->subject.table, msm, t->subject.lane, &args);
}

static void check_sum(scope *t, void *state)
{
    const known_sum *s = state;
    EXPECT(t, memcmp(s->found, s->wanted, t->point_bytes) == 0, "the sum is wrong");
}

static const splug_bases *borrow_bases(scope *t, const known_bases *b, bool tables)
{
    const splug_base_set set = {sizeof set, b->group, 0, b->points, b->count, 0};
    const uint32_t flags = SPLUG_LOAD_BORROW | (tables ? SPLUG_LOAD_OFTEN : 0);
    splug_bases *handle = NULL;
    load_sets(t, &t->subject,
              &(splug_bases_args){sizeof(splug_bases_args), t->curve, flags, &set, 1}, &handle);
    return handle;
}

void bench_msm(scope *t, void *argument)
{
    const measurement *m = argument;
    const bench_request *r = m->request;
    const uint64_t count = m->size.count;
    scope_set_group(t, r->curve, r->workload->variant);
    t->subject = open_lane(t, &t->subject);
    report_text(m->report, "shape", shape_names[r->shape]);
    report_flag(m->report, "tables", r->tables);

    const known_bases bases = make_bases(t, t->group, count);
    const scalar *scalars = make_scalars(t, count, r->shape);
    splug_vector *vector = new_vector(t, &t->subject, SPLUG_SCALARS, count);
    known_sum s = {.term = {.size = sizeof s.term, .scalars = vector, .count = count}};
    point_of_log(&t->m, t->group, s.wanted, fr_dot(&t->m, bases.logs, scalars, count));
    put_elements(t, vector, scalars, count);

    const uint64_t begun = clock_nanoseconds();
    s.term.bases = borrow_bases(t, &bases, r->tables);
    time_call(t, m,
              &(timed_call){clear_sum, call_msm, check_sum, &s, clock_nanoseconds() - begun, NULL});
}

static void clear_points(scope *t, void *state)
{
    const splug_fft_job *job = &((const known_fft *)state)->job;
    memset(job->output, 0xff, t->point_bytes << job->log2_size);
}

static void call_group_fft(scope *t, void *state)
{
    const known_fft *fft = state;
    const splug_group_fft_args args = {.size = sizeof args, .jobs = &fft->job, .job_count = 1};
    CALL(t, t->subject.table, group_fft, t->subject.lane, &args);
}

static void check_points(scope *t, void *state)
{
    expect_fft_result(t, state);
}

void bench_group_fft(scope *t, void *argument)
{
    const measurement *m = argument;
    scope_set_group(t, m->request->curve, m->request->workload->variant);
    t->subject = open_lane(t, &t->subject);
    known_fft fft = make_ceremony_fft(t, m->size.log2, SPLUG_INVERSE);
    time_call(t, m, &(timed_call){clear_points, call_group_fft, check_points, &fft, 0, NULL});
}
