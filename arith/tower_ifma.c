/* The tower kernels with AVX-512 IFMA. The build defines LIMBS.
 *
 * An element of Fq12 is g_0 + g_1 w + ... + g_5 w^5 over Fq2, with w^6 = xi. Lane k of a vector
 * holds g_k, so the six coefficients of a product are computed side by side, by the schoolbook
 * rule:
 *
 *     (a b)_k = the sum over j <= k of a_j b_(k-j)  +  the sum over j > k of a_j (xi b_(k-j+6))
 *
 * That is 6 rounds of one product in Fq2 for each lane, where Karatsuba's method takes 18 products
 * in a row. The rounds add up unreduced, and each coefficient is reduced once. A square, a
 * cyclotomic square and a product with a line differ only in which lanes meet in each round.
 *
 * A number is a sum of digit[i] 2^(52 i), in Montgomery form with the radix P = 2^(52 DIGITS). The
 * instructions multiply the low 52 bits of two words, and add the low or the high half to a third.
 * A number is "carried" when all its digits are in [0, 2^52), as a factor's must be.
 *
 * Between operations both parts of every coefficient are carried and at most 2p, and lanes 6 and 7
 * are 0 modulo p. The bounds below rely on p < P / 80, on xi = n + u with n at most 9, and on a top
 * digit of p of at least 2^16. */
#include "arith/limbs.h"
#include "arith/tower_kernels.h"

#include <immintrin.h>

enum {
    DIGIT_BITS = 52,
    DIGITS = (64 * LIMBS + DIGIT_BITS - 1) / DIGIT_BITS,
    RADIX_BITS = DIGIT_BITS * DIGITS - 64 * LIMBS /* P = 2^RADIX_BITS R */
};

#define DIGIT_MASK ((UINT64_C(1) << DIGIT_BITS) - 1)

/* Eight words. Sums wrap, so a word may stand for a negative number. */
typedef uint64_t lanes __attribute__((vector_size(64), may_alias));
typedef int64_t signed_lanes __attribute__((vector_size(64)));

typedef struct __attribute__((may_alias)) fq_lanes {
    lanes digit[DIGITS];
} fq_lanes;

typedef struct __attribute__((may_alias)) fq2_lanes {
    fq_lanes real, imaginary;
} fq2_lanes;

_Static_assert(sizeof(fq2_lanes) <= sizeof(tower_value), "a tower_value holds the lanes");

ARITH_INLINE lanes add_low(lanes t, lanes a, lanes b)
{
    return (lanes)_mm512_madd52lo_epu64((__m512i)t, (__m512i)a, (__m512i)b);
}

ARITH_INLINE lanes add_high(lanes t, lanes a, lanes b)
{
    return (lanes)_mm512_madd52hi_epu64((__m512i)t, (__m512i)a, (__m512i)b);
}

/* Lane k takes lane index[k] of the 16 that `first` and `second` have together. */
ARITH_INLINE lanes pick(lanes first, lanes second, lanes index)
{
    return (lanes)_mm512_permutex2var_epi64((__m512i)first, (__m512i)index, (__m512i)second);
}

ARITH_INLINE lanes in_all_lanes(uint64_t word)
{
    return (lanes){0} + word;
}

/* ---- Fq ---------------------------------------------------------------------------------- */

ARITH_INLINE uint64_t digit_of(const uint64_t *limbs, unsigned i)
{
    const unsigned limb = DIGIT_BITS * i / 64;
    const arith_wide above = limb + 1 < LIMBS ? limbs[limb + 1] : 0;
    return (uint64_t)((above << 64 | limbs[limb]) >> DIGIT_BITS * i % 64) & DIGIT_MASK;
}

typedef struct lane_modulus {
    uint64_t p[DIGITS];
    uint64_t minus_p[DIGITS]; /* P - p */
    uint64_t inverse;         /* -1 / p mod 2^52 */
    uint64_t reciprocal;      /* 2^52 over p's top digit, rounded down. */
} lane_modulus;

ARITH_INLINE lane_modulus modulus_of(const arith_curve *curve)
{
    lane_modulus m;
    ARITH_UNROLL
    for (unsigned i = 0; i < DIGITS; i++) {
        m.p[i] = digit_of(curve->fq.prime.modulus, i);
        m.minus_p[i] = DIGIT_MASK - m.p[i] + (i == 0); /* p is odd, so nothing carries. */
    }
    m.inverse = curve->fq.prime.inverse & DIGIT_MASK;
    m.reciprocal = DIGIT_MASK / (m.p[DIGITS - 1] + 1);
    return m;
}

