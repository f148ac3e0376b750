/* Loops over words modulo an odd number that fits them, with R = 2^(the word's bits). words.c is
 * compiled for each width, so that the compiler can fill vectors with words of that width. */
#ifndef PLUGIN_CPU_WORDS_H
#define PLUGIN_CPU_WORDS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct word_field {
    uint64_t modulus;
    uint64_t inverse; /* 1 / modulus mod 2^64 */
} word_field;

/* One stage of a batch of transforms: each has `blocks` blocks of 2^half_bits butterflies. */
typedef struct word_stage {
    word_field field;
    void *words;
    const void *twiddles; /* One for each block, in Montgomery form. */
    size_t blocks;
    unsigned half_bits;
    bool inverse;
} word_stage;

typedef struct word_kernels {
    /* Stores first * ratio^i / R^i for each i below 2^bits, at i's reverse. */
    void (*powers)(word_field f, void *table, unsigned bits, uint64_t first, uint64_t ratio);

    /* The butterflies from `first` up to `end`, counted through the batch: whole blocks, or a part
     * of one that is as long as any other. */
    void (*butterflies)(const word_stage *stage, size_t first, size_t end);

    /* r = a * factor / R, and then times b / R unless b is NULL. `r` may be either. */
    void (*products)(word_field f, void *r, const void *a, const void *b, uint64_t factor,
                     size_t count);
} word_kernels;

extern const word_kernels words_16, words_32, words_64;

#endif
