#include "arith/inverse.h"

#include <stdbool.h>

enum { DIGIT_BITS = 62, MAX_DIGITS = MAX_LIMBS + 1 };
#define DIGIT_MASK (UINT64_MAX >> 2)

/* Digits of 62 bits, the lowest first. Only the top one may be negative. */
typedef struct number {
    int64_t digit[MAX_DIGITS];
} number;

/* 62 steps take (f, g) to (u f + v g, q f + r g) / 2^62. Each row's magnitudes sum to at most
 * 2^62. */
typedef struct transition {
    int64_t u, v, q, r;
} transition;

static number from_limbs(const uint64_t *a, unsigned limbs)
{
    number x = {{0}};
    for (unsigned i = 0; i <= limbs; i++) {
        uint64_t low = i > 0 ? a[i - 1] >> (64 - 2 * i) : 0;
        uint64_t high = i < limbs ? a[i] << 2 * i : 0;
        x.digit[i] = (int64_t)((low | high) & DIGIT_MASK);
    }
    return x;
}

static void to_limbs(uint64_t *r, const number *x, unsigned limbs)
{
    for (unsigned i = 0; i < limbs; i++)
        r[i] = (uint64_t)x->digit[i] >> 2 * i | (uint64_t)x->digit[i + 1] << (DIGIT_BITS - 2 * i);
}

/* Runs 62 steps on the low bits of f, which is odd, and g. `eta` is the paper's -delta. */
static transition take_steps(int64_t *eta, uint64_t f, uint64_t g)
{
    uint64_t u = 1;
    uint64_t v = 0;
    uint64_t q = 0;
    uint64_t r = 1;
    int64_t slack = *eta;
    for (int left = DIGIT_BITS;;) {
        int zeros = __builtin_ctzll(g | UINT64_C(1) << left);
        g >>= zeros;
        u <<= zeros;
        v <<= zeros;
        slack -= zeros;
        left -= zeros;
        if (left == 0)
            break;
        if (slack < 0) {
            const uint64_t negated[3] = {0 - f, 0 - u, 0 - v};
            slack = -slack;
            f = g;
            u = q;
            v = r;
            g = negated[0];
            q = negated[1];
            r = negated[2];
        }
        /* No swap can fall in the next slack + 1 steps, so one multiple of f does up to six of
         * them: f * (f^2 - 2) is -1 / f modulo 2^6. */
        int64_t span = slack < left ? slack + 1 : left;
        uint64_t multiple = g * f * (f * f - 2) & UINT64_MAX >> (64 - span) & 63;
        g += multiple * f;
        q += multiple * u;
        r += multiple * v;
    }
    *eta = slack;
    return (transition){(int64_t)u, (int64_t)v, (int64_t)q, (int64_t)r};
}

static int64_t low_digit(__int128 x)
{
    return (int64_t)((uint64_t)x & DIGIT_MASK);
}

static void apply_exactly(const transition *t, number *f, number *g, unsigned digits)
{
    __int128 new_f = 0;
    __int128 new_g = 0;
    for (unsigned i = 0; i < digits; i++) {
        new_f += (__int128)t->u * f->digit[i] + (__int128)t->v * g->digit[i];
        new_g += (__int128)t->q * f->digit[i] + (__int128)t->r * g->digit[i];
        if (i > 0) {
            f->digit[i - 1] = low_digit(new_f);
            g->digit[i - 1] = low_digit(new_g);
        }
        new_f >>= DIGIT_BITS;
        new_g >>= DIGIT_BITS;
    }
    f->digit[digits - 1] = (int64_t)new_f;
    g->digit[digits - 1] = (int64_t)new_g;
}

/* (a d + b e) / 2^62 modulo p. In and out: between -2p and p. */
static number combine(int64_t a, const number *d, int64_t b, const number *e, const number *modulus,
                      const arith_prime *p)
{
    unsigned top = p->limbs;
    /* The multiple of p first lifts a negative operand, and then clears the low digit. */
    int64_t multiple = (d->digit[top] < 0 ? a : 0) + (e->digit[top] < 0 ? b : 0);
    uint64_t low = (uint64_t)a * (uint64_t)d->digit[0] + (uint64_t)b * (uint64_t)e->digit[0];
    multiple -= (int64_t)(((uint64_t)multiple - low * p->inverse) & DIGIT_MASK);
    number result = {{0}};
    __int128 sum = 0;
    for (unsigned i = 0; i <= top; i++) {
        sum += (__int128)a * d->digit[i] + (__int128)b * e->digit[i] +
               (__int128)multiple * modulus->digit[i];
        if (i > 0)
            result.digit[i - 1] = low_digit(sum);
        sum >>= DIGIT_BITS;
    }
    result.digit[top] = (int64_t)sum;
    return result;
}

/* x = sign * x + times * modulus, for factors from -1 to 1. */
static void adjust(number *x, int64_t sign, int64_t times, const number *modulus, unsigned top)
{
    int64_t sum = 0;
    for (unsigned i = 0; i <= top; i++) {
        sum += sign * x->digit[i] + times * modulus->digit[i];
        x->digit[i] = i < top ? low_digit(sum) : sum;
        sum >>= DIGIT_BITS;
    }
}

static bool is_zero(const number *x, unsigned digits)
{
    int64_t any = 0;
    for (unsigned i = 0; i < digits; i++)
        any |= x->digit[i];
    return any == 0;
}

/* Folds the top digit into the next once it is only a sign in both, and returns the new count. */
static unsigned shorten(number *f, number *g, unsigned digits)
{
    int64_t top_f = f->digit[digits - 1];
    int64_t top_g = g->digit[digits - 1];
    if (digits == 1 || top_f != top_f >> 63 || top_g != top_g >> 63)
        return digits;
    f->digit[digits - 2] += top_f * (INT64_C(1) << DIGIT_BITS);
    g->digit[digits - 2] += top_g * (INT64_C(1) << DIGIT_BITS);
    return digits - 1;
}

void modular_divide(const arith_prime *p, uint64_t *r, const uint64_t *numerator,
                    const uint64_t *denominator)
{
    /* Throughout, d and e are f and g times numerator / denominator. In the end f is 1 or -1. */
    const unsigned top = p->limbs;
    const number modulus = from_limbs(p->modulus, top);
    number f = modulus;
    number g = from_limbs(denominator, top);
    number d = {{0}};
    number e = from_limbs(numerator, top);
    unsigned digits = top + 1;
    for (int64_t eta = -1; !is_zero(&g, digits); digits = shorten(&f, &g, digits)) {
        transition t = take_steps(&eta, (uint64_t)f.digit[0], (uint64_t)g.digit[0]);
        apply_exactly(&t, &f, &g, digits);
        number new_d = combine(t.u, &d, t.v, &e, &modulus, p);
        e = combine(t.q, &d, t.r, &e, &modulus, p);
        d = new_d;
    }
    adjust(&d, 1, d.digit[top] < 0, &modulus, top);
    adjust(&d, f.digit[digits - 1] < 0 ? -1 : 1, 0, &modulus, top);
    adjust(&d, 1, d.digit[top] < 0, &modulus, top);
    to_limbs(r, &d, top);
}
