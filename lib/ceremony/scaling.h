/* Multiplying arrays of points by a progression of scalars, which may be secret. The input is
 * checked first, and the result afterwards. */
#ifndef LIB_CEREMONY_SCALING_H
#define LIB_CEREMONY_SCALING_H

#include "lib/ceremony/sums.h"

/* output[i] = factors_i * input[i]. The two arrays are apart. */
typedef struct scaling {
    point_array input;
    uint8_t *output;
    progression factors;
} scaling;

/* Their batches are the jobs of one phase, in the order of the arrays. */
typedef struct scaling_list {
    const scaling *scalings;
    size_t count;
} scaling_list;

/* The part of the step's progress that one array takes. */
uint64_t scaling_cost(const point_array *input);

step_jobs scaling_jobs(const step *s, scaling_list *list);

#endif
