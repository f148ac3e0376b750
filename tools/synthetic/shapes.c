#include "tools/synthetic/shapes.h"

const char *const shape_names[SHAPE_COUNT] = {
    [SHAPE_DENSE] = "dense",           [SHAPE_BITS] = "bits",
    [SHAPE_LIMBS] = "limbs",           [SHAPE_SMALL] = "small",
    [SHAPE_HALF_EQUAL] = "half-equal", [SHAPE_EQUAL] = "equal",
    [SHAPE_ZEROS] = "zeros",           [SHAPE_ONES] = "ones",
    [SHAPE_MINUS_ONES] = "minus-ones", [SHAPE_CARRIES] = "carries",
};

void random_residue(const arith_prime *prime, uint64_t *limbs, uint64_t *state)
{
    const uint32_t top = prime->limbs - 1;
    for (uint32_t i = 0; i < top; i++)
        limbs[i] = random_word(state);
    do
        limbs[top] = random_word(state) >> (64 * prime->limbs - prime->bits);
    while (limbs[top] >= prime->modulus[top]);
}

scalar random_scalar(const maker *m, uint64_t *state)
{
    scalar value;
    random_residue(&m->curve->fr.prime, value.limb, state);
    return value;
}

static void set_bit(scalar *value, unsigned bit, bool set)
{
    value->limb[bit / 64] &= ~(UINT64_C(1) << bit % 64);
    value->limb[bit / 64] |= (uint64_t)set << bit % 64;
}

/* The number of `bits` bits in which every window holds `digit`. */
static scalar repeated_digit(uint64_t digit, unsigned width, unsigned bits)
{
    scalar value = fr_of(0);
    for (unsigned bit = 0; bit < bits; bit++)
        set_bit(&value, bit, digit >> bit % width & 1);
    return value;
}

/* Scalars that test the carries of signed digits. For each window width there are six: three with
 * every digit at or beside half the window, one of all ones, one at (r - 1) / 2, where a plugin
 * starts to treat a scalar as a small negative number, and one that carries into the top window. */
static scalar carrying_scalar(const maker *m, uint64_t index)
{
    const unsigned width = 1 + (unsigned)(index / 6 % CARRY_WIDTHS), bits = m->curve->fr.prime.bits;
    const unsigned below_top = (bits - 1) / width * width;
    const uint64_t half = UINT64_C(1) << (width - 1);
    scalar largest = fr_neg(m, fr_of(1));
    switch (index % 6) {
    case 0:
        return repeated_digit(half, width, bits - 1);
    case 1:
        return fr_add(m, repeated_digit(half - 1, width, bits - 2), fr_of(2));
    case 2:
        return fr_neg(m, repeated_digit(half + 1, width, bits - 2));
    case 3:
        return repeated_digit(1, 1, width % 2 ? below_top : bits - width / 2);
    case 4:
        return fr_add(m, fr_div(m, largest, fr_of(2)), fr_of(width % 2));
    default: /* The highest top window that can have all ones below it. */
        for (unsigned bit = 0; bit < below_top; bit++)
            set_bit(&largest, bit, false);
        return fr_sub(m, largest, fr_of(1));
    }
}

typedef struct scalar_filling {
    scalar *values;
    shape kind;
    scalar common;
    uint64_t seed;
} scalar_filling;

static scalar draw(const maker *m, const scalar_filling *f, uint64_t index, uint64_t *state)
{
    const uint64_t dice = random_word(state), word = random_word(state);
    const scalar small = fr_of(word >> dice % 64);
    switch (f->kind) {
    case SHAPE_BITS:
        return dice % 64 ? fr_of(word & 1) : random_scalar(m, state);
    case SHAPE_LIMBS:
        return fr_of(dice % 4 < 2 ? word & 1 : dice % 4 == 2 ? word & 0xff : word);
    case SHAPE_SMALL:
        return dice & 64 ? small : fr_neg(m, small);
    case SHAPE_HALF_EQUAL:
        return index % 2 ? f->common : random_scalar(m, state);
    case SHAPE_EQUAL:
        return f->common;
    case SHAPE_ZEROS:
        return fr_of(0);
    case SHAPE_ONES:
        return fr_of(1);
    case SHAPE_MINUS_ONES:
        return fr_neg(m, fr_of(1));
    case SHAPE_CARRIES:
        return index % CHUNK < CARRY_PERIOD ? carrying_scalar(m, index)
                                            : f->values[index - CARRY_PERIOD];
    default:
        return random_scalar(m, state);
    }
}

static void fill_chunk(const maker *m, const void *argument, uint64_t first, size_t count)
{
    const scalar_filling *f = argument;
    uint64_t state = f->seed + first;
    state = random_word(&state);
    for (uint64_t i = first; i < first + count; i++)
        f->values[i] = draw(m, f, i, &state);
}

void fill_scalars(const maker *m, scalar *values, uint64_t count, shape kind, uint64_t *state)
{
    const scalar common = random_scalar(m, state);
    each_chunk(m, count, fill_chunk, &(scalar_filling){values, kind, common, random_word(state)});
}
