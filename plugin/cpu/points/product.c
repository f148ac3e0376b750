/* The entry `product` of the extension "points": its memory, and the division of its work among
 * threads. A task sums one piece of the list of summands (plugin/common/summands.h), by the method
 * of row_sums.h. */
#include "plugin/common/first_fault.h"
#include "plugin/cpu/points/row_sums.h"
#include "plugin/cpu/progress.h"

#include <string.h>

enum {
    /* Longer pieces make fuller batches, but leave threads idle at the end and miss the cache. */
    MOST_SUMMANDS = 4096,
    SMALL_PIECE = 512, /* Below this, a piece's inversions cost more than another thread gains. */
    /* The threads meet after this many pieces each, so that the carries can be added. */
    PIECES_PER_ROUND = 64,
    SUMMANDS_PER_REPORT = 256
};

typedef struct row_carry {
    uint64_t row; /* SPLUG_NO_INDEX where the piece starts with a row's first summand. */
    uint8_t point[MAX_POINT_BYTES];
} row_carry;

typedef struct product_call {
    const splug_points_product_args *args;
    cpu_context *context;
    const arith_group *group;
    uint64_t summands;
    size_t piece; /* The summands of a task. */
    workspace *space;
    uint64_t round_start; /* The position of this round's first piece. */
    row_carry *carries;   /* One for each piece of a round. */
    cpu_progress progress;
    first_fault fault;
} product_call;

static size_t lay_out(const product_call *call, row_sums *rows, arena a)
{
    return rows_lay_out(rows, a, call->context->kernels, call->group, call->piece);
}

/* Sums the summands from `position` on, until `end` or until the rows have no more room. Returns
 * where it stopped, or `end` after a bad entry or a cancellation. */
static uint64_t sum_rows(product_call *call, uint64_t position, uint64_t end, row_carry *carry,
                         unsigned worker)
{
    row_sums rows;
    lay_out(call, &rows, worker_arena(call->space, worker));
    summand_cursor cursor = summand_at(call->args, position);
    const uint64_t first_row = cursor.row;
    const size_t carried = !cursor.at_addend;
    if (carried)
        rows_begin_row(&rows);
    for (; position < end && (!cursor.at_addend || rows_have_room(&rows)); position++) {
        if (cursor.at_addend)
            rows_begin_row(&rows);
        summand s;
        if (!summand_next(&cursor, &s)) {
            note_fault(&call->fault, position);
            return end;
        }
        rows_add(&rows, &s);
        if (position % SUMMANDS_PER_REPORT == 0 && !progress_advance(&call->progress, worker, 0))
            return end;
    }
    rows_finish(&rows);

    const size_t bytes = call->group->point_bytes;
    if (carried) {
        carry->row = first_row;
        memcpy(carry->point, rows.sums, bytes);
    }
    memcpy((uint8_t *)call->args->output + (first_row + carried) * bytes,
           rows.sums + carried * bytes, (rows.row_count - carried) * bytes);
    return position;
}

static void sum_piece(void *argument, size_t index, unsigned worker)
{
    product_call *call = argument;
    uint64_t position = call->round_start + index * call->piece;
    const uint64_t end = MIN(position + call->piece, call->summands);
    call->carries[index].row = SPLUG_NO_INDEX;
    if (position > call->fault || !progress_advance(&call->progress, worker, end - position))
        return;
    while (position < end)
        position = sum_rows(call, position, end, &call->carries[index], worker);
}

/* Chooses the length of a piece: short enough for each thread to get a few, and to have room. */
static splug_status acquire_workspace(product_call *call, size_t *pieces_per_round,
                                      splug_error *error)
{
    const uint64_t threads = pool_threads(call->context->pool);
    const uint64_t allowance = memory_available(call->context) / threads;
    const size_t carry_bytes = PIECES_PER_ROUND * sizeof(row_carry);
    row_sums rows;
    call->piece = MOST_SUMMANDS;
    while (call->piece > SMALL_PIECE && call->summands / call->piece < 4 * threads)
        call->piece /= 2;
    while (call->piece > LEAST_SUMMANDS &&
           (call->piece >= 2 * call->summands ||
            carry_bytes + lay_out(call, &rows, (arena){0}) > allowance))
        call->piece /= 2;
    const size_t worker_bytes = lay_out(call, &rows, (arena){0});
    const size_t workers = MIN(howmany(call->summands, call->piece),
                               carry_bytes + worker_bytes > allowance ? 1 : threads);
    *pieces_per_round = workers * PIECES_PER_ROUND;
    TRY(workspace_acquire(call->context, workers * carry_bytes, worker_bytes, workers, &call->space,
                          error));
    call->carries = (row_carry *)call->space->shared;
    return SPLUG_OK;
}

splug_status backend_points_product(splug_lane *lane, const splug_points_product_args *args,
                                    splug_error *error)
{
    const uint64_t start = stage_begin(lane), summands = summands_before(args, args->row_count);
    product_call call = {
        .args = args,
        .context = context_of(lane),
        .group = arith_group_get(args->curve, args->group),
        .summands = summands,
        .progress = {.callback = args->progress, .user = args->progress_user, .total = summands},
        .fault = SPLUG_NO_INDEX};
    size_t pieces_per_round;
    TRY(acquire_workspace(&call, &pieces_per_round, error));
    while (call.round_start < summands && !call.progress.cancelled &&
           call.fault == SPLUG_NO_INDEX) {
        const size_t pieces =
            MIN(pieces_per_round, howmany(summands - call.round_start, call.piece));
        workspace_run(call.context, call.space, pieces, sum_piece, &call);
        for (const row_carry *carry = call.carries; carry < call.carries + pieces; carry++)
            if (carry->row != SPLUG_NO_INDEX)
                add_carry(args, carry->row, carry->point);
        call.round_start += pieces * call.piece;
    }
    workspace_release(call.context, call.space);

    if (call.progress.cancelled)
        return FAIL_CANCELLED(error);
    if (call.fault != SPLUG_NO_INDEX)
        return summand_refusal(args, call.fault, error);
    stage_end(lane, "point_product", start);
    return progress_report(&call.progress) ? SPLUG_OK : FAIL_CANCELLED(error);
}
