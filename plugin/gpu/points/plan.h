/* The memory of a call of the extension "points". Its points go through the card in chunks, and
 * each chunk in flight has a slot: memory on the card, pinned memory and a stream. */
#ifndef PLUGIN_GPU_POINTS_PLAN_H
#define PLUGIN_GPU_POINTS_PLAN_H

#include <stddef.h>
#include <stdint.h>

/* One chunk is being filled or emptied by the host, one is on the bus and one in the kernels. */
enum { MAX_SLOTS = 3 };

typedef struct points_plan {
    uint32_t chunk; /* The most points in one. */
    uint32_t slots;

    /* Offsets in a slot's memory on the card; kernels/points.h describes the arrays. */
    struct {
        uint64_t affine, points, tables, row_heads, first_bad, bytes;
    } card;

    /* The same in its pinned memory. `positions` go with `scalars`, and `row_positions` are the
     * heads of a product's rows, one for each. */
    struct {
        uint64_t affine, row_heads, row_positions, positions, scalars, secrets, first_bad, bytes;
    } host;
} points_plan;

/* The plan for `count` points, at least one, in `room` bytes of the card. Where even the leanest
 * plan needs more, it is that one. */
points_plan plan_points(uint64_t count, size_t point_bytes, uint32_t multiprocessors,
                        uint64_t room);

static inline uint64_t points_plan_bytes(const points_plan *plan)
{
    return plan->slots * plan->card.bytes;
}

#endif
