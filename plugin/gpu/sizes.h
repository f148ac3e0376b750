/* Arithmetic on counts. */
#ifndef PLUGIN_GPU_SIZES_H
#define PLUGIN_GPU_SIZES_H

#include <stdint.h>
#include <stdlib.h>

#define MEBIBYTE (UINT64_C(1) << 20)

static inline uint64_t smaller(uint64_t a, uint64_t b)
{
    return a < b ? a : b;
}

static inline uint64_t larger(uint64_t a, uint64_t b)
{
    return a > b ? a : b;
}

static inline uint64_t divide_up(uint64_t a, uint64_t b)
{
    return (a + b - 1) / b;
}

static inline uint64_t round_up(uint64_t a, uint64_t b)
{
    return divide_up(a, b) * b;
}

/* The least k with 2^k >= a. */
static inline uint32_t log2_up(uint64_t a)
{
    return a <= 1 ? 0 : 64 - (uint32_t)__builtin_clzll(a - 1);
}

/* Gives the offset of a new part of `bytes` in a block that has `*used` bytes so far. */
static inline uint64_t carve(uint64_t *used, uint64_t bytes)
{
    const uint64_t offset = round_up(*used, 256);
    *used = offset + bytes;
    return offset;
}

#endif
