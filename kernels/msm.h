/* The multi-scalar multiplication (MSM), the sum of k_i P_i, by Pippenger's bucket method.
 *
 * Each scalar is written in signed digits, one for each window of c bits:
 *
 *     k_i = sum over j of d_ij 2^(c j),   with |d_ij| <= 2^(c - 1)
 *
 * A set of buckets is 2^(c - 1) points B_0, B_1, ... For the digit d, the point P_i is added to
 * bucket |d| - 1, or subtracted if d is negative. The set's value is then the sum of (b + 1)
 * B_b. With one set for each window, the MSM is the sum over j of 2^(c j) times the value of set
 * j.
 *
 * A table of multiples saves sets. Its level l holds 2^(L l) P_i, so level 0 is the bases
 * themselves. The scalar is first cut into pieces of L bits, one for each level, and each piece
 * into windows, of which the last may be narrower. Window t of piece l adds the point of level l to
 * set t. So L / c sets are enough, rounded up, and one if c = L. A table serves any c up to L.
 *
 * The steps are:
 *
 * 1. Digits (sort.h). Each nonzero digit becomes a record.
 * 2. Sort (sort.h). The records of each bucket are brought together.
 * 3. Accumulate. Each thread adds the points of an equal number of records to their buckets. In a
 *    large sum of G2 it first adds most of them in pairs, which takes fewer products (pairs.cu).
 * 4. Merge. Where a bucket's records were spread over several threads, their sums are added.
 * 5. Reduce. Each set is reduced to c points; msm.cu explains how. The host combines those points
 *    by Horner's rule.
 *
 * A long MSM is cut into slices. Steps 1 to 4 are done for each, always into the same buckets. A
 * slice has up to SLICE_PARTS parts, each with its own scalars and bases. */
#ifndef KERNELS_MSM_H
#define KERNELS_MSM_H

#ifndef KERNELS_SORT_H /* In a unit it comes before this file. */
#include "kernels/sort.h"
#endif

enum {
    ACCUMULATE_THREADS = 64, /* The running sums of more would not fit static shared memory. */
    MERGE_THREADS = 128,
    REDUCE_THREADS = 128,
    /* The most levels of the reduction's tree in one launch of reduce_levels. More would save
     * launches, but a block's quads would need several turns for most of them. Beyond 8, a level
     * would have more additions than a block has threads. */
    FUSED_TREE_LEVELS = 7,

    PAIR_THREADS = 64,
    PAIR_SUMS = SLICE_PARTS * TABLE_MAX_LEVELS /* The number of the array of the sums of pairs. */
};

/* The sorted records are cut into segments of equal length, one for each thread, without regard to
 * where buckets begin. So the work is even, even if one bucket has half of all the records. Only
 * the card knows how many records there are, so each kernel derives the segments from these. */
typedef struct segment_shape {
    uint64_t record_count; /* The address of a uint32_t. */
    uint32_t wave;         /* The number of threads that the card holds at once. */
    uint32_t shortest;     /* Shorter segments would cost more to merge than they save. */
    uint32_t longest;      /* Longer ones would keep other streams waiting. */
} segment_shape;

/* A segment's first bucket may have begun in an earlier segment, whose thread then writes to it.
 * So the sum for that first bucket is set aside as a partial sum, for the merge to add. */
typedef struct partial_sums {
    uint64_t points;  /* In XYZZ coordinates. */
    uint64_t buckets; /* uint32_t: the bucket that each point belongs to. */
} partial_sums;

/* Both add_pairs and accumulate take these. */
typedef struct accumulate_args {
    /* Arrays of affine points. Level l of the slice's part k is number k TABLE_MAX_LEVELS + l. */
    uint64_t points[PAIR_SUMS + 1];
    uint64_t records;
    uint64_t buckets; /* XYZZ points, set after set. All are infinity before the first slice. */
    partial_sums partials;
    segment_shape segments;

    /* These are 0 where add_pairs is left out. It needs room for half of each segment's records
     * among the sums of pairs, and as much in `pairs`. */
    uint64_t pairs; /* A pair_header and an element of Fq each. */
    uint64_t ends;  /* uint32_t: where the records of each segment end after add_pairs. */
} accumulate_args;

/* The `base` fields of the two records of a pair, and of the record that takes their place. */
typedef struct __attribute__((aligned(16))) pair_header {
    uint32_t first, second, sum, unused;
} pair_header;

/* Round 0 has one partial sum for each segment, and each later round one for each block of the
 * round before. The last round has a single block, and its `output` is zero. */
typedef struct merge_args {
    uint64_t buckets;
    partial_sums input, output;
    segment_shape segments;
    uint32_t round;
} merge_args;

/* One or several levels of the reduction's tree, for all sets at once. */
typedef struct reduce_args {
    uint64_t buckets;
    uint64_t output; /* 0, or for the last launch c XYZZ points a set: T, then S_0 to S_(c - 2). */
    uint32_t level;  /* The first level to do. All the levels below it are done. */
    uint32_t additions;   /* For reduce_level: level + 1 for every 2^(level + 1) buckets. */
    uint32_t level_count; /* For reduce_levels: at most FUSED_TREE_LEVELS. */
} reduce_args;

#endif
