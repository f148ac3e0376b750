/* The tables of kernels, by path. points.c and scalars.c are compiled once for each of these
 * names. */
#include "plugin/cpu/kernels/kernels.h"

extern const scalar_kernels scalars_portable_4, scalars_adx_4, scalars_ifma_4;
extern const point_kernels points_portable_4, points_adx_4, points_ifma_4;
extern const point_kernels points_portable_6, points_adx_6, points_ifma_6;

static const path_kernels paths[ARITH_PATHS] = {
    [ARITH_PORTABLE] = {&scalars_portable_4, {&points_portable_4, &points_portable_6}},
#ifdef __x86_64__
    [ARITH_ADX] = {&scalars_adx_4, {&points_adx_4, &points_adx_6}},
    [ARITH_IFMA] = {&scalars_ifma_4, {&points_ifma_4, &points_ifma_6}},
#endif
};

const path_kernels *kernels_of_path(arith_path path)
{
    return &paths[path];
}
