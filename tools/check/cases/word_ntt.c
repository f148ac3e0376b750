/* The extension "word_ntt", against the reference, its definition and schoolbook products. */
#include "tools/check/cases.h"
#include "tools/harness/words.h"

enum { OFFSET = 3, TAIL = 2 };

/* Those of lattice schemes and of STARKs, and then the largest of each width that has roots to
 * speak of, which leave no spare bit. A quick run takes those marked. */
static const struct modulus {
    uint64_t p;
    uint32_t type;
    bool quick;
} moduli[] = {
    {3329, SPLUG_WORDS_16, true},
    {12289, SPLUG_WORDS_16, true},
    {8380417, SPLUG_WORDS_32, true},
    {2013265921, SPLUG_WORDS_32, true},
    {UINT64_C(0xffffffff00000001), SPLUG_WORDS_64, true},
    {64513, SPLUG_WORDS_16, false},
    {4293918721, SPLUG_WORDS_32, false},
    {UINT64_C(0xffffffffffe40001), SPLUG_WORDS_64, false},
    {UINT64_C(0x3fffffffffe80001), SPLUG_WORDS_64, false},
    {12289, SPLUG_WORDS_64, false},
    {3, SPLUG_WORDS_32, false},
};

static const splug_word_ntt_table *words_of(scope *t, const instance *s)
{
    return need_extension(t, s, SPLUG_WORD_NTT_NAME, SPLUG_WORD_NTT_VERSION);
}

static uint32_t largest_log2(uint64_t p, uint32_t wrap)
{
    return (uint32_t)__builtin_ctzll(p - 1) - (wrap == SPLUG_NEGACYCLIC);
}

static void transform(scope *t, const instance *s, const splug_word_plan *plan,
                      splug_vector *vector, uint64_t offset, uint64_t batch, uint32_t direction)
{
    const splug_word_transform_args args = {sizeof args, plan, vector, offset, batch, direction, 0};
    CALL(t, words_of(t, s), transform, s->lane, &args);
}

typedef struct word_case {
    splug_word_plan_args plan;
    uint64_t batch;
    bool differential;
} word_case;

/* Gives the whole vector after the forward transform; the inverse must restore it. */
static const uint8_t *there_and_back(scope *t, const instance *s, const word_case *c,
                                     const void *words)
{
    const size_t bytes = word_bytes(c->plan.type);
    const uint64_t length = OFFSET + (c->batch << c->plan.log2_size) + TAIL;
    const splug_word_plan *plan = new_word_plan(t, s, &c->plan);
    splug_vector *vector = new_vector(t, s, c->plan.type, length);
    write_elements(t, s, vector, 0, words, length, bytes);
    transform(t, s, plan, vector, OFFSET, c->batch, SPLUG_FORWARD);
    const void *values = read_elements(t, s, vector, length, bytes);
    transform(t, s, plan, vector, OFFSET, c->batch, SPLUG_INVERSE);
    expect_elements(t, "words after the inverse", read_elements(t, s, vector, length, bytes), words,
                    length, bytes);
    return values;
}

static void check_transform(scope *t, void *argument)
{
    const word_case *c = argument;
    const splug_word_plan_args *plan = &c->plan;
    scope_step(t, "%" PRIu64 " of 2^%" PRIu32 " modulo %" PRIu64 ", %scyclic, order %" PRIu32,
               c->batch, plan->log2_size, plan->modulus, plan->wrap ? "nega" : "", plan->order);
    const size_t bytes = word_bytes(plan->type);
    const uint64_t length = OFFSET + (c->batch << plan->log2_size) + TAIL;
    const uint8_t *words = make_words(t, plan, length);
    const uint8_t *values = there_and_back(t, &t->subject, c, words);
    expect_word_transforms(t, plan, words + OFFSET * bytes, values + OFFSET * bytes, c->batch);
    if (c->differential)
        expect_elements(t, "values", values, there_and_back(t, &t->reference, c, words), length,
                        bytes);
}

static splug_word_plan_args plan_for(const struct modulus *m, uint32_t log2_size, uint32_t wrap,
                                     uint32_t order)
{
    return (splug_word_plan_args){
        sizeof(splug_word_plan_args), m->p, 0, m->type, log2_size, wrap, order};
}

/* Any odd power of the default root has its order. */
static void choose_root(scope *t, splug_word_plan_args *plan)
{
    splug_word_plan_info info = {.size = sizeof info};
    CALL(t, words_of(t, &t->reference), plan_describe, plan, &info);
    plan->root = power_modulo(info.root, random_word(&t->random) | 1, plan->modulus);
}

