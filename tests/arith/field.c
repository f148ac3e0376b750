/* The fields and their constants, against GMP. */
#include "arith/scalar.h"
#include "tests/arith/numbers.h"

#include <stdlib.h>
#include <string.h>

enum { ROUNDS = 2000 };

/* c[0] + c[1] * u, out of Montgomery form. */
typedef struct model {
    mpz_t c[2];
} model;

static model model_of(const arith_field *f, const uint64_t *a)
{
    model m;
    mpz_t p;
    mpz_t view;
    mpz_t unscale;
    mpz_inits(m.c[0], m.c[1], unscale, NULL);
    mpz_setbit(unscale, 64UL * f->prime.limbs);
    mpz_invert(unscale, unscale, view_limbs(p, f->prime.modulus, f->prime.limbs));
    for (size_t i = 0; i < f->degree; i++) {
        mpz_mul(m.c[i], view_limbs(view, a + i * f->prime.limbs, f->prime.limbs), unscale);
        mpz_mod(m.c[i], m.c[i], p);
    }
    mpz_clear(unscale);
    return m;
}

/* Checks that `r` is the canonical form of a + b, a - b or a * b. */
static void expect(const arith_field *f, const uint64_t *r, const uint64_t *a, char operation,
                   const uint64_t *b)
{
    model x = model_of(f, a);
    model y = model_of(f, b);
    model z = model_of(f, r);
    if (operation == '*') {
        mpz_submul(z.c[1], x.c[0], y.c[1]);
        mpz_submul(z.c[1], x.c[1], y.c[0]);
        mpz_submul(z.c[0], x.c[0], y.c[0]);
        mpz_mul_ui(x.c[1], x.c[1], f->minus_nonresidue);
        mpz_addmul(z.c[0], x.c[1], y.c[1]);
    }
    for (size_t i = 0; i < 2; i++) {
        if (operation != '*') {
            mpz_sub(z.c[i], z.c[i], x.c[i]);
            (operation == '+' ? mpz_sub : mpz_add)(z.c[i], z.c[i], y.c[i]);
        }
        mpz_t p;
        assert_true(mpz_divisible_p(z.c[i], view_limbs(p, f->prime.modulus, f->prime.limbs)));
        mpz_clears(x.c[i], y.c[i], z.c[i], NULL);
    }
    assert_true(field_in_range(f, r));
}

static void check_operations(const arith_field *f)
{
    uint64_t a[MAX_WORDS];
    uint64_t b[MAX_WORDS];
    uint64_t r[MAX_WORDS];
    for (unsigned round = 0; round < ROUNDS / 4; round++) {
        random_element(f, a);
        random_element(f, b);
        field_copy(f, r, a);
        field_add(f, r, r, b);
        expect(f, r, a, '+', b);
        field_copy(f, r, b);
        field_sub(f, r, a, r);
        expect(f, r, a, '-', b);
        field_copy(f, r, round % 2 ? a : b);
        field_mul(f, r, round % 2 ? r : a, round % 2 ? b : r);
        expect(f, r, a, '*', b);
        field_copy(f, r, a);
        field_square(f, r, r);
        expect(f, r, a, '*', a);
    }
}

static void check_inverses(const arith_field *f)
{
    uint64_t a[MAX_WORDS];
    uint64_t r[MAX_WORDS];
    for (unsigned round = 0; round < ROUNDS; round++) {
        random_element(f, a);
        field_invert(f, r, a);
        assert_true(field_in_range(f, r));
        assert_int_equal(field_is_zero(f, r), field_is_zero(f, a));
        field_mul(f, r, r, a);
        assert_true(field_is_zero(f, a) || field_is_one(f, r));
    }
}

static void check_conversions(const arith_field *f)
{
    const size_t limbs = f->prime.limbs;
    uint64_t plain[MAX_WORDS];
    uint64_t a[MAX_WORDS];
    char unaligned[1 + sizeof plain];
    mpz_t p;
    mpz_t view;
    view_limbs(p, f->prime.modulus, limbs);
    for (unsigned round = 0; round < 50; round++) {
        random_words(plain, f->words);
        if (round == 0)
            memset(plain, 0xff, sizeof plain);
        memcpy(unaligned + 1, plain, f->bytes);
        field_from_plain(f, a, unaligned + 1);
        assert_true(field_in_range(f, a));
        model m = model_of(f, a);
        for (size_t i = 0; i < f->degree; i++)
            assert_true(mpz_congruent_p(m.c[i], view_limbs(view, plain + i * limbs, limbs), p));
        field_to_plain(f, unaligned + 1, a);
        memcpy(plain, unaligned + 1, f->bytes);
        for (size_t i = 0; i < f->degree; i++)
            assert_int_equal(mpz_cmp(m.c[i], view_limbs(view, plain + i * limbs, limbs)), 0);
        mpz_clears(m.c[0], m.c[1], NULL);
    }
    memcpy(plain + f->words - limbs, f->prime.modulus, limbs * sizeof *plain);
    assert_false(field_in_range(f, plain));
    plain[f->words - limbs]--;
    assert_true(field_in_range(f, plain));
}

static void check_fields(const arith_curve *curve)
{
    const arith_field *fields[] = {&curve->fr, &curve->fq, &curve->fq2};
    for (size_t i = 0; i < 3; i++) {
        check_operations(fields[i]);
        check_inverses(fields[i]);
        check_conversions(fields[i]);
    }
}

