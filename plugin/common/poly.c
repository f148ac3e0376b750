/* The table of the extension "poly". It checks the arguments and calls the backend. */
#include "plugin/common/poly.h"

#include "plugin/common/arithmetic.h"
#include "plugin/common/checks.h"

#include <string.h>

/* Points a NULL root at the default one, kept in `spare`, and drops a shift of 1. */
static splug_status settle_domain(uint32_t curve, uint32_t log2_size, const void **root,
                                  const void **shift, unsigned char *spare, splug_error *error)
{
    static const unsigned char one[SPLUG_SCALAR_BYTES] = {1};
    if (*root)
        TRY(check_root(curve, *root, log2_size, SPLUG_NO_INDEX, error));
    else if (lone_scalar_default_root(curve, log2_size, spare))
        *root = spare;
    else
        return FAIL_FIELD(error, "log2_size", "the field has no root of order 2^%" PRIu32,
                          log2_size);
    if (*shift && memcmp(*shift, one, sizeof one) == 0)
        *shift = NULL;
    return *shift ? check_shift(curve, *shift, SPLUG_NO_INDEX, error) : SPLUG_OK;
}

static splug_status check_order(uint32_t order, const char *name, splug_error *error)
{
    return check_enum(order, SPLUG_NATURAL, SPLUG_BIT_REVERSED, name, SPLUG_NO_INDEX, error);
}

static splug_status ntt(splug_lane *lane, const splug_ntt_args *given, splug_error *error)
{
    ENSURE_ERROR(error);
    splug_ntt_args args;
    TRY(begin_call(lane, &args, sizeof args, given, error));
    TRY(check_enum(args.direction, SPLUG_FORWARD, SPLUG_INVERSE, "direction", SPLUG_NO_INDEX,
                   error));
    TRY(check_order(args.input_order, "input_order", error));
    TRY(check_order(args.output_order, "output_order", error));
    TRY(check_log2_size(args.log2_size, SPLUG_NO_INDEX, error));
    const uint64_t count = batch_elements(args.batch, args.log2_size);
    const vector_range input = {"input", args.input, args.input_offset, count};
    const vector_range output = {"output", args.output, args.output_offset, count};
    TRY(check_scalars(lane, output, 0, SPLUG_NO_INDEX, error));
    const uint32_t curve = args.output->curve;
    TRY(check_scalars(lane, input, curve, SPLUG_NO_INDEX, error));
    TRY(check_same_or_apart(input, output, error));
    unsigned char root[SPLUG_SCALAR_BYTES];
    TRY(settle_domain(curve, args.log2_size, &args.root, &args.shift, root, error));
    return count ? backend_ntt(lane, &args, error) : SPLUG_OK;
}

static splug_status check_factor(const splug_lane *lane, const splug_polymul_args *args, uint64_t i,
                                 splug_error *error)
{
    const splug_factor *factor = &args->factors[i];
    TRY(check_flags(factor->flags, 0, i, error));
    TRY(check_enum(factor->basis, SPLUG_COEFFICIENTS, SPLUG_EVALUATIONS, "basis", i, error));
    const uint64_t n = UINT64_C(1) << args->log2_size;
    if (factor->count > n || (factor->basis == SPLUG_EVALUATIONS && factor->count != n))
        return FAIL_ARGUMENT(error, "count", i, SPLUG_NO_INDEX,
                             "a factor of %" PRIu64 " scalars does not fit a domain of %" PRIu64,
                             factor->count, n);
    const vector_range range = {"vector", factor->vector, factor->offset, factor->count};
    return check_scalars(lane, range, args->output->curve, i, error);
}

static splug_status polymul_in(splug_lane *lane, const splug_polymul_args *given,
                               call_memory *memory, splug_error *error)
{
    splug_polymul_args args;
    TRY(begin_call(lane, &args, sizeof args, given, error));
    TRY(check_enum(args.output_basis, SPLUG_COEFFICIENTS, SPLUG_EVALUATIONS, "output_basis",
                   SPLUG_NO_INDEX, error));
    TRY(check_log2_size(args.log2_size, SPLUG_NO_INDEX, error));
    const uint64_t n = UINT64_C(1) << args.log2_size;
    const vector_range output = {"output", args.output, args.output_offset, n};
    TRY(check_scalars(lane, output, 0, SPLUG_NO_INDEX, error));
    void *factors;
    TRY(widen_array(&factors, sizeof *args.factors, args.factors, args.factor_count, "factors",
                    memory, error));
    args.factors = factors;
    for (uint64_t i = 0; i < args.factor_count; i++)
        TRY(check_factor(lane, &args, i, error));
    unsigned char root[SPLUG_SCALAR_BYTES];
    TRY(settle_domain(args.output->curve, args.log2_size, &args.root, &args.shift, root, error));
    return backend_polymul(lane, &args, error);
}

