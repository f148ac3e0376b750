/* What the group FFT's kernels need to know of a group. */
#ifndef PLUGIN_GPU_GROUP_FFT_CONSTANTS_H
#define PLUGIN_GPU_GROUP_FFT_CONSTANTS_H

#include "arith/curve.h"
#include "kernels/group_fft.h"

void fill_fft_constants(fft_constants *constants, const arith_group *group);

/* Whether the curve has points outside the subgroup. */
bool has_cofactor(const arith_group *group);

#endif
