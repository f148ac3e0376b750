/* The groups: the law against chords and tangents, and all else against double-and-add. */
#include "abi/splug.h"
#include "tests/arith/numbers.h"

#include <string.h>

enum { SAMPLES = 5, PAIRS = SAMPLES * SAMPLES };

/* Checks that p, q and -sum lie on one line, which is the tangent where p is q. */
static void expect_sum(const arith_group *g, const arith_affine *p, const arith_affine *q,
                       const arith_affine *sum)
{
    const arith_field *f = g->field;
    uint64_t slope[MAX_WORDS];
    uint64_t denominator[MAX_WORDS];
    uint64_t x[MAX_WORDS];
    uint64_t y[MAX_WORDS];
    assert_true(affine_on_curve(g, sum));
    field_add(f, denominator, p->y, q->y);
    if (affine_is_infinity(g, p) || affine_is_infinity(g, q)) {
        const arith_affine *other = affine_is_infinity(g, p) ? q : p;
        assert_true(field_equal(f, sum->x, other->x) && field_equal(f, sum->y, other->y));
    } else if (field_is_zero(f, denominator)) {
        assert_true(affine_is_infinity(g, sum));
    } else {
        /* The slope of both is (x1^2 + x1 x2 + x2^2) / (y1 + y2). */
        field_add(f, x, p->x, q->x);
        field_square(f, slope, x);
        field_mul(f, y, p->x, q->x);
        field_sub(f, slope, slope, y);
        field_invert(f, denominator, denominator);
        field_mul(f, slope, slope, denominator);
        field_square(f, y, slope);
        field_sub(f, x, y, x);
        field_sub(f, y, p->x, x);
        field_mul(f, y, y, slope);
        field_sub(f, y, y, p->y);
        assert_true(field_equal(f, sum->x, x) && field_equal(f, sum->y, y));
    }
}

static void check_law(const arith_group *g)
{
    arith_point points[SAMPLES];
    arith_affine affine[SAMPLES];
    random_point(g, &points[0]);
    random_point(g, &points[1]);
    point_set_infinity(&points[2]);
    point_negate(g, &points[3], &points[0]);
    point_to_affine(g, &affine[0], &points[0]);
    point_from_affine(g, &points[4], &affine[0]);
    points_to_affine(g, affine, points, SAMPLES);

    char left[1 + PAIRS * MAX_POINT_BYTES];
    char right[PAIRS * MAX_POINT_BYTES];
    for (size_t k = 0; k < PAIRS; k++) {
        affine_to_bytes(g, left + 1 + k * g->point_bytes, &affine[k / SAMPLES]);
        affine_to_bytes(g, right + k * g->point_bytes, &affine[k % SAMPLES]);
    }
    points_add_bytes(g, left + 1, left + 1, right, g->point_bytes, PAIRS);
    for (size_t k = 0; k < PAIRS; k++) {
        const size_t i = k / SAMPLES;
        const size_t j = k % SAMPLES;
        arith_affine sums[3];
        arith_point results[2] = {points[j], points[i]};
        point_add(g, &results[0], &points[i], &results[0]);
        point_add_affine(g, &results[1], &results[1], &affine[j]);
        points_to_affine(g, sums, results, 2);
        affine_from_bytes(g, &sums[2], left + 1 + k * g->point_bytes);
        for (size_t method = 0; method < 3; method++)
            expect_sum(g, &affine[i], &affine[j], &sums[method]);
        assert_int_equal(point_equal(g, &points[i], &points[j]), i % 4 == j % 4);
    }
}

