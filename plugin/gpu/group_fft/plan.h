/* How a call's transforms are cut to fit the card and the budget.
 *
 * A transform takes two passes, each down the columns of a matrix (see worker.c). A tile is a
 * number of whole, neighbouring columns, and a batch is the tiles that are on the card together.
 *
 * Two passes take no more multiplications than a transform in one piece, and only one column has to
 * fit on the card. All the columns of a tile have the same twiddles, so the threads of a warp
 * multiply by the same scalar and never diverge. */
#ifndef PLUGIN_GPU_GROUP_FFT_PLAN_H
#define PLUGIN_GPU_GROUP_FFT_PLAN_H

#include <splug.h>
#include <stdbool.h>

#include "kernels/multiples.h"

#include "kernels/group_fft.h"

/* While some workers copy, the others' launches keep the card full. */
enum { FFT_MAX_WORKERS = 4 };

typedef enum fft_pass { PASS_CHECK, PASS_FIRST, PASS_SECOND, FFT_PASSES } fft_pass;

/* The matrix of a pass, as logarithms. A two-coset domain has one such matrix for each half. */
typedef struct fft_matrix {
    uint32_t row_bits;
    uint32_t column_bits;
    uint32_t half_bits;
} fft_matrix;

typedef struct fft_plan {
    uint32_t workers;
    uint64_t fill_points;  /* A batch of this many keeps the card busy. At most tile_points. */
    uint64_t tile_points;  /* The most that a worker holds. Both are powers of two. */
    uint64_t wave_threads; /* The most in one launch of multiplications, which keeps it short. */
    uint64_t points_bytes; /* Of each worker's Jacobian points. */
    uint64_t spare_bytes;  /* Of its other buffer: affine points, or the multiplier's tables. */
} fft_plan;

/* The check sees its points as one row. */
fft_matrix matrix_of(const splug_fft_job *job, fft_pass pass);

/* The roomiest plan within `room` bytes or, if there is none, the leanest. */
fft_plan plan_group_fft(const splug_fft_job *jobs, uint64_t job_count, uint32_t multiprocessors,
                        uint64_t room);

/* On the card: for each worker its two buffers, and then a word for its checks. */
uint64_t plan_bytes(const fft_plan *plan);

/* The log2 of the columns in a tile of this pass. */
uint32_t tile_column_bits(const fft_plan *plan, const splug_fft_job *job, fft_pass pass);

#endif
