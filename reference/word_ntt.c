/* The extension "word_ntt". A modulus of one word is a prime field like any other. */
#include "plugin/common/word_ntt.h"

#include "reference/domain.h"

#include <pthread.h>
#include <stdio.h>
#include <string.h>

/* A transform's words are copied into the plan's workspace as scalars. The lock lets one thread at
 * a time use that workspace. */
typedef struct stored_plan {
    splug_word_plan head;
    field f;
    pthread_mutex_t lock;
    unsigned char workspace[];
} stored_plan;

uint64_t backend_word_plan_bytes(const splug_word_plan *head)
{
    return sizeof(stored_plan) + ((uint64_t)SPLUG_SCALAR_BYTES << head->log2_size);
}

splug_status backend_word_plan_create(const splug_word_plan *head, splug_word_plan **plan,
                                      splug_error *error)
{
    stored_plan *made = allocate(head->context, backend_word_plan_bytes(head), error);
    if (!made)
        return SPLUG_OUT_OF_MEMORY;
    char modulus[2 * sizeof head->modulus + 1];
    snprintf(modulus, sizeof modulus, "%" PRIx64, head->modulus);
    made->head = *head;
    made->f = prime_field(modulus);
    pthread_mutex_init(&made->lock, NULL);
    *plan = &made->head;
    return SPLUG_OK;
}

void backend_word_plan_free(splug_word_plan *plan)
{
    pthread_mutex_destroy(&((stored_plan *)plan)->lock);
    release(plan->context, plan);
}

static element word_get(const stored_plan *plan, const splug_vector *vector, uint64_t index)
{
    element word = ZERO;
    memcpy(word.c0.limb, element_at(vector, index), element_bytes(vector->type));
    return element_of(word.c0.limb[0] % plan->head.modulus);
}

static void word_set(splug_vector *vector, uint64_t index, element value)
{
    memcpy(element_at(vector, index), value.c0.limb, element_bytes(vector->type));
}

/* The points root^(2i + 1) of a negacyclic transform are a coset of the powers of root^2. */
static reference_domain plan_domain(const stored_plan *plan)
{
    const element root = element_of(plan->head.root);
    reference_domain d = {plan->head.log2_size, UINT64_C(1) << plan->head.log2_size, root, ONE};
    if (plan->head.wrap == SPLUG_NEGACYCLIC) {
        d.root = square(&plan->f, root);
        d.shift = root;
    }
    return d;
}

splug_status backend_word_transform(splug_lane *lane, const splug_word_transform_args *args,
                                    splug_error *error)
{
    (void)lane, (void)error;
    stored_plan *plan = (stored_plan *)args->plan;
    const reference_domain d = plan_domain(plan);
    const scalars s = {&plan->f, plan->workspace};
    const bool reversed = plan->head.order == SPLUG_BIT_REVERSED;
    pthread_mutex_lock(&plan->lock);
    for (uint64_t first = args->offset; first < args->offset + args->batch * d.n; first += d.n) {
        for (uint64_t i = 0; i < d.n; i++)
            scalar_set(s, i, word_get(plan, args->vector, first + i));
        if (args->direction == SPLUG_FORWARD)
            evaluate(&d, s);
        if (reversed)
            reverse_order(s, d.log2_size);
        if (args->direction == SPLUG_INVERSE)
            interpolate(&d, s);
        for (uint64_t i = 0; i < d.n; i++)
            word_set(args->vector, first + i, scalar_get(s, i));
    }
    pthread_mutex_unlock(&plan->lock);
    return SPLUG_OK;
}

splug_status backend_word_multiply(splug_lane *lane, const splug_word_multiply_args *args,
                                   splug_error *error)
{
    (void)lane, (void)error;
    const stored_plan *plan = (const stored_plan *)args->plan;
    for (uint64_t i = 0; i < args->count; i++) {
        const element a = word_get(plan, args->a, args->a_offset + i);
        const element b = word_get(plan, args->b, args->b_offset + i);
        word_set(args->output, args->output_offset + i, multiply(&plan->f, a, b));
    }
    return SPLUG_OK;
}
