/* A block is a range of up to BLOCK_SCALARS pairs of a scalar and a point. It is the unit of work
 * that a thread takes from a window.
 *
 * Most values of a real witness are 0, 1 or small, or the negatives of small numbers. So a block is
 * first sorted by the size of its scalars, largest first, and each window then visits only the
 * front of that order: the scalars that are large enough to have a digit in it. */
#ifndef PLUGIN_CPU_MSM_BLOCK_H
#define PLUGIN_CPU_MSM_BLOCK_H

#include "plugin/cpu/msm/buckets.h"
#include "plugin/cpu/msm/plan.h"

/* Twice an index within a block must fit 16 bits. */
enum { BLOCK_SCALARS = 4096 };

typedef struct msm_block {
    const uint8_t *points;
    const uint64_t *scalars; /* Plain and below r. */

    /* Room for `count` entries. An entry is 2 * i for the pair (k_i, P_i), or 2 * i + 1 where that
     * pair is taken as (r - k_i, -P_i). The first at_least[0] entries are in use. */
    uint16_t *order;
    uint32_t job;
    uint16_t count;
    uint16_t at_least[SIZE_CLASSES]; /* How many entries are of this class or a higher one. */
} msm_block;

/* Fills `order` and `at_least`. It leaves out the pairs whose scalar is 0 or whose point is
 * infinity, and negates those whose scalar has the same upper 128 bits as r. */
void block_sort(msm_block *b, const arith_group *group);

/* For each pair whose digit d in the window is not 0, adds the point to bucket |d| - 1, negated
 * where d is negative.
 *
 * In: the block is sorted, and there are 2^(width - 1) buckets. */
void block_accumulate(const msm_block *b, const window_plan *window, bucket_set *into);

#endif
