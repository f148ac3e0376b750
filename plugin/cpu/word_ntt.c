/* The extension "word_ntt". A block is a polynomial modulo x^(2h) - w^2, which its twiddle w splits
 * into the remainders modulo x^h - w and x^h + w. Only the first block's twiddle tells a cyclic
 * transform from a negacyclic one. */
#include "plugin/common/word_ntt.h"

#include "arith/limbs.h"
#include "plugin/common/arithmetic.h"
#include "plugin/cpu/memory.h"
#include "plugin/cpu/reorder.h"
#include "plugin/cpu/words.h"

#include <stdlib.h>

/* A task finishes blocks of up to this many words, which fit the cache. */
enum { TASK_BITS = 13, WORDS_PER_TASK = 1 << TASK_BITS };

typedef struct cpu_word_plan {
    splug_word_plan head;
    word_field field;
    uint64_t r_squared; /* This and all below are in Montgomery form. */
    uint64_t inverse_size;
    void *twiddles; /* For each direction, n of them: block j of stage s has 2^s + j. */
} cpu_word_plan;

typedef enum word_work { WIDE_STAGE, NARROW_STAGES, PRODUCT } word_work;

typedef struct word_call {
    const cpu_word_plan *plan;
    word_work work;
    void *words;
    size_t count;
    const void *a; /* This and the next for a product only. */
    const void *b;
    bool inverse;
    unsigned stage; /* The one to run across tasks, or the first that tasks run alone. */
} word_call;

static uint64_t to_montgomery(const cpu_word_plan *plan, uint64_t value)
{
    return word_mul(plan->field, plan->head.type, value, plan->r_squared);
}

static void fill_twiddles(cpu_word_plan *plan, size_t offset, uint64_t root)
{
    const splug_word_plan *head = &plan->head;
    const bool negacyclic = head->wrap == SPLUG_NEGACYCLIC;
    for (unsigned stage = 0; stage < head->log2_size; stage++) {
        const uint64_t half = UINT64_C(1) << (head->log2_size - 1 - stage);
        const uint64_t first = negacyclic ? word_power(root, half, head->modulus) : 1;
        const uint64_t ratio =
            to_montgomery(plan, word_power(root, half << negacyclic, head->modulus));
        uint64_t twiddle = to_montgomery(plan, first);
        for (size_t i = 0; i < (size_t)1 << stage; i++) {
            word_put(head->type, plan->twiddles,
                     offset + ((size_t)1 << stage) + reverse_bits(i, stage), twiddle);
            twiddle = word_mul(plan->field, head->type, twiddle, ratio);
        }
    }
}

uint64_t backend_word_plan_bytes(const splug_word_plan *head)
{
    return memory_footprint(2 * element_bytes(head->type) << head->log2_size);
}

splug_status backend_word_plan_create(const splug_word_plan *head, splug_word_plan **handle,
                                      splug_error *error)
{
    cpu_word_plan *plan = calloc(1, sizeof *plan);
    if (!plan)
        return FAIL_HOST_MEMORY(error);
    const splug_status status = memory_take((cpu_context *)head->context,
                                            backend_word_plan_bytes(head), &plan->twiddles, error);
    if (status != SPLUG_OK) {
        free(plan);
        return status;
    }
    plan->head = *head;
    plan->field = word_field_of(head->modulus);
    plan->r_squared = word_power(2, 16 * element_bytes(head->type), head->modulus);
    plan->inverse_size = to_montgomery(plan, head->inverse_size);
    fill_twiddles(plan, 0, head->root);
    fill_twiddles(plan, (size_t)1 << head->log2_size, head->inverse_root);
    *handle = &plan->head;
    return SPLUG_OK;
}

void backend_word_plan_free(splug_word_plan *head)
{
    memory_release((cpu_context *)head->context, ((cpu_word_plan *)head)->twiddles,
                   backend_word_plan_bytes(head));
    free(head);
}

