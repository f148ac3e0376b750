/* Unsigned integers of N 32-bit limbs, and their products of 2N limbs. field.cuh builds on them.
 *
 * With W = 2^32, an integer a is the sum of a[j] W^j. A limb that is multiplied by W^k is said
 * to have weight k. Products use the schoolbook method: row i adds a[j] b[i] at weight i + j for
 * all j. */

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

/* The sum and the difference are taken modulo W^N. */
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

/* Whether the top bit is set. If x and y both have it clear, is_negative(x - y) means x < y. */
template <int N> __forceinline__ bool is_negative(const integer<N> &a)
{
    return a.limb[N - 1] >> 31;
}

/* Gives `first ? a : b` without a branch. */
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

/* A sum of limb products, kept as two integers: its value is limb[0] + limb[1].
 *
 * A product of two limbs at weight k covers the limbs k and k + 1, and the card's wide
 * multiplication adds it into an aligned pair of registers. The products of even weight
 * therefore go into limb[0], and those of odd weight into limb[1]. Within one array the products
 * of a row do not overlap, so a row takes two unbroken carry chains. */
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

    /* Adds a[j] * b at weight row + j, for each j from `first` on.
     *
     * In: N is even, and no later row has been added. Then only the chain of the even j, which
     * ends one limb lower, can carry out, and the limb that takes its carry is still zero. */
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

    /* Adds the two arrays, and returns the M limbs from weight `first` on.
     *
     * In: the limbs below `first` would give no carry, or their carry has been added already. */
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

/* a * b, in N^2 limb products. */
template <int N> PRODUCT integer<2 * N> wide_product(const integer<N> &a, const integer<N> &b)
{
    columns<N> sum;
#pragma unroll
    for (int i = 0; i < N; i++)
        sum.add_row(a, b.limb[i], i, 0);
    return sum.template total<2 * N>(0);
}

/* a^2 = 2 * (sum over i < j of a[i] a[j] W^(i + j)) + (sum over i of a[i]^2 W^(2i)), which takes
 * N (N + 1) / 2 limb products. */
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
