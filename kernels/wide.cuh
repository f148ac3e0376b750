/* Unsigned integers of N limbs, least significant first, and their double-width products. */

template <int N> struct alignas(N % 4 == 0 ? 16 : 4) integer {
    uint32_t limb[N];

    __forceinline__ bool is_zero() const
    {
        uint32_t any = 0;
#pragma unroll
        for (int i = 0; i < N; i++)
            any |= limb[i];
        return any == 0;
    }
};

/* The sum and the difference wrap around. */
template <int N> __forceinline__ integer<N> operator+(integer<N> a, const integer<N> &b)
{
    chain c;
#pragma unroll
    for (int i = 0; i < N; i++)
        a.limb[i] = c.add(a.limb[i], b.limb[i]);
    return a;
}

template <int N> __forceinline__ integer<N> operator-(integer<N> a, const integer<N> &b)
{
    chain c;
#pragma unroll
    for (int i = 0; i < N; i++)
        a.limb[i] = c.subtract(a.limb[i], b.limb[i]);
    return a;
}

/* Whether the top bit is set: the sign of a difference of two values that both have it clear. */
template <int N> __forceinline__ bool is_negative(const integer<N> &a)
{
    return a.limb[N - 1] >> 31;
}

template <int N> __forceinline__ integer<N> select(bool first, integer<N> a, const integer<N> &b)
{
#pragma unroll
    for (int i = 0; i < N; i++)
        a.limb[i] = first ? a.limb[i] : b.limb[i];
    return a;
}

/* In: `bits` is below 32. */
template <int N> __forceinline__ integer<N> shifted_right(integer<N> a, uint32_t bits)
{
#pragma unroll
    for (int i = 0; i < N - 1; i++)
        a.limb[i] = __funnelshift_r(a.limb[i], a.limb[i + 1], bits);
    a.limb[N - 1] >>= bits;
    return a;
}

/* The limbs from `first` on, as an integer of M limbs. */
template <int M, int N> __forceinline__ integer<M> limbs_from(const integer<N> &a, int first)
{
    integer<M> part;
#pragma unroll
    for (int i = 0; i < M; i++)
        part.limb[i] = a.limb[first + i];
    return part;
}

/* A sum of limb products, indexed by weight. A wide multiply adds into an aligned pair of
 * registers, so products of even weight and of odd weight have an array each, and a row of products
 * is two unbroken carry chains. */
template <int N> struct columns {
    uint32_t limb[2][2 * N] = {};

    /* Continues `c` with a[j] * b at weight row + j, for j = first, first + 2 and so on. */
    PRODUCT_STEP void add_products(chain &c, const integer<N> &a, uint32_t b, int row, int first)
    {
        uint32_t *sum = limb[(row + first) & 1];
#pragma unroll
        for (int j = 0; j < N; j++)
            if (j >= first && (j - first) % 2 == 0)
                c.multiply_add(sum[row + j], sum[row + j + 1], a.limb[j], b);
    }

    /* Adds a[j] * b at weight row + j, for j from `first` on, where no later row has been added. Of
     * the two chains only the one that ends lower can carry out, into a limb that is still zero. */
    PRODUCT_STEP void add_row(const integer<N> &a, uint32_t b, int row, int first)
    {
        chain upper, lower;
        add_products(upper, a, b, row, first | 1);
        const int even = (first + 1) & ~1;
        if (even >= N)
            return;
        add_products(lower, a, b, row, even);
        if (row > 0)
            limb[row & 1][row + N] = lower.add(0, 0);
    }

    /* The M limbs of the sum from weight `first` on, where the lower ones carry nothing. */
    template <int M> PRODUCT_STEP integer<M> total(int first) const
    {
        integer<M> sum;
        chain c;
#pragma unroll
        for (int i = 0; i < M; i++)
            sum.limb[i] = c.add(limb[0][first + i], limb[1][first + i]);
        return sum;
    }
};

template <int N> PRODUCT integer<2 * N> wide_product(const integer<N> &a, const integer<N> &b)
{
    columns<N> sum;
#pragma unroll
    for (int i = 0; i < N; i++)
        sum.add_row(a, b.limb[i], i, 0);
    return sum.template total<2 * N>(0);
}

template <int N> PRODUCT integer<2 * N> wide_square(const integer<N> &a)
{
    columns<N> sum;
#pragma unroll
    for (int i = 0; i < N - 1; i++)
        sum.add_row(a, a.limb[i], i, i + 1);
    integer<2 *N> square = sum.template total<2 * N>(0);
#pragma unroll
    for (int i = 2 * N - 1; i > 0; i--)
        square.limb[i] = __funnelshift_l(square.limb[i - 1], square.limb[i], 1);
    chain c;
#pragma unroll
    for (int i = 0; i < N; i++)
        c.multiply_add(square.limb[2 * i], square.limb[2 * i + 1], a.limb[i], a.limb[i]);
    return square;
}
