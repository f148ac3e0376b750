/* Coordinates of points. A coordinate is `degree` consecutive fe: an element of Fq, or an element
 * a0 + a1 * u of Fq2 = Fq[u] / (u^2 + k). Coordinates are in Montgomery form, and each fe is below
 * p unless a contract says otherwise.
 *
 * A "loose" coordinate has skipped its last reduction, and may only be multiplied. In Fq it is
 * below 2p. In Fq2, whose products leave no room for that, it is below p like any other.
 *
 * A "lifted" coordinate has been multiplied by P / R (see fe.h). The first operand of a product is
 * lifted unless the contract says otherwise, so that the product is in Montgomery form again. */
#ifndef PLUGIN_CPU_KERNELS_COORDINATE_H
#define PLUGIN_CPU_KERNELS_COORDINATE_H

#include "arith/field.h"
#include "plugin/cpu/kernels/fe.h"

enum { MAX_DEGREE = 2, FQ_BYTES = 8 * LIMBS };

typedef struct coordinates {
    const fe_modulus *m;
    unsigned degree; /* A constant where these functions are inlined. */
    unsigned k;
} coordinates;

static const fe fe_zero;

KERNEL_INLINE void coordinate_load(coordinates f, fe *r, const uint8_t *const *at, size_t offset)
{
    for (unsigned i = 0; i < f.degree; i++)
        fe_load(&r[i], at, offset + i * FQ_BYTES);
}

KERNEL_INLINE void coordinate_store(coordinates f, uint8_t *const *at, size_t offset, const fe *a)
{
    for (unsigned i = 0; i < f.degree; i++)
        fe_store(at, offset + i * FQ_BYTES, &a[i]);
}

KERNEL_INLINE unsigned coordinate_equal(coordinates f, const fe *a, const fe *b)
{
    return fe_equal(a, b) & (f.degree == 1 ? ALL_LANES : fe_equal(a + 1, b + 1));
}

KERNEL_INLINE unsigned coordinate_is_zero(coordinates f, const fe *a)
{
    return fe_is_zero(a) & (f.degree == 1 ? ALL_LANES : fe_is_zero(a + 1));
}

/* r = a in the mask's lanes. */
KERNEL_INLINE void coordinate_take(coordinates f, fe *r, unsigned mask, const fe *a)
{
    for (unsigned i = 0; i < f.degree; i++)
        fe_select(&r[i], mask, &a[i], &r[i]);
}

KERNEL_INLINE void coordinate_negate_where(coordinates f, fe *a, unsigned mask)
{
    for (unsigned i = 0; i < f.degree; i++) {
        fe negative;
        fe_sub_lazy(f.m, &negative, &fe_zero, &a[i]);
        fe_select(&a[i], mask & ~fe_is_zero(&a[i]), &negative, &a[i]);
    }
}

KERNEL_INLINE void coordinate_add(coordinates f, fe *r, const fe *a, const fe *b)
{
    for (unsigned i = 0; i < f.degree; i++)
        fe_add(f.m, &r[i], &a[i], &b[i]);
}

KERNEL_INLINE void coordinate_sub(coordinates f, fe *r, const fe *a, const fe *b)
{
    for (unsigned i = 0; i < f.degree; i++)
        fe_sub(f.m, &r[i], &a[i], &b[i]);
}

KERNEL_INLINE void coordinate_add_loose(coordinates f, fe *r, const fe *a, const fe *b)
{
    if (f.degree == 1)
        fe_add_lazy(f.m, r, a, b);
    else
        coordinate_add(f, r, a, b);
}

KERNEL_INLINE void coordinate_sub_loose(coordinates f, fe *r, const fe *a, const fe *b)
{
    if (f.degree == 1)
        fe_sub_lazy(f.m, r, a, b);
    else
        coordinate_sub(f, r, a, b);
}

