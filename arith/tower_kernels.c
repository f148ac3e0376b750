/* Chooses a curve's tower kernels. Those for paths without vectors pass on to arith/fq12.h. */
#include "arith/tower_kernels.h"

static void load(const arith_curve *curve, tower_value *r, const arith_fq12 *a)
{
    (void)curve;
    r->limbs = *a;
}

static void store(const arith_curve *curve, arith_fq12 *r, const tower_value *a)
{
    (void)curve;
    *r = a->limbs;
}

static void mul(const arith_curve *curve, tower_value *r, const tower_value *a,
                const tower_value *b)
{
    fq12_mul(curve, &r->limbs, &a->limbs, &b->limbs);
}

static void square(const arith_curve *curve, tower_value *r, const tower_value *a)
{
    fq12_square(curve, &r->limbs, &a->limbs);
}

static void cyclotomic_square(const arith_curve *curve, tower_value *r, const tower_value *a)
{
    fq12_cyclotomic_square(curve, &r->limbs, &a->limbs);
}

static void conjugate(const arith_curve *curve, tower_value *r, const tower_value *a)
{
    fq12_conjugate(curve, &r->limbs, &a->limbs);
}

static void mul_by_line(const arith_curve *curve, tower_value *a, const line_value *line)
{
    fq12_mul_by_line(curve, &a->limbs, line);
}

const tower_kernels *tower_kernels_of(const arith_curve *curve)
{
    static const tower_kernels on_limbs = {load,      store,      mul, square, cyclotomic_square,
                                           conjugate, mul_by_line};
#ifdef __x86_64__
    /* The conditions of the bounds in tower_ifma.c. */
    const arith_prime *q = &curve->fq.prime;
    if (curve->path == ARITH_IFMA && curve->tower.xi_real <= 9 && q->bits + 3 >= 64 * q->limbs)
        return q->limbs == 4 ? &tower_ifma_4 : &tower_ifma_6;
#endif
    (void)curve;
    return &on_limbs;
}
