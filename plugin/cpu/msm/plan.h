/* Chooses the windows of an MSM, as a pure function of counts. msm.c explains the method.
 *
 * A window of c bits costs about one addition for each scalar that reaches it, and then about 2^c
 * more to reduce its 2^(c - 1) buckets. So wider windows mean fewer passes over the points, but
 * dearer reductions. */
#ifndef PLUGIN_CPU_MSM_PLAN_H
#define PLUGIN_CPU_MSM_PLAN_H

#include <stddef.h>
#include <stdint.h>

enum { SIZE_CLASSES = 7, MIN_WIDTH = 4, MAX_WIDTH = 20, MAX_WINDOWS = 256 / MIN_WIDTH };

/* Scalars are put in classes by the size of their magnitude: at most 1, 8, 16, 32, 64, 128 or 256
 * bits. This gives that number of bits. */
static inline unsigned class_bits(unsigned size_class)
{
    return size_class == 0 ? 1 : 4u << size_class;
}

/* The lowest class with at least `offset` bits. A signed digit also reads the bit just below its
 * window, so the scalars of lower classes have the digit 0 in a window that starts at `offset`. */
static inline unsigned shortest_class_at(unsigned offset)
{
    unsigned size_class = 0;
    while (class_bits(size_class) < offset)
        size_class++;
    return size_class;
}

/* One window. Its costs are estimates, in units of one addition of points. */
typedef struct window_plan {
    unsigned offset; /* Of its lowest bit. */
    unsigned width;
    unsigned shortest_class;    /* Of the scalars that can have a digit here. */
    uint64_t accumulation_cost; /* 0 where no scalar reaches the window. */
    uint64_t reduction_cost;
} window_plan;

/* All that the choice of windows depends on. */
typedef struct window_inputs {
    uint64_t at_least[SIZE_CLASSES]; /* How many scalars are of this class or a higher one. */
    unsigned scalar_bits;
    unsigned point_bytes;
    unsigned max_width;
    unsigned threads;
} window_inputs;

/* Writes the cheapest windows, lowest first, and returns their number. They cover scalar_bits + 1
 * bits, so that the top bit of the last window is 0 and its signed digit leaves no carry. */
unsigned plan_windows(const window_inputs *inputs, window_plan windows[MAX_WINDOWS]);

#endif
