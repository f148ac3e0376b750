/* Single transforms and elementwise arithmetic on plain scalars. */
#ifndef KERNELS_POLY_H
#define KERNELS_POLY_H

enum { POLY_THREADS = 256, COMBINE_TERMS = 16 };

enum { WEIGH_NEVER, WEIGH_BEFORE, WEIGH_AFTER };

/* Coefficient i is multiplied by factor * g^i, where `powers` is the twiddle table whose root is g.
 * That table reaches half way, so the upper half has a factor of its own. */
typedef struct weights {
    uint64_t powers; /* 0 where g is 1. */
    uint32_t factors[2][8];
    uint32_t when; /* WEIGH_ */
    uint32_t reversed;
} weights;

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

typedef struct combine_args {
    combine_term terms[COMBINE_TERMS];
    uint64_t output;
    uint32_t term_count;
    uint32_t count;
    uint32_t continues; /* Whether the output holds the sum of earlier terms. */
} combine_args;

#endif
