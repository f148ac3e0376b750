/* The extension "derivative", step by step: x (A B)' = A * x B' + B * x A'. */
#include "plugin/common/derivative.h"

#include "reference/domain.h"

/* From the values of P to those of x P', whose coefficient k is k times that of P. */
static void differentiate(const reference_domain *roots, scalars s)
{
    interpolate(roots, s);
    for (uint64_t k = 0; k < roots->n; k++)
        scalar_set(s, k, multiply(s.f, scalar_get(s, k), element_of(k)));
    evaluate(roots, s);
}

splug_status backend_derivative(splug_lane *lane, const splug_derivative_args *args,
                                splug_error *error)
{
    const scalars a = scalars_of(args->a, 0), b = scalars_of(args->b, 0);
    const scalars output = scalars_of(args->output, 0);
    const field *f = a.f;
    const reference_domain roots = domain_of(f, args->log2_size, args->root, NULL);
    const scalars term = {f, allocate(lane->context, roots.n * SPLUG_SCALAR_BYTES, error)};
    if (!term.bytes)
        return SPLUG_OUT_OF_MEMORY;

    const uint64_t start = stage_begin(lane);
    scalars_copy(term, a, roots.n);
    differentiate(&roots, term);
    for (uint64_t i = 0; i < roots.n; i++)
        scalar_set(term, i, multiply(f, scalar_get(b, i), scalar_get(term, i)));
    differentiate(&roots, b);
    for (uint64_t i = 0; i < roots.n; i++) {
        const element other = multiply(f, scalar_get(a, i), scalar_get(b, i));
        scalar_set(output, i, add(f, scalar_get(term, i), other));
    }
    stage_end(lane, "derivative", start);
    release(lane->context, term.bytes);
    return SPLUG_OK;
}
