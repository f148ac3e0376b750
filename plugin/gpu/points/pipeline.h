/* Takes a long list of points through the card, a chunk at a time. The calling thread fills the
 * next chunk and empties the oldest, with the context's threads, while the card works on those
 * between. */
#ifndef PLUGIN_GPU_POINTS_PIPELINE_H
#define PLUGIN_GPU_POINTS_PIPELINE_H

#include "plugin/gpu/group_constants.h"
#include "plugin/gpu/lane.h"
#include "plugin/gpu/points/plan.h"

#include "kernels/points.h"

/* A chunk in its slot. */
typedef struct point_chunk {
    uint64_t first; /* In the list. */
    uint32_t count;
    const arith_group *group;
    launcher target;

    /* The arrays on the card that every kernel gets, and the constants. */
    points_args args;
    gpu_address card_row_heads;

    /* Pinned; see points_plan. */
    uint8_t *affine, *scalars;
    uint32_t *row_heads, *row_positions, *positions, *first_bad;
    points_secrets *secrets;
} point_chunk;

typedef splug_status (*chunk_step)(const void *args, const point_chunk *chunk);

typedef struct point_pipeline {
    const char *stage; /* Its name in a profile. */
    uint32_t curve, group;
    uint64_t count;
    bool secret; /* All its memory is wiped when it ends. */
    splug_progress_fn progress;
    void *progress_user;

    const void *args;   /* The entry's, for the two steps. */
    chunk_step send;    /* Fills the chunk, and queues its work on the chunk's stream. */
    chunk_step receive; /* Takes the results when that work has ended, chunk after chunk. */
} point_pipeline;

splug_status run_pipeline(splug_lane *lane, const point_pipeline *pipeline, splug_error *error);

/* These queue on the chunk's stream. The first uploads `affine` and runs points_load with `args`,
 * and the second runs points_store with `args` and downloads its results into `affine`. */
splug_status chunk_load(const point_chunk *chunk, points_args args);
splug_status chunk_store(const point_chunk *chunk, points_args args);

/* Runs a kernel that has a thread for each item. */
splug_status chunk_launch(const point_chunk *chunk, const char *kernel, const points_args *args);

#endif
