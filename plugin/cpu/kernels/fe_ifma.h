/* plugin/cpu/kernels/fe.h on eight lanes of 52-bit digits: the AVX-512 IFMA path.
 *
 * An element is the sum of digit[i] * 2^(52 i), and a vector register holds the same digit of all
 * eight lanes. The instructions multiply the low 52 bits of two words, and add the low or the high
 * half of the product to a third. The 12 spare bits of a word collect carries during an operation.
 * Between operations every digit is below 2^52, since the multiplier ignores higher bits. */
#ifndef PLUGIN_CPU_KERNELS_FE_IFMA_H
#define PLUGIN_CPU_KERNELS_FE_IFMA_H

#include <immintrin.h>

enum {
    LANES = 8,
    DIGIT_BITS = 52,
    DIGITS = (64 * LIMBS + DIGIT_BITS - 1) / DIGIT_BITS,
    RADIX_BITS = DIGIT_BITS * DIGITS - 64 * LIMBS
};

#define DIGIT_MASK ((UINT64_C(1) << DIGIT_BITS) - 1)

typedef uint64_t lane_words __attribute__((vector_size(64)));
typedef int64_t signed_lane_words __attribute__((vector_size(64)));

typedef struct fe {
    lane_words digit[DIGITS];
} fe;

typedef struct fe_modulus {
    fe p;
    lane_words inverse; /* -1 / p mod 2^52 */
} fe_modulus;

/* t plus the low or the high 52 bits of a * b. */
ARITH_INLINE lane_words add_low(lane_words t, lane_words a, lane_words b)
{
    return (lane_words)_mm512_madd52lo_epu64((__m512i)t, (__m512i)a, (__m512i)b);
}

ARITH_INLINE lane_words add_high(lane_words t, lane_words a, lane_words b)
{
    return (lane_words)_mm512_madd52hi_epu64((__m512i)t, (__m512i)a, (__m512i)b);
}

/* ---- Between limbs in memory and digits in lanes ---------------------------------------- */

KERNEL_INLINE void digits_from_limbs(fe *r, const lane_words *limbs)
{
    ARITH_UNROLL
    for (unsigned i = 0; i < DIGITS; i++) {
        const unsigned limb = DIGIT_BITS * i / 64;
        const unsigned shift = DIGIT_BITS * i % 64;
        lane_words digit = limbs[limb] >> shift;
        if (shift + DIGIT_BITS > 64 && limb + 1 < LIMBS)
            digit |= limbs[limb + 1] << (64 - shift);
        r->digit[i] = i + 1 < DIGITS ? digit & DIGIT_MASK : digit;
    }
}

ARITH_INLINE lane_words limb_from_digits(const fe *a, unsigned limb)
{
    const unsigned first = 64 * limb / DIGIT_BITS;
    const unsigned shift = 64 * limb % DIGIT_BITS;
    lane_words word = a->digit[first] >> shift | a->digit[first + 1] << (DIGIT_BITS - shift);
    if (2 * DIGIT_BITS - shift < 64)
        word |= a->digit[first + 2] << (2 * DIGIT_BITS - shift);
    return word;
}

KERNEL_INLINE void fe_prepare(fe_modulus *m, const arith_prime *prime)
{
    lane_words limbs[LIMBS];
    for (unsigned i = 0; i < LIMBS; i++)
        limbs[i] = (lane_words){0} + prime->modulus[i];
    digits_from_limbs(&m->p, limbs);
    m->inverse = (lane_words){0} + (prime->inverse & DIGIT_MASK);
}

/* Two limbs of each of the lanes 0, 2, 4 and 6 of `at`. */
ARITH_INLINE __m512i load_pairs(const uint8_t *const *at, size_t offset)
{
    __m512i pairs = _mm512_broadcast_i32x4(_mm_loadu_si128((const void *)(at[0] + offset)));
    ARITH_UNROLL
    for (unsigned i = 1; i < 4; i++)
        pairs = _mm512_mask_broadcast_i32x4(pairs, (__mmask16)(15u << 4 * i),
                                            _mm_loadu_si128((const void *)(at[2 * i] + offset)));
    return pairs;
}