ARITH_INLINE lanes carry_of(lanes digit)
{
    return (lanes)((signed_lanes)digit >> DIGIT_BITS);
}

/* Out: carried, and equal to t modulo P. */
ARITH_INLINE void carry(fq_lanes *t)
{
    ARITH_UNROLL
    for (unsigned i = 0; i < DIGITS; i++) {
        if (i + 1 < DIGITS)
            t->digit[i + 1] += carry_of(t->digit[i]);
        t->digit[i] &= DIGIT_MASK;
    }
}

/* Adds 8p, and takes off q p for a quotient q that is estimated from the top digit. The estimate
 * allows for the carries that this digit has not had yet. It is never too large, and too small by
 * less than 1 + 40 p / P + 1 / 32.
 *
 * In: -7p < t < 32p, with digits of magnitude below 2^62.
 * Out: carried, and below 2p. */
ARITH_INLINE void shrink(const lane_modulus *m, fq_lanes *t)
{
    enum { MOST_CARRY = 1 << 10 };
    ARITH_UNROLL
    for (unsigned i = 0; i < DIGITS; i++)
        t->digit[i] += 8 * m->p[i];
    const lanes q =
        add_high((lanes){0}, t->digit[DIGITS - 1] - MOST_CARRY, in_all_lanes(m->reciprocal));
    ARITH_UNROLL
    for (unsigned i = 0; i < DIGITS; i++) {
        t->digit[i] = add_low(t->digit[i], q, in_all_lanes(m->minus_p[i]));
        if (i + 1 < DIGITS)
            t->digit[i + 1] = add_high(t->digit[i + 1], q, in_all_lanes(m->minus_p[i]));
    }
    carry(t);
}

/* A product before its reduction: the sum of column[i] 2^(52 i). */
typedef struct wide_lanes {
    lanes column[2 * DIGITS];
} wide_lanes;

/* t += a digit 2^(52 at) */
ARITH_INLINE void add_row(wide_lanes *t, unsigned at, const fq_lanes *a, lanes digit)
{
    ARITH_UNROLL
    for (unsigned i = 0; i < DIGITS; i++) {
        t->column[at + i] = add_low(t->column[at + i], a->digit[i], digit);
        t->column[at + i + 1] = add_high(t->column[at + i + 1], a->digit[i], digit);
    }
}

/* Montgomery's reduction of both parts, whose chains then overlap. Round i adds the multiple of p
 * that clears column i.
 *
 * Out: t / P modulo p, from t / P up to t / P + p, and not carried. */
ARITH_INLINE void reduce(const lane_modulus *m, fq2_lanes *r, wide_lanes t[2])
{
    fq_lanes p;
    ARITH_UNROLL
    for (unsigned i = 0; i < DIGITS; i++)
        p.digit[i] = in_all_lanes(m->p[i]);
    ARITH_UNROLL
    for (unsigned i = 0; i < DIGITS; i++) {
        ARITH_UNROLL
        for (unsigned part = 0; part < 2; part++) {
            lanes *column = t[part].column;
            add_row(&t[part], i, &p, add_low((lanes){0}, column[i], in_all_lanes(m->inverse)));
            column[i + 1] += carry_of(column[i]);
        }
    }
    ARITH_UNROLL
    for (unsigned i = 0; i < DIGITS; i++) {
        r->real.digit[i] = t[0].column[DIGITS + i];
        r->imaginary.digit[i] = t[1].column[DIGITS + i];
    }
}

/* ---- Sums of products in Fq2 ------------------------------------------------------------- */

/* A factor of Karatsuba's product: its two parts and their sum, all carried. */
enum { REAL, IMAGINARY, SUM, PARTS };

typedef struct factor {
    fq_lanes part[PARTS];
} factor;

/* In: both parts are from 0 to P / 2. */
ARITH_INLINE void factor_of(factor *r, const fq2_lanes *a, bool carried)
{
    ARITH_UNROLL
    for (unsigned i = 0; i < DIGITS; i++) {
        r->part[REAL].digit[i] = a->real.digit[i];
        r->part[IMAGINARY].digit[i] = a->imaginary.digit[i];
        r->part[SUM].digit[i] = a->real.digit[i] + a->imaginary.digit[i];
    }
    ARITH_UNROLL
    for (unsigned part = carried ? SUM : REAL; part < PARTS; part++)
        carry(&r->part[part]);
}

