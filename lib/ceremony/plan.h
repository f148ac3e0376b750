/* How the transforms that prepare a .ptau are divided among workers. The plan follows from the
 * curve, the power and the number of workers alone. */
#ifndef LIB_CEREMONY_PLAN_H
#define LIB_CEREMONY_PLAN_H

#include "lib/formats/ptau.h"

/* One for each level of the four Lagrange sections. */
enum { MAX_TRANSFORMS = 4 * (PTAU_MAX_POWER + 1) + 1 };

/* What a worker takes at a time: the levels from `first` to `last` of one Lagrange section. Level p
 * is a transform of 2^p points, and the levels' outputs follow each other in the file. */
typedef struct level_range {
    uint32_t type; /* Of the section of powers that it reads. */
    uint32_t first;
    uint32_t last;
    uint64_t bytes; /* Of its output. */
    uint64_t cost;  /* In scalar multiplications in BN254's G1. */
} level_range;

typedef struct preparation_plan {
    level_range ranges[MAX_TRANSFORMS]; /* The costliest first. */
    size_t count;
    uint64_t cost;
} preparation_plan;

void plan_preparation(preparation_plan *plan, const ptau *file, size_t workers);

#endif
