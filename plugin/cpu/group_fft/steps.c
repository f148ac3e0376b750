#include "plugin/cpu/group_fft/steps.h"

#include "plugin/cpu/reorder.h"

#include <string.h>

/* A tile should stay in the page cache for all its stages, and a run should be worth a seek. */
#define MAX_TILE_BYTES (UINT64_C(256) << 20)
enum { COPY_RUN_BITS = 10 };

point_transform point_transform_of(const cpu_context *context, const splug_fft_job *job)
{
    point_transform t = {.job = job,
                         .group = arith_group_get(job->curve, job->group),
                         .field = pack_field_of(context, job->curve),
                         .stages = job->log2_size - (job->shift != NULL),
                         .tile_bits = job->log2_size};
    const pack_field *f = &t.field;
    while (2 * (t.tile_bits - 1) > job->log2_size && t.tile_bits > 1 &&
           (uint64_t)t.group->point_bytes << t.tile_bits > MIN(context->budget, MAX_TILE_BYTES))
        t.tile_bits--;
    t.root = scalar_from_plain(f, job->root);
    t.scale = f->one;
    if (job->shift) {
        t.shift = scalar_from_plain(f, job->shift);
        t.coset_gap = scalar_pow(f, t.shift, UINT64_C(1) << t.stages);
        field_sub(f->fr, t.coset_gap.limb, t.coset_gap.limb, f->one.limb);
    }
    if (job->direction == SPLUG_INVERSE) {
        t.root = scalar_invert(f, t.root);
        t.shift = scalar_invert(f, t.shift);
        t.coset_gap = scalar_invert(f, t.coset_gap);
        t.scale = scalar_inverse_size(f, t.stages);
    }
    return t;
}

step step_of(const point_transform *t, uint64_t number)
{
    const uint64_t size = UINT64_C(1) << t->job->log2_size;
    const bool inverse = t->job->direction == SPLUG_INVERSE;
    if (number-- == 0)
        return (step){.kind = STEP_COPY, .items = size};
    if (t->job->shift && inverse && number-- == 0)
        return (step){.kind = STEP_SEPARATE, .items = size / 2};
    const unsigned pass_starts[] = {0, MIN(t->tile_bits, t->stages), t->stages};
    for (unsigned pass = 0; pass < 2; pass++) {
        const unsigned stages = pass_starts[pass + 1] - pass_starts[pass];
        const uint64_t steps = (size >> t->tile_bits) * stages;
        if (number < steps)
            return (step){STEP_BUTTERFLIES, UINT64_C(1) << t->tile_bits >> 1, number / stages,
                          pass_starts[pass] + (unsigned)(number % stages)};
        number -= steps;
    }
    if (t->job->shift && !inverse && number == 0)
        return (step){.kind = STEP_JOIN, .items = size / 2};
    return (step){.kind = STEP_END};
}

static uint8_t *output_at(const point_transform *t, uint64_t index)
{
    return (uint8_t *)t->job->output + index * t->group->point_bytes;
}

static void copy_reversed(const point_transform *t, uint64_t first, uint64_t end)
{
    const size_t point_bytes = t->group->point_bytes;
    const unsigned edge = MIN(t->stages / 2, COPY_RUN_BITS);
    for (uint64_t item = first; item < end; item++) {
        const uint64_t coset = item >> t->stages << t->stages;
        const uint64_t target = spread_index(item, t->stages, edge);
        const uint64_t source = coset + reverse_bits(target, t->stages);
        if (source < t->job->input_count)
            memcpy(output_at(t, target), (const uint8_t *)t->job->input + source * point_bytes,
                   point_bytes);
        else
            memset(output_at(t, target), 0, point_bytes);
    }
}

/* The lower index of a butterfly. A tile of the first pass is one run; a tile of the second takes a
 * shorter run from each of those. Consecutive items lie in different blocks, and share a twiddle.
 */
static uint64_t butterfly_index(const point_transform *t, const step *s, uint64_t item)
{
    const bool first_pass = s->stage < t->tile_bits;
    const unsigned run_bits = first_pass ? t->tile_bits : 2 * t->tile_bits - t->job->log2_size;
    const unsigned bit = first_pass ? s->stage : s->stage - t->tile_bits + run_bits;
    const unsigned block_bits = t->tile_bits - 1 - bit;
    const uint64_t local = low_bits(item, block_bits) << (bit + 1) | item >> block_bits;
    return local >> run_bits << t->tile_bits | s->tile << run_bits | low_bits(local, run_bits);
}

