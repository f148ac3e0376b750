/* Plans an MSM by trying each window width c against a model of its cost. A wider window means
 * fewer digits to add, about (bits of r) / c for each scalar, but 2^(c - 1) buckets in each set
 * to reduce. The cheapest plan that fits the memory wins. */
#include "plugin/gpu/msm/plan.h"

#include "arith/curve.h"
#include "plugin/gpu/sizes.h"

#include "kernels/msm.h"
#include "kernels/sort.h"

enum {
    BARE_STRIDE_LOG2 = 7,
    MIN_TABLE_BITS = 8,      /* Narrower windows would need more than MSM_MAX_LEVELS. */
    MAX_BUCKETS_LOG2 = 23,   /* The bins of both passes of the sort fit shared memory up to here. */
    ONE_PASS_BUCKETS = 1024, /* A single pass over more would write in pieces too short. */
    LARGEST_SLICE = 1 << 22, /* Longer ones gain nothing, and put off progress and cancelling. */
    SMALLEST_SLICE = 32,     /* Shorter ones would save no memory. */
    SHORTEST_SEGMENT = 8,    /* See segment_shape. */
    LONGEST_SEGMENT = 256,
    SORT_SHARED_BYTES = 112 * 1024 /* Two blocks should fit a multiprocessor. */
};

/* Costs, as the field products that the card could do in the same time. */
enum {
    RECORD_COST = 10,          /* A mixed addition, with its part of the sort. */
    BINS_PER_COST = 2500,      /* So many bins make a record cost one product more. */
    BUCKET_COST = 36,          /* Two full additions, and clearing. */
    SLICE_COST = 4 * 1000000,  /* A dozen launches, each with its tail. */
    LEVEL_COST = 400 * 1000,   /* A level of the reduction, which waits for one addition. */
    HOST_BIT_COST = 40 * 1000, /* The host's doubling and addition for one bit of one set. */
};

/* A scalar above r / 2 is negated first, which leaves one bit for the signed digits' last carry. */
static uint32_t windows_of(uint32_t curve, uint32_t window_bits)
{
    return (uint32_t)divide_up(arith_curve_get(curve)->fr.prime.bits, window_bits);
}

static uint32_t sets_of(uint32_t curve, table_shape table)
{
    return (uint32_t)smaller(windows_of(curve, table.window_bits), 1u << table.stride_log2);
}

static uint64_t buckets_of(uint32_t curve, table_shape table)
{
    return (uint64_t)sets_of(curve, table) << (table.window_bits - 1);
}

uint32_t table_levels(uint32_t curve, table_shape table)
{
    if (table.window_bits == 0)
        return 1;
    return (uint32_t)divide_up(windows_of(curve, table.window_bits), 1u << table.stride_log2);
}

/* The cost of an MSM of `count` scalars: its records, its buckets, and the steps that cannot
 * overlap. A record costs more with more bins in the sort, since a block then writes in shorter
 * pieces. */
static uint64_t cost_of(uint32_t curve, uint64_t count, table_shape table)
{
    const uint64_t records = count * windows_of(curve, table.window_bits);
    const uint64_t buckets = buckets_of(curve, table);
    const uint32_t bits = log2_up(buckets), bins = (1u << bits / 2) + (1u << (bits + 1) / 2);
    return records * RECORD_COST + records * bins / BINS_PER_COST + buckets * BUCKET_COST +
           (uint64_t)table.window_bits * (LEVEL_COST + sets_of(curve, table) * HOST_BIT_COST);
}

static bool may_use(const card_facts *card, uint32_t curve, table_shape table)
{
    return (!card->window_bits || card->window_bits == table.window_bits) &&
           buckets_of(curve, table) <= 1u << MAX_BUCKETS_LOG2;
}

table_shape plan_table(const card_facts *card, uint32_t curve, uint64_t count, uint32_t stride_log2)
{
    table_shape best = {0};
    for (uint32_t bits = MIN_TABLE_BITS; bits <= MAX_WINDOW_BITS; bits++) {
        const table_shape table = {bits, stride_log2};
        if (may_use(card, curve, table) && table_levels(curve, table) > 1 &&
            (!best.window_bits || cost_of(curve, count, table) < cost_of(curve, count, best)))
            best = table;
    }
    return best;
}

static uint64_t most_records(const job_plan *plan, uint32_t curve, uint64_t count)
{
    return count * windows_of(curve, plan->window_bits);
}

uint64_t most_ranges(const job_plan *plan, uint32_t curve, uint64_t count)
{
    return most_records(plan, curve, count) / (plan->record_threads * SORT_RECORDS_PER_THREAD) +
           plan->partition_count;
}

uint64_t most_segments(const job_plan *plan, uint32_t curve, uint64_t count)
{
    const uint64_t records = most_records(plan, curve, count);
    return smaller(divide_up(records, plan->shortest_segment),
                   (records / ((uint64_t)plan->wave * plan->longest_segment) + 1) * plan->wave);
}

/* The most threads whose records, with the bins, fit a block's shared memory. */
static uint32_t fit_block(const card_facts *card, uint32_t bins, uint32_t records_each,
                          uint32_t *shared_bytes)
{
    const uint64_t room = smaller(card->shared_bytes, SORT_SHARED_BYTES);
    for (uint32_t threads = SORT_MAX_THREADS;; threads /= 2) {
        *shared_bytes = (bins + 1 + threads * records_each) * (uint32_t)sizeof(record);
        if (*shared_bytes <= room)
            return threads;
    }
}

