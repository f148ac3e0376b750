/* Checks of many points for range, curve and subgroup. */
#ifndef PLUGIN_CPU_POINTS_CHECK_H
#define PLUGIN_CPU_POINTS_CHECK_H

#include "plugin/cpu/points/batch.h"
#include "plugin/cpu/progress.h"

/* How many points from the start are in range and on the curve. */
size_t count_on_curve(const arith_group *group, const uint8_t *points, size_t count);

/* The position of the first bad point, or `count` where there is none.
 *
 * In: the batch is empty, and holds `count` multiplications. */
size_t batch_first_bad(point_batch *b, const uint8_t *points, size_t count);

/* The same on all threads, with SPLUG_NO_INDEX for none. A long array goes through screen.h first.
 * Each point counts at most 1 as progress. */
splug_status find_bad_point(cpu_context *context, const arith_group *group, const void *points,
                            uint64_t count, cpu_progress *progress, uint64_t *first_bad,
                            splug_error *error);

#endif
