/* Conversions between the forms of a point: the ABI's bytes, affine, Jacobian and XYZZ. Going to
 * affine coordinates, and adding in them, takes an inversion for each point, so both are done in
 * batches that share one (field_invert_batch). */
#include "arith/point.h"

#include <string.h>

void affine_from_bytes(const arith_group *g, arith_affine *r, const void *bytes)
{
    memcpy(r->x, bytes, g->field->bytes);
    memcpy(r->y, (const char *)bytes + g->field->bytes, g->field->bytes);
}

void affine_to_bytes(const arith_group *g, void *bytes, const arith_affine *p)
{
    memcpy(bytes, p->x, g->field->bytes);
    memcpy((char *)bytes + g->field->bytes, p->y, g->field->bytes);
}

void point_from_affine(const arith_group *g, arith_point *r, const arith_affine *p)
{
    point_set_infinity(r);
    if (affine_is_infinity(g, p))
        return;
    field_copy(g->field, r->x, p->x);
    field_copy(g->field, r->y, p->y);
    field_set_one(g->field, r->z);
}

void point_from_bytes(const arith_group *g, arith_point *r, const void *bytes)
{
    arith_affine p;
    affine_from_bytes(g, &p, bytes);
    point_from_affine(g, r, &p);
}

/* Since ZZ^3 = ZZZ^2, the point (X / ZZ, Y / ZZZ) is the Jacobian (X ZZ, Y ZZZ, ZZ). Each
 * coordinate is first multiplied by 1, which brings it below q. */
void point_from_xyzz(const arith_group *g, arith_point *r, const void *bytes)
{
    const arith_field *f = g->field;
    uint64_t coordinate[4][MAX_WORDS];
    for (size_t i = 0; i < 4; i++) {
        memcpy(coordinate[i], (const char *)bytes + i * f->bytes, f->bytes);
        field_scale(f, coordinate[i], coordinate[i], f->prime.one);
    }
    field_mul(f, r->x, coordinate[0], coordinate[2]);
    field_mul(f, r->y, coordinate[1], coordinate[3]);
    field_copy(f, r->z, coordinate[2]);
    explicit_bzero(coordinate, sizeof coordinate);
}

static size_t batch_length(size_t remaining)
{
    return remaining < FIELD_BATCH ? remaining : FIELD_BATCH;
}

/* From Jacobian to affine: (X / Z^2, Y / Z^3). Point i's x goes to out + i * stride, and its y
 * `y_offset` bytes further. Infinity takes part in the inversion as 1, and is written as (0, 0). */
static void normalise(const arith_group *g, char *out, size_t stride, size_t y_offset,
                      const arith_point *p, size_t count)
{
    const arith_field *f = g->field;
    uint64_t inverses[FIELD_BATCH][MAX_WORDS];
    for (size_t length = 0; count > 0; count -= length, p += length) {
        length = batch_length(count);
        for (size_t i = 0; i < length; i++) {
            if (point_is_infinity(g, &p[i]))
                field_set_one(f, inverses[i]);
            else
                field_copy(f, inverses[i], p[i].z);
        }
        field_invert_batch(f, inverses, length);
        for (size_t i = 0; i < length; i++, out += stride) {
            arith_affine r = {{0}, {0}};
            if (!point_is_infinity(g, &p[i])) {
                field_square(f, r.x, inverses[i]);
                field_mul(f, r.y, r.x, inverses[i]);
                field_mul(f, r.x, r.x, p[i].x);
                field_mul(f, r.y, r.y, p[i].y);
            }
            memcpy(out, r.x, f->bytes);
            memcpy(out + y_offset, r.y, f->bytes);
        }
    }
}

void points_to_affine(const arith_group *g, arith_affine *r, const arith_point *p, size_t count)
{
    normalise(g, (char *)r, sizeof *r, offsetof(arith_affine, y), p, count);
}

void points_to_bytes(const arith_group *g, void *bytes, const arith_point *p, size_t count)
{
    normalise(g, bytes, g->point_bytes, g->field->bytes, p, count);
}

