/* Pippenger's method after the sort: records into buckets, and buckets into a few sums. */
#ifndef KERNELS_MSM_H
#define KERNELS_MSM_H

enum {
    ACCUMULATE_THREADS = 64, /* The running sums of more would not fit static shared memory. */
    MERGE_THREADS = 128,
    REDUCE_THREADS = 128,
    FUSED_LEVELS = 8,   /* No level of so many has more additions than a block has threads. */
    MSM_MAX_LEVELS = 32 /* Of a table, the bases themselves included. */
};

/* The records are cut into equal runs, one a thread, wherever the buckets' borders fall. Only the
 * card knows how many records there are, so each kernel derives the runs from these. */
typedef struct run_shape {
    uint64_t record_count; /* The address of a uint32_t. */
    uint32_t wave;         /* The threads that the card holds at once. */
    uint32_t shortest;     /* Shorter runs would cost more to merge than they save. */
    uint32_t longest;      /* Longer ones keep other streams waiting. */
} run_shape;

/* A run's first bucket may have begun in an earlier run, so that part of it is set aside. */
typedef struct partial_sums {
    uint64_t points;
    uint64_t buckets; /* uint32_t */
} partial_sums;

typedef struct accumulate_args {
    uint64_t levels[MSM_MAX_LEVELS]; /* The slice's affine points at each level of the table. */
    uint64_t records;
    uint64_t buckets;
    partial_sums partials;
    run_shape runs;
} accumulate_args;

/* Round k takes a partial sum for every MERGE_THREADS^k runs. The last has no `output`. */
typedef struct merge_args {
    uint64_t buckets;
    partial_sums input, output;
    run_shape runs;
    uint32_t round;
} merge_args;

/* After level l, each aligned group of 2^(l + 1) buckets holds its total in its first place, and in
 * place 2^k the sum of its buckets whose index has bit k set. */
typedef struct reduce_args {
    uint64_t buckets;
    uint32_t level;
    uint32_t additions;   /* For one level: l + 1 for each such group. */
    uint32_t level_count; /* For several. */
} reduce_args;

/* Copies window_bits points for each reduced set: its total, then the sum for each bit. */
typedef struct collect_args {
    uint64_t buckets;
    uint64_t output;
    uint32_t window_bits;
    uint32_t set_count;
} collect_args;

#endif
