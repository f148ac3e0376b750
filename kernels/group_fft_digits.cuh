/* A scalar as signed odd digits for the multiples of a point and of its images under the
 * endomorphism. It is split into two parts of 128 bits in G1, and four of 64 in G2. */

constexpr int PARTS = 2 * GROUP;
constexpr int PART_BITS = 256 / PARTS;

/* Digits are odd and below 2^DIGIT_BITS. One more bit would save fewer additions than its eight
 * further multiples cost. */
constexpr int DIGIT_BITS = 4;

typedef integer<FFT_PART_LIMBS> scalar_part;

/* Row 0 has the weight 1, and row i + 1 the weight 2^i. */
struct digit_rows {
    static constexpr int ROWS = PART_BITS + 2;
    signed char digit[ROWS][PARTS];
};

/* sum += a * b at limb `weight`, as far as the sum reaches. The limbs above b's are still zero, or
 * beyond the sum. */
template <int B, int N>
__forceinline__ void add_multiple(integer<N> &sum, uint32_t a, const uint32_t (&b)[B], int weight)
{
    uint64_t carry = 0;
#pragma unroll
    for (int i = 0; i <= B; i++) {
        if (weight + i < N) {
            carry += (i < B ? (uint64_t)a * b[i % B] : 0) + sum.limb[weight + i];
            sum.limb[weight + i] = (uint32_t)carry;
            carry >>= 32;
        }
    }
}

/* The coefficient of a basis vector in the lattice point nearest to the scalar. */
__forceinline__ integer<4> nearest_coefficient(const fr::narrow &k, const uint32_t (&rounding)[10])
{
    integer<14> product = {};
    product.limb[9] = 1u << 31;
#pragma unroll
    for (int i = 0; i < 8; i++)
        add_multiple(product, k.limb[i], rounding, i);
    return limbs_from<4>(product, 10);
}

__forceinline__ scalar_part part_of(const fr::narrow &k, const integer<4> (&coefficients)[PARTS],
                                    const fft_constants &constants, int index)
{
    integer<4> lattice = {};
#pragma unroll
    for (int i = 0; i < PARTS; i++)
#pragma unroll
        for (int limb = 0; limb < 4; limb++)
            add_multiple(lattice, coefficients[i].limb[limb], constants.basis[i][index], limb);
    const integer<4> part = select(index == 0, limbs_from<4>(k, 0), integer<4>{}) - lattice;
    return {{part.limb[0], part.limb[1], part.limb[2], part.limb[3], 0u - is_negative(part)}};
}

__forceinline__ scalar_part widened(int value)
{
    const uint32_t sign = (uint32_t)(value >> 31);
    return {{(uint32_t)value, sign, sign, sign, sign}};
}

/* Sparse digits, one in six rows on average, suit threads that share their scalar. Other threads
 * would each wait for all the others' additions, so they get a digit in every fourth row. That
 * takes an odd part, and row 0 makes up for it. */
__forceinline__ void recode(digit_rows &rows, int index, scalar_part part, bool sparse)
{
    constexpr int HALF = 1 << DIGIT_BITS;
    rows.digit[0][index] = (signed char)(sparse || part.limb[0] & 1 ? 0 : -1);
    part.limb[0] |= !sparse;
#pragma unroll 1
    for (int bit = 0; bit <= PART_BITS; bit++) {
        const int low = (int)(part.limb[0] & (2 * HALF - 1));
        const bool nearest = sparse || bit == PART_BITS - DIGIT_BITS;
        const int digit = low & 1 ? (nearest ? low ^ HALF : low) - HALF : 0;
        rows.digit[bit + 1][index] = (signed char)digit;
        part = part - widened(digit);
        const uint32_t sign = part.limb[FFT_PART_LIMBS - 1] & 1u << 31;
        part = shifted_right(part, 1);
        part.limb[FFT_PART_LIMBS - 1] |= sign;
    }
    CHECK(part.is_zero());
}
