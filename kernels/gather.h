/* A sparse matrix times a vector over Fr: output[i] = sum over j of M[i][j] * input[j]. The
 * vectors are plain. A proof uses it to evaluate each constraint's A and B sides on the witness.
 *
 * The matrix is in compressed sparse row form: row i has the entries from row_starts[i] up to
 * row_starts[i + 1]. Circuits use few distinct coefficients, so an entry holds an index into a
 * dictionary of them. Rows differ greatly in length, so they are put into classes by their length,
 * with more threads for each of the longer rows. */
#ifndef KERNELS_GATHER_H
#define KERNELS_GATHER_H

enum { GATHER_THREADS = 256, ROW_CLASSES = 4 };

/* The indexes of the two coefficients that need no product, and the first index of the others. */
enum { COEFFICIENT_ONE, COEFFICIENT_MINUS_ONE, COEFFICIENT_OTHERS };

typedef struct matrix_entry {
    uint32_t column;
    uint32_t coefficient; /* An index into `coefficients`. */
} matrix_entry;

/* The rows of one class, and the blocks that sum them. */
typedef struct gather_class {
    uint64_t rows; /* uint32_t: the rows to sum. 0 for all. */
    uint32_t row_count;
    uint32_t longest;          /* Longer rows are left to a class with more threads a row. */
    uint32_t row_threads_log2; /* Of the number of threads for each row. */
    uint32_t first_block;      /* The longer rows come first, since they take longest. */
} gather_class;

typedef struct gather_args {
    uint64_t row_starts;   /* uint32_t */
    uint64_t entries;      /* matrix_entry */
    uint64_t coefficients; /* In Montgomery form. */
    uint64_t input;
    uint64_t output;
    gather_class classes[ROW_CLASSES];
} gather_args;

#endif
