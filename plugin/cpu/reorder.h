/* Between natural and bit-reversed order. */
#ifndef PLUGIN_CPU_REORDER_H
#define PLUGIN_CPU_REORDER_H

#include "plugin/cpu/context.h"

static inline uint64_t low_bits(uint64_t value, unsigned bits)
{
    return value & ((UINT64_C(1) << bits) - 1);
}

/* The low `bits` bits of `value`, in reverse. */
static inline uint64_t reverse_bits(uint64_t value, unsigned bits)
{
    value = (value >> 1 & 0x5555555555555555) | (value & 0x5555555555555555) << 1;
    value = (value >> 2 & 0x3333333333333333) | (value & 0x3333333333333333) << 2;
    value = (value >> 4 & 0x0f0f0f0f0f0f0f0f) | (value & 0x0f0f0f0f0f0f0f0f) << 4;
    return bits == 0 ? 0 : __builtin_bswap64(value) >> (64 - bits);
}

/* An order in which to visit the elements of a bit reversal, over arrays of 2^bits elements.
 * Consecutive items vary the lowest and the highest `edge` bits of an index. So both the indices
 * and their reverses come in groups of 2^edge neighbours, which suits caches and disks.
 *
 * In: 2 * edge is at most `bits`. */
static inline uint64_t spread_index(uint64_t item, unsigned bits, unsigned edge)
{
    return item >> bits << bits | low_bits(item >> edge, edge) << (bits - edge) |
           low_bits(item, bits) >> 2 * edge << edge | low_bits(item, edge);
}

/* Permutes, in place, each of `batch` consecutive arrays of 2^log2_size elements. `type` is a
 * vector's. */
void reorder(cpu_context *context, void *elements, uint32_t type, unsigned log2_size, size_t batch);

#endif
