/* One thread's buckets, filled by batches of affine additions.
 *
 * A bucket holds a reference to a point, or nothing. A point that meets a full bucket leaves with
 * the bucket's point as a pending addition, and their sum comes back later like any other point.
 * So the additions of a batch never depend on each other, and a bucket that gets every point fills
 * batches as well as buckets that get a point each. */
#ifndef PLUGIN_CPU_MSM_BUCKETS_H
#define PLUGIN_CPU_MSM_BUCKETS_H

#include "arith/point.h"
#include "plugin/cpu/memory.h"

/* Twice a point's address, and one more for its negative. 0 for none. */
typedef uintptr_t point_ref;

typedef struct buckets {
    const arith_group *group;
    const point_kernels *kernels;
    size_t batch;
    unsigned log2_count;
    point_ref *held;

    /* Up to two batches: the second is fetched into the cache while the first is added. A tag is
     * twice the bucket, and one more where the sum is to be negated. */
    addition *pending;
    size_t pending_count;
    point_ref *finished;
    uint32_t *finished_buckets;
    void *workspace;

    /* Sums live in slots. Those below `fresh` have been used, and the free ones are on a stack. */
    uint8_t *slots;
    uint8_t *fresh;
    uint8_t **free_slots;
    size_t free_count;
} buckets;

/* Lays out 2^log2_count empty buckets in the arena, and returns the bytes that they take. */
size_t buckets_lay_out(buckets *b, arena a, const point_kernels *kernels, const arith_group *group,
                       unsigned log2_count, size_t batch);

/* Makes the oldest batch of pending additions. */
void buckets_flush(buckets *b);

/* Free of branches, because whether a bucket is full is random. */
static inline size_t buckets_meet(point_ref *held, addition *pending, size_t count, size_t bucket,
                                  point_ref point)
{
    const point_ref other = held[bucket];
    pending[count].left = (const uint8_t *)(other >> 1);
    pending[count].right = (const uint8_t *)(point >> 1);
    pending[count].subtract = (other ^ point) & 1;
    pending[count].tag = (uint32_t)(2 * bucket + (other & 1));
    held[bucket] = point & ((point_ref)(other != 0) - 1);
    return count + (other != 0);
}

/* The point is read later, and must stay as it is until buckets_reduce. */
static inline void buckets_add(buckets *b, size_t bucket, point_ref point)
{
    b->pending_count = buckets_meet(b->held, b->pending, b->pending_count, bucket, point);
    while (b->pending_count >= 2 * b->batch)
        buckets_flush(b);
}

/* The sum of (i + 1) times bucket i. It uses the buckets up. */
void buckets_reduce(buckets *b, arith_point *sum);

#endif