/* A plugin may compile kernels for each plan, so the wraps and orders take turns. */
static void transforms(scope *t)
{
    static const uint32_t quick_sizes[] = {0, 7, 14}, sizes[] = {0, 1, 3, 5, 7, 8, 10, 12, 14, 17};
    const size_t count = t->quick ? COUNT_OF(quick_sizes) : COUNT_OF(sizes);
    for (size_t k = 0; k < COUNT_OF(moduli); k++) {
        const struct modulus *m = &moduli[k];
        for (size_t i = 0; i < count && (m->quick || !t->quick); i++) {
            const uint32_t wanted = t->quick ? quick_sizes[i] : sizes[i], wrap = (i + k) % 2;
            const uint32_t most = largest_log2(m->p, wrap), log2 = wanted < most ? wanted : most;
            word_case c = {plan_for(m, log2, wrap, (i + k) / 2 % 2), log2 > 10 ? 1 + k % 2 : 5,
                           log2 <= 8};
            if (i % 3 == 2)
                choose_root(t, &c.plan);
            scope_nest(t, check_transform, &c);
            if (wanted >= most)
                break;
        }
    }
}

static void *schoolbook(scope *t, const splug_word_plan_args *plan, const void *factors)
{
    const uint64_t n = UINT64_C(1) << plan->log2_size, p = plan->modulus;
    const uint32_t type = plan->type;
    void *product = scope_alloc(t, n, word_bytes(type));
    for (uint64_t i = 0; i < n; i++) {
        for (uint64_t j = 0; j < n; j++) {
            uint64_t term =
                product_modulo(word_at(factors, type, i), word_at(factors, type, n + j), p);
            if (i + j >= n && plan->wrap == SPLUG_NEGACYCLIC)
                term = (p - term) % p;
            set_word(product, type, (i + j) % n,
                     sum_modulo(word_at(product, type, (i + j) % n), term, p));
        }
    }
    return product;
}

static void check_product(scope *t, void *argument)
{
    const splug_word_plan_args *args = argument;
    scope_step(t, "2^%" PRIu32 " modulo %" PRIu64, args->log2_size, args->modulus);
    const instance *s = &t->subject;
    const uint64_t n = UINT64_C(1) << args->log2_size;
    const size_t bytes = word_bytes(args->type);
    const splug_word_plan *plan = new_word_plan(t, s, args);
    const void *factors = make_words(t, args, 2 * n);
    splug_vector *vector = new_vector(t, s, args->type, 2 * n);
    splug_vector *output = random_below(t, 2) ? vector : new_vector(t, s, args->type, n);
    write_elements(t, s, vector, 0, factors, 2 * n, bytes);
    transform(t, s, plan, vector, 0, 2, SPLUG_FORWARD);
    const splug_word_multiply_args multiply = {sizeof multiply, plan, vector, 0, vector, n,
                                               output,          0,    n};
    CALL(t, words_of(t, s), multiply, s->lane, &multiply);
    transform(t, s, plan, output, 0, 1, SPLUG_INVERSE);
    expect_elements(t, "the product", read_elements(t, s, output, n, bytes),
                    schoolbook(t, args, factors), n, bytes);
}

static void products(scope *t)
{
    for (size_t k = 0; k < COUNT_OF(moduli); k++) {
        const struct modulus *m = &moduli[k];
        const uint32_t wrap = m->quick ? SPLUG_NEGACYCLIC : SPLUG_CYCLIC;
        const uint32_t most = largest_log2(m->p, wrap), wanted = t->quick ? 7 : 8;
        splug_word_plan_args plan = plan_for(m, wanted < most ? wanted : most, wrap, k % 2 == 0);
        if (m->quick || !t->quick)
            scope_nest(t, check_product, &plan);
    }
}

/* The default root is a power of the least non-residue, which is 3, 11, 5, 11 and 7 here. */
static void descriptions(scope *t)
{
    static const uint64_t non_residues[] = {3, 11, 5, 11, 7};
    for (size_t k = 0; k < COUNT_OF(non_residues); k++) {
        const uint64_t p = moduli[k].p;
        const splug_word_plan_args plan = plan_for(&moduli[k], 7, SPLUG_NEGACYCLIC, SPLUG_NATURAL);
        splug_word_plan_info info = {.size = sizeof info};
        CALL(t, words_of(t, &t->subject), plan_describe, &plan, &info);
        EXPECT(t, info.root == power_modulo(non_residues[k], (p - 1) / 256, p),
               "the default root modulo %" PRIu64 " is %" PRIu64, p, info.root);
        EXPECT(t, info.inverse_size < p && product_modulo(info.inverse_size, 128, p) == 1,
               "1/n modulo %" PRIu64 " is %" PRIu64, p, info.inverse_size);
    }
}

static void large(scope *t)
{
    for (size_t k = 2; k < 5; k++) {
        const uint32_t log2 = k == 2 && t->log2_size > 8 ? 8 : t->log2_size;
        const uint32_t most = largest_log2(moduli[k].p, SPLUG_NEGACYCLIC);
        word_case c = {
            plan_for(&moduli[k], log2 < most ? log2 : most, SPLUG_NEGACYCLIC, k % 2 == 0),
            (UINT64_C(1) << (t->log2_size - log2)) + 1, false};
        scope_nest(t, check_transform, &c);
    }
}

const check_case word_ntt_cases[] = {
    {"word_ntt", "descriptions", descriptions, 0},
    {"word_ntt", "transforms", transforms, 0},
    {"word_ntt", "products", products, 0},
    {"word_ntt", "large", large, LARGE},
    {0},
};
