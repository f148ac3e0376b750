/* Turns each operation of steps.h into an fft_step: how many items it has, where the points of each
 * lie, and what its scalar is. kernels/group_fft.h says how a kernel reads those. A step of no
 * items is left out. Nothing here touches the card. */
#include "plugin/gpu/group_fft/steps.h"

#include "arith/point.h"
#include "arith/scalar.h"

#include <string.h>

typedef uint64_t scalar[SCALAR_LIMBS];

static const arith_field *scalars_of(const fft_tile *tile)
{
    return &arith_curve_get(tile->job->curve)->fr;
}

static uint32_t row_points(const fft_tile *tile)
{
    return 1u << (tile->matrix.half_bits + tile->column_bits);
}

/* The log2 of the order of the root. */
static uint32_t coset_bits(const fft_tile *tile)
{
    return tile->matrix.row_bits + tile->matrix.column_bits;
}

/* Sets the base to given^(2^squarings), or to the inverse of that in an inverse transform. */
static void set_base(fft_step *step, const fft_tile *tile, const void *given, uint32_t squarings)
{
    const arith_field *fr = scalars_of(tile);
    scalar base;
    field_from_plain(fr, base, given);
    if (tile->job->direction == SPLUG_INVERSE)
        field_invert(fr, base, base);
    for (uint32_t i = 0; i < squarings; i++)
        field_square(fr, base, base);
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
    if (!group_has_cofactor(arith_group_get(tile->job->curve, tile->job->group)))
        step.items = 0;
    return step;
}

/* An item is a pair of points. The item's row is j, so that all the items with one twiddle follow
 * each other. */
static fft_step butterfly_step(const fft_tile *tile, uint32_t stage)
{
    if (stage >= tile->matrix.row_bits)
        return (fft_step){0};
    const uint32_t row = row_points(tile), gap = row << stage;
    return (fft_step){.items = tile_points(tile) / 2,
                      .column_bits = (unsigned char)(tile->matrix.half_bits + tile->column_bits),
                      .block_bits = (unsigned char)(tile->matrix.row_bits - stage - 1),
                      .mode = FFT_BUTTERFLY,
                      .point = {tile->start, row, 2 * gap, 1, 0},
                      .other = {tile->start + gap, row, 2 * gap, 1, 0},
                      .factor = {1}};
}

/* The second points of those pairs, from j = 1 on, since the twiddle of j = 0 is 1. */
static fft_step stage_twiddle_step(const fft_tile *tile, uint32_t stage, uint32_t warp_size)
{
    fft_step step = butterfly_step(tile, stage);
    if (step.items == 0)
        return step;
    const uint32_t per_twiddle = 1u << (step.column_bits + step.block_bits);
    step.items -= per_twiddle;
    step.mode = per_twiddle >= warp_size ? FFT_UNIFORM : FFT_PLAIN;
    step.point.first = step.other.first + row_points(tile);
    step.other = (fft_form){.first = 1, .per_row = 1};
    set_base(&step, tile, tile->job->root, coset_bits(tile) - stage - 1);
    return step;
}

/* The exponent is row * (first_column + column). */
static fft_step pass_twiddle_step(const fft_tile *tile)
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

/* An item is a pair a[k], b[k]. The first pass has its rows in bit-reversed order at this point. */
static fft_step coset_step(const fft_tile *tile, fft_pass pass, fft_operation operation)
{
    const splug_fft_job *job = tile->job;
    const bool inverse = job->direction == SPLUG_INVERSE;
    if (!job->shift || pass != (inverse ? PASS_FIRST : PASS_SECOND))
        return (fft_step){0};
    const fft_form a = {tile->start, row_points(tile), 0, 1, 0};
    const fft_form b = {tile->start + (1u << tile->column_bits), row_points(tile), 0, 1, 0};
    fft_step step = {.items = tile_points(tile) / 2,
                     .column_bits = (unsigned char)tile->column_bits,
                     .point = operation == STEP_ADD_B_TO_A ? a : b,
                     .factor = {1}};
    if (operation == STEP_SHIFT_B) {
        step.reversed_bits = (unsigned char)(inverse ? tile->matrix.row_bits : 0);
        step.other = (fft_form){tile->first_column, 1u << tile->matrix.column_bits, 0, 1, 0};
        set_base(&step, tile, job->shift, 0);
    } else if (operation == STEP_SCALE_B) {
        const arith_field *fr = scalars_of(tile);
        scalar factor;
        field_from_plain(fr, factor, job->shift);
        field_pow(fr, factor, factor, &(uint64_t){UINT64_C(1) << coset_bits(tile)}, 1);
        field_sub(fr, factor, factor, fr->prime.one);
        set_factor(&step, tile, factor);
        step.mode = FFT_UNIFORM;
    } else {
        step.other = operation == STEP_ADD_B_TO_A ? b : a;
        step.mode = inverse ? FFT_SUBTRACT : FFT_ADD;
    }
    return step;
}

