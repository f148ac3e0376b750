#include "plugin/gpu/group_fft/steps.h"

#include "arith/scalar.h"
#include "plugin/gpu/group_fft/constants.h"

#include <string.h>

enum {
    WARP_BITS = 5,
    COSET_ROUNDS = 4,
    /* The load, the cosets' split, the twiddles or the cosets' join, and the store. */
    ROUNDS_BESIDE_STAGES = 2 + 2 * COSET_ROUNDS
};

typedef uint64_t scalar[SCALAR_LIMBS];

static const arith_field *scalars_of(const fft_tile *tile)
{
    return &arith_curve_get(tile->job->curve)->fr;
}

static uint32_t row_points(const fft_tile *tile)
{
    return 1u << (tile->matrix.half_bits + tile->column_bits);
}

static uint32_t coset_bits(const fft_tile *tile)
{
    return tile->matrix.row_bits + tile->matrix.column_bits;
}

/* given^(2^squarings), or its inverse in an inverse transform. */
static void directed_power(const fft_tile *tile, scalar result, const void *given,
                           uint32_t squarings)
{
    const arith_field *fr = scalars_of(tile);
    field_from_plain(fr, result, given);
    if (tile->job->direction == SPLUG_INVERSE)
        field_invert(fr, result, result);
    for (uint32_t i = 0; i < squarings; i++)
        field_square(fr, result, result);
}

static void set_base(fft_step *step, const fft_tile *tile, const void *given, uint32_t squarings)
{
    scalar base;
    directed_power(tile, base, given, squarings);
    memcpy(step->base, base, sizeof base);
}

/* Sets the factor to `value`, or to its inverse in an inverse transform. */
static void set_factor(fft_step *step, const fft_tile *tile, scalar value)
{
    if (tile->job->direction == SPLUG_INVERSE)
        field_invert(scalars_of(tile), value, value);
    field_to_plain(scalars_of(tile), step->factor, value);
}

/* Every point of the tile, with the halves as blocks. */
static fft_step whole_tile(const fft_tile *tile)
{
    const fft_form place = {tile->start, row_points(tile), 1u << tile->column_bits, 1, 0};
    return (fft_step){.items = tile_points(tile),
                      .column_bits = (unsigned char)tile->column_bits,
                      .block_bits = (unsigned char)tile->matrix.half_bits,
                      .point = place,
                      .other = place,
                      .factor = {1}};
}

static fft_step load_step(const fft_tile *tile, fft_pass pass)
{
    fft_step step = whole_tile(tile);
    step.reversed_bits = (unsigned char)tile->matrix.row_bits;
    step.mode = pass == PASS_CHECK ? FFT_CHECK : FFT_PLAIN;
    return step;
}

static fft_step store_step(const fft_tile *tile, fft_pass pass)
{
    fft_step step = whole_tile(tile);
    const uint32_t rows = 1u << tile->matrix.row_bits;
    if (pass == PASS_FIRST)
        step.other = (fft_form){tile->start, 1, rows << tile->column_bits, rows, 0};
    return step;
}

static fft_step subgroup_step(const fft_tile *tile)
{
    fft_step step = whole_tile(tile);
    step.mode = FFT_CHECK;
    step.other = (fft_form){0};
    step.factor[0] = 0;
    if (!has_cofactor(arith_group_get(tile->job->curve, tile->job->group)))
        step.items = 0;
    return step;
}

/* A stage pairs the rows that lie 2^stage apart. Items with one twiddle follow each other, and the
 * multiplications leave out those whose twiddle is 1. */
static fft_step stage_step(const fft_tile *tile, uint32_t stage, fft_kernel kernel)
{
    if (stage >= tile->matrix.row_bits)
        return (fft_step){0};
    const uint32_t row = row_points(tile), gap = row << stage;
    fft_step step = {.items = tile_points(tile) / 2,
                     .column_bits = (unsigned char)(tile->matrix.half_bits + tile->column_bits),
                     .block_bits = (unsigned char)(tile->matrix.row_bits - stage - 1),
                     .mode = FFT_BUTTERFLY,
                     .point = {tile->start, row, 2 * gap, 1, 0},
                     .other = {tile->start + gap, row, 2 * gap, 1, 0},
                     .factor = {1}};
    if (kernel == FFT_COMBINE)
        return step;
    const uint32_t sharing_bits = step.column_bits + step.block_bits;
    step.items -= 1u << sharing_bits;
    step.mode = sharing_bits >= WARP_BITS ? FFT_UNIFORM : FFT_PLAIN;
    step.point.first += gap + row;
    step.other = (fft_form){.first = 1, .per_row = 1};
    set_base(&step, tile, tile->job->root, coset_bits(tile) - stage - 1);
    return step;
}

/* root^(row * column), over the size of a coset in an inverse transform. */
static fft_step twiddle_step(const fft_tile *tile)
{
    fft_step step = whole_tile(tile);
    step.other = (fft_form){.per_row = tile->first_column, .skew = 1};
    set_base(&step, tile, tile->job->root, 0);
    if (tile->job->direction == SPLUG_INVERSE) {
        scalar size;
        field_set_u64(scalars_of(tile), size, UINT64_C(1) << coset_bits(tile));
        set_factor(&step, tile, size);
    }
    return step;
}

