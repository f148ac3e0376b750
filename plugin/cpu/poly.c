/* The extension "poly". Its transforms are those of transform.h, and the rest are loops over
 * packs. */
#include "plugin/common/poly.h"

#include "plugin/cpu/memory.h"
#include "plugin/cpu/reorder.h"
#include "plugin/cpu/transform.h"

#include <string.h>

enum { SCALARS_PER_TASK = 4096 };

/* The forward transform is value_i = sum over j of (shift * root^i)^j * coefficient_j. The inverse
 * one uses 1 / root, and then multiplies coefficient j by shift^(-j) / n.
 *
 * The input's order decides whether the transform goes down or up. In either direction, the powers
 * of the shift belong to the coefficients. Where those are on the side in natural order, the shift
 * becomes part of the domain. Where they are on the bit-reversed side, it becomes a scaling. */
splug_status backend_ntt(splug_lane *lane, const splug_ntt_args *args, splug_error *error)
{
    const uint64_t start = stage_begin(lane);
    cpu_context *context = context_of(lane);
    const pack_field f = pack_field_of(context, args->output->curve);
    const bool inverse = args->direction == SPLUG_INVERSE;
    const bool goes_down = args->input_order == SPLUG_NATURAL;
    const bool scales_by_shift = args->shift && inverse == goes_down;
    scalar root = scalar_from_plain(&f, args->root);
    scalar shift = args->shift ? scalar_from_plain(&f, args->shift) : f.one;
    scalar factor = f.one;
    if (inverse) {
        root = scalar_invert(&f, root);
        shift = scalar_invert(&f, shift);
        factor = scalar_inverse_size(&f, args->log2_size);
    }
    const transform_domain points = {root, scales_by_shift ? f.one : shift};
    const scaling scale = {factor, scales_by_shift ? shift : f.one};
    const scalar_transform t = {.log2_size = args->log2_size,
                                .batch = args->batch,
                                .down = goes_down ? &points : NULL,
                                .scaling = inverse || scales_by_shift ? &scale : NULL,
                                .up = goes_down ? NULL : &points,
                                .inputs = {scalars_at(args->input, args->input_offset)},
                                .outputs = {scalars_at(args->output, args->output_offset)}};
    TRY(transform_run(lane, &f, &t, error));
    if (args->output_order == args->input_order)
        reorder(context, t.outputs[0], SPLUG_SCALARS, args->log2_size, args->batch);
    stage_end(lane, "ntt", start);
    return SPLUG_OK;
}

/* Transforms the first n scalars of `vector` in place, between natural coefficients and
 * bit-reversed values. */
static splug_status transform_for_product(splug_lane *lane, const splug_polymul_args *args,
                                          splug_vector *vector, uint32_t direction,
                                          splug_error *error)
{
    const bool forward = direction == SPLUG_FORWARD;
    const splug_ntt_args ntt = {.input = vector,
                                .output = vector,
                                .batch = 1,
                                .root = args->root,
                                .shift = args->shift,
                                .log2_size = args->log2_size,
                                .direction = direction,
                                .input_order = forward ? SPLUG_NATURAL : SPLUG_BIT_REVERSED,
                                .output_order = forward ? SPLUG_BIT_REVERSED : SPLUG_NATURAL};
    return backend_ntt(lane, &ntt, error);
}

/* Leaves the factor's values in `values`, bit-reversed. */
static splug_status evaluate(splug_lane *lane, const splug_polymul_args *args,
                             const splug_factor *factor, splug_vector *values, splug_error *error)
{
    cpu_context *context = context_of(lane);
    memory_copy(context, scalars_at(values, 0), scalars_at(factor->vector, factor->offset),
                factor->count * sizeof(scalar));
    memory_wipe(context, scalars_at(values, factor->count),
                (values->count - factor->count) * sizeof(scalar));
    if (factor->basis == SPLUG_COEFFICIENTS)
        return transform_for_product(lane, args, values, SPLUG_FORWARD, error);
    reorder(context, scalars_at(values, 0), SPLUG_SCALARS, args->log2_size, 1);
    return SPLUG_OK;
}

/* Evaluates each factor on the domain, multiplies the values elementwise, and interpolates if
 * coefficients are asked for. The empty product is 1. */
static splug_status multiply_factors(splug_lane *lane, const splug_polymul_args *args,
                                     splug_vector *product, splug_vector *next, splug_error *error)
{
    cpu_context *context = context_of(lane);
    const pack_field f = pack_field_of(context, product->curve);
    uint64_t *values = scalars_at(product, 0);
    for (uint64_t i = 0; args->factor_count == 0 && i < product->count; i++)
        values[i * SCALAR_LIMBS] = 1;
    for (uint64_t i = 0; i < args->factor_count; i++) {
        TRY(evaluate(lane, args, &args->factors[i], i == 0 ? product : next, error));
        if (i > 0)
            elementwise_run(context, &f,
                            &(elementwise){f.kernels->mul, &f.radix, values, values,
                                           scalars_at(next, 0), product->count});
    }
    if (args->output_basis == SPLUG_COEFFICIENTS)
        TRY(transform_for_product(lane, args, product, SPLUG_INVERSE, error));
    else
        reorder(context, values, SPLUG_SCALARS, args->log2_size, 1);
    memory_copy(context, scalars_at(args->output, args->output_offset), values,
                product->count * sizeof(scalar));
    return SPLUG_OK;
}

