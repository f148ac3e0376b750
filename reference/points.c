/* The extension "points", one point at a time and straight from its definitions. */
#include "plugin/common/points.h"

#include "reference/domain.h"
#include "reference/point.h"

splug_status backend_points_check(splug_lane *lane, const splug_points_check_args *args,
                                  splug_error *error)
{
    const uint64_t start = stage_begin(lane);
    reference_progress p = {args->progress, args->progress_user, 0, args->count};
    for (uint64_t i = 0; i < args->count; i++) {
        if (!point_is_valid(group_of(args->curve, args->group), args->input, i))
            return FAIL_INPUT_POINT(error, i);
        TRY(advance(&p, 1, error));
    }
    stage_end(lane, "check_points", start);
    return SPLUG_OK;
}

static __attribute__((noinline)) splug_status
multiply_points(const splug_points_multiply_args *args, splug_error *error)
{
    const group *g = group_of(args->curve, args->group);
    const field *fr = scalar_field(args->curve);
    reference_progress p = {args->progress, args->progress_user, 0, args->count};
    const element ratio = lone_scalar(fr, args->ratio);
    element factor = multiply(fr, lone_scalar(fr, args->factor),
                              power(fr, ratio, element_of(args->first_exponent).c0));
    for (uint64_t i = 0; i < args->count; i++, factor = multiply(fr, factor, ratio)) {
        if (args->flags & SPLUG_POINTS_CHECK_INPUT && !point_is_valid(g, args->input, i))
            return FAIL_INPUT_POINT(error, i);
        element k = factor;
        if (args->scalars) {
            const char *scalar = (const char *)args->scalars + i * SPLUG_SCALAR_BYTES;
            if (!is_reduced(fr, scalar))
                return FAIL_MULTIPLIER(error, i);
            k = multiply(fr, k, decode(fr, scalar, args->form));
        }
        point_set(g, args->output, i, point_multiply(g, point_get(g, args->input, i), k.c0));
        TRY(advance(&p, 1, error));
    }
    return SPLUG_OK;
}

splug_status backend_points_multiply(splug_lane *lane, const splug_points_multiply_args *args,
                                     splug_error *error)
{
    const uint64_t start = stage_begin(lane);
    const splug_status status = multiply_points(args, error);
    wipe_stack();
    if (status == SPLUG_OK)
        stage_end(lane, "multiply_points", start);
    return status;
}

/* Adds entry k of term `item` to the sum. */
static splug_status add_entry(const splug_points_product_args *args, uint64_t item, uint64_t k,
                              point *sum, splug_error *error)
{
    const group *g = group_of(args->curve, args->group);
    const field *fr = scalar_field(args->curve);
    const splug_points_term *term = &args->terms[item];
    const uint64_t column = term->columns ? term->columns[k] : k;
    if (column >= term->column_count)
        return FAIL_ENTRY_COLUMN(error, item, k);
    element coefficient = ONE;
    if (term->coefficients) {
        const uint64_t number = term->coefficient_indices ? term->coefficient_indices[k] : k;
        if (number >= term->coefficient_count)
            return FAIL_ENTRY_INDEX(error, item, k);
        const char *bytes = (const char *)term->coefficients + number * term->coefficient_stride;
        if (!is_reduced(fr, bytes))
            return FAIL_ENTRY_COEFFICIENT(error, item, k);
        coefficient = decode(fr, bytes, SPLUG_PLAIN);
    }
    /* c P is also -((r - c) P), and the shorter factor is much faster for c = -1. */
    const element opposite = negate(fr, coefficient);
    const bool flip = bit_length(opposite.c0) < bit_length(coefficient.c0);
    const point p =
        point_multiply(g, point_get(g, term->input, column), flip ? opposite.c0 : coefficient.c0);
    const bool subtracted = term->flags & SPLUG_POINTS_SUBTRACT;
    *sum = flip != subtracted ? point_subtract(g, *sum, p) : point_add(g, *sum, p);
    return SPLUG_OK;
}

splug_status backend_points_product(splug_lane *lane, const splug_points_product_args *args,
                                    splug_error *error)
{
    const uint64_t start = stage_begin(lane);
    const group *g = group_of(args->curve, args->group);
    reference_progress p = {args->progress, args->progress_user, 0, args->row_count};
    for (uint64_t row = 0; row < args->row_count; row++) {
        point sum = args->addend ? point_get(g, args->addend, row) : POINT_AT_INFINITY;
        for (uint64_t item = 0; item < args->term_count; item++) {
            const splug_points_term *term = &args->terms[item];
            for (uint64_t k = term_row_start(term, row); k < term_row_start(term, row + 1); k++) {
                TRY(add_entry(args, item, k, &sum, error));
                TRY(advance(&p, 0, error));
            }
        }
        point_set(g, args->output, row, sum);
        TRY(advance(&p, 1, error));
    }
    stage_end(lane, "point_product", start);
    return SPLUG_OK;
}
