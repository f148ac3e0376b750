/* The pins of the extension "points". */
#include "tests/abi/pins.h"

#include <splug_points.h>

PIN(SPLUG_POINTS_VERSION == 1 && SPLUG_POINTS_CHECK_INPUT == 1 && SPLUG_POINTS_SUBTRACT == 1);

LAYOUT(splug_points_check_args, AT(size, 0, 8) && AT(curve, 8, 4) && AT(group, 12, 4) &&
                                    AT(input, 16, 8) && AT(count, 24, 8) && AT(flags, 32, 8) &&
                                    AT(progress, 40, 8) && AT(progress_user, 48, 8))

LAYOUT(splug_points_multiply_args,
       AT(size, 0, 8) && AT(curve, 8, 4) && AT(group, 12, 4) && AT(input, 16, 8) &&
           AT(output, 24, 8) && AT(count, 32, 8) && AT(factor, 40, 8) && AT(ratio, 48, 8) &&
           AT(scalars, 56, 8) && AT(first_exponent, 64, 8) && AT(form, 72, 4) && AT(flags, 76, 4) &&
           AT(progress, 80, 8) && AT(progress_user, 88, 8))

LAYOUT(splug_points_term,
       AT(size, 0, 8) && AT(input, 8, 8) && AT(column_count, 16, 8) && AT(row_starts, 24, 8) &&
           AT(columns, 32, 8) && AT(coefficient_indices, 40, 8) && AT(coefficients, 48, 8) &&
           AT(coefficient_count, 56, 8) && AT(coefficient_stride, 64, 8) && AT(flags, 72, 8))

LAYOUT(splug_points_product_args, AT(size, 0, 8) && AT(curve, 8, 4) && AT(group, 12, 4) &&
                                      AT(terms, 16, 8) && AT(term_count, 24, 8) &&
                                      AT(addend, 32, 8) && AT(output, 40, 8) &&
                                      AT(row_count, 48, 8) && AT(flags, 56, 8) &&
                                      AT(progress, 64, 8) && AT(progress_user, 72, 8))

LAYOUT(splug_points_table,
       AT(size, 0, 8) && AT(check, 8, 8) && AT(multiply, 16, 8) && AT(product, 24, 8))
