/* Arrays of points in files, and how they are checked. */
#ifndef LIB_CEREMONY_ARRAYS_H
#define LIB_CEREMONY_ARRAYS_H

#include "arith/point.h"
#include "lib/ceremony/worker.h"
#include "lib/formats/ptau.h"
#include "lib/formats/zkey.h"

typedef struct point_array {
    const arith_group *group;
    const uint8_t *points;
    uint64_t count;
    /* For messages: point i is number first + i * spacing of this section of this file. */
    const char *file;
    uint32_t type;
    const char *what;
    uint64_t first, spacing;
} point_array;

/* A whole section. Those of a .ptau are 2 to 6. */
point_array ptau_array(const ptau *file, uint32_t type);
point_array zkey_array(const zkey *key, const point_section *s);

/* One level of the Lagrange section that belongs to section `type`. */
point_array ptau_level_array(const ptau *file, uint32_t type, uint32_t level);

/* At most `count` points from point `first` on. */
point_array array_slice(point_array array, uint64_t first, uint64_t count);

static inline const uint8_t *array_point(const point_array *array, uint64_t i)
{
    return array->points + i * array->group->point_bytes;
}

/* Moves an array of at most a batch into the worker's own memory, in place of the one before. There
 * its points stay as they were checked, whatever happens to their file. */
snarkplug_status array_copy(step_worker *w, point_array *array, snarkplug_error *error);

/* Refuses the first point that is not in its group, by file, section and index:
 * SNARKPLUG_BAD_INPUT. This is for points that come from someone else. */
snarkplug_status array_check(step_worker *w, const point_array *array, snarkplug_error *error);

/* Translates the answer of a call that had the plugin check `array`, as worker_end_call does. */
snarkplug_status array_end_checking_call(step_worker *w, const point_array *array,
                                         splug_status answer, const splug_error *cause,
                                         snarkplug_error *error);

/* Whether every point has reduced coordinates and lies on its curve, by the host's own arithmetic.
 * This is for points that a device computed: a sum would not notice the first fault, and says
 * nothing for certain about points with the second. */
bool array_on_curve(const step *s, const point_array *array);

#endif
