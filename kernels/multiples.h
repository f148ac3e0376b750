/* What the host must know of multiples.cuh, the point arithmetic that the group FFT and the
 * extension "points" have in common. */
#ifndef KERNELS_MULTIPLES_H
#define KERNELS_MULTIPLES_H

enum {
    POINT_THREADS = 128, /* In a block. */
    STORE_POINTS = 16,   /* For each inversion. More take fewer products, but longer. */
    TABLE_POINTS = 16,   /* Affine points of scratch for each multiplication. */
    PART_LIMBS = 5,      /* A part of a scalar, in two's complement. */
    COORDINATE_LIMBS = 24
};

/* The curve's b, and the endomorphism as arith/curve.h describes it. */
typedef struct group_constants {
    uint32_t b[COORDINATE_LIMBS];
    uint32_t x_factor[COORDINATE_LIMBS];
    uint32_t y_factor[COORDINATE_LIMBS];
    uint32_t x_factor_norm[COORDINATE_LIMBS / 2];
    uint32_t basis[4][4][4];
    uint32_t rounding[4][10];
    /* Parts a_j for which the sum of a_j phi^j(P) is infinity only if P is in the subgroup. */
    uint32_t annihilator[4][PART_LIMBS];
} group_constants;

#endif