/* r[0] = a, and r[1] = xi a = (n a0 - a1 + 2p) + (n a1 + a0) u, whose parts are at most 20p. */
static void factors_with_xi(const arith_curve *curve, const lane_modulus *m, factor r[2],
                            const fq2_lanes *a)
{
    const uint64_t n = curve->tower.xi_real;
    fq2_lanes times_xi;
    ARITH_UNROLL
    for (unsigned i = 0; i < DIGITS; i++) {
        times_xi.real.digit[i] = a->real.digit[i] * n - a->imaginary.digit[i] + 2 * m->p[i];
        times_xi.imaginary.digit[i] = a->imaginary.digit[i] * n + a->real.digit[i];
    }
    factor_of(&r[0], a, true);
    factor_of(&r[1], &times_xi, false);
}

/* One round of a sum: lane k multiplies the lanes left[k] and right[k] of two pairs of factors. The
 * second factor of a pair is twice the first on the left, and xi times the first on the right. */
typedef struct lane_round {
    lanes left, right;
} lane_round;

enum { NIL = 6, TWICE = 8, XI = 8 };

/* t = the sum of the rounds' products, for one part of the factors. */
ARITH_INLINE void sum_part(wide_lanes *t, unsigned part, const factor *left, const factor *twice,
                           const factor right[2], const lane_round *rounds, unsigned count)
{
    wide_lanes sum = {0};
    for (const lane_round *round = rounds; round < rounds + count; round++) {
        fq_lanes b;
        ARITH_UNROLL
        for (unsigned i = 0; i < DIGITS; i++)
            b.digit[i] =
                pick(right[0].part[part].digit[i], right[1].part[part].digit[i], round->right);
        ARITH_UNROLL
        for (unsigned i = 0; i < DIGITS; i++)
            add_row(&sum, i, &b,
                    pick(left->part[part].digit[i], twice->part[part].digit[i], round->left));
    }
    *t = sum;
}

/* The sum of the rounds' products in Fq2, by Karatsuba's method on the sums:
 *
 *     real = sum a0 b0 - sum a1 b1        imaginary = sum (a0 + a1) (b0 + b1) - sum a0 b0 - sum a1
 * b1
 *
 * Each of the four sums of a_i b_j is at most 204 p^2 in the callers, so the result is as `reduce`
 * leaves it, between -3p and 7p. */
static void sum_of_products(const lane_modulus *m, fq2_lanes *r, const factor *left,
                            const factor *twice, const factor right[2], const lane_round *rounds,
                            unsigned count)
{
    wide_lanes sums[PARTS];
    _Pragma("GCC unroll 1") for (unsigned part = 0; part < PARTS; part++)
        sum_part(&sums[part], part, left, twice, right, rounds, count);
    wide_lanes t[2];
    _Pragma("GCC unroll 16") for (unsigned i = 0; i < 2 * DIGITS; i++)
    {
        t[0].column[i] = sums[REAL].column[i] - sums[IMAGINARY].column[i];
        t[1].column[i] = sums[SUM].column[i] - sums[REAL].column[i] - sums[IMAGINARY].column[i];
    }
    reduce(m, r, t);
}

static void finish(const lane_modulus *m, tower_value *r, const fq2_lanes *unreduced)
{
    fq2_lanes t = *unreduced;
    shrink(m, &t.real);
    shrink(m, &t.imaginary);
    *(fq2_lanes *)r = t;
}

/* ---- Fq12 -------------------------------------------------------------------------------- */

/* Round j is a_j w^j times b. */
static const lane_round schoolbook[6] = {
    {{0, 0, 0, 0, 0, 0}, {0, 1, 2, 3, 4, 5, NIL, NIL}},
    {{1, 1, 1, 1, 1, 1}, {XI + 5, 0, 1, 2, 3, 4, NIL, NIL}},
    {{2, 2, 2, 2, 2, 2}, {XI + 4, XI + 5, 0, 1, 2, 3, NIL, NIL}},
    {{3, 3, 3, 3, 3, 3}, {XI + 3, XI + 4, XI + 5, 0, 1, 2, NIL, NIL}},
    {{4, 4, 4, 4, 4, 4}, {XI + 2, XI + 3, XI + 4, XI + 5, 0, 1, NIL, NIL}},
    {{5, 5, 5, 5, 5, 5}, {XI + 1, XI + 2, XI + 3, XI + 4, XI + 5, 0, NIL, NIL}},
};

