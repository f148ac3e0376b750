/* A faster test of a long array of points, which finds out that they are good but not which is bad.
 *
 * The subgroup's test costs 70 to 140 additions a point. So a round of the screen deals the points
 * at random into B buckets, for one addition each, and tests only the buckets' sums. A sum of good
 * points is good. A point outside the subgroup has a part T that is not infinity in the quotient of
 * the curve by the subgroup. However the other points fall, at most one of its B choices can cancel
 * all parts, since moving it changes two buckets by T. So a round misses it with a probability of
 * at most 1 / B, whatever the orders of the bad points, and the rounds together with at most
 * 2^-128. The choices come from the system, so no input can be made to suit them. */
#ifndef PLUGIN_CPU_POINTS_SCREEN_H
#define PLUGIN_CPU_POINTS_SCREEN_H

#include "plugin/cpu/context.h"
#include "plugin/cpu/progress.h"

/* With fewer points, the rounds cost about as much as testing each. */
enum { LEAST_SCREENED = 8192 };

/* Returns how many points from the start are good. The rest must be tested one by one: they hold a
 * bad point, or the screen lacked memory or randomness, or was cancelled. The points that it goes
 * through count 1 each as progress.
 *
 * In: `count` is at least LEAST_SCREENED. */
uint64_t screen_points(cpu_context *context, const arith_group *group, const uint8_t *points,
                       uint64_t count, cpu_progress *progress);

#endif
