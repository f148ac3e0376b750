/* A Fourier transform over points, as a sequence of steps. The items of one step are independent,
 * so any number of threads can divide them. step_of() shows the algorithm.
 *
 * For one coset of m points and a root w of order m, the transform is
 *
 *     output[j] = sum over i of w^(i * j) * input[i]
 *
 * and its inverse is the same with 1/w for w, times 1/m. It is computed by radix-2 decimation in
 * time (Cooley and Tukey, 1965). The input is copied to the output in bit-reversed order, and all
 * the rest happens in place, so no memory grows with the size of the transform.
 *
 * The output may be a file that is larger than memory. A transform with more points than a tile
 * therefore runs in two passes, each of which takes one tile through all its stages before it
 * touches the next. */
#ifndef PLUGIN_CPU_GROUP_FFT_STEPS_H
#define PLUGIN_CPU_GROUP_FFT_STEPS_H

#include "plugin/cpu/points/batch.h"

/* A chunk of butterflies queues one multiplication for each, and up to this many more: those that
 * scale the first point of each coset. */
enum { SPARE_MULTIPLES = 2 };

typedef struct point_transform {
    const splug_fft_job *job;
    const arith_group *group;
    pack_field field;
    unsigned stages;    /* log2(m), where a coset has m points. */
    unsigned tile_bits; /* A tile has 2^tile_bits points. */

    /* An inverse transform holds the reciprocal of each of these three. */
    scalar root;
    scalar shift;     /* g, for two cosets only. */
    scalar coset_gap; /* g^m - 1, for two cosets only. */

    scalar scale; /* 1 / m for an inverse transform, else 1. */
} point_transform;

typedef enum step_kind {
    STEP_END,
    STEP_COPY,        /* An item is a point. */
    STEP_SEPARATE,    /* An item is point i of both halves of the output. */
    STEP_BUTTERFLIES, /* An item is a butterfly of one stage in one tile. */
    STEP_JOIN         /* An item is as for STEP_SEPARATE. */
} step_kind;

typedef struct transform_step {
    step_kind kind;
    uint64_t items;
    uint64_t tile; /* This and the stage are for STEP_BUTTERFLIES. */
    unsigned stage;
} transform_step;

point_transform point_transform_of(const cpu_context *context, const splug_fft_job *job);

/* Step `number` of the transform, counted from 0. Past the last step it is STEP_END, with no
 * items. */
transform_step step_of(const point_transform *t, uint64_t number);

/* Runs the items of a step from `first` up to `end`.
 *
 * In: the batch is empty and has room for end - first + SPARE_MULTIPLES multiplications. STEP_COPY
 * does not use it. */
void step_run(const point_transform *t, const transform_step *s, uint64_t first, uint64_t end,
              point_batch *batch);

#endif
