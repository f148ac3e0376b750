/* The final exponentiation of the pairing. Its exponent has two factors:
 *
 *     (q^12 - 1) / r = (q^6 - 1) (q^2 + 1)  *  (q^4 - q^2 + 1) / r
 *                      the easy part           the hard part
 *
 * Powers of q are cheap (fq12_frobenius), so the easy part costs little more than an inversion.
 * Its result lies in the cyclotomic subgroup, of order q^4 - q^2 + 1, where the inverse is the
 * conjugate and squaring is cheaper. For the hard part, a multiple of the exponent is written as
 * a polynomial in q and the seed x, which leaves a few powers by the 64-bit x as the main cost. */
#include "arith/final_exponentiation.h"

#include "arith/scalar.h"
#include "arith/tower_kernels.h"

#include <stdlib.h>

static void mul(const arith_curve *curve, tower_value *r, const tower_value *a,
                const tower_value *b)
{
    tower_kernels_of(curve)->mul(curve, r, a, b);
}

static void cyclotomic_square(const arith_curve *curve, tower_value *r, const tower_value *a)
{
    tower_kernels_of(curve)->cyclotomic_square(curve, r, a);
}

/* r = a / b, for b in the cyclotomic subgroup. */
static void cyclotomic_divide(const arith_curve *curve, tower_value *r, const tower_value *a,
                              const tower_value *b)
{
    tower_value inverse;
    tower_kernels_of(curve)->conjugate(curve, &inverse, b);
    mul(curve, r, a, &inverse);
}

/* r *= a^(q^times) */
static void mul_by_frobenius(const arith_curve *curve, tower_value *r, const tower_value *a,
                             unsigned times)
{
    const tower_kernels *kernels = tower_kernels_of(curve);
    arith_fq12 limbs;
    tower_value image;
    kernels->store(curve, &limbs, a);
    fq12_frobenius(curve, &limbs, &limbs, times);
    kernels->load(curve, &image, &limbs);
    mul(curve, r, r, &image);
}

/* r = a^x, by squaring and multiplying along the wNAF digits of x. odd_powers[i] is a^(2i + 1),
 * and a negative digit divides by it.
 *
 * In: a is in the cyclotomic subgroup. */
static void raise_to_seed(const arith_curve *curve, tower_value *r, const tower_value *a)
{
    const seed_digits seed = scalar_seed_digits(curve);
    tower_value odd_powers[MAX_SEED_MULTIPLES];
    odd_powers[0] = *a;
    cyclotomic_square(curve, r, a);
    for (unsigned i = 1; i < seed.multiples; i++)
        mul(curve, &odd_powers[i], &odd_powers[i - 1], r);
    *r = odd_powers[abs(seed.digit[seed.count - 1]) / 2];
    if (curve->seed_is_negative)
        tower_kernels_of(curve)->conjugate(curve, r, r);
    for (unsigned bit = seed.count - 1; bit-- > 0;) {
        cyclotomic_square(curve, r, r);
        if (seed.digit[bit] > 0)
            mul(curve, r, r, &odd_powers[seed.digit[bit] / 2]);
        else if (seed.digit[bit] < 0)
            cyclotomic_divide(curve, r, r, &odd_powers[-seed.digit[bit] / 2]);
    }
}

/* The hard part on a BN curve (Fuentes-Castaneda, Knapp and Rodriguez-Henriquez, "Faster hashing
 * to G2", SAC 2011). With a = 12x^3 + 6x^2 + 6x and b = a - 2x,
 *
 *     2x (6x^2 + 3x + 1) (q^4 - q^2 + 1) / r = (a + 6x^2 + 1) + b q + a q^2 + (b - 1) q^3
 *
 * Each variable holds f to the power that it is named after. */
static void hard_part_bn(const arith_curve *curve, tower_value *f)
{
    tower_value two_x;
    tower_value six_x;
    tower_value six_x_squared;
    tower_value a;
    tower_value b;
    raise_to_seed(curve, &two_x, f);
    cyclotomic_square(curve, &two_x, &two_x);
    cyclotomic_square(curve, &six_x, &two_x);
    mul(curve, &six_x, &six_x, &two_x);
    raise_to_seed(curve, &six_x_squared, &six_x);
    raise_to_seed(curve, &a, &six_x_squared);
    cyclotomic_square(curve, &a, &a);
    mul(curve, &a, &a, &six_x_squared);
    mul(curve, &a, &a, &six_x);
    cyclotomic_divide(curve, &b, &a, &two_x);

    tower_value b_minus_one;
    cyclotomic_divide(curve, &b_minus_one, &b, f);
    mul(curve, f, f, &six_x_squared);
    mul(curve, f, f, &a);
    mul_by_frobenius(curve, f, &b, 1);
    mul_by_frobenius(curve, f, &a, 2);
    mul_by_frobenius(curve, f, &b_minus_one, 3);
}

/* The hard part on a BLS12 curve (Hayashida, Hayasaka and Teruya, ePrint 2020/875):
 *
 *     3 (q^4 - q^2 + 1) / r = (x - 1)^2 (x + q) (x^2 + q^2 - 1) + 3 */
static void hard_part_bls12(const arith_curve *curve, tower_value *f)
{
    tower_value a = *f;
    tower_value b;
    tower_value c;

    /* a = f^((x - 1)^2) */
    for (unsigned i = 0; i < 2; i++) {
        raise_to_seed(curve, &b, &a);
        cyclotomic_divide(curve, &a, &b, &a);
    }

    /* b = a^(x + q) */
    raise_to_seed(curve, &b, &a);
    mul_by_frobenius(curve, &b, &a, 1);

    /* c = b^(x^2 + q^2 - 1) */
    raise_to_seed(curve, &c, &b);
    raise_to_seed(curve, &c, &c);
    mul_by_frobenius(curve, &c, &b, 2);
    cyclotomic_divide(curve, &c, &c, &b);

    /* f = c f^3 */
    mul(curve, &c, &c, f);
    cyclotomic_square(curve, f, f);
    mul(curve, f, f, &c);
}

void final_exponentiation(const arith_curve *curve, arith_fq12 *value)
{
    const tower_kernels *kernels = tower_kernels_of(curve);
    tower_value f;
    tower_value inverse;

    /* The easy part: the power q^6 - 1 is the conjugate over the value, and q^2 + 1 follows. */
    kernels->load(curve, &f, value);
    fq12_invert(curve, value, value);
    kernels->load(curve, &inverse, value);
    kernels->conjugate(curve, &f, &f);
    mul(curve, &f, &f, &inverse);
    mul_by_frobenius(curve, &f, &f, 2);

    if (curve->family == ARITH_BN)
        hard_part_bn(curve, &f);
    else
        hard_part_bls12(curve, &f);
    kernels->store(curve, value, &f);
}
