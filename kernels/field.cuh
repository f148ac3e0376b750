/* Prime fields in Montgomery form, with R = 2^(32 * limbs) and a modulus p below R / 2.
 *
 * Every element is below p, so equality is equality of limbs. The card is bound by its multiplier
 * and has additions to spare, so reduction is put off only where that saves products: in sums of
 * double-width values. */

template <class P> struct field {
    static constexpr int N = P::limbs;
    typedef integer<N> narrow;
    typedef integer<2 * N> wide;

    narrow value;

    static PRODUCT_STEP narrow modulus() { return P::template modulus<narrow>(); }
    static __forceinline__ field zero() { return {}; }
    static __forceinline__ field one() { return {P::template one<narrow>()}; }
    static __forceinline__ field r_squared() { return {P::template r_squared<narrow>()}; }

    __forceinline__ bool is_zero() const { return value.is_zero(); }

    /* In: x is below 2p. */
    static __forceinline__ field reduced(const narrow &x)
    {
        const narrow less = x - modulus();
        return {select(is_negative(less), x, less)};
    }

    /* In: x is from -p up to p, in two's complement. */
    static __forceinline__ field lifted(const narrow &x)
    {
        return {select(is_negative(x), x + modulus(), x)};
    }

    friend __forceinline__ field operator+(const field &a, const field &b)
    {
        return reduced(a.value + b.value);
    }

    friend __forceinline__ field operator-(const field &a, const field &b)
    {
        return lifted(a.value - b.value);
    }

    friend __forceinline__ field operator-(const field &a) { return zero() - a; }

    /* Adds a * b at weight `row` of a running Montgomery sum; `c` may bring a carry of weight
     * row + 1. The sum stays below R * 2^(32 * (row + 1)), so its top limb takes both carries. */
    static PRODUCT_STEP void add_row(columns<N> &sum, chain &c, const narrow &a, uint32_t b,
                                     int row)
    {
        sum.add_products(c, a, b, row, 1);
        chain lower;
        sum.add_products(lower, a, b, row, 0);
        uint32_t &top = sum.limb[~row & 1][row + N];
        top = lower.add(top, 0);
    }

    /* Brings both limbs of weight `row` into one, and returns the chain that holds their carry. */
    static PRODUCT_STEP chain gather_column(columns<N> &sum, int row)
    {
        chain c;
        if (row > 0)
            sum.limb[row & 1][row] = c.add(sum.limb[0][row], sum.limb[1][row]);
        return c;
    }

    /* Adds the multiple of p that clears the gathered limb of weight `row`. */
    static PRODUCT_STEP void clear_column(columns<N> &sum, chain c, int row)
    {
        add_row(sum, c, modulus(), sum.limb[row & 1][row] * P::negated_inverse, row);
    }

    /* The sum of TERMS products with one reduction. In: (TERMS + 1) * p is below R. */
    template <int TERMS>
    static PRODUCT field dot(const narrow (&a)[TERMS], const narrow (&b)[TERMS])
    {
        columns<N> sum;
#pragma unroll
        for (int row = 0; row < N; row++) {
            chain c = gather_column(sum, row);
#pragma unroll
            for (int term = 0; term < TERMS; term++) {
                add_row(sum, c, a[term], b[term].limb[row], row);
                c = chain();
            }
            clear_column(sum, c, row);
        }
        return reduced(sum.template total<N>(N));
    }

    /* x / R. In: x is below p * R or, where SIGNED, from -p * R on in two's complement. */
    template <bool SIGNED> static PRODUCT field from_wide(const wide &x)
    {
        columns<N> sum;
#pragma unroll
        for (int i = 0; i < N; i++)
            sum.limb[0][i] = x.limb[i];
#pragma unroll
        for (int row = 0; row < N; row++)
            clear_column(sum, gather_column(sum, row), row);
        const narrow high = limbs_from<N>(x, N);
        return reduced(sum.template total<N>(N) + (SIGNED ? lifted(high).value : high));
    }

    /* Operands come by value, so that one in memory is loaded whole, not limb by limb. */
    friend __forceinline__ field operator*(field a, field b)
    {
        return dot<1>({a.value}, {b.value});
    }

    friend __forceinline__ field square(const field &a)
    {
        return from_wide<false>(wide_square(a.value));
    }

    /* a * b - c * d */
    friend __forceinline__ field cross(field a, field b, field c, field d)
    {
        if constexpr (P::spare_bits >= 2)
            return dot<2>({a.value, modulus() - c.value}, {b.value, d.value});
        else
            return from_wide<true>(wide_product(a.value, b.value) - wide_product(c.value, d.value));
    }
};

typedef field<fr_parameters> fr;
typedef field<fq_parameters> fq;

/* A scalar that the host put into a kernel's arguments. */
__forceinline__ fr scalar_argument(const uint32_t (&limbs)[8])
{
    fr x;
#pragma unroll
    for (int i = 0; i < 8; i++)
        x.value.limb[i] = limbs[i];
    return x;
}

/* A formula takes one of these two to say how its products are compiled. Inlined ones save a few
 * moves. Called ones keep the code within the instruction cache, and compile many times faster. */
struct inlined {
    template <class F> static __forceinline__ F times(const F &a, const F &b) { return a * b; }
    template <class F> static __forceinline__ F squared(const F &a) { return square(a); }
    template <class F>
    static __forceinline__ F crossed(const F &a, const F &b, const F &c, const F &d)
    {
        return cross(a, b, c, d);
    }
};

struct called {
    template <class F> static __noinline__ F times(F a, F b) { return a * b; }
    template <class F> static __noinline__ F squared(F a) { return square(a); }
    template <class F> static __noinline__ F crossed(F a, F b, F c, F d)
    {
        return cross(a, b, c, d);
    }
};

template <class F> __forceinline__ F twice(const F &a)
{
    return a + a;
}

template <class F> __forceinline__ F power(F base, uint32_t exponent)
{
    F result = F::one();
    for (; exponent; exponent >>= 1, base = called::squared(base))
        if (exponent & 1)
            result = called::times(result, base);
    return result;
}

/* 1 / a by Fermat's theorem, and 0 for 0: about 1.5 products a bit, so callers share one. */
template <class P> __noinline__ field<P> inverse(field<P> a)
{
    constexpr int N = P::limbs;
    integer<N> exponent = field<P>::modulus() - integer<N>{{2}};
    field<P> result = field<P>::one();
#pragma unroll 1
    while (!exponent.is_zero()) {
        if (exponent.limb[0] & 1)
            result = called::times(result, a);
        a = called::squared(a);
        exponent = shifted_right(exponent, 1);
    }
    return result;
}
