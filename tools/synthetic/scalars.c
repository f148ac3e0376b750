#include "tools/synthetic/scalars.h"

#include "arith/scalar.h"

#include <pthread.h>
#include <string.h>

scalar fr_add(const maker *m, scalar a, scalar b)
{
    field_add(&m->curve->fr, a.limb, a.limb, b.limb);
    return a;
}

scalar fr_sub(const maker *m, scalar a, scalar b)
{
    field_sub(&m->curve->fr, a.limb, a.limb, b.limb);
    return a;
}

scalar fr_neg(const maker *m, scalar a)
{
    return fr_sub(m, fr_of(0), a);
}

scalar fr_montgomery(const maker *m, scalar a)
{
    field_from_plain(&m->curve->fr, a.limb, a.limb);
    return a;
}

scalar fr_mul(const maker *m, scalar a, scalar b)
{
    a = fr_montgomery(m, a);
    field_mul(&m->curve->fr, a.limb, a.limb, b.limb);
    return a;
}

scalar fr_div(const maker *m, scalar a, scalar b)
{
    b = fr_montgomery(m, b);
    field_invert(&m->curve->fr, b.limb, b.limb);
    field_mul(&m->curve->fr, a.limb, a.limb, b.limb);
    return a;
}

scalar fr_pow(const maker *m, scalar a, uint64_t exponent)
{
    a = fr_montgomery(m, a);
    field_pow(&m->curve->fr, a.limb, a.limb, &exponent, 1);
    field_to_plain(&m->curve->fr, a.limb, a.limb);
    return a;
}

bool fr_equal(scalar a, scalar b)
{
    return memcmp(&a, &b, sizeof a) == 0;
}

scalar fr_root(const maker *m, uint32_t log2_order)
{
    scalar root;
    scalar_root_of_unity(m->curve, root.limb, log2_order);
    field_to_plain(&m->curve->fr, root.limb, root.limb);
    return root;
}

typedef struct chunked {
    const maker *m;
    uint64_t count;
    chunk_task task;
    const void *argument;
} chunked;

static void run_chunk(void *argument, size_t index, unsigned worker)
{
    (void)worker;
    const chunked *work = argument;
    const uint64_t first = (uint64_t)index * CHUNK, left = work->count - first;
    work->task(work->m, work->argument, first, left < CHUNK ? left : CHUNK);
}

void each_chunk(const maker *m, uint64_t count, chunk_task task, const void *argument)
{
    chunked work = {m, count, task, argument};
    pool_run(m->pool, (count + CHUNK - 1) / CHUNK, run_chunk, &work);
}

typedef struct pairs {
    const scalar *a, *b;
    scalar *result;
    pthread_mutex_t *lock;
} pairs;

static void dot_chunk(const maker *m, const void *argument, uint64_t first, size_t count)
{
    const pairs *p = argument;
    scalar sum = fr_of(0), product;
    for (uint64_t i = first; i < first + count; i++) {
        field_mul(&m->curve->fr, product.limb, p->a[i].limb, p->b[i].limb);
        field_add(&m->curve->fr, sum.limb, sum.limb, product.limb);
    }
    pthread_mutex_lock(p->lock);
    *p->result = fr_add(m, *p->result, sum);
    pthread_mutex_unlock(p->lock);
}

scalar fr_dot(const maker *m, const scalar *a, const scalar *b, uint64_t count)
{
    pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    scalar sum = fr_of(0);
    each_chunk(m, count, dot_chunk, &(pairs){a, b, &sum, &lock});
    /* Each product came out divided by R. */
    return fr_montgomery(m, sum);
}

static void products_chunk(const maker *m, const void *argument, uint64_t first, size_t count)
{
    const pairs *p = argument;
    for (uint64_t i = first; i < first + count; i++)
        p->result[i] = fr_mul(m, p->a[i], p->b[i]);
}

void fr_products(const maker *m, scalar *products, const scalar *a, const scalar *b, uint64_t count)
{
    each_chunk(m, count, products_chunk, &(pairs){a, b, products, NULL});
}

typedef struct series {
    scalar *terms;
    scalar first, step;
} series;

static void progression_chunk(const maker *m, const void *argument, uint64_t first, size_t count)
{
    const series *s = argument;
    scalar *terms = s->terms + first;
    terms[0] = fr_add(m, s->first, fr_mul(m, s->step, fr_of(first)));
    for (size_t i = 1; i < count; i++)
        field_add(&m->curve->fr, terms[i].limb, terms[i - 1].limb, s->step.limb);
}

void fr_progression(const maker *m, scalar *terms, uint64_t count, scalar first, scalar step)
{
    each_chunk(m, count, progression_chunk, &(series){terms, first, step});
}

static void powers_chunk(const maker *m, const void *argument, uint64_t first, size_t count)
{
    const series *s = argument;
    const scalar ratio = fr_montgomery(m, s->step);
    scalar *terms = s->terms + first;
    terms[0] = fr_mul(m, s->first, fr_pow(m, s->step, first));
    for (size_t i = 1; i < count; i++)
        field_mul(&m->curve->fr, terms[i].limb, terms[i - 1].limb, ratio.limb);
}

void fr_powers(const maker *m, scalar *terms, uint64_t count, scalar first, scalar ratio)
{
    each_chunk(m, count, powers_chunk, &(series){terms, first, ratio});
}
