/* Sorts the scalars of a block by size, and cuts them into signed digits. */
#include "plugin/cpu/msm/block.h"

#include "arith/limbs.h"

#include <string.h>

enum {
    DROPPED = SIZE_CLASSES, /* The class of the pairs that add nothing to the sum. */
    SCALARS_AHEAD = 32      /* How far ahead scalars are fetched into the cache. */
};

static arith_wide low_half(const uint64_t *limbs)
{
    return (arith_wide)limbs[1] << 64 | limbs[0];
}

/* In: the magnitude is not 0. */
static unsigned class_of_short(arith_wide magnitude)
{
    const uint64_t high = (uint64_t)(magnitude >> 64);
    const unsigned bits = high ? 128 : 64 - (unsigned)__builtin_clzll((uint64_t)magnitude);
    return shortest_class_at(bits);
}

/* Returns 2 * the scalar's class, or 2 * the class of r - scalar, plus 1. The first test takes 0
 * and 1 together, because a branch between those two could not be predicted. */
static unsigned classify(const uint64_t *value, const uint64_t *r)
{
    if ((value[0] >> 1 | value[1] | value[2] | value[3]) == 0)
        return 2 * DROPPED * (unsigned)(value[0] ^ 1);
    if ((value[2] | value[3]) == 0)
        return 2 * class_of_short(low_half(value));
    if (value[3] == r[3] && value[2] == r[2])
        return 2 * class_of_short(low_half(r) - low_half(value)) + 1;
    return 2 * (SIZE_CLASSES - 1);
}

/* A counting sort by class. */
void block_sort(msm_block *b, const arith_group *group)
{
    const size_t point_bytes = group->point_bytes;
    uint16_t live[BLOCK_SCALARS + 1];
    uint8_t kinds[BLOCK_SCALARS + 1];
    size_t live_count = 0;
    /* Drop the zero scalars first, so that their points are never read. */
    for (size_t i = 0; i < b->count; i++) {
        const unsigned kind =
            classify(b->scalars + i * SCALAR_LIMBS, group->curve->fr.prime.modulus);
        live[live_count] = (uint16_t)i;
        kinds[live_count] = (uint8_t)kind;
        live_count += kind != 2 * DROPPED;
    }
    /* Drop the infinite points, and count the pairs of each class. */
    uint16_t places[SIZE_CLASSES + 1] = {0};
    for (size_t i = 0; i < live_count; i++) {
        if (point_bytes_are_zero(b->points + live[i] * point_bytes, point_bytes))
            kinds[i] = 2 * DROPPED;
        places[kinds[i] / 2]++;
    }
    /* Turn the counts into the position at which each class starts, and move the pairs there. */
    uint16_t higher = 0;
    for (unsigned size_class = SIZE_CLASSES; size_class-- > 0;) {
        b->at_least[size_class] = (uint16_t)(higher + places[size_class]);
        places[size_class] = higher;
        higher = b->at_least[size_class];
    }
    places[DROPPED] = higher;
    for (size_t i = 0; i < live_count; i++)
        b->order[places[kinds[i] / 2]++] = (uint16_t)(2 * live[i] + kinds[i] % 2);
    explicit_bzero(live, live_count * sizeof *live);
    explicit_bzero(kinds, live_count);
}

/* The digits are Booth's ("A signed binary multiplication technique", 1951). With b_i for bit i of
 * the scalar and b_(-1) = 0, the window of c bits that starts at bit o has the digit
 *
 *     d = b_(o-1) + (b_o + 2 b_(o+1) + ... + 2^(c-1) b_(o+c-1)) - 2^c b_(o+c-1)
 *
 * A window whose top bit is set gives up 2^c, and the next window takes that back as its b_(o-1).
 * So the scalar is the sum of d * 2^o over all windows, |d| is at most 2^(c-1), and each digit can
 * be computed without the others. */
void block_accumulate(const msm_block *b, const window_plan *window, bucket_set *into)
{
    const uint64_t *r = into->group->curve->fr.prime.modulus;
    const size_t point_bytes = into->group->point_bytes;
    const unsigned width = window->width;
    /* The 8 bytes from `byte` on hold the bits o - 1 to o + c - 1. A shift by `to_top` makes the
     * last of those the sign bit. */
    const unsigned lowest = MAX(window->offset, 1u) - 1;
    const unsigned byte = MIN(lowest / 8, SPLUG_SCALAR_BYTES - 8);
    const unsigned to_top = 64 - (window->offset + width - 8 * byte);
    const size_t count = b->at_least[window->shortest_class];
    for (size_t i = 0; i < count; i++) {
        const size_t index = b->order[i] / 2;
        const bool negated = b->order[i] % 2;
        const uint64_t *value = b->scalars + index * SCALAR_LIMBS;
        __builtin_prefetch(b->scalars +
                           b->order[MIN(i + SCALARS_AHEAD, count - 1)] / 2 * SCALAR_LIMBS);
        arith_wide magnitude[2];
        if (negated) {
            magnitude[0] = low_half(r) - low_half(value);
            magnitude[1] = 0;
            value = (const uint64_t *)magnitude;
        }
        uint64_t bits;
        memcpy(&bits, (const uint8_t *)value + byte, sizeof bits);
        /* The c + 1 bits, read as a signed number, are 2 d - b_(o-1). */
        const int64_t digit = (((int64_t)(bits << to_top) >> (63 - width)) + 1) >> 1;
        if (digit == 0)
            continue;
        const point_ref point = (point_ref)(b->points + index * point_bytes) << 1;
        buckets_add(into, (size_t)(digit < 0 ? -digit : digit) - 1,
                    point | (negated ^ (digit < 0)));
    }
}
