/* The extension "derivative": x (A B)' = B * x A' + A * x B', value by value. Coefficient k of x P'
 * is k times that of P, so each term takes an inverse transform, that scaling, and a forward one.
 */
#include "plugin/common/derivative.h"

#include "plugin/cpu/transform.h"

splug_status backend_derivative(splug_lane *lane, const splug_derivative_args *args,
                                splug_error *error)
{
    const uint64_t start = stage_begin(lane);
    const pack_field f = pack_field_of(context_of(lane), args->a->curve);
    const scalar root = scalar_from_plain(&f, args->root);
    const transform_domain inverse = {scalar_invert(&f, root), f.one}, forward = {root, f.one};
    /* The inverse transform leaves out its 1 / n, and the product with the weights divides by P. */
    const scalar slope = scalar_mul(&f, scalar_inverse_size(&f, args->log2_size), f.radix);
    const scalar_transform differentiate = {.log2_size = args->log2_size,
                                            .batch = 1,
                                            .down = &inverse,
                                            .slope = &slope,
                                            .up = &forward};
    transform_space space;
    TRY(transform_space_acquire(lane, &differentiate, true, &space, error));
    uint64_t *a = scalars_at(args->a, 0), *b = scalars_at(args->b, 0);

    /* 1. spare = B * x A' */
    scalar_transform t = differentiate;
    t.inputs[0] = a;
    t.outputs[0] = space.spare;
    t.weighted = (weighted_result){.weights = b, .output = space.spare};
    splug_status status = transform_run_in(lane, &f, &t, &space, error);

    /* 2. output = A * x B' + spare */
    t.inputs[0] = t.outputs[0] = b;
    t.weighted = (weighted_result){a, space.spare, scalars_at(args->output, 0)};
    if (status == SPLUG_OK)
        status = transform_run_in(lane, &f, &t, &space, error);

    workspace_release(context_of(lane), space.whole);
    stage_end(lane, "derivative", start);
    return status;
}
