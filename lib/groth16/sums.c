#include "lib/groth16/sums.h"

#include <string.h>

static bool coordinates_in_range(const arith_group *g, const uint8_t *bytes)
{
    return field_in_range(g->field, bytes) && field_in_range(g->field, bytes + g->field->bytes);
}

bool sums_in_range(const arith_curve *curve, const proof_sums *sums)
{
    return coordinates_in_range(&curve->g1, sums->a) && coordinates_in_range(&curve->g2, sums->b) &&
           coordinates_in_range(&curve->g1, sums->c);
}

void sums_accumulate(const arith_curve *curve, proof_sums *total, const proof_sums *part)
{
    if (!sums_in_range(curve, total) || !sums_in_range(curve, part)) {
        memset(total, 0xff, sizeof *total);
        return;
    }
    points_add_bytes(&curve->g1, total->a, total->a, part->a, 0, 1);
    points_add_bytes(&curve->g2, total->b, total->b, part->b, 0, 1);
    points_add_bytes(&curve->g1, total->c, total->c, part->c, 0, 1);
}
