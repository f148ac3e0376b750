/* What the extensions must refuse, and the lengths of struct that they must take. */
#include "tools/check/cases.h"
#include "tools/check/poly_steps.h"
#include "tools/check/refusals.h"

enum { LOG2_N = 2, N = 1 << LOG2_N, KYBER_MODULUS = 3329 };

INVOKER(call_ntt, splug_poly_table, extra, ntt)
INVOKER(call_polymul, splug_poly_table, extra, polymul)
INVOKER(call_combine, splug_poly_table, extra, combine)
INVOKER(call_elementwise, splug_poly_table, extra, elementwise)
INVOKER(call_transform, splug_word_ntt_table, extra, transform)
INVOKER(call_multiply, splug_word_ntt_table, extra, multiply)

static void ntt_arguments(scope *t)
{
    splug_vector *vector = new_vector(t, &t->subject, SPLUG_SCALARS, 2 * N);
    const scalar zero = fr_of(0), one = fr_of(1);
    splug_ntt_args args = {
        .size = sizeof args, .input = vector, .output = vector, .batch = 1, .log2_size = LOG2_N};
    const sample_call call = {"ntt", call_ntt, &args, sizeof args, NULL, poly_of(t, &t->subject)};
    expect_growth(t, &call, offsetof(splug_ntt_args, input_order));
    REFUSE_BAD(t, &call, args, input, other_curve_vector(t, N));
    REFUSE_BAD(t, &call, args, input_offset, N + 1);
    REFUSE_BAD(t, &call, args, output_offset, 1);
    REFUSE_BAD(t, &call, args, batch, 3);
    REFUSE_BAD(t, &call, args, batch, UINT64_C(1) << (64 - LOG2_N));
    REFUSE_BAD(t, &call, args, root, &one);
    REFUSE_BAD(t, &call, args, shift, &zero);
    REFUSE_UNKNOWN(t, &call, args, direction, UNKNOWN_VALUE);
    REFUSE_UNKNOWN(t, &call, args, input_order, UNKNOWN_VALUE);
    REFUSE_UNKNOWN(t, &call, args, output_order, UNKNOWN_VALUE);
}

static splug_status call_factors(scope *t, const void *factors, const void *args,
                                 splug_error *error)
{
    splug_polymul_args changed = *(const splug_polymul_args *)args;
    changed.factors = factors;
    changed.factor_count = 2;
    return call_polymul(t, &changed, poly_of(t, &t->subject), error);
}

static void polymul_arguments(scope *t)
{
    splug_vector *vector = new_vector(t, &t->subject, SPLUG_SCALARS, 2 * N);
    splug_polymul_args args = {.size = sizeof args, .output = vector, .log2_size = LOG2_N};
    const sample_call call = {"polymul",   call_polymul, &args,
                              sizeof args, NULL,         poly_of(t, &t->subject)};
    expect_growth(t, &call, sizeof args);
    REFUSE_BAD(t, &call, args, factor_count, 1);
    REFUSE_BAD(t, &call, args, output_offset, N + 1);
    REFUSE_UNKNOWN(t, &call, args, output_basis, UNKNOWN_VALUE);

    splug_factor factor = {sizeof factor, vector, 0, N - 1, SPLUG_COEFFICIENTS, 0};
    const sample_call of_factors = {"polymul",     call_factors, &factor,
                                    sizeof factor, &factor,      &args};
    expect_growth(t, &of_factors, offsetof(splug_factor, basis));
    REFUSE_BAD(t, &of_factors, factor, vector, NULL);
    REFUSE_BAD(t, &of_factors, factor, offset, 2 * N);
    REFUSE_BAD(t, &of_factors, factor, count, N + 1);
    REFUSE_BAD(t, &of_factors, factor, basis, SPLUG_EVALUATIONS);
    REFUSE_UNKNOWN(t, &of_factors, factor, flags, UNKNOWN_FLAG);
}

static splug_status call_terms(scope *t, const void *terms, const void *output, splug_error *error)
{
    const splug_combine_args args = {sizeof args, terms, 2, (splug_vector *)output, N, N};
    return call_combine(t, &args, poly_of(t, &t->subject), error);
}

static void combine_arguments(scope *t)
{
    const splug_vector *vector = new_vector(t, &t->subject, SPLUG_SCALARS, 2 * N);
    splug_rotated_term term = {.size = sizeof term, .vector = vector};
    const sample_call call = {"combine", call_terms, &term, sizeof term, &term, vector};
    expect_growth(t, &call, offsetof(splug_rotated_term, offset));
    REFUSE_BAD(t, &call, term, vector, other_curve_vector(t, N));
    REFUSE_BAD(t, &call, term, offset, 1);
    REFUSE_BAD(t, &call, term, offset, UINT64_MAX);
    REFUSE_BAD(t, &call, term, coefficient, t->m.curve->fr.prime.modulus);
}

