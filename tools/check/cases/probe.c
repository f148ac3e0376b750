/* probe: field and curve operations on their edge cases, against the reference. */
#include "tools/check/cases.h"
#include "tools/harness/sums.h"

#include <string.h>

enum { OPERANDS = 4, EDGES = 16 };

static const char *const operation_names[] = {NULL,     "add",      "subtract", "negate",
                                              "double", "sum_four", "multiply", "square",
                                              "invert", "cross"};
static const unsigned arities[] = {0, 2, 2, 1, 1, 4, 2, 1, 1, 4};

static void *run_probe(scope *t, const instance *s, splug_probe_args args, size_t bytes)
{
    args.size = sizeof args;
    args.curve = t->curve;
    args.results = scope_buffer(t, NULL, args.count * bytes);
    CALL(t, s->table, probe, s->lane, &args);
    return args.results;
}

static void compare(scope *t, splug_probe_args args, uint8_t *const *operands, size_t bytes)
{
    for (unsigned k = 0; k < arities[args.operation]; k++)
        args.operands[k] = operands[k];
    expect_elements(t, operation_names[args.operation], run_probe(t, &t->subject, args, bytes),
                    run_probe(t, &t->reference, args, bytes), args.count, bytes);
}

/* Sets the bits from `first` up to `end` in steps of `step`. */
static void set_bits(uint64_t *limbs, unsigned first, unsigned end, unsigned step)
{
    for (unsigned bit = first; bit < end; bit += step)
        limbs[bit / 64] |= UINT64_C(1) << bit % 64;
}

/* The values next to 0, p and p / 2, and those whose limbs carry furthest. The odd ones are the
 * negatives of the even ones, so that sums meet p exactly. */
static void edge_value(const arith_field *f, uint64_t *limbs, unsigned index)
{
    const arith_prime *p = &f->prime;
    const unsigned top = 64 * (p->limbs - 1);
    memset(limbs, 0, f->bytes);
    switch (index / 2) {
    case 0:
        limbs[0] = 2 * index;
        break;
    case 1:
        limbs[0] = 1;
        break;
    case 2:
        memcpy(limbs, p->one, f->bytes);
        break;
    case 3:
        for (unsigned i = 0; i < p->limbs; i++)
            limbs[i] = p->modulus[i] >> 1 | (i + 1 < p->limbs ? p->modulus[i + 1] << 63 : 0);
        break;
    case 4:
        set_bits(limbs, 0, p->bits - 1, 1);
        break;
    case 5:
        set_bits(limbs, 0, top, 1);
        limbs[p->limbs - 1] = p->modulus[p->limbs - 1] - 1;
        break;
    case 6:
        set_bits(limbs, 31, top, 32);
        break;
    default:
        set_bits(limbs, top, top + 1, 1);
    }
    if (index % 2)
        field_neg(f, limbs, limbs);
}

/* A random residue in which runs of 32 bits are all ones or all zeros. */
static void ragged_value(scope *t, const arith_field *f, uint64_t *limbs)
{
    random_residue(&f->prime, limbs, &t->random);
    for (unsigned half = 0; half < 2 * (f->prime.limbs - 1); half++) {
        const uint64_t mask = (uint64_t)UINT32_MAX << half % 2 * 32, dice = random_below(t, 3);
        limbs[half / 2] = dice == 0   ? limbs[half / 2] | mask
                          : dice == 1 ? limbs[half / 2] & ~mask
                                      : limbs[half / 2];
    }
}

/* First every pair of edge values as a and b, then mixtures of edge, ragged and random ones. */
static uint8_t *field_operand(scope *t, const arith_field *f, unsigned operand, uint64_t count)
{
    const arith_field *base = f->base;
    uint8_t *bytes = scope_buffer(t, NULL, count * f->bytes);
    for (uint64_t k = 0; k < count * f->degree; k++) {
        const uint64_t i = k / f->degree, dice = random_below(t, 3);
        uint64_t limbs[MAX_LIMBS];
        if (i < EDGES * EDGES && (operand < 2 || i % 2))
            edge_value(base, limbs, (unsigned)(operand % 2 ? i / EDGES : i) % EDGES);
        else if (dice == 0 || i < EDGES * EDGES)
            edge_value(base, limbs, (unsigned)random_below(t, EDGES));
        else if (dice == 1)
            ragged_value(t, base, limbs);
        else
            random_residue(&base->prime, limbs, &t->random);
        memcpy(bytes + k * base->bytes, limbs, base->bytes);
    }
    return bytes;
}

