/* The group law on y^2 = x^3 + b in Jacobian coordinates, where (X, Y, Z) is the point (X / Z^2,
 * Y / Z^3). The formulas are those of Cohen, Miyaji and Ono, under their names in the
 * Explicit-Formulas Database. They do not use b, so they serve G1 and G2 alike. */
#include "arith/point.h"

#include <string.h>

void point_set_infinity(arith_point *r)
{
    memset(r, 0, sizeof *r);
}

bool point_is_infinity(const arith_group *g, const arith_point *p)
{
    return field_is_zero(g->field, p->z);
}

/* The ABI writes infinity as (0, 0), which is on no curve, since b is not 0. */
bool affine_is_infinity(const arith_group *g, const arith_affine *p)
{
    return field_is_zero(g->field, p->y) && field_is_zero(g->field, p->x);
}

/* (x z^2, y z^3). Given one point's X and Y and another's Z, these are the first point's
 * coordinates over the common denominator Z1 Z2. */
static void rescale(const arith_field *f, arith_affine *r, const uint64_t *x, const uint64_t *y,
                    const uint64_t *z)
{
    uint64_t power[MAX_WORDS];
    field_square(f, power, z);
    field_mul(f, r->x, x, power);
    field_mul(f, power, power, z);
    field_mul(f, r->y, y, power);
}

bool point_equal(const arith_group *g, const arith_point *p, const arith_point *q)
{
    const arith_field *f = g->field;
    if (point_is_infinity(g, p) || point_is_infinity(g, q))
        return point_is_infinity(g, p) && point_is_infinity(g, q);
    arith_affine u1_s1;
    arith_affine u2_s2;
    rescale(f, &u1_s1, p->x, p->y, q->z);
    rescale(f, &u2_s2, q->x, q->y, p->z);
    return field_equal(f, u1_s1.x, u2_s2.x) && field_equal(f, u1_s1.y, u2_s2.y);
}

void point_negate(const arith_group *g, arith_point *r, const arith_point *p)
{
    *r = *p;
    field_neg(g->field, r->y, r->y);
}

void affine_negate(const arith_group *g, arith_affine *r, const arith_affine *p)
{
    *r = *p;
    field_neg(g->field, r->y, r->y);
}

/* "dbl-1998-cmo-2" with a = 0. With M = 3 X^2 and S = 4 X Y^2:
 *
 *     X3 = M^2 - 2 S        Y3 = M (S - X3) - 8 Y^4        Z3 = 2 Y Z
 *
 * Infinity and points of order 2 need no branch, since they give Z3 = 0. */
void point_double(const arith_group *g, arith_point *r, const arith_point *p)
{
    const arith_field *f = g->field;
    uint64_t m[MAX_WORDS];
    uint64_t s[MAX_WORDS];
    uint64_t t[MAX_WORDS];
    field_square(f, t, p->x);
    field_double(f, m, t);
    field_add(f, m, m, t); /* M */
    field_square(f, t, p->y);
    field_double(f, t, t);
    field_mul(f, s, t, p->x);
    field_double(f, s, s); /* S */
    field_square(f, t, t);
    field_double(f, t, t); /* 8 Y^4 */
    field_mul(f, r->z, p->y, p->z);
    field_double(f, r->z, r->z); /* Z3 */
    field_square(f, r->x, m);
    field_sub(f, r->x, r->x, s);
    field_sub(f, r->x, r->x, s); /* X3 */
    field_sub(f, s, s, r->x);
    field_mul(f, s, s, m);
    field_sub(f, r->y, s, t); /* Y3 */
}

/* The end of "add-1998-cmo-2", which both additions use. With the points on one denominator as
 * (U1, S1, Z) and (U2, S2, Z), H = U2 - U1, R = S2 - S1 and V = U1 H^2:
 *
 *     X3 = R^2 - H^3 - 2 V        Y3 = R (V - X3) - S1 H^3        Z3 = Z H
 *
 * H = R = 0 means that the points are equal, and then `p`, the first of them, is doubled. H = 0
 * alone means that they are opposite.
 *
 * In: both points are finite. `u2_s2` is overwritten. */
