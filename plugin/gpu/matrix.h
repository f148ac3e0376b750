/* A sparse matrix on the card. */
#ifndef PLUGIN_GPU_MATRIX_H
#define PLUGIN_GPU_MATRIX_H

#include "plugin/gpu/call.h"

#include "kernels/gather.h"

/* Rows are classed by length, and 2^row_threads_log2 threads sum each row of a class together. So
 * no thread has many entries to add, even in a long row. */
typedef struct row_class {
    uint32_t longest;
    uint32_t row_threads_log2;
} row_class;

extern const row_class row_classes[ROW_CLASSES];

typedef struct gpu_matrix {
    splug_matrix head;
    device_block block;
    gpu_address row_starts, entries, coefficients;

    /* The first class has no list: its blocks look at every row. */
    gpu_address rows[ROW_CLASSES];
    uint32_t row_counts[ROW_CLASSES];
} gpu_matrix;

#endif
