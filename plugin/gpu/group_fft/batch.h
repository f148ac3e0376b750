/* The tiles that go to the card together, and where their points lie in the caller's memory. */
#ifndef PLUGIN_GPU_GROUP_FFT_BATCH_H
#define PLUGIN_GPU_GROUP_FFT_BATCH_H

#include "plugin/gpu/group_fft/plan.h"

/* On the card a tile lies by row, then half, then column. Its rows are loaded in bit-reversed
 * order, and its stages leave them in natural order. */
typedef struct fft_tile {
    const splug_fft_job *job;
    fft_matrix matrix;
    uint32_t first_column;
    uint32_t column_bits;
    uint32_t start; /* Of its points within the batch. */
} fft_tile;

/* Tiles of one pass, curve and group. */
typedef struct fft_batch {
    fft_pass pass;
    uint32_t tile_count;
    uint32_t points;
    fft_tile tiles[FFT_MAX_STEPS];
} fft_batch;

/* Walks all the checks, then all first passes, then all second passes. Starts as zero. */
typedef struct fft_cursor {
    fft_pass pass;
    uint64_t job;
    uint64_t column;
} fft_cursor;

static inline uint32_t tile_points(const fft_tile *tile)
{
    return 1u << (tile->matrix.row_bits + tile->matrix.half_bits + tile->column_bits);
}

/* False at the end. */
bool next_batch(fft_cursor *cursor, const fft_plan *plan, const splug_group_fft_args *args,
                fft_batch *batch);

/* These copy the batch's points from `first` on between the caller's memory and `buffer`. */
void batch_gather(const fft_batch *batch, uint64_t first, uint64_t count, void *buffer);
void batch_scatter(const fft_batch *batch, uint64_t first, uint64_t count, const void *buffer);

#endif
