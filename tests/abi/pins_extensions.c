/* The pins of the extensions. */
#include "tests/abi/pins.h"

#include <splug_estimate.h>
#include <splug_poly.h>
#include <splug_precompile.h>
#include <splug_profile.h>
#include <splug_word_ntt.h>

PIN(SPLUG_COEFFICIENTS == 0 && SPLUG_EVALUATIONS == 1);
PIN(SPLUG_EACH_ADD == 1 && SPLUG_EACH_SUBTRACT == 2 && SPLUG_EACH_MULTIPLY == 3 &&
    SPLUG_EACH_SCALE == 4 && SPLUG_EACH_TO_MONTGOMERY == 5 && SPLUG_EACH_FROM_MONTGOMERY == 6);
PIN(SPLUG_CYCLIC == 0 && SPLUG_NEGACYCLIC == 1);
PIN(SPLUG_ESTIMATE_VERSION == 1 && SPLUG_POLY_VERSION == 1 && SPLUG_PRECOMPILE_VERSION == 1 &&
    SPLUG_PROFILE_VERSION == 1 && SPLUG_WORD_NTT_VERSION == 1);

LAYOUT(splug_estimate_args, AT(size, 0, 8) && AT(bases, 8, 8) && AT(matrix_rows, 16, 8) &&
                                AT(matrix_entries, 24, 8) && AT(vector_scalars, 32, 8) &&
                                AT(log2_domain, 40, 4) && AT(lanes, 44, 4))

LAYOUT(splug_estimate, AT(size, 0, 8) && AT(least, 8, 8) && AT(preferred, 16, 8) && AT(host, 24, 8))

LAYOUT(splug_estimate_table, AT(size, 0, 8) && AT(estimate, 8, 8))

LAYOUT(splug_ntt_args, AT(size, 0, 8) && AT(input, 8, 8) && AT(input_offset, 16, 8) &&
                           AT(output, 24, 8) && AT(output_offset, 32, 8) && AT(batch, 40, 8) &&
                           AT(root, 48, 8) && AT(shift, 56, 8) && AT(log2_size, 64, 4) &&
                           AT(direction, 68, 4) && AT(input_order, 72, 4) &&
                           AT(output_order, 76, 4))

LAYOUT(splug_factor, AT(size, 0, 8) && AT(vector, 8, 8) && AT(offset, 16, 8) && AT(count, 24, 8) &&
                         AT(basis, 32, 4) && AT(flags, 36, 4))

LAYOUT(splug_polymul_args, AT(size, 0, 8) && AT(factors, 8, 8) && AT(factor_count, 16, 8) &&
                               AT(output, 24, 8) && AT(output_offset, 32, 8) && AT(root, 40, 8) &&
                               AT(shift, 48, 8) && AT(log2_size, 56, 4) && AT(output_basis, 60, 4))

LAYOUT(splug_rotated_term, AT(size, 0, 8) && AT(vector, 8, 8) && AT(offset, 16, 8) &&
                               AT(coefficient, 24, 8) && AT(rotation, 32, 8))

LAYOUT(splug_combine_args, AT(size, 0, 8) && AT(terms, 8, 8) && AT(term_count, 16, 8) &&
                               AT(output, 24, 8) && AT(output_offset, 32, 8) && AT(count, 40, 8))

LAYOUT(splug_elementwise_args, AT(size, 0, 8) && AT(a, 8, 8) && AT(a_offset, 16, 8) &&
                                   AT(b, 24, 8) && AT(b_offset, 32, 8) && AT(output, 40, 8) &&
                                   AT(output_offset, 48, 8) && AT(count, 56, 8) &&
                                   AT(factor, 64, 8) && AT(operation, 72, 4) && AT(flags, 76, 4))

LAYOUT(splug_poly_table, AT(size, 0, 8) && AT(ntt, 8, 8) && AT(polymul, 16, 8) &&
                             AT(combine, 24, 8) && AT(elementwise, 32, 8))

LAYOUT(splug_precompile_args, AT(size, 0, 8) && AT(architecture, 8, 8) && AT(folder, 16, 8) &&
                                  AT(curves, 24, 8) && AT(log, 32, 8) && AT(log_user, 40, 8))

LAYOUT(splug_precompile_table, AT(size, 0, 8) && AT(precompile, 8, 8))

LAYOUT(splug_stage, AT(size, 0, 8) && AT(name, 8, 32) && AT(nanoseconds, 40, 8))

LAYOUT(splug_profile_table, AT(size, 0, 8) && AT(start, 8, 8) && AT(stop, 16, 8))

LAYOUT(splug_word_plan_args, AT(size, 0, 8) && AT(modulus, 8, 8) && AT(root, 16, 8) &&
                                 AT(type, 24, 4) && AT(log2_size, 28, 4) && AT(wrap, 32, 4) &&
                                 AT(order, 36, 4))

LAYOUT(splug_word_plan_info,
       AT(size, 0, 8) && AT(root, 8, 8) && AT(inverse_size, 16, 8) && AT(workspace_bytes, 24, 8))

LAYOUT(splug_word_transform_args, AT(size, 0, 8) && AT(plan, 8, 8) && AT(vector, 16, 8) &&
                                      AT(offset, 24, 8) && AT(batch, 32, 8) &&
                                      AT(direction, 40, 4) && AT(flags, 44, 4))

LAYOUT(splug_word_multiply_args,
       AT(size, 0, 8) && AT(plan, 8, 8) && AT(a, 16, 8) && AT(a_offset, 24, 8) && AT(b, 32, 8) &&
           AT(b_offset, 40, 8) && AT(output, 48, 8) && AT(output_offset, 56, 8) && AT(count, 64, 8))

LAYOUT(splug_word_ntt_table, AT(size, 0, 8) && AT(plan_describe, 8, 8) && AT(plan_create, 16, 8) &&
                                 AT(plan_free, 24, 8) && AT(transform, 32, 8) &&
                                 AT(multiply, 40, 8))
