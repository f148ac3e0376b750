/* The extension "word_ntt". A backend that names `word_ntt_table` defines the functions below.
 *
 * The table checks the modulus, finds the root and 1/n, and answers plan_describe. A backend's plan
 * starts with the head below. Transforms and products reach it with checked ranges of the plan's
 * type, and never empty. */
#ifndef PLUGIN_COMMON_WORD_NTT_H
#define PLUGIN_COMMON_WORD_NTT_H

#include <splug_word_ntt.h>

struct splug_word_plan {
    splug_context *context; /* NULL for plan_describe. */
    uint64_t modulus;
    uint64_t root; /* Of order n, or 2n where negacyclic. */
    uint64_t inverse_root;
    uint64_t inverse_size;
    uint32_t type;
    uint32_t log2_size;
    uint32_t wrap;
    uint32_t order;
};

/* What such a plan takes from the budget. */
uint64_t backend_word_plan_bytes(const splug_word_plan *head);

/* Copies `head` into the new plan. */
splug_status backend_word_plan_create(const splug_word_plan *head, splug_word_plan **plan,
                                      splug_error *error);
void backend_word_plan_free(splug_word_plan *plan);

splug_status backend_word_transform(splug_lane *lane, const splug_word_transform_args *args,
                                    splug_error *error);
splug_status backend_word_multiply(splug_lane *lane, const splug_word_multiply_args *args,
                                   splug_error *error);

extern const splug_word_ntt_table word_ntt_table;

#endif
