#include "plugin/cpu/msm/buckets.h"

#include <string.h>

size_t buckets_lay_out(buckets *b, arena a, const point_kernels *kernels, const arith_group *group,
                       unsigned log2_count, size_t batch)
{
    const size_t count = (size_t)1 << log2_count;
    /* A slot is in a bucket, or is one of the two operands of a pending addition, or takes the sum
     * of one that had no slot before. */
    const size_t slots = count + 4 * batch + 1;
    *b = (buckets){.group = group, .kernels = kernels, .batch = batch, .log2_count = log2_count};
    b->held = arena_take(&a, count, sizeof *b->held);
    b->pending = arena_take(&a, 2 * batch + 1, sizeof *b->pending);
    b->finished = arena_take(&a, batch, sizeof *b->finished);
    b->finished_buckets = arena_take(&a, batch, sizeof *b->finished_buckets);
    b->workspace = arena_take(&a, 1, kernels->workspace_bytes(group->field, batch));
    b->free_slots = arena_take(&a, slots + 1, sizeof *b->free_slots);
    b->slots = b->fresh = arena_take(&a, slots, group->point_bytes);
    if (a.base)
        memset(b->held, 0, count * sizeof *b->held);
    return a.used;
}

static uint8_t *take_slot(buckets *b)
{
    if (b->free_count > 0)
        return b->free_slots[--b->free_count];
    b->fresh += b->group->point_bytes;
    return b->fresh - b->group->point_bytes;
}

/* Does nothing for a base. */
static void free_slot(buckets *b, const uint8_t *point)
{
    b->free_slots[b->free_count] = (uint8_t *)point;
    b->free_count += (uintptr_t)point - (uintptr_t)b->slots < (size_t)(b->fresh - b->slots);
}

void buckets_flush(buckets *shared)
{
    buckets copy = *shared; /* Lets the compiler keep the counts in registers. */
    buckets *b = &copy;
    const size_t count = MIN(b->pending_count, b->batch);
    for (size_t i = 0; i < count; i++) {
        addition *a = &b->pending[i];
        free_slot(b, a->right);
        free_slot(b, a->left);
        a->sum = take_slot(b);
        b->finished[i] = (point_ref)a->sum << 1 | (a->tag & 1);
        b->finished_buckets[i] = a->tag >> 1;
    }
    b->pending_count -= count;
    b->kernels->add(b->group->field, b->pending, count, b->pending_count, b->workspace);
    memmove(b->pending, b->pending + count, b->pending_count * sizeof *b->pending);
    for (size_t i = 0; i < count; i++)
        b->pending_count = buckets_meet(b->held, b->pending, b->pending_count,
                                        b->finished_buckets[i], b->finished[i]);
    *shared = copy;
}

static void drain(buckets *b)
{
    while (b->pending_count > 0)
        buckets_flush(b);
}

static const uint8_t *point_of(point_ref point)
{
    return (const uint8_t *)(point >> 1);
}

/* Adds the `half` buckets after `start + half` to those after `start`. They keep their points only
 * where `start` is 0. */
static void fold(buckets *b, size_t start, size_t half)
{
    for (size_t i = start; i < start + half; i++) {
        point_ref point = b->held[i + half];
        if (point == 0)
            continue;
        if (start == 0) {
            uint8_t *twin = take_slot(b);
            memcpy(twin, point_of(point), b->group->point_bytes);
            point = (point_ref)twin << 1 | (point & 1);
        } else {
            b->held[i + half] = 0;
        }
        buckets_add(b, i, point);
    }
}

static void add_bucket(const buckets *b, arith_point *sum, size_t bucket)
{
    const point_ref point = b->held[bucket];
    if (point == 0)
        return;
    arith_affine affine;
    affine_from_bytes(b->group, &affine, point_of(point));
    if (point & 1)
        affine_negate(b->group, &affine, &affine);
    point_add_affine(b->group, sum, sum, &affine);
}

/* A running sum would be one long chain. Folding in halves takes as few additions, and each round's
 * are independent. It leaves the sum of all buckets in bucket 0, and in bucket 2^j the sum of those
 * whose number has bit j. */
void buckets_reduce(buckets *b, arith_point *sum)
{
    const size_t count = (size_t)1 << b->log2_count;
    drain(b);
    for (size_t half = count / 2; half > 0; half /= 2) {
        fold(b, 0, half);
        for (size_t start = 2 * half; start < count; start *= 2)
            fold(b, start, half);
        drain(b);
    }
    point_set_infinity(sum);
    for (size_t bucket = count / 2; bucket > 0; bucket /= 2) {
        point_double(b->group, sum, sum);
        add_bucket(b, sum, bucket);
    }
    add_bucket(b, sum, 0);
}
