/* The inline layer's unreduced operands, at the very bounds that its contracts allow. */
#include "arith/fp.h"
#include "tests/arith/numbers.h"

typedef struct results {
    uint64_t lazy[MAX_LIMBS];
    uint64_t product[MAX_LIMBS];
    uint64_t dot[MAX_LIMBS];
    uint64_t plain[MAX_LIMBS];
    uint64_t difference[MAX_LIMBS];
} results;

typedef struct operands {
    uint64_t reduced[MAX_LIMBS]; /* Below p. */
    uint64_t twice[MAX_LIMBS];   /* Below 2p. */
    uint64_t large[MAX_LIMBS];   /* At most R - p. */
    uint64_t any[MAX_LIMBS];
} operands;

ARITH_INLINE void compute_with(fp_spec f, results *r, const operands *o)
{
    fp_mul_lazy(f, r->lazy, o->large, o->any);
    fp_mul(f, r->product, o->twice, o->twice);
    fp_dot(f, r->dot, o->twice, o->twice, o->reduced, o->reduced);
    fp_to_plain(f, r->plain, o->reduced);
    fp_sub_lazy(f, r->difference, o->twice, o->reduced);
}

static void compute(const arith_prime *p, bool adx, results *r, const operands *o)
{
    if (p->limbs == 4 && adx)
        compute_with((fp_spec){p, 4, true}, r, o);
    else if (p->limbs == 4)
        compute_with((fp_spec){p, 4, false}, r, o);
    else if (adx)
        compute_with((fp_spec){p, 6, true}, r, o);
    else
        compute_with((fp_spec){p, 6, false}, r, o);
}

/* Each operand lies a little or a lot below its bound, and in round 0 on it. */
static operands draw(const arith_field *f, unsigned round)
{
    const mp_size_t n = f->prime.limbs;
    const uint64_t *p = f->prime.modulus;
    uint64_t slack[4][MAX_LIMBS] = {{0}};
    for (size_t i = 0; i < 4 && round > 0; i++)
        random_element(f, slack[i]);
    operands o;
    mpn_com(o.any, slack[0], n);
    mpn_neg(o.large, p, n);
    mpn_sub_n(o.large, o.large, slack[1], n);
    mpn_sub_1(o.reduced, p, n, 1);
    mpn_add_n(o.twice, o.reduced, p, n);
    mpn_sub_n(o.twice, o.twice, slack[2], n);
    mpn_sub_n(o.reduced, o.reduced, slack[3], n);
    return o;
}

/* Checks that r * R is congruent to a * b + c^2, and that r is below p, or below a * b / R + p. */
static void expect(const arith_prime *p, const uint64_t *r, bool lazy, const uint64_t *a,
                   const uint64_t *b, const uint64_t *c)
{
    mpz_t views[3];
    mpz_t sum;
    mpz_t scaled;
    mpz_inits(sum, scaled, NULL);
    mpz_mul(sum, view_limbs(views[0], a, p->limbs), view_limbs(views[1], b, p->limbs));
    mpz_addmul(sum, view_limbs(views[0], c, p->limbs), views[0]);
    mpz_mul_2exp(scaled, view_limbs(views[0], r, p->limbs), 64UL * p->limbs);
    assert_true(mpz_congruent_p(scaled, sum, view_limbs(views[2], p->modulus, p->limbs)));
    if (lazy)
        mpz_sub(scaled, scaled, sum);
    mpz_fdiv_q_2exp(scaled, scaled, 64UL * p->limbs);
    assert_true(mpz_cmp(scaled, views[2]) < 0);
    mpz_clears(sum, scaled, NULL);
}

static void operands_may_reach_their_bounds(void **state)
{
    (void)state;
    static const uint64_t zero[MAX_LIMBS] = {0};
    static const uint64_t one[MAX_LIMBS] = {1};
    for (unsigned round = 0; round < 1000; round++) {
        for (uint32_t id = 1; id <= ARITH_CURVES; id++) {
            const arith_field *f = &arith_curve_get(id)->fq;
            const arith_prime *p = &f->prime;
            const operands o = draw(f, round / 2);
            results r;
            compute(p, round % 2 && arith_path_supported(ARITH_ADX), &r, &o);
            expect(p, r.lazy, true, o.large, o.any, zero);
            expect(p, r.product, false, o.twice, o.twice, zero);
            expect(p, r.dot, false, o.twice, o.twice, o.reduced);
            expect(p, r.plain, false, o.reduced, one, zero);
            mpn_add_n(r.difference, r.difference, o.reduced, p->limbs);
            mpn_sub_n(r.difference, r.difference, p->modulus, p->limbs);
            assert_memory_equal(r.difference, o.twice, f->bytes);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(operands_may_reach_their_bounds)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
