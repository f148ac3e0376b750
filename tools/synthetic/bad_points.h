/* Points that a check of its input must refuse. */
#ifndef TOOLS_SYNTHETIC_BAD_POINTS_H
#define TOOLS_SYNTHETIC_BAD_POINTS_H

#include "arith/point.h"

/* Gives a finite point of the subgroup, in the ABI's bytes, exactly this fault. For
 * POINT_OUTSIDE_SUBGROUP the curve must have other points: all groups but BN254's G1 do. */
void spoil_point(const arith_group *g, void *bytes, point_verdict fault);

/* The fault that takes the most work to find, of those that a point of the group can have. */
static inline point_verdict subtlest_fault(const arith_group *g)
{
    return group_has_cofactor(g) ? POINT_OUTSIDE_SUBGROUP : POINT_OFF_CURVE;
}

#endif
