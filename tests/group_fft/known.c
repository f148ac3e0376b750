#include "tests/group_fft/known.h"

#include "arith/point.h"
#include "arith/scalar.h"
#include "support/pool.h"

#include <stdlib.h>
#include <string.h>

typedef uint64_t scalar[SCALAR_LIMBS];

enum { TASK_POINTS = 64 };

static void *allocate(size_t bytes)
{
    void *memory = malloc(bytes);
    if (!memory)
        abort();
    return memory;
}

/* out[j] = the sum of root^(i * j) * in[i * stride] */
static void transform(const arith_field *fr, scalar *out, scalar *in, size_t count, size_t stride,
                      const scalar root)
{
    if (count == 1) {
        field_copy(fr, out[0], in[0]);
        return;
    }
    const size_t half = count / 2;
    scalar square, twiddle, odd;
    field_square(fr, square, root);
    transform(fr, out, in, half, 2 * stride, square);
    transform(fr, out + half, in + stride, half, 2 * stride, square);
    field_set_one(fr, twiddle);
    for (size_t j = 0; j < half; j++) {
        field_mul(fr, odd, out[half + j], twiddle);
        field_sub(fr, out[half + j], out[j], odd);
        field_add(fr, out[j], out[j], odd);
        field_mul(fr, twiddle, twiddle, root);
    }
}

/* out[j] = the first half's transform, plus shift^j times the second's, both taken cyclically. */
static void transform_two_cosets(const arith_field *fr, scalar *out, scalar *in, size_t half,
                                 const scalar root, const scalar shift)
{
    scalar *parts = allocate(2 * half * sizeof(scalar)), power;
    transform(fr, parts, in, half, 1, root);
    transform(fr, parts + half, in + half, half, 1, root);
    field_set_one(fr, power);
    for (size_t j = 0; j < 2 * half; j++) {
        field_mul(fr, out[j], parts[half + (j & (half - 1))], power);
        field_add(fr, out[j], out[j], parts[j & (half - 1)]);
        field_mul(fr, power, power, shift);
    }
    free(parts);
}

typedef struct multiples {
    const arith_group *group;
    const point_table *table;
    scalar *logarithms;
    size_t count;
    uint8_t *points;
} multiples;

static void multiply_some(void *argument, size_t task, unsigned worker)
{
    (void)worker;
    const multiples *m = argument;
    const size_t first = task * TASK_POINTS;
    const size_t count = m->count - first < TASK_POINTS ? m->count - first : TASK_POINTS;
    arith_point points[TASK_POINTS];
    for (size_t i = 0; i < count; i++) {
        scalar plain;
        field_to_plain(&m->group->curve->fr, plain, m->logarithms[first + i]);
        point_table_mul(m->table, &points[i], plain);
    }
    points_to_bytes(m->group, m->points + first * m->group->point_bytes, points, count);
}

static void make_points(known_transform *known, scalar *logarithms, size_t count)
{
    const arith_group *g = arith_group_get(known->shape.curve, known->shape.group);
    arith_point generator;
    point_from_affine(g, &generator, &g->generator);
    point_table *table = point_table_create(g, &generator);
    thread_pool *pool = pool_create(0);
    if (!table || !pool)
        abort();
    known->bytes = count * g->point_bytes;
    for (size_t side = 0; side < 2; side++) {
        known->sides[side] = allocate(known->bytes);
        known->outputs[side] = allocate(known->bytes);
        multiples m = {g, table, logarithms + side * count, count, known->sides[side]};
        pool_run(pool, (count + TASK_POINTS - 1) / TASK_POINTS, multiply_some, &m);
    }
    pool_destroy(pool);
    point_table_free(table);
}

void known_create(known_transform *known, known_shape shape)
{
    const arith_curve *curve = arith_curve_get(shape.curve);
    const arith_field *fr = &curve->fr;
    const size_t count = (size_t)1 << shape.log2_size;
    scalar *logarithms = allocate(2 * count * sizeof(scalar)), root, shift, state;
    field_copy(fr, state, curve->root);
    for (size_t i = 0; i < count; i++) {
        field_square(fr, state, state);
        field_add(fr, state, state, fr->prime.r_squared);
        field_copy(fr, logarithms[i], state);
    }
    scalar_root_of_unity(curve, root, shape.log2_size - shape.two_cosets);
    field_square(fr, shift, state);
    if (shape.two_cosets)
        transform_two_cosets(fr, logarithms + count, logarithms, count / 2, root, shift);
    else
        transform(fr, logarithms + count, logarithms, count, 1, root);

    known->shape = shape;
    field_to_plain(fr, known->root, root);
    field_to_plain(fr, known->shift, shift);
    make_points(known, logarithms, count);
    free(logarithms);
}

void known_free(known_transform *known)
{
    for (size_t side = 0; side < 2; side++) {
        free(known->sides[side]);
        free(known->outputs[side]);
    }
}

splug_fft_job known_job(known_transform *known, uint32_t direction)
{
    memset(known->outputs[direction], 0xa5, known->bytes);
    return (splug_fft_job){.size = sizeof(splug_fft_job),
                           .curve = known->shape.curve,
                           .group = known->shape.group,
                           .input = known->sides[direction],
                           .input_count = UINT64_C(1) << known->shape.log2_size,
                           .output = known->outputs[direction],
                           .root = known->root,
                           .shift = known->shape.two_cosets ? known->shift : NULL,
                           .log2_size = known->shape.log2_size,
                           .direction = direction};
}

bool known_is_right(const known_transform *known, uint32_t direction)
{
    return memcmp(known->outputs[direction], known->sides[!direction], known->bytes) == 0;
}