ARITH_INLINE void store_pairs(uint8_t *const *at, size_t offset, __m512i pairs)
{
    _mm_storeu_si128((void *)(at[0] + offset), _mm512_castsi512_si128(pairs));
    _mm_storeu_si128((void *)(at[2] + offset), _mm512_extracti32x4_epi32(pairs, 1));
    _mm_storeu_si128((void *)(at[4] + offset), _mm512_extracti32x4_epi32(pairs, 2));
    _mm_storeu_si128((void *)(at[6] + offset), _mm512_extracti32x4_epi32(pairs, 3));
}

KERNEL_CALLED void fe_load(fe *r, const uint8_t *const *at, size_t offset)
{
    lane_words limbs[LIMBS];
    ARITH_UNROLL
    for (unsigned i = 0; i < LIMBS; i += 2) {
        const __m512i even = load_pairs(at, offset + 8 * i);
        const __m512i odd = load_pairs(at + 1, offset + 8 * i);
        limbs[i] = (lane_words)_mm512_unpacklo_epi64(even, odd);
        limbs[i + 1] = (lane_words)_mm512_unpackhi_epi64(even, odd);
    }
    digits_from_limbs(r, limbs);
}

KERNEL_CALLED void fe_store(uint8_t *const *at, size_t offset, const fe *a)
{
    ARITH_UNROLL
    for (unsigned i = 0; i < LIMBS; i += 2) {
        const __m512i low = (__m512i)limb_from_digits(a, i);
        const __m512i high = (__m512i)limb_from_digits(a, i + 1);
        store_pairs(at, offset + 8 * i, _mm512_unpacklo_epi64(low, high));
        store_pairs(at + 1, offset + 8 * i, _mm512_unpackhi_epi64(low, high));
    }
}

/* ---- Sums ------------------------------------------------------------------------------- */

/* Brings every digit but the top one into [0, 2^52), without changing the value. The digits are
 * signed on input, and the top one keeps the sign of the whole. */
KERNEL_INLINE void carry_digits(fe *t)
{
    ARITH_UNROLL
    for (unsigned i = 0; i + 1 < DIGITS; i++) {
        t->digit[i + 1] += (lane_words)((signed_lane_words)t->digit[i] >> DIGIT_BITS);
        t->digit[i] &= DIGIT_MASK;
    }
}

KERNEL_INLINE void fe_select(fe *r, unsigned mask, const fe *a, const fe *b)
{
    ARITH_UNROLL
    for (unsigned i = 0; i < DIGITS; i++)
        r->digit[i] = (lane_words)_mm512_mask_blend_epi64((__mmask8)mask, (__m512i)b->digit[i],
                                                          (__m512i)a->digit[i]);
}

/* In: -p <= t < p, with its digits not yet carried. Out: t mod p. */
KERNEL_INLINE void reduce_signed(const fe_modulus *m, fe *r, fe *t)
{
    carry_digits(t);
    const __mmask8 negative =
        _mm512_cmplt_epi64_mask((__m512i)t->digit[DIGITS - 1], _mm512_setzero_si512());
    ARITH_UNROLL
    for (unsigned i = 0; i < DIGITS; i++) {
        const __m512i digit = (__m512i)t->digit[i];
        r->digit[i] =
            (lane_words)_mm512_mask_add_epi64(digit, negative, digit, (__m512i)m->p.digit[i]);
    }
    carry_digits(r);
}

KERNEL_INLINE void fe_add(const fe_modulus *m, fe *r, const fe *a, const fe *b)
{
    fe t;
    ARITH_UNROLL
    for (unsigned i = 0; i < DIGITS; i++)
        t.digit[i] = a->digit[i] + b->digit[i] - m->p.digit[i];
    reduce_signed(m, r, &t);
}

KERNEL_INLINE void fe_sub(const fe_modulus *m, fe *r, const fe *a, const fe *b)
{
    fe t;
    ARITH_UNROLL
    for (unsigned i = 0; i < DIGITS; i++)
        t.digit[i] = a->digit[i] - b->digit[i];
    reduce_signed(m, r, &t);
}

KERNEL_INLINE void fe_add_lazy(const fe_modulus *m, fe *r, const fe *a, const fe *b)
{
    (void)m;
    ARITH_UNROLL
    for (unsigned i = 0; i < DIGITS; i++)
        r->digit[i] = a->digit[i] + b->digit[i];
    carry_digits(r);
}

