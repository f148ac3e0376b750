/* The group law, right for every pair of points. */
#ifndef REFERENCE_POINT_H
#define REFERENCE_POINT_H

#include "reference/curves.h"

/* Jacobian: the point (x / z^2, y / z^3), or infinity where z is 0, as in zeroed memory. */
typedef struct point {
    element x, y, z;
} point;

#define POINT_AT_INFINITY ((point){ZERO, ZERO, ZERO})

point point_negate(const group *g, point p);
point point_double(const group *g, point p);
point point_add(const group *g, point p, point q);
point point_subtract(const group *g, point p, point q);
point point_multiply(const group *g, point p, residue factor);

/* Point `index` of an array in the ABI's encoding. */
point point_get(const group *g, const void *points, uint64_t index);
void point_set(const group *g, void *points, uint64_t index, point p);

/* Whether it has reduced coordinates and lies on the curve and in the subgroup. */
bool point_is_valid(const group *g, const void *points, uint64_t index);

#endif