void point_to_affine(const arith_group *g, arith_affine *r, const arith_point *p)
{
    points_to_affine(g, r, p, 1);
}

void point_to_bytes(const arith_group *g, void *bytes, const arith_point *p)
{
    points_to_bytes(g, bytes, p, 1);
}

/* Writes the slope of the line through p and q as a fraction: (y2 - y1) / (x2 - x1), or 3 x1^2 /
 * (2 y1) where the points are equal. Where the line is vertical or a point is infinity, it
 * returns false, and the denominator is 1 so that the batch can still be inverted. */
static bool slope_of(const arith_group *g, uint64_t *numerator, uint64_t *denominator,
                     const arith_affine *p, const arith_affine *q)
{
    const arith_field *f = g->field;
    field_sub(f, numerator, q->y, p->y);
    field_sub(f, denominator, q->x, p->x);
    if (field_is_zero(f, denominator) && field_is_zero(f, numerator)) {
        field_square(f, denominator, p->x);
        field_double(f, numerator, denominator);
        field_add(f, numerator, numerator, denominator);
        field_double(f, denominator, p->y);
    }
    if (!field_is_zero(f, denominator) && !affine_is_infinity(g, p) && !affine_is_infinity(g, q))
        return true;
    field_set_one(f, denominator);
    return false;
}

/* p += q, given what slope_of found. With the slope lambda:
 *
 *     x3 = lambda^2 - x1 - x2        y3 = lambda (x2 - x3) - y2
 *
 * Without a slope, either one point is infinity and the sum is the other, or they are opposite. */
static void add_by_slope(const arith_group *g, arith_affine *p, const arith_affine *q,
                         bool has_slope, const uint64_t *numerator,
                         const uint64_t *inverse_denominator)
{
    const arith_field *f = g->field;
    if (!has_slope) {
        if (affine_is_infinity(g, p))
            *p = *q;
        else if (!affine_is_infinity(g, q))
            memset(p, 0, sizeof *p);
        return;
    }
    uint64_t slope[MAX_WORDS];
    uint64_t t[MAX_WORDS];
    field_mul(f, slope, numerator, inverse_denominator);
    field_square(f, t, slope);
    field_sub(f, t, t, p->x);
    field_sub(f, p->x, t, q->x);
    field_sub(f, t, q->x, p->x);
    field_mul(f, t, t, slope);
    field_sub(f, p->y, t, q->y);
}

/* Up to FIELD_BATCH sums: finds every slope as a fraction, inverts the denominators, and adds. */
static void add_batch(const arith_group *g, char *sums, const char *left, const char *right,
                      size_t right_stride, size_t count)
{
    uint64_t numerators[FIELD_BATCH][MAX_WORDS];
    uint64_t denominators[FIELD_BATCH][MAX_WORDS];
    bool has_slope[FIELD_BATCH];
    arith_affine p;
    arith_affine q;
    for (size_t i = 0; i < count; i++) {
        affine_from_bytes(g, &p, left + i * g->point_bytes);
        affine_from_bytes(g, &q, right + i * right_stride);
        has_slope[i] = slope_of(g, numerators[i], denominators[i], &p, &q);
    }
    field_invert_batch(g->field, denominators, count);
    for (size_t i = 0; i < count; i++) {
        affine_from_bytes(g, &p, left + i * g->point_bytes);
        affine_from_bytes(g, &q, right + i * right_stride);
        add_by_slope(g, &p, &q, has_slope[i], numerators[i], denominators[i]);
        affine_to_bytes(g, sums + i * g->point_bytes, &p);
    }
}

void points_add_bytes(const arith_group *g, void *sums, const void *left, const void *right,
                      size_t right_stride, size_t count)
{
    for (size_t i = 0; i < count; i += FIELD_BATCH)
        add_batch(g, (char *)sums + i * g->point_bytes, (const char *)left + i * g->point_bytes,
                  (const char *)right + i * right_stride, right_stride, batch_length(count - i));
}
