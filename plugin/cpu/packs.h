/* Helpers around the kernels that work on packs of eight scalars (kernels/kernels.h): single
 * scalars, the factors made from them, and elementwise operations on arrays.
 *
 * The scalars in vectors are plain. A single `scalar` that these functions take or return is in
 * Montgomery form with R = 2^256. */
#ifndef PLUGIN_CPU_PACKS_H
#define PLUGIN_CPU_PACKS_H

#include "plugin/cpu/context.h"

#include <stdalign.h>

/* The largest pack of any path, and how many packs a task keeps on its stack at a time. */
enum { MAX_PACK_BYTES = 320, CHUNK_PACKS = 32, CHUNK_SCALARS = CHUNK_PACKS * PACK_SCALARS };

typedef struct scalar {
    uint64_t limb[SCALAR_LIMBS];
} scalar;

/* Storage for one pack of any path. */
typedef struct pack_room {
    alignas(KERNEL_ALIGNMENT) uint8_t bytes[MAX_PACK_BYTES];
} pack_room;

/* A curve's scalar field with the kernels of a path, and the constants that convert between
 * forms. */
typedef struct pack_field {
    const scalar_kernels *kernels;
    const arith_field *fr;
    const arith_prime *prime;
    scalar one;
    scalar to_montgomery;   /* R */
    scalar from_montgomery; /* 1 / R */
    scalar radix;           /* P, by which a product of packs divides. */
    scalar lift;            /* P / R */
} pack_field;

pack_field pack_field_of(const cpu_context *context, uint32_t curve);

static inline pack *pack_at(const pack_field *f, const pack *packs, size_t index)
{
    return (pack *)((const uint8_t *)packs + index * f->kernels->pack_bytes);
}

scalar scalar_from_plain(const pack_field *f, const void *plain);
scalar scalar_mul(const pack_field *f, scalar a, scalar b);
scalar scalar_pow(const pack_field *f, scalar a, uint64_t exponent);
scalar scalar_invert(const pack_field *f, scalar a);

/* 1 / 2^bits. */
scalar scalar_inverse_size(const pack_field *f, unsigned bits);

/* The factor with a value for each lane, or with one value in all. */
void factor_of_lanes(const pack_field *f, pack *factor, const scalar values[PACK_SCALARS]);
void factor_of(const pack_field *f, pack *factor, scalar value);

/* Consecutive scalars to and from ceil(count / 8) packs. Lanes past the end hold zero. */
void packs_load(const pack_field *f, pack *packs, const void *scalars, size_t count);
void packs_store(const pack_field *f, void *scalars, const pack *packs, size_t count);

/* r = kernel(a, b) * factor over arrays of scalars; r = a * factor for a NULL kernel. A NULL factor
 * stands for 1. `r` is `a`, `b`, or apart from them. */
typedef struct elementwise {
    pack_binary_fn *kernel;
    const scalar *factor;
    void *r;
    const void *a;
    const void *b;
    size_t count;
} elementwise;

/* The first works on the calling thread alone, and the second on all threads. */
void elementwise_here(const pack_field *f, const elementwise *e);
void elementwise_run(cpu_context *context, const pack_field *f, const elementwise *e);

#endif
