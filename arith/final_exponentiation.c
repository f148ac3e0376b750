#include "arith/final_exponentiation.h"

#include "arith/scalar.h"

#include <stdlib.h>

/* From here on all values are in the cyclotomic subgroup, and x is the seed. */

static void divide(const arith_curve *curve, arith_fq12 *r, const arith_fq12 *a,
                   const arith_fq12 *b)
{
    arith_fq12 inverse;
    fq12_conjugate(curve, &inverse, b);
    fq12_mul(curve, r, a, &inverse);
}

/* r *= a^(q^times) */
static void mul_by_image(const arith_curve *curve, arith_fq12 *r, const arith_fq12 *a,
                         unsigned times)
{
    arith_fq12 image;
    fq12_frobenius(curve, &image, a, times);
    fq12_mul(curve, r, r, &image);
}

static void raise_to_seed(const arith_curve *curve, arith_fq12 *r, const arith_fq12 *a)
{
    const seed_digits seed = scalar_seed_digits(curve);
    arith_fq12 odd[MAX_SEED_MULTIPLES] = {*a};
    fq12_cyclotomic_square(curve, r, a);
    for (unsigned i = 1; i < seed.multiples; i++)
        fq12_mul(curve, &odd[i], &odd[i - 1], r);
    *r = odd[abs(seed.digit[seed.count - 1]) / 2];
    if (curve->seed_is_negative)
        fq12_conjugate(curve, r, r);
    for (unsigned bit = seed.count - 1; bit-- > 0;) {
        fq12_cyclotomic_square(curve, r, r);
        if (seed.digit[bit] != 0)
            (seed.digit[bit] > 0 ? fq12_mul : divide)(curve, r, r, &odd[abs(seed.digit[bit]) / 2]);
    }
}

/* Fuentes-Castaneda, Knapp and Rodriguez-Henriquez: with a = 12x^3 + 6x^2 + 6x and b = a - 2x, the
 * exponent is (a + 6x^2 + 1) + b q + a q^2 + (b - 1) q^3. */
static void hard_part_bn(const arith_curve *curve, arith_fq12 *value)
{
    arith_fq12 two_x;
    arith_fq12 six_x;
    arith_fq12 six_xx;
    arith_fq12 a;
    arith_fq12 b;
    raise_to_seed(curve, &two_x, value);
    fq12_cyclotomic_square(curve, &two_x, &two_x);
    fq12_cyclotomic_square(curve, &six_x, &two_x);
    fq12_mul(curve, &six_x, &six_x, &two_x);
    raise_to_seed(curve, &six_xx, &six_x);
    raise_to_seed(curve, &a, &six_xx);
    fq12_cyclotomic_square(curve, &a, &a);
    fq12_mul(curve, &a, &a, &six_xx);
    fq12_mul(curve, &a, &a, &six_x);
    divide(curve, &b, &a, &two_x);

    arith_fq12 b_less_one;
    divide(curve, &b_less_one, &b, value);
    fq12_mul(curve, value, value, &six_xx);
    fq12_mul(curve, value, value, &a);
    mul_by_image(curve, value, &b, 1);
    mul_by_image(curve, value, &a, 2);
    mul_by_image(curve, value, &b_less_one, 3);
}

/* Hayashida, Hayasaka and Teruya: the exponent is (x - 1)^2 (x + q) (x^2 + q^2 - 1) + 3. */
static void hard_part_bls12(const arith_curve *curve, arith_fq12 *value)
{
    arith_fq12 a = *value;
    arith_fq12 b;
    for (unsigned i = 0; i < 2; i++) {
        raise_to_seed(curve, &b, &a);
        divide(curve, &a, &b, &a);
    }
    raise_to_seed(curve, &b, &a);
    mul_by_image(curve, &b, &a, 1);
    raise_to_seed(curve, &a, &b);
    raise_to_seed(curve, &a, &a);
    mul_by_image(curve, &a, &b, 2);
    divide(curve, &a, &a, &b);
    fq12_mul(curve, &a, &a, value);
    fq12_cyclotomic_square(curve, value, value);
    fq12_mul(curve, value, value, &a);
}

void final_exponentiation(const arith_curve *curve, arith_fq12 *value)
{
    /* The power (q^6 - 1) (q^2 + 1) leads into the cyclotomic subgroup. */
    arith_fq12 inverse;
    fq12_invert(curve, &inverse, value);
    fq12_conjugate(curve, value, value);
    fq12_mul(curve, value, value, &inverse);
    mul_by_image(curve, value, value, 2);
    (curve->family == ARITH_BN ? hard_part_bn : hard_part_bls12)(curve, value);
}
