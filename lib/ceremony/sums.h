/* Weighted sums of arrays of points, by the plugin's MSM. That entry has kernels of its own, apart
 * from those whose results the sums check, and every plugin of the ABI has it. */
#ifndef LIB_CEREMONY_SUMS_H
#define LIB_CEREMONY_SUMS_H

#include "lib/ceremony/arrays.h"
#include "lib/ceremony/weights.h"

/* Adds the sum of w_(first_weight + i) * array[i] to `total`, on one worker.
 *
 * In: the points are in their group. */
snarkplug_status array_add_sum(step_worker *w, const point_array *array, const weights *sequence,
                               uint64_t first_weight, arith_point *total, snarkplug_error *error);

/* Where an array comes from, which decides how it is checked before it is summed. */
typedef enum { POINTS_CHECKED, POINTS_FOREIGN, POINTS_COMPUTED } point_origin;

typedef struct weighted_sum {
    point_array array;
    point_origin origin;
    weights weights; /* With no `fill`, the points are only checked. */
    arith_point total;
} weighted_sum;

/* Several sums, whose batches are the jobs of one phase. */
typedef struct sum_list {
    weighted_sum *sums;
    size_t count;
    pthread_mutex_t lock;  /* Guards the totals. */
    atomic_bool off_curve; /* Whether a computed point is; the totals then mean nothing. */
} sum_list;

/* `storage` has room for every sum that will be added. */
static inline sum_list sum_list_in(weighted_sum *storage)
{
    return (sum_list){.sums = storage, .lock = PTHREAD_MUTEX_INITIALIZER};
}

/* Appends a sum, and gives the place where its total will be. */
const arith_point *sum_list_add(sum_list *list, point_array array, point_origin origin,
                                weights sequence);

/* Its part of the step's progress. */
uint64_t sum_list_cost(const sum_list *list);

step_jobs sum_list_jobs(const step *s, sum_list *list);

#endif
