/* A transform over points as a sequence of steps, each of independent items.
 *
 * It copies its input to the output in bit-reversed order, and does the rest in place. So it needs
 * no memory that grows with its size. One larger than a tile runs in two passes, each of which
 * finishes a tile before it touches the next. */
#ifndef PLUGIN_CPU_GROUP_FFT_STEPS_H
#define PLUGIN_CPU_GROUP_FFT_STEPS_H

#include "plugin/cpu/group_fft/batch.h"

/* A chunk of items may queue this many more multiplications than it has items. */
enum { SPARE_MULTIPLES = 2 };

typedef struct point_transform {
    const splug_fft_job *job;
    const arith_group *group;
    pack_field field;
    unsigned stages; /* Of each coset. */
    unsigned tile_bits;
    scalar root;      /* Inverted for an inverse transform, like the shift. */
    scalar shift;     /* This and the next are for two cosets only. */
    scalar coset_gap; /* shift^m - 1, inverted likewise. */
    scalar scale;     /* 1 / m for an inverse transform, else 1. */
} point_transform;

typedef enum step_kind {
    STEP_END,
    STEP_COPY,
    STEP_SEPARATE,
    STEP_BUTTERFLIES,
    STEP_JOIN
} step_kind;

typedef struct step {
    step_kind kind;
    uint64_t items;
    uint64_t tile;
    unsigned stage;
} step;

point_transform point_transform_of(const cpu_context *context, const splug_fft_job *job);

/* STEP_END, with no items, from the first number past the last step on. */
step step_of(const point_transform *t, uint64_t number);

/* In: but for STEP_COPY, the batch has room for end - first + SPARE_MULTIPLES multiplications. */
void step_run(const point_transform *t, const step *s, uint64_t first, uint64_t end,
              point_batch *batch);

#endif
