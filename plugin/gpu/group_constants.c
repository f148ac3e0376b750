/* Copies a group's constants into the 32-bit limbs that the kernels take. */
#include "plugin/gpu/group_constants.h"

#include <splug.h>
#include <string.h>

static void set_part(uint32_t part[PART_LIMBS], unsigned __int128 magnitude, bool negative)
{
    const unsigned __int128 low = negative ? -magnitude : magnitude;
    memcpy(part, &low, sizeof low);
    part[PART_LIMBS - 1] = negative ? UINT32_MAX : 0;
}

/* A point P is in the subgroup just when the sum of parts[i] * f^i(P) is infinity, where f is the
 * group's endomorphism. These are the equations of arith/point_check.c, which gives their sources.
 */
static void fill_annihilator(uint32_t parts[4][PART_LIMBS], const arith_group *group)
{
    const unsigned __int128 seed = group->curve->seed;
    const bool negative = group->curve->seed_is_negative;
    if (group->curve->family == ARITH_BN) {
        set_part(parts[0], negative ? seed - 1 : seed + 1, negative);
        set_part(parts[1], seed, negative);
        set_part(parts[2], seed, negative);
        set_part(parts[3], 2 * seed, !negative);
    } else {
        const bool g1 = group->id == SPLUG_G1;
        set_part(parts[0], g1 ? seed * seed : seed, !g1 && !negative);
        set_part(parts[1], 1, false);
    }
}

void fill_group_constants(group_constants *constants, const arith_group *group)
{
    const arith_field *f = group->field;
    const arith_endomorphism *map = &group->endomorphism;
    *constants = (group_constants){0};
    memcpy(constants->b, group->b, f->bytes);
    memcpy(constants->x_factor, map->x_factor, f->bytes);
    memcpy(constants->y_factor, map->y_factor, f->bytes);

    uint64_t norm[MAX_WORDS];
    field_conjugate(f, norm, map->x_factor);
    field_mul(f, norm, norm, map->x_factor);
    memcpy(constants->x_factor_norm, norm, f->base->bytes);

    _Static_assert(sizeof constants->basis == sizeof map->basis, "the same limbs");
    _Static_assert(sizeof constants->rounding == sizeof map->rounding, "the same limbs");
    memcpy(constants->basis, map->basis, sizeof map->basis);
    memcpy(constants->rounding, map->rounding, sizeof map->rounding);
    fill_annihilator(constants->annihilator, group);
}
