#include "tools/harness/point_arrays.h"

#include "tools/harness/transforms.h"

#include <string.h>

const splug_points_table *points_of(scope *t)
{
    return need_extension(t, &t->subject, SPLUG_POINTS_NAME, SPLUG_POINTS_VERSION);
}

/* A copy at any alignment, or NULL for NULL. */
static const void *lone_copy(scope *t, const void *value)
{
    return value ? scope_buffer(t, value, sizeof(scalar)) : NULL;
}

known_multiples make_multiples(scope *t, const scalar *logs, splug_points_multiply_args args)
{
    const scalar factor = args.factor ? *(const scalar *)args.factor : fr_of(1);
    const scalar ratio = args.ratio ? *(const scalar *)args.ratio : fr_of(1);
    scalar *products = scope_alloc(t, args.count, sizeof *products);
    fr_powers(&t->m, products, args.count,
              fr_mul(&t->m, factor, fr_pow(&t->m, ratio, args.first_exponent)), ratio);
    fr_products(&t->m, products, products, logs, args.count);
    if (args.scalars) {
        const scalar *plain = args.scalars;
        fr_products(&t->m, products, products, plain, args.count);
        uint8_t *given = scope_buffer(t, plain, args.count * sizeof *plain);
        for (uint64_t i = 0; args.form == SPLUG_MONTGOMERY && i < args.count; i++)
            memcpy(given + i * sizeof *plain, fr_montgomery(&t->m, plain[i]).limb, sizeof *plain);
        args.scalars = given;
    }
    args.size = sizeof args;
    args.curve = t->curve;
    args.group = t->group;
    args.factor = lone_copy(t, args.factor);
    args.ratio = lone_copy(t, args.ratio);
    args.input = points_with_logs(t, logs, args.count);
    args.output = scope_buffer(t, NULL, args.count * t->point_bytes);
    const known_multiples call = {args, points_with_logs(t, products, args.count)};
    scope_release(t, products);
    return call;
}

known_multiples make_contribution(scope *t, uint64_t count)
{
    const scalar *secrets = make_scalars(t, 2, SHAPE_DENSE);
    return make_multiples(t, make_scalars(t, count, SHAPE_DENSE),
                          (splug_points_multiply_args){.count = count,
                                                       .factor = &secrets[0],
                                                       .ratio = &secrets[1],
                                                       .flags = SPLUG_POINTS_CHECK_INPUT});
}

void expect_multiples(scope *t, const instance *s, const known_multiples *call)
{
    progress_log w = new_watcher(false);
    splug_points_multiply_args args = call->args;
    args.progress = random_below(t, 2) ? watch_progress : NULL;
    args.progress_user = &w;
    CALL(t, points_of(t), multiply, s->lane, &args);
    if (args.progress)
        expect_watched(t, &w);
    expect_elements(t, "the multiples", args.output, call->wanted, args.count, t->point_bytes);
}

known_product begin_product(scope *t, uint64_t row_count, const scalar *addend_logs)
{
    known_product p = {.terms = scope_alloc(t, MAX_PRODUCT_TERMS, sizeof *p.terms),
                       .logs = scope_alloc(t, row_count, sizeof *p.logs)};
    p.args =
        (splug_points_product_args){.size = sizeof p.args,
                                    .curve = t->curve,
                                    .group = t->group,
                                    .terms = p.terms,
                                    .output = scope_buffer(t, NULL, row_count * t->point_bytes),
                                    .row_count = row_count};
    if (addend_logs) {
        memcpy(p.logs, addend_logs, row_count * sizeof *p.logs);
        p.args.addend = points_with_logs(t, addend_logs, row_count);
    }
    return p;
}

void add_term(scope *t, known_product *p, splug_points_term term, const scalar *logs)
{
    const scalar *coefficients = term.coefficients;
    for (uint64_t row = 0; row < p->args.row_count; row++) {
        const uint64_t end = term.row_starts ? term.row_starts[row + 1] : row + 1;
        for (uint64_t k = term.row_starts ? term.row_starts[row] : row; k < end; k++) {
            scalar log = logs[term.columns ? term.columns[k] : k];
            if (coefficients)
                log = fr_mul(
                    &t->m, log,
                    coefficients[term.coefficient_indices ? term.coefficient_indices[k] : k]);
            p->logs[row] =
                (term.flags & SPLUG_POINTS_SUBTRACT ? fr_sub : fr_add)(&t->m, p->logs[row], log);
        }
    }
    if (coefficients) {
        const size_t stride = term.coefficient_stride ? term.coefficient_stride : sizeof(scalar);
        uint8_t *given = scope_buffer(t, NULL, term.coefficient_count * stride);
        for (uint64_t j = 0; j < term.coefficient_count; j++)
            memcpy(given + j * stride, &coefficients[j], sizeof(scalar));
        term.coefficients = given;
    }
    term.size = sizeof term;
    term.input = points_with_logs(t, logs, term.column_count);
    p->terms[p->args.term_count++] = term;
}

splug_points_term random_term(scope *t, const uint64_t *lengths, uint64_t row_count,
                              uint64_t column_count, const scalar *coefficients,
                              uint64_t coefficient_count)
{
    uint64_t *starts = scope_alloc(t, row_count + 1, sizeof *starts);
    for (uint64_t row = 0; row < row_count; row++)
        starts[row + 1] = starts[row] + lengths[row];
    uint32_t *columns = scope_alloc(t, starts[row_count], sizeof *columns);
    uint32_t *indices = scope_alloc(t, starts[row_count], sizeof *indices);
    for (uint64_t k = 0; k < starts[row_count]; k++) {
        columns[k] = (uint32_t)random_below(t, column_count);
        indices[k] = (uint32_t)random_below(t, coefficient_count);
    }
    return (splug_points_term){.column_count = column_count,
                               .row_starts = starts,
                               .columns = columns,
                               .coefficient_indices = indices,
                               .coefficients = coefficients,
                               .coefficient_count = coefficient_count};
}

splug_points_term setup_term(scope *t, uint64_t row_count, uint64_t column_count, shape kind)
{
    enum { DISTINCT = 1024 };
    scalar *coefficients = make_scalars(t, DISTINCT, kind);
    for (unsigned j = 0; kind == SHAPE_SMALL && j < DISTINCT; j++) {
        if (j % 8 < 5)
            coefficients[j] = j % 2 ? fr_of(1) : fr_neg(&t->m, fr_of(1));
        else if (j % 8 == 5)
            coefficients[j] = fr_of(UINT64_C(2) << random_below(t, 35));
        else if (j % 8 == 6)
            coefficients[j] = any_scalar(t);
    }
    uint64_t *lengths = scope_alloc(t, row_count, sizeof *lengths);
    for (uint64_t row = 0; row < row_count; row++)
        lengths[row] = row == 0 ? row_count : random_below(t, 5);
    return random_term(t, lengths, row_count, column_count, coefficients, DISTINCT);
}

void expect_product(scope *t, const instance *s, const known_product *p)
{
    progress_log w = new_watcher(false);
    splug_points_product_args args = p->args;
    args.progress = random_below(t, 2) ? watch_progress : NULL;
    args.progress_user = &w;
    CALL(t, points_of(t), product, s->lane, &args);
    if (args.progress)
        expect_watched(t, &w);
    const void *wanted = points_with_logs(t, p->logs, args.row_count);
    expect_elements(t, "the product", args.output, wanted, args.row_count, t->point_bytes);
    scope_release(t, wanted);
}