static splug_status polymul(splug_lane *lane, const splug_polymul_args *given, splug_error *error)
{
    ENSURE_ERROR(error);
    call_memory memory;
    call_memory_init(&memory);
    const splug_status status = polymul_in(lane, given, &memory, error);
    call_memory_release(&memory);
    return status;
}

static splug_status settle_term(const splug_lane *lane, splug_rotated_term *term, uint64_t i,
                                vector_range output, splug_error *error)
{
    const uint32_t curve = output.vector->curve;
    const vector_range range = {"vector", term->vector, term->offset, output.count};
    TRY(check_scalars(lane, range, curve, i, error));
    TRY(check_apart(range, output, i, error));
    if (term->coefficient)
        TRY(check_lone_scalar(curve, term->coefficient, "coefficient", i, error));
    const int64_t count = (int64_t)output.count;
    if (count > 0)
        term->rotation = (term->rotation % count + count) % count;
    return SPLUG_OK;
}

static splug_status combine_in(splug_lane *lane, const splug_combine_args *given,
                               call_memory *memory, splug_error *error)
{
    splug_combine_args args;
    TRY(begin_call(lane, &args, sizeof args, given, error));
    const vector_range output = {"output", args.output, args.output_offset, args.count};
    TRY(check_scalars(lane, output, 0, SPLUG_NO_INDEX, error));
    void *wide;
    TRY(widen_array(&wide, sizeof *args.terms, args.terms, args.term_count, "terms", memory,
                    error));
    splug_rotated_term *terms = wide;
    for (uint64_t i = 0; i < args.term_count; i++)
        TRY(settle_term(lane, &terms[i], i, output, error));
    args.terms = terms;
    return args.count ? backend_combine(lane, &args, error) : SPLUG_OK;
}

static splug_status combine(splug_lane *lane, const splug_combine_args *given, splug_error *error)
{
    ENSURE_ERROR(error);
    call_memory memory;
    call_memory_init(&memory);
    const splug_status status = combine_in(lane, given, &memory, error);
    call_memory_release(&memory);
    return status;
}

static splug_status check_operand(const splug_lane *lane, vector_range operand, vector_range output,
                                  splug_error *error)
{
    TRY(check_scalars(lane, operand, output.vector->curve, SPLUG_NO_INDEX, error));
    return check_same_or_apart(operand, output, error);
}

static splug_status elementwise(splug_lane *lane, const splug_elementwise_args *given,
                                splug_error *error)
{
    ENSURE_ERROR(error);
    splug_elementwise_args args;
    TRY(begin_call(lane, &args, sizeof args, given, error));
    TRY(check_flags(args.flags, 0, SPLUG_NO_INDEX, error));
    TRY(check_enum(args.operation, SPLUG_EACH_ADD, SPLUG_EACH_FROM_MONTGOMERY, "operation",
                   SPLUG_NO_INDEX, error));
    const vector_range output = {"output", args.output, args.output_offset, args.count};
    const vector_range a = {"a", args.a, args.a_offset, args.count};
    const vector_range b = {"b", args.b, args.b_offset, args.count};
    TRY(check_scalars(lane, output, 0, SPLUG_NO_INDEX, error));
    TRY(check_operand(lane, a, output, error));
    if (args.operation <= SPLUG_EACH_MULTIPLY)
        TRY(check_operand(lane, b, output, error));
    else
        args.b = NULL;
    if (args.operation == SPLUG_EACH_SCALE)
        TRY(check_lone_scalar(args.output->curve, args.factor, "factor", SPLUG_NO_INDEX, error));
    else
        args.factor = NULL;
    return args.count ? backend_elementwise(lane, &args, error) : SPLUG_OK;
}

const splug_poly_table poly_table = {sizeof poly_table, ntt, polymul, combine, elementwise};
