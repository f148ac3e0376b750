/* Splits scalars into signed digits and brings the digits of each bucket together.
 *
 * It is a counting sort in two levels, each with few enough bins for shared memory: by the bucket's
 * high bits into partitions, then within each by the low bits. Buckets need only be unbroken, not
 * ascending, so room is handed out with atomic additions and nothing is scanned. */
#ifndef KERNELS_SORT_H
#define KERNELS_SORT_H

enum {
    SORT_MAX_THREADS = 1024,
    SORT_RECORDS_PER_THREAD = 12 /* In the second level: longer runs, against more registers. */
};

/* One addition. `base` is the index in the slice, the level of the table above it, and the sign. */
typedef struct record {
    uint32_t bucket;
    uint32_t base;
} record;

enum { RECORD_INDEX_BITS = 25, RECORD_SIGN_BIT = 31 };

/* The records of one partition that a block takes at a time in the second level. */
typedef struct record_range {
    uint32_t begin, end;
} record_range;

/* Zero before the sort. */
typedef struct sort_totals {
    uint32_t partitioned;
    uint32_t sorted;
    uint32_t ranges;
} sort_totals;

/* Window j of a scalar, with the nonzero digit d, adds level j >> stride_log2 of its base to bucket
 * |d| - 1 of set j % 2^stride_log2. */
typedef struct sort_args {
    uint64_t scalars;
    uint64_t finite; /* A bit for each base, from bit `finite_offset` on. */
    uint64_t totals;
    uint64_t partition_cursors; /* uint32_t, zero before the sort, like the next. */
    uint64_t bucket_cursors;
    uint64_t ranges;
    uint64_t partitioned; /* record, like the next. With no fine bits this is the result. */
    uint64_t sorted;
    uint32_t count;
    uint32_t finite_offset;
    uint32_t window_bits;
    uint32_t stride_log2;
    uint32_t partition_count;
    uint32_t fine_bits;
} sort_args;

#endif