/* The scale goes into the twiddles of each stage's first block, and onto the very first point. That
 * reaches every output, for almost no further multiplication. */
static void butterflies(const point_transform *t, const step *s, uint64_t first, uint64_t end,
                        point_batch *batch)
{
    const pack_field *f = &t->field;
    const uint64_t half = UINT64_C(1) << s->stage;
    const scalar root = scalar_pow(f, t->root, UINT64_C(1) << (t->stages - 1 - s->stage));
    scalar twiddle = f->one;
    uint64_t exponent = 0;
    for (uint64_t item = first; item < end; item++) {
        const uint64_t index = butterfly_index(t, s, item);
        const uint64_t next = low_bits(index, s->stage);
        if (next != exponent)
            twiddle =
                next == exponent + 1 ? scalar_mul(f, twiddle, root) : scalar_pow(f, root, next);
        exponent = next;
        const bool scaled = low_bits(index, t->stages) < half;
        if (scaled && s->stage == 0)
            batch_queue_multiple(batch, output_at(t, index), t->scale);
        batch_queue_multiple(batch, output_at(t, index + half),
                             scaled ? scalar_mul(f, twiddle, t->scale) : twiddle);
    }
    batch_multiply(batch);
    for (uint64_t item = first; item < end; item++) {
        uint8_t *low = output_at(t, butterfly_index(t, s, item));
        uint8_t *high = low + half * t->group->point_bytes;
        batch_queue_sum(batch, low, low, high, false);
        batch_queue_sum(batch, high, low, high, true);
    }
    batch_add(batch);
}

/* Item i of a step over two cosets is point i of each half of the output. */
typedef struct pairs {
    const point_transform *t;
    uint64_t first, end;
    point_batch *batch;
} pairs;

static uint8_t *in_half(const pairs *p, unsigned half, uint64_t item)
{
    return output_at(p->t, ((uint64_t)half << p->t->stages) + item);
}

static void add_other_half(const pairs *p, unsigned half, bool subtract)
{
    for (uint64_t i = p->first; i < p->end; i++)
        batch_queue_sum(p->batch, in_half(p, half, i), in_half(p, half, i), in_half(p, !half, i),
                        subtract);
    batch_add(p->batch);
}

static void multiply_by_gap(const pairs *p)
{
    for (uint64_t i = p->first; i < p->end; i++)
        batch_queue_multiple(p->batch, in_half(p, 1, i), p->t->coset_gap);
    batch_multiply(p->batch);
}

static void multiply_by_shifts(const pairs *p, bool reversed)
{
    for (uint64_t i = p->first; i < p->end; i++)
        batch_queue_multiple(
            p->batch, in_half(p, 1, i),
            scalar_pow(&p->t->field, p->t->shift, reversed ? reverse_bits(i, p->t->stages) : i));
    batch_multiply(p->batch);
}

/* With g the shift, and P and Q the transforms of the two cosets' points, the halves of the whole
 * transform are P + g^i * Q and P + g^(m + i) * Q. */
static void join_cosets(const pairs *p)
{
    multiply_by_shifts(p, false);
    add_other_half(p, 0, false);
    multiply_by_gap(p);
    add_other_half(p, 1, false);
}

static void separate_cosets(const pairs *p)
{
    add_other_half(p, 1, true);
    multiply_by_gap(p);
    add_other_half(p, 0, true);
    multiply_by_shifts(p, true);
}

void step_run(const point_transform *t, const step *s, uint64_t first, uint64_t end,
              point_batch *batch)
{
    if (s->kind == STEP_COPY)
        copy_reversed(t, first, end);
    else if (s->kind == STEP_BUTTERFLIES)
        butterflies(t, s, first, end, batch);
    else if (s->kind == STEP_SEPARATE)
        separate_cosets(&(pairs){t, first, end, batch});
    else
        join_cosets(&(pairs){t, first, end, batch});
}
