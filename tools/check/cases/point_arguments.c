/* What the extension "points" must refuse, and the lengths of struct that it must take. */
#include "tools/check/cases.h"
#include "tools/check/refusals.h"
#include "tools/harness/point_arrays.h"

enum { N = 2 };

#define TOO_MANY (UINT64_C(1) << 62)

INVOKER(call_check, splug_points_table, extra, check)
INVOKER(call_multiply, splug_points_table, extra, multiply)
INVOKER(call_product, splug_points_table, extra, product)

static void check_arguments(scope *t)
{
    splug_points_check_args args = {.size = sizeof args,
                                    .curve = t->curve,
                                    .group = t->group,
                                    .input = scope_alloc(t, N, t->point_bytes),
                                    .count = N};
    const sample_call call = {"check", call_check, &args, sizeof args, NULL, points_of(t)};
    expect_growth(t, &call, offsetof(splug_points_check_args, flags));
    REFUSE_BAD(t, &call, args, curve, 0);
    REFUSE_BAD(t, &call, args, group, 0);
    REFUSE_BAD(t, &call, args, input, NULL);
    REFUSE_UNKNOWN(t, &call, args, curve, UNKNOWN_VALUE);
    REFUSE_UNKNOWN(t, &call, args, group, UNKNOWN_VALUE);
    REFUSE_UNKNOWN(t, &call, args, count, TOO_MANY);
    REFUSE_UNKNOWN(t, &call, args, flags, UNKNOWN_FLAG);
}

static void multiply_arguments(scope *t)
{
    uint8_t *points = scope_alloc(t, 2 * N, t->point_bytes), *output = points + N * t->point_bytes;
    const void *r = t->m.curve->fr.prime.modulus;
    splug_points_multiply_args args = {.size = sizeof args,
                                       .curve = t->curve,
                                       .group = t->group,
                                       .input = points,
                                       .output = output,
                                       .count = N};
    const sample_call call = {"multiply", call_multiply, &args, sizeof args, NULL, points_of(t)};
    expect_growth(t, &call, offsetof(splug_points_multiply_args, factor));
    REFUSE_BAD(t, &call, args, curve, 0);
    REFUSE_BAD(t, &call, args, input, NULL);
    REFUSE_BAD(t, &call, args, output, NULL);
    REFUSE_BAD(t, &call, args, output, output - 1);
    REFUSE_BAD(t, &call, args, scalars, output);
    REFUSE_BAD(t, &call, args, factor, r);
    REFUSE_BAD(t, &call, args, ratio, r);
    REFUSE_BAD(t, &call, args, first_exponent, UINT64_MAX);
    REFUSE_UNKNOWN(t, &call, args, group, UNKNOWN_VALUE);
    REFUSE_UNKNOWN(t, &call, args, count, TOO_MANY);
    REFUSE_UNKNOWN(t, &call, args, form, UNKNOWN_VALUE);
    REFUSE_UNKNOWN(t, &call, args, flags, UNKNOWN_FLAG);
}

static splug_status call_terms(scope *t, const void *terms, const void *args, splug_error *error)
{
    splug_points_product_args changed = *(const splug_points_product_args *)args;
    changed.terms = terms;
    changed.term_count = 2;
    return call_product(t, &changed, points_of(t), error);
}

static void product_arguments(scope *t)
{
    uint8_t *points = scope_alloc(t, 2 * N, t->point_bytes);
    void *output = points + N * t->point_bytes;
    splug_points_product_args args = {.size = sizeof args,
                                      .curve = t->curve,
                                      .group = t->group,
                                      .output = output,
                                      .row_count = N};
    const sample_call call = {"product", call_product, &args, sizeof args, NULL, points_of(t)};
    expect_growth(t, &call, offsetof(splug_points_product_args, flags));
    REFUSE_BAD(t, &call, args, group, 0);
    REFUSE_BAD(t, &call, args, output, NULL);
    REFUSE_BAD(t, &call, args, addend, points + 1);
    REFUSE_BAD(t, &call, args, term_count, 1);
    REFUSE_UNKNOWN(t, &call, args, curve, UNKNOWN_VALUE);
    REFUSE_UNKNOWN(t, &call, args, row_count, TOO_MANY);
    REFUSE_UNKNOWN(t, &call, args, flags, UNKNOWN_FLAG);

    const uint64_t falling[N + 1] = {0, 2, 1}, endless[N + 1] = {0, 0, TOO_MANY};
    splug_points_term term = {
        .size = sizeof term, .input = points, .column_count = N, .coefficient_count = N};
    const sample_call terms = {"product", call_terms, &term, sizeof term, &term, &args};
    expect_growth(t, &terms, offsetof(splug_points_term, row_starts));
    REFUSE_BAD(t, &terms, term, input, NULL);
    REFUSE_BAD(t, &terms, term, input, output);
    REFUSE_BAD(t, &terms, term, row_starts, falling);
    REFUSE_BAD(t, &terms, term, columns, output);
    REFUSE_BAD(t, &terms, term, coefficients, output);
    REFUSE_BAD(t, &terms, term, coefficient_stride, UINT64_MAX);
    REFUSE_UNKNOWN(t, &terms, term, row_starts, endless);
    REFUSE_UNKNOWN(t, &terms, term, column_count, TOO_MANY);
    REFUSE_UNKNOWN(t, &terms, term, flags, UNKNOWN_FLAG);
}

const check_case point_argument_cases[] = {
    {"point_check", "arguments", check_arguments, 0},
    {"point_multiply", "arguments", multiply_arguments, 0},
    {"point_product", "arguments", product_arguments, 0},
    {0},
};
