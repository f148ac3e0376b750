#include "tools/synthetic/bad_points.h"

#include <string.h>

/* low + high * t, where t^2 = w in an extension of Fq. */
typedef struct pair {
    uint64_t low[MAX_LIMBS], high[MAX_LIMBS];
} pair;

static pair pair_product(const arith_field *f, const pair *a, const pair *b, const uint64_t *w)
{
    pair r;
    uint64_t term[MAX_LIMBS];
    field_mul(f, r.low, a->low, b->low);
    field_mul(f, term, a->high, b->high);
    field_mul(f, term, term, w);
    field_add(f, r.low, r.low, term);
    field_mul(f, r.high, a->low, b->high);
    field_mul(f, term, a->high, b->low);
    field_add(f, r.high, r.high, term);
    return r;
}

/* Cipolla's method: where w = k^2 - a is no square, (k + t)^((q + 1) / 2) is a root of a. It is
 * tried for one k, so it may miss a root that exists. */
static bool try_base_root(const arith_field *f, uint64_t *root, const uint64_t *a, uint64_t k)
{
    pair base, power = {0};
    uint64_t w[MAX_LIMBS];
    field_set_u64(f, base.low, k);
    field_set_one(f, base.high);
    field_set_one(f, power.low);
    field_square(f, w, base.low);
    field_sub(f, w, w, a);
    for (unsigned bit = f->prime.bits; --bit > 0;) {
        power = pair_product(f, &power, &power, w);
        if (f->prime.modulus[bit / 64] >> bit % 64 & 1)
            power = pair_product(f, &power, &base, w);
    }
    power = pair_product(f, &power, &base, w);
    field_copy(f, root, power.low);
    field_square(f, w, root);
    return field_equal(f, w, a);
}

/* In Fq2, a root x + y * u of a has x^2 = (a0 + sqrt(norm(a))) / 2 and y = a1 / 2x. */
static bool try_root(const arith_field *f, uint64_t *root, const uint64_t *a, uint64_t k)
{
    const arith_field *fq = f->base;
    if (f->degree == 1)
        return try_base_root(fq, root, a, k);
    uint64_t norm[MAX_WORDS], x_squared[MAX_LIMBS], inverse[MAX_LIMBS];
    field_conjugate(f, norm, a);
    field_mul(f, norm, norm, a);
    if (!try_base_root(fq, x_squared, norm, k))
        return false;
    field_set_u64(fq, inverse, 2);
    field_invert(fq, inverse, inverse);
    field_add(fq, x_squared, x_squared, a);
    field_mul(fq, x_squared, x_squared, inverse);
    if (!try_base_root(fq, root, x_squared, k))
        return false;
    field_double(fq, inverse, root);
    field_invert(fq, inverse, inverse);
    field_mul(fq, root + fq->words, a + fq->words, inverse);
    return true;
}

/* Raises x until x^3 + b has a root. That point is outside the subgroup, as nearly every point of a
 * curve with a cofactor is. */
static void move_along_curve(const arith_group *g, arith_affine *p)
{
    const arith_field *f = g->field;
    uint64_t one[MAX_WORDS], right_side[MAX_WORDS];
    field_set_one(f, one);
    do {
        field_add(f, p->x, p->x, one);
        field_square(f, right_side, p->x);
        field_mul(f, right_side, right_side, p->x);
        field_add(f, right_side, right_side, g->b);
    } while (!try_root(f, p->y, right_side, 1));
}

/* The same residue, with q added to its last coefficient. */
static void add_modulus(const arith_field *f, uint64_t *a)
{
    uint64_t *limbs = a + f->words - f->prime.limbs;
    unsigned __int128 sum = 0;
    for (uint32_t i = 0; i < f->prime.limbs; i++, sum >>= 64) {
        sum += (unsigned __int128)limbs[i] + f->prime.modulus[i];
        limbs[i] = (uint64_t)sum;
    }
}

void spoil_point(const arith_group *g, void *bytes, point_verdict fault)
{
    arith_affine p;
    affine_from_bytes(g, &p, bytes);
    if (fault == POINT_OUT_OF_RANGE)
        add_modulus(g->field, p.y);
    else if (fault == POINT_OFF_CURVE)
        field_double(g->field, p.y, p.y);
    else
        move_along_curve(g, &p);
    memcpy(bytes, p.x, g->field->bytes);
    memcpy((char *)bytes + g->field->bytes, p.y, g->field->bytes);
}
