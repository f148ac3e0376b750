#include "lib/ceremony/plan.h"

#include <stdlib.h>

/* Finer runs let the workers end closer together; coarser ones keep a card fuller. */
enum { RUNS_PER_WORKER = 4 };

uint32_t largest_transform(const ptau *file, uint32_t type)
{
    return file->power + (type == PTAU_TAU_G1);
}

/* The bytes of all of a section's transforms that are smaller than 2^log2_size. */
static uint64_t bytes_below(const ptau *file, uint32_t type, uint32_t log2_size)
{
    return ((UINT64_C(1) << log2_size) - 1) * ptau_group(file, type)->point_bytes;
}

uint64_t lagrange_offset(const ptau *file, uint32_t type)
{
    uint64_t offset = 0;
    for (uint32_t t = PTAU_TAU_G1; t < type; t++)
        offset += SECTION_HEADER_BYTES + bytes_below(file, t, largest_transform(file, t) + 1);
    return offset;
}

static transform_run make_run(const ptau *file, uint32_t type, uint32_t first, uint32_t last)
{
    uint64_t butterflies = 0;
    for (uint32_t log2_size = first; log2_size <= last; log2_size++)
        butterflies += log2_size ? (uint64_t)log2_size << (log2_size - 1) : 1;
    const uint64_t for_group = ptau_group(file, type)->id == SPLUG_G2 ? 5 : 2;
    const uint64_t for_curve = file->curve->id == SPLUG_BN254 ? 2 : 5;
    const uint64_t skipped = bytes_below(file, type, first);
    return (transform_run){
        .type = type,
        .first = first,
        .last = last,
        .offset = lagrange_offset(file, type) + SECTION_HEADER_BYTES + skipped,
        .bytes = bytes_below(file, type, last + 1) - skipped,
        .cost = butterflies * for_group * for_curve / 4,
    };
}

static int costliest_first(const void *left, const void *right)
{
    const transform_run *a = left, *b = right;
    if (a->cost != b->cost)
        return a->cost > b->cost ? -1 : 1;
    return (a->offset > b->offset) - (a->offset < b->offset);
}

void plan_ceremony(ceremony_plan *plan, const ptau *file, size_t workers)
{
    uint64_t whole = 0;
    for (uint32_t type = PTAU_TAU_G1; type <= PTAU_BETA_TAU; type++)
        whole += make_run(file, type, 0, largest_transform(file, type)).cost;

    plan->run_count = 0;
    for (uint32_t type = PTAU_TAU_G1; type <= PTAU_BETA_TAU; type++) {
        uint32_t last = largest_transform(file, type);
        for (; last > 0 && make_run(file, type, 0, last).cost * RUNS_PER_WORKER > whole / workers;
             last--)
            plan->runs[plan->run_count++] = make_run(file, type, last, last);
        plan->runs[plan->run_count++] = make_run(file, type, 0, last);
    }
    qsort(plan->runs, plan->run_count, sizeof *plan->runs, costliest_first);
    plan->cost = 0;
    for (size_t i = 0; i < plan->run_count; i++)
        plan->cost += plan->runs[i].cost;
}
