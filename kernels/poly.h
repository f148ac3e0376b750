/* The kernels of the ABI's `poly` extension: single NTTs, reordering, and elementwise
 * arithmetic. All vectors hold plain scalars. transform.h describes the NTT's stages and passes. */
#ifndef KERNELS_POLY_H
#define KERNELS_POLY_H

enum { POLY_THREADS = 256, COMBINE_TERMS = 16 };

/* Whether a pass multiplies by `weights`: not at all, before its stages or after them. */
enum { WEIGH_NEVER, WEIGH_BEFORE, WEIGH_AFTER };

/* Multiplies coefficient i by factor * g^i. That moves a polynomial to or from a coset, and
 * gives an inverse transform its 1 / n.
 *
 * `powers` is a twiddle table whose root is g, and its last stage holds g^j for j below n / 2.
 * So factors[0] is the factor for the lower half of the coefficients, and factors[1] = factor *
 * g^(n / 2) is that for the upper half. Both are in Montgomery form. */
typedef struct weights {
    uint64_t powers; /* 0 where g is 1. */
    uint32_t factors[2][8];
    uint32_t when;     /* WEIGH_ */
    uint32_t reversed; /* Whether the coefficients lie in bit-reversed order. */
} weights;

/* One pass of a batch of transforms that lie one after another. */
typedef struct ntt_args {
    uint64_t input, output;
    uint64_t twiddles;
    weights weigh;
    pass_shape shape;
    uint32_t down;
    uint32_t log2_size;
    uint32_t count; /* Over the whole batch. */
} ntt_args;

/* Between natural and bit-reversed order, in place or not. */
typedef struct reorder_args {
    uint64_t input, output;
    uint32_t log2_size;
    uint32_t count;
} reorder_args;

enum { EACH_ADD, EACH_SUBTRACT, EACH_MULTIPLY, EACH_SET_ONE };

/* output[i] = a[i] + b[i], a[i] - b[i], a[i] * b[i] or 1. */
typedef struct each_args {
    uint64_t a, b, output;
    uint32_t operation; /* EACH_ */
    uint32_t count;
} each_args;

typedef struct combine_term {
    uint64_t input;
    uint32_t coefficient[8]; /* In Montgomery form. */
    uint32_t rotation;       /* Below the count. */
    uint32_t is_one;
} combine_term;

/* output[i] = sum over the terms of coefficient * input[(i + rotation) mod count]. */
typedef struct combine_args {
    combine_term terms[COMBINE_TERMS];
    uint64_t output;
    uint32_t term_count;
    uint32_t count;
    uint32_t continues; /* Whether the output holds the sum of earlier terms. */
} combine_args;

#endif
