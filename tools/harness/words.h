/* Words modulo a prime, and the check of their transforms. */
#ifndef TOOLS_HARNESS_WORDS_H
#define TOOLS_HARNESS_WORDS_H

#include "tools/harness/handles.h"

static inline uint64_t product_modulo(uint64_t a, uint64_t b, uint64_t p)
{
    return (uint64_t)((unsigned __int128)a * b % p);
}

static inline uint64_t sum_modulo(uint64_t a, uint64_t b, uint64_t p)
{
    return a >= p - b ? a - (p - b) : a + b;
}

uint64_t power_modulo(uint64_t base, uint64_t exponent, uint64_t p);

/* The narrowest vector type that holds the modulus. */
uint32_t word_type_for(uint64_t modulus);

static inline size_t word_bytes(uint32_t type)
{
    return (size_t)1 << type;
}

uint64_t word_at(const void *words, uint32_t type, uint64_t index);
void set_word(void *words, uint32_t type, uint64_t index, uint64_t value);

/* Random words below the plan's modulus, with 0 and the largest among them. */
void *make_words(scope *t, const splug_word_plan_args *plan, uint64_t count);

/* Each of the `batch` runs of values is the forward transform of its coefficients. It takes linear
 * time; one wrong word always shows, and several hide with a chance of about n / p. */
void expect_word_transforms(scope *t, const splug_word_plan_args *plan, const void *coefficients,
                            const void *values, uint64_t batch);

#endif
