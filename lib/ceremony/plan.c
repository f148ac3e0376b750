#include "lib/ceremony/plan.h"

#include <stdlib.h>

/* More ranges let the workers end closer together; fewer keep a card fuller. */
enum { RANGES_PER_WORKER = 4 };

/* A transform of 2^p points has p 2^(p - 1) butterflies, each of them a scalar multiplication. One
 * of those costs about 5/2 times as much in G2 as in G1, and likewise on BLS12-381 as on BN254. */
static level_range make_range(const ptau *file, uint32_t type, uint32_t first, uint32_t last)
{
    uint64_t butterflies = 0;
    for (uint32_t p = first; p <= last; p++)
        butterflies += p ? (uint64_t)p << (p - 1) : 1;
    const uint64_t group_halves = ptau_group(file, type)->id == SPLUG_G2 ? 5 : 2;
    const uint64_t curve_halves = file->curve->id == SPLUG_BN254 ? 2 : 5;
    return (level_range){
        .type = type,
        .first = first,
        .last = last,
        .bytes = ptau_level_offset(file, type, last + 1) - ptau_level_offset(file, type, first),
        .cost = butterflies * group_halves * curve_halves / 4,
    };
}

/* Ranges of equal cost keep the file's order. */
static int costliest_first(const void *left, const void *right)
{
    const level_range *a = left, *b = right;
    if (a->cost != b->cost)
        return a->cost > b->cost ? -1 : 1;
    return a->type != b->type ? (int)a->type - (int)b->type : (int)a->first - (int)b->first;
}

/* A level costs more than all those below it together. So each section's top levels become ranges
 * of their own, until the rest is small beside one worker's part of the whole. Workers that take
 * the costliest range left then end at nearly the same time (Graham's "longest processing time
 * first" rule). */
void plan_preparation(preparation_plan *plan, const ptau *file, size_t workers)
{
    uint64_t whole = 0;
    for (uint32_t type = PTAU_TAU_G1; type <= PTAU_BETA_TAU; type++)
        whole += make_range(file, type, 0, ptau_top_level(file, type)).cost;

    plan->count = 0;
    for (uint32_t type = PTAU_TAU_G1; type <= PTAU_BETA_TAU; type++) {
        uint32_t top = ptau_top_level(file, type);
        for (; top > 0 && make_range(file, type, 0, top).cost * RANGES_PER_WORKER > whole / workers;
             top--)
            plan->ranges[plan->count++] = make_range(file, type, top, top);
        plan->ranges[plan->count++] = make_range(file, type, 0, top);
    }
    qsort(plan->ranges, plan->count, sizeof *plan->ranges, costliest_first);
    plan->cost = 0;
    for (size_t i = 0; i < plan->count; i++)
        plan->cost += plan->ranges[i].cost;
}
