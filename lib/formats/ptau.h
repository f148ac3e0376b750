/* snarkjs's powers of tau. */
#ifndef LIB_FORMATS_PTAU_H
#define LIB_FORMATS_PTAU_H

#include "arith/curve.h"
#include "lib/formats/container.h"

enum {
    PTAU_HEADER = 1,
    PTAU_TAU_G1 = 2,
    PTAU_TAU_G2 = 3,
    PTAU_ALPHA_TAU = 4,
    PTAU_BETA_TAU = 5,
    PTAU_BETA_G2 = 6,
    PTAU_CONTRIBUTIONS = 7,
    /* A section of powers has its Lagrange bases in the section whose type is this much higher. */
    PTAU_TO_LAGRANGE = 10
};

/* The largest transform has twice 2^power points, and plugins serve up to 2^31. */
enum { PTAU_MAX_POWER = 30 };

typedef struct ptau {
    const char *name; /* The input's. */
    const arith_curve *curve;
    uint32_t power;
    uint32_t ceremony_power;
    bool prepared;                            /* Whether it has the four Lagrange sections. */
    section sections[PTAU_CONTRIBUTIONS + 1]; /* By type. They point into the input. */
} ptau;

/* Checks the header and the sections' lengths, but no point. Allocates nothing. */
snarkplug_status ptau_read(ptau *file, const input_file *input, snarkplug_error *error);

/* For the types from PTAU_TAU_G1 to PTAU_BETA_G2: the section's group, its count of points, and
 * its content in words. */
const arith_group *ptau_group(const ptau *file, uint32_t type);
uint64_t ptau_points(const ptau *file, uint32_t type);
const char *ptau_content(uint32_t type);

#endif
