/* The prime fields Fr and Fq, in Montgomery form (P. Montgomery, "Modular multiplication without
 * trial division", 1985).
 *
 * With N limbs, W = 2^32 and R = W^N, an element x is stored as x R mod p. The product of two
 * stored values a and b is a b / R mod p. The division is done one limb at a time: adding m p
 * W^i, where m = (limb i) * (-1 / p) mod W, makes limb i zero and leaves the value unchanged
 * modulo p. After N such steps the low half is zero, and the high half is the result.
 *
 * A value that is not in Montgomery form is called plain. A plain value times one in Montgomery
 * form gives a plain product, so vectors of scalars never need converting.
 *
 * The parameters P come from the prelude, and p is below R / 2. Every `field` that a function
 * takes or returns is below p, so equal elements have equal limbs. The card is bound by its
 * multiplier and has additions to spare, so a reduction is put off only where that saves
 * products: in sums of double-width values. */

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

    /* x mod p. In: 0 <= x < 2p. */
    static __forceinline__ field reduced(const narrow &x)
    {
        const narrow less = x - modulus();
        return {select(is_negative(less), x, less)};
    }

    /* x mod p. In: -p <= x < p, in two's complement. */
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

    /* Adds a * b * W^row to the sum of a Montgomery product. `c` may bring a carry of weight row
     * + 1.
     *
     * In: the sum stays below R * W^(row + 1), so nothing carries out of limb row + N. */
    static PRODUCT_STEP void add_row(columns<N> &sum, chain &c, const narrow &a, uint32_t b,
                                     int row)
    {
        sum.add_products(c, a, b, row, 1);
        chain lower;
        sum.add_products(lower, a, b, row, 0);
        uint32_t &top = sum.limb[~row & 1][row + N];
        top = lower.add(top, 0);
    }

    /* Adds the two arrays' limbs of weight `row`, which gives that limb of the sum, and stores
     * it in limb[row & 1]. Returns the chain that holds the carry, for the next add_row. */
    static PRODUCT_STEP chain join_column(columns<N> &sum, int row)
    {
        chain c;
        if (row > 0)
            sum.limb[row & 1][row] = c.add(sum.limb[0][row], sum.limb[1][row]);
        return c;
    }

    /* One step of the reduction: adds m * p * W^row, with the m that makes limb `row` zero.
     *
     * In: join_column has been called for this row. */
    static PRODUCT_STEP void clear_column(columns<N> &sum, chain c, int row)
    {
        add_row(sum, c, modulus(), sum.limb[row & 1][row] * P::negated_inverse, row);
    }

    /* (a[0] b[0] + ... + a[TERMS - 1] b[TERMS - 1]) / R mod p, with one reduction for all terms.
     * Each row of products is followed by one step of the reduction, as in the CIOS method (Koc,
     * Acar and Kaliski, "Analyzing and comparing Montgomery multiplication algorithms", 1996).
     *
     * In: no operand exceeds p, and (TERMS + 1) p < R. The sum then ends below TERMS p^2 / R + p
     * < 2p. */
    template <int TERMS>
    static PRODUCT field dot(const narrow (&a)[TERMS], const narrow (&b)[TERMS])
    {
        columns<N> sum;
#pragma unroll
        for (int row = 0; row < N; row++) {
            chain c = join_column(sum, row);
#pragma unroll
            for (int term = 0; term < TERMS; term++) {
                add_row(sum, c, a[term], b[term].limb[row], row);
                c = chain();
            }
            clear_column(sum, c, row);
        }
        return reduced(sum.template total<N>(N));
    }

    /* x / R mod p. With x = high * R + low, it reduces `low` alone, which gives at most p, and
     * adds `high`.
     *
     * In: 0 <= x < p R or, where SIGNED, -p R <= x < p R in two's complement. */
    template <bool SIGNED> static PRODUCT field from_wide(const wide &x)
    {
        columns<N> sum;
#pragma unroll
        for (int i = 0; i < N; i++)
            sum.limb[0][i] = x.limb[i];
#pragma unroll
        for (int row = 0; row < N; row++)
            clear_column(sum, join_column(sum, row), row);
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

    /* a b - c d, with one reduction. Where p < R / 4 there is room to take it as a b + (p - c)
     * d. */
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

/* A point formula takes `inlined` or `called` to say how its products are compiled. Inlined
 * products save a few moves. Called ones keep the code within the instruction cache, and compile
 * many times faster. */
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

/* base^exponent, by squaring and multiplying from the lowest bit up. */
template <class F> __forceinline__ F power(F base, uint32_t exponent)
{
    F result = F::one();
    for (; exponent; exponent >>= 1, base = called::squared(base))
        if (exponent & 1)
            result = called::times(result, base);
    return result;
}
