/* The entry `quotient`: down to bit-reversed coefficients, and up again on the coset.
 *
 * The shift lives in the upward twiddles and 1/n in the last step, so neither takes a pass. The
 * lowest pass turns round without leaving shared memory. */
#include "plugin/gpu/lane.h"
#include "plugin/gpu/transform/plan.h"
#include "plugin/gpu/transform/twiddles.h"

#include <string.h>

static splug_status get_twiddles(gpu_call *call, const splug_quotient_args *args,
                                 quotient_args *pass)
{
    const arith_field *fr = &arith_curve_get(args->a->curve)->fr;
    twiddle_key up = {.curve = args->a->curve, .log2_size = args->log2_size}, down = up;
    field_from_plain(fr, up.root, args->root);
    field_from_plain(fr, up.shift, args->shift);
    field_invert(fr, down.root, up.root);
    field_set_one(fr, down.shift);
    TRY(twiddles_get(call, &down, &pass->down_twiddles));
    return twiddles_get(call, &up, &pass->up_twiddles);
}

/* Each polynomial arrives n times too large, and each product of plain values R times too small. */
static void set_factors(const splug_quotient_args *args, quotient_args *pass)
{
    const arith_field *fr = &arith_curve_get(args->a->curve)->fr;
    uint64_t per_n[SCALAR_LIMBS], r_per_n[SCALAR_LIMBS], r_per_n_squared[SCALAR_LIMBS];
    field_set_u64(fr, per_n, UINT64_C(1) << args->log2_size);
    field_invert(fr, per_n, per_n);
    field_mul(fr, r_per_n, per_n, fr->prime.r_squared);
    field_mul(fr, r_per_n_squared, r_per_n, per_n);
    memcpy(pass->ab_factor, r_per_n_squared, sizeof pass->ab_factor);
    memcpy(pass->c_factor, args->c ? per_n : r_per_n, sizeof pass->c_factor);
}

static splug_status run_passes(const launcher *stages, const splug_quotient_args *args,
                               quotient_args *pass)
{
    const transform_plan plan = plan_transform(&stages->call->context->card, args->log2_size, 1);
    const int top = (int)plan.pass_count - 1;
    for (int step = -top; step <= top; step++) {
        pass->shape = plan.passes[abs(step)];
        pass->steps = (step == -top && !args->c ? PASS_MAKES_C : 0u) |
                      (step <= 0 ? PASS_DOWN : 0u) | (step >= 0 ? PASS_UP : 0u) |
                      (step == top ? PASS_MAKES_H : 0u);
        TRY(launch(stages, "quotient_pass", (grid){plan.blocks, plan.threads, plan.shared_bytes},
                   pass));
    }
    return SPLUG_OK;
}

static splug_status quotient(gpu_call *call, const void *data)
{
    const splug_quotient_args *args = data;
    scratch *spare = &call->lane->spare;
    launcher stages;
    TRY(stages_launcher(call, args->a->curve, &stages));
    if (!args->c)
        TRY(scratch_claim(call, spare, (uint64_t)SPLUG_SCALAR_BYTES << args->log2_size));
    quotient_args pass = {.a = vector_address(args->a, 0),
                          .b = vector_address(args->b, 0),
                          .c = args->c ? vector_address(args->c, 0) : spare->block.address,
                          .output = vector_address(args->output, 0)};
    TRY(get_twiddles(call, args, &pass));
    set_factors(args, &pass);
    TRY(run_passes(&stages, args, &pass));

    splug_vector *const changed[] = {args->a, args->b, args->c, args->output};
    for (size_t i = 0; i < sizeof changed / sizeof *changed; i++)
        if (changed[i])
            TRY(vector_written(call, changed[i]));
    return end_stage(call, "quotient");
}

splug_status backend_quotient(splug_lane *lane, const splug_quotient_args *args, splug_error *error)
{
    return run_on_lane(lane, quotient, args, error);
}
