/* Chooses an MSM's window width, table, slices and workspace. These are pure functions of sizes
 * and the card's properties. kernels/msm.h defines windows, sets of buckets and tables. */
#ifndef PLUGIN_GPU_MSM_PLAN_H
#define PLUGIN_GPU_MSM_PLAN_H

#include "plugin/gpu/card.h"

#include <splug.h>
#include <stdbool.h>

enum {
    MIN_WINDOW_BITS = 4,
    MAX_WINDOW_BITS = 22,
    /* The XYZZ points that a plan sends to the host: one for each bit of each set. */
    MAX_RESULT_POINTS = 256 + MAX_WINDOW_BITS
};

/* A table is made for windows of c = window_bits bits. With the stride s = 2^stride_log2, its
 * levels are L = c s bits apart, and the s windows that use one level need a set of buckets each.
 * So a full table (s = 1) needs one set, and bare bases, which have no table, need one for every
 * window. */
typedef struct table_shape {
    uint32_t window_bits; /* 0 for bare bases, which suit any width. */
    uint32_t stride_log2;
} table_shape;

/* L, or 0 for bare bases. */
static inline uint32_t level_bits_of(table_shape table)
{
    return table.window_bits << table.stride_log2;
}

/* The number of levels, with the bases themselves as the first. */
uint32_t table_levels(uint32_t curve, table_shape table);

/* The table of that stride that is fastest for an MSM of `count` scalars. It is bare if none
 * would have more than one level. */
table_shape plan_table(const card_facts *card, uint32_t curve, uint64_t count,
                       uint32_t stride_log2);

typedef struct job_shape {
    uint32_t curve, group;
    uint64_t count;        /* Over all its terms; at least 1. */
    uint64_t longest_term; /* At least 1. */
    table_shape table;     /* What all its terms can serve. */
    bool streamed;         /* Whether some bases come from the host. */
    uint32_t wave;         /* See segment_shape. */
    uint64_t narrow_count; /* Of `count`; see gpu_vector. Only the speed depends on it. */
    uint32_t pair_wave;    /* The wave of add_pairs, or 0 for a group that has no such kernel. */
    bool card_is_busy;     /* With other lanes' sums. The workspace does not depend on it. */
} job_shape;

/* A job is computed in slices of its terms. Each is sorted, and then added into the job's
 * buckets. */
typedef struct job_plan {
    uint32_t window_bits;
    uint32_t level_bits; /* Where no table is used, enough for a whole scalar. */
    uint32_t set_count;
    uint32_t windows;     /* Of a full-width scalar. */
    uint32_t slice;       /* The most scalars in one. */
    uint32_t slice_parts; /* The most terms that one may draw on. */

    uint32_t partition_count, fine_bits;
    uint32_t scalar_threads, scalar_shared_bytes; /* For the first pass of the sort. */
    uint32_t scalar_wave; /* The threads of that pass that keep the card busy. */
    uint32_t record_threads, record_shared_bytes; /* For the second. */
    uint32_t wave, shortest_segment, longest_segment;
    bool paired;          /* Whether add_pairs comes before accumulate. */
    uint32_t wide_levels; /* Of the reduction: those with enough work for a launch each. */

    /* Offsets in the workspace, whose size is `bytes`. The counters follow the buckets, so that one
     * fill clears both. */
    uint64_t buckets;
    uint64_t totals, partition_cursors, bucket_cursors, counter_bytes;
    uint64_t ranges, partitioned, sorted;
    uint64_t pair_sums, pairs, ends;
    uint64_t partial_points[2], partial_buckets[2];
    uint64_t streamed_points[2], streamed_finite;
    uint64_t bytes;
} job_plan;

/* The fastest plan that fits `room` bytes or, where none does, the smallest. */
job_plan plan_job(const card_facts *card, const job_shape *shape, uint64_t room);

/* The additions in one level of the bucket reduction (kernels/msm.cu), over all sets. */
static inline uint32_t level_additions(const job_plan *plan, uint32_t level)
{
    return (level + 1) * plan->set_count << (plan->window_bits - 2 - level);
}

/* Upper bounds for a slice of `count` scalars. */
uint64_t most_ranges(const job_plan *plan, uint64_t count);
uint64_t most_segments(const job_plan *plan, uint64_t count);

#endif
