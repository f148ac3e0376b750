/* One thread's buckets for one window of an MSM.
 *
 * Buckets hold affine points. An affine addition needs an inversion, but a batch of independent
 * additions can share one (kernels/points.c), and each then costs about 6 products in the field. So
 * additions are not made at once, but queued.
 *
 * A bucket holds a reference to one point, or is empty. A point that arrives at an empty bucket
 * stays there. One that arrives at a full bucket empties it, and the two points are queued as a
 * pending addition. When the batch has run, their sum arrives at the bucket like any other point.
 * The value of a bucket is thus its point plus its pending additions. No pending addition depends
 * on another, so batches fill up even when all points go to the same bucket. */
#ifndef PLUGIN_CPU_MSM_BUCKETS_H
#define PLUGIN_CPU_MSM_BUCKETS_H

#include "arith/point.h"
#include "plugin/cpu/memory.h"
#include "plugin/cpu/progress.h"

/* A point with a sign: 2 * its address, plus 1 for its negative. 0 stands for no point. */
typedef uintptr_t point_ref;

typedef struct bucket_set {
    const arith_group *group;
    const point_kernels *kernels;
    size_t batch; /* How many additions share an inversion. */
    unsigned log2_count;
    point_ref *contents; /* Of each bucket. */

    /* The queue holds up to two batches, so that the operands of the second can be fetched into the
     * cache while the first is added. An addition's tag is 2 * its bucket, plus 1 where its sum is
     * to be negated. */
    addition *pending;
    size_t pending_count;
    point_ref *finished; /* The sums of the batch that is running, and their buckets. */
    uint32_t *finished_buckets;
    void *workspace; /* The kernel's. */

    /* Bases are read where they lie, while each sum is stored in a slot. The slots from
     * `unused_slots` on have never been taken, and those that were given back are on a stack. */
    uint8_t *slots;
    uint8_t *unused_slots;
    uint8_t **free_slots;
    size_t free_count;
} bucket_set;

/* Lays out 2^log2_count empty buckets in the arena, and returns the bytes that they take. */
size_t buckets_lay_out(bucket_set *b, arena a, const point_kernels *kernels,
                       const arith_group *group, unsigned log2_count, size_t batch);

/* Runs the oldest batch of pending additions and puts the sums into their buckets, which may queue
 * further additions. */
void buckets_flush(bucket_set *b);

/* Puts a point into a bucket, and returns the new count of pending additions. With signs s and t,
 *
 *     s * left + t * right = s * (left + s * t * right),
 *
 * so the kernel adds or subtracts, and the tag keeps s.
 *
 * Whether a bucket is full cannot be predicted, so there is no branch: pending[count] is always
 * written, and is only counted where the bucket was full. */
static inline size_t buckets_insert(point_ref *contents, addition *pending, size_t count,
                                    size_t bucket, point_ref point)
{
    const point_ref other = contents[bucket];
    pending[count].left = (const uint8_t *)(other >> 1);
    pending[count].right = (const uint8_t *)(point >> 1);
    pending[count].subtract = (other ^ point) & 1;
    pending[count].tag = (uint32_t)(2 * bucket + (other & 1));
    contents[bucket] = point & ((point_ref)(other != 0) - 1);
    return count + (other != 0);
}

/* The point is read later, and must stay as it is until buckets_reduce. */
static inline void buckets_add(bucket_set *b, size_t bucket, point_ref point)
{
    b->pending_count = buckets_insert(b->contents, b->pending, b->pending_count, bucket, point);
    while (b->pending_count >= 2 * b->batch)
        buckets_flush(b);
}

/* Gives the sum of (i + 1) * bucket i over all buckets. Afterwards they must be laid out again.
 * The widest windows take seconds, so `worker` polls `progress`. False if that cancels the call. */
bool buckets_reduce(bucket_set *b, arith_point *sum, cpu_progress *progress, unsigned worker);

#endif
