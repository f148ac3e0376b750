/* The combinations and elementwise operations of the extension "poly", against the reference. */
#include "tools/check/cases.h"
#include "tools/check/poly_steps.h"

typedef struct combination {
    splug_combine_args args;
    splug_rotated_term terms[MAX_PARTS];
} combination;

static void combine_step(scope *t, const instance *s, splug_vector *const *vectors, const void *how)
{
    combination c = *(const combination *)how;
    for (uint64_t i = 0; i < c.args.term_count; i++)
        c.terms[i].vector = vectors[i % 2];
    c.args.terms = c.terms;
    c.args.output = vectors[0];
    CALL(t, poly_of(t, s), combine, s->lane, &c.args);
}

static void rotations(scope *t)
{
    const uint64_t counts[] = {0, 1, 2, 7, 64, t->quick ? 101 : 5003};
    const uint64_t term_counts[] = {0, 1, 3, MAX_PARTS};
    const scalar coefficients[] = {any_scalar(t), fr_of(0), fr_of(1), fr_neg(&t->m, fr_of(1))};
    for (size_t k = 0; k < COUNT_OF(counts) * COUNT_OF(term_counts); k++) {
        const uint64_t count = counts[k / COUNT_OF(term_counts)];
        const int64_t n = (int64_t)count;
        const int64_t turns[] = {0, 1, -1, n, -n - 1, n / 2, INT64_MAX, INT64_MIN};
        combination c = {.args = {.size = sizeof c.args,
                                  .term_count = term_counts[k % COUNT_OF(term_counts)],
                                  .output_offset = count + MARGIN,
                                  .count = count}};
        for (uint64_t i = 0; i < c.args.term_count; i++) {
            const uint64_t pick = i % 2 ? random_below(t, COUNT_OF(coefficients) + 1) : 0;
            c.terms[i] =
                (splug_rotated_term){sizeof *c.terms, NULL, random_below(t, MARGIN + 1),
                                     pick < COUNT_OF(coefficients) ? &coefficients[pick] : NULL,
                                     turns[(i + k) % COUNT_OF(turns)]};
        }
        scope_step(t, "%" PRIu64 " terms of %" PRIu64, c.args.term_count, count);
        compare_step(t, combine_step, &c, 2 * (count + MARGIN));
    }
}

static void elementwise_step(scope *t, const instance *s, splug_vector *const *vectors,
                             const void *how)
{
    splug_elementwise_args args = *(const splug_elementwise_args *)how;
    args.a = vectors[0];
    args.b = args.operation <= SPLUG_EACH_MULTIPLY ? vectors[args.b_offset != args.a_offset] : NULL;
    args.output = vectors[args.output_offset == MARGIN];
    CALL(t, poly_of(t, s), elementwise, s->lane, &args);
}

/* The output is a, or b, or apart; the operands are sometimes one range. */
static void operations(scope *t)
{
    const scalar factor = any_scalar(t);
    for (uint32_t operation = SPLUG_EACH_ADD; operation <= SPLUG_EACH_FROM_MONTGOMERY;
         operation++) {
        for (unsigned place = 0; place < 4; place++) {
            const uint64_t count = place == 1 ? 1 : 1 + random_below(t, t->quick ? 150 : 9000);
            const uint64_t output_offsets[] = {1, MARGIN, count + MARGIN, 1};
            const splug_elementwise_args args = {
                .size = sizeof args,
                .a_offset = 1,
                .b_offset = place == 3 ? 1 : MARGIN,
                .output_offset = output_offsets[(place + operation) % 4],
                .count = count,
                .factor = operation == SPLUG_EACH_SCALE ? &factor : NULL,
                .operation = operation};
            scope_step(t, "operation %" PRIu32 " on %" PRIu64, operation, count);
            compare_step(t, elementwise_step, &args, 2 * (count + MARGIN));
        }
    }
}

const check_case pointwise_cases[] = {
    {"combine", "rotations", rotations, EACH_CURVE | SAMPLE},
    {"elementwise", "operations", operations, EACH_CURVE | SAMPLE},
    {0},
};
