/* Included before the kernels: IFMA's two instructions from those of AVX-512F, so that the
 * eight-lane code can be checked on processors that lack them. */
#ifndef TESTS_CPU_IFMA_EMULATION_H
#define TESTS_CPU_IFMA_EMULATION_H

#include <immintrin.h>
#include <stdint.h>

typedef uint64_t emulated_lanes __attribute__((vector_size(64)));

static inline emulated_lanes emulated_product(emulated_lanes a, emulated_lanes b)
{
    return (emulated_lanes)_mm512_mul_epu32((__m512i)a, (__m512i)b);
}

/* Multiplies the low 52 bits of a and b, in halves of 26. */
static __attribute__((noinline, unused)) __m512i emulated_madd52(__m512i t, __m512i a, __m512i b,
                                                                 int high)
{
    const uint64_t half = (UINT64_C(1) << 26) - 1;
    const emulated_lanes a0 = (emulated_lanes)a & half, a1 = (emulated_lanes)a >> 26 & half;
    const emulated_lanes b0 = (emulated_lanes)b & half, b1 = (emulated_lanes)b >> 26 & half;
    const emulated_lanes middle = emulated_product(a0, b1) + emulated_product(a1, b0);
    const emulated_lanes low = emulated_product(a0, b0) + ((middle & half) << 26);
    return (__m512i)((emulated_lanes)t +
                     (high ? emulated_product(a1, b1) + (middle >> 26) + (low >> 52)
                           : low << 12 >> 12));
}

#define _mm512_madd52lo_epu64(t, a, b) emulated_madd52(t, a, b, 0)
#define _mm512_madd52hi_epu64(t, a, b) emulated_madd52(t, a, b, 1)

#endif
