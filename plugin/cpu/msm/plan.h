/* How a sum of multiples is cut into windows: pure functions of counts. */
#ifndef PLUGIN_CPU_MSM_PLAN_H
#define PLUGIN_CPU_MSM_PLAN_H

#include <stddef.h>
#include <stdint.h>

enum { LENGTH_CLASSES = 7, MIN_WIDTH = 4, MAX_WIDTH = 20, MAX_WINDOWS = 256 / MIN_WIDTH };

/* The most bits that a scalar's magnitude has in each class. */
static inline unsigned class_bits(unsigned length)
{
    return length == 0 ? 1 : 4u << length;
}

/* The first class whose magnitudes can have bit `offset` - 1, which the digit at `offset` takes in.
 */
static inline unsigned shortest_class_at(unsigned offset)
{
    unsigned length = 0;
    while (class_bits(length) < offset)
        length++;
    return length;
}

/* Costs count additions in G1. */
typedef struct window_plan {
    unsigned offset; /* Of its lowest bit. */
    unsigned width;
    unsigned shortest_class; /* Of the scalars that can have a digit here. */
    uint64_t accumulation_cost;
    uint64_t reduction_cost;
} window_plan;

typedef struct sum_shape {
    uint64_t reach[LENGTH_CLASSES]; /* How many scalars are of this class or a longer one. */
    unsigned scalar_bits;
    unsigned point_bytes;
    unsigned max_width;
    unsigned threads;
} sum_shape;

/* The cheapest windows that cover scalar_bits + 1 bits, lowest first. Returns their number. */
unsigned plan_windows(const sum_shape *shape, window_plan windows[MAX_WINDOWS]);

#endif