splug_status backend_polymul(splug_lane *lane, const splug_polymul_args *args, splug_error *error)
{
    const splug_vector head = {lane, SPLUG_SCALARS, args->output->curve,
                               UINT64_C(1) << args->log2_size};
    const size_t bytes = head.count * sizeof(scalar) * (args->factor_count > 1 ? 2 : 1);
    void *memory;
    TRY(memory_take(context_of(lane), bytes, &memory, error));
    if (args->factor_count == 0)
        memory_wipe(context_of(lane), memory, bytes);
    cpu_vector product = {head, memory};
    cpu_vector next = {head, (scalar *)memory + head.count};
    const splug_status status = multiply_factors(lane, args, &product.head, &next.head, error);
    memory_wipe(context_of(lane), memory, bytes);
    memory_release(context_of(lane), memory, bytes);
    return status;
}

typedef struct combine_call {
    const splug_combine_args *args;
    pack_field field;
} combine_call;

/* Loads `count` scalars of a term, from position `first` of the output on. */
static void load_rotated(const combine_call *call, pack *packs, const splug_rotated_term *term,
                         size_t first, size_t count)
{
    const size_t start = (first + (size_t)term->rotation) % call->args->count;
    const size_t before_end = call->args->count - start;
    const uint64_t *scalars = scalars_at(term->vector, term->offset + start);
    if (count <= before_end) {
        packs_load(&call->field, packs, scalars, count);
        return;
    }
    scalar joined[CHUNK_SCALARS];
    memcpy(joined, scalars, before_end * sizeof(scalar));
    memcpy(joined + before_end, scalars_at(term->vector, term->offset),
           (count - before_end) * sizeof(scalar));
    packs_load(&call->field, packs, joined, count);
    explicit_bzero(joined, sizeof joined);
}

static void combine_part(void *argument, size_t index, unsigned worker)
{
    (void)worker;
    const combine_call *call = argument;
    const splug_combine_args *args = call->args;
    const pack_field *f = &call->field;
    pack_room rooms[2][CHUNK_PACKS];
    pack *sum = (pack *)rooms[0];
    pack *next = (pack *)rooms[1];
    const size_t end = MIN((index + 1) * SCALARS_PER_TASK, args->count);
    for (size_t first = index * SCALARS_PER_TASK; first < end; first += CHUNK_SCALARS) {
        const size_t count = MIN(end - first, CHUNK_SCALARS);
        const size_t packs = howmany(count, PACK_SCALARS);
        memset(sum, 0, sizeof rooms[0]);
        for (uint64_t t = 0; t < args->term_count; t++) {
            load_rotated(call, next, &args->terms[t], first, count);
            if (args->terms[t].coefficient) {
                pack_room factor;
                factor_of(f, (pack *)&factor, scalar_from_plain(f, args->terms[t].coefficient));
                f->kernels->scale(f->prime, next, next, (pack *)&factor, packs);
            }
            f->kernels->add(f->prime, sum, sum, next, packs);
        }
        packs_store(f, scalars_at(args->output, args->output_offset + first), sum, count);
    }
    explicit_bzero(rooms, sizeof rooms);
}

splug_status backend_combine(splug_lane *lane, const splug_combine_args *args, splug_error *error)
{
    (void)error;
    const uint64_t start = stage_begin(lane);
    combine_call call = {args, pack_field_of(context_of(lane), args->output->curve)};
    pool_run(context_of(lane)->pool, howmany(args->count, SCALARS_PER_TASK), combine_part, &call);
    stage_end(lane, "combine", start);
    return SPLUG_OK;
}

splug_status backend_elementwise(splug_lane *lane, const splug_elementwise_args *args,
                                 splug_error *error)
{
    (void)error;
    const uint64_t start = stage_begin(lane);
    const pack_field f = pack_field_of(context_of(lane), args->output->curve);
    const scalar given = args->factor ? scalar_from_plain(&f, args->factor) : f.one;
    const elementwise operations[] = {
        [SPLUG_EACH_ADD] = {.kernel = f.kernels->add},
        [SPLUG_EACH_SUBTRACT] = {.kernel = f.kernels->sub},
        [SPLUG_EACH_MULTIPLY] = {.kernel = f.kernels->mul, .factor = &f.radix},
        [SPLUG_EACH_SCALE] = {.factor = &given},
        [SPLUG_EACH_TO_MONTGOMERY] = {.factor = &f.to_montgomery},
        [SPLUG_EACH_FROM_MONTGOMERY] = {.factor = &f.from_montgomery},
    };
    elementwise e = operations[args->operation];
    e.r = scalars_at(args->output, args->output_offset);
    e.a = scalars_at(args->a, args->a_offset);
    e.b = args->b ? scalars_at(args->b, args->b_offset) : NULL;
    e.count = args->count;
    elementwise_run(context_of(lane), &f, &e);
    stage_end(lane, "elementwise", start);
    return SPLUG_OK;
}
