/* The entries `check` and `multiply` of the extension "points". A chunk's verdict comes back with
 * its multiples, and those reach the caller only if it is clean. */
#include "arith/point.h"
#include "plugin/common/first_fault.h"
#include "plugin/common/points.h"
#include "plugin/gpu/points/pipeline.h"

#include <string.h>

enum { SCALARS_PER_TASK = 4096 };

/* Queues the chunk's points of `input` for loading and, if asked, for checking. */
static splug_status send_points(const point_chunk *chunk, const void *input, bool checking)
{
    const launcher *target = &chunk->target;
    const size_t bytes = chunk->group->point_bytes;
    copy_in_parallel(target->call->context, chunk->affine,
                     (const uint8_t *)input + chunk->first * bytes, chunk->count * bytes);
    *chunk->first_bad = ALL_POINTS_GOOD;
    points_args args = chunk->args;
    TRY(gpu_fill(target->stream, args.first_bad, 0xff, sizeof *chunk->first_bad,
                 target->call->error));
    if (!checking)
        return chunk_load(chunk, args);
    args.mode = POINTS_CHECK;
    TRY(chunk_load(chunk, args));
    if (group_has_cofactor(chunk->group))
        TRY(chunk_launch(chunk, "points_multiply", &args));
    return gpu_download(target->stream, chunk->first_bad, args.first_bad, sizeof *chunk->first_bad,
                        target->call->error);
}

static splug_status receive_verdict(const void *args, const point_chunk *chunk)
{
    (void)args;
    if (*chunk->first_bad == ALL_POINTS_GOOD)
        return SPLUG_OK;
    return FAIL_INPUT_POINT(chunk->target.call->error, chunk->first + *chunk->first_bad);
}

static splug_status send_check(const void *args, const point_chunk *chunk)
{
    return send_points(chunk, ((const splug_points_check_args *)args)->input, true);
}

splug_status backend_points_check(splug_lane *lane, const splug_points_check_args *args,
                                  splug_error *error)
{
    const point_pipeline pipeline = {.stage = "check_points",
                                     .curve = args->curve,
                                     .group = args->group,
                                     .count = args->count,
                                     .progress = args->progress,
                                     .progress_user = args->progress_user,
                                     .args = args,
                                     .send = send_check,
                                     .receive = receive_verdict};
    return run_pipeline(lane, &pipeline, error);
}

typedef struct scalar_copy {
    const point_chunk *chunk;
    const uint8_t *source;
    first_fault fault;
} scalar_copy;

static void copy_scalars(void *argument, size_t index, unsigned worker)
{
    (void)worker;
    scalar_copy *copy = argument;
    const point_chunk *chunk = copy->chunk;
    const uint64_t first = index * SCALARS_PER_TASK,
                   end = smaller(first + SCALARS_PER_TASK, chunk->count);
    memcpy(chunk->scalars + first * SPLUG_SCALAR_BYTES,
           copy->source + (chunk->first + first) * SPLUG_SCALAR_BYTES,
           (end - first) * SPLUG_SCALAR_BYTES);
    for (uint64_t i = first; i < end; i++)
        if (!field_in_range(&chunk->group->curve->fr, chunk->scalars + i * SPLUG_SCALAR_BYTES))
            note_fault(&copy->fault, chunk->first + i);
}

/* The chunk's own factor takes in the ratio's power at its first point. It stays in Montgomery form
 * only to make up for plain scalars. */
static __attribute__((noinline)) void write_secrets(const splug_points_multiply_args *args,
                                                    const point_chunk *chunk)
{
    static const uint64_t one[SCALAR_LIMBS] = {1};
    const arith_field *fr = &chunk->group->curve->fr;
    const uint64_t exponent = args->first_exponent + chunk->first;
    uint64_t factor[SCALAR_LIMBS], ratio[SCALAR_LIMBS], power[SCALAR_LIMBS];
    field_from_plain(fr, factor, args->factor ? args->factor : one);
    field_from_plain(fr, ratio, args->ratio ? args->ratio : one);
    field_pow(fr, power, ratio, &exponent, 1);
    field_mul(fr, factor, factor, power);
    if (!args->scalars || args->form == SPLUG_MONTGOMERY)
        field_to_plain(fr, factor, factor);
    memcpy(chunk->secrets->factor, factor, sizeof factor);
    memcpy(chunk->secrets->ratio, ratio, sizeof ratio);
}

static splug_status send_multiples(const void *argument, const point_chunk *chunk)
{
    const splug_points_multiply_args *args = argument;
    gpu_call *call = chunk->target.call;
    points_args multiplying = chunk->args;
    if (args->scalars) {
        scalar_copy copy = {chunk, args->scalars, SPLUG_NO_INDEX};
        pool_run(call->context->pool, divide_up(chunk->count, SCALARS_PER_TASK), copy_scalars,
                 &copy);
        if (copy.fault != SPLUG_NO_INDEX)
            return FAIL_MULTIPLIER(call->error, copy.fault);
        multiplying.scalars = (uintptr_t)chunk->scalars;
    }
    write_secrets(args, chunk);
    wipe_stack();
    multiplying.secrets = (uintptr_t)chunk->secrets;
    multiplying.mode = args->scalars || args->ratio ? POINTS_PLAIN : POINTS_UNIFORM;

    TRY(send_points(chunk, args->input, args->flags & SPLUG_POINTS_CHECK_INPUT));
    TRY(chunk_launch(chunk, "points_multiply", &multiplying));
    return chunk_store(chunk, chunk->args);
}

static splug_status receive_multiples(const void *argument, const point_chunk *chunk)
{
    const splug_points_multiply_args *args = argument;
    const size_t bytes = chunk->group->point_bytes;
    TRY(receive_verdict(args, chunk));
    copy_in_parallel(chunk->target.call->context, (uint8_t *)args->output + chunk->first * bytes,
                     chunk->affine, chunk->count * bytes);
    return SPLUG_OK;
}

splug_status backend_points_multiply(splug_lane *lane, const splug_points_multiply_args *args,
                                     splug_error *error)
{
    const point_pipeline pipeline = {.stage = "multiply_points",
                                     .curve = args->curve,
                                     .group = args->group,
                                     .count = args->count,
                                     .secret = true,
                                     .progress = args->progress,
                                     .progress_user = args->progress_user,
                                     .args = args,
                                     .send = send_multiples,
                                     .receive = receive_multiples};
    return run_pipeline(lane, &pipeline, error);
}
