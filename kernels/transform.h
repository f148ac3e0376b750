/* Number-theoretic transforms (NTTs) over Fr, and the two forms of a Groth16 proof's quotient.
 *
 * A transform of n = 2^k elements has k stages. Stage s applies a butterfly to each pair (x, y)
 * of elements that lie 2^s apart. Its twiddle w is entry 2^s + j of a table, where j is x's
 * index modulo 2^s. The stages are taken in one of two directions:
 *
 *     down, from stage k - 1 to 0:   (x, y) -> (x + y, (x - y) w)     (Gentleman and Sande)
 *     up, from stage 0 to k - 1:     (x, y) -> (x + w y, x - w y)     (Cooley and Tukey)
 *
 * Going down takes natural order to bit-reversed order, and going up takes it back. So an
 * inverse transform down and a forward transform up need no permutation between them.
 *
 * A pass is one launch that does several consecutive stages in shared memory, so that the vector
 * is read and written only once for all of them (tile.cuh). The elements are plain and the
 * twiddles are in Montgomery form, so the results are plain. */
#ifndef KERNELS_TRANSFORM_H
#define KERNELS_TRANSFORM_H

/* Small blocks, and many of them, keep the multiplier busy while some wait at a barrier. */
enum { TRANSFORM_THREADS = 128, TRANSFORM_BLOCKS = 6 };

/* Makes the twiddles for n = 2^log2_size elements. For j below 2^s,
 *
 *     table[2^s + j] = (shift * root^j)^(n / 2^(s + 1))
 *
 * and entry 0 is unused. Going up with this table takes a polynomial's coefficients to its
 * values at shift * root^i, so the shift to a coset costs nothing. Going down needs a shift of
 * 1. */
typedef struct twiddle_args {
    uint64_t table;
    uint32_t root[8]; /* In Montgomery form, like the next. */
    uint32_t shift[8];
    uint32_t log2_size;
} twiddle_args;

/* A pass does `stage_count` stages from `first_stage` up. Each block takes a tile of 2^tile_log2
 * elements, which those stages combine only with each other. The tile is made of rows that start
 * 2^first_stage apart in the vector. A row is 2^width_log2 neighbouring elements, so that memory
 * is read in whole bursts. */
typedef struct pass_shape {
    uint32_t first_stage;
    uint32_t stage_count;
    uint32_t width_log2;
    uint32_t tile_log2;
} pass_shape;

/* What a pass of the quotient or the derivative does, in this order. R is the Montgomery radix. */
enum {
    PASS_MAKES_C = 1,      /* The quotient starts with C = A * B / R, element by element. */
    PASS_READS_INPUTS = 2, /* The derivative starts from a and b. */
    PASS_DOWN = 4,
    PASS_UP = 8,
    PASS_MAKES_H = 16 /* It ends by writing the output. */
};

/* One pass over the vectors a, b and c, in place. The output is (A * B / R * ab_factor - C *
 * c_factor) / R, and the host's quotient.c derives the two factors. */
typedef struct quotient_args {
    uint64_t a, b, c, output;
    uint64_t down_twiddles; /* Of the inverse root, with no shift. */
    uint64_t up_twiddles;
    uint32_t ab_factor[8];
    uint32_t c_factor[8];
    pass_shape shape;
    uint32_t steps; /* PASS_ */
} quotient_args;

/* One pass of the derivative, in place in `both`, which holds a's transform and then b's. Between
 * going down and going up, coefficient k is multiplied by k / 2^32. With X and Y for the two
 * results, output[i] = (a[i] * Y[-i] + b[i] * X[-i]) * factor / R^2, where -i is taken modulo n. */
typedef struct derivative_args {
    uint64_t a, b, both, output;
    uint64_t twiddles; /* With no shift, for both directions. */
    uint32_t factor[8];
    pass_shape shape;
    uint32_t steps; /* PASS_ */
    uint32_t log2_size;
} derivative_args;

#endif