/* With the shift g and cosets of m points, a forward transform ends by joining the transforms a and
 * b of its halves at each index i:
 *
 *     b *= g^i,   a += b,   b *= g^m - 1,   b += a.
 *
 * An inverse one starts by undoing these four moves, the last first. */
static fft_step coset_step(const fft_tile *tile, uint32_t move, uint32_t direction)
{
    const splug_fft_job *job = tile->job;
    if (!job->shift || job->direction != direction)
        return (fft_step){0};
    const bool inverse = direction == SPLUG_INVERSE;
    const fft_form a = {tile->start, row_points(tile), 0, 1, 0};
    const fft_form b = {tile->start + (1u << tile->column_bits), row_points(tile), 0, 1, 0};
    fft_step step = {.items = tile_points(tile) / 2,
                     .column_bits = (unsigned char)tile->column_bits,
                     .point = move == 1 ? a : b,
                     .factor = {1}};
    if (move == 0) {
        step.reversed_bits = (unsigned char)(inverse ? tile->matrix.row_bits : 0);
        step.other = (fft_form){tile->first_column, 1u << tile->matrix.column_bits, 0, 1, 0};
        set_base(&step, tile, job->shift, 0);
    } else if (move == 2) {
        const arith_field *fr = scalars_of(tile);
        scalar factor;
        field_from_plain(fr, factor, job->shift);
        field_pow(fr, factor, factor, &(uint64_t){UINT64_C(1) << coset_bits(tile)}, 1);
        field_sub(fr, factor, factor, fr->prime.one);
        set_factor(&step, tile, factor);
        step.mode = FFT_UNIFORM;
    } else {
        step.other = move == 1 ? b : a;
        step.mode = inverse ? FFT_SUBTRACT : FFT_ADD;
    }
    return step;
}

static uint32_t stage_count(const fft_batch *batch)
{
    uint32_t most = 0;
    for (const fft_tile *tile = batch->tiles; tile < batch->tiles + batch->tile_count; tile++)
        most = tile->matrix.row_bits > most ? tile->matrix.row_bits : most;
    return most;
}

uint32_t round_count(const fft_batch *batch)
{
    return batch->pass == PASS_CHECK ? 2 : ROUNDS_BESIDE_STAGES + 2 * stage_count(batch);
}

static fft_kernel alternating(uint32_t index)
{
    return index % 2 ? FFT_COMBINE : FFT_MULTIPLY;
}

/* The outline of a pass. A step of no items is none. */
static fft_step step_of(const fft_batch *batch, const fft_tile *tile, uint32_t round,
                        fft_kernel *kernel)
{
    const bool first = batch->pass == PASS_FIRST;
    if (round == 0) {
        *kernel = FFT_LOAD;
        return load_step(tile, batch->pass);
    }
    if (batch->pass == PASS_CHECK) {
        *kernel = FFT_MULTIPLY;
        return subgroup_step(tile);
    }
    round -= 1;
    if (round < COSET_ROUNDS) {
        const uint32_t move = COSET_ROUNDS - 1 - round;
        *kernel = alternating(move);
        return first ? coset_step(tile, move, SPLUG_INVERSE) : (fft_step){0};
    }
    round -= COSET_ROUNDS;
    *kernel = alternating(round);
    if (round < 2 * stage_count(batch))
        return stage_step(tile, round / 2, *kernel);
    round -= 2 * stage_count(batch);
    if (round < COSET_ROUNDS && first)
        return round == 0 ? twiddle_step(tile) : (fft_step){0};
    if (round < COSET_ROUNDS)
        return coset_step(tile, round, SPLUG_FORWARD);
    *kernel = FFT_STORE;
    return store_step(tile, batch->pass);
}

fft_round plan_round(const fft_batch *batch, uint32_t index, fft_args *args)
{
    fft_round round = {0};
    args->step_count = 0;
    for (const fft_tile *tile = batch->tiles; tile < batch->tiles + batch->tile_count; tile++) {
        fft_step step = step_of(batch, tile, index, &round.kernel);
        if (step.items == 0)
            continue;
        const uint32_t per_block = FFT_THREADS * (round.kernel == FFT_STORE ? FFT_STORE_POINTS : 1);
        step.first_thread_block = round.thread_blocks;
        round.thread_blocks += (step.items + per_block - 1) / per_block;
        args->steps[args->step_count++] = step;
    }
    return round;
}

uint64_t batch_cost(const fft_batch *batch)
{
    const arith_group *group =
        arith_group_get(batch->tiles[0].job->curve, batch->tiles[0].job->group);
    uint64_t half_multiplications = 0;
    for (const fft_tile *tile = batch->tiles; tile < batch->tiles + batch->tile_count; tile++) {
        const uint32_t checks = batch->pass == PASS_CHECK && has_cofactor(group);
        half_multiplications += (uint64_t)tile_points(tile) * (tile->matrix.row_bits + checks);
    }
    const uint64_t limbs = group->field->prime.limbs;
    return (half_multiplications + 1) * limbs * limbs * (group->id == SPLUG_G2 ? 5 : 2);
}
