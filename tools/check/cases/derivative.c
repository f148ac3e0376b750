/* The extension "derivative", against the reference and against its definition. */
#include "tools/check/cases.h"
#include "tools/check/refusals.h"
#include "tools/harness/transforms.h"

#include <splug_derivative.h>

enum { A, B, APART, VECTORS, TAIL = 3, SAMPLED_ROWS = 3 };

typedef struct derivative_case {
    coset d; /* Its shift is not used. */
    shape kind;
    unsigned output; /* A, B or APART. */
    bool differential;
} derivative_case;

static const splug_derivative_table *table_of(scope *t, const instance *s)
{
    return need_extension(t, s, SPLUG_DERIVATIVE_NAME, SPLUG_DERIVATIVE_VERSION);
}

/* Gives the output. The vectors are longer than the domain, and their tails must stay. */
static const scalar *run_on(scope *t, const instance *s, const derivative_case *c,
                            scalar *const values[VECTORS])
{
    const uint64_t n = UINT64_C(1) << c->d.log2_size;
    splug_vector *vectors[VECTORS];
    for (unsigned i = A; i < VECTORS; i++)
        vectors[i] = vector_of(t, s, values[i], n + TAIL);
    const splug_derivative_args args = {.size = sizeof args,
                                        .a = vectors[A],
                                        .b = vectors[B],
                                        .output = vectors[c->output],
                                        .root = scope_buffer(t, &c->d.root, sizeof(scalar)),
                                        .log2_size = c->d.log2_size};
    CALL(t, table_of(t, s), derivative, s->lane, &args);
    scope_release(t, args.root);
    const scalar *after[VECTORS];
    for (unsigned i = A; i < VECTORS; i++) {
        after[i] = read_scalars(t, s, vectors[i], n + TAIL);
        expect_elements(t, "scalars past the domain", after[i] + n, values[i] + n, TAIL,
                        sizeof(scalar));
    }
    return after[c->output];
}

/* Checks all outputs h_i at once, with no transform. (A B)(x) - R(x) = Q(x) (x^n - 1), where R
 * takes the values a_i b_i. Differentiating at root^i gives n Q(root^i) = h_i - (x R')(root^i), so
 * the polynomial H with the values h_i is n Q + x R'. At a random z, with L_i for the Lagrange
 * basis,
 *
 *     z R'(z) = sum of a_i b_i L_i(z) (n z^n / (z^n - 1) - z / (z - root^i)),
 *
 * and 1 / (z - root^i) = n L_i(z) / (root^i (z^n - 1)). */
static void expect_derivative(scope *t, const scalar *h, const scalar *a, const scalar *b,
                              const coset *given)
{
    const maker *m = &t->m;
    const coset d = {given->log2_size, given->root, fr_of(1)};
    const uint64_t n = UINT64_C(1) << d.log2_size;
    const scalar z = any_scalar(t), z_to_n = fr_pow(m, z, n),
                 inverse_root = fr_div(m, fr_of(1), d.root);
    scalar *basis = scope_alloc(t, n, sizeof *basis);
    lagrange_basis(m, basis, &d, z);

    scalar at_a = {0}, at_b = {0}, at_h = {0}, at_r = {0}, poles = {0}, ratio = z;
    for (uint64_t i = 0; i < n; i++, ratio = fr_mul(m, ratio, inverse_root)) {
        const scalar a_term = fr_mul(m, a[i], basis[i]), b_term = fr_mul(m, b[i], basis[i]);
        at_a = fr_add(m, at_a, a_term);
        at_b = fr_add(m, at_b, b_term);
        at_h = fr_add(m, at_h, fr_mul(m, h[i], basis[i]));
        at_r = fr_add(m, at_r, fr_mul(m, a_term, b[i]));
        poles = fr_add(m, poles, fr_mul(m, fr_mul(m, a_term, b_term), ratio));
    }
    /* Both sides are multiplied by z^n - 1. */
    const scalar vanishing = fr_sub(m, z_to_n, fr_of(1));
    const scalar rest = fr_sub(m, fr_mul(m, at_r, vanishing), poles);
    const scalar wanted = fr_mul(m, fr_of(n), fr_add(m, fr_mul(m, at_a, at_b), rest));
    EXPECT(t, fr_equal(fr_mul(m, at_h, vanishing), wanted),
           "the output is not the derivative of the product");
}

