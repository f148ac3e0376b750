/* The first two steps of an MSM (see msm.h): splitting scalars into signed digits, and sorting
 * the digits by bucket. Each nonzero digit becomes a record, which says "add this point to that
 * bucket".
 *
 * A counting sort counts the records of each bin, gives each bin that much room, and then moves
 * the records there. A block's counters must fit in shared memory, so the sort takes two passes:
 *
 * 1. The bucket's high bits, bucket >> fine_bits, sort the records into partitions.
 * 2. Its low `fine_bits` bits sort each partition into buckets. With few buckets, fine_bits is 0
 *    and this pass is left out.
 *
 * In the result each bucket's records are adjacent, but the buckets come in any order. Nothing
 * later needs more, so room is handed out by atomic additions and there is no prefix sum. */
#ifndef KERNELS_SORT_H
#define KERNELS_SORT_H

enum {
    SLICE_PARTS = 2,       /* The two terms of a proof's sum C can share one slice. */
    TABLE_MAX_LEVELS = 32, /* Of a table, the bases themselves included. */
    SORT_MAX_THREADS = 1024,
    SORT_RECORDS_PER_THREAD = 12 /* In pass 2. More give longer writes, but take registers. */
};

/* One addition of a point to a bucket. It is aligned so that one instruction moves it.
 *
 * `bucket` counts through all the sets. `base` names the point: its low RECORD_INDEX_BITS are an
 * index, the bits above them are the number of an array of points (see accumulate_args), and
 * RECORD_SIGN_BIT is set if the point is to be negated. */
typedef struct __attribute__((aligned(8))) record {
    uint32_t bucket;
    uint32_t base;
} record;

enum { RECORD_INDEX_BITS = 24, RECORD_SIGN_BIT = 31 };

/* The records that a block takes at a time in the second pass. They all lie in one partition. */
typedef struct record_range {
    uint32_t begin, end;
} record_range;

/* Counters that are zero before the sort. */
typedef struct sort_totals {
    uint32_t partitioned; /* The records that have been given room in the first pass, */
    uint32_t sorted;      /* and in the second. */
    uint32_t ranges;
} sort_totals;

/* One part of a slice: `count` plain scalars below r. */
typedef struct sort_input {
    uint64_t scalars;
    uint64_t finite; /* Bit finite_offset + i is set unless base i is infinity. */
    uint32_t finite_offset;
    uint32_t count;
} sort_input;

/* All six kernels take these arguments. A cursor is a uint32_t that is zero before the sort. It
 * first counts its bin's records, and then holds the position where the next one goes. */
typedef struct sort_args {
    sort_input parts[SLICE_PARTS];
    uint64_t totals; /* sort_totals */
    uint64_t partition_cursors;
    uint64_t bucket_cursors;
    uint64_t ranges;      /* record_range */
    uint64_t partitioned; /* The records after the first pass, */
    uint64_t sorted;      /* and after the second. */
    uint32_t count;       /* Of the scalars in all parts. */
    uint32_t window_bits; /* c in msm.h. */
    uint32_t level_bits;  /* L in msm.h. */
    uint32_t partition_count;
    uint32_t fine_bits;
    uint32_t room; /* The records that a block of fill_partitions can group. */
    uint32_t
        most_scalars_each; /* For a thread of fill_partitions. More would leave the card idle. */
} sort_args;

#endif
