/* The loops of words.h for one width of word. The build defines WORD_BITS. */
#include "plugin/cpu/words.h"

#include "arith/limbs.h"
#include "plugin/cpu/reorder.h"

#if WORD_BITS == 16
typedef uint16_t word;
typedef uint32_t double_word;
#define KERNELS words_16
#elif WORD_BITS == 32
typedef uint32_t word;
typedef uint64_t double_word;
#define KERNELS words_32
#else
typedef uint64_t word;
typedef arith_wide double_word;
#define KERNELS words_64
#endif

/* In: a below the modulus, b at most the modulus. */
static inline word subtract(word_field f, word a, word b)
{
    return (word)(a - b + ((word)f.modulus & (word)(0 - (word)(a < b))));
}

static inline word add(word_field f, word a, word b)
{
    return subtract(f, a, (word)((word)f.modulus - b));
}

static inline word high_half(word a, word b)
{
    return (word)((double_word)a * b >> WORD_BITS);
}

/* Montgomery's product a * b / R mod p. With q = a * b / p mod R, the low halves of a * b and q * p
 * are equal, so (a * b - q * p) / R is the difference of their high halves. Subtracting q * p,
 * where the usual form adds, lets p fill the whole word.
 *
 * In: a * b is below p * R. Out: below p. */
static inline word multiply(word_field f, word a, word b)
{
    const word multiple = (word)((double_word)a * (word)((double_word)b * (word)f.inverse));
    return subtract(f, high_half(a, b), high_half(multiple, (word)f.modulus));
}

static void powers(word_field f, void *table, unsigned bits, uint64_t first, uint64_t ratio)
{
    word power = (word)first;
    for (size_t i = 0; i < (size_t)1 << bits; i++) {
        ((word *)table)[reverse_bits(i, bits)] = power;
        power = multiply(f, power, (word)ratio);
    }
}

static inline void butterfly(word_field f, bool inverse, word *low, word *high, word twiddle)
{
    const word a = *low;
    const word b = inverse ? *high : multiply(f, *high, twiddle);
    *low = add(f, a, b);
    *high = inverse ? multiply(f, subtract(f, a, b), twiddle) : subtract(f, a, b);
}

/* The first `length` butterflies of each of `count` blocks. */
static inline void run_blocks(word_field f, bool inverse, word *restrict words,
                              const word *restrict twiddles, size_t count, size_t half,
                              size_t length)
{
    for (size_t block = 0; block < count; block++, words += 2 * half) {
        for (size_t i = 0; i < length; i++)
            butterfly(f, inverse, &words[i], &words[half + i], twiddles[block]);
    }
}

/* Blocks too short to fill a vector get a constant length, so that several can fill one. */
static inline __attribute__((always_inline)) void run_stage(const word_stage *s, bool inverse,
                                                            size_t first, size_t end)
{
    const size_t half = (size_t)1 << s->half_bits;
    const size_t length = MIN(half, end - first);
    const size_t count = MIN(s->blocks, (end - first) / length);
    for (; first < end; first += count * length) {
        const size_t block = first >> s->half_bits;
        word *words = (word *)s->words + first + block * half;
        const word *twiddles = (const word *)s->twiddles + (block & (s->blocks - 1));
        if (half == 1)
            run_blocks(s->field, inverse, words, twiddles, count, 1, 1);
        else if (half == 2)
            run_blocks(s->field, inverse, words, twiddles, count, 2, 2);
        else if (half == 4)
            run_blocks(s->field, inverse, words, twiddles, count, 4, 4);
        else
            run_blocks(s->field, inverse, words, twiddles, count, half, length);
    }
}

static void butterflies(const word_stage *stage, size_t first, size_t end)
{
    if (stage->inverse)
        run_stage(stage, true, first, end);
    else
        run_stage(stage, false, first, end);
}

static void products(word_field f, void *r, const void *a, const void *b, uint64_t factor,
                     size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const word scaled = multiply(f, ((const word *)a)[i], (word)factor);
        ((word *)r)[i] = b ? multiply(f, scaled, ((const word *)b)[i]) : scaled;
    }
}

const word_kernels KERNELS = {powers, butterflies, products};
