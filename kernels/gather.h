/* A sparse matrix times a vector. */
#ifndef KERNELS_GATHER_H
#define KERNELS_GATHER_H

enum { GATHER_THREADS = 256 };

/* The two coefficients that need no product, and the first place of the others. */
enum { COEFFICIENT_ONE, COEFFICIENT_MINUS_ONE, COEFFICIENT_OTHERS };

typedef struct matrix_entry {
    uint32_t column;
    uint32_t coefficient; /* A place in `coefficients`. */
} matrix_entry;

typedef struct gather_args {
    uint64_t row_starts;   /* uint32_t */
    uint64_t entries;      /* matrix_entry */
    uint64_t coefficients; /* In Montgomery form. */
    uint64_t rows;         /* uint32_t: the rows to sum. 0 for all. */
    uint64_t input;
    uint64_t output;
    uint32_t row_count;
    uint32_t longest;   /* Longer rows are left to a launch with larger teams. */
    uint32_t team_log2; /* Of the threads that share a row. */
} gather_args;

#endif
