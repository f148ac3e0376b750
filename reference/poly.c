/* The extension "poly". */
#include "plugin/common/poly.h"

#include "reference/domain.h"

splug_status backend_ntt(splug_lane *lane, const splug_ntt_args *args, splug_error *error)
{
    (void)lane, (void)error;
    const field *f = scalar_field(args->output->curve);
    const reference_domain d = domain_of(f, args->log2_size, args->root, args->shift);
    for (uint64_t k = 0; k < args->batch; k++) {
        const scalars s = scalars_of(args->output, args->output_offset + k * d.n);
        scalars_copy(s, scalars_of(args->input, args->input_offset + k * d.n), d.n);
        if (args->input_order == SPLUG_BIT_REVERSED)
            reverse_order(s, d.log2_size);
        if (args->direction == SPLUG_FORWARD)
            evaluate(&d, s);
        else
            interpolate(&d, s);
        if (args->output_order == SPLUG_BIT_REVERSED)
            reverse_order(s, d.log2_size);
    }
    return SPLUG_OK;
}

static void load_values(const reference_domain *d, const splug_factor *factor, scalars values)
{
    scalars_copy(values, scalars_of(factor->vector, factor->offset), factor->count);
    for (uint64_t i = factor->count; i < d->n; i++)
        scalar_set(values, i, ZERO);
    if (factor->basis == SPLUG_COEFFICIENTS)
        evaluate(d, values);
}

splug_status backend_polymul(splug_lane *lane, const splug_polymul_args *args, splug_error *error)
{
    const field *f = scalar_field(args->output->curve);
    const reference_domain d = domain_of(f, args->log2_size, args->root, args->shift);
    const uint64_t bytes = d.n * SPLUG_SCALAR_BYTES;
    unsigned char *workspace = allocate(lane->context, 2 * bytes, error);
    if (!workspace)
        return SPLUG_OUT_OF_MEMORY;
    const scalars product = {f, workspace}, values = {f, workspace + bytes};
    for (uint64_t i = 0; i < d.n; i++)
        scalar_set(product, i, ONE);
    for (uint64_t k = 0; k < args->factor_count; k++) {
        load_values(&d, &args->factors[k], values);
        for (uint64_t i = 0; i < d.n; i++)
            scalar_set(product, i, multiply(f, scalar_get(product, i), scalar_get(values, i)));
    }
    if (args->output_basis == SPLUG_COEFFICIENTS)
        interpolate(&d, product);
    scalars_copy(scalars_of(args->output, args->output_offset), product, d.n);
    release(lane->context, workspace);
    return SPLUG_OK;
}

splug_status backend_combine(splug_lane *lane, const splug_combine_args *args, splug_error *error)
{
    (void)lane, (void)error;
    const scalars output = scalars_of(args->output, args->output_offset);
    const field *f = output.f;
    for (uint64_t i = 0; i < args->count; i++) {
        element sum = ZERO;
        for (uint64_t k = 0; k < args->term_count; k++) {
            const splug_rotated_term *term = &args->terms[k];
            const element value = scalar_get(scalars_of(term->vector, term->offset),
                                             (i + (uint64_t)term->rotation) % args->count);
            sum = add(f, sum, multiply(f, lone_scalar(f, term->coefficient), value));
        }
        scalar_set(output, i, sum);
    }
    return SPLUG_OK;
}

static element apply(const field *f, uint32_t operation, element a, element b)
{
    switch (operation) {
    case SPLUG_EACH_ADD:
        return add(f, a, b);
    case SPLUG_EACH_SUBTRACT:
        return subtract(f, a, b);
    case SPLUG_EACH_TO_MONTGOMERY:
        return multiply(f, a, (element){.c0 = f->radix});
    case SPLUG_EACH_FROM_MONTGOMERY:
        return multiply(f, a, (element){.c0 = f->inverse_radix});
    default: /* SPLUG_EACH_MULTIPLY and SPLUG_EACH_SCALE */
        return multiply(f, a, b);
    }
}

splug_status backend_elementwise(splug_lane *lane, const splug_elementwise_args *args,
                                 splug_error *error)
{
    (void)lane, (void)error;
    const scalars a = scalars_of(args->a, args->a_offset);
    const scalars output = scalars_of(args->output, args->output_offset);
    const element factor = lone_scalar(a.f, args->factor);
    for (uint64_t i = 0; i < args->count; i++) {
        const element b = args->b ? scalar_get(scalars_of(args->b, args->b_offset), i) : factor;
        scalar_set(output, i, apply(a.f, args->operation, scalar_get(a, i), b));
    }
    return SPLUG_OK;
}
