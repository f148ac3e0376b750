/* Points with known logarithms, which turn a sum of points into a sum of scalars.
 *
 * Points are the ABI's bytes, at any alignment. `group` is SPLUG_G1 or SPLUG_G2. */
#ifndef TOOLS_SYNTHETIC_POINTS_H
#define TOOLS_SYNTHETIC_POINTS_H

#include "tools/synthetic/scalars.h"

/* log times the generator. */
void point_of_log(const maker *m, uint32_t group, void *point, scalar log);

/* The points whose logarithms are first + i * step. Each costs one affine addition. */
void points_in_progression(const maker *m, uint32_t group, void *points, uint64_t count,
                           scalar first, scalar step);

/* The points of any logarithms, at some twenty additions each. False when out of memory. */
bool points_of_logs(const maker *m, uint32_t group, void *points, const scalar *logs,
                    uint64_t count);

#endif