static void elementwise_arguments(scope *t)
{
    splug_vector *vector = new_vector(t, &t->subject, SPLUG_SCALARS, 2 * N);
    splug_elementwise_args args = {sizeof args, vector, 0,    vector,         N, vector,
                                   0,           N,      NULL, SPLUG_EACH_ADD, 0};
    const sample_call call = {"elementwise", call_elementwise,       &args, sizeof args,
                              NULL,          poly_of(t, &t->subject)};
    expect_growth(t, &call, sizeof args);
    REFUSE_BAD(t, &call, args, a_offset, 1);
    REFUSE_BAD(t, &call, args, b, NULL);
    REFUSE_BAD(t, &call, args, count, N + 1);
    REFUSE_BAD(t, &call, args, operation, SPLUG_EACH_SCALE);
    REFUSE_UNKNOWN(t, &call, args, operation, UNKNOWN_VALUE);
    REFUSE_UNKNOWN(t, &call, args, flags, UNKNOWN_FLAG);
}

static splug_status call_describe(scope *t, const void *args, const void *table, splug_error *error)
{
    (void)t;
    splug_word_plan_info info = {.size = sizeof info};
    return ((const splug_word_ntt_table *)table)->plan_describe(args, &info, error);
}

static splug_status call_create(scope *t, const void *args, const void *table, splug_error *error)
{
    const splug_word_ntt_table *words = table;
    splug_word_plan *plan = NULL;
    const splug_status status = words->plan_create(t->subject.context, args, &plan, error);
    if (status == SPLUG_OK)
        words->plan_free(plan);
    return status;
}

/* 3215031751 and 3825123056546413051 are strong pseudoprimes to the first four and nine primes. */
static void refuse_plans(scope *t, const sample_call *call, splug_word_plan_args args)
{
    REFUSE_BAD(t, call, args, modulus, 17 * 257);
    REFUSE_BAD(t, call, args, modulus, 65537);
    REFUSE_BAD(t, call, args, root, 1);
    REFUSE_BAD(t, call, args, log2_size, 9);
    REFUSE_BAD(t, call, args, type, SPLUG_SCALARS);
    REFUSE_UNKNOWN(t, call, args, wrap, UNKNOWN_VALUE);
    REFUSE_UNKNOWN(t, call, args, order, UNKNOWN_VALUE);
    args.log2_size = 8;
    REFUSE_BAD(t, call, args, wrap, SPLUG_NEGACYCLIC);
    args.type = SPLUG_WORDS_64;
    args.log2_size = 0;
    const uint64_t no_odd_primes[] = {0, 1, 2, 3328, 3215031751, 3825123056546413051, UINT64_MAX};
    for (size_t i = 0; i < COUNT_OF(no_odd_primes); i++)
        REFUSE_BAD(t, call, args, modulus, no_odd_primes[i]);
}

static void word_calls(scope *t, const void *table, const splug_word_plan *plan)
{
    splug_vector *vector = new_vector(t, &t->subject, SPLUG_WORDS_16, 2 * N);
    splug_vector *wider = new_vector(t, &t->subject, SPLUG_WORDS_32, 2 * N);
    splug_word_transform_args args = {sizeof args, plan, vector, 0, 2, SPLUG_FORWARD, 0};
    const sample_call call = {"transform", call_transform, &args, sizeof args, NULL, table};
    expect_growth(t, &call, offsetof(splug_word_transform_args, direction));
    REFUSE_BAD(t, &call, args, plan, NULL);
    REFUSE_BAD(t, &call, args, vector, wider);
    REFUSE_BAD(t, &call, args, offset, 1);
    REFUSE_BAD(t, &call, args, batch, UINT64_C(1) << (64 - LOG2_N));
    REFUSE_UNKNOWN(t, &call, args, direction, UNKNOWN_VALUE);
    REFUSE_UNKNOWN(t, &call, args, flags, UNKNOWN_FLAG);

    splug_word_multiply_args product = {sizeof product, plan, vector, 0, vector, N, vector, 0, N};
    const sample_call multiply = {"multiply", call_multiply, &product, sizeof product, NULL, table};
    expect_growth(t, &multiply, sizeof product);
    REFUSE_BAD(t, &multiply, product, b, wider);
    REFUSE_BAD(t, &multiply, product, b_offset, N + 1);
    REFUSE_BAD(t, &multiply, product, output_offset, 1);
}

static void word_arguments(scope *t)
{
    const void *table = need_extension(t, &t->subject, SPLUG_WORD_NTT_NAME, SPLUG_WORD_NTT_VERSION);
    const splug_word_plan_args args = {
        .size = sizeof args, .modulus = KYBER_MODULUS, .type = SPLUG_WORDS_16, .log2_size = LOG2_N};
    const sample_call calls[] = {{"plan_describe", call_describe, &args, sizeof args, NULL, table},
                                 {"plan_create", call_create, &args, sizeof args, NULL, table}};
    for (size_t i = 0; i < COUNT_OF(calls); i++) {
        expect_growth(t, &calls[i], offsetof(splug_word_plan_args, wrap));
        refuse_plans(t, &calls[i], args);
    }
    word_calls(t, table, new_word_plan(t, &t->subject, &args));
}

const check_case extension_argument_cases[] = {
    {"ntt", "arguments", ntt_arguments, 0},
    {"polymul", "arguments", polymul_arguments, 0},
    {"combine", "arguments", combine_arguments, 0},
    {"elementwise", "arguments", elementwise_arguments, 0},
    {"word_ntt", "arguments", word_arguments, 0},
    {0},
};
