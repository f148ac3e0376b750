/* One thread's sums of multiples of points: many rows, each the sum of c_k * P_k over its summands.
 *
 * Every coefficient is written in non-adjacent form, with digits 0, 1 and -1. A long one is first
 * split into short parts by the endomorphism phi, as in batch.c, and each part then counts as a
 * coefficient of its own image of the point. A row has a bucket B_j for each power of two, which
 * takes the points whose coefficient has a digit there. Horner's rule then gives
 *
 *     the row = sum of 2^j B_j = B_0 + 2 (B_1 + 2 (B_2 + ...))
 *
 * So a summand costs one addition for each digit that is not zero: one for 1, -1 or a power of two,
 * and about 85 for a random scalar. A row's doublings, at most 127, serve all its summands. The
 * buckets fill in batches of affine additions, and the rows run Horner's rule side by side. */
#ifndef PLUGIN_CPU_POINTS_ROW_SUMS_H
#define PLUGIN_CPU_POINTS_ROW_SUMS_H

#include "plugin/common/summands.h"
#include "plugin/cpu/msm/buckets.h"

typedef struct row_sums {
    bucket_set buckets;
    size_t row_count;
    uint32_t *bucket_ends; /* Row i has the buckets from bucket_ends[i] up to bucket_ends[i + 1]. */
    uint8_t *next_image;   /* Room for the images of the points with long coefficients. */
    struct horner_row *unfinished;
    uint8_t *sums;
} row_sums;

/* Lays out an empty set of rows in the arena, and returns the bytes that it takes. It holds
 * `capacity` summands, which is a power of two and at least LEAST_SUMMANDS. */
enum { LEAST_SUMMANDS = 16 };
size_t rows_lay_out(row_sums *r, arena a, const path_kernels *kernels, const arith_group *group,
                    size_t capacity);

/* Whether the buckets suffice for another row, whatever its coefficients. */
bool rows_have_room(const row_sums *r);

void rows_begin_row(row_sums *r);

/* Adds to the last row. The point must stay as it is until rows_finish. */
void rows_add(row_sums *r, const summand *s);

/* Leaves the rows' affine sums in `sums`. Afterwards the set must be laid out again. */
void rows_finish(row_sums *r);

#endif