static void check_long_batches(const arith_group *g)
{
    enum { COUNT = 300 };
    static arith_point points[COUNT + 1];
    static char bytes[(COUNT + 1) * MAX_POINT_BYTES];
    static char sums[COUNT * MAX_POINT_BYTES];
    point_set_infinity(&points[0]);
    for (size_t i = 0; i < COUNT; i++)
        point_add_affine(g, &points[i + 1], &points[i], &g->generator);
    points_to_bytes(g, bytes, points, COUNT + 1);
    points_add_bytes(g, sums, bytes, bytes + g->point_bytes, 0, COUNT);
    assert_memory_equal(sums, bytes + g->point_bytes, (size_t)COUNT * g->point_bytes);
}

static void check_xyzz(const arith_group *g)
{
    const arith_field *f = g->field;
    const size_t words = f->words;
    uint64_t xyzz[4 * MAX_WORDS];
    arith_point p;
    arith_point read;
    random_point(g, &p);
    field_copy(f, xyzz, p.x);
    field_copy(f, xyzz + words, p.y);
    field_square(f, xyzz + 2 * words, p.z);
    field_mul(f, xyzz + 3 * words, xyzz + 2 * words, p.z);
    for (size_t i = 0; i < 4 * words; i += f->prime.limbs)
        mpn_add_n(xyzz + i, xyzz + i, f->prime.modulus, f->prime.limbs);
    point_from_xyzz(g, &read, xyzz);
    assert_true(point_equal(g, &read, &p));
    field_set_zero(f, xyzz + 2 * words);
    point_from_xyzz(g, &read, xyzz);
    assert_true(point_is_infinity(g, &read));
}

static void check_multiples(const arith_group *g)
{
    enum { TERMS = 16 };
    /* The last four lie around the length up to which a sum uses no table. */
    const uint64_t edge = UINT64_C(1) << 48;
    uint64_t scalars[TERMS][SCALAR_LIMBS] = {{0}, {1}, [12] = {200}, {edge - 1}, {edge}, {5, 1}};
    char points[TERMS * MAX_POINT_BYTES];
    arith_point base;
    arith_point total;
    arith_point expected;
    arith_point r;
    random_point(g, &base);
    point_set_infinity(&total);
    point_table *table = point_table_create(g, &base);
    memset(scalars[2], 0xff, sizeof scalars[2]);
    memcpy(scalars[3], g->curve->fr.prime.modulus, sizeof scalars[3]);
    for (size_t i = 0; i < TERMS; i++) {
        if (i > 3 && i < 12)
            random_element(&g->curve->fr, scalars[i]);
        point_mul_limbs(g, &expected, &base, scalars[i], SCALAR_LIMBS);
        point_mul(g, &r, &base, scalars[i]);
        assert_true(point_equal(g, &r, &expected));
        point_table_mul(table, &r, scalars[i]);
        assert_true(point_equal(g, &r, &expected));

        point_to_bytes(g, points + i * g->point_bytes, i < 2 ? &base : &total);
        point_mul(g, &r, i < 2 ? &base : &total, scalars[i]);
        point_add(g, &total, &total, &r);
    }
    point_table_free(table);
    point_sum_of_multiples(g, &r, points, scalars, TERMS);
    assert_true(point_equal(g, &r, &total));
    point_set_infinity(&r);
    point_mul(g, &r, &r, scalars[2]);
    assert_true(point_is_infinity(g, &r));
}

/* A root by Cipolla's method: for a non-square d = t^2 - a, (t + sqrt(d))^((order + 1) / 2). */
static bool try_square_root(const arith_field *f, uint64_t *root, const uint64_t *a)
{
    uint64_t t[MAX_WORDS];
    uint64_t d[MAX_WORDS];
    uint64_t other[MAX_WORDS] = {0};
    uint64_t cross[MAX_WORDS];
    mpz_t p;
    mpz_t exponent;
    mpz_init(exponent);
    mpz_pow_ui(exponent, view_limbs(p, f->prime.modulus, f->prime.limbs), f->degree);
    mpz_cdiv_q_2exp(exponent, exponent, 1);
    random_element(f, t);
    field_square(f, d, t);
    field_sub(f, d, d, a);
    field_set_one(f, root);
    for (size_t step = 2 * mpz_sizeinbase(exponent, 2); step-- > 0;) {
        uint64_t x[MAX_WORDS];
        uint64_t y[MAX_WORDS];
        if (step % 2 == 0 && !mpz_tstbit(exponent, step / 2))
            continue;
        field_copy(f, x, step % 2 ? root : t);
        field_set_one(f, y);
        field_mul(f, y, y, step % 2 ? other : y);
        field_mul(f, cross, other, y);
        field_mul(f, cross, cross, d);
        field_mul(f, other, other, x);
        field_mul(f, y, y, root);
        field_add(f, other, other, y);
        field_mul(f, root, root, x);
        field_add(f, root, root, cross);
    }
    mpz_clear(exponent);
    field_square(f, t, root);
    return field_equal(f, t, a);
}

