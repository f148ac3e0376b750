#include "lib/witness/trace/constants.h"

#include <stdlib.h>

/* The bucket that holds the number, or the empty one where it belongs. */
static uint32_t *bucket_of(const constant_pool *pool, const plain_number *value)
{
    uint64_t hash = 0;
    for (unsigned i = 0; i < SCALAR_LIMBS; i++)
        hash = hash_step(hash, value->limbs[i]);
    for (uint32_t at = (uint32_t)(hash >> 32);; at++) {
        uint32_t *bucket = &pool->buckets[at & (pool->bucket_count - 1)];
        if (*bucket == 0 || plain_equal(&pool->values.items[*bucket - 1], value))
            return bucket;
    }
}

bool constants_intern(constant_pool *pool, const plain_number *value, uint32_t *index)
{
    if (pool->values.count >= pool->bucket_count / 2) {
        const uint32_t count = pool->bucket_count ? 2 * pool->bucket_count : 256;
        uint32_t *buckets = count ? calloc(count, sizeof *buckets) : NULL;
        if (!buckets)
            return false;
        free(pool->buckets);
        pool->buckets = buckets;
        pool->bucket_count = count;
        for (uint32_t i = 0; i < pool->values.count; i++)
            *bucket_of(pool, &pool->values.items[i]) = i + 1;
    }
    uint32_t *bucket = bucket_of(pool, value);
    if (*bucket == 0) {
        if (!ARRAY_PUSH(pool->values, *value))
            return false;
        *bucket = pool->values.count;
    }
    *index = *bucket - 1;
    return true;
}

void constants_free(constant_pool *pool)
{
    free(pool->values.items);
    free(pool->buckets);
    *pool = (constant_pool){0};
}
