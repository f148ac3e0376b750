/* The arguments of the transforms modulo a word-sized prime.
 *
 * A forward transform takes natural order to bit-reversed order, one index bit at a time from the
 * top; the inverse undoes it from the bottom. All butterflies of one block share a twiddle. With s
 * index bits above the stage, whose value is j, that is twiddle j, or 2^s + j where negacyclic.
 * Twiddle t is the root to the power of t's bits reversed, in Montgomery form. */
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

/* Where word i of a tile lies in shared memory. The gaps spread strided runs over the banks. */
#define WORD_PADDED(i) ((i) + ((i) >> 4) + ((i) >> 8))

/* One pass: the stages for `stage_bits` index bits, from `low_bit` up. A block takes a tile of
 * 2^tile_bits words, as rows 2^low_bit apart of 2^column_bits words each, at most 2^8. With a
 * `low_bit` of 0 the tile is one run, which may hold several transforms. */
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