static void finish_addition(const arith_group *g, arith_point *r, const arith_point *p,
                            const uint64_t *u1, const uint64_t *s1, const uint64_t *z,
                            arith_affine *u2_s2)
{
    const arith_field *f = g->field;
    uint64_t *h = u2_s2->x;
    uint64_t *big_r = u2_s2->y;
    field_sub(f, h, h, u1);
    field_sub(f, big_r, big_r, s1);
    if (field_is_zero(f, h)) {
        if (field_is_zero(f, big_r))
            point_double(g, r, p);
        else
            point_set_infinity(r);
        return;
    }
    uint64_t hhh[MAX_WORDS];
    uint64_t v[MAX_WORDS];
    field_square(f, v, h);
    field_mul(f, hhh, v, h);  /* H^3 */
    field_mul(f, v, v, u1);   /* V */
    field_mul(f, r->z, z, h); /* Z3 */
    field_square(f, r->x, big_r);
    field_sub(f, r->x, r->x, hhh);
    field_mul(f, hhh, hhh, s1); /* S1 H^3 */
    field_sub(f, r->x, r->x, v);
    field_sub(f, r->x, r->x, v); /* X3 */
    field_sub(f, v, v, r->x);
    field_mul(f, v, v, big_r);
    field_sub(f, r->y, v, hhh); /* Y3 */
}

/* U1 = X1 Z2^2, S1 = Y1 Z2^3, U2 = X2 Z1^2, S2 = Y2 Z1^3 and Z = Z1 Z2. */
void point_add(const arith_group *g, arith_point *r, const arith_point *p, const arith_point *q)
{
    if (point_is_infinity(g, p) || point_is_infinity(g, q)) {
        *r = point_is_infinity(g, p) ? *q : *p;
        return;
    }
    arith_affine u1_s1;
    arith_affine u2_s2;
    uint64_t z[MAX_WORDS];
    rescale(g->field, &u1_s1, p->x, p->y, q->z);
    rescale(g->field, &u2_s2, q->x, q->y, p->z);
    field_mul(g->field, z, p->z, q->z);
    finish_addition(g, r, p, u1_s1.x, u1_s1.y, z, &u2_s2);
}

/* The mixed addition: Z2 = 1, so p is already on the common denominator. */
void point_add_affine(const arith_group *g, arith_point *r, const arith_point *p,
                      const arith_affine *q)
{
    if (affine_is_infinity(g, q)) {
        *r = *p;
    } else if (point_is_infinity(g, p)) {
        point_from_affine(g, r, q);
    } else {
        arith_affine u2_s2;
        rescale(g->field, &u2_s2, q->x, q->y, p->z);
        finish_addition(g, r, p, p->x, p->y, p->z, &u2_s2);
    }
}

/* The map of arith_endomorphism. In G1, conj does nothing and y_factor is 1. */
static void map_coordinates(const arith_group *g, uint64_t *x, uint64_t *y)
{
    const arith_field *f = g->field;
    if (f->degree == 2) {
        field_conjugate(f, x, x);
        field_conjugate(f, y, y);
        field_mul(f, y, y, g->endomorphism.y_factor);
    }
    field_mul(f, x, x, g->endomorphism.x_factor);
}

/* conj(X / Z^2) = conj(X) / conj(Z)^2, so Z is conjugated too. */
void point_endomorphism(const arith_group *g, arith_point *r, const arith_point *p)
{
    *r = *p;
    map_coordinates(g, r->x, r->y);
    field_conjugate(g->field, r->z, r->z);
}

void affine_endomorphism(const arith_group *g, arith_affine *r, const arith_affine *p)
{
    *r = *p;
    map_coordinates(g, r->x, r->y);
}
