/* Turns a scalar k into the digits with which multiples.cuh multiplies a point P by it.
 *
 * The curve has a cheap endomorphism phi, which multiplies the points of the subgroup by an
 * eigenvalue lambda (arith/curve.h). So k is split into short parts k_j:
 *
 *     k = sum of k_j lambda^j (mod r),   and so   k P = sum of k_j phi^j(P)
 *
 * All parts use the same doublings, so only as many are needed as one part has bits. G1 has two
 * parts of 128 bits (Gallant, Lambert and Vanstone, 2001), and G2 four of 64 bits (Galbraith and
 * Scott, 2008). Each part is then written in signed odd digits. */

constexpr int PARTS = 2 * GROUP;
constexpr int PART_BITS = 256 / PARTS;

/* Nonzero digits are odd, with a magnitude below 2^DIGIT_BITS. One more bit would save fewer
 * additions than its eight further multiples cost. */
constexpr int DIGIT_BITS = 4;

typedef integer<PART_LIMBS> scalar_part;

/* Part j is digit[0][j] + the sum over i of digit[i + 1][j] * 2^i. */
struct digit_rows {
    static constexpr int ROWS = PART_BITS + 2;
    signed char digit[ROWS][PARTS];
};

/* sum += a * b * 2^(32 weight), modulo 2^(32 N).
 *
 * In: the limbs of the sum above weight + B are zero, since no carry is passed on to them. */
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

/* The split uses Babai's rounding. The vectors v with sum of v_j lambda^j = 0 (mod r) form a
 * lattice, so subtracting any of them from (k, 0, ...) leaves a valid split, and subtracting a
 * near one leaves a short split. That vector's coefficient for basis vector i is
 *
 *     c_i = (k * rounding[i] + 2^319) >> 320        (modulo 2^128) */
__forceinline__ integer<4> nearest_coefficient(const fr::narrow &k, const uint32_t (&rounding)[10])
{
    integer<14> product = {};
    product.limb[9] = 1u << 31;
#pragma unroll
    for (int i = 0; i < 8; i++)
        add_multiple(product, k.limb[i], rounding, i);
    return limbs_from<4>(product, 10);
}

/* Part j = `index` of the split: (k if j is 0, else 0) - the sum over i of c_i * basis[i][j]. It
 * is computed modulo 2^128, which is exact because its magnitude is below 2^127. */
__forceinline__ scalar_part part_of(const fr::narrow &k, const integer<4> (&coefficients)[PARTS],
                                    const group_constants &constants, int index)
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

/* Writes a part's digits into column `index` of the rows. From the lowest bit up, it takes a
 * digit off the part wherever that is odd, and then halves it. There are two choices of digit:
 *
 * - Sparse: the residue modulo 32 that is nearest to zero. This is the width-5 non-adjacent
 *   form, with one digit in six rows on average. It suits a warp whose threads all have the same
 *   scalar.
 * - Regular: (part mod 32) - 16, which makes the part odd again exactly four rows later. Threads
 *   with different scalars then add in the same rows, and none waits for another's additions.
 *   The last digit takes what is left. The part must start odd, so an even one is raised by 1
 *   and gets the digit -1 in row 0. */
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
        const uint32_t sign = part.limb[PART_LIMBS - 1] & 1u << 31;
        part = shifted_right(part, 1);
        part.limb[PART_LIMBS - 1] |= sign;
    }
    CHECK(part.is_zero());
}

/* Writes the digits of the plain scalar k or, in its place, those of the annihilator. */
__forceinline__ void find_digits(digit_rows &rows, const fr::narrow &k, bool annihilator,
                                 bool sparse, const group_constants &constants)
{
    integer<4> coefficients[PARTS];
#pragma unroll
    for (int i = 0; i < PARTS; i++)
        coefficients[i] = nearest_coefficient(k, constants.rounding[i]);
#pragma unroll 1
    for (int i = 0; i < PARTS; i++) {
        scalar_part part = part_of(k, coefficients, constants, i);
#pragma unroll
        for (int limb = 0; limb < PART_LIMBS; limb++)
            if (annihilator)
                part.limb[limb] = constants.annihilator[i][limb];
        recode(rows, i, part, sparse);
    }
}

/* The rows lie in the thread's local memory, which outlasts the kernel and which the host cannot
 * reach. */
__forceinline__ void wipe_digits(digit_rows &rows)
{
    volatile signed char(*const digit)[PARTS] = rows.digit;
#pragma unroll 1
    for (int row = 0; row < digit_rows::ROWS; row++)
#pragma unroll
        for (int part = 0; part < PARTS; part++)
            digit[row][part] = 0;
}
