#include "plugin/gpu/points/plan.h"

#include "plugin/gpu/sizes.h"

#include "kernels/multiples.h"

#include "kernels/points.h"

#include <splug.h>

enum {
    /* A chunk's affine points, for each multiprocessor. That is two waves of multiplications in
     * either group. Larger chunks have fewer narrow launches, but take longer to pin. */
    CHUNK_BYTES_PER_MULTIPROCESSOR = 64 << 10,
    LEAST_CHUNK_POINTS = 16
};

static points_plan lay_out(uint64_t count, uint64_t chunk, size_t point_bytes)
{
    points_plan plan = {.chunk = (uint32_t)chunk,
                        .slots = (uint32_t)smaller(MAX_SLOTS, divide_up(count, chunk))};
    uint64_t used = 0;
    plan.card.affine = carve(&used, chunk * point_bytes);
    plan.card.points = carve(&used, chunk * point_bytes * 3 / 2);
    plan.card.tables = carve(&used, chunk * point_bytes * TABLE_POINTS);
    plan.card.row_heads = carve(&used, chunk * sizeof(uint32_t));
    plan.card.first_bad = carve(&used, sizeof(uint32_t));
    plan.card.bytes = carve(&used, 0);
    used = 0;
    plan.host.affine = carve(&used, chunk * point_bytes);
    plan.host.row_heads = carve(&used, chunk * sizeof(uint32_t));
    plan.host.row_positions = carve(&used, chunk * sizeof(uint32_t));
    plan.host.positions = carve(&used, chunk * sizeof(uint32_t));
    plan.host.scalars = carve(&used, chunk * SPLUG_SCALAR_BYTES);
    plan.host.secrets = carve(&used, sizeof(points_secrets));
    plan.host.first_bad = carve(&used, sizeof(uint32_t));
    plan.host.bytes = used;
    return plan;
}

points_plan plan_points(uint64_t count, size_t point_bytes, uint32_t multiprocessors, uint64_t room)
{
    const uint64_t full = (uint64_t)multiprocessors * CHUNK_BYTES_PER_MULTIPROCESSOR / point_bytes;
    points_plan plan = lay_out(count, smaller(count, full), point_bytes);
    while (points_plan_bytes(&plan) > room && plan.chunk > LEAST_CHUNK_POINTS)
        plan =
            lay_out(count, larger(plan.chunk * UINT64_C(3) / 4, LEAST_CHUNK_POINTS), point_bytes);
    return plan;
}
