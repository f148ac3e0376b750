/* Fourier transforms of points, in place in the caller's output. Keeping the points affine costs an
 * inversion each time, which is little beside the multiplication in a butterfly. */
#include "reference/domain.h"
#include "reference/point.h"

/* One job under way. A step of its progress is a point checked, scaled or put through a pair. */
typedef struct run {
    const splug_fft_job *job;
    const group *g;
    const field *fr;
    uint32_t log2_m; /* Of one coset. */
    uint64_t m;
    progress *progress;
    splug_error *error;
} run;

static uint64_t count_steps(const splug_fft_job *job)
{
    const uint64_t n = UINT64_C(1) << job->log2_size;
    const uint64_t checked = job->flags & SPLUG_FFT_CHECK_POINTS ? job->input_count : 0;
    return checked + n / 2 * job->log2_size + (job->direction == SPLUG_INVERSE ? n : 0);
}

static point get(const run *r, uint64_t index)
{
    return point_get(r->g, r->job->output, index);
}

static void set(const run *r, uint64_t index, point p)
{
    point_set(r->g, r->job->output, index, p);
}

static point times(const run *r, element factor, point p)
{
    return point_multiply(r->g, p, factor.c0);
}

static splug_status copy_input(const run *r, uint64_t item)
{
    const splug_fft_job *job = r->job;
    for (uint64_t i = 0; i < job->input_count; i++) {
        if (job->flags & SPLUG_FFT_CHECK_POINTS) {
            if (!point_is_valid(r->g, job->input, i))
                return FAIL_POINT(r->error, item, i);
            TRY(advance(r->progress, 1, r->error));
        }
        set(r, i, point_get(r->g, job->input, i));
    }
    for (uint64_t i = job->input_count; i < UINT64_C(1) << job->log2_size; i++)
        set(r, i, POINT_AT_INFINITY);
    return SPLUG_OK;
}

/* Transforms the m points from `first` on, by radix-2 decimation in time. */
static splug_status transform(const run *r, uint64_t first, element root)
{
    for (uint64_t i = 0; i < r->m; i++) {
        const uint64_t j = reverse_bits(i, r->log2_m);
        if (i < j) {
            const point held = get(r, first + i);
            set(r, first + i, get(r, first + j));
            set(r, first + j, held);
        }
    }
    for (uint64_t half = 1; half < r->m; half *= 2) {
        const element step = power(r->fr, root, element_of(r->m / half / 2).c0);
        for (uint64_t block = first; block < first + r->m; block += 2 * half) {
            element twiddle = ONE;
            for (uint64_t i = block; i < block + half; i++) {
                const point even = get(r, i), odd = times(r, twiddle, get(r, i + half));
                set(r, i, point_add(r->g, even, odd));
                set(r, i + half, point_subtract(r->g, even, odd));
                twiddle = multiply(r->fr, twiddle, step);
                TRY(advance(r->progress, 1, r->error));
            }
        }
    }
    return SPLUG_OK;
}

/* With t and u the transforms of the two halves and s the shift, output j is t_j + s^j * u_j, and
 * output m + j is t_j + s^(m + j) * u_j. */
static splug_status join_cosets(const run *r, element shift)
{
    const element shift_m = power(r->fr, shift, element_of(r->m).c0);
    element shift_j = ONE;
    for (uint64_t j = 0; j < r->m; j++, shift_j = multiply(r->fr, shift_j, shift)) {
        const point t = get(r, j), shifted = times(r, shift_j, get(r, r->m + j));
        set(r, j, point_add(r->g, t, shifted));
        set(r, r->m + j, point_add(r->g, t, times(r, shift_m, shifted)));
        TRY(advance(r->progress, 1, r->error));
    }
    return SPLUG_OK;
}

/* Solves those two equations for t and u. */
static splug_status split_cosets(const run *r, element shift)
{
    const field *f = r->fr;
    const element gap = subtract(f, power(f, shift, element_of(r->m).c0), ONE);
    element shift_j = ONE;
    for (uint64_t j = 0; j < r->m; j++, shift_j = multiply(f, shift_j, shift)) {
        const point low = get(r, j), high = get(r, r->m + j);
        const point shifted = times(r, invert(f, gap), point_subtract(r->g, high, low));
        set(r, j, point_subtract(r->g, low, shifted));
        set(r, r->m + j, times(r, invert(f, shift_j), shifted));
        TRY(advance(r->progress, 1, r->error));
    }
    return SPLUG_OK;
}

static splug_status forward(const run *r, element root, element shift)
{
    TRY(transform(r, 0, root));
    if (!r->job->shift)
        return SPLUG_OK;
    TRY(transform(r, r->m, root));
    return join_cosets(r, shift);
}

static splug_status inverse(const run *r, element root, element shift)
{
    const uint64_t n = UINT64_C(1) << r->job->log2_size;
    if (r->job->shift)
        TRY(split_cosets(r, shift));
    for (uint64_t first = 0; first < n; first += r->m)
        TRY(transform(r, first, invert(r->fr, root)));
    const element inverse_size = invert(r->fr, element_of(r->m));
    for (uint64_t i = 0; i < n; i++) {
        set(r, i, times(r, inverse_size, get(r, i)));
        TRY(advance(r->progress, 1, r->error));
    }
    return SPLUG_OK;
}

splug_status backend_group_fft(splug_lane *lane, const splug_group_fft_args *args,
                               splug_error *error)
{
    const uint64_t start = stage_begin(lane);
    progress p = {args->progress, args->progress_user, 0, 0};
    for (uint64_t i = 0; i < args->job_count; i++)
        p.total += count_steps(&args->jobs[i]);

    for (uint64_t i = 0; i < args->job_count; i++) {
        const splug_fft_job *job = &args->jobs[i];
        const field *fr = scalar_field(job->curve);
        const uint32_t log2_m = job->log2_size - (job->shift != NULL);
        const run r = {
            job, group_of(job->curve, job->group), fr, log2_m, UINT64_C(1) << log2_m, &p, error};
        const element root = lone_scalar(fr, job->root), shift = lone_scalar(fr, job->shift);
        TRY(copy_input(&r, i));
        TRY(job->direction == SPLUG_FORWARD ? forward(&r, root, shift) : inverse(&r, root, shift));
    }
    stage_end(lane, "group_fft", start);
    return advance(&p, 0, error);
}
