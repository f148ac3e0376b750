/* The curves, worked out on first use from the few numbers that define them. */
#ifndef REFERENCE_CURVES_H
#define REFERENCE_CURVES_H

#include "reference/field.h"

/* The points of y^2 = x^3 + b. Those of order r are the subgroup. */
typedef struct group {
    field coordinates;
    element b;
    residue r;
} group;

/* By the ABI's identifiers, which must be known ones. */
const field *scalar_field(uint32_t curve);
const group *group_of(uint32_t curve, uint32_t group_id);

#endif