static void mul_in_rounds(const arith_curve *curve, tower_value *r, const fq2_lanes *a,
                          const tower_value *b, const lane_round *rounds, unsigned count)
{
    const lane_modulus m = modulus_of(curve);
    factor left, right[2];
    fq2_lanes t;
    factor_of(&left, a, true);
    factors_with_xi(curve, &m, right, (const fq2_lanes *)b);
    sum_of_products(&m, &t, &left, &left, right, rounds, count);
    finish(&m, r, &t);
}

static void mul(const arith_curve *curve, tower_value *r, const tower_value *a,
                const tower_value *b)
{
    mul_in_rounds(curve, r, (const fq2_lanes *)a, b, schoolbook, 6);
}

/* The schoolbook rule, with a_i a_j + a_j a_i as one product (2 a_i) a_j. */
static void square(const arith_curve *curve, tower_value *r, const tower_value *a)
{
    enum { T = TWICE };
    static const lane_round rounds[] = {
        {{0, T + 0, 1, T + 0, 2, T + 0}, {0, 1, 1, 3, 2, 5, NIL, NIL}},
        {{3, T + 2, 4, T + 1, 5, T + 1}, {XI + 3, XI + 5, XI + 4, 2, XI + 5, 4, NIL, NIL}},
        {{T + 1, T + 3, T + 0, T + 4, T + 0, T + 2}, {XI + 5, XI + 4, 2, XI + 5, 4, 3, NIL, NIL}},
        {{T + 2, 0, T + 3, 0, T + 1, 0}, {XI + 4, NIL, XI + 5, NIL, 3, NIL, NIL, NIL}},
    };
    const lane_modulus m = modulus_of(curve);
    const fq2_lanes *g = (const fq2_lanes *)a;
    factor right[2], twice;
    fq2_lanes t;
    ARITH_UNROLL
    for (unsigned i = 0; i < DIGITS; i++) {
        t.real.digit[i] = g->real.digit[i] + g->real.digit[i];
        t.imaginary.digit[i] = g->imaginary.digit[i] + g->imaginary.digit[i];
    }
    factor_of(&twice, &t, false);
    factors_with_xi(curve, &m, right, g);
    sum_of_products(&m, &t, &right[0], &twice, right, rounds, 4);
    finish(&m, r, &t);
}

/* All ones in the lanes of the odd powers of w. */
#define ODD_LANES (-(lanes){0, 1, 0, 1, 0, 1})

/* The formula of fq12_cyclotomic_square. Coefficient k is 3 s_k - 2 g_k for an even k, and
 * 3 s_k + 2 g_k for an odd one, with
 *
 *     s_0 = g_0^2 + xi g_3^2        s_2 = g_1^2 + xi g_4^2        s_4 = g_2^2 + xi g_5^2
 *     s_3 = 2 g_0 g_3               s_5 = 2 g_1 g_4               s_1 = 2 xi g_2 g_5
 *
 * Here a sum of a_i b_j is at most 80 p^2, which puts the coefficient between -6p and 14p. */
static void cyclotomic_square(const arith_curve *curve, tower_value *r, const tower_value *a)
{
    static const lane_round rounds[] = {
        {{0, 2, 1, 0, 2, 1}, {0, XI + 5, 1, 3, 2, 4, NIL, NIL}},
        {{3, 2, 4, 0, 5, 1}, {XI + 3, XI + 5, XI + 4, 3, XI + 5, 4, NIL, NIL}},
    };
    const lane_modulus m = modulus_of(curve);
    const fq2_lanes *g = (const fq2_lanes *)a;
    factor right[2];
    fq2_lanes s;
    factors_with_xi(curve, &m, right, g);
    sum_of_products(&m, &s, &right[0], &right[0], right, rounds, 2);
    ARITH_UNROLL
    for (unsigned i = 0; i < DIGITS; i++) {
        /* (x ^ mask) - mask is -x where the mask is set. */
        const lanes real = s.real.digit[i] - ((g->real.digit[i] ^ ODD_LANES) - ODD_LANES);
        const lanes imaginary =
            s.imaginary.digit[i] - ((g->imaginary.digit[i] ^ ODD_LANES) - ODD_LANES);
        s.real.digit[i] += real + real;
        s.imaginary.digit[i] += imaginary + imaginary;
    }
    finish(&m, r, &s);
}

