/* Chooses the tiles, the workers and their memory, from sizes alone. */
#include "plugin/gpu/group_fft/plan.h"

#include "plugin/gpu/sizes.h"

enum {
    WAVE_THREADS = 512, /* On each multiprocessor. */
    FILL_WAVES = 4,     /* Of points. A stage multiplies half of them. */
    /* A transform is cut into about this many tiles, so that a large one has wide tiles, which are
     * long runs in its file. */
    TILES_PER_PASS = 16,
    POINTS_PER_THREAD = 8, /* Short of memory, launches shrink to a thread for so many points. */
    ALIGNMENT = 256
};

static uint32_t floor_log2(uint64_t x)
{
    return 63 - (uint32_t)__builtin_clzll(x);
}

fft_matrix matrix_of(const splug_fft_job *job, fft_pass pass)
{
    if (pass == PASS_CHECK)
        return (fft_matrix){.column_bits = job->log2_size};
    const uint32_t half_bits = job->shift != NULL, bits = job->log2_size - half_bits;
    const uint32_t row_bits = pass == PASS_FIRST ? bits / 2 : bits - bits / 2;
    return (fft_matrix){row_bits, bits - row_bits, half_bits};
}

static uint64_t preferred_tile(uint64_t fill_points, const splug_fft_job *job)
{
    const fft_matrix longest = matrix_of(job, PASS_SECOND);
    const uint64_t column = UINT64_C(1) << (longest.row_bits + longest.half_bits);
    return larger(larger(fill_points, column), (UINT64_C(1) << job->log2_size) / TILES_PER_PASS);
}

uint32_t tile_column_bits(const fft_plan *plan, const splug_fft_job *job, fft_pass pass)
{
    const fft_matrix matrix = matrix_of(job, pass);
    const uint64_t points = smaller(preferred_tile(plan->fill_points, job), plan->tile_points);
    return (uint32_t)smaller(floor_log2(points) - matrix.row_bits - matrix.half_bits,
                             matrix.column_bits);
}

uint64_t plan_bytes(const fft_plan *plan)
{
    return plan->workers * (plan->points_bytes + plan->spare_bytes + ALIGNMENT);
}

/* Gives up the one thing that costs the least speed. False when nothing is left to give. */
static bool shrink(fft_plan *plan, uint64_t *threads, uint64_t least_tile)
{
    const bool tile_can_shrink = plan->tile_points > least_tile;
    if (*threads > POINT_THREADS &&
        (*threads * POINTS_PER_THREAD > plan->tile_points || !tile_can_shrink))
        *threads = larger(POINT_THREADS, UINT64_C(1) << floor_log2(*threads - 1));
    else if (tile_can_shrink)
        plan->tile_points /= 2;
    else if (plan->workers > 1)
        plan->workers--;
    else
        return false;
    return true;
}

fft_plan plan_group_fft(const splug_fft_job *jobs, uint64_t job_count, uint32_t multiprocessors,
                        uint64_t room)
{
    fft_plan plan = {.wave_threads = (uint64_t)multiprocessors * WAVE_THREADS};
    const uint64_t fill = UINT64_C(1) << floor_log2(plan.wave_threads * FILL_WAVES);
    uint64_t point_bytes = 0, all_points = 0, least_tile = 1;
    for (const splug_fft_job *job = jobs; job < jobs + job_count; job++) {
        const fft_matrix longest = matrix_of(job, PASS_SECOND);
        point_bytes = larger(point_bytes, SPLUG_POINT_BYTES(job->curve, job->group));
        all_points += UINT64_C(1) << job->log2_size;
        least_tile = larger(least_tile, UINT64_C(1) << (longest.row_bits + longest.half_bits));
        plan.tile_points = larger(plan.tile_points, preferred_tile(fill, job));
    }
    plan.tile_points = smaller(plan.tile_points, UINT64_C(1) << log2_up(all_points));
    plan.workers = (uint32_t)smaller(FFT_MAX_WORKERS, larger(job_count, all_points / least_tile));

    uint64_t threads = larger(POINT_THREADS, smaller(plan.wave_threads, plan.tile_points));
    do {
        plan.fill_points = smaller(fill, plan.tile_points);
        plan.points_bytes = round_up(plan.tile_points * point_bytes * 3 / 2, ALIGNMENT);
        plan.spare_bytes = larger(plan.tile_points, threads * TABLE_POINTS) * point_bytes;
    } while (plan_bytes(&plan) > room && shrink(&plan, &threads, least_tile));
    return plan;
}
