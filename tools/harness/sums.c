#include "tools/harness/sums.h"

#include "arith/point.h"
#include "tools/synthetic/points.h"

#include <string.h>

known_bases make_bases(scope *t, uint32_t group, uint64_t count)
{
    known_bases b = {.group = group, .count = count};
    b.point_bytes = SPLUG_POINT_BYTES(t->curve, group);
    b.logs = scope_alloc(t, count, sizeof *b.logs);
    b.points = scope_alloc(t, count, b.point_bytes);
    const scalar first = any_scalar(t), step = any_scalar(t);
    fr_progression(&t->m, b.logs, count, first, step);
    points_in_progression(&t->m, group, b.points, count, first, step);
    return b;
}

void clear_base(known_bases *b, uint64_t index)
{
    b->logs[index] = fr_of(0);
    memset(b->points + index * b->point_bytes, 0, b->point_bytes);
}

void copy_base(scope *t, known_bases *b, uint64_t index, uint64_t source, bool negated)
{
    const arith_group *g = arith_group_get(t->curve, b->group);
    arith_affine p;
    affine_from_bytes(g, &p, b->points + source * b->point_bytes);
    if (negated)
        affine_negate(g, &p, &p);
    affine_to_bytes(g, b->points + index * b->point_bytes, &p);
    b->logs[index] = negated ? fr_neg(&t->m, b->logs[source]) : b->logs[source];
}

/* Nothing follows the last point, so that a sanitizer sees a read past it. */
static size_t laid_out_bytes(const known_bases *b)
{
    return b->stride && b->count ? (b->count - 1) * b->stride + b->point_bytes
                                 : b->count * b->point_bytes;
}

static void *lay_out(scope *t, const known_bases *b)
{
    if (!b->stride)
        return scope_buffer(t, b->points, laid_out_bytes(b));
    uint8_t *points = scope_buffer(t, NULL, laid_out_bytes(b));
    for (uint64_t i = 0; i < b->count; i++)
        memcpy(points + i * b->stride, b->points + i * b->point_bytes, b->point_bytes);
    return points;
}

void load_bases(scope *t, const instance *s, known_bases *sets, size_t count, uint32_t flags)
{
    splug_base_set *given = scope_alloc(t, count, sizeof *given);
    splug_bases **handles = scope_alloc(t, count, sizeof *handles);
    for (size_t i = 0; i < count; i++) {
        const known_bases *b = &sets[i];
        given[i] =
            (splug_base_set){sizeof *given, b->group, b->job, lay_out(t, b), b->count, b->stride};
    }
    load_sets(t, s, &(splug_bases_args){sizeof(splug_bases_args), t->curve, flags, given, count},
              handles);
    for (size_t i = 0; i < count; i++) {
        sets[i].handle = handles[i];
        if (!(flags & SPLUG_LOAD_BORROW)) {
            explicit_bzero((void *)given[i].points, laid_out_bytes(&sets[i]));
            scope_release(t, given[i].points);
        }
    }
    scope_release(t, given);
}

known_scalars upload(scope *t, const instance *s, const scalar *values, uint64_t count)
{
    return (known_scalars){values, vector_of(t, s, values, count)};
}

static size_t count_terms(const known_job *job)
{
    size_t count = 0;
    while (count < MAX_JOB_TERMS && job->terms[count].bases)
        count++;
    return count;
}

splug_msm_args msm_args_of(scope *t, const known_job *jobs, size_t count)
{
    splug_msm_job *given = scope_alloc(t, count, sizeof *given);
    for (size_t i = 0; i < count; i++) {
        const known_job *job = &jobs[i];
        const size_t term_count = count_terms(job);
        splug_msm_term *terms = scope_alloc(t, term_count, sizeof *terms);
        for (size_t k = 0; k < term_count; k++) {
            const known_term *term = &job->terms[k];
            terms[k] =
                (splug_msm_term){sizeof *terms,        term->bases->handle, term->base_offset,
                                 term->scalars.vector, term->scalar_offset, term->count};
        }
        void *sum = scope_buffer(t, NULL, SPLUG_POINT_BYTES(job->curve, job->group));
        given[i] = (splug_msm_job){sizeof *given, job->curve, job->group, terms, term_count, sum};
    }
    return (splug_msm_args){.size = sizeof(splug_msm_args), .jobs = given, .job_count = count};
}

void expect_msm_results(scope *t, const known_job *jobs, const splug_msm_args *args)
{
    for (uint64_t i = 0; i < args->job_count; i++) {
        const known_job *job = &jobs[i];
        const maker m = {arith_curve_get(job->curve), t->m.pool};
        scalar log = fr_of(0);
        for (const known_term *term = job->terms; term < job->terms + count_terms(job); term++)
            log = fr_add(&m, log,
                         fr_dot(&m, term->bases->logs + term->base_offset,
                                term->scalars.values + term->scalar_offset, term->count));
        uint8_t wanted[MAX_POINT_BYTES];
        point_of_log(&m, job->group, wanted, log);
        EXPECT(t, !memcmp(args->jobs[i].sum, wanted, SPLUG_POINT_BYTES(job->curve, job->group)),
               "msm gave a wrong sum for job %" PRIu64 " of %" PRIu64, i, args->job_count);
    }
}

void expect_sums(scope *t, const instance *s, const known_job *jobs, size_t count)
{
    const splug_msm_args args = msm_args_of(t, jobs, count);
    progress_log w = new_watcher(false);
    splug_msm_args watched = args;
    watched.progress = random_below(t, 2) ? watch_progress : NULL;
    watched.progress_user = &w;
    CALL(t, s->table, msm, s->lane, &watched);
    expect_msm_results(t, jobs, &args);
    if (watched.progress)
        expect_watched(t, &w);
}

void expect_sum(scope *t, const instance *s, const known_bases *bases, known_scalars scalars,
                uint64_t count)
{
    const known_job job = {t->curve, bases->group, {{bases, 0, scalars, 0, count}}};
    expect_sums(t, s, &job, 1);
}
