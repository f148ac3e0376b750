/* The pairing, by bilinearity; and its tower, by products of polynomials and GMP's exponents. */
#include "arith/pairing.h"

#include "abi/splug.h"
#include "arith/final_exponentiation.h"
#include "arith/tower_kernels.h"
#include "tests/arith/numbers.h"

#include <string.h>

/* The pairing has kernels of its own for IFMA, whose other arithmetic is that of ADX. */
static void for_each_pairing(void (*check)(const arith_curve *curve))
{
#ifdef IFMA_EMULATED
    if (!arith_path_supported(ARITH_ADX))
        skip();
#else
    for_each_curve(check);
    if (!arith_path_supported(ARITH_IFMA))
        return;
#endif
    for (uint32_t id = 1; id <= ARITH_CURVES; id++)
        check(arith_curve_on_path(id, ARITH_IFMA));
}

static uint64_t *coefficient(arith_fq12 *a, size_t power)
{
    return (power % 2 ? &a->odd : &a->even)->c[power / 2];
}

static arith_fq12 random_fq12(const arith_curve *curve)
{
    arith_fq12 a;
    for (size_t i = 0; i < 6; i++)
        random_element(&curve->fq2, coefficient(&a, i));
    return a;
}

static arith_fq12 schoolbook(const arith_curve *curve, arith_fq12 a, arith_fq12 b)
{
    const arith_field *f = &curve->fq2;
    uint64_t xi[MAX_WORDS];
    uint64_t term[MAX_WORDS];
    field_set_u64(f->base, xi, curve->tower.xi_real);
    field_set_one(f->base, xi + f->prime.limbs);
    arith_fq12 r = {0};
    for (size_t i = 0; i < 6; i++) {
        for (size_t j = 0; j < 6; j++) {
            field_mul(f, term, coefficient(&a, i), coefficient(&b, j));
            if (i + j >= 6)
                field_mul(f, term, term, xi);
            field_add(f, coefficient(&r, (i + j) % 6), coefficient(&r, (i + j) % 6), term);
        }
    }
    return r;
}

static arith_fq12 power(const arith_curve *curve, const arith_fq12 *a, const mpz_t exponent)
{
    arith_fq12 r;
    fq12_set_one(curve, &r);
    for (size_t bit = mpz_sizeinbase(exponent, 2); bit-- > 0;) {
        fq12_square(curve, &r, &r);
        if (mpz_tstbit(exponent, bit))
            fq12_mul(curve, &r, &r, a);
    }
    return r;
}

static void check_tower(const arith_curve *curve)
{
    for (unsigned round = 0; pairing_supported(curve) && round < 50; round++) {
        const arith_fq12 a = random_fq12(curve);
        arith_fq12 r = random_fq12(curve);
        arith_fq12 expected = schoolbook(curve, a, r);
        fq12_mul(curve, &r, &a, &r);
        assert_true(fq12_equal(curve, &r, &expected));
        expected = schoolbook(curve, r, r);
        fq12_square(curve, &r, &r);
        assert_true(fq12_equal(curve, &r, &expected));
        fq12_invert(curve, &r, &a);
        expected = schoolbook(curve, a, r);
        assert_true(fq12_is_one(curve, &expected));
    }
}

/* Every coefficient is q - 1, or every second one, which drives the unreduced sums to their ends.
 */
static arith_fq12 extreme_fq12(const arith_curve *curve, unsigned parts)
{
    const arith_prime *q = &curve->fq.prime;
    arith_fq12 a = {0};
    for (size_t i = 0; i < 12; i++) {
        uint64_t *part = coefficient(&a, i / 2) + i % 2 * q->limbs;
        if (parts >> i % 2 & 1) {
            memcpy(part, q->modulus, q->limbs * sizeof *part);
            part[0]--;
        }
    }
    return a;
}

static void assert_holds(const arith_curve *curve, const tower_value *found, arith_fq12 expected)
{
    arith_fq12 limbs;
    tower_kernels_of(curve)->store(curve, &limbs, found);
    assert_true(fq12_equal(curve, &limbs, &expected));
}

/* A line's product may differ by a factor in Fq, which the product with 1 reveals. */
static arith_fq12 product_with_line(const arith_curve *curve, tower_value *value, arith_fq12 a,
                                    bool monic)
{
    const tower_kernels *k = tower_kernels_of(curve);
    line_value line = {0};
    arith_fq12 factor, sparse = {0};
    tower_value one;
    fq12_set_one(curve, &factor);
    k->load(curve, &one, &factor);
    field_set_one(&curve->fq2, line.c0);
    k->mul_by_line(curve, &one, &line);
    k->store(curve, &factor, &one);
    assert_false(field_is_zero(&curve->fq, factor.even.c[0]));

    if (!monic)
        random_element(&curve->fq2, line.c0);
    random_element(&curve->fq2, line.c1);
    random_element(&curve->fq2, line.c3);
    field_copy(&curve->fq2, coefficient(&sparse, 0), line.c0);
    field_copy(&curve->fq2, coefficient(&sparse, curve->tower.twist_divides ? 1 : 5), line.c1);
    field_copy(&curve->fq2, coefficient(&sparse, 3), line.c3);
    k->mul_by_line(curve, value, &line);
    return schoolbook(curve, schoolbook(curve, a, sparse), factor);
}

