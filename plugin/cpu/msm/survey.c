#include "plugin/cpu/msm/survey.h"

#include "arith/limbs.h"

#include <string.h>

enum { DROPPED = LENGTH_CLASSES, SCALARS_AHEAD = 32 };

static arith_wide low_half(const uint64_t *limbs)
{
    return (arith_wide)limbs[1] << 64 | limbs[0];
}

static unsigned class_of_short(arith_wide magnitude)
{
    const uint64_t high = (uint64_t)(magnitude >> 64);
    const unsigned bits = high ? 128 : 64 - (unsigned)__builtin_clzll((uint64_t)magnitude);
    return shortest_class_at(bits);
}

/* Twice the class, and one more where the scalar counts as negative. */
static unsigned classify(const uint64_t *value, const uint64_t *r)
{
    if ((value[0] >> 1 | value[1] | value[2] | value[3]) == 0)
        return 2 * DROPPED * (unsigned)(value[0] ^ 1);
    if ((value[2] | value[3]) == 0)
        return 2 * class_of_short(low_half(value));
    if (value[3] == r[3] && value[2] == r[2])
        return 2 * class_of_short(low_half(r) - low_half(value)) + 1;
    return 2 * (LENGTH_CLASSES - 1);
}

void block_survey(block *b, const arith_group *group)
{
    const size_t point_bytes = group->point_bytes;
    uint16_t live[BLOCK_SCALARS + 1];
    uint8_t kinds[BLOCK_SCALARS + 1];
    size_t live_count = 0;
    for (size_t i = 0; i < b->count; i++) {
        const unsigned kind =
            classify(b->scalars + i * SCALAR_LIMBS, group->curve->fr.prime.modulus);
        live[live_count] = (uint16_t)i;
        kinds[live_count] = (uint8_t)kind;
        live_count += kind != 2 * DROPPED;
    }
    uint16_t places[LENGTH_CLASSES + 1] = {0};
    for (size_t i = 0; i < live_count; i++) {
        if (point_bytes_are_zero(b->points + live[i] * point_bytes, point_bytes))
            kinds[i] = 2 * DROPPED;
        places[kinds[i] / 2]++;
    }
    uint16_t longer = 0;
    for (unsigned length = LENGTH_CLASSES; length-- > 0;) {
        b->reach[length] = (uint16_t)(longer + places[length]);
        places[length] = longer;
        longer = b->reach[length];
    }
    places[DROPPED] = longer;
    for (size_t i = 0; i < live_count; i++)
        b->entries[places[kinds[i] / 2]++] = (uint16_t)(2 * live[i] + kinds[i] % 2);
    explicit_bzero(live, live_count * sizeof *live);
    explicit_bzero(kinds, live_count);
}

/* Booth's digits: the window's bits, plus the bit below it, less 2^width times its own top bit.
 * They run from -2^(width - 1) to 2^(width - 1), and no carry passes between windows. */
void block_accumulate(const block *b, const window_plan *window, buckets *into)
{
    const uint64_t *r = into->group->curve->fr.prime.modulus;
    const size_t point_bytes = into->group->point_bytes;
    const unsigned width = window->width;
    const unsigned lowest = MAX(window->offset, 1u) - 1;
    const unsigned byte = MIN(lowest / 8, SPLUG_SCALAR_BYTES - 8);
    const unsigned to_top = 64 - (window->offset + width - 8 * byte);
    const size_t count = b->reach[window->shortest_class];
    for (size_t i = 0; i < count; i++) {
        const size_t index = b->entries[i] / 2;
        const bool negated = b->entries[i] % 2;
        const uint64_t *value = b->scalars + index * SCALAR_LIMBS;
        __builtin_prefetch(b->scalars +
                           b->entries[MIN(i + SCALARS_AHEAD, count - 1)] / 2 * SCALAR_LIMBS);
        arith_wide magnitude[2];
        if (negated) {
            magnitude[0] = low_half(r) - low_half(value);
            magnitude[1] = 0;
            value = (const uint64_t *)magnitude;
        }
        uint64_t bits;
        memcpy(&bits, (const uint8_t *)value + byte, sizeof bits);
        const int64_t digit = (((int64_t)(bits << to_top) >> (63 - width)) + 1) >> 1;
        if (digit == 0)
            continue;
        const point_ref point = (point_ref)(b->points + index * point_bytes) << 1;
        buckets_add(into, (size_t)(digit < 0 ? -digit : digit) - 1,
                    point | (negated ^ (digit < 0)));
    }
}
