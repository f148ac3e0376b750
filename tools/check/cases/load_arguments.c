/* What bases_load, matrix_load and gather must refuse, and the structs that they must take. */
#include "tools/check/cases.h"
#include "tools/check/refusals.h"
#include "tools/harness/matrices.h"
#include "tools/harness/sums.h"

enum { SETS = 2, ROWS = 3, COLUMNS = 4 };

static splug_status call_load(scope *t, const void *args, const void *extra, splug_error *error)
{
    (void)extra;
    splug_bases *bases[SETS] = {0};
    const splug_status status =
        t->subject.table->bases_load(t->subject.context, args, bases, error);
    for (size_t i = 0; status == SPLUG_OK && i < SETS; i++)
        t->subject.table->bases_free(bases[i]);
    return status;
}

static splug_status call_sets(scope *t, const void *sets, const void *extra, splug_error *error)
{
    return call_load(t, &(splug_bases_args){sizeof(splug_bases_args), t->curve, 0, sets, SETS},
                     extra, error);
}

static void bases_arguments(scope *t)
{
    const known_bases bases = make_bases(t, SPLUG_G1, 2);
    splug_base_set set = {sizeof set, SPLUG_G1, 0, bases.points, 0, 0};
    const sample_call of_sets = {"bases_load", call_sets, &set, sizeof set, &set, NULL};
    expect_growth(t, &of_sets, offsetof(splug_base_set, count));
    set.count = bases.count;
    REFUSE_BAD(t, &of_sets, set, group, 0);
    REFUSE_UNKNOWN(t, &of_sets, set, group, UNKNOWN_VALUE);
    REFUSE_BAD(t, &of_sets, set, points, NULL);
    REFUSE_UNKNOWN(t, &of_sets, set, count, UINT64_MAX);

    splug_bases_args args = {sizeof args, t->curve, 0, &set, 1};
    const sample_call call = {"bases_load", call_load, &args, sizeof args, NULL, NULL};
    expect_growth(t, &call, sizeof args);
    REFUSE_UNKNOWN(t, &call, args, curve, UNKNOWN_VALUE);
    REFUSE_UNKNOWN(t, &call, args, flags, UNKNOWN_FLAG);
    REFUSE_BAD(t, &call, args, sets, NULL);
}

static splug_status call_matrix(scope *t, const void *args, const void *extra, splug_error *error)
{
    (void)extra;
    splug_matrix *matrix = NULL;
    const splug_status status =
        t->subject.table->matrix_load(t->subject.context, args, &matrix, error);
    if (status == SPLUG_OK)
        t->subject.table->matrix_free(matrix);
    return status;
}

static known_matrix small_matrix(scope *t)
{
    static const uint64_t lengths[ROWS] = {1, 0, 2};
    return make_matrix(t, lengths, ROWS, COLUMNS);
}

static void matrix_arguments(scope *t)
{
    static const uint64_t late[] = {1, 1, 1, 3}, falling[] = {0, 2, 1, 3}, past[] = {0, 1, 1, 4};
    static const uint32_t no_such_record[] = {0, 3, 1};
    const known_matrix m = small_matrix(t);
    splug_matrix_args args = packed_args(t, &m);
    const sample_call call = {"matrix_load", call_matrix, &args, sizeof args, NULL, NULL};
    expect_growth(t, &call, offsetof(splug_matrix_args, coefficient_stride));
    REFUSE_UNKNOWN(t, &call, args, curve, UNKNOWN_VALUE);
    REFUSE_UNKNOWN(t, &call, args, flags, UNKNOWN_FLAG);
    REFUSE_UNKNOWN(t, &call, args, row_count, UINT64_MAX);
    REFUSE_BAD(t, &call, args, row_starts, NULL);
    REFUSE_BAD(t, &call, args, row_starts, late);
    REFUSE_BAD(t, &call, args, row_starts, falling);
    REFUSE_BAD(t, &call, args, row_starts, past);
    REFUSE_BAD(t, &call, args, order, no_such_record);
    REFUSE_BAD(t, &call, args, columns, NULL);
    REFUSE_BAD(t, &call, args, coefficients, NULL);
    REFUSE_UNKNOWN(t, &call, args, form, UNKNOWN_VALUE);
    REFUSE_UNKNOWN(t, &call, args, reserved, 1);
}

LANE_INVOKER(call_gather, gather)

static void gather_arguments(scope *t)
{
    const instance *s = &t->subject, other = open_context(t, s->table, &t->init);
    const known_matrix m = small_matrix(t);
    const splug_matrix_args load = packed_args(t, &m);
    splug_gather_args args = {sizeof args, load_matrix(t, s, &load),
                              new_vector(t, s, SPLUG_SCALARS, COLUMNS),
                              new_vector(t, s, SPLUG_SCALARS, ROWS)};
    const sample_call call = {"gather", call_gather, &args, sizeof args, NULL, NULL};
    expect_growth(t, &call, sizeof args);
    REFUSE_BAD(t, &call, args, matrix, NULL);
    REFUSE_BAD(t, &call, args, matrix, load_matrix(t, &other, &load));
    REFUSE_BAD(t, &call, args, input, new_vector(t, s, SPLUG_SCALARS, COLUMNS - 1));
    REFUSE_BAD(t, &call, args, input, other_curve_vector(t, COLUMNS));
    REFUSE_BAD(t, &call, args, output, new_vector(t, s, SPLUG_SCALARS, ROWS - 1));
    REFUSE_BAD(t, &call, args, output, (splug_vector *)args.input);
}

const check_case load_argument_cases[] = {
    {"bases_load", "arguments", bases_arguments, 0},
    {"matrix_load", "arguments", matrix_arguments, 0},
    {"gather", "arguments", gather_arguments, 0},
    {0},
};