static void check_one(scope *t, void *argument)
{
    const derivative_case *c = argument;
    const uint64_t n = UINT64_C(1) << c->d.log2_size;
    scope_step(t, "2^%" PRIu32 " %s scalars, output %u", c->d.log2_size, shape_names[c->kind],
               c->output);
    scalar *values[VECTORS];
    for (unsigned i = A; i < VECTORS; i++)
        values[i] = make_scalars(t, n + TAIL, c->kind);
    /* Rows where one input or both are zero, which a plugin may treat apart. */
    for (unsigned i = 0; n > SAMPLED_ROWS && i < SAMPLED_ROWS; i++) {
        const uint64_t row = random_below(t, n);
        values[i == 0 ? A : B][row] = values[i == 1 ? B : A][row] = fr_of(0);
    }
    const scalar *output = run_on(t, &t->subject, c, values);
    if (c->differential)
        expect_elements(t, "scalars", output, run_on(t, &t->reference, c, values), n,
                        sizeof *output);
    expect_derivative(t, output, values[A], values[B], &c->d);
}

static void sizes(scope *t)
{
    const uint32_t most = t->quick ? 12 : 17, most_differential = t->quick ? 7 : 11;
    for (uint32_t log2 = 0; log2 <= most; log2++)
        scope_nest(t, check_one,
                   &(derivative_case){quotient_coset(&t->m, log2), SHAPE_DENSE, log2 % VECTORS,
                                      log2 <= most_differential});
}

/* Each output in one pass and in several. The roots differ, so that a table kept from the last call
 * would show. */
static void outputs_and_roots(scope *t)
{
    const uint32_t log2s[] = {3, t->quick ? 9 : 12};
    for (size_t i = 0; i < COUNT_OF(log2s); i++)
        for (unsigned output = A; output < VECTORS; output++)
            scope_nest(t, check_one,
                       &(derivative_case){any_coset(t, log2s[i]), SHAPE_DENSE, output, i == 0});
}

static void scalar_shapes(scope *t)
{
    const coset d = quotient_coset(&t->m, t->quick ? 5 : 12);
    for (shape kind = 0; kind < SHAPE_COUNT; kind++)
        scope_nest(t, check_one, &(derivative_case){d, kind, A, t->quick});
}

static void large(scope *t)
{
    scope_nest(t, check_one,
               &(derivative_case){quotient_coset(&t->m, t->log2_size), SHAPE_DENSE, A, false});
    scope_nest(t, check_one, &(derivative_case){any_coset(t, t->log2_size), SHAPE_LIMBS, B, false});
}

INVOKER(call_derivative, splug_derivative_table, extra, derivative)

static void arguments(scope *t)
{
    enum { LOG2_N = 3, N = 1 << LOG2_N };
    const instance *s = &t->subject;
    const coset d = quotient_coset(&t->m, LOG2_N);
    const scalar one = fr_of(1), *r = (const void *)t->m.curve->fr.prime.modulus;
    splug_vector *too_short = new_vector(t, s, SPLUG_SCALARS, N - 1);
    splug_derivative_args args = {.size = sizeof args,
                                  .a = new_vector(t, s, SPLUG_SCALARS, N),
                                  .b = new_vector(t, s, SPLUG_SCALARS, N),
                                  .output = new_vector(t, s, SPLUG_SCALARS, N),
                                  .root = &one};
    const sample_call call = {"derivative", call_derivative, &args, sizeof args,
                              NULL,         table_of(t, s)};
    expect_growth(t, &call, offsetof(splug_derivative_args, log2_size));
    args.root = &d.root;
    args.log2_size = LOG2_N;
    REFUSE_BAD(t, &call, args, a, NULL);
    REFUSE_BAD(t, &call, args, a, too_short);
    REFUSE_BAD(t, &call, args, b, args.a);
    REFUSE_BAD(t, &call, args, b, foreign_vector(t, N));
    REFUSE_BAD(t, &call, args, b, other_curve_vector(t, N));
    REFUSE_BAD(t, &call, args, output, NULL);
    REFUSE_BAD(t, &call, args, output, too_short);
    REFUSE_BAD(t, &call, args, root, NULL);
    REFUSE_BAD(t, &call, args, root, &one);
    REFUSE_BAD(t, &call, args, root, r);
    REFUSE_BAD(t, &call, args, log2_size, LOG2_N - 1);
    REFUSE_UNKNOWN(t, &call, args, flags, UNKNOWN_FLAG);
}

const check_case derivative_cases[] = {
    {"derivative", "sizes", sizes, EACH_CURVE},
    {"derivative", "outputs_and_roots", outputs_and_roots, EACH_CURVE | SAMPLE},
    {"derivative", "scalar_shapes", scalar_shapes, EACH_CURVE},
    {"derivative", "large", large, EACH_CURVE | LARGE},
    {"derivative", "arguments", arguments, 0},
    {0},
};
