/* The group law in Jacobian coordinates, for curves with a = 0. */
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

bool affine_is_infinity(const arith_group *g, const arith_affine *p)
{
    return field_is_zero(g->field, p->y) && field_is_zero(g->field, p->x);
}

/* (x * z^2, y * z^3): one point's coordinates over another's denominator. */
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
    arith_affine left;
    arith_affine right;
    rescale(f, &left, p->x, p->y, q->z);
    rescale(f, &right, q->x, q->y, p->z);
    return field_equal(f, left.x, right.x) && field_equal(f, left.y, right.y);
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

void point_double(const arith_group *g, arith_point *r, const arith_point *p)
{
    const arith_field *f = g->field;
    uint64_t slope[MAX_WORDS];
    uint64_t s[MAX_WORDS];
    uint64_t t[MAX_WORDS];
    field_square(f, t, p->x);
    field_double(f, slope, t);
    field_add(f, slope, slope, t); /* 3 x^2 */
    field_square(f, t, p->y);
    field_double(f, t, t);
    field_mul(f, s, t, p->x);
    field_double(f, s, s); /* 4 x y^2 */
    field_square(f, t, t);
    field_double(f, t, t); /* 8 y^4 */
    field_mul(f, r->z, p->y, p->z);
    field_double(f, r->z, r->z);
    field_square(f, r->x, slope);
    field_sub(f, r->x, r->x, s);
    field_sub(f, r->x, r->x, s);
    field_sub(f, s, s, r->x);
    field_mul(f, s, s, slope);
    field_sub(f, r->y, s, t);
}

/* Adds (x, y) and `other`, which both have the denominator z, and uses up `other`. `p` is the first
 * of them in any form. */
static void add_aligned(const arith_group *g, arith_point *r, const arith_point *p,
                        const uint64_t *x, const uint64_t *y, const uint64_t *z,
                        arith_affine *other)
{
    const arith_field *f = g->field;
    uint64_t *run = other->x;
    uint64_t *rise = other->y;
    field_sub(f, run, run, x);
    field_sub(f, rise, rise, y);
    if (field_is_zero(f, run)) {
        if (field_is_zero(f, rise))
            point_double(g, r, p);
        else
            point_set_infinity(r);
        return;
    }
    uint64_t cube[MAX_WORDS];
    uint64_t v[MAX_WORDS];
    field_square(f, v, run);
    field_mul(f, cube, v, run);
    field_mul(f, v, v, x);
    field_mul(f, r->z, z, run);
    field_square(f, r->x, rise);
    field_sub(f, r->x, r->x, cube);
    field_mul(f, cube, cube, y);
    field_sub(f, r->x, r->x, v);
    field_sub(f, r->x, r->x, v);
    field_sub(f, v, v, r->x);
    field_mul(f, v, v, rise);
    field_sub(f, r->y, v, cube);
}

void point_add(const arith_group *g, arith_point *r, const arith_point *p, const arith_point *q)
{
    if (point_is_infinity(g, p) || point_is_infinity(g, q)) {
        *r = point_is_infinity(g, p) ? *q : *p;
        return;
    }
    arith_affine left;
    arith_affine right;
    uint64_t z[MAX_WORDS];
    rescale(g->field, &left, p->x, p->y, q->z);
    rescale(g->field, &right, q->x, q->y, p->z);
    field_mul(g->field, z, p->z, q->z);
    add_aligned(g, r, p, left.x, left.y, z, &right);
}

void point_add_affine(const arith_group *g, arith_point *r, const arith_point *p,
                      const arith_affine *q)
{
    if (affine_is_infinity(g, q)) {
        *r = *p;
    } else if (point_is_infinity(g, p)) {
        point_from_affine(g, r, q);
    } else {
        arith_affine right;
        rescale(g->field, &right, q->x, q->y, p->z);
        add_aligned(g, r, p, p->x, p->y, p->z, &right);
    }
}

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
