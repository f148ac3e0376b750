/* The entry `quotient`. From the values of the polynomials A, B and C at the n powers of `root`,
 * it computes those of A B - C on the coset shift * root^i. These are the scalars for a key's H
 * bases. Nothing is divided by the vanishing polynomial Z, since a proof needs H Z, which is A B
 * - C itself.
 *
 * kernels/transform.h explains the stages and passes of a transform. */
#include "plugin/gpu/lane.h"
#include "plugin/gpu/transform/plan.h"
#include "plugin/gpu/transform/twiddles.h"

#include <string.h>

/* The last pass computes (X * ab_factor - Y * c_factor) / R, where R is the Montgomery radix, X is
 * the Montgomery product of the transformed A and B, and Y is the transformed C.
 *
 * The inverse transform leaves out its 1 / n, and a Montgomery product of plain values divides by
 * R. So X = n^2 A B / R, which makes ab_factor R^2 / n^2. A given C arrives as Y = n C, which makes
 * c_factor R / n. One that was made as a product arrives as n C / R, and needs R^2 / n. */
static void set_factors(const arith_field *fr, const splug_quotient_args *args, quotient_args *pass)
{
    uint64_t r_over_n[SCALAR_LIMBS], r2_over_n[SCALAR_LIMBS], r2_over_n2[SCALAR_LIMBS];
    field_set_u64(fr, r_over_n, UINT64_C(1) << args->log2_size);
    field_invert(fr, r_over_n, r_over_n); /* 1 / n in Montgomery form. */
    field_mul(fr, r2_over_n, r_over_n, fr->prime.r_squared);
    field_mul(fr, r2_over_n2, r2_over_n, r_over_n);
    memcpy(pass->ab_factor, r2_over_n2, sizeof pass->ab_factor);
    memcpy(pass->c_factor, args->c ? r_over_n : r2_over_n, sizeof pass->c_factor);
}

/* Queues the four steps of the quotient:
 *
 * 1. Where the caller gives no C, its values are the products of those of A and B.
 * 2. An inverse transform, down through the stages, gives each polynomial's coefficients.
 * 3. A forward transform, up through the stages, gives its values on the coset. The coefficients
 *    stay in bit-reversed order between the two, and the shift is part of the twiddles.
 * 4. The output is A B - C, value by value. */
static splug_status quotient(gpu_call *call, const void *data)
{
    const splug_quotient_args *args = data;
    const uint32_t curve = args->a->curve;
    const arith_field *fr = &arith_curve_get(curve)->fr;
    scratch *spare = &call->lane->spare;
    launcher stages;
    TRY(stages_launcher(call, curve, &stages));
    if (!args->c)
        TRY(scratch_claim(call, spare, (uint64_t)SPLUG_SCALAR_BYTES << args->log2_size));
    quotient_args pass = {.a = vector_address(args->a, 0),
                          .b = vector_address(args->b, 0),
                          .c = args->c ? vector_address(args->c, 0) : spare->block.address,
                          .output = vector_address(args->output, 0)};

    twiddle_key up = {.curve = curve, .log2_size = args->log2_size}, down = up;
    field_from_plain(fr, up.root, args->root);
    field_from_plain(fr, up.shift, args->shift);
    field_invert(fr, down.root, up.root);
    field_set_one(fr, down.shift);
    TRY(twiddles_get(call, &down, &pass.down_twiddles));
    TRY(twiddles_get(call, &up, &pass.up_twiddles));
    set_factors(fr, args, &pass);

    /* The launches take the passes from the top one down to pass 0 and up again, and each does all
     * three polynomials. Pass 0 does both directions without leaving shared memory. Steps 1 and 4
     * are part of the first and the last launch. */
    const transform_plan plan = plan_transform(&call->context->card, args->log2_size, 1);
    const int top = (int)plan.pass_count - 1;
    for (int i = -top; i <= top; i++) {
        pass.shape = plan.passes[abs(i)];
        pass.steps = (i == -top && !args->c ? PASS_MAKES_C : 0u) | (i <= 0 ? PASS_DOWN : 0u) |
                     (i >= 0 ? PASS_UP : 0u) | (i == top ? PASS_MAKES_H : 0u);
        TRY(launch(&stages, "quotient_pass", (grid){plan.blocks, plan.threads, plan.shared_bytes},
                   &pass));
    }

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
