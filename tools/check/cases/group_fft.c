/* group_fft, against its definition on logarithms and against the reference. */
#include "tools/check/cases.h"
#include "tools/harness/transforms.h"
#include "tools/synthetic/bad_points.h"

#include <string.h>

static splug_status call(scope *t, const instance *s, const splug_fft_job *jobs, size_t count,
                         progress_log *w)
{
    const splug_group_fft_args args = {sizeof args, jobs, count, w ? watch_progress : NULL, w};
    return s->table->group_fft(s->lane, &args, fresh_error(t));
}

static void expect_ffts(scope *t, const known_fft *ffts, size_t count)
{
    splug_fft_job *jobs = scope_alloc(t, count, sizeof *jobs);
    for (size_t i = 0; i < count; i++)
        jobs[i] = ffts[i].job;
    progress_log w = new_watcher(false), *watching = random_below(t, 2) ? &w : NULL;
    expect_status(t, "group_fft", call(t, &t->subject, jobs, count, watching), SPLUG_OK);
    if (watching)
        expect_watched(t, watching);
    for (size_t i = 0; i < count; i++) {
        scope_step(t, "job %zu: 2^%" PRIu32 ", %s, %s, %" PRIu64 " inputs", i, jobs[i].log2_size,
                   jobs[i].direction == SPLUG_INVERSE ? "inverse" : "forward",
                   jobs[i].shift ? "two cosets" : "one coset", jobs[i].input_count);
        expect_fft_result(t, &ffts[i]);
    }
}

/* The forward job on these logarithms, with the output that the definition gives. */
static known_fft by_definition(scope *t, const scalar *logs, uint64_t count, uint32_t log2_size,
                               bool two_cosets)
{
    const coset d = any_coset(t, log2_size - two_cosets);
    const uint64_t n = UINT64_C(1) << log2_size, m = UINT64_C(1) << d.log2_size;
    scalar *x = scope_alloc(t, 4 * n, sizeof *x), *powers = x + 2 * n, *sums = x + 3 * n;
    fr_powers(&t->m, x, m, fr_of(1), d.root);
    fr_powers(&t->m, x + m, m, d.shift, d.root);
    fr_powers(&t->m, powers, n, fr_of(1), fr_of(1));
    for (uint64_t j = 0; j < n; j++) {
        sums[j] = fr_dot(&t->m, powers, logs, count);
        fr_products(&t->m, powers, powers, x, n);
    }
    const splug_fft_job job = {.size = sizeof job,
                               .curve = t->curve,
                               .group = t->group,
                               .input = points_with_logs(t, logs, count),
                               .input_count = count,
                               .output = scope_buffer(t, NULL, n * t->point_bytes),
                               .root = scope_buffer(t, &d.root, sizeof d.root),
                               .shift =
                                   two_cosets ? scope_buffer(t, &d.shift, sizeof d.shift) : NULL,
                               .log2_size = log2_size};
    return (known_fft){job, points_with_logs(t, sums, n)};
}

static known_fft undoing(scope *t, const known_fft *forward)
{
    const size_t bytes = t->point_bytes << forward->job.log2_size;
    known_fft inverse = {forward->job, memcpy(scope_alloc(t, 1, bytes), forward->job.input,
                                              forward->job.input_count * t->point_bytes)};
    inverse.job.direction = SPLUG_INVERSE;
    inverse.job.input = forward->wanted;
    inverse.job.input_count = UINT64_C(1) << forward->job.log2_size;
    inverse.job.output = scope_buffer(t, NULL, bytes);
    return inverse;
}

static void check_both_ways(scope *t, const scalar *logs, uint64_t count, uint32_t log2_size,
                            bool two_cosets)
{
    const known_fft forward = by_definition(t, logs, count, log2_size, two_cosets);
    const known_fft ffts[] = {forward, undoing(t, &forward)};
    expect_ffts(t, ffts, COUNT_OF(ffts));
}

/* All sizes in one call, as preparing a ceremony's file asks for them. */
static void ceremony(scope *t)
{
    known_fft ffts[11];
    const uint32_t most = t->quick ? (t->group == SPLUG_G1 ? 4 : 3) : COUNT_OF(ffts) - 1;
    for (uint32_t log2 = 0; log2 <= most; log2++)
        ffts[log2] = make_ceremony_fft(t, log2, SPLUG_INVERSE);
    expect_ffts(t, ffts, most + 1);
}

static void check_sizes(scope *t, bool two_cosets)
{
    for (uint32_t log2 = two_cosets; log2 <= (t->quick ? 2 : 7); log2++) {
        const uint64_t n = UINT64_C(1) << log2;
        check_both_ways(t, make_scalars(t, n, SHAPE_DENSE), n, log2, two_cosets);
    }
}

static void any_root(scope *t)
{
    check_sizes(t, false);
}

static void two_cosets(scope *t)
{
    check_sizes(t, true);
}

/* Equal points, as in a fresh ceremony; infinity among them; small multiples that meet. */
static void special_points(scope *t)
{
    const uint32_t log2 = t->quick ? 2 : 6;
    const uint64_t n = UINT64_C(1) << log2;
    const shape shapes[] = {SHAPE_EQUAL, SHAPE_ZEROS, SHAPE_BITS};
    for (size_t i = 0; i < COUNT_OF(shapes); i++) {
        const scalar *logs = make_scalars(t, n, shapes[i]);
        check_both_ways(t, logs, n, log2, false);
        if (!t->quick)
            check_both_ways(t, logs, n, log2, true);
    }
    known_fft fresh = make_ceremony_fft(t, log2, SPLUG_INVERSE);
    fresh.job.input = points_with_logs(t, make_scalars(t, n, SHAPE_ONES), n);
    fresh.wanted = memcpy(scope_alloc(t, n, t->point_bytes), fresh.job.input, t->point_bytes);
    expect_ffts(t, &fresh, 1);
}

