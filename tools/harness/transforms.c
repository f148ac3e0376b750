#include "tools/harness/transforms.h"

#include "tools/synthetic/points.h"

coset any_coset(scope *t, uint32_t log2_size)
{
    const scalar root = fr_pow(&t->m, fr_root(&t->m, log2_size), random_word(&t->random) | 1);
    return (coset){log2_size, root, any_scalar(t)};
}

const scalar *expect_quotient(scope *t, const instance *s, const splug_vector *vector,
                              const scalar *a, const scalar *b, const scalar *c, const coset *d)
{
    const uint64_t n = UINT64_C(1) << d->log2_size;
    const scalar *found = read_scalars(t, s, vector, n), z = any_scalar(t);
    scalar *scratch = scope_alloc(t, n, sizeof *scratch);
    const scalar wanted = quotient_at(&t->m, a, b, c, d, z, scratch);
    EXPECT(t, fr_equal(values_at(&t->m, found, d, z, scratch), wanted),
           "quotient gave wrong values");
    scope_release(t, scratch);
    return found;
}

/* Takes the weights, and gives them in the stated order. */
static scalar *put_in_order(scope *t, scalar *weights, uint32_t order, uint32_t log2_size)
{
    if (order == SPLUG_NATURAL)
        return weights;
    scalar *reversed = scope_alloc(t, UINT64_C(1) << log2_size, sizeof *reversed);
    copy_bit_reversed(&t->m, reversed, weights, log2_size);
    scope_release(t, weights);
    return reversed;
}

void expect_transforms(scope *t, ordered input, ordered output, uint64_t batch, uint32_t direction,
                       const coset *d)
{
    const ordered coefficients = direction == SPLUG_FORWARD ? input : output;
    const ordered values = direction == SPLUG_FORWARD ? output : input;
    const uint64_t n = UINT64_C(1) << d->log2_size;
    const scalar z = any_scalar(t);
    scalar *powers = scope_alloc(t, n, sizeof z), *basis = scope_alloc(t, n, sizeof z);
    fr_powers(&t->m, powers, n, fr_of(1), z);
    lagrange_basis(&t->m, basis, d, z);
    powers = put_in_order(t, powers, coefficients.order, d->log2_size);
    basis = put_in_order(t, basis, values.order, d->log2_size);
    for (uint64_t k = 0; k < batch; k++)
        EXPECT(t,
               fr_equal(fr_dot(&t->m, coefficients.elements + k * n, powers, n),
                        fr_dot(&t->m, values.elements + k * n, basis, n)),
               "transform %" PRIu64 " of %" PRIu64 " is wrong", k, batch);
    scope_release(t, powers);
    scope_release(t, basis);
}

void *points_with_logs(scope *t, const scalar *logs, uint64_t count)
{
    void *points = scope_buffer(t, NULL, count * t->point_bytes);
    if (!points_of_logs(&t->m, t->group, points, logs, count))
        scope_out_of_memory(t);
    return points;
}

known_fft make_ceremony_fft(scope *t, uint32_t log2_size, uint32_t direction)
{
    const uint64_t n = UINT64_C(1) << log2_size;
    const coset d = {log2_size, fr_root(&t->m, log2_size), fr_of(1)};
    const scalar tau = any_scalar(t);
    scalar *logs = scope_alloc(t, n, sizeof *logs);
    fr_powers(&t->m, logs, n, fr_of(1), tau);
    const void *powers = points_with_logs(t, logs, n);
    lagrange_basis(&t->m, logs, &d, tau);
    const void *basis = points_with_logs(t, logs, n);
    scope_release(t, logs);
    const splug_fft_job job = {.size = sizeof job,
                               .curve = t->curve,
                               .group = t->group,
                               .input = direction == SPLUG_INVERSE ? powers : basis,
                               .input_count = n,
                               .output = scope_buffer(t, NULL, n * t->point_bytes),
                               .root = scope_buffer(t, &d.root, sizeof d.root),
                               .log2_size = log2_size,
                               .direction = direction};
    return (known_fft){job, direction == SPLUG_INVERSE ? basis : powers};
}

void expect_fft_result(scope *t, const known_fft *fft)
{
    const splug_fft_job *job = &fft->job;
    expect_elements(t, "group_fft's points", job->output, fft->wanted,
                    UINT64_C(1) << job->log2_size, SPLUG_POINT_BYTES(job->curve, job->group));
}
