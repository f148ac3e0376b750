/* The chord-and-tangent law on y^2 = x^3 + b, in Jacobian coordinates, written for clarity and not
 * for speed. */
#include "reference/point.h"

#include <splug.h>

static bool is_infinity(point p)
{
    return equal(p.z, ZERO);
}

point point_negate(const group *g, point p)
{
    return (point){p.x, negate(&g->coordinates, p.y), p.z};
}

/* The tangent's slope is M / Z3. With M = 3 X^2 and S = 4 X Y^2:
 *
 *     X3 = M^2 - 2 S        Y3 = M (S - X3) - 8 Y^4        Z3 = 2 Y Z */
point point_double(const group *g, point p)
{
    if (is_infinity(p))
        return p;
    const field *f = &g->coordinates;
    const element xx = square(f, p.x), two_yy = twice(f, square(f, p.y));
    const element m = add(f, twice(f, xx), xx);
    const element s = twice(f, multiply(f, p.x, two_yy));
    const element x = subtract(f, square(f, m), twice(f, s));
    const element y = subtract(f, multiply(f, m, subtract(f, s, x)), twice(f, square(f, two_yy)));
    return (point){x, y, twice(f, multiply(f, p.y, p.z))};
}

/* The same point, with its z multiplied by `factor`. */
static point rescale(const field *f, point p, element factor)
{
    if (equal(factor, ONE))
        return p;
    const element squared = square(f, factor);
    return (point){multiply(f, p.x, squared), multiply(f, p.y, multiply(f, squared, factor)),
                   multiply(f, p.z, factor)};
}

/* With both points rescaled to Z = Z1 Z2 as (U1, S1) and (U2, S2), H = U2 - U1 and R = S2 - S1, the
 * chord's slope is R / Z3, and
 *
 *     X3 = R^2 - H^3 - 2 U1 H^2        Y3 = R (U1 H^2 - X3) - S1 H^3        Z3 = H Z
 *
 * H = R = 0 means that the points are equal, and H = 0 alone that they are opposite. */
point point_add(const group *g, point p, point q)
{
    if (is_infinity(p) || is_infinity(q))
        return is_infinity(p) ? q : p;
    const field *f = &g->coordinates;
    const point a = rescale(f, p, q.z), b = rescale(f, q, p.z);
    const element h = subtract(f, b.x, a.x), r = subtract(f, b.y, a.y);
    if (equal(h, ZERO))
        return equal(r, ZERO) ? point_double(g, p) : POINT_AT_INFINITY;

    const element hh = square(f, h), hhh = multiply(f, hh, h);
    const element u1_hh = multiply(f, a.x, hh);
    const element x = subtract(f, subtract(f, square(f, r), hhh), twice(f, u1_hh));
    const element y = subtract(f, multiply(f, r, subtract(f, u1_hh, x)), multiply(f, a.y, hhh));
    return (point){x, y, multiply(f, h, a.z)};
}

point point_subtract(const group *g, point p, point q)
{
    return point_add(g, p, point_negate(g, q));
}

point point_multiply(const group *g, point p, residue factor)
{
    point product = POINT_AT_INFINITY;
    for (unsigned bit = bit_length(factor); bit-- > 0;) {
        product = point_double(g, product);
        if (bits_at(factor, bit, 1))
            product = point_add(g, product, p);
    }
    return product;
}

point point_get(const group *g, const void *points, uint64_t index)
{
    const field *f = &g->coordinates;
    const char *bytes = (const char *)points + 2 * f->bytes * index;
    const element x = decode(f, bytes, SPLUG_MONTGOMERY);
    const element y = decode(f, bytes + f->bytes, SPLUG_MONTGOMERY);
    return equal(x, ZERO) && equal(y, ZERO) ? POINT_AT_INFINITY : (point){x, y, ONE};
}

void point_set(const group *g, void *points, uint64_t index, point p)
{
    const field *f = &g->coordinates;
    char *bytes = (char *)points + 2 * f->bytes * index;
    /* The inverse of 0 is 0, so infinity becomes all zero. */
    const point affine = rescale(f, p, invert(f, p.z));
    encode(f, bytes, affine.x, SPLUG_MONTGOMERY);
    encode(f, bytes + f->bytes, affine.y, SPLUG_MONTGOMERY);
}

bool point_is_valid(const group *g, const void *points, uint64_t index)
{
    const field *f = &g->coordinates;
    const char *bytes = (const char *)points + 2 * f->bytes * index;
    if (!is_reduced(f, bytes) || !is_reduced(f, bytes + f->bytes))
        return false;
    const point p = point_get(g, points, index);
    const element right_side = add(f, multiply(f, square(f, p.x), p.x), g->b);
    return is_infinity(p) ||
           (equal(square(f, p.y), right_side) && is_infinity(point_multiply(g, p, g->r)));
}
