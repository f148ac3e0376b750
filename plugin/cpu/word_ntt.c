/* The extension "word_ntt": radix-2 transforms in place, on words.
 *
 * A block of 2h words is a polynomial L + x^h H modulo x^(2h) - w^2, where w is the block's
 * twiddle. A forward stage splits it into its remainders modulo x^h - w and x^h + w, and an inverse
 * stage joins them again:
 *
 *     forward   (L, H) <- (L + w H, L - w H)
 *     inverse   (L, H) <- (L + H, (L - H) / w), which is twice the block
 *
 * The whole polynomial is the first block. It lies modulo x^n - 1 in a cyclic transform and modulo
 * x^n + 1 in a negacyclic one, so the two differ only in their tables of twiddles. The values come
 * out in bit-reversed order. */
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
    const word_kernels *kernels;
    word_field field;
    void *twiddles; /* For each direction, n of them: block j of stage s has 2^s + j. */
} cpu_word_plan;

typedef struct word_call {
    const cpu_word_plan *plan;
    uint8_t *words;
    size_t count;
    const uint8_t *a; /* This and the next for a product only. */
    const uint8_t *b;
    bool inverse;
    unsigned first_stage;
    unsigned stages;
} word_call;

static uint64_t to_montgomery(const splug_word_plan *plan, uint64_t value)
{
    const uint64_t r = word_power(2, 8 * element_bytes(plan->type), plan->modulus);
    return (uint64_t)((arith_wide)value * r % plan->modulus);
}

/* Finds 1 / modulus mod 2^64 by Newton's iteration x <- x * (2 - modulus * x). An odd number is its
 * own inverse modulo 8, and each step doubles the number of correct bits. */
static word_field word_field_of(uint64_t modulus)
{
    uint64_t inverse = modulus;
    for (int i = 0; i < 5; i++)
        inverse *= 2 - modulus * inverse;
    return (word_field){modulus, inverse};
}

static void *twiddles_of(const cpu_word_plan *plan, bool inverse, unsigned stage)
{
    const size_t index = ((size_t)inverse << plan->head.log2_size) + ((size_t)1 << stage);
    return (uint8_t *)plan->twiddles + index * element_bytes(plan->head.type);
}

static void fill_twiddles(cpu_word_plan *plan, bool inverse)
{
    const splug_word_plan *head = &plan->head;
    const uint64_t root = inverse ? head->inverse_root : head->root;
    const bool negacyclic = head->wrap == SPLUG_NEGACYCLIC;
    for (unsigned stage = 0; stage < head->log2_size; stage++) {
        const uint64_t half = UINT64_C(1) << (head->log2_size - 1 - stage);
        const uint64_t first = negacyclic ? word_power(root, half, head->modulus) : 1;
        const uint64_t ratio = word_power(root, half << negacyclic, head->modulus);
        plan->kernels->powers(plan->field, twiddles_of(plan, inverse, stage), stage,
                              to_montgomery(head, first), to_montgomery(head, ratio));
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
    plan->kernels = head->type == SPLUG_WORDS_16   ? &words_16
                    : head->type == SPLUG_WORDS_32 ? &words_32
                                                   : &words_64;
    fill_twiddles(plan, false);
    fill_twiddles(plan, true);
    *handle = &plan->head;
    return SPLUG_OK;
}

void backend_word_plan_free(splug_word_plan *head)
{
    memory_release((cpu_context *)head->context, ((cpu_word_plan *)head)->twiddles,
                   backend_word_plan_bytes(head));
    free(head);
}

/* An inverse transform applies 1/n with the stages that it runs first. */
static void transform_part(void *argument, size_t index, unsigned worker)
{
    (void)worker;
    const word_call *call = argument;
    const cpu_word_plan *plan = call->plan;
    const unsigned log2_size = plan->head.log2_size;
    const size_t first = index * WORDS_PER_TASK;
    const size_t end = MIN(first + WORDS_PER_TASK, call->count);
    for (unsigned i = 0; i < call->stages; i++) {
        const unsigned stage = call->first_stage + (call->inverse ? call->stages - 1 - i : i);
        const word_stage s = {
            plan->field,        call->words,           twiddles_of(plan, call->inverse, stage),
            (size_t)1 << stage, log2_size - 1 - stage, call->inverse};
        plan->kernels->butterflies(&s, first / 2, end / 2);
    }
    uint8_t *words = call->words + first * element_bytes(plan->head.type);
    if (call->inverse && call->first_stage + call->stages == log2_size)
        plan->kernels->products(plan->field, words, words, NULL,
                                to_montgomery(&plan->head, plan->head.inverse_size), end - first);
}

static void multiply_part(void *argument, size_t index, unsigned worker)
{
    (void)worker;
    const word_call *call = argument;
    const splug_word_plan *head = &call->plan->head;
    const size_t first = index * WORDS_PER_TASK;
    const size_t offset = first * element_bytes(head->type);
    call->plan->kernels->products(call->plan->field, call->words + offset, call->a + offset,
                                  call->b + offset, to_montgomery(head, to_montgomery(head, 1)),
                                  MIN(call->count - first, WORDS_PER_TASK));
}

static void run_on_words(splug_lane *lane, pool_task task, word_call *call)
{
    pool_run(context_of(lane)->pool, howmany(call->count, WORDS_PER_TASK), task, call);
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
    /* A stage whose blocks are larger than a task needs a pass over memory of its own. All other
     * stages run in one pass, since each task holds whole blocks. */
    const unsigned wide_stages = plan->log2_size - MIN(plan->log2_size, TASK_BITS);
    for (unsigned i = 0; i <= wide_stages; i++) {
        call.first_stage = call.inverse ? wide_stages - i : i;
        call.stages = call.first_stage < wide_stages ? 1 : plan->log2_size - wide_stages;
        run_on_words(lane, transform_part, &call);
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
    run_on_words(lane, multiply_part,
                 &(word_call){.plan = (const cpu_word_plan *)args->plan,
                              .words = elements_at(args->output, args->output_offset),
                              .count = args->count,
                              .a = elements_at(args->a, args->a_offset),
                              .b = elements_at(args->b, args->b_offset)});
    stage_end(lane, "word_multiply", start);
    return SPLUG_OK;
}