static void random_curve_point(const arith_group *g, arith_affine *p)
{
    const arith_field *f = g->field;
    uint64_t square[MAX_WORDS];
    do {
        random_words(p->x, f->words);
        field_from_plain(f, p->x, p->x);
        field_square(f, square, p->x);
        field_mul(f, square, square, p->x);
        field_add(f, square, square, g->b);
    } while (!try_square_root(f, p->y, square));
}

static void expect_verdict(const arith_group *g, const arith_affine *p, point_verdict verdict)
{
    char bytes[1 + MAX_POINT_BYTES];
    affine_to_bytes(g, bytes + 1, p);
    assert_int_equal(point_check_bytes(g, bytes + 1), verdict);
}

static void check_membership(const arith_group *g)
{
    const uint64_t *order = g->curve->fr.prime.modulus;
    const bool has_cofactor = g->id == SPLUG_G2 || g->curve->family == ARITH_BLS12;
    arith_affine a = {{0}, {0}};
    arith_point p;
    expect_verdict(g, &a, POINT_VALID);
    expect_verdict(g, &g->generator, POINT_VALID);
    point_from_affine(g, &p, &g->generator);
    point_mul_limbs(g, &p, &p, order, SCALAR_LIMBS);
    assert_true(point_is_infinity(g, &p));

    random_curve_point(g, &a);
    expect_verdict(g, &a, has_cofactor ? POINT_OUTSIDE_SUBGROUP : POINT_VALID);
    point_from_affine(g, &p, &a);
    point_mul_limbs(g, &p, &p, order, SCALAR_LIMBS);
    assert_int_equal(point_in_subgroup(g, &p), !has_cofactor);

    a = g->generator;
    a.y[0] ^= 1;
    expect_verdict(g, &a, POINT_OFF_CURVE);
    a = g->generator;
    mpn_add_n(a.y, a.y, g->field->prime.modulus, g->field->prime.limbs);
    expect_verdict(g, &a, POINT_OUT_OF_RANGE);
}

static void every_addition_follows_the_chord(void **state)
{
    (void)state;
    for_each_group(check_law);
    for_each_group(check_long_batches);
}

static void unreduced_xyzz_is_read(void **state)
{
    (void)state;
    for_each_group(check_xyzz);
}

static void fast_multiples_agree_with_double_and_add(void **state)
{
    (void)state;
    for_each_group(check_multiples);
}

static void only_the_subgroup_is_valid(void **state)
{
    (void)state;
    for_each_group(check_membership);

    /* (0, 2) has order 3 on BLS12-381, and the endomorphism fixes it. */
    const arith_group *g = arith_group_get(SPLUG_BLS12_381, SPLUG_G1);
    arith_affine small = {{0}, {0}};
    field_set_u64(g->field, small.y, 2);
    expect_verdict(g, &small, POINT_OUTSIDE_SUBGROUP);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_addition_follows_the_chord),
        cmocka_unit_test(unreduced_xyzz_is_read),
        cmocka_unit_test(fast_multiples_agree_with_double_and_add),
        cmocka_unit_test(only_the_subgroup_is_valid),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