static void conjugate(const arith_curve *curve, tower_value *r, const tower_value *a)
{
    const lane_modulus m = modulus_of(curve);
    fq2_lanes t = *(const fq2_lanes *)a;
    ARITH_UNROLL
    for (unsigned i = 0; i < DIGITS; i++) {
        /* 2p - x in the odd lanes. */
        const lanes offset = (2 * m.p[i] & ODD_LANES) - ODD_LANES;
        t.real.digit[i] = (t.real.digit[i] ^ ODD_LANES) + offset;
        t.imaginary.digit[i] = (t.imaginary.digit[i] ^ ODD_LANES) + offset;
    }
    carry(&t.real);
    carry(&t.imaginary);
    *(fq2_lanes *)r = t;
}

/* ---- To and from limbs ------------------------------------------------------------------- */

ARITH_INLINE void set_lane(fq2_lanes *r, unsigned lane, const uint64_t *a)
{
    ARITH_UNROLL
    for (unsigned i = 0; i < DIGITS; i++) {
        r->real.digit[i][lane] = digit_of(a, i);
        r->imaginary.digit[i][lane] = digit_of(a + LIMBS, i);
    }
}

/* The limbs are taken as they are, with the radix R. So the line is divided by P / R, which is in
 * Fq. */
static void mul_by_line(const arith_curve *curve, tower_value *a, const line_value *line)
{
    const unsigned power = curve->tower.twist_divides ? 1 : 5;
    const lane_round rounds[] = {{in_all_lanes(0), schoolbook[0].right},
                                 {in_all_lanes(1), schoolbook[power].right},
                                 {in_all_lanes(2), schoolbook[3].right}};
    fq2_lanes coefficients = {0};
    set_lane(&coefficients, 0, line->c0);
    set_lane(&coefficients, 1, line->c1);
    set_lane(&coefficients, 2, line->c3);
    mul_in_rounds(curve, a, &coefficients, a, rounds, 3);
}

static void load(const arith_curve *curve, tower_value *r, const arith_fq12 *a)
{
    uint64_t radix[MAX_LIMBS], g[MAX_WORDS];
    field_set_u64(&curve->fq, radix, UINT64_C(1) << RADIX_BITS);
    fq2_lanes t = {0};
    for (unsigned k = 0; k < 6; k++) {
        field_scale(&curve->fq2, g, (k % 2 ? &a->odd : &a->even)->c[k / 2], radix);
        set_lane(&t, k, g);
    }
    *(fq2_lanes *)r = t;
}

static void store(const arith_curve *curve, arith_fq12 *r, const tower_value *a)
{
    /* R / 2^RADIX_BITS is the Montgomery form of R / P. */
    uint64_t over_radix[MAX_LIMBS] = {0};
    over_radix[LIMBS - 1] = UINT64_C(1) << (64 - RADIX_BITS);
    const fq2_lanes *t = (const fq2_lanes *)a;
    for (unsigned k = 0; k < 6; k++) {
        /* A spare limb takes the zeros above the last digit. */
        uint64_t g[2 * LIMBS + 1] = {0};
        for (unsigned part = 0; part < 2; part++) {
            for (unsigned i = 0; i < DIGITS; i++) {
                const uint64_t digit = (part ? &t->imaginary : &t->real)->digit[i][k];
                const arith_wide shifted = (arith_wide)digit << DIGIT_BITS * i % 64;
                uint64_t *limb = g + part * LIMBS + DIGIT_BITS * i / 64;
                limb[0] |= (uint64_t)shifted;
                limb[1] |= (uint64_t)(shifted >> 64);
            }
        }
        field_scale(&curve->fq2, (k % 2 ? &r->odd : &r->even)->c[k / 2], g, over_radix);
    }
}

#if LIMBS == 4
#define KERNELS tower_ifma_4
#else
#define KERNELS tower_ifma_6
#endif

const tower_kernels KERNELS = {load, store, mul, square, cyclotomic_square, conjugate, mul_by_line};
