/* The entry quotient, step by step: each of A, B and C is interpolated from its values at root^i
 * and evaluated at shift * root^i, and the output is A * B - C at those points. */
#include "reference/domain.h"

static void move_to_coset(const reference_domain *coset, scalars s)
{
    reference_domain roots = *coset;
    roots.shift = ONE;
    interpolate(&roots, s);
    evaluate(coset, s);
}

splug_status backend_quotient(splug_lane *lane, const splug_quotient_args *args, splug_error *error)
{
    const scalars a = scalars_of(args->a, 0), b = scalars_of(args->b, 0);
    const scalars output = scalars_of(args->output, 0);
    const field *f = a.f;
    const reference_domain coset = domain_of(f, args->log2_size, args->root, args->shift);
    const scalars c = {f, allocate(lane->context, coset.n * SPLUG_SCALAR_BYTES, error)};
    if (!c.bytes)
        return SPLUG_OUT_OF_MEMORY;

    const uint64_t start = stage_begin(lane);
    if (args->c)
        scalars_copy(c, scalars_of(args->c, 0), coset.n);
    else
        for (uint64_t i = 0; i < coset.n; i++)
            scalar_set(c, i, multiply(f, scalar_get(a, i), scalar_get(b, i)));
    move_to_coset(&coset, a);
    move_to_coset(&coset, b);
    move_to_coset(&coset, c);
    for (uint64_t i = 0; i < coset.n; i++) {
        const element product = multiply(f, scalar_get(a, i), scalar_get(b, i));
        scalar_set(output, i, subtract(f, product, scalar_get(c, i)));
    }
    stage_end(lane, "quotient", start);
    release(lane->context, c.bytes);
    return SPLUG_OK;
}
