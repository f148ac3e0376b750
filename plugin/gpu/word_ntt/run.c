/* The word_ntt extension's transforms and products. */
#include "plugin/gpu/lane.h"
#include "plugin/gpu/word_ntt/plan.h"

#include "kernels/word_ntt.h"

enum { THREADS = 256 };

static launcher launcher_of(gpu_call *call, const splug_word_plan *plan)
{
    return (launcher){call, ((const gpu_word_plan *)plan)->module, call->lane->queue.stream, NULL};
}

static splug_status run_pass(const launcher *target, const splug_word_transform_args *args,
                             uint32_t number)
{
    const gpu_word_plan *plan = (const gpu_word_plan *)args->plan;
    const word_pass *pass = &plan->passes.list[number];
    const bool inverse = args->direction == SPLUG_INVERSE;
    const word_pass_args pass_args = {
        .words = vector_address(args->vector, args->offset),
        .near = plan->near[args->direction],
        .far = plan->far[args->direction],
        .scale = inverse && number + 1 == plan->passes.count ? plan->scale : 0,
        .count = (uint32_t)(args->batch << plan->head.log2_size),
        .log2_size = plan->head.log2_size,
        .negacyclic = plan->head.wrap == SPLUG_NEGACYCLIC,
        .reorder = plan->head.order == SPLUG_NATURAL && plan->passes.count == 1,
        .low_bit = pass->low_bit,
        .stage_bits = pass->stage_bits,
        .tile_bits = pass->tile_bits,
        .column_bits = pass->column_bits};
    const grid shape = {divide_up(pass_args.count, UINT64_C(1) << pass->tile_bits), pass->threads,
                        pass->shared_bytes};
    static const char *const kernels[2][2] = {{"word_forward", "word_forward_small"},
                                              {"word_inverse", "word_inverse_small"}};
    return launch(target, kernels[inverse][plan->head.log2_size <= WORD_TILE_BITS], shape,
                  &pass_args);
}

static splug_status reorder(const launcher *target, const splug_word_transform_args *args)
{
    const uint32_t log2_size = args->plan->log2_size;
    const word_reorder_args reorder_args = {vector_address(args->vector, args->offset), log2_size};
    const grid shape = {args->batch << (log2_size - 2 * WORD_SIDE_BITS), THREADS, 0};
    return launch(target, "word_reorder", shape, &reorder_args);
}

static splug_status transform(gpu_call *call, const void *data)
{
    const splug_word_transform_args *args = data;
    if (args->plan->log2_size == 0)
        return SPLUG_OK;
    const launcher target = launcher_of(call, args->plan);
    const uint32_t passes = ((const gpu_word_plan *)args->plan)->passes.count;
    const bool inverse = args->direction == SPLUG_INVERSE;
    const bool reorder_apart = args->plan->order == SPLUG_NATURAL && passes > 1;
    if (reorder_apart && inverse)
        TRY(reorder(&target, args));
    for (uint32_t i = 0; i < passes; i++)
        TRY(run_pass(&target, args, inverse ? i : passes - 1 - i));
    if (reorder_apart && !inverse)
        TRY(reorder(&target, args));
    TRY(vector_written(call, args->vector));
    return end_stage(call, "word_transform");
}

splug_status backend_word_transform(splug_lane *lane, const splug_word_transform_args *args,
                                    splug_error *error)
{
    return run_on_lane(lane, transform, args, error);
}

static splug_status multiply(gpu_call *call, const void *data)
{
    const splug_word_multiply_args *args = data;
    const launcher target = launcher_of(call, args->plan);
    const word_multiply_args multiply_args = {
        vector_address(args->a, args->a_offset), vector_address(args->b, args->b_offset),
        vector_address(args->output, args->output_offset), (uint32_t)args->count};
    TRY(launch(&target, "word_multiply", grid_over(args->count, THREADS), &multiply_args));
    TRY(vector_written(call, args->output));
    return end_stage(call, "word_multiply");
}

splug_status backend_word_multiply(splug_lane *lane, const splug_word_multiply_args *args,
                                   splug_error *error)
{
    return run_on_lane(lane, multiply, args, error);
}
