/* Points of G1 or G2 of a curve chosen at run time.
 *
 * "Bytes" are the ABI's affine points, and a scalar is 32 plain bytes; both may lie at any
 * alignment. Coordinates are below q. Every function is right for infinity and for equal or
 * opposite operands, and a result may be any operand of its type. Points off the curve give an
 * unspecified result, never a fault. Running time depends on the operands. */
#ifndef ARITH_POINT_H
#define ARITH_POINT_H

#include "arith/curve.h"

/* Jacobian: the point (x / z^2, y / z^3), or infinity where z is 0, as in a zeroed struct. */
typedef struct arith_point {
    uint64_t x[MAX_WORDS];
    uint64_t y[MAX_WORDS];
    uint64_t z[MAX_WORDS];
} arith_point;

/* The most bytes that a point of any group takes. */
enum { MAX_POINT_BYTES = 2 * 8 * MAX_WORDS };

/* ---- The group law ---------------------------------------------------------------------- */

void point_set_infinity(arith_point *r);
bool point_is_infinity(const arith_group *g, const arith_point *p);
bool affine_is_infinity(const arith_group *g, const arith_affine *p);
bool point_equal(const arith_group *g, const arith_point *p, const arith_point *q);

void point_negate(const arith_group *g, arith_point *r, const arith_point *p);
void affine_negate(const arith_group *g, arith_affine *r, const arith_affine *p);
void point_double(const arith_group *g, arith_point *r, const arith_point *p);
void point_add(const arith_group *g, arith_point *r, const arith_point *p, const arith_point *q);
void point_add_affine(const arith_group *g, arith_point *r, const arith_point *p,
                      const arith_affine *q);

/* The group's endomorphism; see arith_endomorphism. */
void point_endomorphism(const arith_group *g, arith_point *r, const arith_point *p);
void affine_endomorphism(const arith_group *g, arith_affine *r, const arith_affine *p);

/* ---- Forms ------------------------------------------------------------------------------ */

void affine_from_bytes(const arith_group *g, arith_affine *r, const void *bytes);
void affine_to_bytes(const arith_group *g, void *bytes, const arith_affine *p);
void point_from_affine(const arith_group *g, arith_point *r, const arith_affine *p);
void point_from_bytes(const arith_group *g, arith_point *r, const void *bytes);

/* From X, Y, ZZ and ZZZ, packed, in Montgomery form and at any alignment: the point (X / ZZ,
 * Y / ZZZ), or infinity where ZZ is 0 modulo q. The four need not be below q. */
void point_from_xyzz(const arith_group *g, arith_point *r, const void *bytes);

/* Each of these two costs an inversion. */
void point_to_affine(const arith_group *g, arith_affine *r, const arith_point *p);
void point_to_bytes(const arith_group *g, void *bytes, const arith_point *p);

/* ---- Batches, which share inversions and allocate nothing ------------------------------- */

void points_to_affine(const arith_group *g, arith_affine *r, const arith_point *p, size_t count);
void points_to_bytes(const arith_group *g, void *bytes, const arith_point *p, size_t count);

/* sums[i] = left[i] + right[i], all in bytes. `right_stride` is the group's point_bytes, or 0 to
 * add one point to all. `sums` may be `left`, or `right` where that has a stride. */
void points_add_bytes(const arith_group *g, void *sums, const void *left, const void *right,
                      size_t right_stride, size_t count);

/* ---- Multiples -------------------------------------------------------------------------- */

/* scalar * p by the endomorphism, so p must be in the subgroup. The scalar need not be below r,
 * and what was derived from it is wiped. */
void point_mul(const arith_group *g, arith_point *r, const arith_point *p, const void *scalar);

/* The sum of scalars[i] * points[i], for packed bytes and on the terms of point_mul. The terms
 * share their doublings. It suits the public inputs of a proof, not a key's millions of bases. */
void point_sum_of_multiples(const arith_group *g, arith_point *r, const void *points,
                            const void *scalars, size_t count);

/* factor * p for any point of the curve, where the factor is a plain number of `limbs` limbs. */
void point_mul_limbs(const arith_group *g, arith_point *r, const arith_point *p,
                     const uint64_t *factor, size_t limbs);

/* Multiples of one point of the subgroup, with which a product needs no doubling. A table takes a
 * few milliseconds to make, and pays from about ten products on. */
typedef struct point_table point_table;

/* NULL when memory runs out. Threads may share the table. */
point_table *point_table_create(const arith_group *g, const arith_point *base);
void point_table_free(point_table *table);

/* scalar * base, on the terms of point_mul. */
void point_table_mul(const point_table *table, arith_point *r, const void *scalar);

/* ---- Checks ----------------------------------------------------------------------------- */

/* Whether y^2 = x^3 + b. Infinity passes this check and the next. */
bool affine_on_curve(const arith_group *g, const arith_affine *p);

/* Whether the curve has points outside the subgroup. */
bool group_has_cofactor(const arith_group *g);

/* Whether r * p is infinity.
 *
 * In: p is on the curve. */
bool point_in_subgroup(const arith_group *g, const arith_point *p);

typedef enum point_verdict {
    POINT_VALID,
    POINT_OUT_OF_RANGE, /* A coordinate is not below q. */
    POINT_OFF_CURVE,
    POINT_OUTSIDE_SUBGROUP
} point_verdict;

/* Judges any bytes. Infinity is valid. */
point_verdict point_check_bytes(const arith_group *g, const void *bytes);

/* The same, but for the test of the subgroup. */
point_verdict point_check_curve(const arith_group *g, const void *bytes);

/* The same without the check of the subgroup, which costs a hundred times more. */
point_verdict point_check_curve_bytes(const arith_group *g, const void *bytes);

/* The end of a sentence about a point, such as "is not on the curve". */
const char *point_verdict_text(point_verdict verdict);

#endif