static void check_constants(const arith_curve *curve)
{
    mpz_t r;
    mpz_t q;
    view_limbs(r, curve->fr.prime.modulus, SCALAR_LIMBS);
    view_limbs(q, curve->fq.prime.modulus, curve->fq.prime.limbs);
    assert_true(mpz_probab_prime_p(r, 15) && mpz_probab_prime_p(q, 15));
    assert_int_equal(mpz_sizeinbase(r, 2), curve->fr.prime.bits);
    assert_int_equal(mpz_sizeinbase(q, 2), curve->fq.prime.bits);
    assert_int_equal(mpz_scan1(r, 1), curve->two_adicity);
    assert_int_equal(mpz_si_kronecker(-(long)curve->fq2.minus_nonresidue, q), -1);
    for (uint32_t g = 1; g <= curve->nonresidue; g++)
        assert_int_equal(mpz_ui_kronecker(g, r), g == curve->nonresidue ? -1 : 1);
}

static void check_roots(const arith_curve *curve)
{
    uint64_t root[SCALAR_LIMBS];
    uint64_t expected[SCALAR_LIMBS];
    uint64_t exponent[SCALAR_LIMBS];
    for (uint32_t log2 = 0; log2 <= curve->two_adicity; log2++) {
        mpn_sub_1(exponent, curve->fr.prime.modulus, SCALAR_LIMBS, 1);
        if (log2 > 0)
            mpn_rshift(exponent, exponent, SCALAR_LIMBS, log2);
        field_set_u64(&curve->fr, expected, curve->nonresidue);
        field_pow(&curve->fr, expected, expected, exponent, SCALAR_LIMBS);
        scalar_root_of_unity(curve, root, log2);
        assert_memory_equal(root, expected, sizeof root);
        assert_true(scalar_has_order(curve, root, log2));
        assert_false(scalar_has_order(curve, root, log2 + 1));
        assert_false(scalar_has_order(curve, root, log2 - 1));
    }
}

static void check_digits(const scalar_part *part, const mpz_t value, unsigned width)
{
    int8_t digits[MAX_PART_DIGITS];
    mpz_t sum;
    mpz_init(sum);
    for (unsigned i = scalar_part_digits(digits, part, width); i-- > 0;) {
        assert_true(digits[i] == 0 || (digits[i] % 2 && abs(digits[i]) < 1 << (width - 1)));
        mpz_mul_2exp(sum, sum, 1);
        (digits[i] < 0 ? mpz_sub_ui : mpz_add_ui)(sum, sum, (unsigned long)abs(digits[i]));
    }
    assert_int_equal(mpz_cmp(sum, value), 0);
    mpz_clear(sum);
}

static void check_split(const arith_group *g)
{
    const arith_endomorphism *map = &g->endomorphism;
    mpz_t r;
    mpz_t view;
    mpz_t sum;
    mpz_t part;
    view_limbs(r, g->curve->fr.prime.modulus, SCALAR_LIMBS);
    mpz_inits(sum, part, NULL);
    for (unsigned round = 0; round < ROUNDS / 4; round++) {
        uint64_t k[SCALAR_LIMBS];
        scalar_part parts[MAX_SPLIT_PARTS];
        random_element(&g->curve->fr, k);
        k[3] |= round % 4 ? 0 : UINT64_MAX;
        scalar_split(g, parts, k);
        mpz_set_ui(sum, 0);
        for (unsigned j = map->parts; j-- > 0;) {
            mpz_mul_si(part, view_limbs(view, parts[j].magnitude, 2), parts[j].negative ? -1 : 1);
            assert_true(mpz_sizeinbase(part, 2) <= map->part_bits);
            check_digits(&parts[j], part, 2 + round % 7);
            mpz_mul(sum, sum, view_limbs(view, map->eigenvalue, SCALAR_LIMBS));
            mpz_add(sum, sum, part);
        }
        assert_true(mpz_congruent_p(sum, view_limbs(view, k, SCALAR_LIMBS), r));
    }
    mpz_clears(sum, part, NULL);
}

static void fields_agree_with_gmp(void **state)
{
    (void)state;
    for_each_curve(check_fields);
}

static void constants_have_their_properties(void **state)
{
    (void)state;
    for_each_curve(check_constants);
    for_each_curve(check_roots);
    assert_null(arith_curve_get(0));
    assert_null(arith_group_get(ARITH_CURVES + 1, 1));
    assert_null(arith_group_get(1, 3));
}

static void a_split_scalar_is_short_and_sums_up(void **state)
{
    (void)state;
    for_each_group(check_split);
}

static void the_setting_forces_a_path(void **state)
{
    (void)state;
    arith_path fastest = ARITH_PATHS;
    arith_path path = ARITH_PATHS;
    unsetenv("SNARKPLUG_CPU");
    assert_null(arith_path_choose(&fastest));
    for (arith_path named = ARITH_PORTABLE; named < ARITH_PATHS; named++) {
        setenv("SNARKPLUG_CPU", arith_path_name(named), 1);
        assert_int_equal(arith_path_choose(&path) == NULL, arith_path_supported(named));
        assert_int_equal(path, arith_path_supported(named) ? named : fastest);
    }
    setenv("SNARKPLUG_CPU", "sse9", 1);
    assert_non_null(strstr(arith_path_choose(&path), "portable, adx or ifma"));
    assert_int_equal(path, fastest);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(fields_agree_with_gmp),
        cmocka_unit_test(constants_have_their_properties),
        cmocka_unit_test(a_split_scalar_is_short_and_sums_up),
        cmocka_unit_test(the_setting_forces_a_path),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