/* The lifted `a`, which may be loose. It is in `room` unless lifting changes nothing. */
KERNEL_INLINE const fe *coordinate_lift(coordinates f, fe *room, const fe *a)
{
    if (RADIX_BITS == 0)
        return a;
    for (unsigned i = 0; i < f.degree; i++)
        fe_lift(&room[i], &a[i]);
    return room;
}

/* k * a as an integer: `a` itself, or in `room`. */
KERNEL_INLINE const fe *times_k(coordinates f, fe *room, const fe *a)
{
    const fe *multiple = a;
    for (unsigned i = 1; i < f.k; i++) {
        fe_add_lazy(f.m, room, multiple, a);
        multiple = room;
    }
    return multiple;
}

/* (a0 + a1 u)(b0 + b1 u) = (a0 b0 - k a1 b1) + (a0 b1 + a1 b0) u, with one reduction for each half.
 * The operands may be loose. The result is neither operand, here and below. */
KERNEL_INLINE void coordinate_mul(coordinates f, fe *r, const fe *lifted, const fe *b)
{
    if (f.degree == 1) {
        fe_mul(f.m, r, lifted, b);
        return;
    }
    fe negative;
    fe room;
    fe_sub_lazy(f.m, &negative, &fe_zero, &b[1]);
    fe_dot(f.m, &r[0], &lifted[0], &b[0], &lifted[1], times_k(f, &room, &negative));
    fe_dot(f.m, &r[1], &lifted[0], &b[1], &lifted[1], &b[0]);
}

/* Where k = 1, (a0 + a1 u)^2 = (a0 + a1)(a0 - a1) + 2 a0 a1 u takes only two products.
 *
 * In: `lifted` is the lift of `a`, which may be loose. */
KERNEL_INLINE void coordinate_square(coordinates f, fe *r, const fe *lifted, const fe *a)
{
    if (f.degree == 1 || f.k != 1) {
        coordinate_mul(f, r, lifted, a);
        return;
    }
    fe sum;
    fe other;
    fe_add_lazy(f.m, &sum, &lifted[0], &lifted[1]);
    fe_sub_lazy(f.m, &other, &a[0], &a[1]);
    fe_mul(f.m, &r[0], &sum, &other);
    fe_add_lazy(f.m, &other, &a[1], &a[1]);
    fe_mul(f.m, &r[1], &lifted[0], &other);
}

/* The element of Fq that stands for `a`, which is not lifted, in a shared inversion. In Fq that is
 * `a` itself. In Fq2 it is the norm (a0^2 + k a1^2) / P. Inverting through norms takes about 6.5
 * products of Fq for each element, where Montgomery's trick in Fq2 itself would take 9. */
KERNEL_INLINE const fe *coordinate_norm(coordinates f, fe *room, const fe *a)
{
    if (f.degree == 1)
        return a;
    fe_dot(f.m, room, &a[0], &a[0], &a[1], times_k(f, room, &a[1]));
    return room;
}

/* r = (c / P) * numerator / denominator, where `inverse` is c over what coordinate_norm gave for
 * the denominator. In Fq2 this uses 1 / (d0 + d1 u) = (d0 - d1 u) / (d0^2 + k d1^2).
 *
 * In: nothing is lifted, and `inverse` is below 2p. Out: r is loose. */
KERNEL_INLINE void coordinate_divide(coordinates f, fe *r, const fe *numerator,
                                     const fe *denominator, const fe *inverse)
{
    if (f.degree == 1) {
        fe_mul_lazy(f.m, r, inverse, numerator);
        return;
    }
    fe reciprocal[MAX_DEGREE];
    fe_sub_lazy(f.m, &reciprocal[1], &fe_zero, &denominator[1]);
    fe_mul(f.m, &reciprocal[0], inverse, &denominator[0]);
    fe_mul(f.m, &reciprocal[1], inverse, &reciprocal[1]);
    coordinate_mul(f, r, reciprocal, numerator);
}

#endif
