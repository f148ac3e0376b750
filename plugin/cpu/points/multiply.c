/* The entry `multiply` of the extension "points". Each task checks a chunk of points and multiplies
 * it as one batch. It does both on a copy in the workspace, so that it multiplies the very points
 * that it checked, and the output only ever gets finished results. */
#include "plugin/common/first_fault.h"
#include "plugin/common/points.h"
#include "plugin/cpu/points/check.h"

#include <string.h>

typedef struct multiply_call {
    const splug_points_multiply_args *args;
    chunked_array array;
    pack_field field;
    cpu_progress progress;
    first_fault bad_point, bad_scalar;
} multiply_call;

static __attribute__((noinline)) void multiply_chunk(multiply_call *call, uint64_t first,
                                                     size_t count, point_batch *batch)
{
    const splug_points_multiply_args *args = call->args;
    const pack_field *f = &call->field;
    const size_t point_bytes = batch->group->point_bytes;
    uint8_t *points = memcpy(batch->points, (const uint8_t *)args->input + first * point_bytes,
                             count * point_bytes);
    const size_t good =
        args->flags & SPLUG_POINTS_CHECK_INPUT ? batch_first_bad(batch, points, count) : count;
    if (good < count) {
        note_fault(&call->bad_point, first + good);
        return;
    }

    const scalar ratio = args->ratio ? scalar_from_plain(f, args->ratio) : f->one;
    scalar factor = args->factor ? scalar_from_plain(f, args->factor) : f->one;
    factor = scalar_mul(f, factor, scalar_pow(f, ratio, args->first_exponent + first));
    for (size_t i = 0; i < count; i++, factor = scalar_mul(f, factor, ratio)) {
        scalar k = f->one;
        if (args->scalars) {
            memcpy(&k, (const uint8_t *)args->scalars + (first + i) * sizeof k, sizeof k);
            if (!field_in_range(f->fr, &k)) {
                note_fault(&call->bad_scalar, first + i);
                return;
            }
            k = args->form == SPLUG_PLAIN ? scalar_from_plain(f, &k) : k;
        }
        batch_queue_multiple(batch, points + i * point_bytes, scalar_mul(f, k, factor));
    }
    batch_run_multiples(batch);
    memcpy((uint8_t *)args->output + first * point_bytes, points, count * point_bytes);
}

static void multiply_task(void *argument, size_t index, unsigned worker)
{
    multiply_call *call = argument;
    const uint64_t first = index * call->array.chunk;
    const size_t count = MIN(call->array.chunk, call->array.count - first);
    if (first > MIN(call->bad_point, call->bad_scalar) ||
        !progress_advance(&call->progress, worker, count))
        return;
    point_batch batch = worker_batch(&call->array, worker);
    multiply_chunk(call, first, count, &batch);
    explicit_bzero(&batch, sizeof batch);
    wipe_stack();
}

splug_status backend_points_multiply(splug_lane *lane, const splug_points_multiply_args *args,
                                     splug_error *error)
{
    const uint64_t start = stage_begin(lane);
    cpu_context *context = context_of(lane);
    multiply_call call = {
        .args = args,
        .field = pack_field_of(context, args->curve),
        .progress = {.callback = args->progress, .user = args->progress_user, .total = args->count},
        .bad_point = SPLUG_NO_INDEX,
        .bad_scalar = SPLUG_NO_INDEX};
    TRY(chunked_array_begin(&call.array, context, arith_group_get(args->curve, args->group),
                            args->count, error));
    workspace *space = call.array.space;
    workspace_run(context, space, howmany(args->count, call.array.chunk), multiply_task, &call);
    memory_wipe(context, worker_arena(space, 0).base, space->workers * space->worker_bytes);
    workspace_release(context, space);

    if (call.progress.cancelled)
        return FAIL_CANCELLED(error);
    if (call.bad_point < call.bad_scalar)
        return FAIL_INPUT_POINT(error, call.bad_point);
    if (call.bad_scalar != SPLUG_NO_INDEX)
        return FAIL_MULTIPLIER(error, call.bad_scalar);
    stage_end(lane, "multiply_points", start);
    return progress_report(&call.progress) ? SPLUG_OK : FAIL_CANCELLED(error);
}
