/* The extension "poly". A backend that names `poly_table` defines the functions below.
 *
 * They see checked ranges of one curve, which is the output's, and an output of at least one
 * scalar. `root` is never NULL. `shift` is NULL exactly where it is 1. */
#ifndef PLUGIN_COMMON_POLY_H
#define PLUGIN_COMMON_POLY_H

#include <splug_poly.h>

splug_status backend_ntt(splug_lane *lane, const splug_ntt_args *args, splug_error *error);
splug_status backend_polymul(splug_lane *lane, const splug_polymul_args *args, splug_error *error);

/* Rotations arrive reduced, from 0 to count - 1. A coefficient may be NULL. */
splug_status backend_combine(splug_lane *lane, const splug_combine_args *args, splug_error *error);

/* `b` and `factor` are NULL exactly where the operation does not use them. */
splug_status backend_elementwise(splug_lane *lane, const splug_elementwise_args *args,
                                 splug_error *error);

extern const splug_poly_table poly_table;

#endif
