/* Plain scalars, for making the inputs of checks and benchmarks and working out their results. */
#ifndef TOOLS_SYNTHETIC_SCALARS_H
#define TOOLS_SYNTHETIC_SCALARS_H

#include "arith/curve.h"
#include "support/pool.h"

/* The ABI's 32 bytes in plain form, below r. */
typedef struct scalar {
    uint64_t limb[SCALAR_LIMBS];
} scalar;

/* The curve that things are made for, and the threads that make them. */
typedef struct maker {
    const arith_curve *curve;
    thread_pool *pool;
} maker;

static inline scalar fr_of(uint64_t value)
{
    return (scalar){{value}};
}

scalar fr_add(const maker *m, scalar a, scalar b);
scalar fr_sub(const maker *m, scalar a, scalar b);
scalar fr_neg(const maker *m, scalar a);
scalar fr_mul(const maker *m, scalar a, scalar b);
scalar fr_div(const maker *m, scalar a, scalar b);
scalar fr_pow(const maker *m, scalar a, uint64_t exponent);
bool fr_equal(scalar a, scalar b);

/* a * 2^256: the Montgomery form. */
scalar fr_montgomery(const maker *m, scalar a);

/* The root of order 2^log2_order that snarkjs uses. */
scalar fr_root(const maker *m, uint32_t log2_order);

/* Work on arrays is divided into chunks of this many elements. */
enum { CHUNK = 1024 };

/* Runs `task` on each chunk of 0 to count - 1, on the maker's threads. */
typedef void (*chunk_task)(const maker *m, const void *argument, uint64_t first, size_t count);
void each_chunk(const maker *m, uint64_t count, chunk_task task, const void *argument);

/* The sum of a[i] * b[i]. */
scalar fr_dot(const maker *m, const scalar *a, const scalar *b, uint64_t count);

/* products[i] = a[i] * b[i]; the result may be either operand. */
void fr_products(const maker *m, scalar *products, const scalar *a, const scalar *b,
                 uint64_t count);

/* terms[i] = first + i * step, and first * ratio^i. */
void fr_progression(const maker *m, scalar *terms, uint64_t count, scalar first, scalar step);
void fr_powers(const maker *m, scalar *terms, uint64_t count, scalar first, scalar ratio);

#endif
