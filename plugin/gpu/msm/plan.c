/* Plans an MSM by trying each window width c against a model of its cost. A wider window means
 * fewer digits to add, about (bits of r) / c for each scalar, but 2^(c - 1) buckets in each set
 * to reduce. A witness that is mostly bits has few digits at any width, so it gets narrower windows
 * than its table was made for. The cheapest plan that fits the memory wins. */
#include "plugin/gpu/msm/plan.h"

#include "arith/curve.h"
#include "plugin/gpu/sizes.h"

#include "kernels/msm.h"

enum {
    MIN_TABLE_BITS = 8,      /* Narrower windows would need more than TABLE_MAX_LEVELS. */
    MAX_BUCKETS_LOG2 = 23,   /* The bins of both passes of the sort fit shared memory up to here. */
    ONE_PASS_BUCKETS = 1024, /* A single pass over more would write in pieces too short. */
    LARGEST_SLICE = 1 << 22, /* Longer ones gain nothing, and put off progress and cancelling. */
    SMALLEST_SLICE = 32,     /* Shorter ones would save no memory. */
    SHORTEST_SEGMENT = 4,    /* See segment_shape. */
    LONGEST_SEGMENT = 256,
    /* Where other sums fill the card, short segments gain no time, and only add to the merge. */
    SHORTEST_ON_BUSY_CARD = 16,
    /* A block of the sort with fewer threads would write in pieces too short to be worth having
     * two blocks on a multiprocessor. */
    FEWEST_SHARING_THREADS = 512
};

