/* The entry `product` of the extension "points". A chunk is a piece of the list of summands
 * (plugin/common/summands.h).
 *
 * The host gathers each summand's point, so the card never holds an input whole, and a call costs
 * only what its own entries cost. The card multiplies the points whose coefficient is not 1 or -1,
 * and then sums each row. Short and long coefficients are listed apart, so that threads which run
 * in step have like work. */
#include "plugin/common/first_fault.h"
#include "plugin/common/summands.h"
#include "plugin/gpu/points/pipeline.h"

#include <string.h>

enum {
    SUMMANDS_PER_TASK = 2048,
    /* A task claims places in a list for this many summands at once, since all threads contend. */
    CLAIMED_AT_ONCE = 128
};

/* The two lists lie in one pair of arrays: the long coefficients from its start, and the short ones
 * back from the chunk's count. */
enum { LONG_LIST, SHORT_LIST, LISTS };

typedef struct chunk_gather {
    const splug_points_product_args *args;
    const point_chunk *chunk;
    uint64_t first_row;
    atomic_uint listed[LISTS];
    first_fault fault;
} chunk_gather;

/* Summands that wait for their places in a list. */
typedef struct waiting_list {
    uint32_t count;
    uint32_t positions[CLAIMED_AT_ONCE];
    uint64_t scalars[CLAIMED_AT_ONCE][SCALAR_LIMBS];
} waiting_list;

static void enter_in_list(chunk_gather *g, unsigned list, waiting_list *waiting)
{
    const uint32_t before = atomic_fetch_add(&g->listed[list], waiting->count);
    const size_t place = list == LONG_LIST ? before : g->chunk->count - before - waiting->count;
    memcpy(g->chunk->positions + place, waiting->positions,
           waiting->count * sizeof *waiting->positions);
    memcpy(g->chunk->scalars + place * SPLUG_SCALAR_BYTES, waiting->scalars,
           waiting->count * sizeof *waiting->scalars);
    waiting->count = 0;
}

static void gather_summands(void *argument, size_t index, unsigned worker)
{
    (void)worker;
    chunk_gather *g = argument;
    const point_chunk *chunk = g->chunk;
    const size_t bytes = chunk->group->point_bytes;
    const uint32_t first = (uint32_t)index * SUMMANDS_PER_TASK;
    const uint32_t end = (uint32_t)smaller(first + SUMMANDS_PER_TASK, chunk->count);
    waiting_list waiting[LISTS];
    waiting[LONG_LIST].count = waiting[SHORT_LIST].count = 0;

    summand_cursor cursor = summand_at(g->args, chunk->first + first);
    uint32_t head =
        (uint32_t)(larger(summands_before(g->args, cursor.row), chunk->first) - chunk->first);
    for (uint32_t position = first; position < end; position++) {
        if (cursor.at_addend || position == 0)
            chunk->row_positions[cursor.row - g->first_row] = head = position;
        summand s;
        if (!summand_next(&cursor, &s)) {
            note_fault(&g->fault, chunk->first + position);
            return;
        }
        chunk->row_heads[position] = head | (uint32_t)s.negative << NEGATED_BIT;
        if (s.point)
            memcpy(chunk->affine + position * bytes, s.point, bytes);
        else
            memset(chunk->affine + position * bytes, 0, bytes);
        if (s.bits <= 1)
            continue;
        const unsigned list = s.bits <= SHORT_BITS ? SHORT_LIST : LONG_LIST;
        waiting_list *w = &waiting[list];
        w->positions[w->count] = position;
        memcpy(w->scalars[w->count], s.magnitude, sizeof s.magnitude);
        if (++w->count == CLAIMED_AT_ONCE)
            enter_in_list(g, list, w);
    }
    for (unsigned list = 0; list < LISTS; list++)
        enter_in_list(g, list, &waiting[list]);
}

static splug_status multiply_listed(const point_chunk *chunk, const char *kernel, size_t first,
                                    uint32_t count)
{
    points_args args = chunk->args;
    args.items = count;
    args.positions = (uintptr_t)(chunk->positions + first);
    args.scalars = (uintptr_t)(chunk->scalars + first * SPLUG_SCALAR_BYTES);
    return chunk_launch(chunk, kernel, &args);
}

/* How many rows have a summand in the chunk. */
static uint32_t rows_in(const splug_points_product_args *args, const point_chunk *chunk)
{
    return (uint32_t)(summand_at(args, chunk->first + chunk->count - 1).row -
                      summand_at(args, chunk->first).row + 1);
}

static splug_status send_summands(const void *argument, const point_chunk *chunk)
{
    const splug_points_product_args *args = argument;
    const launcher *target = &chunk->target;
    chunk_gather g = {args, chunk, summand_at(args, chunk->first).row, .fault = SPLUG_NO_INDEX};
    pool_run(target->call->context->pool, divide_up(chunk->count, SUMMANDS_PER_TASK),
             gather_summands, &g);
    if (g.fault != SPLUG_NO_INDEX)
        return summand_refusal(args, g.fault, target->call->error);

    points_args summing = chunk->args;
    summing.row_heads = chunk->card_row_heads;
    TRY(gpu_upload(target->stream, summing.row_heads, chunk->row_heads,
                   chunk->count * sizeof *chunk->row_heads, target->call->error));
    TRY(chunk_load(chunk, summing));
    TRY(multiply_listed(chunk, "points_multiply", 0, g.listed[LONG_LIST]));
    TRY(multiply_listed(chunk, "points_multiply_short", chunk->count - g.listed[SHORT_LIST],
                        g.listed[SHORT_LIST]));
    for (summing.stride = 1; summing.stride < chunk->count; summing.stride *= SUM_BRANCHING) {
        const uint64_t threads = divide_up(chunk->count, (uint64_t)summing.stride * SUM_BRANCHING);
        TRY(launch(target, "points_sum_rows", grid_over(threads, POINT_THREADS), &summing));
    }
    points_args storing = chunk->args;
    storing.items = rows_in(args, chunk);
    storing.positions = (uintptr_t)chunk->row_positions;
    return chunk_store(chunk, storing);
}

/* The output may be the addend. That is safe, since these rows' addends were gathered with this
 * chunk or an earlier one. */
static splug_status receive_rows(const void *argument, const point_chunk *chunk)
{
    const splug_points_product_args *args = argument;
    const size_t bytes = chunk->group->point_bytes;
    const summand_cursor start = summand_at(args, chunk->first);
    const size_t carried = !start.at_addend;
    if (carried)
        add_carry(args, start.row, chunk->affine);
    copy_in_parallel(chunk->target.call->context,
                     (uint8_t *)args->output + (start.row + carried) * bytes,
                     chunk->affine + carried * bytes, (rows_in(args, chunk) - carried) * bytes);
    return SPLUG_OK;
}

splug_status backend_points_product(splug_lane *lane, const splug_points_product_args *args,
                                    splug_error *error)
{
    const point_pipeline pipeline = {.stage = "point_product",
                                     .curve = args->curve,
                                     .group = args->group,
                                     .count = summands_before(args, args->row_count),
                                     .progress = args->progress,
                                     .progress_user = args->progress_user,
                                     .args = args,
                                     .send = send_summands,
                                     .receive = receive_rows};
    return run_pipeline(lane, &pipeline, error);
}
