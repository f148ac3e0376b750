/* The extension "points": arithmetic on arrays of points, for setup and ceremonies.
 * The rules of splug.h apply. */
#ifndef SPLUG_POINTS_H
#define SPLUG_POINTS_H

#include "splug.h"

#ifdef __cplusplus
extern "C" {
#endif

#define SPLUG_POINTS_NAME "points"
#define SPLUG_POINTS_VERSION 1u

/* Every entry blocks, and works from and to the caller's memory. Any array may be a file mapping
 * larger than memory: a plugin takes it in pieces that fit its budget, and writes an output in long
 * runs. An array of no elements may be NULL. Calls on different lanes overlap.
 *
 * A bad point has a coordinate that is not below q, or is off the curve, or is outside the
 * prime-order subgroup. Infinity is not bad. Where points are checked, a bad one is
 * SPLUG_BAD_ARGUMENT, with the argument "input" and the first such position as `index`. */

typedef struct splug_points_check_args {
    uint64_t size;
    uint32_t curve;
    uint32_t group;
    const void *input;
    uint64_t count;
    uint64_t flags;             /* 0. */
    splug_progress_fn progress; /* May be NULL. */
    void *progress_user;
} splug_points_check_args;

enum {
    /* Check the input. No multiple of a bad point is ever written, so a forged input cannot reveal
     * anything about a secret scalar. */
    SPLUG_POINTS_CHECK_INPUT = 1
};

/* output[i] = factor * ratio^(first_exponent + i) * scalars[i] * input[i], with 0^0 = 1.
 *
 * The factor, the ratio and the scalars may be secret. However the call ends, the plugin has wiped
 * the memory in which it kept them, and what it derived from them, by the time it returns; a lost
 * device is the one exception. The time that the call takes may depend on them.
 *
 * An element of `scalars` that is not below r is SPLUG_BAD_ARGUMENT, with the argument "scalars"
 * and the first such position as `index`. Where there is also a bad point, either is reported. */
typedef struct splug_points_multiply_args {
    uint64_t size;
    uint32_t curve;
    uint32_t group;
    const void *input;
    void *output; /* It is `input`, or apart from it. It is apart from `scalars`. */
    uint64_t count;
    const void *factor; /* NULL stands for 1, here and in the next two fields. */
    const void *ratio;
    const void *scalars;        /* `count` scalars. */
    uint64_t first_exponent;    /* Lets a caller pass a long array in pieces. */
    uint32_t form;              /* Of `scalars`: SPLUG_PLAIN or SPLUG_MONTGOMERY. */
    uint32_t flags;             /* SPLUG_POINTS_CHECK_INPUT */
    splug_progress_fn progress; /* May be NULL. */
    void *progress_user;
} splug_points_multiply_args;

enum { SPLUG_POINTS_SUBTRACT = 1 /* The term is subtracted, not added. */ };

/* A sparse matrix M in compressed rows, times a vector of points:
 *
 *     (M * input)[i] = the sum of coefficient(k) * input[columns[k]]
 *                      over the entries k from row_starts[i] up to row_starts[i + 1].
 *
 * A row may be empty or unsorted, and may repeat a column. The first start need not be 0, so
 * row_starts + i describes the rows from i on.
 *
 * Entry k has coefficient number j = coefficient_indices[k], which is the plain scalar at
 * coefficients + j * coefficient_stride. So entries can have coefficients in common, and with a
 * stride of 4 those of a .r1cs serve as they lie. Only coefficients that an entry names are read.
 * Plugins are fastest where most coefficients are small, or r less a small number.
 *
 * With all four arrays NULL, M is the identity. */
typedef struct splug_points_term {
    uint64_t size;
    const void *input; /* column_count points, which are not checked. */
    uint64_t column_count;
    const uint64_t *row_starts; /* row_count + 1 values that never fall. NULL: row i is entry i. */
    const uint32_t *columns;    /* NULL: entry k is in column k. */
    const uint32_t *coefficient_indices; /* NULL: entry k has coefficient number k. */
    const void *coefficients;            /* NULL: all are 1, and the indices are not read. */
    uint64_t coefficient_count;
    uint64_t coefficient_stride; /* In bytes, from 1; 0 for packed. */
    uint64_t flags;              /* SPLUG_POINTS_SUBTRACT */
} splug_points_term;

/* output = addend + the sum over the terms of M * input. The matrices count as public: they are not
 * wiped.
 *
 * An entry whose column is not below column_count, whose coefficient's number is not below
 * coefficient_count, or whose coefficient is not below r, is SPLUG_BAD_ARGUMENT. The argument is
 * "columns", "coefficient_indices" or "coefficients", `item` is the term, and `index` is k. Of
 * several such entries, any one is reported. */
typedef struct splug_points_product_args {
    uint64_t size;
    uint32_t curve;
    uint32_t group;
    const splug_points_term *terms;
    uint64_t term_count;
    const void *addend; /* row_count points, or NULL for infinity. */
    void *output;       /* row_count points. It may be `addend`, and is apart from all else. */
    uint64_t row_count;
    uint64_t flags;             /* 0. */
    splug_progress_fn progress; /* May be NULL. */
    void *progress_user;
} splug_points_product_args;

typedef struct splug_points_table {
    uint64_t size;
    splug_status (*check)(splug_lane *lane, const splug_points_check_args *args,
                          splug_error *error);
    splug_status (*multiply)(splug_lane *lane, const splug_points_multiply_args *args,
                             splug_error *error);
    splug_status (*product)(splug_lane *lane, const splug_points_product_args *args,
                            splug_error *error);
} splug_points_table;

#ifdef __cplusplus
}
#endif

#endif