/* The limits of a slice that is added in pairs. */
enum {
    MOST_PAIRED_RECORDS = (2 << RECORD_INDEX_BITS) - PAIR_THREADS * LONGEST_SEGMENT,
    PAIRED_RECORDS_A_THREAD = 128, /* With fewer, the inversions would take much of the gain. */
    PAIRED_RECORDS_A_BUCKET = 16   /* With fewer, too many would stay unpaired. */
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

/* How a plan cuts scalars: c and L of kernels/msm.h. */
typedef struct windowing {
    uint32_t window_bits, level_bits;
} windowing;

/* A scalar above r / 2 is negated first, which leaves one bit for the signed digits' last carry. */
static uint32_t scalar_bits(uint32_t curve)
{
    return arith_curve_get(curve)->fr.prime.bits;
}

static uint32_t sets_of(windowing cut)
{
    return (uint32_t)divide_up(cut.level_bits, cut.window_bits);
}

static uint64_t buckets_of(windowing cut)
{
    return (uint64_t)sets_of(cut) << (cut.window_bits - 1);
}

static uint32_t windows_of(uint32_t curve, windowing cut)
{
    const uint32_t bits = scalar_bits(curve);
    return bits / cut.level_bits * sets_of(cut) +
           (uint32_t)divide_up(bits % cut.level_bits, cut.window_bits);
}

uint32_t table_levels(uint32_t curve, table_shape table)
{
    return table.window_bits ? (uint32_t)divide_up(scalar_bits(curve), level_bits_of(table)) : 1;
}

/* About as many records as the job will have. A narrow scalar has one at most. */
static uint64_t expected_records(const job_shape *shape, windowing cut)
{
    return (shape->count - shape->narrow_count) * windows_of(shape->curve, cut) +
           shape->narrow_count / 2;
}

/* The cost of a job: its records, its buckets, and the steps that cannot overlap. A record costs
 * more with more bins in the sort, since a block then writes in shorter pieces. */
static uint64_t cost_of(const job_shape *shape, windowing cut)
{
    const uint64_t records = expected_records(shape, cut), buckets = buckets_of(cut);
    const uint32_t bits = log2_up(buckets), bins = (1u << bits / 2) + (1u << (bits + 1) / 2);
    return records * RECORD_COST + records * bins / BINS_PER_COST + buckets * BUCKET_COST +
           (uint64_t)cut.window_bits * (LEVEL_COST + sets_of(cut) * HOST_BIT_COST);
}

static bool may_use(const card_facts *card, windowing cut)
{
    return (!card->window_bits || card->window_bits == cut.window_bits) &&
           cut.window_bits <= cut.level_bits && buckets_of(cut) <= 1u << MAX_BUCKETS_LOG2;
}

table_shape plan_table(const card_facts *card, uint32_t curve, uint64_t count, uint32_t stride_log2)
{
    table_shape best = {0};
    uint64_t best_cost = UINT64_MAX;
    for (uint32_t bits = MIN_TABLE_BITS; bits <= MAX_WINDOW_BITS; bits++) {
        const table_shape table = {bits, stride_log2};
        const windowing cut = {bits, level_bits_of(table)};
        if (!may_use(card, cut) || table_levels(curve, table) == 1)
            continue;
        const uint64_t cost = cost_of(&(job_shape){.curve = curve, .count = count}, cut);
        if (cost < best_cost) {
            best = table;
            best_cost = cost;
        }
    }
    return best;
}

uint64_t most_ranges(const job_plan *plan, uint64_t count)
{
    return count * plan->windows / (plan->record_threads * SORT_RECORDS_PER_THREAD) +
           plan->partition_count;
}

uint64_t most_segments(const job_plan *plan, uint64_t count)
{
    const uint64_t records = count * plan->windows;
    return smaller(divide_up(records, plan->shortest_segment),
                   (records / ((uint64_t)plan->wave * plan->longest_segment) + 1) * plan->wave);
}

/* The most threads, in whole warps, whose records fit `room` bytes beside the bins. */
static uint32_t threads_within(const card_facts *card, uint64_t room, uint32_t bins,
                               uint32_t records_each)
{
    const uint64_t records = room / sizeof(record) - smaller(room / sizeof(record), bins + 1);
    const uint32_t threads = (uint32_t)smaller(records / records_each, SORT_MAX_THREADS);
    return threads - threads % card->warp_size;
}

/* The threads of a block that groups records, and its shared memory. Two blocks on a multiprocessor
 * hide each other's barriers, so a block takes half of its shared memory where that is enough. */
static uint32_t fit_block(const card_facts *card, uint32_t bins, uint32_t records_each,
                          uint32_t *shared_bytes)
{
    const uint64_t half = smaller(card->multiprocessor_shared_bytes / 2 - 2 * STATIC_SHARED_BYTES,
                                  card->shared_bytes);
    uint32_t threads = threads_within(card, half, bins, records_each);
    if (threads < FEWEST_SHARING_THREADS)
        threads = threads_within(card, card->shared_bytes, bins, records_each);
    *shared_bytes = (bins + 1 + threads * records_each) * (uint32_t)sizeof(record);
    return threads;
}

static void plan_sort(const card_facts *card, job_plan *plan)
{
    const uint64_t buckets = (uint64_t)plan->set_count << (plan->window_bits - 1);
    plan->fine_bits = buckets <= ONE_PASS_BUCKETS ? 0 : (log2_up(buckets) + 1) / 2;
    plan->partition_count = (uint32_t)divide_up(buckets, 1u << plan->fine_bits);
    plan->scalar_threads =
        fit_block(card, plan->partition_count, plan->windows, &plan->scalar_shared_bytes);
    plan->scalar_wave = 2 * card->multiprocessors * plan->scalar_threads;
    plan->record_threads =
        fit_block(card, 1u << plan->fine_bits, SORT_RECORDS_PER_THREAD, &plan->record_shared_bytes);
}

/* Sets the offsets of all the parts of the workspace, and its size. An XYZZ point takes twice
 * the bytes of an affine one. */
static void lay_out(const job_shape *shape, job_plan *plan)
{
    const uint64_t point_bytes = SPLUG_POINT_BYTES(shape->curve, shape->group);
    const uint64_t records = (uint64_t)plan->slice * plan->windows;
    const uint64_t record_bytes = records * sizeof(record);
    const uint64_t fine = plan->fine_bits > 0,
                   cursor_bytes = plan->partition_count * sizeof(uint32_t);
    uint64_t *used = &plan->bytes;
    *used = 0;

    plan->buckets = carve(used, 2 * point_bytes * plan->set_count << (plan->window_bits - 1));
    plan->totals = carve(used, sizeof(sort_totals));
    plan->partition_cursors = carve(used, cursor_bytes);
    plan->bucket_cursors = carve(used, fine * cursor_bytes << plan->fine_bits);
    plan->counter_bytes = *used - plan->totals;
    plan->ranges = carve(used, fine * most_ranges(plan, plan->slice) * sizeof(record_range));
    plan->partitioned = carve(used, record_bytes);
    plan->sorted = fine ? carve(used, record_bytes) : plan->partitioned;

    uint64_t partials = most_segments(plan, plan->slice);
    if (plan->paired) {
        /* The last block's segments count as whole ones. */
        const uint64_t pairs = (records + (uint64_t)PAIR_THREADS * plan->longest_segment) / 2;
        plan->pair_sums = carve(used, pairs * point_bytes);
        plan->pairs = carve(used, pairs * (sizeof(pair_header) + SPLUG_FQ_BYTES(shape->curve)));
        plan->ends = carve(used, partials * sizeof(uint32_t));
    }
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

/* Gives the plan the longest slices of at most `largest` scalars that fit `room`, else the
 * shortest. The longest holds several terms, the next one whole term, and each further one half as
 * much. */
static void fit_slices(const job_shape *shape, uint64_t largest, uint64_t room, job_plan *plan)
{
    uint64_t slice = smaller(shape->count, plan->slice_parts * shape->longest_term);
    for (uint64_t slices = divide_up(shape->longest_term, largest);; slices *= 2) {
        if (slice <= largest) {
            plan->slice = (uint32_t)slice;
            lay_out(shape, plan);
            if (plan->bytes <= room || plan->slice <= SMALLEST_SLICE)
                return;
        }
        slice = divide_up(shape->longest_term, slices);
    }
}

/* The fastest plan of these windows that fits `room`, else the smallest. */
static job_plan plan_windows(const card_facts *card, const job_shape *shape, windowing cut,
                             uint64_t room)
{
    job_plan plan = {.window_bits = cut.window_bits,
                     .level_bits = cut.level_bits,
                     .set_count = sets_of(cut),
                     .windows = windows_of(shape->curve, cut),
                     .slice_parts = shape->streamed ? 1 : SLICE_PARTS,
                     .wave = shape->wave,
                     .shortest_segment = SHORTEST_SEGMENT,
                     .longest_segment = LONGEST_SEGMENT};
    while (plan.wide_levels + 2 < plan.window_bits &&
           level_additions(&plan, plan.wide_levels) > plan.wave / 2)
        plan.wide_levels++;
    plan_sort(card, &plan);

    if (shape->pair_wave > 0) {
        job_plan paired = plan;
        paired.paired = true;
        paired.wave = shape->pair_wave;
        fit_slices(shape, smaller(LARGEST_SLICE, MOST_PAIRED_RECORDS / plan.windows), room,
                   &paired);
        const uint64_t records =
            expected_records(shape, cut) / divide_up(shape->count, paired.slice);
        if (paired.bytes <= room && records >= (uint64_t)PAIRED_RECORDS_A_THREAD * paired.wave &&
            records >= PAIRED_RECORDS_A_BUCKET * buckets_of(cut))
            return paired;
    }
    fit_slices(shape, LARGEST_SLICE, room, &plan);
    return plan;
}

job_plan plan_job(const card_facts *card, const job_shape *shape, uint64_t room)
{
    job_plan best = {.bytes = UINT64_MAX};
    uint64_t best_cost = UINT64_MAX;

    /* Each width is tried with the job's table, and then with the bare bases. */
    const uint32_t spacings[] = {level_bits_of(shape->table), scalar_bits(shape->curve)};
    for (size_t i = 0; i < sizeof spacings / sizeof *spacings; i++)
        for (uint32_t bits = MAX_WINDOW_BITS; bits >= MIN_WINDOW_BITS; bits--) {
            const windowing cut = {bits, spacings[i]};
            if (!may_use(card, cut))
                continue;
            uint64_t cost = cost_of(shape, cut);
            if (cost >= best_cost)
                continue;
            const job_plan plan = plan_windows(card, shape, cut, room);
            cost += divide_up(shape->count, plan.slice) * (SLICE_COST + buckets_of(cut));
            if (plan.bytes > room ? plan.bytes < best.bytes : cost < best_cost) {
                best = plan;
                best_cost = plan.bytes > room ? UINT64_MAX : cost;
            }
        }
    if (shape->card_is_busy)
        best.shortest_segment = SHORTEST_ON_BUSY_CARD;
    if (best.window_bits)
        return best;

    /* A forced width can have too many buckets for bare bases. */
    card_facts unforced = *card;
    unforced.window_bits = 0;
    return plan_job(&unforced, shape, room);
}
