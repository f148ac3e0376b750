/* The entry quotient. Groth16 needs the polynomial H = (A * B - C) / Z, where Z = X^n - 1 vanishes
 * on the n powers of the root w. A, B and C are given by their values at those powers, where the
 * division would be 0 / 0. So they are evaluated on the coset g * w^i instead, with g the shift. Z
 * is the constant g^n - 1 there, and dividing by it is left to the caller. */
#include "plugin/cpu/transform.h"

splug_status backend_quotient(splug_lane *lane, const splug_quotient_args *args, splug_error *error)
{
    const uint64_t start = stage_begin(lane);
    const pack_field f = pack_field_of(context_of(lane), args->a->curve);
    const scalar root = scalar_from_plain(&f, args->root);
    uint64_t *a = scalars_at(args->a, 0);
    uint64_t *b = scalars_at(args->b, 0);
    uint64_t *c = args->c ? scalars_at(args->c, 0) : NULL; /* NULL stands for c_i = a_i * b_i. */
    uint64_t *output = scalars_at(args->output, 0);
    uint64_t *spare = args->output == args->a || args->output == args->b ? NULL : output;

    /* The four steps are described here and run by transform_run, which fuses them into as few
     * passes over memory as it can. The first three apply to each polynomial F of A, B and C. */
    scalar_transform t = {.log2_size = args->log2_size,
                          .batch = 1,
                          .inputs = {a, b, c},
                          .outputs = {a, b, c ? c : spare}};

    /* 1. Interpolate. F's coefficients f_j satisfy n * f_j = sum over i of w^(-i * j) * F(w^i). */
    const transform_domain inverse = {scalar_invert(&f, root), f.one};
    t.down = &inverse;

    /* 2. Multiply element j by g^j / n, which gives the coefficients of F(g * X). */
    const scaling to_coset = {scalar_inverse_size(&f, args->log2_size),
                              scalar_from_plain(&f, args->shift)};
    t.scaling = &to_coset;

    /* 3. Evaluate: F(g * w^i) = sum over j of w^(i * j) * g^j * f_j. */
    const transform_domain forward = {root, f.one};
    t.up = &forward;

    /* 4. output[i] = A * B - C at g * w^i. */
    t.quotient = output;

    TRY(transform_run(lane, &f, &t, error));
    stage_end(lane, "quotient", start);
    return SPLUG_OK;
}