/* Each result feeds the next operation as it is, so that one outside its bounds would show. */
static void check_kernels(const arith_curve *curve)
{
    for (unsigned round = 0; pairing_supported(curve) && round < 200; round++) {
        const tower_kernels *k = tower_kernels_of(curve);
        arith_fq12 a = round < 16 ? extreme_fq12(curve, round % 4) : random_fq12(curve);
        arith_fq12 b = round < 16 ? extreme_fq12(curve, round / 4) : random_fq12(curve);
        tower_value x, y;
        k->load(curve, &x, &a);
        k->load(curve, &y, &b);
        k->conjugate(curve, &y, &y);
        fq12_conjugate(curve, &b, &b);
        k->mul(curve, &x, &x, &y);
        assert_holds(curve, &x, a = schoolbook(curve, a, b));
        k->square(curve, &y, &y);
        assert_holds(curve, &y, b = schoolbook(curve, b, b));
        a = product_with_line(curve, &x, a, round % 2);
        assert_holds(curve, &x, a);
        /* Outside the cyclotomic subgroup this is no square, but it is the same formula. */
        k->cyclotomic_square(curve, &x, &x);
        fq12_cyclotomic_square(curve, &a, &a);
        assert_holds(curve, &x, a);
        k->mul(curve, &y, &x, &y);
        assert_holds(curve, &y, schoolbook(curve, a, b));
    }
}

static void check_final_exponentiation(const arith_curve *curve)
{
    if (!pairing_supported(curve))
        return;
    mpz_t view;
    mpz_t x;
    mpz_t exponent;
    mpz_t multiple;
    mpz_init_set_ui(x, curve->seed);
    mpz_init_set_ui(multiple, 3);
    if (curve->family == ARITH_BN) { /* 12x^3 + 6x^2 + 2x */
        mpz_mul_ui(multiple, x, 12);
        mpz_add_ui(multiple, multiple, 6);
        mpz_mul(multiple, multiple, x);
        mpz_add_ui(multiple, multiple, 2);
        mpz_mul(multiple, multiple, x);
    }
    mpz_init(exponent);
    mpz_pow_ui(exponent, view_limbs(view, curve->fq.prime.modulus, curve->fq.prime.limbs), 12);
    mpz_fdiv_q(exponent, exponent, view_limbs(view, curve->fr.prime.modulus, SCALAR_LIMBS));
    mpz_mul(exponent, exponent, multiple);
    arith_fq12 value = random_fq12(curve);
    const arith_fq12 expected = power(curve, &value, exponent);
    final_exponentiation(curve, &value);
    assert_true(fq12_equal(curve, &value, &expected));
    mpz_clears(x, exponent, multiple, NULL);
}

static arith_affine generator_times(const arith_group *g, const uint64_t *scalar)
{
    arith_point p;
    arith_affine r;
    point_from_affine(g, &p, &g->generator);
    point_mul(g, &p, &p, scalar);
    point_to_affine(g, &r, &p);
    return r;
}

/* The product of e(a_i G, b_i H) is e(G, H) to the sum of a_i b_i. Two terms hold infinity. */
static void check_bilinearity(const arith_curve *curve)
{
    enum { TERMS = 7 };
    if (!pairing_supported(curve))
        return;
    static pairing_lines lines[TERMS];
    arith_affine points[TERMS];
    pairing_term terms[TERMS];
    arith_fq12 base;
    pairing_prepare(curve, &lines[0], &curve->g2.generator);
    pairing_product(curve, &base, &(pairing_term){&curve->g1.generator, &lines[0]}, 1);
    assert_false(fq12_is_one(curve, &base));
    assert_in_range(lines[0].count, curve->id == SPLUG_BN254 ? MAX_PAIRING_LINES : 1,
                    MAX_PAIRING_LINES);
    /* Every path gives the value of the portable one. */
    const arith_curve *portable = arith_curve_on_path(curve->id, ARITH_PORTABLE);
    arith_fq12 product;
    pairing_product(portable, &product, &(pairing_term){&curve->g1.generator, &lines[0]}, 1);
    assert_true(fq12_equal(curve, &product, &base));

    mpz_t exponent;
    mpz_init(exponent);
    for (size_t i = 0; i < TERMS; i++) {
        uint64_t scalars[2][SCALAR_LIMBS] = {{0}};
        mpz_t views[2];
        random_words(scalars[0], i == 1 ? 0 : SCALAR_LIMBS);
        random_words(scalars[1], i == 2 ? 0 : SCALAR_LIMBS);
        mpz_addmul(exponent, view_limbs(views[0], scalars[0], SCALAR_LIMBS),
                   view_limbs(views[1], scalars[1], SCALAR_LIMBS));
        const arith_affine q = generator_times(&curve->g2, scalars[1]);
        points[i] = generator_times(&curve->g1, scalars[0]);
        pairing_prepare(curve, &lines[i], &q);
        if (i % 2 == 0)
            pairing_normalize(curve, &lines[i]);
        terms[i] = (pairing_term){&points[i], &lines[i]};
    }
    const arith_fq12 expected = power(curve, &base, exponent);
    mpz_clear(exponent);
    pairing_product(curve, &product, terms, TERMS);
    assert_true(fq12_equal(curve, &product, &expected));
    pairing_product(curve, &product, terms + 1, 2);
    assert_true(fq12_is_one(curve, &product));
}

static void the_tower_multiplies_as_polynomials_do(void **state)
{
    (void)state;
    for_each_pairing(check_tower);
    for_each_pairing(check_kernels);
}

static void the_final_exponentiation_has_its_exponent(void **state)
{
    (void)state;
    for_each_pairing(check_final_exponentiation);
}

static void the_pairing_is_bilinear(void **state)
{
    (void)state;
    assert_true(pairing_supported(arith_curve_get(SPLUG_BN254)));
    assert_true(pairing_supported(arith_curve_get(SPLUG_BLS12_381)));
    assert_false(pairing_supported(arith_curve_get(SPLUG_BLS12_377)));
    for_each_pairing(check_bilinearity);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_tower_multiplies_as_polynomials_do),
        cmocka_unit_test(the_final_exponentiation_has_its_exponent),
        cmocka_unit_test(the_pairing_is_bilinear),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
