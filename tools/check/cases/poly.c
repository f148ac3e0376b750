/* The transforms and products of the extension "poly", against the reference and by evaluation at a
 * random point. */
#include "tools/check/cases.h"
#include "tools/check/poly_steps.h"
#include "tools/harness/transforms.h"

typedef struct ntt_variant {
    splug_ntt_args args;
    size_t output;
} ntt_variant;

static void ntt_step(scope *t, const instance *s, splug_vector *const *vectors, const void *how)
{
    const ntt_variant *v = how;
    splug_ntt_args args = v->args;
    args.input = vectors[0];
    args.output = vectors[v->output];
    CALL(t, poly_of(t, s), ntt, s->lane, &args);
}

/* The bits of `variant` choose the direction, the coset and the two orders. */
static splug_ntt_args ntt_args_of(scope *t, const coset *d, unsigned variant, uint64_t batch)
{
    scope_step(t, "%" PRIu64 " of 2^%" PRIu32 ", %s, %s, %c%c", batch, d->log2_size,
               variant & 1 ? "inverse" : "forward", variant & 2 ? "coset" : "domain",
               "NR"[variant >> 2 & 1], "NR"[variant >> 3 & 1]);
    return (splug_ntt_args){.size = sizeof(splug_ntt_args),
                            .batch = batch,
                            .root = &d->root,
                            .shift = variant & 2 ? &d->shift : NULL,
                            .log2_size = d->log2_size,
                            .direction = variant & 1,
                            .input_order = variant >> 2 & 1,
                            .output_order = variant >> 3 & 1};
}

/* In place, into another vector, or further on in the same one; by a given root or the default. */
static void ntt_variants(scope *t)
{
    for (uint32_t log2 = 0; log2 <= (t->quick ? 4 : 8); log2++) {
        const coset d = any_coset(t, log2);
        for (unsigned variant = 0; variant < 16; variant++) {
            const uint64_t batch = 1 + random_below(t, 3), count = batch << log2;
            const uint64_t place = random_below(t, 3);
            ntt_variant v = {ntt_args_of(t, &d, variant, batch), place == 1};
            v.args.root = random_below(t, 2) ? NULL : v.args.root;
            v.args.input_offset = 1;
            v.args.output_offset = place == 0 ? 1 : place == 1 ? MARGIN : 1 + count;
            compare_step(t, ntt_step, &v, 2 * count + MARGIN);
        }
    }
}

typedef struct sized_variant {
    uint32_t log2_size;
    unsigned variant;
    uint64_t batch;
} sized_variant;

static void evaluate_variant(scope *t, void *argument)
{
    const sized_variant *v = argument;
    const instance *s = &t->subject;
    const uint64_t count = v->batch << v->log2_size;
    coset d = any_coset(t, v->log2_size);
    d.shift = v->variant & 2 ? d.shift : fr_of(1);
    splug_ntt_args args = ntt_args_of(t, &d, v->variant, v->batch);
    const scalar *input = make_scalars(t, count, SHAPE_DENSE);
    args.input = args.output = vector_of(t, s, input, count);
    if (random_below(t, 2))
        args.output = new_vector(t, s, SPLUG_SCALARS, count);
    CALL(t, poly_of(t, s), ntt, s->lane, &args);
    const ordered output = {read_scalars(t, s, args.output, count), args.output_order};
    expect_transforms(t, (ordered){input, args.input_order}, output, v->batch, args.direction, &d);
}

/* A quick run takes the variants in turn, at the sizes that need more than one pass. */
static void ntt_sizes(scope *t)
{
    for (uint32_t log2 = 5; log2 <= (t->quick ? 12 : 14); log2++)
        for (unsigned variant = 0; variant < 16; variant++)
            if (!t->quick || (variant + variant / 4) % 8 == log2 % 8)
                scope_nest(t, evaluate_variant,
                           &(sized_variant){log2, variant, log2 < 10 ? 1 + variant % 3 : 1});
    scope_nest(t, evaluate_variant, &(sized_variant){3, 8, t->quick ? 301 : 70001});
}

