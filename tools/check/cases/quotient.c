/* quotient, against the reference and by evaluation at a random point. */
#include "tools/check/cases.h"
#include "tools/harness/transforms.h"

enum { A, B, C, APART, TAIL = 3 };

typedef struct quotient_case {
    coset d;
    shape kind;
    bool with_c;
    unsigned output; /* A, B, C or APART. */
    bool differential;
} quotient_case;

/* The vectors are longer than the domain, and their tails must stay. */
static const splug_vector *run_on(scope *t, const instance *s, const quotient_case *q,
                                  scalar *const *values)
{
    const uint64_t n = UINT64_C(1) << q->d.log2_size;
    splug_vector *vectors[APART + 1] = {0};
    for (unsigned i = A; i <= APART; i++)
        if (values[i])
            vectors[i] = vector_of(t, s, values[i], n + TAIL);
    const splug_quotient_args args = {.size = sizeof args,
                                      .a = vectors[A],
                                      .b = vectors[B],
                                      .c = vectors[C],
                                      .output = vectors[q->output],
                                      .root = scope_buffer(t, &q->d.root, sizeof(scalar)),
                                      .shift = scope_buffer(t, &q->d.shift, sizeof(scalar)),
                                      .log2_size = q->d.log2_size};
    CALL(t, s->table, quotient, s->lane, &args);
    scope_release(t, args.root);
    scope_release(t, args.shift);
    for (unsigned i = A; i <= APART; i++) {
        scalar tail[TAIL];
        const splug_read_args read = {sizeof read, vectors[i], n, TAIL, tail, SPLUG_PLAIN, 0};
        if (vectors[i]) {
            CALL(t, s->table, read, s->lane, &read);
            expect_elements(t, "scalars past the domain", tail, values[i] + n, TAIL, sizeof *tail);
        }
    }
    return args.output;
}

static void check_one(scope *t, void *argument)
{
    const quotient_case *q = argument;
    const uint64_t n = UINT64_C(1) << q->d.log2_size;
    scope_step(t, "2^%" PRIu32 " %s scalars, %s c, output %u", q->d.log2_size, shape_names[q->kind],
               q->with_c ? "with" : "no", q->output);
    scalar *values[APART + 1] = {0};
    for (unsigned i = A; i <= APART; i++)
        if (i <= B || (i == C && q->with_c) || i == q->output)
            values[i] = make_scalars(t, n + TAIL, q->kind);
    const splug_vector *output = run_on(t, &t->subject, q, values);
    if (q->differential) {
        const splug_vector *wanted = run_on(t, &t->reference, q, values);
        expect_scalars(t, &t->subject, output, read_scalars(t, &t->reference, wanted, n), n);
    }
    if (!fr_equal(fr_pow(&t->m, q->d.shift, n), fr_of(1)))
        expect_quotient(t, &t->subject, output, values[A], values[B], values[C], &q->d);
}

static void sizes(scope *t)
{
    const uint32_t most = t->quick ? 12 : 17, most_differential = t->quick ? 7 : 11;
    for (uint32_t log2 = 0; log2 <= most; log2++)
        scope_nest(t, check_one,
                   &(quotient_case){quotient_coset(&t->m, log2), SHAPE_DENSE, false, A,
                                    log2 <= most_differential});
}

static void given_c(scope *t)
{
    const uint32_t log2s[] = {0, 1, 2, 6, t->quick ? 9 : 13};
    for (size_t i = 0; i < COUNT_OF(log2s); i++)
        scope_nest(
            t, check_one,
            &(quotient_case){any_coset(t, log2s[i]), SHAPE_DENSE, true, APART, log2s[i] < 9});
}

static void outputs(scope *t)
{
    const coset d = any_coset(t, t->quick ? 4 : 12);
    for (unsigned output = A; output <= APART; output++) {
        scope_nest(t, check_one, &(quotient_case){d, SHAPE_DENSE, true, output, t->quick});
        if (output != C)
            scope_nest(t, check_one, &(quotient_case){d, SHAPE_DENSE, false, output, t->quick});
    }
}

/* One size with several roots and shifts, so that a table kept from the last call would show. */
static void roots_and_shifts(scope *t)
{
    const uint32_t log2 = t->quick ? 5 : 11;
    const coset first = any_coset(t, log2), second = any_coset(t, log2);
    const coset domains[] = {first,
                             {log2, first.root, second.shift},
                             second,
                             {log2, first.root, fr_of(1)},
                             {log2, first.root, first.root},
                             {log2, first.root, fr_neg(&t->m, fr_of(1))},
                             first};
    for (size_t i = 0; i < COUNT_OF(domains); i++)
        scope_nest(t, check_one, &(quotient_case){domains[i], SHAPE_DENSE, i % 2, B, true});
}

static void scalar_shapes(scope *t)
{
    const coset d = quotient_coset(&t->m, t->quick ? 5 : 12);
    for (shape kind = 0; kind < SHAPE_COUNT; kind++)
        scope_nest(t, check_one, &(quotient_case){d, kind, kind % 2, A, t->quick});
}

static void large(scope *t)
{
    const uint32_t log2 = t->log2_size;
    scope_nest(t, check_one,
               &(quotient_case){quotient_coset(&t->m, log2), SHAPE_DENSE, false, A, false});
    scope_nest(t, check_one, &(quotient_case){any_coset(t, log2), SHAPE_LIMBS, true, C, false});
}

const check_case quotient_cases[] = {
    {"quotient", "sizes", sizes, EACH_CURVE},
    {"quotient", "given_c", given_c, EACH_CURVE | SAMPLE},
    {"quotient", "outputs", outputs, EACH_CURVE},
    {"quotient", "roots_and_shifts", roots_and_shifts, EACH_CURVE},
    {"quotient", "scalar_shapes", scalar_shapes, EACH_CURVE | SAMPLE},
    {"quotient", "large", large, EACH_CURVE | LARGE},
    {0},
};
