/* Number-theoretic transforms over Fr, in passes through shared memory.
 *
 * Stage s joins the elements that lie 2^s apart. Going down through the stages turns natural order
 * into bit-reversed order, and going up turns it back, so a round trip needs no permutation. Data
 * is plain and twiddles are in Montgomery form, so results are plain. */
#ifndef KERNELS_TRANSFORM_H
#define KERNELS_TRANSFORM_H

/* Small blocks, and many of them, keep the multiplier busy while some wait at a barrier. */
enum { TRANSFORM_THREADS = 128, TRANSFORM_BLOCKS = 6 };

/* For a transform of n = 2^log2_size points, entry 2^s + j of the table, with j below 2^s, is
 * (shift * root^j)^(n / 2^(s + 1)). Going up with it evaluates on the coset of `shift`. */
typedef struct twiddle_args {
    uint64_t table;
    uint32_t root[8]; /* In Montgomery form, like the next. */
    uint32_t shift[8];
    uint32_t log2_size;
} twiddle_args;

/* A block's tile has 2^tile_log2 elements: rows of 2^width_log2 neighbours, 2^first_stage apart. */
typedef struct pass_shape {
    uint32_t first_stage;
    uint32_t stage_count;
    uint32_t width_log2;
    uint32_t tile_log2;
} pass_shape;

enum {
    PASS_MAKES_C = 1, /* It starts by taking C as A times B, over R. */
    PASS_DOWN = 2,
    PASS_UP = 4,
    PASS_MAKES_H = 8 /* It ends with output = (A * B / R * ab_factor - C * c_factor) / R. */
};

typedef struct quotient_args {
    uint64_t a, b, c, output;
    uint64_t down_twiddles; /* Of the inverse root, with no shift. */
    uint64_t up_twiddles;
    uint32_t ab_factor[8];
    uint32_t c_factor[8];
    pass_shape shape;
    uint32_t steps; /* PASS_ */
} quotient_args;

#endif