static void check_field(scope *t, uint32_t domain, const arith_field *f)
{
    const uint64_t count = EDGES * EDGES + (t->quick ? 131 : 8009);
    uint8_t *operands[OPERANDS];
    for (unsigned k = 0; k < OPERANDS; k++)
        operands[k] = field_operand(t, f, k, count);
    for (uint32_t operation = SPLUG_OP_ADD; operation <= SPLUG_OP_CROSS; operation++) {
        /* An inversion may take hundreds of products. */
        const uint64_t used = operation == SPLUG_OP_INVERT && t->quick ? EDGES + 1 : count;
        compare(t, (splug_probe_args){.domain = domain, .operation = operation, .count = used},
                operands, f->bytes);
    }
}

static void fr(scope *t)
{
    check_field(t, SPLUG_PROBE_FR, &t->m.curve->fr);
}

static void fq(scope *t)
{
    check_field(t, SPLUG_PROBE_FQ, &t->m.curve->fq);
}

static void fq2(scope *t)
{
    check_field(t, SPLUG_PROBE_FQ2, &t->m.curve->fq2);
}

static void constants(scope *t)
{
    for (uint32_t domain = SPLUG_PROBE_FR; domain <= SPLUG_PROBE_FQ; domain++) {
        const splug_probe_args args = {
            .domain = domain, .operation = SPLUG_OP_CONSTANTS, .count = 3};
        const size_t bytes = domain == SPLUG_PROBE_FR ? sizeof(scalar) : SPLUG_FQ_BYTES(t->curve);
        expect_elements(t, domain == SPLUG_PROBE_FR ? "Fr's constants" : "Fq's constants",
                        run_probe(t, &t->subject, args, bytes),
                        run_probe(t, &t->reference, args, bytes), args.count, bytes);
    }
}

/* Operands are drawn from infinity, P, -P, Q, -Q and further points. The first rows make the inner
 * sums of SUM_FOUR equal, opposite and infinite, with different denominators. */
static void points(scope *t)
{
    enum { O, P, MINUS_P, Q, MINUS_Q, SPECIAL, POOL = 64 };
    static const uint8_t rows[][OPERANDS] = {{O, O, O, O},       {P, O, O, O},
                                             {O, P, O, P},       {P, P, P, P},
                                             {P, MINUS_P, Q, O}, {P, Q, Q, P},
                                             {P, Q, P, Q},       {P, Q, MINUS_Q, MINUS_P},
                                             {P, Q, O, O},       {P, P, MINUS_P, O},
                                             {O, O, P, Q},       {P, MINUS_P, Q, MINUS_Q},
                                             {8, 11, 9, 10},     {P, P, MINUS_P, MINUS_P}};
    known_bases pool = make_bases(t, t->group, POOL);
    clear_base(&pool, O);
    copy_base(t, &pool, MINUS_P, P, true);
    copy_base(t, &pool, MINUS_Q, Q, true);
    const uint64_t count = COUNT_OF(rows) + (t->quick ? 7 : 1000);
    uint8_t *operands[OPERANDS];
    for (unsigned k = 0; k < OPERANDS; k++) {
        operands[k] = scope_buffer(t, NULL, count * t->point_bytes);
        for (uint64_t i = 0; i < count; i++) {
            const uint64_t pick =
                i < COUNT_OF(rows) ? rows[i][k] : random_below(t, i % 2 ? SPECIAL : POOL);
            memcpy(operands[k] + i * t->point_bytes, pool.points + pick * t->point_bytes,
                   t->point_bytes);
        }
    }
    const uint32_t domain = t->group == SPLUG_G1 ? SPLUG_PROBE_G1 : SPLUG_PROBE_G2;
    for (uint32_t operation = SPLUG_OP_ADD; operation <= SPLUG_OP_SUM_FOUR; operation++)
        compare(t, (splug_probe_args){.domain = domain, .operation = operation, .count = count},
                operands, t->point_bytes);
}

const check_case probe_cases[] = {
    {"probe", "constants", constants, EACH_CURVE | SAMPLE},
    {"probe", "fr", fr, EACH_CURVE | SAMPLE},
    {"probe", "fq", fq, EACH_CURVE | SAMPLE},
    {"probe", "fq2", fq2, EACH_CURVE | SAMPLE},
    {"probe", "points", points, EACH_GROUP | SAMPLE},
    {0},
};
