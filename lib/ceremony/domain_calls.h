/* A plugin's entries on arrays that have an element for each row of a key's domain, from and to the
 * host's memory. Points are in G1, and nothing here is checked or secret. */
#ifndef LIB_CEREMONY_DOMAIN_CALLS_H
#define LIB_CEREMONY_DOMAIN_CALLS_H

#include "lib/ceremony/row_values.h"
#include "lib/formats/domain.h"

typedef struct domain_worker {
    step_worker *worker;
    const arith_group *group;
    uint32_t log2_size;
    fft_domain domain;
} domain_worker;

/* The step's progress for one call of transform_points. */
uint64_t transform_cost(const arith_group *group, uint32_t log2_size);

/* output[j] = the sum over i of root^(i j) * input[i], or the same with the inverse root. Neither
 * divides by n. The two arrays are apart. */
typedef enum { BY_ROOT, BY_INVERSE_ROOT } transform_root;
snarkplug_status transform_points(const domain_worker *d, transform_root root, uint8_t *output,
                                  const uint8_t *input, snarkplug_error *error);

/* What multiplies point i: factor * ratio^i * scalars[i]. All are plain, and NULL stands for 1. */
typedef struct multipliers {
    const void *factor, *ratio, *scalars;
} multipliers;

/* The first `count` points of `output`, which may be `input`. */
snarkplug_status multiply_points(const domain_worker *d, uint8_t *output, multipliers by,
                                 const uint8_t *input, uint64_t count, snarkplug_error *error);

/* output = addend + the sum of the terms, for `count` points. */
snarkplug_status add_terms(const domain_worker *d, uint8_t *output, const uint8_t *addend,
                           const splug_points_term *terms, size_t term_count, uint64_t count,
                           uint64_t entries, snarkplug_error *error);

/* The entry `quotient` or `derivative` of the values `a` and `b`. `output` may be either. NULL for
 * `b` stands for all ones, which makes the derivative x A'. */
typedef enum { ROWS_QUOTIENT, ROWS_DERIVATIVE } row_operation;
snarkplug_status transform_rows(const domain_worker *d, row_operation operation,
                                plain_scalar *output, plain_scalar *a, plain_scalar *b,
                                snarkplug_error *error);

/* Adds the sum of scalars[i] * points[i] to `total`. */
snarkplug_status add_weighted(const domain_worker *d, arith_point *total, plain_scalar *scalars,
                              const uint8_t *points, uint64_t count, snarkplug_error *error);

#endif
