/* Builds one level of an MSM's table of multiples from the level before it: output[i] =
 * 2^doublings * input[i]. Both are arrays of affine points. msm.h says how a table is used. */
#ifndef KERNELS_TABLES_H
#define KERNELS_TABLES_H

enum { TABLE_THREADS = 128 };

typedef struct table_args {
    uint64_t input;
    uint64_t output;
    uint64_t scratch; /* As large as the output. */
    uint32_t count;
    uint32_t doublings;
} table_args;

#endif
