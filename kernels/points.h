/* The kernels of the extension "points". They work on one chunk of points, which stay in place in
 * Jacobian form between the first kernel and the last:
 *
 *     points_load              affine points to Jacobian ones, with a check of range and curve
 *     points_multiply          P -> k P for a full-width k, or a check of the subgroup
 *     points_multiply_short    P -> k P for k below 2^SHORT_BITS
 *     points_sum_rows          one level of the sums of a sparse product's rows
 *     points_store             Jacobian points back to affine ones
 *
 * The arrays that are read only once, and the secrets, lie in pinned host memory. So the secrets
 * never pass through a kernel's parameters, of which the driver keeps copies. */
#ifndef KERNELS_POINTS_H
#define KERNELS_POINTS_H

enum {
    SHORT_BITS = 64,   /* Up to here, doubling and adding beats making a table. */
    SUM_BRANCHING = 8, /* More makes fewer launches, but longer chains of additions. */
    NEGATED_BIT = 31   /* Of an element of `row_heads`. */
};

/* What `first_bad` starts as. */
#define ALL_POINTS_GOOD 0xffffffffu

typedef enum points_mode {
    POINTS_PLAIN,
    POINTS_CHECK,  /* points_load and points_multiply: report a bad point. */
    POINTS_UNIFORM /* points_multiply: all points have the same scalar. */
} points_mode;

/* Item i has the scalar factor * ratio^i * scalars[i], as Montgomery products. The ratio is in
 * Montgomery form, and the factor in the form that makes the result plain. */
typedef struct points_secrets {
    uint32_t factor[8];
    uint32_t ratio[8];
} points_secrets;

/* An address of 0 leaves its array out. */
typedef struct points_args {
    uint64_t affine; /* The input of points_load, and the output of points_store. */
    uint64_t points;
    uint64_t tables;    /* TABLE_POINTS affine points for each item of points_multiply. */
    uint64_t first_bad; /* A uint32_t, lowered to the position of each bad point. */
    /* A uint32_t for each point of a product: the position of the first point of its row, and in
     * NEGATED_BIT whether it is subtracted. */
    uint64_t row_heads;
    uint64_t positions; /* A uint32_t for each item: its point. Without it, item i is point i. */
    uint64_t scalars;   /* One for each item. */
    uint64_t secrets;   /* Without them, the scalars are plain and stand alone. */
    uint32_t items;
    uint32_t mode;
    uint32_t stride; /* Of points_sum_rows. */
    group_constants constants;
} points_args;

#endif
