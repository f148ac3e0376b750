/* The hot loops, which are compiled for each path. All other code in this plugin only decides what
 * to hand them, and so exists once for every path, curve and group.
 *
 * Elements in memory are in the ABI's form, at any alignment. Packs and workspace are aligned to
 * KERNEL_ALIGNMENT. */
#ifndef PLUGIN_CPU_KERNELS_KERNELS_H
#define PLUGIN_CPU_KERNELS_KERNELS_H

#include "arith/curve.h"

enum { KERNEL_ALIGNMENT = 64, PACK_SCALARS = 8 };

/* ---- Points ----------------------------------------------------------------------------- */

/* sum = left + right, or left - right. Any points of the curve will do. */
typedef struct addition {
    const uint8_t *left;
    const uint8_t *right;
    uint8_t *sum;
    uint32_t subtract; /* 0 or 1. */
    uint32_t tag;      /* The caller's own. */
} addition;

typedef struct point_kernels {
    /* How many additions in G1 make the cost of their shared inversion small. */
    size_t batch;

    size_t (*workspace_bytes)(const arith_field *field, size_t additions);

    /* Makes `count` affine additions with one inversion. Every operand is read before any sum is
     * written. Doublings are faster where they stand together, with `left` equal to `right`.
     * Meanwhile it fetches the operands of the `upcoming` further entries into the cache. */
    void (*add)(const arith_field *field, const addition *list, size_t count, size_t upcoming,
                void *workspace);

    /* SPLUG_OP_ADD, _SUBTRACT, _MULTIPLY or _SQUARE on coordinates, as `add` computes them. */
    void (*probe)(const arith_field *field, uint32_t operation, uint8_t *results, const uint8_t *a,
                  const uint8_t *b, size_t count);
} point_kernels;

/* ---- Scalars ---------------------------------------------------------------------------- */

/* A pack holds eight scalars below r, one in each of its lanes, in the path's own layout. The
 * product of two packs is a * b / P in each lane, where P = 2^(256 + radix_bits).
 *
 * A "factor" is a pack that holds x * P. A product with it multiplies the other operand by x, and
 * leaves that operand in whatever form it had, plain or Montgomery. */
typedef struct pack pack;

/* Lane i of row j lies at lanes[i] + j * row_stride. Lanes may coincide. */
typedef struct pack_rows {
    uint8_t *lanes[PACK_SCALARS];
    size_t row_stride;
    size_t count;
} pack_rows;

/* The result may be either operand. */
typedef void pack_binary_fn(const arith_prime *prime, pack *r, const pack *a, const pack *b,
                            size_t count);

/* Eight transforms of `count` rows in place, one in each lane, with a root of order `count`.
 * Twiddle j, for j below count / 2, is the factor root^i in every lane, where i is j with its
 * log2(count / 2) bits reversed. */
typedef void pack_transform_fn(const arith_prime *prime, pack *rows, size_t count,
                               const pack *twiddles);

/* A matrix as in splug_matrix_args. */
typedef struct sparse_rows {
    const uint32_t *row_starts;
    const uint32_t *order;
    const uint8_t *columns;
    size_t column_stride;
    const uint8_t *coefficients;
    size_t coefficient_stride;
    uint32_t last_column;
} sparse_rows;

typedef struct scalar_kernels {
    size_t pack_bytes;
    unsigned radix_bits;
    void (*load)(pack *packs, const pack_rows *rows);
    void (*store)(const pack_rows *rows, const pack *packs);
    pack_binary_fn *add;
    pack_binary_fn *sub;
    pack_binary_fn *mul;
    pack_binary_fn *scale;    /* Like mul, but b is one pack for all. */
    pack_binary_fn *offset;   /* Like add, but b is one pack for all. */
    pack_transform_fn *split; /* From natural order to bit-reversed. */
    pack_transform_fn *merge; /* From bit-reversed order to natural. */

    /* The sum of coefficient * input[column] over a row's entries, in the coefficients' form. */
    void (*dot_rows)(const arith_prime *prime, const sparse_rows *matrix, size_t first_row,
                     size_t row_count, const uint64_t *input, uint64_t *output);
} scalar_kernels;

/* ---- Paths ------------------------------------------------------------------------------ */

typedef struct path_kernels {
    const scalar_kernels *scalars;
    const point_kernels *points[2]; /* For an Fq of 4 limbs, and of 6. */
} path_kernels;

/* In: the processor can run the path. */
const path_kernels *kernels_of_path(arith_path path);

#endif
