/* What other provers need: bases with a stride, and their forms of the quotient. The steps are
 * those of docs/plugins.md. */
#include "tools/check/cases.h"
#include "tools/check/poly_steps.h"
#include "tools/harness/sums.h"
#include "tools/harness/transforms.h"

#include <string.h>

/* What a flag of one byte adds to a point in Rust, with its padding. */
enum { FLAG_BYTES = 8 };

/* Loads two empty sets, the second with this stride, and frees them. */
static splug_status try_stride(scope *t, uint64_t stride)
{
    const splug_base_set sets[] = {{.size = sizeof *sets, .group = t->group},
                                   {.size = sizeof *sets, .group = t->group, .stride = stride}};
    const splug_bases_args args = {sizeof args, t->curve, 0, sets, COUNT_OF(sets)};
    splug_bases *bases[COUNT_OF(sets)];
    const splug_status status =
        t->subject.table->bases_load(t->subject.context, &args, bases, fresh_error(t));
    for (size_t i = 0; status == SPLUG_OK && i < COUNT_OF(sets); i++)
        t->subject.table->bases_free(bases[i]);
    return status;
}

static void need_strides(scope *t)
{
    if (try_stride(t, t->point_bytes) == SPLUG_UNSUPPORTED)
        scope_end(t, SKIPPED, "the plugin is older than the stride of bases");
}

static void sums_with_strides(scope *t, void *argument)
{
    const uint32_t flags = *(const uint32_t *)argument;
    scope_step(t, "the flags %" PRIu32, flags);
    const uint64_t count = t->quick ? 40 : 3000, bytes = t->point_bytes;
    const uint64_t strides[] = {bytes + FLAG_BYTES, 0, bytes + 1, bytes, 3 * bytes};
    const known_scalars scalars =
        upload(t, &t->subject, make_scalars(t, count, SHAPE_DENSE), count);
    known_bases sets[COUNT_OF(strides)];
    known_job jobs[COUNT_OF(strides)];
    for (size_t i = 0; i < COUNT_OF(strides); i++) {
        sets[i] = make_bases(t, t->group, count);
        sets[i].stride = strides[i];
        sets[i].job = (uint32_t)i;
        clear_base(&sets[i], random_below(t, count));
        jobs[i] = (known_job){t->curve, t->group, {{&sets[i], i, scalars, 0, count - i}}};
    }
    load_bases(t, &t->subject, sets, COUNT_OF(sets), flags);
    /* A plugin that lets go of the bases has to find them again. */
    CALL(t, t->subject.table, trim, t->subject.context, flags & SPLUG_LOAD_OFTEN ? UINT64_MAX : 0);
    expect_sums(t, &t->subject, jobs, COUNT_OF(jobs));
}

static void strides(scope *t)
{
    need_strides(t);
    const uint64_t refused[] = {1, t->point_bytes - 1, UINT64_MAX};
    for (size_t i = 0; i < COUNT_OF(refused); i++) {
        scope_step(t, "the stride %" PRIu64, refused[i]);
        expect_status(t, "bases_load", try_stride(t, refused[i]), SPLUG_BAD_ARGUMENT);
        expect_blame(t, "stride", 1, SPLUG_NO_INDEX);
    }
    uint32_t flags[] = {0, SPLUG_LOAD_BORROW, SPLUG_LOAD_BORROW | SPLUG_LOAD_OFTEN};
    for (size_t i = 0; i < COUNT_OF(flags); i++)
        scope_nest(t, sums_with_strides, &flags[i]);
}

/* All three provers take the shift g and the root g^((r - 1) / n), where g generates the field's
 * multiplicative group. */
static coset generator_coset(scope *t, uint32_t log2_size)
{
    static const uint64_t generators[] = {
        [SPLUG_BN254] = 5, [SPLUG_BLS12_381] = 7, [SPLUG_BLS12_377] = 22};
    const scalar g = fr_of(generators[t->curve]), exponent = fr_neg(&t->m, fr_of(1));
    scalar root = fr_of(1);
    for (uint32_t bit = 64 * SCALAR_LIMBS; bit-- > log2_size;) {
        root = fr_mul(&t->m, root, root);
        if (exponent.limb[bit / 64] >> bit % 64 & 1)
            root = fr_mul(&t->m, root, g);
    }
    return (coset){log2_size, root, g};
}

typedef struct convention {
    uint32_t order;      /* Of the key's H points. */
    uint64_t flag_bytes; /* After each of them. */
} convention;

/* A key's H points are tau^i (tau^n - 1) / delta times the generator, for i below n - 1. In either
 * order, the one left out is the last. */
