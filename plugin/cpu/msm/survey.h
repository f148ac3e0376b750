/* Sorts the scalars of a block by their length, so that a window visits only those that reach it.
 * Zeros and infinite bases are dropped, and r - k counts as -k where that is short. */
#ifndef PLUGIN_CPU_MSM_SURVEY_H
#define PLUGIN_CPU_MSM_SURVEY_H

#include "plugin/cpu/msm/buckets.h"
#include "plugin/cpu/msm/plan.h"

/* A block is also the unit in which threads share a window. */
enum { BLOCK_SCALARS = 4096 };

typedef struct block {
    const uint8_t *points;
    const uint64_t *scalars;
    uint16_t *entries; /* `count` of them, longest first: twice an index, and one more for r - k. */
    uint32_t job;
    uint16_t count;
    uint16_t reach[LENGTH_CLASSES]; /* How many entries are of this class or a longer one. */
} block;

/* Fills `entries` and `reach`. */
void block_survey(block *b, const arith_group *group);

/* Adds each of the block's points to the bucket of its scalar's digit in the window. */
void block_accumulate(const block *b, const window_plan *window, buckets *into);

#endif
