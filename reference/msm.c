/* Bases, and the entry msm by Pippenger's bucket method with unsigned digits.
 *
 * With windows of c bits, scalar k_i is the sum over j of d_ij * 2^(c * j). So
 *
 *     sum of k_i * P_i = sum over j of 2^(c * j) * (sum over d of d * B_jd)
 *
 * where the bucket B_jd is the sum of the points whose digit in window j is d. */
#include "reference/point.h"
#include "reference/sizes.h"
#include "reference/vector.h"

#include <string.h>

/* Wider windows save little, and adding up their buckets would hold back progress reports. */
#define MAX_WINDOW_BITS 12
#define POINTS_BETWEEN_REPORTS 1024

typedef struct stored_bases {
    splug_bases head;
    const void *points; /* The caller's, or the copy. */
    unsigned char copy[];
} stored_bases;

uint64_t bases_bytes(const splug_bases_args *args, const splug_base_set *set)
{
    const uint64_t copied = args->flags & SPLUG_LOAD_BORROW ? 0 : set->count;
    return sizeof(stored_bases) + copied * SPLUG_POINT_BYTES(args->curve, set->group);
}

splug_status backend_bases_load(splug_context *context, const splug_bases_args *args,
                                splug_bases **bases, splug_error *error)
{
    for (uint64_t i = 0; i < args->set_count; i++) {
        const splug_base_set *set = &args->sets[i];
        const uint64_t bytes = bases_bytes(args, set);
        stored_bases *made = allocate(context, bytes, error);
        if (!made) {
            while (i-- > 0)
                release(context, bases[i]);
            return SPLUG_OUT_OF_MEMORY;
        }
        made->points = set->points;
        if (bytes > sizeof *made)
            made->points = memcpy(made->copy, set->points, bytes - sizeof *made);
        bases[i] = &made->head;
    }
    return SPLUG_OK;
}

void backend_bases_free(splug_bases *bases)
{
    release(bases->context, bases);
}

/* About eight points to a bucket. */
static unsigned window_bits(uint64_t count)
{
    unsigned bits = 1;
    while (bits < MAX_WINDOW_BITS && count >> bits > 8)
        bits++;
    return bits;
}

static unsigned window_count(const splug_msm_term *term)
{
    const unsigned bits = window_bits(term->count);
    return (8 * SPLUG_SCALAR_BYTES + bits - 1) / bits;
}

uint64_t msm_workspace_bytes(uint64_t longest_term)
{
    return sizeof(point) << window_bits(longest_term);
}

/* Adds each base to the bucket that its scalar's digit in this window names. */
static splug_status fill_buckets(const group *g, const splug_msm_term *term, unsigned window,
                                 point *buckets, reference_progress *p, splug_error *error)
{
    const void *points = ((const stored_bases *)term->bases)->points;
    const scalars s = scalars_of(term->scalars, term->scalar_offset);
    const unsigned bits = window_bits(term->count);
    for (uint64_t i = 0; i < term->count; i++, p->done++) {
        if (i % POINTS_BETWEEN_REPORTS == 0)
            TRY(advance(p, 0, error));
        const unsigned digit = bits_at(scalar_get(s, i).c0, window * bits, bits);
        if (digit != 0)
            buckets[digit] =
                point_add(g, buckets[digit], point_get(g, points, term->base_offset + i));
    }
    return SPLUG_OK;
}

/* The sum of d * buckets[d], by a running sum. Going down, `tail` is the sum of the buckets from d
 * up, and bucket d is part of exactly d of those tails. It leaves the buckets empty. */
static point reduce_buckets(const group *g, point *buckets, unsigned bits)
{
    point tail = POINT_AT_INFINITY, sum = POINT_AT_INFINITY;
    for (unsigned digit = (1u << bits) - 1; digit > 0; digit--) {
        tail = point_add(g, tail, buckets[digit]);
        sum = point_add(g, sum, tail);
        buckets[digit] = POINT_AT_INFINITY;
    }
    return sum;
}

/* Adds one term to `total`, by Horner's rule over its windows from the highest down. */
static splug_status add_term(const group *g, const splug_msm_term *term, point *total,
                             reference_progress *p, splug_error *error)
{
    splug_context *context = term->bases->context;
    point *buckets = allocate(context, msm_workspace_bytes(term->count), error);
    if (!buckets)
        return SPLUG_OUT_OF_MEMORY;
    const unsigned bits = window_bits(term->count);
    point sum = POINT_AT_INFINITY;
    splug_status status = SPLUG_OK;
    for (unsigned window = window_count(term); status == SPLUG_OK && window-- > 0;) {
        for (unsigned i = 0; i < bits; i++)
            sum = point_double(g, sum);
        status = fill_buckets(g, term, window, buckets, p, error);
        sum = point_add(g, sum, reduce_buckets(g, buckets, bits));
    }
    *total = point_add(g, *total, sum);
    release(context, buckets);
    return status;
}

splug_status backend_msm(splug_lane *lane, const splug_msm_args *args, splug_error *error)
{
    const splug_msm_job *end = args->jobs + args->job_count;
    reference_progress p = {args->progress, args->progress_user, 0, 0};
    for (const splug_msm_job *job = args->jobs; job < end; job++)
        for (uint64_t i = 0; i < job->term_count; i++)
            p.total += job->terms[i].count * window_count(&job->terms[i]);

    for (const splug_msm_job *job = args->jobs; job < end; job++) {
        const uint64_t start = stage_begin(lane);
        const group *g = group_of(job->curve, job->group);
        point sum = POINT_AT_INFINITY;
        for (uint64_t i = 0; i < job->term_count; i++)
            TRY(add_term(g, &job->terms[i], &sum, &p, error));
        point_set(g, job->sum, 0, sum);
        stage_end(lane, job->group == SPLUG_G1 ? "g1_msm" : "g2_msm", start);
    }
    return advance(&p, 0, error);
}
