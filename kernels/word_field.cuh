/* Arithmetic modulo WORD_MODULUS, an odd prime that may fill its word. The prelude also gives
 * WORD_BYTES, the size of a word in memory. Operands and results are below the modulus. */

#if WORD_BYTES == 2
typedef unsigned short stored_word;
typedef uint32_t word;
#elif WORD_BYTES == 4
typedef uint32_t stored_word, word;
#else
typedef uint64_t stored_word, word;
#endif

constexpr word modulus = WORD_MODULUS;

/* With a spare bit, a value that wrapped below zero is the larger of itself and itself plus p. */
constexpr bool has_spare_bit = modulus <= word(-1) / 2;

/* Each of Newton's steps doubles the low bits that are right. */
constexpr word inverse_from(word x)
{
    return word(x * modulus) == 1 ? x : inverse_from(x * (2 - x * modulus));
}

constexpr word times_power_of_two(word x, int exponent)
{
    for (; exponent > 0; exponent--)
        x = x < modulus - x ? x + x : x - (modulus - x);
    return x;
}

/* R is 2 to the bits of a `word`. */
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

/* a * b / R. A multiple of p cancels the product's low word: it is added where the sum has room,
 * which takes the fewest instructions, and else taken away. */
__forceinline__ word times(word a, word b)
{
    if (sizeof(word) == 4 && has_spare_bit) {
        const uint64_t product = uint64_t(a) * b;
        const word high = (product + uint64_t(word(product) * -modulus_inverse) * modulus) >> 32;
        return min(high, word(high - modulus));
    }
    return minus(high_product(a, b), high_product(a * (b * modulus_inverse), modulus));
}
