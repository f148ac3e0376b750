/* Carry chains over 4 or 6 limbs: all that the inline field layer needs from the processor.
 *
 * `n` and `adx` must be constants where these are inlined. With `adx` they run assembly that needs
 * BMI2 and ADX but no compiler flag; on other processors `adx` is ignored. */
#ifndef ARITH_LIMBS_H
#define ARITH_LIMBS_H

#include "arith/prime.h"

#include <stdbool.h>
#include <stddef.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "limbs are read from the ABI's bytes");

/* Checks on the temporaries would keep them in memory and multiply the time to compile. Accesses to
 * the operands are still checked by AddressSanitizer, which runs once these are inlined. */
#define ARITH_INLINE                                                                               \
    static inline __attribute__((always_inline, no_sanitize("address", "undefined")))

/* A loop over limbs must vanish, so that they can live in registers. */
#define ARITH_UNROLL _Pragma("GCC unroll 12")

typedef unsigned __int128 arith_wide;

#ifdef __x86_64__
#include "arith/limbs_x86.h"
#endif

ARITH_INLINE void limbs_copy(unsigned n, uint64_t *r, const uint64_t *a)
{
    ARITH_UNROLL
    for (unsigned i = 0; i < n; i++)
        r[i] = a[i];
}

ARITH_INLINE bool limbs_are_zero(unsigned n, const uint64_t *a)
{
    uint64_t any = 0;
    ARITH_UNROLL
    for (unsigned i = 0; i < n; i++)
        any |= a[i];
    return any == 0;
}

ARITH_INLINE bool limbs_equal(unsigned n, const uint64_t *a, const uint64_t *b)
{
    uint64_t any = 0;
    ARITH_UNROLL
    for (unsigned i = 0; i < n; i++)
        any |= a[i] ^ b[i];
    return any == 0;
}

/* Whether a < b. Any `n` will do. */
ARITH_INLINE bool limbs_below(unsigned n, const uint64_t *a, const uint64_t *b)
{
    while (n-- > 0)
        if (a[n] != b[n])
            return a[n] < b[n];
    return false;
}

static inline bool limbs_bit(const uint64_t *a, size_t bit)
{
    return a[bit / 64] >> bit % 64 & 1;
}

/* The number of bits up to the highest one that is set, and 0 for 0. Any `n` will do. */
static inline size_t limbs_bit_length(size_t n, const uint64_t *a)
{
    while (n > 0 && a[n - 1] == 0)
        n--;
    return n == 0 ? 0 : 64 * n - (size_t)__builtin_clzll(a[n - 1]);
}

/* t += a, dropping the carry. */
ARITH_INLINE void limbs_add(unsigned n, bool adx, uint64_t *t, const uint64_t *a)
{
#ifdef __x86_64__
    if (adx) {
        x86_add(n, t, a);
        return;
    }
#endif
    (void)adx;
    uint64_t carry = 0;
    ARITH_UNROLL
    for (unsigned i = 0; i < n; i++) {
        uint64_t sum;
        uint64_t first = __builtin_add_overflow(t[i], a[i], &sum);
        carry = first + __builtin_add_overflow(sum, carry, &t[i]);
    }
}

/* t -= a. Returns all ones if that borrowed, else 0. */
ARITH_INLINE uint64_t limbs_sub(unsigned n, bool adx, uint64_t *t, const uint64_t *a)
{
#ifdef __x86_64__
    if (adx)
        return x86_sub(n, t, a);
#endif
    (void)adx;
    uint64_t borrow = 0;
    ARITH_UNROLL
    for (unsigned i = 0; i < n; i++) {
        uint64_t difference;
        uint64_t first = __builtin_sub_overflow(t[i], a[i], &difference);
        borrow = first + __builtin_sub_overflow(difference, borrow, &t[i]);
    }
    return 0 - borrow;
}

/* t -= m unless t < m, without a branch. */
ARITH_INLINE void limbs_reduce(unsigned n, bool adx, uint64_t *t, const uint64_t *m)
{
#ifdef __x86_64__
    if (adx) {
        x86_reduce(n, t, m);
        return;
    }
#endif
    uint64_t less[MAX_LIMBS];
    limbs_copy(n, less, t);
    uint64_t keep = limbs_sub(n, adx, less, m);
    ARITH_UNROLL
    for (unsigned i = 0; i < n; i++)
        t[i] = less[i] ^ (keep & (less[i] ^ t[i]));
}

/* t += a * word, one row of a schoolbook product. t has n limbs before and n + 1 after. */
ARITH_INLINE void limbs_add_row(unsigned n, bool adx, uint64_t *t, const uint64_t *a, uint64_t word)
{
#ifdef __x86_64__
    if (adx) {
        x86_add_row(n, t, a, word);
        return;
    }
#endif
    (void)adx;
    uint64_t carry = 0;
    ARITH_UNROLL
    for (unsigned i = 0; i < n; i++) {
        arith_wide product = (arith_wide)a[i] * word;
        uint64_t low = (uint64_t)product;
        uint64_t high = (uint64_t)(product >> 64);
        high += __builtin_add_overflow(low, t[i], &low);
        carry = high + __builtin_add_overflow(low, carry, &t[i]);
    }
    t[n] = carry;
}

/* t += a * word, where t has n + 1 limbs: the row that clears the low limb in Montgomery's
 * reduction.
 *
 * In: the sum fits n + 1 limbs, and its low limb is 0. The assembly relies on that zero. */
ARITH_INLINE void limbs_cancel_row(unsigned n, bool adx, uint64_t *t, const uint64_t *a,
                                   uint64_t word)
{
#ifdef __x86_64__
    if (adx) {
        x86_cancel_row(n, t, a, word);
        return;
    }
#endif
    const uint64_t top = t[n];
    limbs_add_row(n, adx, t, a, word);
    t[n] += top;
}

/* t = a * word, in n + 1 limbs. */
ARITH_INLINE void limbs_set_row(unsigned n, bool adx, uint64_t *t, const uint64_t *a, uint64_t word)
{
#ifdef __x86_64__
    if (adx) {
        x86_set_row(n, t, a, word);
        return;
    }
#endif
    ARITH_UNROLL
    for (unsigned i = 0; i < n; i++)
        t[i] = 0;
    limbs_add_row(n, adx, t, a, word);
}

#endif
