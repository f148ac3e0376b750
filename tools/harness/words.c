#include "tools/harness/words.h"

#include "tools/synthetic/polynomials.h"

#include <stdatomic.h>

uint64_t power_modulo(uint64_t base, uint64_t exponent, uint64_t p)
{
    if (exponent == 0)
        return 1;
    const uint64_t even = power_modulo(product_modulo(base, base, p), exponent / 2, p);
    return exponent % 2 ? product_modulo(even, base, p) : even;
}

uint32_t word_type_for(uint64_t modulus)
{
    return modulus >> 32 ? SPLUG_WORDS_64 : modulus >> 16 ? SPLUG_WORDS_32 : SPLUG_WORDS_16;
}

uint64_t word_at(const void *words, uint32_t type, uint64_t index)
{
    return type == SPLUG_WORDS_16   ? ((const uint16_t *)words)[index]
           : type == SPLUG_WORDS_32 ? ((const uint32_t *)words)[index]
                                    : ((const uint64_t *)words)[index];
}

void set_word(void *words, uint32_t type, uint64_t index, uint64_t value)
{
    if (type == SPLUG_WORDS_16)
        ((uint16_t *)words)[index] = (uint16_t)value;
    else if (type == SPLUG_WORDS_32)
        ((uint32_t *)words)[index] = (uint32_t)value;
    else
        ((uint64_t *)words)[index] = value;
}

typedef struct word_filling {
    const splug_word_plan_args *plan;
    void *words;
    uint64_t seed;
} word_filling;

static void fill_words(const maker *m, const void *argument, uint64_t first, size_t count)
{
    (void)m;
    const word_filling *f = argument;
    const uint64_t p = f->plan->modulus;
    uint64_t state = f->seed + first;
    for (uint64_t i = first; i < first + count; i++) {
        const uint64_t word = random_word(&state), dice = word >> 60;
        set_word(f->words, f->plan->type, i, dice < 2 ? dice * (p - 1) : random_word(&state) % p);
    }
}

void *make_words(scope *t, const splug_word_plan_args *plan, uint64_t count)
{
    const word_filling f = {plan, scope_alloc(t, count, word_bytes(plan->type)),
                            random_word(&t->random)};
    each_chunk(&t->m, count, fill_words, &f);
    return f.words;
}

/* The sum of z^j * value_j is that of weight_i * coefficient_i, where weight i is the geometric
 * series shift^i * the sum over j of (z * step^i)^j. */
typedef struct word_check {
    const splug_word_plan_args *plan;
    uint64_t n, z, shift, step;
    uint64_t *value_weights, *coefficient_weights;
    const void *coefficients, *values;
    _Atomic uint64_t *wrong_run;
} word_check;

static void weigh(const maker *m, const void *argument, uint64_t first, size_t count)
{
    (void)m;
    const word_check *c = argument;
    const uint64_t p = c->plan->modulus;
    uint64_t z_i = power_modulo(c->z, first, p), shift_i = power_modulo(c->shift, first, p);
    uint64_t ratio = product_modulo(c->z, power_modulo(c->step, first, p), p);
    for (uint64_t i = first; i < first + count; i++) {
        /* 1 + x + ... + x^(n - 1) = (1 + x)(1 + x^2)(1 + x^4)... */
        uint64_t weight = shift_i, x = ratio;
        for (uint32_t k = 0; k < c->plan->log2_size; k++, x = product_modulo(x, x, p))
            weight = product_modulo(weight, x + 1, p);
        c->coefficient_weights[i] = weight;
        c->value_weights[c->plan->order == SPLUG_NATURAL ? i
                                                         : bits_reversed(i, c->plan->log2_size)] =
            z_i;
        z_i = product_modulo(z_i, c->z, p);
        shift_i = product_modulo(shift_i, c->shift, p);
        ratio = product_modulo(ratio, c->step, p);
    }
}

static void check_runs(const maker *m, const void *argument, uint64_t first, size_t count)
{
    (void)m;
    const word_check *c = argument;
    const uint64_t p = c->plan->modulus;
    for (uint64_t run = first; run < first + count; run++) {
        uint64_t left = 0, right = 0;
        bool reduced = true;
        for (uint64_t i = 0; i < c->n; i++) {
            const uint64_t value = word_at(c->values, c->plan->type, run * c->n + i);
            const uint64_t coefficient = word_at(c->coefficients, c->plan->type, run * c->n + i);
            reduced &= value < p && coefficient < p;
            left = sum_modulo(left, product_modulo(value, c->value_weights[i], p), p);
            right = sum_modulo(right, product_modulo(coefficient, c->coefficient_weights[i], p), p);
        }
        if (!reduced || left != right)
            *c->wrong_run = run;
    }
}

void expect_word_transforms(scope *t, const splug_word_plan_args *plan, const void *coefficients,
                            const void *values, uint64_t batch)
{
    const splug_word_ntt_table *table =
        need_extension(t, &t->subject, SPLUG_WORD_NTT_NAME, SPLUG_WORD_NTT_VERSION);
    splug_word_plan_info info = {.size = sizeof info};
    CALL(t, table, plan_describe, plan, &info);
    const uint64_t p = plan->modulus, n = UINT64_C(1) << plan->log2_size;
    const bool negacyclic = plan->wrap == SPLUG_NEGACYCLIC;
    _Atomic uint64_t wrong_run = UINT64_MAX;
    const word_check c = {.plan = plan,
                          .n = n,
                          .z = 1 + random_below(t, p - 1),
                          .shift = negacyclic ? info.root : 1,
                          .step = negacyclic ? product_modulo(info.root, info.root, p) : info.root,
                          .value_weights = scope_alloc(t, n, sizeof(uint64_t)),
                          .coefficient_weights = scope_alloc(t, n, sizeof(uint64_t)),
                          .coefficients = coefficients,
                          .values = values,
                          .wrong_run = &wrong_run};
    each_chunk(&t->m, n, weigh, &c);
    each_chunk(&t->m, batch, check_runs, &c);
    EXPECT(t, wrong_run == UINT64_MAX, "transform %" PRIu64 " of %" PRIu64 " is wrong",
           (uint64_t)wrong_run, batch);
}
