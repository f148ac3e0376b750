/* The tests' operands. They come from GMP's generator with its default seed, so every run is
 * alike. */
#include "tests/arith/numbers.h"

#include <string.h>

void for_each_curve(void (*check)(const arith_curve *curve))
{
    for (arith_path path = ARITH_PORTABLE; path <= ARITH_ADX && arith_path_supported(path); path++)
        for (uint32_t id = 1; id <= ARITH_CURVES; id++)
            check(arith_curve_on_path(id, path));
}

static void (*group_check)(const arith_group *g);

static void check_both_groups(const arith_curve *curve)
{
    group_check(&curve->g1);
    group_check(&curve->g2);
}

void for_each_group(void (*check)(const arith_group *g))
{
    group_check = check;
    for_each_curve(check_both_groups);
}

static __gmp_randstate_struct *generator(void)
{
    static gmp_randstate_t state;
    static bool seeded;
    if (!seeded)
        gmp_randinit_default(state);
    seeded = true;
    return state;
}

uint64_t random_word(void)
{
    return gmp_urandomb_ui(generator(), 64);
}

void random_words(uint64_t *r, size_t count)
{
    for (size_t i = 0; i < count; i++)
        r[i] = random_word();
}

mpz_srcptr view_limbs(mpz_t view, const uint64_t *limbs, size_t count)
{
    return mpz_roinit_n(view, limbs, (mp_size_t)count);
}

void export_limbs(uint64_t *r, size_t count, const mpz_t value)
{
    assert_true(mpz_sgn(value) >= 0 && mpz_size(value) <= count);
    memset(r, 0, count * sizeof *r);
    mpz_export(r, NULL, -1, sizeof *r, 0, 0, value);
}

void random_element(const arith_field *f, uint64_t *r)
{
    mpz_t p;
    mpz_t value;
    view_limbs(p, f->prime.modulus, f->prime.limbs);
    mpz_init(value);
    for (unsigned i = 0; i < f->words; i += f->prime.limbs) {
        uint64_t kind = random_word() % 4;
        if (kind == 0)
            mpz_set_si(value, (long)(random_word() % 4) - 2);
        else if (kind == 1)
            mpz_rrandomb(value, generator(), f->prime.bits - random_word() % 3);
        else
            mpz_urandomm(value, generator(), p);
        mpz_mod(value, value, p);
        export_limbs(r + i, f->prime.limbs, value);
    }
    mpz_clear(value);
}

void random_point(const arith_group *g, arith_point *r)
{
    uint64_t factor = random_word();
    point_from_affine(g, r, &g->generator);
    point_mul_limbs(g, r, r, &factor, 1);
}