/* The butterflies of one stage from `first` up to `end`, counted through the whole batch. */
ARITH_INLINE void butterflies(const word_call *call, uint32_t type, unsigned stage, size_t first,
                              size_t end)
{
    const word_field f = call->plan->field;
    const unsigned log2_size = call->plan->head.log2_size;
    const unsigned half_bits = log2_size - 1 - stage;
    const size_t half = (size_t)1 << half_bits;
    const size_t blocks = (size_t)1 << stage;
    const size_t run = MIN(half, end - first);
    const size_t table = ((size_t)call->inverse << log2_size) + blocks;
    const void *twiddles = call->plan->twiddles;
    const bool inverse = call->inverse;
    void *words = call->words;
    for (; first < end; first += run) {
        const size_t block = first >> half_bits;
        const uint64_t twiddle = word_get(type, twiddles, table + (block & (blocks - 1)));
        const size_t low = first + (block << half_bits);
        for (size_t i = low; i < low + run && !inverse; i++) {
            const uint64_t a = word_get(type, words, i);
            const uint64_t b = word_mul(f, type, word_get(type, words, i + half), twiddle);
            word_put(type, words, i, word_add(f, type, a, b));
            word_put(type, words, i + half, word_sub(f, type, a, b));
        }
        for (size_t i = low; i < low + run && inverse; i++) {
            const uint64_t a = word_get(type, words, i);
            const uint64_t b = word_get(type, words, i + half);
            word_put(type, words, i, word_add(f, type, a, b));
            word_put(type, words, i + half, word_mul(f, type, word_sub(f, type, a, b), twiddle));
        }
    }
}

/* words = a * b * factor, with no b for a NULL one. */
ARITH_INLINE void products(const word_call *call, uint32_t type, const void *a, const void *b,
                           uint64_t factor, size_t first, size_t end)
{
    const word_field f = call->plan->field;
    void *words = call->words;
    for (size_t i = first; i < end; i++) {
        const uint64_t scaled = word_mul(f, type, word_get(type, a, i), factor);
        word_put(type, words, i, b ? word_mul(f, type, scaled, word_get(type, b, i)) : scaled);
    }
}

ARITH_INLINE void work_in_type(const word_call *call, uint32_t type, size_t index)
{
    const word_work work = call->work;
    const cpu_word_plan *plan = call->plan;
    const size_t first = index * WORDS_PER_TASK;
    const size_t end = MIN(first + WORDS_PER_TASK, call->count);
    if (work == PRODUCT) {
        products(call, type, call->a, call->b, plan->r_squared, first, end);
        return;
    }
    const unsigned stages = work == WIDE_STAGE ? 1 : plan->head.log2_size - call->stage;
    for (unsigned i = 0; i < stages; i++)
        butterflies(call, type, call->stage + (call->inverse ? stages - 1 - i : i), first / 2,
                    end / 2);
    if (work == NARROW_STAGES && call->inverse)
        products(call, type, call->words, NULL, plan->inverse_size, first, end);
}

static void work_on_part(void *argument, size_t index, unsigned worker)
{
    (void)worker;
    const word_call *call = argument;
    if (call->plan->head.type == SPLUG_WORDS_16)
        work_in_type(call, SPLUG_WORDS_16, index);
    else if (call->plan->head.type == SPLUG_WORDS_32)
        work_in_type(call, SPLUG_WORDS_32, index);
    else
        work_in_type(call, SPLUG_WORDS_64, index);
}

static void run(splug_lane *lane, word_call *call)
{
    pool_run(context_of(lane)->pool, howmany(call->count, WORDS_PER_TASK), work_on_part, call);
}

splug_status backend_word_transform(splug_lane *lane, const splug_word_transform_args *args,
                                    splug_error *error)
{
    (void)error;
    const uint64_t start = stage_begin(lane);
    const splug_word_plan *plan = args->plan;
    word_call call = {.plan = (const cpu_word_plan *)plan,
                      .words = elements_at(args->vector, args->offset),
                      .count = args->batch << plan->log2_size,
                      .inverse = args->direction == SPLUG_INVERSE};
    if (plan->order == SPLUG_NATURAL && call.inverse)
        reorder(context_of(lane), call.words, plan->type, plan->log2_size, args->batch);
    const unsigned wide_stages = plan->log2_size - MIN(plan->log2_size, TASK_BITS);
    for (unsigned i = 0; i <= wide_stages; i++) {
        call.stage = call.inverse ? wide_stages - i : i;
        call.work = call.stage < wide_stages ? WIDE_STAGE : NARROW_STAGES;
        run(lane, &call);
    }
    if (plan->order == SPLUG_NATURAL && !call.inverse)
        reorder(context_of(lane), call.words, plan->type, plan->log2_size, args->batch);
    stage_end(lane, "word_ntt", start);
    return SPLUG_OK;
}

splug_status backend_word_multiply(splug_lane *lane, const splug_word_multiply_args *args,
                                   splug_error *error)
{
    (void)error;
    const uint64_t start = stage_begin(lane);
    run(lane, &(word_call){.plan = (const cpu_word_plan *)args->plan,
                           .work = PRODUCT,
                           .words = elements_at(args->output, args->output_offset),
                           .count = args->count,
                           .a = elements_at(args->a, args->a_offset),
                           .b = elements_at(args->b, args->b_offset)});
    stage_end(lane, "word_multiply", start);
    return SPLUG_OK;
}
