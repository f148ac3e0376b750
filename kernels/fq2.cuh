/* The field of G2's coordinates: Fq2 = Fq[u] / (u^2 + beta), where beta is the small positive
 * integer FQ2_NON_RESIDUE. An element a is a0 + a1 u, and
 *
 *     a b = (a0 b0 - beta a1 b1) + (a0 b1 + a1 b0) u
 *
 * Products are added and subtracted at double width, and each coefficient is reduced once at the
 * end. Both coefficients of an `fq2` are in Montgomery form and below q. */

struct fq2 {
    fq c0, c1;

    static __forceinline__ fq2 zero() { return {}; }
    static __forceinline__ fq2 one() { return {fq::one(), fq::zero()}; }
    __forceinline__ bool is_zero() const { return c0.is_zero() & c1.is_zero(); }
};

__forceinline__ fq2 operator+(const fq2 &a, const fq2 &b)
{
    return {a.c0 + b.c0, a.c1 + b.c1};
}

__forceinline__ fq2 operator-(const fq2 &a, const fq2 &b)
{
    return {a.c0 - b.c0, a.c1 - b.c1};
}

__forceinline__ fq2 operator-(const fq2 &a)
{
    return {-a.c0, -a.c1};
}

/* K a for a small constant K, by doubling and adding. */
template <int K, class T> __forceinline__ T multiple(const T &a)
{
    if constexpr (K == 0)
        return {};
    else if constexpr (K == 1)
        return a;
    else if constexpr (K % 2 == 1)
        return multiple<K - 1>(a) + a;
    else
        return twice(multiple<K / 2>(a));
}

/* A product, or the difference of two, before its reduction. The coefficients are in two's
 * complement, and their magnitude is below (1 + beta) q^2. from_wide needs that to be at most q
 * R, which the assertion below checks. */
struct wide_fq2 {
    fq::wide c0, c1;

    __forceinline__ fq2 reduced() const
    {
        return {fq::from_wide<true>(c0), fq::from_wide<true>(c1)};
    }
};

static_assert(1 + FQ2_NON_RESIDUE <= 1 << fq_parameters::spare_bits, "Fq2 products would overflow");

/* Karatsuba's method, in three products. With v0 = a0 b0 and v1 = a1 b1:
 *
 *     c0 = v0 - beta v1        c1 = (a0 + a1) (b0 + b1) - v0 - v1
 *
 * The sums a0 + a1 and b0 + b1 are not reduced; they fit because q < R / 2. Out: c1 >= 0. */
__forceinline__ wide_fq2 wide_product(const fq2 &a, const fq2 &b)
{
    const fq::wide v0 = wide_product(a.c0.value, b.c0.value);
    const fq::wide v1 = wide_product(a.c1.value, b.c1.value);
    const fq::wide v0_plus_v1 = v0 + v1;
    const fq::wide c0 = v0 - multiple<FQ2_NON_RESIDUE>(v1);
    return {c0, wide_product(a.c0.value + a.c1.value, b.c0.value + b.c1.value) - v0_plus_v1};
}

__forceinline__ fq2 operator*(const fq2 &a, const fq2 &b)
{
    const wide_fq2 product = wide_product(a, b);
    return {fq::from_wide<true>(product.c0), fq::from_wide<false>(product.c1)};
}

/* a^2 in two products: c0 = (a0 + a1) (a0 - beta a1) + (beta - 1) a0 a1, and c1 = 2 a0 a1. */
__forceinline__ fq2 square(const fq2 &a)
{
    const fq a0_a1 = a.c0 * a.c1;
    const fq c0 = (a.c0 + a.c1) * (a.c0 - multiple<FQ2_NON_RESIDUE>(a.c1));
    if constexpr (FQ2_NON_RESIDUE == 1)
        return {c0, twice(a0_a1)};
    else
        return {c0 + multiple<FQ2_NON_RESIDUE - 1>(a0_a1), twice(a0_a1)};
}

/* a b - c d, with one reduction for each coefficient. */
__forceinline__ fq2 cross(const fq2 &a, const fq2 &b, const fq2 &c, const fq2 &d)
{
    const wide_fq2 left = wide_product(a, b), right = wide_product(c, d);
    return wide_fq2{left.c0 - right.c0, left.c1 - right.c1}.reduced();
}

/* The norm of a is a0^2 + beta a1^2, which lies in Fq and is zero only for a = 0. */
__forceinline__ fq norm(const fq2 &a)
{
    return fq::from_wide<false>(wide_square(a.c0.value) +
                                multiple<FQ2_NON_RESIDUE>(wide_square(a.c1.value)));
}

/* 1 / a = (a0 - a1 u) / norm(a). */
__forceinline__ fq2 inverse_by_norm(const fq2 &a, const fq &norm_inverse)
{
    return {called::times(a.c0, norm_inverse), -called::times(a.c1, norm_inverse)};
}

/* 0 gives 0. */
__forceinline__ fq2 inverse(const fq2 &a)
{
    return inverse_by_norm(a, inverse(norm(a)));
}

/* The field of the points' coordinates, in a unit that is compiled for one group. */
#if GROUP == 1
typedef fq coordinate;
#elif GROUP == 2
typedef fq2 coordinate;
#endif
