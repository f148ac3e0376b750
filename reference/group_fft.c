/* Fourier transforms of points, in place in the caller's output. Keeping the points affine costs an
 * inversion each time, which is little beside the multiplication in a butterfly. */
#include "reference/domain.h"
#include "reference/point.h"

/* One job. A step of its progress is a point that is checked or scaled, or a pair of points that is
 * combined. */
typedef struct reference_fft {
    const splug_fft_job *job;
    const group *g;
    const field *fr;
    uint32_t log2_m; /* Of one coset. */
    uint64_t m;
    reference_progress *progress;
    splug_error *error;
} reference_fft;

static uint64_t count_steps(const splug_fft_job *job)
{
    const uint64_t n = UINT64_C(1) << job->log2_size;
    const uint64_t checked = job->flags & SPLUG_FFT_CHECK_POINTS ? job->input_count : 0;
    return checked + n / 2 * job->log2_size + (job->direction == SPLUG_INVERSE ? n : 0);
}

static point get(const reference_fft *fft, uint64_t index)
{
    return point_get(fft->g, fft->job->output, index);
}

static void set(const reference_fft *fft, uint64_t index, point p)
{
    point_set(fft->g, fft->job->output, index, p);
}

static point times(const reference_fft *fft, element factor, point p)
{
    return point_multiply(fft->g, p, factor.c0);
}

static splug_status copy_input(const reference_fft *fft, uint64_t item)
{
    const splug_fft_job *job = fft->job;
    for (uint64_t i = 0; i < job->input_count; i++) {
        if (job->flags & SPLUG_FFT_CHECK_POINTS) {
            if (!point_is_valid(fft->g, job->input, i))
                return FAIL_POINT(fft->error, item, i);
            TRY(advance(fft->progress, 1, fft->error));
        }
        set(fft, i, point_get(fft->g, job->input, i));
    }
    for (uint64_t i = job->input_count; i < UINT64_C(1) << job->log2_size; i++)
        set(fft, i, POINT_AT_INFINITY);
    return SPLUG_OK;
}

/* Replaces the m points P_i from `first` on by the sums over i of root^(i * j) * P_i. The method is
 * radix-2 decimation in time (Cooley and Tukey, 1965). */
static splug_status transform(const reference_fft *fft, uint64_t first, element root)
{
    for (uint64_t i = 0; i < fft->m; i++) {
        const uint64_t j = reverse_bits(i, fft->log2_m);
        if (i < j) {
            const point held = get(fft, first + i);
            set(fft, first + i, get(fft, first + j));
            set(fft, first + j, held);
        }
    }
    for (uint64_t half = 1; half < fft->m; half *= 2) {
        const element step = power(fft->fr, root, element_of(fft->m / half / 2).c0);
        for (uint64_t block = first; block < first + fft->m; block += 2 * half) {
            element twiddle = ONE;
            for (uint64_t i = block; i < block + half; i++) {
                const point even = get(fft, i), odd = times(fft, twiddle, get(fft, i + half));
                set(fft, i, point_add(fft->g, even, odd));
                set(fft, i + half, point_subtract(fft->g, even, odd));
                twiddle = multiply(fft->fr, twiddle, step);
                TRY(advance(fft->progress, 1, fft->error));
            }
        }
    }
    return SPLUG_OK;
}

/* With t and u the transforms of the two halves and s the shift, output j is t_j + s^j * u_j, and
 * output m + j is t_j + s^(m + j) * u_j. */
static splug_status join_cosets(const reference_fft *fft, element shift)
{
    const element shift_m = power(fft->fr, shift, element_of(fft->m).c0);
    element shift_j = ONE;
    for (uint64_t j = 0; j < fft->m; j++, shift_j = multiply(fft->fr, shift_j, shift)) {
        const point t = get(fft, j), shifted = times(fft, shift_j, get(fft, fft->m + j));
        set(fft, j, point_add(fft->g, t, shifted));
        set(fft, fft->m + j, point_add(fft->g, t, times(fft, shift_m, shifted)));
        TRY(advance(fft->progress, 1, fft->error));
    }
    return SPLUG_OK;
}

/* Solves those two equations for t and u. */
static splug_status split_cosets(const reference_fft *fft, element shift)
{
    const field *f = fft->fr;
    const element gap = subtract(f, power(f, shift, element_of(fft->m).c0), ONE);
    element shift_j = ONE;
    for (uint64_t j = 0; j < fft->m; j++, shift_j = multiply(f, shift_j, shift)) {
        const point low = get(fft, j), high = get(fft, fft->m + j);
        const point shifted = times(fft, invert(f, gap), point_subtract(fft->g, high, low));
        set(fft, j, point_subtract(fft->g, low, shifted));
        set(fft, fft->m + j, times(fft, invert(f, shift_j), shifted));
        TRY(advance(fft->progress, 1, fft->error));
    }
    return SPLUG_OK;
}

static splug_status forward(const reference_fft *fft, element root, element shift)
{
    TRY(transform(fft, 0, root));
    if (!fft->job->shift)
        return SPLUG_OK;
    TRY(transform(fft, fft->m, root));
    return join_cosets(fft, shift);
}

static splug_status inverse(const reference_fft *fft, element root, element shift)
{
    const uint64_t n = UINT64_C(1) << fft->job->log2_size;
    if (fft->job->shift)
        TRY(split_cosets(fft, shift));
    for (uint64_t first = 0; first < n; first += fft->m)
        TRY(transform(fft, first, invert(fft->fr, root)));
    const element inverse_size = invert(fft->fr, element_of(fft->m));
    for (uint64_t i = 0; i < n; i++) {
        set(fft, i, times(fft, inverse_size, get(fft, i)));
        TRY(advance(fft->progress, 1, fft->error));
    }
    return SPLUG_OK;
}

splug_status backend_group_fft(splug_lane *lane, const splug_group_fft_args *args,
                               splug_error *error)
{
    const uint64_t start = stage_begin(lane);
    reference_progress p = {args->progress, args->progress_user, 0, 0};
    for (uint64_t i = 0; i < args->job_count; i++)
        p.total += count_steps(&args->jobs[i]);

    for (uint64_t i = 0; i < args->job_count; i++) {
        const splug_fft_job *job = &args->jobs[i];
        const field *fr = scalar_field(job->curve);
        const uint32_t log2_m = job->log2_size - (job->shift != NULL);
        const reference_fft fft = {
            job, group_of(job->curve, job->group), fr, log2_m, UINT64_C(1) << log2_m, &p, error};
        const element root = lone_scalar(fr, job->root), shift = lone_scalar(fr, job->shift);
        TRY(copy_input(&fft, i));
        TRY(job->direction == SPLUG_FORWARD ? forward(&fft, root, shift)
                                            : inverse(&fft, root, shift));
    }
    stage_end(lane, "group_fft", start);
    return advance(&p, 0, error);
}
