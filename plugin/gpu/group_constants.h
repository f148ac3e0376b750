/* What the kernels that multiply points need to know of a group. */
#ifndef PLUGIN_GPU_GROUP_CONSTANTS_H
#define PLUGIN_GPU_GROUP_CONSTANTS_H

#include "arith/curve.h"
#include "kernels/multiples.h"

void fill_group_constants(group_constants *constants, const arith_group *group);

#endif