static known_bases make_h_points(scope *t, const convention *c, uint32_t log2_size, scalar tau,
                                 scalar delta)
{
    const uint64_t n = UINT64_C(1) << log2_size;
    const scalar vanishing = fr_sub(&t->m, fr_pow(&t->m, tau, n), fr_of(1));
    scalar *logs = scope_alloc(t, 2 * n, sizeof *logs);
    fr_powers(&t->m, logs, n, fr_div(&t->m, vanishing, delta), tau);
    if (c->order == SPLUG_BIT_REVERSED) {
        copy_bit_reversed(&t->m, logs + n, logs, log2_size);
        logs += n;
    }
    return (known_bases){.group = SPLUG_G1,
                         .count = n - 1,
                         .point_bytes = t->point_bytes,
                         .stride = c->flag_bytes ? t->point_bytes + c->flag_bytes : 0,
                         .logs = logs,
                         .points = points_with_logs(t, logs, n - 1)};
}

/* Turns the values of A and B, in `a` and `b`, into the coefficients of H, in `a`. */
static void compute_h(scope *t, const convention *c, const coset *d, splug_vector *a,
                      splug_vector *b)
{
    const instance *s = &t->subject;
    const uint64_t n = UINT64_C(1) << d->log2_size;
    const scalar factor =
        fr_div(&t->m, fr_of(1), fr_sub(&t->m, fr_pow(&t->m, d->shift, n), fr_of(1)));
    const splug_quotient_args quotient = {.size = sizeof quotient,
                                          .a = a,
                                          .b = b,
                                          .output = a,
                                          .root = &d->root,
                                          .shift = &d->shift,
                                          .log2_size = d->log2_size};
    const splug_ntt_args inverse = {.size = sizeof inverse,
                                    .input = a,
                                    .output = a,
                                    .batch = 1,
                                    .root = &d->root,
                                    .shift = &d->shift,
                                    .log2_size = d->log2_size,
                                    .direction = SPLUG_INVERSE,
                                    .output_order = c->order};
    const splug_elementwise_args divide = {.size = sizeof divide,
                                           .a = a,
                                           .output = a,
                                           .count = n,
                                           .factor = &factor,
                                           .operation = SPLUG_EACH_SCALE};
    CALL(t, s->table, quotient, s->lane, &quotient);
    CALL(t, poly_of(t, s), ntt, s->lane, &inverse);
    CALL(t, poly_of(t, s), elementwise, s->lane, &divide);
}

/* The verifier needs the sum over the H points to be (A B - C)(tau) / delta times the generator. */
static void check_convention(scope *t, const convention *c)
{
    const instance *s = &t->subject;
    const coset shifted = generator_coset(t, t->quick ? 6 : 12);
    const coset rows = {shifted.log2_size, shifted.root, fr_of(1)};
    const uint64_t n = UINT64_C(1) << rows.log2_size;
    const scalar tau = any_scalar(t), delta = any_scalar(t);
    known_bases h_points = make_h_points(t, c, rows.log2_size, tau, delta);
    load_bases(t, s, &h_points, 1, SPLUG_LOAD_BORROW);

    const scalar *a = make_scalars(t, n, SHAPE_DENSE), *b = make_scalars(t, n, SHAPE_DENSE);
    scalar *products = scope_alloc(t, n, sizeof *products),
           *scratch = scope_alloc(t, n, sizeof *scratch);
    fr_products(&t->m, products, a, b, n);
    const scalar a_at_tau = values_at(&t->m, a, &rows, tau, scratch);
    const scalar b_at_tau = values_at(&t->m, b, &rows, tau, scratch);
    const scalar c_at_tau = values_at(&t->m, products, &rows, tau, scratch);
    const scalar log =
        fr_div(&t->m, fr_sub(&t->m, fr_mul(&t->m, a_at_tau, b_at_tau), c_at_tau), delta);

    splug_vector *h = vector_of(t, s, a, n);
    compute_h(t, c, &shifted, h, vector_of(t, s, b, n));
    const known_job job = {t->curve, SPLUG_G1, {{&h_points, 0, {.vector = h}, 0, n - 1}}};
    const splug_msm_args args = msm_args_of(t, &job, 1);
    CALL(t, s->table, msm, s->lane, &args);
    EXPECT(t, !memcmp(args.jobs[0].sum, points_with_logs(t, &log, 1), t->point_bytes),
           "the sum over the H points is wrong");
}

static void gnark(scope *t)
{
    check_convention(t, &(convention){SPLUG_BIT_REVERSED, 0});
}

static void arkworks(scope *t)
{
    need_strides(t);
    check_convention(t, &(convention){SPLUG_NATURAL, FLAG_BYTES});
}

/* Its points are opaque, so a host packs them. */
static void bellman(scope *t)
{
    check_convention(t, &(convention){SPLUG_NATURAL, 0});
}

const check_case convention_cases[] = {
    {"convention", "strides", strides, EACH_GROUP},
    {"convention", "gnark", gnark, EACH_CURVE | SAMPLE},
    {"convention", "arkworks", arkworks, EACH_CURVE},
    {"convention", "bellman", bellman, EACH_CURVE},
    {0},
};
