/* Where a prepared file's Lagrange sections lie, and how their transforms are shared out. All of it
 * follows from the curve, the power and the number of workers. */
#ifndef LIB_CEREMONY_PLAN_H
#define LIB_CEREMONY_PLAN_H

#include "lib/formats/ptau.h"

enum { MAX_TRANSFORMS = 4 * (PTAU_MAX_POWER + 1) + 1 };

/* One section's transforms of the sizes from 2^first to 2^last, whose outputs follow each other.
 * A worker takes whole runs. */
typedef struct transform_run {
    uint32_t type; /* Of the section that it reads. */
    uint32_t first;
    uint32_t last;
    uint64_t offset; /* Of its output, from the header of the first Lagrange section. */
    uint64_t bytes;
    uint64_t cost; /* In scalar multiplications in BN254's G1. */
} transform_run;

typedef struct ceremony_plan {
    transform_run runs[MAX_TRANSFORMS]; /* The costliest first. */
    size_t run_count;
    uint64_t cost;
} ceremony_plan;

/* The log2 of the largest transform of the section of powers `type`. */
uint32_t largest_transform(const ptau *file, uint32_t type);

/* Where the header of the Lagrange section made from `type` lies, counted like a run's offset.
 * PTAU_BETA_G2, which has none, gives the bytes of all four with their headers. */
uint64_t lagrange_offset(const ptau *file, uint32_t type);

void plan_ceremony(ceremony_plan *plan, const ptau *file, size_t workers);

#endif
