#include "plugin/cpu/msm/plan.h"

#include <sys/param.h>

enum {
    /* An inversion, in additions. Each round of a reduction pays for one. */
    INVERSION_COST = 32,
    /* Buckets cost more to reach once they outgrow this, by a twentieth for each doubling. */
    CACHED_BYTES = 1 << 20,
    CACHE_PENALTY_DIVISOR = 20
};

static window_plan plan_window(const sum_shape *shape, unsigned offset, unsigned width)
{
    window_plan window = {
        .offset = offset, .width = width, .shortest_class = shortest_class_at(offset)};
    const uint64_t entries = shape->reach[window.shortest_class];
    if (entries == 0)
        return window;
    const uint64_t count = UINT64_C(1) << (width - 1);
    /* Bits all fall into one bucket. */
    const uint64_t spread = MIN(entries, shape->reach[1] + 1);
    window.accumulation_cost = entries;
    for (uint64_t bytes = MIN(count, spread) * shape->point_bytes; bytes > CACHED_BYTES; bytes /= 2)
        window.accumulation_cost += spread / CACHE_PENALTY_DIVISOR;
    /* Folding takes two additions a bucket, but a bucket's first point took none. */
    window.reduction_cost = MIN(count + count / 4, spread * width / 2) + count / 16 +
                            (uint64_t)2 * width * INVERSION_COST;
    return window;
}

static uint64_t plan_evenly(const sum_shape *shape, unsigned count, window_plan *windows)
{
    const unsigned bits = shape->scalar_bits + 1;
    uint64_t cost = 0;
    for (unsigned i = 0, offset = 0; i < count; offset += windows[i++].width) {
        windows[i] = plan_window(shape, offset, bits / count + (i < bits % count));
        cost += windows[i].accumulation_cost + windows[i].reduction_cost;
    }
    /* Threads that join a window at the end each reduce buckets of their own. */
    return cost + (shape->threads - 1) * windows[0].reduction_cost / 2;
}

unsigned plan_windows(const sum_shape *shape, window_plan windows[MAX_WINDOWS])
{
    const unsigned bits = shape->scalar_bits + 1;
    unsigned best = 0;
    uint64_t best_cost = UINT64_MAX;
    for (unsigned count = howmany(bits, shape->max_width); count <= MAX_WINDOWS; count++) {
        const uint64_t cost = plan_evenly(shape, count, windows);
        if (cost < best_cost) {
            best = count;
            best_cost = cost;
        }
    }
    plan_evenly(shape, best, windows);
    return best;
}
