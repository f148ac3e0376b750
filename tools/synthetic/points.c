#include "tools/synthetic/points.h"

#include "arith/point.h"

#include <stdlib.h>
#include <string.h>

/* Wider windows would save additions, and lose more by missing the cache. */
enum { MAX_WINDOW_BITS = 16, SCALAR_BITS = 64 * SCALAR_LIMBS, BATCH = 256 };

void point_of_log(const maker *m, uint32_t group, void *point, scalar log)
{
    const arith_group *g = arith_group_of(m->curve, group);
    arith_point p;
    point_from_affine(g, &p, &g->generator);
    point_mul(g, &p, &p, &log);
    point_to_bytes(g, point, &p);
}

typedef struct point_translation {
    const arith_group *g;
    uint8_t *target;
    const uint8_t *source, *addend;
} point_translation;

static void translate_chunk(const maker *m, const void *argument, uint64_t first, size_t count)
{
    (void)m;
    const point_translation *t = argument;
    const size_t offset = first * t->g->point_bytes;
    points_add_bytes(t->g, t->target + offset, t->source + offset, t->addend, 0, count);
}

/* Sets points[i] = points[0] + i * stride for i < count. Each round doubles the number of finished
 * points, by adding one point to all of them. Afterwards `stride` has been multiplied by the least
 * power of two that is at least `count`. */
static void extend(const maker *m, const arith_group *g, uint8_t *points, uint64_t count,
                   uint8_t *stride)
{
    for (uint64_t done = 1; done < count; done *= 2) {
        const point_translation t = {g, points + done * g->point_bytes, points, stride};
        each_chunk(m, count - done < done ? count - done : done, translate_chunk, &t);
        points_add_bytes(g, stride, stride, stride, g->point_bytes, 1);
    }
}

void points_in_progression(const maker *m, uint32_t group, void *points, uint64_t count,
                           scalar first, scalar step)
{
    if (count == 0)
        return;
    uint8_t stride[MAX_POINT_BYTES];
    point_of_log(m, group, points, first);
    point_of_log(m, group, stride, step);
    extend(m, arith_group_of(m->curve, group), points, count, stride);
}

/* Fixed-base multiplication. A logarithm is cut into digits d_w of `bits` bits, and row w of the
 * table holds d * 2^(w * bits) * G for every digit d. A point is the sum of one entry per row. */
typedef struct comb {
    const arith_group *g;
    unsigned bits, windows;
    uint8_t *table, *points;
    const scalar *logs;
} comb;

static uint64_t digit_of(const scalar *value, unsigned first, unsigned bits)
{
    const unsigned limb = first / 64, shift = first % 64;
    uint64_t digit = value->limb[limb] >> shift;
    if (shift + bits > 64 && limb + 1 < SCALAR_LIMBS)
        digit |= value->limb[limb + 1] << (64 - shift);
    return digit & ((UINT64_C(1) << bits) - 1);
}

static void comb_batch(const comb *c, uint64_t first, size_t count)
{
    const size_t bytes = c->g->point_bytes;
    uint8_t *sums = memset(c->points + first * bytes, 0, count * bytes);
    uint8_t picked[BATCH * MAX_POINT_BYTES];
    for (unsigned w = 0; w < c->windows; w++) {
        const uint8_t *row = c->table + (bytes << c->bits) * w;
        for (size_t i = 0; i < count; i++)
            memcpy(picked + i * bytes,
                   row + digit_of(&c->logs[first + i], w * c->bits, c->bits) * bytes, bytes);
        points_add_bytes(c->g, sums, sums, picked, bytes, count);
    }
}

static void comb_chunk(const maker *m, const void *argument, uint64_t first, size_t count)
{
    (void)m;
    for (size_t done = 0; done < count; done += BATCH)
        comb_batch(argument, first + done, count - done < BATCH ? count - done : BATCH);
}

bool points_of_logs(const maker *m, uint32_t group, void *points, const scalar *logs,
                    uint64_t count)
{
    const arith_group *g = arith_group_of(m->curve, group);
    /* A table costs about as much as this many products. */
    if (count <= 64) {
        for (uint64_t i = 0; i < count; i++)
            point_of_log(m, group, (uint8_t *)points + i * g->point_bytes, logs[i]);
        return true;
    }
    comb c = {.g = g, .bits = 4, .points = points, .logs = logs};
    while (c.bits < MAX_WINDOW_BITS && count >> c.bits > 8)
        c.bits++;
    c.windows = (SCALAR_BITS + c.bits - 1) / c.bits;
    const size_t row_bytes = (size_t)g->point_bytes << c.bits;
    c.table = calloc(c.windows, row_bytes);
    if (!c.table)
        return false;
    uint8_t stride[MAX_POINT_BYTES];
    affine_to_bytes(g, stride, &g->generator);
    for (unsigned w = 0; w < c.windows; w++)
        extend(m, g, c.table + w * row_bytes, UINT64_C(1) << c.bits, stride);
    each_chunk(m, count, comb_chunk, &c);
    free(c.table);
    return true;
}
