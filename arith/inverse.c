/* Modular division by safegcd (Bernstein and Yang, "Fast constant-time gcd computation and
 * modular inversion", ePrint 2019/266), in a form whose time depends on the input.
 *
 * It starts from delta = 1, f = p and g = the denominator, and repeats the division step
 *
 *     (delta, f, g) -> (1 - delta, g, (g - f) / 2)               if delta > 0 and g is odd
 *                      (1 + delta, f, (g + (g mod 2) f) / 2)     otherwise
 *
 * f stays odd, and the gcd of f and g stays the same. In the end g is 0, so f is 1 or -1.
 *
 * Two more numbers, d and e, go through the same steps modulo p. They start as 0 and the
 * numerator, so that throughout, with k = numerator / denominator,
 *
 *     d = k f    and    e = k g    modulo p
 *
 * In the end d is therefore k or -k.
 *
 * The next 62 steps depend only on delta and the low 62 bits of f and g. So they are worked out
 * on single words, collected in a matrix, and applied to the long numbers at once. */
#include "arith/inverse.h"

#include <stdbool.h>

enum { DIGIT_BITS = 62, MAX_DIGITS = MAX_LIMBS + 1 };
#define DIGIT_MASK (UINT64_MAX >> 2)

/* A signed number in digits of 62 bits, the lowest first. Only the top digit may be negative. A
 * number of n limbs takes n + 1 digits. */
typedef struct signed62 {
    int64_t digit[MAX_DIGITS];
} signed62;

/* The matrix of 62 steps, which take (f, g) to (u f + v g, q f + r g) / 2^62. Both |u| + |v| and
 * |q| + |r| are at most 2^62. */
typedef struct transition {
    int64_t u, v, q, r;
} transition;

static signed62 from_limbs(const uint64_t *a, unsigned limbs)
{
    signed62 x = {{0}};
    for (unsigned i = 0; i <= limbs; i++) {
        uint64_t low = i > 0 ? a[i - 1] >> (64 - 2 * i) : 0;
        uint64_t high = i < limbs ? a[i] << 2 * i : 0;
        x.digit[i] = (int64_t)((low | high) & DIGIT_MASK);
    }
    return x;
}

static void to_limbs(uint64_t *r, const signed62 *x, unsigned limbs)
{
    for (unsigned i = 0; i < limbs; i++)
        r[i] = (uint64_t)x->digit[i] >> 2 * i | (uint64_t)x->digit[i + 1] << (DIGIT_BITS - 2 * i);
}

/* Runs 62 division steps on the low digits of f, which is odd, and g. It updates eta = -delta,
 * and returns the matrix of the steps. */
static transition division_steps(int64_t *minus_delta, uint64_t f, uint64_t g)
{
    uint64_t u = 1;
    uint64_t v = 0;
    uint64_t q = 0;
    uint64_t r = 1;
    int64_t eta = *minus_delta;
    for (int remaining = DIGIT_BITS;;) {
        /* While g is even, a step only halves it. To stay whole, the matrix doubles f's row. */
        int zeros = __builtin_ctzll(g | UINT64_C(1) << remaining);
        g >>= zeros;
        u <<= zeros;
        v <<= zeros;
        eta -= zeros;
        remaining -= zeros;
        if (remaining == 0)
            break;
        /* g is odd. Swapping to (-delta, g, -f) turns the first kind of step into the second. */
        if (eta < 0) {
            const uint64_t negated[3] = {0 - f, 0 - u, 0 - v};
            eta = -eta;
            f = g;
            u = q;
            v = r;
            g = negated[0];
            q = negated[1];
            r = negated[2];
        }
        /* The next eta + 1 steps cannot swap. Together they add to g the multiple of f that clears
         * as many low bits, which is -g / f. This does up to six of them, since f (f^2 - 2) is
         * -1 / f modulo 2^6, and leaves their halvings to the top of the loop. */
        int64_t steps = eta < remaining ? eta + 1 : remaining;
        uint64_t multiple = g * f * (f * f - 2) & UINT64_MAX >> (64 - steps) & 63;
        g += multiple * f;
        q += multiple * u;
        r += multiple * v;
    }
    *minus_delta = eta;
    return (transition){(int64_t)u, (int64_t)v, (int64_t)q, (int64_t)r};
}

