/* The curves, by the ABI's identifiers. arith/derive_constants.py makes all their constants. */
#ifndef ARITH_CURVE_H
#define ARITH_CURVE_H

#include "arith/field.h"
#include "arith/path.h"

/* The curves' identifiers run from 1 to this. */
enum { ARITH_CURVES = 3, MAX_SPLIT_PARTS = 4 };

typedef struct arith_curve arith_curve;

/* A point in the form of the ABI, but with each coordinate in an array of its own. */
typedef struct arith_affine {
    uint64_t x[MAX_WORDS];
    uint64_t y[MAX_WORDS];
} arith_affine;

/* The map (x, y) -> (x_factor * conj(x), y_factor * conj(y)), which multiplies the points of the
 * subgroup by `eigenvalue`. In G1 the factors are beta, a cube root of unity, and 1. In G2 the map
 * is psi, and the eigenvalue is q mod r.
 *
 * A scalar k splits as follows, modulo 2^128 and in two's complement:
 *     c_i    = (k * rounding[i] + 2^319) >> 320
 *     part_j = (j == 0 ? k : 0) - sum over i of c_i * basis[i][j] */
typedef struct arith_endomorphism {
    uint64_t x_factor[MAX_WORDS];
    uint64_t y_factor[MAX_WORDS];
    uint64_t eigenvalue[SCALAR_LIMBS]; /* Plain. */
    uint32_t parts;                    /* 2 in G1, 4 in G2. */
    uint32_t part_bits;                /* A part's magnitude is below 2^part_bits: 127 or 64. */
    uint64_t basis[MAX_SPLIT_PARTS][MAX_SPLIT_PARTS][2];
    uint64_t rounding[MAX_SPLIT_PARTS][5];
} arith_endomorphism;

/* The points of y^2 = x^3 + b over `field`. Elements are in Montgomery form. */
typedef struct arith_group {
    const arith_curve *curve;
    const arith_field *field;
    uint32_t id;          /* SPLUG_G1 or SPLUG_G2 */
    uint32_t point_bytes; /* SPLUG_POINT_BYTES */
    uint64_t b[MAX_WORDS];
    arith_affine generator;
    arith_endomorphism endomorphism;
} arith_group;

typedef enum arith_family { ARITH_BN, ARITH_BLS12 } arith_family;

/* Fq12 is Fq2[w] / (w^6 - xi), with xi = xi_real + u. */
typedef struct arith_tower {
    uint32_t xi_real;
    bool twist_divides;               /* G2's b is G1's over xi; else it is G1's times xi. */
    uint64_t frobenius[5][MAX_WORDS]; /* Entry i is xi^((i + 1) * (q - 1) / 6). */
} arith_tower;

struct arith_curve {
    uint32_t id;      /* SPLUG_BN254 and so on. */
    const char *name; /* "bn254", "bls12-381" or "bls12-377" */
    arith_family family;
    uint64_t seed; /* The magnitude of the family's parameter. */
    bool seed_is_negative;
    arith_field fr;
    arith_field fq;
    arith_field fq2;
    uint32_t two_adicity;        /* Of r - 1. */
    uint32_t nonresidue;         /* The least of Fr. */
    uint64_t root[SCALAR_LIMBS]; /* nonresidue^((r - 1) / 2^two_adicity), in Montgomery form. */
    arith_group g1;
    arith_group g2;
    arith_tower tower;
};

/* A curve on the path that arith_path_choose gave at the first call, or NULL for an unknown
 * identifier. Descriptors are static, and any thread may call. */
const arith_curve *arith_curve_get(uint32_t curve);

/* The same on a stated path, which must be supported. */
const arith_curve *arith_curve_on_path(uint32_t curve, arith_path path);

/* The group SPLUG_G1 or SPLUG_G2 of a curve, or NULL where either is unknown or NULL. */
const arith_group *arith_group_of(const arith_curve *curve, uint32_t group);
const arith_group *arith_group_get(uint32_t curve, uint32_t group);

#endif
