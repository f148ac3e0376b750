/* The order of the steps of a group FFT, and the arithmetic of each. */
#include "plugin/cpu/group_fft/steps.h"

#include "plugin/cpu/reorder.h"

#include <string.h>

/* A tile should stay in the page cache for all its stages. */
#define MAX_TILE_BYTES (UINT64_C(256) << 20)

/* The copy reads and writes 2^COPY_RUN_BITS consecutive points, which are worth a seek. */
enum { COPY_RUN_BITS = 10 };

point_transform point_transform_of(const cpu_context *context, const splug_fft_job *job)
{
    point_transform t = {.job = job,
                         .group = arith_group_get(job->curve, job->group),
                         .field = pack_field_of(context, job->curve),
                         .stages = job->log2_size - (job->shift != NULL),
                         .tile_bits = job->log2_size};
    const pack_field *f = &t.field;
    /* Halve the tile until it fits, but keep it above the square root of the size, so that two
     * passes cover all stages. */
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

/* The group FFT. Each part below either returns its step or takes its count of steps off `number`.
 * The algorithm has this form, and is not a loop, so that many transforms can advance together. */
transform_step step_of(const point_transform *t, uint64_t number)
{
    const uint64_t size = UINT64_C(1) << t->job->log2_size;
    const bool inverse = t->job->direction == SPLUG_INVERSE;

    /* 1. Copy the points of each coset to the output, in bit-reversed order. */
    if (number-- == 0)
        return (transform_step){.kind = STEP_COPY, .items = size};

    /* 2. An inverse transform over two cosets first undoes part 4. */
    if (t->job->shift && inverse && number-- == 0)
        return (transform_step){.kind = STEP_SEPARATE, .items = size / 2};

    /* 3. Run the log2(m) stages of butterflies. The first pass runs the stages below tile_bits,
     * tile by tile, and the second pass runs any others in the same manner. */
    const unsigned pass_starts[] = {0, MIN(t->tile_bits, t->stages), t->stages};
    for (unsigned pass = 0; pass < 2; pass++) {
        const unsigned stages = pass_starts[pass + 1] - pass_starts[pass];
        const uint64_t steps = (size >> t->tile_bits) * stages;
        if (number < steps)
            return (transform_step){.kind = STEP_BUTTERFLIES,
                                    .items = UINT64_C(1) << t->tile_bits >> 1,
                                    .tile = number / stages,
                                    .stage = pass_starts[pass] + (unsigned)(number % stages)};
        number -= steps;
    }

    /* 4. A forward transform over two cosets combines their transforms into one. */
    if (t->job->shift && !inverse && number == 0)
        return (transform_step){.kind = STEP_JOIN, .items = size / 2};
    return (transform_step){.kind = STEP_END};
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

/* The index in the output of a butterfly's lower point.
 *
 * A tile of the first pass is a range of consecutive points. A tile of the second pass takes
 * 2^run_bits consecutive points from each tile of the first. `local` is the index within the tile,
 * in which the two points differ at `bit`. Consecutive items take the same position in different
 * blocks, so that they have the same twiddle and its digits are computed once. */
static uint64_t butterfly_index(const point_transform *t, const transform_step *s, uint64_t item)
{
    const bool first_pass = s->stage < t->tile_bits;
    const unsigned run_bits = first_pass ? t->tile_bits : 2 * t->tile_bits - t->job->log2_size;
    const unsigned bit = first_pass ? s->stage : s->stage - t->tile_bits + run_bits;
    const unsigned block_bits = t->tile_bits - 1 - bit;
    const uint64_t local = low_bits(item, block_bits) << (bit + 1) | item >> block_bits;
    return local >> run_bits << t->tile_bits | s->tile << run_bits | low_bits(local, run_bits);
}

/* Stage s works on blocks of 2h points, with h = 2^s. For the points L and H at positions j and h +
 * j of a block, the butterfly is
 *
 *     (L, H) <- (L + t * H, L - t * H)        with the twiddle t = w^(j * m / 2h)
 *
 * An inverse transform must also multiply every point by 1/m, which would cost as much as two more
 * stages. Instead, only the first block of each coset is kept scaled. Stage 0 scales the first
 * point. In each stage the lower half of the first block is then already scaled, and its upper half
 * gets the scale as a part of its twiddles. After the last stage that block is the whole coset. */
static void butterflies(const point_transform *t, const transform_step *s, uint64_t first,
                        uint64_t end, point_batch *batch)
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
    batch_run_multiples(batch);
    for (uint64_t item = first; item < end; item++) {
        uint8_t *low = output_at(t, butterfly_index(t, s, item));
        uint8_t *high = low + half * t->group->point_bytes;
        batch_queue_sum(batch, low, low, high, false);
        batch_queue_sum(batch, high, low, high, true);
    }
    batch_run_sums(batch);
}

/* target[i] += other[i], or -=, for `count` consecutive points. */
static void add_halves(const point_transform *t, uint8_t *target, const uint8_t *other,
                       bool subtract, uint64_t count, point_batch *batch)
{
    const size_t bytes = t->group->point_bytes;
    for (uint64_t i = 0; i < count; i++)
        batch_queue_sum(batch, target + i * bytes, target + i * bytes, other + i * bytes, subtract);
    batch_run_sums(batch);
}

/* With g the shift, and L and H the transforms of the two cosets' points, the whole transform is
 *
 *     output[i] = L_i + g^i * H_i        output[m + i] = output[i] + (g^m - 1) * g^i * H_i */
static void join_cosets(const point_transform *t, uint64_t first, uint64_t end, point_batch *batch)
{
    const uint64_t m = UINT64_C(1) << t->stages;
    uint8_t *low = output_at(t, first);
    uint8_t *high = output_at(t, m + first);
    for (uint64_t i = first; i < end; i++)
        batch_queue_multiple(batch, output_at(t, m + i), scalar_pow(&t->field, t->shift, i));
    batch_run_multiples(batch);
    add_halves(t, low, high, false, end - first, batch);
    for (uint64_t i = first; i < end; i++)
        batch_queue_multiple(batch, output_at(t, m + i), t->coset_gap);
    batch_run_multiples(batch);
    add_halves(t, high, low, false, end - first, batch);
}

/* Undoes the four operations of join_cosets, last first. The points have already been copied into
 * bit-reversed order, so the exponent of the shift is the reverse of a point's position. */
static void separate_cosets(const point_transform *t, uint64_t first, uint64_t end,
                            point_batch *batch)
{
    const uint64_t m = UINT64_C(1) << t->stages;
    uint8_t *low = output_at(t, first);
    uint8_t *high = output_at(t, m + first);
    add_halves(t, high, low, true, end - first, batch);
    for (uint64_t i = first; i < end; i++)
        batch_queue_multiple(batch, output_at(t, m + i), t->coset_gap);
    batch_run_multiples(batch);
    add_halves(t, low, high, true, end - first, batch);
    for (uint64_t i = first; i < end; i++)
        batch_queue_multiple(batch, output_at(t, m + i),
                             scalar_pow(&t->field, t->shift, reverse_bits(i, t->stages)));
    batch_run_multiples(batch);
}

void step_run(const point_transform *t, const transform_step *s, uint64_t first, uint64_t end,
              point_batch *batch)
{
    if (s->kind == STEP_COPY)
        copy_reversed(t, first, end);
    else if (s->kind == STEP_BUTTERFLIES)
        butterflies(t, s, first, end, batch);
    else if (s->kind == STEP_SEPARATE)
        separate_cosets(t, first, end, batch);
    else
        join_cosets(t, first, end, batch);
}
