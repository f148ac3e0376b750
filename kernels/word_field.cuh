/* Arithmetic modulo a prime p that fits one machine word, for the transforms of word_ntt.cu.
 *
 * The prelude gives p as WORD_MODULUS, which is odd and may fill its word, and WORD_BYTES, the
 * size of a word in memory. Operands and results are below p. Products are Montgomery's (see
 * field.cuh), with R = 2^32 or 2^64, the range of a `word`. */

#if WORD_BYTES == 2
typedef unsigned short stored_word;
typedef uint32_t word;
#elif WORD_BYTES == 4
typedef uint32_t stored_word, word;
#else
typedef uint64_t stored_word, word;
#endif

constexpr word modulus = WORD_MODULUS;

/* Whether p < R / 2. Then a sum or difference is reduced by an unsigned minimum: of the two
 * candidates, the wrong one is either p too large or has wrapped below zero, and so is the
 * larger. */
constexpr bool has_spare_bit = modulus <= word(-1) / 2;

/* 1 / p mod R, by Newton's iteration x -> x (2 - x p), which doubles the number of correct low
 * bits.
 *
 * In: x is odd, so that its lowest bit is correct. */
constexpr word inverse_from(word x)
{
    return word(x * modulus) == 1 ? x : inverse_from(x * (2 - x * modulus));
}

/* x * 2^exponent mod p, by doublings that cannot overflow. */
constexpr word times_power_of_two(word x, int exponent)
{
    for (; exponent > 0; exponent--)
        x = x < modulus - x ? x + x : x - (modulus - x);
    return x;
}

/* 1 / p mod R, and R^2 mod p. */
constexpr word modulus_inverse = inverse_from(modulus);
constexpr word word_r_squared = times_power_of_two(1, 16 * sizeof(word));

__forceinline__ word high_product(word a, word b)
{
    return sizeof(word) == 4 ? __umulhi(a, b) : __umul64hi(a, b);
}

__forceinline__ word minus(word a, word b)
{
    const word difference = a - b;
    if (has_spare_bit)
        return min(difference, word(difference + modulus));
    return a < b ? difference + modulus : difference;
}

__forceinline__ word plus(word a, word b)
{
    const word sum = a + b;
    if (has_spare_bit)
        return min(sum, word(sum - modulus));
    return sum < a || sum >= modulus ? sum - modulus : sum;
}

/* a b / R mod p. With m = a b / p mod R, the products a b and m p have the same low word, so (a
 * b - m p) / R is the difference of their high words. Where a 64-bit sum has room, adding (-m
 * mod R) p takes fewer instructions. */
__forceinline__ word times(word a, word b)
{
    if (sizeof(word) == 4 && has_spare_bit) {
        const uint64_t product = uint64_t(a) * b;
        const word high = (product + uint64_t(word(product) * -modulus_inverse) * modulus) >> 32;
        return min(high, word(high - modulus));
    }
    return minus(high_product(a, b), high_product(a * (b * modulus_inverse), modulus));
}
