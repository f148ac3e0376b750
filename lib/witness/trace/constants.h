/* A set of numbers, each with an index that never changes. */
#ifndef LIB_WITNESS_TRACE_CONSTANTS_H
#define LIB_WITNESS_TRACE_CONSTANTS_H

#include "lib/base/array.h"
#include "lib/witness/wasm/operators.h"

/* One step of the hash that the tracer's and the optimiser's tables use. Take its high bits. */
static inline uint64_t hash_step(uint64_t hash, uint64_t word)
{
    return (hash ^ hash >> 32 ^ word) * 0x9e3779b97f4a7c15;
}

typedef struct constant_pool {
    ARRAY_OF(plain_number) values;
    uint32_t *buckets; /* 1 + an index, or 0. */
    uint32_t bucket_count;
} constant_pool;

/* A new number gets the next index. False when out of memory. */
bool constants_intern(constant_pool *pool, const plain_number *value, uint32_t *index);
void constants_free(constant_pool *pool);

#endif