static int64_t low_digit(__int128 x)
{
    return (int64_t)((uint64_t)x & DIGIT_MASK);
}

/* (f, g) = (u f + v g, q f + r g) / 2^62. The division is exact: it drops a low digit of zero. */
static void update_fg(const transition *t, signed62 *f, signed62 *g, unsigned digits)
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

/* (a d + b e) / 2^62 modulo p, computed as (a d + b e + m p) / 2^62.
 *
 * The multiple m first takes a if d is negative and b if e is, which is the same as adding p to
 * those operands. They are then between -p and p, and the sum is between -2^62 p and 2^62 p.
 * Then m is lowered by less than 2^62, so that the low digit of the sum is zero.
 *
 * In: |a| + |b| is at most 2^62, and d and e are between -2p and p.
 * Out: between -2p and p. */
static signed62 combine_mod_p(int64_t a, const signed62 *d, int64_t b, const signed62 *e,
                              const signed62 *modulus, const arith_prime *p)
{
    unsigned top = p->limbs;
    int64_t multiple = (d->digit[top] < 0 ? a : 0) + (e->digit[top] < 0 ? b : 0);
    uint64_t low = (uint64_t)a * (uint64_t)d->digit[0] + (uint64_t)b * (uint64_t)e->digit[0];
    multiple -= (int64_t)(((uint64_t)multiple - low * p->inverse) & DIGIT_MASK);
    signed62 result = {{0}};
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
static void scale_and_add(signed62 *x, int64_t sign, int64_t times, const signed62 *modulus,
                          unsigned top)
{
    int64_t sum = 0;
    for (unsigned i = 0; i <= top; i++) {
        sum += sign * x->digit[i] + times * modulus->digit[i];
        x->digit[i] = i < top ? low_digit(sum) : sum;
        sum >>= DIGIT_BITS;
    }
}

static bool is_zero(const signed62 *x, unsigned digits)
{
    int64_t any = 0;
    for (unsigned i = 0; i < digits; i++)
        any |= x->digit[i];
    return any == 0;
}

/* f and g shrink as the steps go on. Once the top digit is 0 or -1 in both, this folds it into
 * the next. It returns the number of digits that are still in use. */
static unsigned shorten(signed62 *f, signed62 *g, unsigned digits)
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
    const unsigned top = p->limbs;
    const signed62 modulus = from_limbs(p->modulus, top);
    signed62 f = modulus;
    signed62 g = from_limbs(denominator, top);
    signed62 d = {{0}};
    signed62 e = from_limbs(numerator, top);
    unsigned digits = top + 1;
    for (int64_t eta = -1; !is_zero(&g, digits); digits = shorten(&f, &g, digits)) {
        transition t = division_steps(&eta, (uint64_t)f.digit[0], (uint64_t)g.digit[0]);
        update_fg(&t, &f, &g, digits);
        signed62 new_d = combine_mod_p(t.u, &d, t.v, &e, &modulus, p);
        e = combine_mod_p(t.q, &d, t.r, &e, &modulus, p);
        d = new_d;
    }
    /* Bring d between -p and p, multiply it by f, and bring it between 0 and p. */
    scale_and_add(&d, 1, d.digit[top] < 0, &modulus, top);
    scale_and_add(&d, f.digit[digits - 1] < 0 ? -1 : 1, 0, &modulus, top);
    scale_and_add(&d, 1, d.digit[top] < 0, &modulus, top);
    to_limbs(r, &d, top);
}
