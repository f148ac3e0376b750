/* The cost of a window, and the search for the cheapest number of windows. */
#include "plugin/cpu/msm/plan.h"

#include <sys/param.h>

enum {
    /* An inversion, in additions. Each round of a reduction pays for one. */
    INVERSION_COST = 32,
    /* Buckets cost more to reach once they outgrow this, by a twentieth for each doubling. */
    CACHED_BYTES = 1 << 20,
    CACHE_PENALTY_DIVISOR = 20
};

static window_plan plan_window(const window_inputs *inputs, unsigned offset, unsigned width)
{
    window_plan window = {
        .offset = offset, .width = width, .shortest_class = shortest_class_at(offset)};
    const uint64_t scalars = inputs->at_least[window.shortest_class];
    if (scalars == 0)
        return window;
    const uint64_t bucket_count = UINT64_C(1) << (width - 1);
    /* The most buckets that the scalars can fill. Those of class 0 are 1 or -1, and all fall into
     * one bucket. */
    const uint64_t scattered = MIN(scalars, inputs->at_least[1] + 1);
    window.accumulation_cost = scalars;
    for (uint64_t bytes = MIN(bucket_count, scattered) * inputs->point_bytes; bytes > CACHED_BYTES;
         bytes /= 2)
        window.accumulation_cost += scattered / CACHE_PENALTY_DIVISOR;
    /* Reducing full buckets takes two additions each, of which one is already counted, since the
     * first point of a bucket needs none. Where few buckets are filled, each is added about width /
     * 2 times. The other terms are for scanning the buckets and for the inversions. */
    window.reduction_cost = MIN(bucket_count + bucket_count / 4, scattered * width / 2) +
                            bucket_count / 16 + (uint64_t)2 * width * INVERSION_COST;
    return window;
}

/* Cuts the bits into `count` windows whose widths differ by at most 1, the wider ones first, and
 * returns their total cost. */
static uint64_t plan_evenly(const window_inputs *inputs, unsigned count, window_plan *windows)
{
    const unsigned bits = inputs->scalar_bits + 1;
    uint64_t cost = 0;
    for (unsigned i = 0, offset = 0; i < count; offset += windows[i++].width) {
        windows[i] = plan_window(inputs, offset, bits / count + (i < bits % count));
        cost += windows[i].accumulation_cost + windows[i].reduction_cost;
    }
    /* Near the end, idle threads help with the windows that are left, and each of them has buckets
     * of its own to reduce. */
    return cost + (inputs->threads - 1) * windows[0].reduction_cost / 2;
}

unsigned plan_windows(const window_inputs *inputs, window_plan windows[MAX_WINDOWS])
{
    const unsigned bits = inputs->scalar_bits + 1;
    unsigned best = 0;
    uint64_t best_cost = UINT64_MAX;
    for (unsigned count = howmany(bits, inputs->max_width); count <= MAX_WINDOWS; count++) {
        const uint64_t cost = plan_evenly(inputs, count, windows);
        if (cost < best_cost) {
            best = count;
            best_cost = cost;
        }
    }
    plan_evenly(inputs, best, windows);
    return best;
}
