/* Groups tiles into batches, and copies their points from and to the caller's memory. */
#include "plugin/gpu/group_fft/batch.h"

#include <string.h>

static uint64_t columns_to_do(const splug_fft_job *job, fft_pass pass)
{
    if (pass == PASS_CHECK)
        return job->flags & SPLUG_FFT_CHECK_POINTS ? job->input_count : 0;
    return UINT64_C(1) << matrix_of(job, pass).column_bits;
}

static bool can_join(const fft_batch *batch, const fft_plan *plan, const fft_tile *tile)
{
    const splug_fft_job *first = batch->tiles[0].job;
    return batch->tile_count < FFT_MAX_STEPS && first->curve == tile->job->curve &&
           first->group == tile->job->group &&
           (uint64_t)batch->points + tile_points(tile) <= plan->fill_points;
}

static void fill_batch(fft_cursor *cursor, const fft_plan *plan, const splug_group_fft_args *args,
                       fft_batch *batch)
{
    for (; cursor->job < args->job_count; cursor->job++, cursor->column = 0) {
        const splug_fft_job *job = &args->jobs[cursor->job];
        while (cursor->column < columns_to_do(job, batch->pass)) {
            const fft_tile tile = {job, matrix_of(job, batch->pass), (uint32_t)cursor->column,
                                   tile_column_bits(plan, job, batch->pass), batch->points};
            if (batch->tile_count > 0 && !can_join(batch, plan, &tile))
                return;
            batch->tiles[batch->tile_count++] = tile;
            batch->points += tile_points(&tile);
            cursor->column += UINT64_C(1) << tile.column_bits;
        }
    }
}

bool next_batch(fft_cursor *cursor, const fft_plan *plan, const splug_group_fft_args *args,
                fft_batch *batch)
{
    for (; cursor->pass < FFT_PASSES; *cursor = (fft_cursor){.pass = cursor->pass + 1}) {
        *batch = (fft_batch){.pass = cursor->pass};
        fill_batch(cursor, plan, args, batch);
        if (batch->tile_count > 0)
            return true;
    }
    return false;
}

/* Points that follow each other both in a batch and in a job. */
typedef struct point_range {
    const splug_fft_job *job;
    uint64_t index; /* In the job. */
    uint64_t count;
} point_range;

/* The range from `position` on, of at most `most` points. A transposed tile is one row of whole
 * columns. */
static point_range range_at(const fft_batch *batch, uint64_t position, uint64_t most,
                            bool transposed)
{
    const fft_tile *tile = batch->tiles;
    while (position >= (uint64_t)tile->start + tile_points(tile))
        tile++;
    const fft_matrix *matrix = &tile->matrix;
    const uint32_t folded = transposed ? matrix->row_bits : 0;
    const uint32_t range_bits = tile->column_bits + folded;
    const uint64_t offset = position - tile->start, range = offset >> range_bits;
    const uint64_t column = offset - (range << range_bits);
    const uint64_t row = range >> matrix->half_bits, half = range - (row << matrix->half_bits);
    const uint64_t row_start = ((half << matrix->row_bits) + row) << matrix->column_bits;
    const uint64_t left = (UINT64_C(1) << range_bits) - column;
    return (point_range){tile->job, row_start + ((uint64_t)tile->first_column << folded) + column,
                         left < most ? left : most};
}

void batch_gather(const fft_batch *batch, uint64_t first, uint64_t count, void *buffer)
{
    for (uint64_t done = 0; done < count;) {
        const point_range range = range_at(batch, first + done, count - done, false);
        const size_t bytes = SPLUG_POINT_BYTES(range.job->curve, range.job->group);
        const bool second = batch->pass == PASS_SECOND;
        const char *source = second ? range.job->output : range.job->input;
        const uint64_t end = second ? UINT64_MAX : range.job->input_count;
        const uint64_t left = range.index < end ? end - range.index : 0;
        const uint64_t given = left < range.count ? left : range.count;
        if (given > 0)
            memcpy((char *)buffer + done * bytes, source + range.index * bytes, given * bytes);
        memset((char *)buffer + (done + given) * bytes, 0, (range.count - given) * bytes);
        done += range.count;
    }
}

void batch_scatter(const fft_batch *batch, uint64_t first, uint64_t count, const void *buffer)
{
    for (uint64_t done = 0; done < count;) {
        const point_range range =
            range_at(batch, first + done, count - done, batch->pass == PASS_FIRST);
        const size_t bytes = SPLUG_POINT_BYTES(range.job->curve, range.job->group);
        memcpy((char *)range.job->output + range.index * bytes, (const char *)buffer + done * bytes,
               range.count * bytes);
        done += range.count;
    }
}
