/* Inversion in a prime field by safegcd (Bernstein and Yang, ePrint 2019/266). arith/inverse.c
 * derives the method and its symbols. This form has digits of 30 bits, and its division steps do
 * not branch, so that the threads of a warp stay together.
 *
 * It still costs as much as dozens of products, so callers with many elements invert only their
 * product, by Montgomery's trick (see tables.cu). */

constexpr int GCD_DIGIT_BITS = 30;
constexpr uint32_t GCD_DIGIT_MASK = (1u << GCD_DIGIT_BITS) - 1;

/* A signed number of N limbs in digits of 30 bits, the lowest first. Only the top digit may be
 * negative. */
template <int N> struct signed30 {
    static_assert(2 * N < GCD_DIGIT_BITS, "one more digit must make up for two bits in each limb");
    int digit[N + 1];

    static __forceinline__ signed30 of(const integer<N> &a)
    {
        signed30 x;
#pragma unroll
        for (int i = 0; i <= N; i++)
            x.digit[i] =
                (int)(__funnelshift_l(i > 0 ? a.limb[i - 1] : 0, i < N ? a.limb[i] : 0, 2 * i) &
                      GCD_DIGIT_MASK);
        return x;
    }

    /* In two's complement. */
    __forceinline__ integer<N> limbs() const
    {
        integer<N> a;
#pragma unroll
        for (int i = 0; i < N; i++)
            a.limb[i] = (uint32_t)digit[i] >> 2 * i | (uint32_t)digit[i + 1]
                                                          << (GCD_DIGIT_BITS - 2 * i);
        return a;
    }

    __forceinline__ bool is_negative() const
    {
        return digit[N] < 0;
    }

    __forceinline__ bool is_zero() const
    {
        int any = 0;
#pragma unroll
        for (int i = 0; i <= N; i++)
            any |= digit[i];
        return any == 0;
    }
};

/* The matrix of 30 division steps, which take (f, g) to (u f + v g, q f + r g) / 2^30. Both
 * |u| + |v| and |q| + |r| are at most 2^30. */
struct transition {
    int u, v, q, r;
};

/* Runs 30 division steps on the low digits of f, which is odd, and g. Where delta > 0 and g is odd,
 * a step first replaces (delta, f, g) by (-delta, g, -f). It then adds f to an odd g, and halves g.
 * To stay whole, the matrix doubles f's row instead of halving g's. */
__forceinline__ transition division_steps(int &delta, uint32_t f, uint32_t g)
{
    transition t = {1, 0, 0, 1};
#pragma unroll 6
    for (int step = 0; step < GCD_DIGIT_BITS; step++) {
        const bool odd = g & 1, swap = odd && delta > 0;
        const uint32_t new_f = swap ? g : f;
        const int new_u = swap ? t.q : t.u, new_v = swap ? t.r : t.v;
        const int sign = swap ? -1 : odd;
        g = (g + sign * f) >> 1;
        f = new_f;
        t = {2 * new_u, 2 * new_v, t.q + sign * t.u, t.r + sign * t.v};
        delta = swap ? 1 - delta : 1 + delta;
    }
    return t;
}

/* (a x + b y + m p) / 2^30. In: the division is exact. */
template <class P, int N>
__forceinline__ signed30<N> combination(int a, const signed30<N> &x, int b, const signed30<N> &y,
                                        int m)
{
    const signed30<N> p = signed30<N>::of(field<P>::modulus());
    signed30<N> result;
    long long sum = 0;
#pragma unroll
    for (int i = 0; i <= N; i++) {
        sum += (long long)a * x.digit[i] + (long long)b * y.digit[i] + (long long)m * p.digit[i];
        if (i > 0)
            result.digit[i - 1] = (int)(sum & GCD_DIGIT_MASK);
        sum >>= GCD_DIGIT_BITS;
    }
    result.digit[N] = (int)sum;
    return result;
}

/* (a d + b e) / 2^30 modulo p. The multiple m first takes a if d is negative and b if e is, which
 * adds p to those operands. It is then lowered by less than 2^30, to make the division exact.
 *
 * In: |a| + |b| is at most 2^30, and d and e are between -2p and p. Out: between -2p and p. */
template <class P, int N>
__forceinline__ signed30<N> combination_mod_p(int a, const signed30<N> &d, int b,
                                              const signed30<N> &e)
{
    const int m = (d.is_negative() ? a : 0) + (e.is_negative() ? b : 0);
    const uint32_t low = (uint32_t)a * d.digit[0] + (uint32_t)b * e.digit[0];
    return combination<P>(a, d, b, e, m - (int)((m - low * P::negated_inverse) & GCD_DIGIT_MASK));
}

/* 1 / a; 0 gives 0. The stored value is a R, so the numerator R^2 gives the Montgomery form. The
 * loop ends for any limbs, even those of a point that is out of range. */
template <class P> __noinline__ field<P> inverse(field<P> a)
{
    typedef signed30<P::limbs> number;
    number f = number::of(field<P>::modulus()), g = number::of(a.value);
    number d = {}, e = number::of(field<P>::r_squared().value);
#pragma unroll 1
    for (int delta = 1; !g.is_zero();) {
        const transition t = division_steps(delta, f.digit[0], g.digit[0]);
        const number new_f = combination<P>(t.u, f, t.v, g, 0),
                     new_d = combination_mod_p<P>(t.u, d, t.v, e);
        g = combination<P>(t.q, f, t.r, g, 0);
        e = combination_mod_p<P>(t.q, d, t.r, e);
        f = new_f;
        d = new_d;
    }
    /* Now f is 1 or -1, and the result is f d. This takes it between -p and p. */
    const int factor = f.is_negative() ? -(1 << GCD_DIGIT_BITS) : 1 << GCD_DIGIT_BITS;
    return field<P>::lifted(combination_mod_p<P>(factor, d, 0, d).limbs());
}
