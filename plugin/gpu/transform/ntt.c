/* Queues a batch of NTTs as passes of the kernel ntt_pass. The order that the caller wants for
 * the output decides the direction of the stages: down for bit-reversed order, and up for
 * natural order. */
#include "plugin/gpu/transform/ntt.h"

#include "plugin/gpu/transform/plan.h"
#include "plugin/gpu/transform/twiddles.h"

#include "kernels/poly.h"

#include <string.h>

splug_status reorder_queue(const launcher *poly, gpu_address output, gpu_address input,
                           uint32_t log2_size, uint64_t batch)
{
    const reorder_args args = {input, output, log2_size, (uint32_t)(batch << log2_size)};
    return launch(poly, "reorder", grid_over(args.count, POLY_THREADS), &args);
}

/* A forward transform on a coset first multiplies coefficient i by shift^i. An inverse transform
 * ends by multiplying it by shift^-i / n. */
static splug_status find_weights(gpu_call *call, const ntt_job *job, weights *weigh)
{
    const arith_field *fr = &arith_curve_get(job->curve)->fr;
    twiddle_key key = {.curve = job->curve, .log2_size = job->log2_size};
    uint64_t factors[2][SCALAR_LIMBS];
    field_set_one(fr, key.root);
    field_set_one(fr, key.shift);
    field_set_one(fr, factors[0]);
    if (job->shift)
        field_from_plain(fr, key.root, job->shift);
    if (job->direction == SPLUG_INVERSE) {
        field_invert(fr, key.root, key.root);
        field_set_u64(fr, factors[0], UINT64_C(1) << job->log2_size);
        field_invert(fr, factors[0], factors[0]);
    }
    const uint64_t half = UINT64_C(1) << job->log2_size >> 1;
    field_pow(fr, factors[1], key.root, &half, 1);
    field_mul(fr, factors[1], factors[1], factors[0]);
    memcpy(weigh->factors, factors, sizeof weigh->factors);
    return job->shift ? twiddles_get(call, &key, &weigh->powers) : SPLUG_OK;
}

/* Sets the pass's twiddles and weights. A forward transform that goes up needs no weights, since
 * its twiddles hold the shift. */
static splug_status find_tables(gpu_call *call, const ntt_job *job, ntt_args *pass)
{
    const arith_field *fr = &arith_curve_get(job->curve)->fr;
    twiddle_key key = {.curve = job->curve, .log2_size = job->log2_size};
    field_from_plain(fr, key.root, job->root);
    field_set_one(fr, key.shift);
    if (job->direction == SPLUG_INVERSE) {
        field_invert(fr, key.root, key.root);
        pass->weigh = (weights){.when = WEIGH_AFTER, .reversed = pass->down};
    } else if (job->shift && pass->down) {
        pass->weigh = (weights){.when = WEIGH_BEFORE};
    } else if (job->shift) {
        field_from_plain(fr, key.shift, job->shift);
    }
    if (pass->weigh.when != WEIGH_NEVER)
        TRY(find_weights(call, job, &pass->weigh));
    return twiddles_get(call, &key, &pass->twiddles);
}

/* The passes always change the order. If the output is to have the input's order, the input is
 * therefore reordered first. */
splug_status ntt_queue(const launcher *poly, const ntt_job *job)
{
    ntt_args pass = {.input = job->input,
                     .output = job->output,
                     .down = job->output_order == SPLUG_BIT_REVERSED,
                     .log2_size = job->log2_size,
                     .count = (uint32_t)(job->batch << job->log2_size)};
    TRY(find_tables(poly->call, job, &pass));
    if (job->input_order == job->output_order) {
        TRY(reorder_queue(poly, job->output, job->input, job->log2_size, job->batch));
        pass.input = job->output;
    }
    const transform_plan plan =
        plan_transform(&poly->call->context->card, job->log2_size, job->batch);
    const uint32_t when = pass.weigh.when, last = plan.pass_count - 1;
    for (uint32_t step = 0; step <= last; step++, pass.input = job->output) {
        pass.shape = plan.passes[pass.down ? last - step : step];
        pass.weigh.when = step == (when == WEIGH_BEFORE ? 0 : last) ? when : WEIGH_NEVER;
        TRY(launch(poly, "ntt_pass", (grid){plan.blocks, plan.threads, plan.shared_bytes}, &pass));
    }
    return SPLUG_OK;
}
