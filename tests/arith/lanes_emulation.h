/* Included before arith/tower_ifma.c: its three instructions in plain C, so that it can be checked
 * on any x86-64 processor. */
#ifndef TESTS_ARITH_LANES_EMULATION_H
#define TESTS_ARITH_LANES_EMULATION_H

#include <immintrin.h>
#include <stdint.h>

static __attribute__((noinline, unused)) __m512i plain_madd52(__m512i t, __m512i a, __m512i b,
                                                              int shift)
{
    const uint64_t mask = (UINT64_C(1) << 52) - 1;
    for (int k = 0; k < 8; k++) {
        const unsigned __int128 product =
            (unsigned __int128)((uint64_t)a[k] & mask) * ((uint64_t)b[k] & mask);
        const uint64_t sum = (uint64_t)t[k] + ((uint64_t)(product >> shift) & mask);
        t[k] = (long long)sum;
    }
    return t;
}

static __attribute__((noinline, unused)) __m512i plain_permute(__m512i first, __m512i index,
                                                               __m512i second)
{
    __m512i r = first;
    for (int k = 0; k < 8; k++)
        r[k] = index[k] & 8 ? second[index[k] & 7] : first[index[k] & 7];
    return r;
}

#define _mm512_madd52lo_epu64(t, a, b) plain_madd52(t, a, b, 0)
#define _mm512_madd52hi_epu64(t, a, b) plain_madd52(t, a, b, 52)
#define _mm512_permutex2var_epi64(first, index, second) plain_permute(first, index, second)

#endif