static void short_inputs(scope *t)
{
    const uint32_t log2 = t->quick ? 2 : 4;
    const uint64_t n = UINT64_C(1) << log2, counts[] = {n - 1, 0, 1, n / 2 + 1};
    for (size_t i = 0; i < (t->quick ? 2 : 2 * COUNT_OF(counts)); i++) {
        const uint64_t count = counts[i % COUNT_OF(counts)];
        const bool shifted = (i + i / COUNT_OF(counts) + (t->group == SPLUG_G2)) % 2;
        known_fft fft = by_definition(t, make_scalars(t, count, SHAPE_DENSE), count, log2, shifted);
        fft.job.direction = SPLUG_INVERSE;
        fft.job.input = count ? fft.job.input : NULL;
        splug_fft_job judged = fft.job;
        fft.wanted = judged.output = scope_alloc(t, n, t->point_bytes);
        expect_status(t, "the reference", call(t, &t->reference, &judged, 1, NULL), SPLUG_OK);
        expect_ffts(t, &fft, 1);
    }
}

static void mixed_jobs(scope *t)
{
    const uint64_t curves = t->quick ? 1u << t->curve : t->curves;
    known_fft ffts[2 * ARITH_CURVES];
    size_t count = 0;
    for (uint32_t k = 0; k < COUNT_OF(ffts); k++) {
        scope_set_group(t, 1 + k / 2, SPLUG_G2 - k % 2);
        if (curves >> t->curve & 1)
            ffts[count++] = make_ceremony_fft(t, (t->quick ? 1 : 4) + k % 2, k % 3 % 2);
    }
    expect_ffts(t, ffts, count);
    expect_ffts(t, ffts, 0);
}

static void check_points(scope *t)
{
    const uint32_t log2 = t->quick ? 2 : 8;
    const uint64_t n = UINT64_C(1) << log2;
    known_fft ffts[] = {make_ceremony_fft(t, 0, SPLUG_INVERSE),
                        make_ceremony_fft(t, log2, SPLUG_INVERSE)};
    ffts[0].job.flags = ffts[1].job.flags = SPLUG_FFT_CHECK_POINTS;
    const point_verdict subtlest = subtlest_fault(arith_group_get(t->curve, t->group));
    for (point_verdict fault = POINT_OUT_OF_RANGE; fault <= subtlest; fault++) {
        scope_step(t, "a point that %s", point_verdict_text(fault));
        splug_fft_job jobs[] = {ffts[0].job, ffts[1].job};
        uint8_t *input = scope_buffer(t, jobs[1].input, n * t->point_bytes);
        const uint64_t index = 1 + random_below(t, n - 2);
        memset(input, 0, t->point_bytes);
        spoil_point(arith_group_get(t->curve, t->group), input + index * t->point_bytes, fault);
        spoil_point(arith_group_get(t->curve, t->group), input + (n - 1) * t->point_bytes, fault);
        jobs[1].input = input;
        expect_status(t, "group_fft", call(t, &t->subject, jobs, 2, NULL), SPLUG_BAD_ARGUMENT);
        expect_blame(t, "input", 1, index);
        if (!t->quick) {
            jobs[1].flags = 0;
            expect_status(t, "group_fft", call(t, &t->subject, jobs, 2, NULL), SPLUG_OK);
        }
    }
    expect_ffts(t, ffts, COUNT_OF(ffts));
}

static void cancel(scope *t)
{
    const known_fft fft = make_ceremony_fft(t, t->quick ? 2 : 8, SPLUG_FORWARD);
    progress_log w = new_watcher(true);
    expect_status(t, "group_fft", call(t, &t->subject, &fft.job, 1, &w), SPLUG_CANCELLED);
    expect_ffts(t, &fft, 1);
}

/* A butterfly costs as much as hundreds of a sum's additions, hence the smaller size. */
static void large(scope *t)
{
    const uint32_t log2 = t->log2_size > 4 ? t->log2_size - 4 : 1;
    const known_fft ffts[] = {make_ceremony_fft(t, log2, SPLUG_INVERSE),
                              make_ceremony_fft(t, log2 - 1, SPLUG_FORWARD)};
    expect_ffts(t, ffts, COUNT_OF(ffts));
}

const check_case group_fft_cases[] = {
    {"group_fft", "ceremony", ceremony, EACH_GROUP},
    {"group_fft", "any_root", any_root, EACH_GROUP},
    {"group_fft", "two_cosets", two_cosets, EACH_GROUP},
    {"group_fft", "special_points", special_points, EACH_GROUP},
    {"group_fft", "short_inputs", short_inputs, EACH_GROUP},
    {"group_fft", "check_points", check_points, EACH_GROUP | SAMPLE},
    {"group_fft", "mixed_jobs", mixed_jobs, 0},
    {"group_fft", "cancel", cancel, 0},
    {"group_fft", "large", large, EACH_GROUP | LARGE},
    {0},
};
