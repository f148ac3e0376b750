/* The extension "poly": polynomial arithmetic on vectors of scalars.
 * The rules of splug.h apply. */
#ifndef SPLUG_POLY_H
#define SPLUG_POLY_H

#include "splug.h"

#ifdef __cplusplus
extern "C" {
#endif

#define SPLUG_POLY_NAME "poly"
#define SPLUG_POLY_VERSION 1u

/* Every entry queues. All vectors of a call are of one curve. Offsets count scalars.
 *
 * A domain is the n = 2^log2_size points shift * root^i. The root has order exactly n; NULL stands
 * for g^((r - 1) / n), with g the field's least non-residue, as in snarkjs. The shift is not zero;
 * NULL stands for 1. */

/* Forward: from coefficients to values on the domain. Inverse: back, 1/n included. `batch`
 * transforms lie one after another. The output range is the input range, or apart from it. */
typedef struct splug_ntt_args {
    uint64_t size;
    const splug_vector *input;
    uint64_t input_offset;
    splug_vector *output;
    uint64_t output_offset;
    uint64_t batch; /* 0 does nothing. */
    const void *root;
    const void *shift;
    uint32_t log2_size;
    uint32_t direction;
    uint32_t input_order; /* SPLUG_NATURAL or SPLUG_BIT_REVERSED. */
    uint32_t output_order;
} splug_ntt_args;

/* How a polynomial is given, in natural order. */
enum { SPLUG_COEFFICIENTS = 0, SPLUG_EVALUATIONS = 1 };

typedef struct splug_factor {
    uint64_t size;
    const splug_vector *vector;
    uint64_t offset;
    uint64_t count; /* At most n coefficients, or exactly n evaluations. */
    uint32_t basis;
    uint32_t flags; /* 0. */
} splug_factor;

/* The product of the factors modulo x^n - shift^n, which is the whole product where its degree is
 * below n. No factors give 1. The output takes n scalars and may overlap the factors. */
typedef struct splug_polymul_args {
    uint64_t size;
    const splug_factor *factors;
    uint64_t factor_count;
    splug_vector *output;
    uint64_t output_offset;
    const void *root;
    const void *shift;
    uint32_t log2_size;
    uint32_t output_basis;
} splug_polymul_args;

typedef struct splug_rotated_term {
    uint64_t size;
    const splug_vector *vector;
    uint64_t offset;
    const void *coefficient; /* NULL stands for 1. */
    int64_t rotation;
} splug_rotated_term;

/* output[i] = the sum over terms of coefficient * vector[offset + (i + rotation) mod count], for i
 * below count, which is any number. The output range is apart from every term's. */
typedef struct splug_combine_args {
    uint64_t size;
    const splug_rotated_term *terms;
    uint64_t term_count;
    splug_vector *output;
    uint64_t output_offset;
    uint64_t count;
} splug_combine_args;

enum {
    SPLUG_EACH_ADD = 1,            /* a + b */
    SPLUG_EACH_SUBTRACT = 2,       /* a - b */
    SPLUG_EACH_MULTIPLY = 3,       /* a * b */
    SPLUG_EACH_SCALE = 4,          /* a * factor */
    SPLUG_EACH_TO_MONTGOMERY = 5,  /* a * 2^256 */
    SPLUG_EACH_FROM_MONTGOMERY = 6 /* a / 2^256 */
};

/* The output range is an input range, or apart from it. */
typedef struct splug_elementwise_args {
    uint64_t size;
    const splug_vector *a;
    uint64_t a_offset;
    const splug_vector *b; /* NULL where unused, like `factor`. */
    uint64_t b_offset;
    splug_vector *output;
    uint64_t output_offset;
    uint64_t count;
    const void *factor;
    uint32_t operation;
    uint32_t flags; /* 0. */
} splug_elementwise_args;

typedef struct splug_poly_table {
    uint64_t size;
    splug_status (*ntt)(splug_lane *lane, const splug_ntt_args *args, splug_error *error);
    splug_status (*polymul)(splug_lane *lane, const splug_polymul_args *args, splug_error *error);
    splug_status (*combine)(splug_lane *lane, const splug_combine_args *args, splug_error *error);
    splug_status (*elementwise)(splug_lane *lane, const splug_elementwise_args *args,
                                splug_error *error);
} splug_poly_table;

#ifdef __cplusplus
}
#endif

#endif
