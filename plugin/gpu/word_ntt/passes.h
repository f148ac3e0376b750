/* How a transform of words is cut into passes. */
#ifndef PLUGIN_GPU_WORD_NTT_PASSES_H
#define PLUGIN_GPU_WORD_NTT_PASSES_H

#include <stdint.h>

enum { MAX_WORD_PASSES = 4 };

/* The first four are those of word_pass_args. */
typedef struct word_pass {
    uint32_t low_bit, stage_bits, tile_bits, column_bits;
    uint32_t threads, shared_bytes;
} word_pass;

/* From the lowest index bits up: the inverse transform's order. */
typedef struct word_passes {
    uint32_t count;
    word_pass list[MAX_WORD_PASSES];
} word_passes;

/* One pass where the transform fits in `shared_bytes`, at `word_bytes` for each word. */
word_passes word_passes_for(uint32_t log2_size, uint32_t word_bytes, uint32_t shared_bytes);

#endif