KERNEL_INLINE void fe_sub_lazy(const fe_modulus *m, fe *r, const fe *a, const fe *b)
{
    ARITH_UNROLL
    for (unsigned i = 0; i < DIGITS; i++)
        r->digit[i] = a->digit[i] + m->p.digit[i] - b->digit[i];
    carry_digits(r);
}

KERNEL_INLINE void fe_lift(fe *r, const fe *a)
{
    ARITH_UNROLL
    for (unsigned i = DIGITS - 1; i > 0; i--)
        r->digit[i] =
            (a->digit[i] << RADIX_BITS & DIGIT_MASK) | a->digit[i - 1] >> (DIGIT_BITS - RADIX_BITS);
    r->digit[0] = a->digit[0] << RADIX_BITS & DIGIT_MASK;
}

KERNEL_INLINE unsigned fe_equal(const fe *a, const fe *b)
{
    lane_words differ = a->digit[0] ^ b->digit[0];
    ARITH_UNROLL
    for (unsigned i = 1; i < DIGITS; i++)
        differ |= a->digit[i] ^ b->digit[i];
    return _mm512_testn_epi64_mask((__m512i)differ, (__m512i)differ);
}

KERNEL_INLINE unsigned fe_is_zero(const fe *a)
{
    return fe_equal(a, &(const fe){0});
}

/* ---- Products --------------------------------------------------------------------------- */

/* t += a * digit, over DIGITS + 1 columns. A column has room for 2^11 such terms. */
KERNEL_INLINE void add_row(lane_words *t, const fe *a, lane_words digit)
{
    ARITH_UNROLL
    for (unsigned i = 0; i < DIGITS; i++)
        t[i] = add_low(t[i], a->digit[i], digit);
    ARITH_UNROLL
    for (unsigned i = 0; i < DIGITS; i++)
        t[i + 1] = add_high(t[i + 1], a->digit[i], digit);
}

/* Montgomery's product, a digit at a time. Round i adds a * b_i + c * d_i at column i, and then the
 * multiple q * p with q = -t_i / p mod 2^52, which clears that column. After DIGITS rounds the
 * upper columns hold (a * b + c * d) / P mod p. A NULL `c` leaves out the second product.
 *
 * In: a * b + c * d is below p * P. Out: r is below 2p, with its digits not yet carried. */
ARITH_INLINE void montgomery(const fe_modulus *m, fe *r, const fe *a, const fe *b, const fe *c,
                             const fe *d)
{
    lane_words t[2 * DIGITS] = {0};
    ARITH_UNROLL
    for (unsigned i = 0; i < DIGITS; i++) {
        add_row(t + i, a, b->digit[i]);
        if (c)
            add_row(t + i, c, d->digit[i]);
        add_row(t + i, &m->p, add_low((lane_words){0}, t[i], m->inverse));
        t[i + 1] += t[i] >> DIGIT_BITS;
    }
    ARITH_UNROLL
    for (unsigned i = 0; i < DIGITS; i++)
        r->digit[i] = t[DIGITS + i];
}

/* In: t is below 2p, with its digits not yet carried. Out: t mod p. */
KERNEL_INLINE void reduce(const fe_modulus *m, fe *r, fe *t)
{
    fe less;
    ARITH_UNROLL
    for (unsigned i = 0; i < DIGITS; i++)
        less.digit[i] = t->digit[i] - m->p.digit[i];
    carry_digits(t);
    carry_digits(&less);
    fe_select(r, _mm512_cmplt_epi64_mask((__m512i)less.digit[DIGITS - 1], _mm512_setzero_si512()),
              t, &less);
}

KERNEL_CALLED void fe_mul_lazy(const fe_modulus *m, fe *r, const fe *a, const fe *b)
{
    montgomery(m, r, a, b, NULL, NULL);
    carry_digits(r);
}

KERNEL_CALLED void fe_mul(const fe_modulus *m, fe *r, const fe *a, const fe *b)
{
    fe t;
    montgomery(m, &t, a, b, NULL, NULL);
    reduce(m, r, &t);
}

KERNEL_CALLED void fe_dot(const fe_modulus *m, fe *r, const fe *a, const fe *b, const fe *c,
                          const fe *d)
{
    fe t;
    montgomery(m, &t, a, b, c, d);
    reduce(m, r, &t);
}

#endif