uint32_t stage_count(const fft_batch *batch)
{
    uint32_t most = 0;
    for (const fft_tile *tile = batch->tiles; tile < batch->tiles + batch->tile_count; tile++)
        most = tile->matrix.row_bits > most ? tile->matrix.row_bits : most;
    return most;
}

static fft_step step_of(const card_facts *card, const fft_tile *tile, fft_pass pass,
                        fft_operation operation, uint32_t stage)
{
    switch (operation) {
    case STEP_LOAD:
        return load_step(tile, pass);
    case STEP_SUBGROUP:
        return subgroup_step(tile);
    case STEP_STAGE_TWIDDLES:
        return stage_twiddle_step(tile, stage, card->warp_size);
    case STEP_BUTTERFLIES:
        return butterfly_step(tile, stage);
    case STEP_PASS_TWIDDLES:
        return pass_twiddle_step(tile);
    case STEP_STORE:
        return store_step(tile, pass);
    default:
        return coset_step(tile, pass, operation);
    }
}

fft_round plan_round(const card_facts *card, const fft_batch *batch, fft_operation operation,
                     uint32_t stage, fft_args *args)
{
    static const fft_kernel kernels[] = {
        [STEP_LOAD] = FFT_LOAD,
        [STEP_SUBGROUP] = FFT_MULTIPLY,
        [STEP_STAGE_TWIDDLES] = FFT_MULTIPLY,
        [STEP_BUTTERFLIES] = FFT_COMBINE,
        [STEP_PASS_TWIDDLES] = FFT_MULTIPLY,
        [STEP_SHIFT_B] = FFT_MULTIPLY,
        [STEP_ADD_B_TO_A] = FFT_COMBINE,
        [STEP_SCALE_B] = FFT_MULTIPLY,
        [STEP_ADD_A_TO_B] = FFT_COMBINE,
        [STEP_STORE] = FFT_STORE,
    };
    fft_round round = {.kernel = kernels[operation]};
    args->step_count = 0;
    for (const fft_tile *tile = batch->tiles; tile < batch->tiles + batch->tile_count; tile++) {
        fft_step step = step_of(card, tile, batch->pass, operation, stage);
        if (step.items == 0)
            continue;
        const uint32_t per_block = POINT_THREADS * (round.kernel == FFT_STORE ? STORE_POINTS : 1);
        step.first_thread_block = round.thread_blocks;
        round.thread_blocks += (step.items + per_block - 1) / per_block;
        args->steps[args->step_count++] = step;
    }
    return round;
}

/* Each stage multiplies half of the points. A product grows with the square of the limbs, and one
 * in G2 takes about 2.5 times as long. */
uint64_t batch_cost(const fft_batch *batch)
{
    const arith_group *group =
        arith_group_get(batch->tiles[0].job->curve, batch->tiles[0].job->group);
    uint64_t half_multiplications = 0;
    for (const fft_tile *tile = batch->tiles; tile < batch->tiles + batch->tile_count; tile++) {
        const uint32_t checks = batch->pass == PASS_CHECK && group_has_cofactor(group);
        half_multiplications += (uint64_t)tile_points(tile) * (tile->matrix.row_bits + checks);
    }
    const uint64_t limbs = group->field->prime.limbs;
    return (half_multiplications + 1) * limbs * limbs * (group->id == SPLUG_G2 ? 5 : 2);
}
