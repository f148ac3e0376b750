/* NTTs modulo a word-sized prime, cyclic (modulo x^n - 1) or negacyclic (modulo x^n + 1).
 *
 * Each stage belongs to one bit of the index, and pairs the words (a, b) whose indexes differ
 * only in that bit. A forward transform goes from the top bit down, and takes natural order to
 * bit-reversed order. The inverse undoes it from the bottom bit up, apart from a factor of n:
 *
 *     forward: (a, b) -> (a + w b, a - w b)        inverse: (a, b) -> (a + b, (a - b) / w)
 *
 * The twiddle w depends only on the s index bits above the stage's bit. If their value is j, it
 * is twiddle j, or twiddle 2^s + j in a negacyclic transform. Twiddle t is the root to the power
 * of t with its bits reversed, in Montgomery form. The inverse has its own tables, of the 1 / w. */
#ifndef KERNELS_WORD_NTT_H
#define KERNELS_WORD_NTT_H

enum {
    WORD_MAX_THREADS = 512,
    WORD_STEP_BITS = 4, /* The stages that a thread does in registers, between barriers. */
    /* The least tile. Small tiles let more blocks hide each other's barriers. */
    WORD_TILE_BITS = 12,
    /* Twiddle t is near[t's low bits] * far[its other bits]. More bits save a product in larger
     * transforms, and take more of the cache. */
    WORD_NEAR_BITS = 13,
    WORD_SIDE_BITS = 5 /* Reordering swaps squares with sides of this many index bits. */
};

/* Where word i of a tile lies in shared memory. The gaps spread strided reads over the banks. */
#define WORD_PADDED(i) ((i) + ((i) >> 4) + ((i) >> 8))

/* One pass: the stages for `stage_bits` index bits, from `low_bit` up. A block takes a tile of
 * 2^tile_bits words, as rows 2^low_bit apart of 2^column_bits words each, at most 2^8. With a
 * `low_bit` of 0 the tile is contiguous, which may hold several transforms. */
typedef struct word_pass_args {
    uint64_t words;
    uint64_t near, far; /* Of this direction. `far` may be 0 where no twiddle needs it. */
    uint64_t scale;     /* Multiplies an inverse pass's results, in Montgomery form; 0 for none. */
    uint32_t count;     /* Of the words of all transforms. */
    uint32_t log2_size;
    uint32_t negacyclic;
    uint32_t reorder; /* 1 where the only pass also keeps the values in natural order. */
    uint32_t low_bit, stage_bits, tile_bits, column_bits;
} word_pass_args;

typedef struct word_reorder_args {
    uint64_t words;
    uint32_t log2_size; /* Above 2 * WORD_SIDE_BITS. */
} word_reorder_args;

typedef struct word_multiply_args {
    uint64_t a, b, output;
    uint32_t count;
} word_multiply_args;

#endif
