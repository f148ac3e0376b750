#include "lib/ceremony/stray.h"

#include "arith/limbs.h"

#include <string.h>

/* Any integer below R, with room for a carry. The operations are those of the field, but they take
 * away or add q at most once, and then drop what does not fit below R. */
typedef struct loose {
    uint64_t limb[MAX_LIMBS + 1];
} loose;

static loose loose_from(const arith_prime *q, const void *limbs)
{
    loose a = {0};
    memcpy(a.limb, limbs, q->limbs * sizeof *a.limb);
    return a;
}

/* a + sign * b, in two's complement. */
static loose combine(const arith_prime *q, loose a, int sign, loose b)
{
    __int128 carry = 0;
    for (uint32_t i = 0; i <= q->limbs; i++, carry >>= 64) {
        carry += a.limb[i] + sign * (__int128)b.limb[i];
        a.limb[i] = (uint64_t)carry;
    }
    return a;
}

static loose reduce_once(const arith_prime *q, loose a)
{
    const loose modulus = loose_from(q, q->modulus);
    if (!limbs_below(q->limbs + 1, a.limb, modulus.limb))
        a = combine(q, a, -1, modulus);
    return loose_from(q, a.limb);
}

static loose add(const arith_prime *q, loose a, loose b)
{
    return reduce_once(q, combine(q, a, 1, b));
}

static loose subtract(const arith_prime *q, loose a, loose b)
{
    a = combine(q, a, -1, b);
    if (a.limb[q->limbs] != 0)
        a = combine(q, a, 1, loose_from(q, q->modulus));
    return loose_from(q, a.limb);
}

/* total += factor * b, carrying up to the end of `total`. */
static void add_multiple(const arith_prime *q, uint64_t *total, const uint64_t *end,
                         uint64_t factor, const uint64_t *b)
{
    arith_wide carry = 0;
    for (uint32_t i = 0; total + i < end; i++, carry >>= 64) {
        carry += total[i] + (i < q->limbs ? (arith_wide)factor * b[i] : 0);
        total[i] = (uint64_t)carry;
    }
}

/* (a b + k q) / R, for the k below R that makes the division exact. */
static loose multiply(const arith_prime *q, loose a, loose b)
{
    uint64_t total[2 * MAX_LIMBS + 1] = {0};
    const uint64_t *end = total + 2 * (size_t)q->limbs + 1;
    for (uint32_t i = 0; i < q->limbs; i++) {
        add_multiple(q, total + i, end, a.limb[i], b.limb);
        add_multiple(q, total + i, end, total[i] * q->inverse, q->modulus);
    }
    loose quotient = {0};
    memcpy(quotient.limb, total + q->limbs, (q->limbs + 1) * sizeof *total);
    return reduce_once(q, quotient);
}

/* "mmadd-2007-bl" of the Explicit-Formulas Database, for (x1, y1) + (x2, y2) in Jacobian form. */
void stray_difference(const arith_group *g1, uint8_t *out, const uint8_t *stray,
                      const uint8_t *point)
{
    const arith_field *fq = g1->field;
    const arith_prime *q = &fq->prime;
    arith_affine negated;
    affine_from_bytes(g1, &negated, point);
    affine_negate(g1, &negated, &negated);
    const loose x1 = loose_from(q, stray), y1 = loose_from(q, stray + fq->bytes);
    const loose x2 = loose_from(q, negated.x), y2 = loose_from(q, negated.y);

    const loose h = subtract(q, x2, x1), d = subtract(q, y2, y1), f = add(q, d, d);
    const loose t = multiply(q, h, h), u = add(q, t, t), i = add(q, u, u);
    const loose j = multiply(q, h, i), v = multiply(q, x1, i), w = multiply(q, y1, j);
    const loose x = subtract(q, subtract(q, multiply(q, f, f), j), add(q, v, v));
    const loose y = subtract(q, multiply(q, subtract(q, v, x), f), add(q, w, w));
    const loose z = add(q, h, h);

    arith_point sum = {0};
    field_scale(fq, sum.x, x.limb, q->one);
    field_scale(fq, sum.y, y.limb, q->one);
    field_scale(fq, sum.z, z.limb, q->one);
    point_to_bytes(g1, out, &sum);
}
