/* The curves, by the ABI's identifiers, and the notation that all of arith/ uses.
 *
 * A curve is y^2 = x^3 + b over the prime field Fq. G1 is its subgroup of prime order r, and
 * scalars lie in Fr. G2 is the subgroup of order r on a sextic twist of the curve, over Fq2.
 * Both primes are polynomials in one number, the seed x:
 *
 *     BN       r = 36x^4 + 36x^3 + 18x^2 + 6x + 1      q = r + 6x^2
 *     BLS12    r = x^4 - x^2 + 1                       q = (x - 1)^2 r / 3 + x
 *
 * arith/derive_constants.py makes every constant below. Each layer of arith/ builds on those
 * before it: limbs.h (carry chains), fp.h and fp2.h (inline field arithmetic), field.h (the same
 * for a field chosen at run time), scalar.h and point.h (the groups), and fq6.h, fq12.h,
 * tower_kernels.h and pairing.h. */
#ifndef ARITH_CURVE_H
#define ARITH_CURVE_H

#include "arith/curve_count.h"
#include "arith/field.h"
#include "arith/path.h"

/* The most parts into which an endomorphism splits a scalar. */
enum { MAX_SPLIT_PARTS = 4 };

typedef struct arith_curve arith_curve;

/* A point in the form of the ABI, but with each coordinate in an array of its own. */
typedef struct arith_affine {
    uint64_t x[MAX_WORDS];
    uint64_t y[MAX_WORDS];
} arith_affine;

/* A cheap map that multiplies the points of the subgroup by a known scalar lambda, its
 * eigenvalue:
 *
 *     (x, y) -> (x_factor conj(x), y_factor conj(y))
 *
 * In G1 it is phi(x, y) = (beta x, y), where beta and lambda are cube roots of unity in Fq and
 * Fr. In G2 it is psi, which carries a point from the twist to the curve, raises its coordinates
 * to the power q and carries it back; lambda is q mod r.
 *
 * The map shortens multiplications (the GLV method): a scalar k is split into short parts k_j
 * with k = sum of k_j lambda^j mod r, and then k P is the sum of k_j map^j(P). scalar_split in
 * scalar.c explains `basis` and `rounding`. */
typedef struct arith_endomorphism {
    uint64_t x_factor[MAX_WORDS];
    uint64_t y_factor[MAX_WORDS];
    uint64_t eigenvalue[SCALAR_LIMBS]; /* Plain. */
    uint32_t parts;                    /* 2 in G1, 4 in G2. */
    uint32_t part_bits;                /* A part's magnitude is below 2^part_bits: 127 or 64. */
    uint64_t basis[MAX_SPLIT_PARTS][MAX_SPLIT_PARTS][2]; /* In 128-bit two's complement. */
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

/* The tower of fields in which pairings take their values, with xi = xi_real + u:
 *
 *     Fq6 = Fq2[v] / (v^3 - xi)        Fq12 = Fq6[w] / (w^2 - v), so that w^6 = xi
 *
 * The twist is y^2 = x^3 + b / xi where it divides (a D-type twist), and otherwise y^2 = x^3 + b
 * xi (an M-type twist). */
typedef struct arith_tower {
    uint32_t xi_real;
    bool twist_divides;               /* D-type, not M-type. */
    uint64_t frobenius[5][MAX_WORDS]; /* Entry i is xi^((i + 1) * (q - 1) / 6). */
} arith_tower;

struct arith_curve {
    uint32_t id;      /* SPLUG_BN254 and so on. */
    const char *name; /* "bn254", "bls12-381" or "bls12-377" */
    arith_path path;
    arith_family family;
    uint64_t seed; /* The magnitude of x. */
    bool seed_is_negative;
    arith_field fr;
    arith_field fq;
    arith_field fq2;
    uint32_t two_adicity;        /* The largest s for which 2^s divides r - 1. */
    uint32_t nonresidue;         /* The least number that is not a square in Fr. */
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
