/* Stands in for plugin/cpu/kernels/paths.c: every path gets the emulated IFMA kernels. */
#include "plugin/cpu/kernels/kernels.h"

extern const scalar_kernels scalars_ifma_4;
extern const point_kernels points_ifma_4, points_ifma_6;

const path_kernels *kernels_of_path(arith_path path)
{
    (void)path;
    static const path_kernels emulated = {&scalars_ifma_4, {&points_ifma_4, &points_ifma_6}};
    return &emulated;
}
