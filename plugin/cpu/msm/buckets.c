/* The queue of additions behind the buckets, and the bucket reduction. */
#include "plugin/cpu/msm/buckets.h"

#include <string.h>

/* Some milliseconds of the reduction. */
enum { BUCKETS_PER_POLL = 4096 };

size_t buckets_lay_out(bucket_set *b, arena a, const point_kernels *kernels,
                       const arith_group *group, unsigned log2_count, size_t batch)
{
    const size_t count = (size_t)1 << log2_count;
    /* A slot is in a bucket, or is one of the two operands of a pending addition, or takes the sum
     * of one that had no slot before. */
    const size_t slots = count + 4 * batch + 1;
    *b = (bucket_set){.group = group, .kernels = kernels, .batch = batch, .log2_count = log2_count};
    b->contents = arena_take(&a, count, sizeof *b->contents);
    b->pending = arena_take(&a, 2 * batch + 1, sizeof *b->pending);
    b->finished = arena_take(&a, batch, sizeof *b->finished);
    b->finished_buckets = arena_take(&a, batch, sizeof *b->finished_buckets);
    b->workspace = arena_take(&a, 1, kernels->workspace_bytes(group->field, batch));
    b->free_slots = arena_take(&a, slots + 1, sizeof *b->free_slots);
    b->slots = b->unused_slots = arena_take(&a, slots, group->point_bytes);
    if (a.base)
        memset(b->contents, 0, count * sizeof *b->contents);
    return a.used;
}

static uint8_t *take_slot(bucket_set *b)
{
    if (b->free_count > 0)
        return b->free_slots[--b->free_count];
    b->unused_slots += b->group->point_bytes;
    return b->unused_slots - b->group->point_bytes;
}

/* Gives back the slot that `point` lies in. It does nothing for a base, which lies outside the
 * slots. */
static void free_slot(bucket_set *b, const uint8_t *point)
{
    b->free_slots[b->free_count] = (uint8_t *)point;
    b->free_count += (uintptr_t)point - (uintptr_t)b->slots < (size_t)(b->unused_slots - b->slots);
}

void buckets_flush(bucket_set *set)
{
    bucket_set copy = *set; /* Lets the compiler keep the counts in registers. */
    bucket_set *b = &copy;
    const size_t count = MIN(b->pending_count, b->batch);
    for (size_t i = 0; i < count; i++) {
        addition *a = &b->pending[i];
        /* A sum may take the slot of any operand, since the kernel reads before it writes. */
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
        b->pending_count = buckets_insert(b->contents, b->pending, b->pending_count,
                                          b->finished_buckets[i], b->finished[i]);
    *set = copy;
}

static void drain(bucket_set *b)
{
    while (b->pending_count > 0)
        buckets_flush(b);
}

static const uint8_t *point_of(point_ref point)
{
    return (const uint8_t *)(point >> 1);
}

/* Queues bucket[start + i] += bucket[start + half + i] for each i below `half`. The upper buckets
 * are emptied, unless `keep_upper` is set. False if the call is cancelled. */
static bool fold(bucket_set *b, size_t start, size_t half, bool keep_upper, cpu_progress *progress,
                 unsigned worker)
{
    for (size_t i = start; i < start + half; i++) {
        if ((i + 1) % BUCKETS_PER_POLL == 0 && !progress_advance(progress, worker, 0))
            return false;
        point_ref point = b->contents[i + half];
        if (point == 0)
            continue;
        if (keep_upper) {
            /* An addition frees the slots of its operands, so it must get a copy. */
            uint8_t *copy = take_slot(b);
            memcpy(copy, point_of(point), b->group->point_bytes);
            point = (point_ref)copy << 1 | (point & 1);
        } else {
            b->contents[i + half] = 0;
        }
        buckets_add(b, i, point);
    }
    return true;
}

static void add_bucket(const bucket_set *b, arith_point *sum, size_t bucket)
{
    const point_ref point = b->contents[bucket];
    if (point == 0)
        return;
    arith_affine affine;
    affine_from_bytes(b->group, &affine, point_of(point));
    if (point & 1)
        affine_negate(b->group, &affine, &affine);
    point_add_affine(b->group, sum, sum, &affine);
}

/* The bucket reduction. With m buckets B_0 to B_(m-1), let T be the sum of all of them, and T_j the
 * sum of those whose index has bit j set. Writing each index in binary gives
 *
 *     sum of (i + 1) B_i  =  T + T_0 + 2 T_1 + 4 T_2 + ...
 *
 * T and all T_j come from log2(m) rounds, with half = m/2, m/4, ..., 1. The round with half = 2^j
 * adds the upper half of the first 2 * half buckets onto the lower half. That keeps the total T in
 * the lower half, and drops bit j from the indices. The upper half is left in place: it holds just
 * the points whose index had bit j, so its total is T_j. Each later round folds such a range onto
 * its own lower half too, until T_j is alone in bucket 2^j. With four buckets:
 *
 *     at first     B0          B1          B2          B3
 *     half = 2     B0 + B2     B1 + B3     B2          B3
 *     half = 1     T           T_0         T_1         (empty)
 *
 * This takes about 2m additions, as the usual running sum does. But each addition of a running sum
 * needs the one before it, whereas those of a round are independent and can be batched. */
bool buckets_reduce(bucket_set *b, arith_point *sum, cpu_progress *progress, unsigned worker)
{
    const size_t count = (size_t)1 << b->log2_count;
    drain(b);
    for (size_t half = count / 2; half > 0; half /= 2) {
        bool going = fold(b, 0, half, true, progress, worker);
        for (size_t start = 2 * half; going && start < count; start *= 2)
            going = fold(b, start, half, false, progress, worker);
        if (!going)
            return false;
        drain(b);
    }
    /* Horner's rule over the T_j, from the highest j down, and then T. */
    point_set_infinity(sum);
    for (size_t bucket = count / 2; bucket > 0; bucket /= 2) {
        point_double(b->group, sum, sum);
        add_bucket(b, sum, bucket);
    }
    add_bucket(b, sum, 0);
    return true;
}
