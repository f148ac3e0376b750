/* The extension "poly": transforms, products and sums of polynomials, queued on a lane. */
#include "plugin/common/poly.h"

#include "plugin/gpu/transform/ntt.h"
#include "plugin/gpu/transform/plan.h"

#include "kernels/poly.h"

#include <string.h>

static splug_status poly_launcher(gpu_call *call, const splug_vector *output, launcher *poly)
{
    return launcher_for(call, (unit_id){UNIT_POLY, output->curve, 0}, call->lane->queue.stream,
                        poly);
}

static splug_status conclude(gpu_call *call, splug_vector *output, const char *stage)
{
    TRY(vector_written(call, output));
    return end_stage(call, stage);
}

static splug_status each(const launcher *poly, each_args args)
{
    return launch(poly, "each", grid_over(args.count, POLY_THREADS), &args);
}

static splug_status ntt(gpu_call *call, const void *data)
{
    const splug_ntt_args *args = data;
    launcher poly;
    TRY(poly_launcher(call, args->output, &poly));
    const ntt_job job = {.input = vector_address(args->input, args->input_offset),
                         .output = vector_address(args->output, args->output_offset),
                         .batch = args->batch,
                         .root = args->root,
                         .shift = args->shift,
                         .curve = args->output->curve,
                         .log2_size = args->log2_size,
                         .direction = args->direction,
                         .input_order = args->input_order,
                         .output_order = args->output_order};
    TRY(ntt_queue(&poly, &job));
    return conclude(call, args->output, "ntt");
}

/* Leaves the factor's values, in bit-reversed order, at the output of `forward`. */
static splug_status evaluate(const launcher *poly, const splug_factor *factor, ntt_job forward)
{
    const gpu_address given = vector_address(factor->vector, factor->offset);
    if (factor->basis == SPLUG_EVALUATIONS)
        return reorder_queue(poly, forward.output, given, forward.log2_size, 1);
    const uint64_t bytes = factor->count * SPLUG_SCALAR_BYTES;
    const uint64_t padding = ((uint64_t)SPLUG_SCALAR_BYTES << forward.log2_size) - bytes;
    forward.input = padding ? forward.output : given;
    if (padding && bytes)
        TRY(gpu_copy(poly->stream, forward.output, given, bytes, poly->call->error));
    if (padding)
        TRY(gpu_fill(poly->stream, forward.output + bytes, 0, padding, poly->call->error));
    return ntt_queue(poly, &forward);
}

static splug_status polymul(gpu_call *call, const void *data)
{
    const splug_polymul_args *args = data;
    const uint32_t n = 1u << args->log2_size;
    launcher poly;
    TRY(poly_launcher(call, args->output, &poly));
    TRY(scratch_claim(call, &call->lane->spare, 2 * (uint64_t)n * SPLUG_SCALAR_BYTES));
    const gpu_address product = call->lane->spare.block.address;
    const gpu_address next = product + (uint64_t)n * SPLUG_SCALAR_BYTES;

    ntt_job job = {.batch = 1,
                   .root = args->root,
                   .shift = args->shift,
                   .curve = args->output->curve,
                   .log2_size = args->log2_size,
                   .output_order = SPLUG_BIT_REVERSED};
    if (args->factor_count == 0)
        TRY(each(&poly, (each_args){0, 0, product, EACH_SET_ONE, n}));
    for (uint64_t i = 0; i < args->factor_count; i++) {
        job.output = i == 0 ? product : next;
        TRY(evaluate(&poly, &args->factors[i], job));
        if (i > 0)
            TRY(each(&poly, (each_args){product, next, product, EACH_MULTIPLY, n}));
    }

    job.input = product;
    job.output = vector_address(args->output, args->output_offset);
    job.direction = SPLUG_INVERSE;
    job.input_order = SPLUG_BIT_REVERSED;
    job.output_order = SPLUG_NATURAL;
    TRY(args->output_basis == SPLUG_COEFFICIENTS
            ? ntt_queue(&poly, &job)
            : reorder_queue(&poly, job.output, product, args->log2_size, 1));
    return conclude(call, args->output, "polymul");
}

static combine_term term_for(const arith_field *fr, const splug_rotated_term *given)
{
    combine_term term = {.input = vector_address(given->vector, given->offset),
                         .rotation = (uint32_t)given->rotation,
                         .is_one = !given->coefficient};
    if (given->coefficient) {
        uint64_t coefficient[SCALAR_LIMBS];
        field_from_plain(fr, coefficient, given->coefficient);
        memcpy(term.coefficient, coefficient, sizeof term.coefficient);
    }
    return term;
}

static splug_status combine(gpu_call *call, const void *data)
{
    const splug_combine_args *args = data;
    const arith_field *fr = &arith_curve_get(args->output->curve)->fr;
    launcher poly;
    TRY(poly_launcher(call, args->output, &poly));
    combine_args part = {.output = vector_address(args->output, args->output_offset),
                         .count = (uint32_t)args->count};
    uint64_t done = 0;
    do {
        part.continues = done > 0;
        part.term_count = (uint32_t)smaller(COMBINE_TERMS, args->term_count - done);
        for (uint32_t k = 0; k < part.term_count; k++)
            part.terms[k] = term_for(fr, &args->terms[done++]);
        TRY(launch(&poly, "combine", grid_over(args->count, POLY_THREADS), &part));
    } while (done < args->term_count);
    return conclude(call, args->output, "combine");
}

static splug_status elementwise(gpu_call *call, const void *data)
{
    const splug_elementwise_args *args = data;
    const arith_field *fr = &arith_curve_get(args->output->curve)->fr;
    const gpu_address a = vector_address(args->a, args->a_offset);
    const gpu_address output = vector_address(args->output, args->output_offset);
    launcher unit;
    if (args->b) {
        const uint32_t operations[] = {[SPLUG_EACH_ADD] = EACH_ADD,
                                       [SPLUG_EACH_SUBTRACT] = EACH_SUBTRACT,
                                       [SPLUG_EACH_MULTIPLY] = EACH_MULTIPLY};
        TRY(poly_launcher(call, args->output, &unit));
        TRY(each(&unit, (each_args){a, vector_address(args->b, args->b_offset), output,
                                    operations[args->operation], (uint32_t)args->count}));
    } else {
        uint64_t factor[SCALAR_LIMBS] = {1};
        if (args->operation == SPLUG_EACH_SCALE)
            field_from_plain(fr, factor, args->factor);
        else if (args->operation == SPLUG_EACH_TO_MONTGOMERY)
            field_copy(fr, factor, fr->prime.r_squared);
        TRY(stages_launcher(call, args->output->curve, &unit));
        TRY(scale_scalars(&unit, output, a, args->count, factor));
    }
    return conclude(call, args->output, "elementwise");
}

splug_status backend_ntt(splug_lane *lane, const splug_ntt_args *args, splug_error *error)
{
    return run_on_lane(lane, ntt, args, error);
}

splug_status backend_polymul(splug_lane *lane, const splug_polymul_args *args, splug_error *error)
{
    return run_on_lane(lane, polymul, args, error);
}

splug_status backend_combine(splug_lane *lane, const splug_combine_args *args, splug_error *error)
{
    return run_on_lane(lane, combine, args, error);
}

splug_status backend_elementwise(splug_lane *lane, const splug_elementwise_args *args,
                                 splug_error *error)
{
    return run_on_lane(lane, elementwise, args, error);
}
