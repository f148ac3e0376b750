/* Fq2 = Fq[u] / (u^2 + FQ2_NON_RESIDUE), where the constant is small. */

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

/* A product before its reduction, in two's complement. The difference of two stays within
 * (1 + FQ2_NON_RESIDUE) * q^2 of zero, which must be below q * R. */
struct wide_fq2 {
    fq::wide c0, c1;

    __forceinline__ fq2 reduced() const
    {
        return {fq::from_wide<true>(c0), fq::from_wide<true>(c1)};
    }
};

static_assert(1 + FQ2_NON_RESIDUE <= 1 << fq_parameters::spare_bits, "Fq2 products would overflow");

/* Karatsuba: three products, and no reduction yet. */
__forceinline__ wide_fq2 wide_product(const fq2 &a, const fq2 &b)
{
    const fq::wide real = wide_product(a.c0.value, b.c0.value);
    const fq::wide imaginary = wide_product(a.c1.value, b.c1.value);
    const fq::wide both = real + imaginary;
    const fq::wide c0 = real - multiple<FQ2_NON_RESIDUE>(imaginary);
    return {c0, wide_product(a.c0.value + a.c1.value, b.c0.value + b.c1.value) - both};
}

__forceinline__ fq2 operator*(const fq2 &a, const fq2 &b)
{
    const wide_fq2 product = wide_product(a, b);
    return {fq::from_wide<true>(product.c0), fq::from_wide<false>(product.c1)};
}

__forceinline__ fq2 square(const fq2 &a)
{
    const fq mixed = a.c0 * a.c1;
    const fq c0 = (a.c0 + a.c1) * (a.c0 - multiple<FQ2_NON_RESIDUE>(a.c1));
    if constexpr (FQ2_NON_RESIDUE == 1)
        return {c0, twice(mixed)};
    else
        return {c0 + multiple<FQ2_NON_RESIDUE - 1>(mixed), twice(mixed)};
}

__forceinline__ fq2 cross(const fq2 &a, const fq2 &b, const fq2 &c, const fq2 &d)
{
    const wide_fq2 left = wide_product(a, b), right = wide_product(c, d);
    return wide_fq2{left.c0 - right.c0, left.c1 - right.c1}.reduced();
}

__forceinline__ fq2 inverse(const fq2 &a)
{
    const fq norm = called::squared(a.c0) + multiple<FQ2_NON_RESIDUE>(called::squared(a.c1));
    const fq scale = inverse(norm);
    return {called::times(a.c0, scale), -called::times(a.c1, scale)};
}

/* What the points of a unit that serves one group are made of. */
#if GROUP == 1
typedef fq coordinate;
#elif GROUP == 2
typedef fq2 coordinate;
#endif
