/* One thread's batch of additions and scalar multiplications of affine points, in place. Operations
 * are queued and then run together, so that they can share inversions. */
#ifndef PLUGIN_CPU_POINTS_BATCH_H
#define PLUGIN_CPU_POINTS_BATCH_H

#include "plugin/cpu/memory.h"
#include "plugin/cpu/packs.h"

enum {
    TABLE_ENTRIES = 16, /* The points in the table of each multiplication. */
    /* Below this many items, a task's inversions cost more than another thread gains. */
    SMALL_CHUNK = 64,
    LEAST_CHUNK = 8 /* The smallest chunk, however tight the budget. */
};

typedef struct point_batch {
    const arith_group *group;
    const point_kernels *kernels;
    void *workspace;
    addition *additions;
    size_t addition_count;

    /* Each multiplication has a running sum, a table of odd multiples of its point, and a program
     * of doublings and additions. Consecutive multiplications by the same factor use one
     * program. */
    struct queued_multiple *multiples;
    size_t multiple_count;
    uint8_t *sums;
    uint8_t *tables;
    uint8_t *programs;
    uint8_t *next_program;
    scalar last_factor;

    uint8_t *points; /* From worker_batch: room for a chunk, which is the caller's to use. */
} point_batch;

/* Lays out an empty batch in the arena, and returns the bytes that it takes. It holds `capacity`
 * multiplications, or twice as many additions. */
size_t batch_lay_out(point_batch *b, arena a, const point_kernels *kernels,
                     const arith_group *group, size_t capacity);

/* Queues point = factor * point, for a point of the subgroup and a factor in Montgomery form. */
void batch_queue_multiple(point_batch *b, uint8_t *point, scalar factor);
void batch_run_multiples(point_batch *b);

/* Queues sum = left + right, or left - right. All operands are read before any sum is written. */
void batch_queue_sum(point_batch *b, uint8_t *sum, const uint8_t *left, const uint8_t *right,
                     bool subtract);
void batch_run_sums(point_batch *b);

/* The image of a point under the group's endomorphism. It may take the point's place. */
void map_point(const arith_group *group, uint8_t *image, const uint8_t *point);

/* An array of points that is cut into chunks, with a workspace that gives each thread a batch for
 * one chunk. */
typedef struct chunked_array {
    const path_kernels *kernels;
    const arith_group *group;
    uint64_t count;
    size_t chunk;
    workspace *space; /* The caller releases it. */
} chunked_array;

splug_status chunked_array_begin(chunked_array *array, cpu_context *context,
                                 const arith_group *group, uint64_t count, splug_error *error);
point_batch worker_batch(const chunked_array *array, unsigned worker);

#endif
