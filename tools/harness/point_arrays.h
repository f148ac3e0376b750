/* Calls of the extension "points" whose results are known, because the logarithms of their inputs
 * are. */
#ifndef TOOLS_HARNESS_POINT_ARRAYS_H
#define TOOLS_HARNESS_POINT_ARRAYS_H

#include "tools/harness/handles.h"

#include <splug_points.h>

/* The subject's table. It skips the scope where there is none. */
const splug_points_table *points_of(scope *t);

typedef struct known_multiples {
    splug_points_multiply_args args;
    const void *wanted;
} known_multiples;

/* Completes a call on the points of these logarithms. `args` has the count, the flags and the
 * multipliers; its scalars are plain, and are converted to its form. */
known_multiples make_multiples(scope *t, const scalar *logs, splug_points_multiply_args args);

/* As in a contribution to the powers of tau: a factor, a ratio, and the check of the input. */
known_multiples make_contribution(scope *t, uint64_t count);

/* Makes the call, and checks its result and its progress reports. */
void expect_multiples(scope *t, const instance *s, const known_multiples *call);

enum { MAX_PRODUCT_TERMS = 4 };

typedef struct known_product {
    splug_points_product_args args;
    splug_points_term *terms;
    scalar *logs; /* Of the output. */
} known_product;

/* A product with no terms yet. `addend_logs` may be NULL. */
known_product begin_product(scope *t, uint64_t row_count, const scalar *addend_logs);

/* Adds a term on the points of these logarithms. Its coefficients are an array of scalars, and are
 * copied to the term's stride. */
void add_term(scope *t, known_product *p, splug_points_term term, const scalar *logs);

/* Random entries in rows of these lengths, with the coefficients picked from the given ones. */
splug_points_term random_term(scope *t, const uint64_t *lengths, uint64_t row_count,
                              uint64_t column_count, const scalar *coefficients,
                              uint64_t coefficient_count);

/* A term as in a setup, with about three entries in a row and a third of all in the first. With
 * SHAPE_SMALL its coefficients are a circuit's: of eight, five are 1 or -1, two are powers of two
 * or other small numbers, and one is full-width. With another shape they are of that shape. */
splug_points_term setup_term(scope *t, uint64_t row_count, uint64_t column_count, shape kind);

/* Makes the call, and checks its result and its progress reports. */
void expect_product(scope *t, const instance *s, const known_product *p);

#endif
