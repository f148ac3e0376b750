/* The extension "points". A backend that names `points_table` defines the functions below.
 *
 * They see at least one point or row, arrays that overlap only as the ABI allows, a factor and a
 * ratio below r, row starts that never fall, and a coefficient stride that is not 0. The backend
 * checks points, scalars and a matrix's entries while it reads them. */
#ifndef PLUGIN_COMMON_POINTS_H
#define PLUGIN_COMMON_POINTS_H

#include "plugin/common/error.h"

#include <splug_points.h>

splug_status backend_points_check(splug_lane *lane, const splug_points_check_args *args,
                                  splug_error *error);
splug_status backend_points_multiply(splug_lane *lane, const splug_points_multiply_args *args,
                                     splug_error *error);
splug_status backend_points_product(splug_lane *lane, const splug_points_product_args *args,
                                    splug_error *error);

extern const splug_points_table points_table;

/* The first entry of a row, or with row_count the end of the last. */
static inline uint64_t term_row_start(const splug_points_term *term, uint64_t row)
{
    return term->row_starts ? term->row_starts[row] : row;
}

/* Wipes the stack below the caller's frame, where the functions that it called have left their
 * copies of a secret. Those functions must not be inlined into it. */
void wipe_stack(void);

/* The faults in element data. Each gives SPLUG_BAD_ARGUMENT. */
#define FAIL_INPUT_POINT(error, index)                                                             \
    FAIL_ARGUMENT(error, "input", SPLUG_NO_INDEX, index,                                           \
                  "point %" PRIu64 " is off its curve or outside its subgroup", (uint64_t)(index))
#define FAIL_MULTIPLIER(error, index)                                                              \
    FAIL_ARGUMENT(error, "scalars", SPLUG_NO_INDEX, index,                                         \
                  "scalar %" PRIu64 " is not below the group order", (uint64_t)(index))
#define FAIL_ENTRY(error, argument, term, entry, what)                                             \
    FAIL_ARGUMENT(error, argument, term, entry, "entry %" PRIu64 " of term %" PRIu64 " has " what, \
                  (uint64_t)(entry), (uint64_t)(term))
#define FAIL_ENTRY_COLUMN(error, term, entry)                                                      \
    FAIL_ENTRY(error, "columns", term, entry, "a column that is not below column_count")
#define FAIL_ENTRY_INDEX(error, term, entry)                                                       \
    FAIL_ENTRY(error, "coefficient_indices", term, entry,                                          \
               "a coefficient number that is not below coefficient_count")
#define FAIL_ENTRY_COEFFICIENT(error, term, entry)                                                 \
    FAIL_ENTRY(error, "coefficients", term, entry,                                                 \
               "a coefficient that is not below the group order")

#endif
