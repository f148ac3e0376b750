/* The entry quotient. */
#include "plugin/cpu/transform.h"

splug_status backend_quotient(splug_lane *lane, const splug_quotient_args *args, splug_error *error)
{
    const uint64_t start = stage_begin(lane);
    const pack_field f = pack_field_of(context_of(lane), args->a->curve);
    const domain forward = {scalar_from_plain(&f, args->root), f.one};
    const domain inverse = {scalar_invert(&f, forward.root), f.one};
    const scaling to_coset = {scalar_inverse_size(&f, args->log2_size),
                              scalar_from_plain(&f, args->shift)};
    uint64_t *a = scalars_at(args->a, 0);
    uint64_t *b = scalars_at(args->b, 0);
    uint64_t *c = args->c ? scalars_at(args->c, 0) : NULL;
    uint64_t *output = scalars_at(args->output, 0);
    uint64_t *spare = args->output == args->a || args->output == args->b ? NULL : output;
    const transform t = {.log2_size = args->log2_size,
                         .batch = 1,
                         .down = &inverse,
                         .scaling = &to_coset,
                         .up = &forward,
                         .inputs = {a, b, c},
                         .outputs = {a, b, c ? c : spare},
                         .quotient = output};
    TRY(transform_run(context_of(lane), &f, &t, error));
    stage_end(lane, "quotient", start);
    return SPLUG_OK;
}
