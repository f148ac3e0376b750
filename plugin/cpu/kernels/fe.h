/* The field elements that kernels are written in. An `fe` holds LANES elements modulo one prime p,
 * one in each lane of a vector register. (These lanes have nothing to do with those of the ABI.)
 *
 * The build defines LIMBS (4 or 6), PATH (its name), and ADX and IFMA (0 or 1). The header chosen
 * below defines LANES, RADIX_BITS, the types `fe` and `fe_modulus`, and the operations listed here.
 *
 * Elements in memory are in Montgomery form with R = 2^(64 * LIMBS). A path's own product divides
 * by P = R * 2^RADIX_BITS, which is larger than R where its digits do not add up to whole limbs.
 * A mask has a bit for each lane. Operands and results are below p unless stated, and a result may
 * be any operand.
 *
 *   fe_prepare           An fe_modulus for a prime, cheaply.
 *   fe_load, fe_store    Lane i is at at[i] + offset.
 *   fe_add, fe_sub       a + b and a - b, modulo p.
 *   fe_add_lazy          a + b, as integers.
 *   fe_sub_lazy          a + p - b, as integers.
 *   fe_mul               a * b / P, where a * b is below p * P, and a is below p or p is an Fq's.
 *   fe_mul_lazy          The same, but below 2p.
 *   fe_dot               (a * b + c * d) / P, where that sum is below p * P; for Fq only.
 *   fe_lift              a * 2^RADIX_BITS as an integer, for a below 2p, so that a product with it
 *                        divides by R as arith/ does.
 *   fe_select            a in the mask's lanes, and b in the others.
 *   fe_equal, fe_is_zero The mask of the lanes where that holds. */
#ifndef PLUGIN_CPU_KERNELS_FE_H
#define PLUGIN_CPU_KERNELS_FE_H

#include "arith/fp.h"

#include <string.h>

/* name_PATH_LIMBS, for a table that paths.c collects. */
#define VARIANT(name) VARIANT_OF(name, PATH, LIMBS)
#define VARIANT_OF(name, path, limbs) JOIN_VARIANT(name, path, limbs)
#define JOIN_VARIANT(name, path, limbs) name##_##path##_##limbs

#define KERNEL_CALLED static __attribute__((noinline, unused))

/* With a sanitizer's checks, so much inlined code would take minutes to compile. */
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
#define KERNEL_INLINE KERNEL_CALLED
#else
#define KERNEL_INLINE ARITH_INLINE
#endif

#if IFMA
#include "plugin/cpu/kernels/fe_ifma.h"
#else
#include "plugin/cpu/kernels/fe_scalar.h"
#endif

enum { ALL_LANES = (1 << LANES) - 1 };

/* Into the second-level cache, since a batch does not fit the first. */
ARITH_INLINE void fetch_bytes(const uint8_t *at, size_t bytes)
{
    for (size_t offset = 0; offset < bytes; offset += 64)
        __builtin_prefetch(at + offset, 0, 2);
    __builtin_prefetch(at + bytes - 1, 0, 2);
}

#endif
