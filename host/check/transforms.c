#include "host/check/transforms.h"

#include "host/synthetic/points.h"

coset any_coset(trial *t, uint32_t log2_size)
{
    const scalar root = fr_pow(&t->m, fr_root(&t->m, log2_size), random_word(&t->random) | 1);
    return (coset){log2_size, root, any_scalar(t)};
}

const scalar *expect_quotient(trial *t, const side *s, const splug_vector *vector, const scalar *a,
                              const scalar *b, const scalar *c, const coset *d)
{
    const uint64_t n = UINT64_C(1) << d->log2_size;
    const scalar *found = read_scalars(t, s, vector, n), z = any_scalar(t);
    scalar *scratch = trial_take(t, n, sizeof *scratch);
    const scalar wanted = quotient_at(&t->m, a, b, c, d, z, scratch);
    EXPECT(t, fr_equal(values_at(&t->m, found, d, z, scratch), wanted),
           "quotient gave wrong values");
    trial_release(t, scratch);
    return found;
}

void expect_evaluations(trial *t, const scalar *coefficients, const scalar *values, uint32_t order,
                        const coset *d)
{
    const uint64_t n = UINT64_C(1) << d->log2_size;
    scalar *scratch = trial_take(t, 2 * n, sizeof *scratch), z = any_scalar(t);
    if (order == SPLUG_BIT_REVERSED) {
        copy_bit_reversed(&t->m, scratch + n, values, d->log2_size);
        values = scratch + n;
    }
    const scalar wanted = coefficients_at(&t->m, coefficients, n, z, scratch);
    EXPECT(t, fr_equal(values_at(&t->m, values, d, z, scratch), wanted),
           "the values are not those of the coefficients");
    trial_release(t, scratch);
}

void *points_with_logs(trial *t, const scalar *logs, uint64_t count)
{
    void *points = trial_buffer(t, NULL, count * t->point_bytes);
    EXPECT(t, points_of_logs(&t->m, t->group, points, logs, count), "out of host memory");
    return points;
}

known_fft make_ceremony_fft(trial *t, uint32_t log2_size, uint32_t direction)
{
    const uint64_t n = UINT64_C(1) << log2_size;
    const coset d = {log2_size, fr_root(&t->m, log2_size), fr_of(1)};
    const scalar tau = any_scalar(t);
    scalar *logs = trial_take(t, n, sizeof *logs);
    fr_powers(&t->m, logs, n, fr_of(1), tau);
    const void *powers = points_with_logs(t, logs, n);
    lagrange_basis(&t->m, logs, &d, tau);
    const void *basis = points_with_logs(t, logs, n);
    trial_release(t, logs);
    const splug_fft_job job = {.size = sizeof job,
                               .curve = t->curve,
                               .group = t->group,
                               .input = direction == SPLUG_INVERSE ? powers : basis,
                               .input_count = n,
                               .output = trial_buffer(t, NULL, n * t->point_bytes),
                               .root = trial_buffer(t, &d.root, sizeof d.root),
                               .log2_size = log2_size,
                               .direction = direction};
    return (known_fft){job, direction == SPLUG_INVERSE ? basis : powers};
}

void expect_fft_result(trial *t, const known_fft *fft)
{
    const splug_fft_job *job = &fft->job;
    expect_elements(t, "group_fft's points", job->output, fft->wanted,
                    UINT64_C(1) << job->log2_size, SPLUG_POINT_BYTES(job->curve, job->group));
}