static void plan_sort(const card_facts *card, uint32_t curve, job_plan *plan)
{
    const uint64_t buckets = (uint64_t)plan->set_count << (plan->window_bits - 1);
    plan->fine_bits = buckets <= ONE_PASS_BUCKETS ? 0 : (log2_up(buckets) + 1) / 2;
    plan->partition_count = (uint32_t)divide_up(buckets, 1u << plan->fine_bits);
    plan->scalar_threads =
        fit_block(card, plan->partition_count, windows_of(curve, plan->window_bits),
                  &plan->scalar_shared_bytes);
    plan->record_threads =
        fit_block(card, 1u << plan->fine_bits, SORT_RECORDS_PER_THREAD, &plan->record_shared_bytes);
}

/* Sets the offsets of all the parts of the workspace, and its size. An XYZZ point takes twice
 * the bytes of an affine one. */
static void lay_out(const job_shape *shape, job_plan *plan)
{
    const uint64_t point_bytes = SPLUG_POINT_BYTES(shape->curve, shape->group);
    const uint64_t record_bytes = most_records(plan, shape->curve, plan->slice) * sizeof(record);
    const uint64_t fine = plan->fine_bits > 0,
                   cursor_bytes = plan->partition_count * sizeof(uint32_t);
    uint64_t *used = &plan->bytes;
    *used = 0;

    plan->bucket_bytes = 2 * point_bytes * plan->set_count << (plan->window_bits - 1);
    plan->buckets = carve(used, plan->bucket_bytes);
    plan->totals = carve(used, sizeof(sort_totals));
    plan->partition_cursors = carve(used, cursor_bytes);
    plan->bucket_cursors = carve(used, fine * cursor_bytes << plan->fine_bits);
    plan->counter_bytes = *used - plan->totals;
    plan->ranges =
        carve(used, fine * most_ranges(plan, shape->curve, plan->slice) * sizeof(record_range));
    plan->partitioned = carve(used, record_bytes);
    plan->sorted = fine ? carve(used, record_bytes) : plan->partitioned;

    uint64_t partials = most_segments(plan, shape->curve, plan->slice);
    for (int i = 0; i < 2; i++, partials = divide_up(partials, MERGE_THREADS)) {
        plan->partial_points[i] = carve(used, partials * 2 * point_bytes);
        plan->partial_buckets[i] = carve(used, partials * sizeof(uint32_t));
    }
    if (shape->streamed) {
        plan->streamed_points[0] = carve(used, plan->slice * point_bytes);
        plan->streamed_points[1] = carve(used, plan->slice * point_bytes);
        plan->streamed_finite = carve(used, divide_up(plan->slice, 32) * sizeof(uint32_t));
    }
    *used = round_up(*used, 256);
}

/* The plan of these windows with the longest slices that fit, else with the shortest. */
static job_plan plan_slices(const card_facts *card, const job_shape *shape, table_shape table,
                            uint64_t room)
{
    job_plan plan = {.window_bits = table.window_bits,
                     .stride_log2 = table.stride_log2,
                     .set_count = sets_of(shape->curve, table),
                     .wave = shape->wave,
                     .shortest_segment = SHORTEST_SEGMENT,
                     .longest_segment = LONGEST_SEGMENT};
    while (plan.wide_levels + 1 < plan.window_bits &&
           level_additions(&plan, plan.wide_levels) > plan.wave / 2)
        plan.wide_levels++;
    plan_sort(card, shape->curve, &plan);
    for (uint64_t slices = divide_up(shape->longest_term, LARGEST_SLICE);; slices *= 2) {
        plan.slice = (uint32_t)divide_up(shape->longest_term, slices);
        lay_out(shape, &plan);
        if (plan.bytes <= room || plan.slice <= SMALLEST_SLICE)
            return plan;
    }
}

job_plan plan_job(const card_facts *card, const job_shape *shape, uint64_t room)
{
    job_plan best = {.bytes = UINT64_MAX};
    uint64_t best_cost = UINT64_MAX;

    /* The job's own table is tried first, as the width just below the narrowest. */
    for (uint32_t bits = MIN_WINDOW_BITS - 1; bits <= MAX_WINDOW_BITS; bits++) {
        const table_shape table =
            bits < MIN_WINDOW_BITS ? shape->table : (table_shape){bits, BARE_STRIDE_LOG2};
        if (!table.window_bits || !may_use(card, shape->curve, table))
            continue;
        uint64_t cost = cost_of(shape->curve, shape->count, table);
        if (cost >= best_cost)
            continue;
        const job_plan plan = plan_slices(card, shape, table, room);
        cost +=
            divide_up(shape->count, plan.slice) * (SLICE_COST + buckets_of(shape->curve, table));
        if (plan.bytes > room ? plan.bytes < best.bytes : cost < best_cost) {
            best = plan;
            best_cost = plan.bytes > room ? UINT64_MAX : cost;
        }
    }
    if (best.window_bits)
        return best;

    /* A forced width can have too many buckets for bare bases. */
    card_facts unforced = *card;
    unforced.window_bits = 0;
    return plan_job(&unforced, shape, room);
}
