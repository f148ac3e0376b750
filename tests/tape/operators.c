/* circom's operators against their definitions in GMP, on every pair of numbers at the edges. */
#include "lib/witness/wasm/operators.h"

#include "arith/curve.h"

#include <gmp.h>
#include <setjmp.h>
#include <splug.h>
#include <stdarg.h>

#include <cmocka.h>

enum { MAX_EDGES = 400, RANDOM_PAIRS = 20000 };

static const arith_field *fr;
static mpz_t r;

static void to_signed(mpz_t result, const mpz_t a)
{
    mpz_mul_2exp(result, a, 1);
    if (mpz_cmp(result, r) > 0)
        mpz_sub(result, a, r);
    else
        mpz_set(result, a);
}

static void shift(mpz_t result, const mpz_t a, const mpz_t signed_count, bool left)
{
    if (mpz_cmpabs_ui(signed_count, fr->prime.bits) >= 0)
        mpz_set_ui(result, 0);
    else if (left == (mpz_sgn(signed_count) >= 0))
        mpz_mul_2exp(result, a, mpz_get_ui(signed_count));
    else
        mpz_fdiv_q_2exp(result, a, mpz_get_ui(signed_count));
}

static void define(mpz_t result, circom_operator op, const mpz_t a, const mpz_t b)
{
    mpz_t x, y;
    mpz_inits(x, y, NULL);
    to_signed(x, a);
    to_signed(y, b);
    const int order = mpz_cmp(x, y);
    mpz_set_ui(result, 0);
    /* clang-format off */
    switch (op) {
    case OPERATOR_ADD: mpz_add(result, a, b); break;
    case OPERATOR_SUB: mpz_sub(result, a, b); break;
    case OPERATOR_MUL: mpz_mul(result, a, b); break;
    case OPERATOR_DIV: if (mpz_invert(x, b, r)) mpz_mul(result, a, x); break;
    case OPERATOR_POW: mpz_powm(result, a, b, r); break;
    case OPERATOR_QUOTIENT: if (mpz_sgn(b)) mpz_fdiv_q(result, a, b); break;
    case OPERATOR_REMAINDER: if (mpz_sgn(b)) mpz_fdiv_r(result, a, b); break;
    case OPERATOR_SHL: shift(result, a, y, true); break;
    case OPERATOR_SHR: shift(result, a, y, false); break;
    case OPERATOR_BIT_AND: mpz_and(result, a, b); break;
    case OPERATOR_BIT_OR: mpz_ior(result, a, b); break;
    case OPERATOR_BIT_XOR: mpz_xor(result, a, b); break;
    case OPERATOR_BIT_NOT: mpz_com(result, a); break;
    case OPERATOR_EQ: mpz_set_ui(result, order == 0); break;
    case OPERATOR_NE: mpz_set_ui(result, order != 0); break;
    case OPERATOR_LT: mpz_set_ui(result, order < 0); break;
    case OPERATOR_LE: mpz_set_ui(result, order <= 0); break;
    case OPERATOR_GT: mpz_set_ui(result, order > 0); break;
    case OPERATOR_GE: mpz_set_ui(result, order >= 0); break;
    case OPERATOR_AND: mpz_set_ui(result, mpz_sgn(a) && mpz_sgn(b)); break;
    case OPERATOR_OR: mpz_set_ui(result, mpz_sgn(a) || mpz_sgn(b)); break;
    case OPERATOR_NOT: mpz_set_ui(result, !mpz_sgn(a)); break;
    default: mpz_neg(result, a);
    }
    /* clang-format on */
    if ((op >= OPERATOR_SHL && op <= OPERATOR_BIT_XOR) || op == OPERATOR_BIT_NOT)
        mpz_fdiv_r_2exp(result, result, fr->prime.bits);
    mpz_mod(result, result, r);
    mpz_clears(x, y, NULL);
}

static plain_number to_plain(const mpz_t a)
{
    plain_number plain = {{0}};
    mpz_export(plain.limbs, NULL, -1, sizeof(uint64_t), 0, 0, a);
    return plain;
}

static void check_pair(circom_operator op, const mpz_t a, const mpz_t b)
{
    mpz_t result;
    mpz_init(result);
    define(result, op, a, b);
    const plain_number x = to_plain(a), y = to_plain(b), expected = to_plain(result);
    mpz_clear(result);
    plain_number found = operator_apply(fr, op, &x, &y);
    int64_t small_x, small_y, small;
    if (plain_equal(&found, &expected) && plain_to_small(&fr->prime, &x, &small_x) &&
        plain_to_small(&fr->prime, &y, &small_y) &&
        operator_apply_small(op, small_x, small_y, &small))
        found = plain_from_signed(&fr->prime, small);
    if (!plain_equal(&found, &expected)) {
        gmp_printf("operator %d of %#Zx and %#Zx\n", op, a, b);
        fail();
    }
}

/* Each of some powers of two, (r - 1) / 2 and a few counts of shifts, with its neighbours and their
 * negatives. */
static size_t list_edges(mpz_t *edges)
{
    static const unsigned exponents[] = {0, 5, 6, 8, 31, 32, 62, 63, 64, 126, 128, 192, 253, 254};
    const size_t powers = sizeof exponents / sizeof *exponents;
    size_t count = 0;
    for (size_t i = 0; i < powers + 2; i++)
        for (unsigned k = 0; k < 6; k++) {
            mpz_ptr edge = edges[count++];
            mpz_init_set_ui(edge, i < powers ? 1 : 254);
            if (i < powers)
                mpz_mul_2exp(edge, edge, exponents[i]);
            else if (i == powers)
                mpz_fdiv_q_2exp(edge, r, 1);
            mpz_add_ui(edge, edge, k % 3);
            mpz_sub_ui(edge, edge, 1);
            mpz_mul_si(edge, edge, k < 3 ? 1 : -1);
            mpz_mod(edge, edge, r);
        }
    return count;
}

static void check_curve(uint32_t curve)
{
    fr = &arith_curve_get(curve)->fr;
    mpz_init(r);
    mpz_import(r, SCALAR_LIMBS, -1, sizeof(uint64_t), 0, 0, fr->prime.modulus);
    mpz_t edges[MAX_EDGES];
    const size_t count = list_edges(edges);
    for (circom_operator op = 0; op < OPERATORS; op++)
        for (size_t i = 0; i < count; i++)
            for (size_t j = 0; j < count; j++)
                check_pair(op, edges[i], edges[j]);

    /* Long runs of equal bits are what make a long division correct its digits. */
    gmp_randstate_t state;
    gmp_randinit_default(state);
    for (unsigned i = 0; i < RANDOM_PAIRS; i++) {
        for (unsigned k = 0; k < 2; k++) {
            mpz_rrandomb(edges[k], state, 1 + gmp_urandomm_ui(state, 255));
            mpz_mod(edges[k], edges[k], r);
        }
        check_pair(OPERATOR_QUOTIENT, edges[0], edges[1]);
        check_pair(OPERATOR_REMAINDER, edges[0], edges[1]);
        check_pair(i % OPERATORS, edges[0], edges[1]);
    }
    gmp_randclear(state);
    for (size_t i = 0; i < count; i++)
        mpz_clear(edges[i]);
    mpz_clear(r);
}

static void on_bn254(void **state)
{
    (void)state;
    check_curve(SPLUG_BN254);
}

static void on_bls12_381(void **state)
{
    (void)state;
    check_curve(SPLUG_BLS12_381);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(on_bn254), cmocka_unit_test(on_bls12_381)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
