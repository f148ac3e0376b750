/* The extension "word_ntt": batched transforms modulo a prime that fits a machine word.
 * The rules of splug.h apply. */
#ifndef SPLUG_WORD_NTT_H
#define SPLUG_WORD_NTT_H

#include "splug.h"

#ifdef __cplusplus
extern "C" {
#endif

#define SPLUG_WORD_NTT_NAME "word_ntt"
#define SPLUG_WORD_NTT_VERSION 1u

/* Words are plain and below the modulus. Others give unspecified words, never a fault. */

/* Immutable. Threads share it, and it is freed before its context. */
typedef struct splug_word_plan splug_word_plan;

/* With n = 2^log2_size, value i of a forward transform is the polynomial at root^i (cyclic: the
 * root has order n), or at root^(2i + 1) (negacyclic: the root has order 2n). */
enum { SPLUG_CYCLIC = 0, SPLUG_NEGACYCLIC = 1 };

typedef struct splug_word_plan_args {
    uint64_t size;
    uint64_t modulus; /* An odd prime that fits the word. */
    uint64_t root;    /* 0 for the power of the least non-residue that has the needed order. */
    uint32_t type;    /* SPLUG_WORDS_16, _32 or _64. */
    uint32_t log2_size;
    uint32_t wrap;  /* SPLUG_CYCLIC or SPLUG_NEGACYCLIC. */
    uint32_t order; /* Of the values. Coefficients are always in natural order. */
} splug_word_plan_args;

typedef struct splug_word_plan_info {
    uint64_t size;
    uint64_t root;
    uint64_t inverse_size;    /* 1/n, which the inverse transform applies. */
    uint64_t workspace_bytes; /* What the plan takes from the budget, whatever the batch. */
} splug_word_plan_info;

/* Transforms, in place, `batch` runs of n words that lie one after another. */
typedef struct splug_word_transform_args {
    uint64_t size;
    const splug_word_plan *plan;
    splug_vector *vector;
    uint64_t offset;
    uint64_t batch;
    uint32_t direction;
    uint32_t flags; /* 0. */
} splug_word_transform_args;

/* The elementwise product. The output range is an input range, or apart from it. */
typedef struct splug_word_multiply_args {
    uint64_t size;
    const splug_word_plan *plan;
    const splug_vector *a;
    uint64_t a_offset;
    const splug_vector *b;
    uint64_t b_offset;
    splug_vector *output;
    uint64_t output_offset;
    uint64_t count;
} splug_word_multiply_args;

typedef struct splug_word_ntt_table {
    uint64_t size;

    /* Any thread; needs no context. A composite modulus, or one without the needed root, is
     * SPLUG_BAD_ARGUMENT with the reason, here and in plan_create. */
    splug_status (*plan_describe)(const splug_word_plan_args *args, splug_word_plan_info *info,
                                  splug_error *error);

    /* Any thread. It may compile kernels for the modulus. */
    splug_status (*plan_create)(splug_context *context, const splug_word_plan_args *args,
                                splug_word_plan **plan, splug_error *error);
    void (*plan_free)(splug_word_plan *plan);

    /* These queue. */
    splug_status (*transform)(splug_lane *lane, const splug_word_transform_args *args,
                              splug_error *error);
    splug_status (*multiply)(splug_lane *lane, const splug_word_multiply_args *args,
                             splug_error *error);
} splug_word_ntt_table;

#ifdef __cplusplus
}
#endif

#endif