static void ntt_large(scope *t)
{
    static const unsigned variants[] = {0, 8, 5, 10, 7, 13};
    for (size_t i = 0; i < COUNT_OF(variants); i++)
        scope_nest(t, evaluate_variant, &(sized_variant){t->log2_size, variants[i], 1});
}

typedef struct poly_product {
    splug_polymul_args args;
    splug_factor factors[MAX_PARTS];
} poly_product;

static void polymul_step(scope *t, const instance *s, splug_vector *const *vectors, const void *how)
{
    poly_product p = *(const poly_product *)how;
    for (uint64_t i = 0; i < p.args.factor_count; i++)
        p.factors[i].vector = vectors[i % 2];
    p.args.factors = p.factors;
    p.args.output = vectors[0];
    CALL(t, poly_of(t, s), polymul, s->lane, &p.args);
}

/* The output overlaps the factors in any way. */
static void products(scope *t)
{
    for (uint32_t log2 = 0; log2 <= (t->quick ? 4 : 10); log2++) {
        const uint64_t n = UINT64_C(1) << log2;
        const coset d = any_coset(t, log2);
        for (uint64_t count = 0; count < 5; count++) {
            poly_product p = {.args = {.size = sizeof p.args,
                                       .factor_count = count == 4 && log2 == 2 ? MAX_PARTS : count,
                                       .output_offset = random_below(t, n + MARGIN),
                                       .root = random_below(t, 2) ? &d.root : NULL,
                                       .shift = random_below(t, 2) ? &d.shift : NULL,
                                       .log2_size = log2,
                                       .output_basis = (uint32_t)random_below(t, 2)}};
            for (uint64_t i = 0; i < p.args.factor_count; i++) {
                const uint32_t basis = (uint32_t)random_below(t, 2);
                const uint64_t length = count == 3 && log2 == 1 ? 0 : 1 + random_below(t, n);
                p.factors[i] = (splug_factor){sizeof *p.factors,
                                              NULL,
                                              random_below(t, n + MARGIN),
                                              basis == SPLUG_EVALUATIONS ? n : length,
                                              basis,
                                              0};
            }
            scope_step(t, "%" PRIu64 " factors on 2^%" PRIu32, p.args.factor_count, log2);
            compare_step(t, polymul_step, &p, 2 * n + MARGIN);
        }
    }
}

static void check_whole_product(scope *t, uint32_t log2_size)
{
    const instance *s = &t->subject;
    const uint64_t n = UINT64_C(1) << log2_size, split = n / 4 + 1;
    const scalar *values = make_scalars(t, n + 1, SHAPE_DENSE), shift = any_scalar(t);
    const poly_product p = {
        {.size = sizeof p.args, .factor_count = 2, .shift = &shift, .log2_size = log2_size},
        {{sizeof *p.factors, NULL, 0, split, SPLUG_COEFFICIENTS, 0},
         {sizeof *p.factors, NULL, split, n + 1 - split, SPLUG_COEFFICIENTS, 0}}};
    splug_vector *vector = vector_of(t, s, values, n + 1), *const vectors[] = {vector, vector};
    polymul_step(t, s, vectors, &p);
    scalar *powers = scope_alloc(t, n, sizeof *powers);
    const scalar found =
        coefficients_at(&t->m, read_scalars(t, s, vector, n), n, any_scalar(t), powers);
    const scalar wanted = fr_mul(&t->m, fr_dot(&t->m, values, powers, split),
                                 fr_dot(&t->m, values + split, powers, n + 1 - split));
    EXPECT(t, fr_equal(found, wanted), "the product is wrong");
}

static void whole_product(scope *t)
{
    check_whole_product(t, t->quick ? 7 : 15);
}

static void polymul_large(scope *t)
{
    check_whole_product(t, t->log2_size);
}

const check_case poly_cases[] = {
    {"ntt", "variants", ntt_variants, EACH_CURVE | SAMPLE},
    {"ntt", "sizes", ntt_sizes, EACH_CURVE},
    {"polymul", "products", products, EACH_CURVE | SAMPLE},
    {"polymul", "whole_product", whole_product, EACH_CURVE},
    {"ntt", "large", ntt_large, EACH_CURVE | LARGE},
    {"polymul", "large", polymul_large, EACH_CURVE | LARGE},
    {0},
};
