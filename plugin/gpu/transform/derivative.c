/* The extension "derivative". With F the transform by the root and G the one by its inverse,
 *
 *     x P' = F(k o G(p)) / n
 *
 * on the domain, where p holds the values of P, and k o multiplies element k by k. F(y) at i is
 * G(y) at -i. So both transforms here are G, which needs one table of twiddles, and the last pass
 * reflects the index. kernels/transform.h explains the stages and passes of a transform. */
#include "plugin/common/derivative.h"

#include "plugin/gpu/lane.h"
#include "plugin/gpu/transform/plan.h"
#include "plugin/gpu/transform/twiddles.h"

#include <string.h>

/* With R the Montgomery radix and W = 2^32, the product with k divides by W, and the last pass's
 * two products each divide by R. The transforms leave out 1 / n. So the factor is R^2 W / n. */
static void set_factor(const arith_field *fr, derivative_args *pass)
{
    uint64_t factor[SCALAR_LIMBS];
    field_set_u64(fr, factor, UINT64_C(1) << (32 - pass->log2_size));
    field_mul(fr, factor, factor, fr->prime.r_squared);
    memcpy(pass->factor, factor, sizeof pass->factor);
}

static splug_status derivative(gpu_call *call, const void *data)
{
    const splug_derivative_args *args = data;
    const uint32_t curve = args->a->curve;
    const arith_field *fr = &arith_curve_get(curve)->fr;
    scratch *spare = &call->lane->spare;
    launcher stages;
    TRY(stages_launcher(call, curve, &stages));
    TRY(scratch_claim(call, spare, UINT64_C(2) * SPLUG_SCALAR_BYTES << args->log2_size));
    derivative_args pass = {.a = vector_address(args->a, 0),
                            .b = vector_address(args->b, 0),
                            .both = spare->block.address,
                            .output = vector_address(args->output, 0),
                            .log2_size = args->log2_size};
    set_factor(fr, &pass);

    twiddle_key key = {.curve = curve, .log2_size = args->log2_size};
    field_from_plain(fr, key.root, args->root);
    field_invert(fr, key.root, key.root);
    field_set_one(fr, key.shift);
    TRY(twiddles_get(call, &key, &pass.twiddles));

    /* The launches take the passes from the top one down to pass 0 and up again. Pass 0 does both
     * directions, and the scaling between them, without leaving shared memory. */
    const transform_plan plan = plan_transform(&call->context->card, args->log2_size, 1);
    const int top = (int)plan.pass_count - 1;
    for (int i = -top; i <= top; i++) {
        pass.shape = plan.passes[abs(i)];
        pass.steps = (i == -top ? PASS_READS_INPUTS : 0u) | (i <= 0 ? PASS_DOWN : 0u) |
                     (i >= 0 ? PASS_UP : 0u) | (i == top ? PASS_MAKES_H : 0u);
        const uint64_t blocks = plan.blocks * (i == top ? 1 : 2);
        TRY(launch(&stages, "derivative_pass", (grid){blocks, plan.threads, plan.shared_bytes},
                   &pass));
    }
    TRY(vector_written(call, args->output));
    return end_stage(call, "derivative");
}

splug_status backend_derivative(splug_lane *lane, const splug_derivative_args *args,
                                splug_error *error)
{
    return run_on_lane(lane, derivative, args, error);
}
