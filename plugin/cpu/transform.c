/* A large transform is made of small ones that fit the cache, in a few passes over memory.
 *
 * Going down evaluates a polynomial f at the points x_i = shift * root^i. Before each pass the
 * vector consists of blocks of L = rows * stride elements. Block b holds the coefficients of
 *
 *     f mod (X^L - z^L)        with z = shift * root^reverse(b)
 *
 * At first there is one block, f itself, and at the end each block is one value f(z). A pass splits
 * every block into `rows` smaller ones. To that end it reads a block as a matrix with `stride`
 * columns. Each column, called a line, is a polynomial in Y = X^stride, and must be evaluated at
 * z^stride times each of the rows-th roots of unity. Multiplying row j by (z^stride)^j, which is
 * called the twist, turns that into a plain transform of size `rows`. So all lines use the same few
 * twiddles.
 *
 * Going up is the transpose of going down: the same operations in the opposite order.
 *
 * Eight lines make a tile, with one line in each lane of a pack. A worker loads a tile, takes it
 * through all the stages of the pass, and stores it. transform_run_in() shows the order of the
 * passes, and transform_tile() what a pass does. */
#include "plugin/cpu/transform.h"

/* Taller tiles mean fewer passes, until four of them no longer fit the second-level cache. */
enum { MAX_TILE_BITS = 8, MAX_TILES_PER_TASK = 16, LANE_BITS = 3, MAX_SIZE_BITS = 31 };

/* The value first * ratio^reverse(b) for each block b, as a product over the bits of b. */
typedef struct block_values {
    bool all_one;
    scalar first;
    scalar of_bit[MAX_SIZE_BITS];     /* ratio^reverse(2^i) */
    scalar of_low_bits[PACK_SCALARS]; /* ratio^reverse(i) */
} block_values;

typedef struct transform_pass {
    const pack_field *f;
    const scalar_transform *t;
    const workspace *space;
    cpu_progress *progress;
    const pack *down_twiddles; /* NULL where this pass does not go down. */
    const pack *up_twiddles;   /* NULL where it does not go up. */
    bool is_first, is_last;
    const scaling *scaling; /* NULL where it does not scale. */
    const scalar *slope;    /* Likewise. */

    /* The index of an element has these three fields, from the top: block, row and column. */
    unsigned block_bits, row_bits, stride_bits;
    size_t lines; /* Of the whole batch. */
    size_t tiles_per_task;
    block_values down_points, up_points; /* z^stride, for the twists. */
    block_values scales;                 /* The scaling's factor for row 0. */
    scalar scale_ratio;                  /* Row j's is that times scale_ratio^reverse(j). */
    scalar slope_of_bit[MAX_SIZE_BITS];  /* What a bit of the index adds to the slope's factor. */
    pack_room row_slopes[MAX_TILE_BITS]; /* The same for the bits of the row, as factors. */
} transform_pass;

static unsigned pass_count(unsigned log2_size)
{
    /* Two passes have enough lines to fill the lanes, where one would have a single line. */
    return MAX(howmany(log2_size, MAX_TILE_BITS), log2_size > LANE_BITS ? 2 : 1);
}

static unsigned tile_bits(unsigned log2_size)
{
    return howmany(log2_size, pass_count(log2_size));
}

static void prepare_values(const transform_pass *p, block_values *v, scalar first, scalar ratio)
{
    const pack_field *f = p->f;
    v->all_one = field_is_one(f->fr, first.limb) && p->block_bits == 0;
    v->first = first;
    for (unsigned bit = MAX(p->block_bits, LANE_BITS); bit-- > 0;) {
        v->of_bit[bit] = ratio;
        if (bit < p->block_bits)
            ratio = scalar_mul(f, ratio, ratio);
    }
    v->of_low_bits[0] = f->one;
    for (unsigned i = 1; i < PACK_SCALARS; i++)
        v->of_low_bits[i] = scalar_mul(f, v->of_low_bits[i & (i - 1)], v->of_bit[__builtin_ctz(i)]);
}

static void prepare_points(const transform_pass *p, block_values *v, const transform_domain *d)
{
    const uint64_t stride = UINT64_C(1) << p->stride_bits;
    prepare_values(p, v, scalar_pow(p->f, d->shift, stride), scalar_pow(p->f, d->root, stride));
}

/* Makes the factor whose lane i is the value of blocks[i]. */
static void factor_of_blocks(const pack_field *f, pack *factor, const block_values *v,
                             const size_t blocks[PACK_SCALARS])
{
    scalar values[PACK_SCALARS];
    scalar of_high_bits = v->first;
    for (unsigned lane = 0; lane < PACK_SCALARS; lane++) {
        const size_t high = blocks[lane] >> LANE_BITS;
        if (lane == 0 || high != blocks[lane - 1] >> LANE_BITS) {
            of_high_bits = v->first;
            for (size_t rest = high; rest != 0; rest &= rest - 1)
                of_high_bits =
                    scalar_mul(f, of_high_bits, v->of_bit[LANE_BITS + __builtin_ctzl(rest)]);
        }
        values[lane] = scalar_mul(f, of_high_bits, v->of_low_bits[blocks[lane] % PACK_SCALARS]);
    }
    factor_of_lanes(f, factor, values);
}

/* Extends table[0] to table[0] * ratio^i for each i below 2^bits, at position i or its reverse. */
static void fill_powers(const pack_field *f, pack *table, unsigned bits, const pack_room *ratio,
                        bool reversed)
{
    pack_room squares[MAX_TILE_BITS];
    squares[0] = *ratio;
    for (unsigned i = 1; i < bits; i++)
        f->kernels->mul(f->prime, (pack *)&squares[i], (pack *)&squares[i - 1],
                        (pack *)&squares[i - 1], 1);
    for (unsigned i = 0; i < bits; i++)
        f->kernels->scale(f->prime, pack_at(f, table, (size_t)1 << i), table,
                          (pack *)&squares[reversed ? bits - 1 - i : i], (size_t)1 << i);
}

/* The twiddles of the tallest tile, in the order of pack_transform_fn. A shorter tile uses the
 * first of them. Returns NULL for a phase that is left out. */
static const pack *make_twiddles(const pack_field *f, pack *table, const transform_domain *d,
                                 unsigned log2_size)
{
    if (!d)
        return NULL;
    const unsigned bits = tile_bits(log2_size);
    pack_room root;
    factor_of(f, (pack *)&root, scalar_pow(f, d->root, UINT64_C(1) << (log2_size - bits)));
    factor_of(f, table, f->one);
    fill_powers(f, table, MAX(bits, 1) - 1, &root, true);
    return table;
}

/* What a worker holds: the same tile of each vector, and a table of factors for its rows. */
typedef struct tile {
    const transform_pass *p;
    unsigned vectors;
    size_t rows;
    pack *of_vector[MAX_TRANSFORM_VECTORS];
    pack *factors;
    const block_values *factors_from; /* What `factors` holds, if all lanes are in one block. */
    size_t factors_block;
    size_t blocks[PACK_SCALARS];
    size_t offsets[PACK_SCALARS]; /* Of each line's first row, in scalars. */
} tile;

static size_t lay_out_tile(tile *t, arena a, size_t pack_bytes)
{
    for (unsigned v = 0; v < t->vectors; v++)
        t->of_vector[v] = arena_take(&a, t->rows, pack_bytes);
    t->factors = arena_take(&a, t->rows, pack_bytes);
    return a.used;
}

/* Finds the block and the offset of each line of tile `index`. Lanes past the last line repeat
 * it. */
static void locate_tile(tile *t, size_t index)
{
    const transform_pass *p = t->p;
    for (size_t lane = 0; lane < PACK_SCALARS; lane++) {
        const size_t line = MIN(index * PACK_SCALARS + lane, p->lines - 1);
        const size_t block = line >> p->stride_bits;
        const size_t column = line - (block << p->stride_bits);
        t->offsets[lane] = (block << (p->row_bits + p->stride_bits)) + column;
        t->blocks[lane] = block & (((size_t)1 << p->block_bits) - 1);
    }
}

static pack_rows rows_in(const tile *t, const uint64_t *vector)
{
    pack_rows rows = {.row_stride = sizeof(scalar) << t->p->stride_bits, .count = t->rows};
    for (unsigned lane = 0; lane < PACK_SCALARS; lane++)
        rows.lanes[lane] = (uint8_t *)(vector + t->offsets[lane] * SCALAR_LIMBS);
    return rows;
}

static void load_tile(const tile *t)
{
    const pack_field *f = t->p->f;
    const scalar_transform *whole = t->p->t;
    for (unsigned v = 0; v < t->vectors; v++) {
        const uint64_t *source = t->p->is_first ? whole->inputs[v] : whole->outputs[v];
        /* Only c may lack an input, and then starts as a * b. */
        if (!source) {
            f->kernels->mul(f->prime, t->of_vector[2], t->of_vector[0], t->of_vector[1], t->rows);
            continue;
        }
        const pack_rows rows = rows_in(t, source);
        f->kernels->load(t->of_vector[v], &rows);
        if (whole->quotient && t->p->is_first && v == 0) {
            /* A product of packs divides by P. Multiplying a by P once, which the linear transforms
             * preserve, makes a * b come out plain both in this pass and in the last. */
            pack_room radix;
            factor_of(f, (pack *)&radix, f->radix);
            f->kernels->scale(f->prime, t->of_vector[0], t->of_vector[0], (pack *)&radix, t->rows);
        }
    }
}

/* The table of factors lends its room to the weights, and then to the addend. */
static void store_weighted(tile *t, const weighted_result *w)
{
    const pack_field *f = t->p->f;
    pack *result = t->of_vector[0];
    t->factors_from = NULL;
    pack_rows rows = rows_in(t, w->weights);
    f->kernels->load(t->factors, &rows);
    f->kernels->mul(f->prime, result, result, t->factors, t->rows);
    if (w->addend) {
        rows = rows_in(t, w->addend);
        f->kernels->load(t->factors, &rows);
        f->kernels->add(f->prime, result, result, t->factors, t->rows);
    }
    rows = rows_in(t, w->output);
    f->kernels->store(&rows, result);
}

static void store_tile(tile *t)
{
    const pack_field *f = t->p->f;
    const scalar_transform *whole = t->p->t;
    pack *a = t->of_vector[0];
    if (whole->weighted.output && t->p->is_last) {
        store_weighted(t, &whole->weighted);
        return;
    }
    if (whole->quotient && t->p->is_last) {
        f->kernels->mul(f->prime, a, a, t->of_vector[1], t->rows);
        f->kernels->sub(f->prime, a, a, t->of_vector[2], t->rows);
        const pack_rows rows = rows_in(t, whole->quotient);
        f->kernels->store(&rows, a);
        return;
    }
    for (unsigned v = 0; v < t->vectors; v++) {
        const pack_rows rows = rows_in(t, whole->outputs[v]);
        f->kernels->store(&rows, t->of_vector[v]);
    }
}

static void multiply_rows(const tile *t)
{
    const pack_field *f = t->p->f;
    for (unsigned v = 0; v < t->vectors; v++)
        f->kernels->mul(f->prime, t->of_vector[v], t->of_vector[v], t->factors, t->rows);
}

/* Multiplies row j of each line by (z^stride)^j. Consecutive tiles often lie in one block, and then
 * reuse the table of those powers. */
static void twist(tile *t, const block_values *points)
{
    const pack_field *f = t->p->f;
    if (points->all_one)
        return;
    if (t->factors_from != points || t->factors_block != t->blocks[0]) {
        pack_room point;
        factor_of_blocks(f, (pack *)&point, points, t->blocks);
        factor_of(f, t->factors, f->one);
        fill_powers(f, t->factors, t->p->row_bits, &point, false);
        t->factors_from = t->p->stride_bits >= LANE_BITS ? points : NULL;
        t->factors_block = t->blocks[0];
    }
    multiply_rows(t);
}

/* Applies the scaling. It runs where the stride is 1, so row j of block b is the element whose
 * natural index is reverse(j) * 2^block_bits + reverse(b). */
static void scale_rows(tile *t)
{
    const pack_field *f = t->p->f;
    pack_room ratio;
    factor_of(f, (pack *)&ratio, t->p->scale_ratio);
    factor_of_blocks(f, t->factors, &t->p->scales, t->blocks);
    fill_powers(f, t->factors, t->p->row_bits, &ratio, true);
    t->factors_from = NULL;
    multiply_rows(t);
}

/* Multiplies each element by its natural index times the slope, in the place of scale_rows. These
 * factors are sums over the bits of the position, so they cost no products. */
static void slope_rows(tile *t)
{
    const transform_pass *p = t->p;
    const pack_field *f = p->f;
    scalar of_block[PACK_SCALARS] = {0};
    for (unsigned lane = 0; lane < PACK_SCALARS; lane++)
        for (size_t rest = t->blocks[lane]; rest != 0; rest &= rest - 1)
            field_add(f->fr, of_block[lane].limb, of_block[lane].limb,
                      p->slope_of_bit[p->row_bits + (unsigned)__builtin_ctzl(rest)].limb);
    factor_of_lanes(f, t->factors, of_block);
    for (unsigned bit = 0; bit < p->row_bits; bit++)
        f->kernels->offset(f->prime, pack_at(f, t->factors, (size_t)1 << bit), t->factors,
                           (const pack *)&p->row_slopes[bit], (size_t)1 << bit);
    t->factors_from = NULL;
    multiply_rows(t);
}

static void transform_tile(tile *t)
{
    const transform_pass *p = t->p;
    const pack_field *f = p->f;
    load_tile(t);
    if (p->down_twiddles) {
        twist(t, &p->down_points);
        for (unsigned v = 0; v < t->vectors; v++)
            f->kernels->split(f->prime, t->of_vector[v], t->rows, p->down_twiddles);
    }
    if (p->scaling)
        scale_rows(t);
    if (p->slope)
        slope_rows(t);
    if (p->up_twiddles) {
        for (unsigned v = 0; v < t->vectors; v++)
            f->kernels->merge(f->prime, t->of_vector[v], t->rows, p->up_twiddles);
        twist(t, &p->up_points);
    }
    store_tile(t);
}

static void transform_tiles(void *argument, size_t index, unsigned worker)
{
    const transform_pass *p = argument;
    if (!progress_advance(p->progress, worker, 0))
        return;
    tile t = {.p = p,
              .vectors = p->t->quotient ? MAX_TRANSFORM_VECTORS : 1,
              .rows = (size_t)1 << p->row_bits};
    lay_out_tile(&t, worker_arena(p->space, worker), p->f->kernels->pack_bytes);
    const size_t end = MIN((index + 1) * p->tiles_per_task, howmany(p->lines, PACK_SCALARS));
    for (size_t i = index * p->tiles_per_task; i < end; i++) {
        locate_tile(&t, i);
        transform_tile(&t);
    }
}

/* In bit-reversed order, the top bit of a position is the lowest of the natural index. */
static void prepare_slopes(transform_pass *p)
{
    scalar value = *p->slope;
    for (unsigned bit = p->t->log2_size; bit-- > 0;) {
        p->slope_of_bit[bit] = value;
        if (bit < p->row_bits)
            factor_of(p->f, (pack *)&p->row_slopes[bit], value);
        field_double(p->f->fr, value.limb, value.limb);
    }
}

/* Runs one pass on all workers. Level 0 has one block and the widest stride, and the last level has
 * a stride of 1. */
static void run_pass(cpu_context *context, transform_pass *p, unsigned level)
{
    const scalar_transform *t = p->t;
    const unsigned levels = pass_count(t->log2_size);
    p->block_bits = t->log2_size * level / levels;
    p->row_bits = t->log2_size * (level + 1) / levels - p->block_bits;
    p->stride_bits = t->log2_size - p->block_bits - p->row_bits;
    p->lines = t->batch << (t->log2_size - p->row_bits);
    if (p->down_twiddles)
        prepare_points(p, &p->down_points, t->down);
    if (p->up_twiddles)
        prepare_points(p, &p->up_points, t->up);
    if (p->scaling) {
        prepare_values(p, &p->scales, p->scaling->first, p->scaling->ratio);
        p->scale_ratio = scalar_pow(p->f, p->scaling->ratio, UINT64_C(1) << p->block_bits);
    }
    if (p->slope)
        prepare_slopes(p);
    const size_t tiles = howmany(p->lines, PACK_SCALARS);
    p->tiles_per_task = MAX(1, MIN(tiles / (8 * (size_t)p->space->workers), MAX_TILES_PER_TASK));
    workspace_run(context, p->space, howmany(tiles, p->tiles_per_task), transform_tiles, p);
}

static size_t lay_out_shared(transform_space *room, void *memory, unsigned log2_size,
                             bool with_spare)
{
    arena a = {memory, 0};
    const size_t twiddles = howmany((size_t)1 << tile_bits(log2_size), 2);
    room->down_twiddles = arena_take(&a, twiddles, MAX_PACK_BYTES);
    room->up_twiddles = arena_take(&a, twiddles, MAX_PACK_BYTES);
    room->spare = arena_take(&a, (size_t)with_spare << log2_size, sizeof(scalar));
    return a.used;
}

static size_t tile_bytes(unsigned log2_size, bool quotient)
{
    tile t = {.vectors = quotient ? MAX_TRANSFORM_VECTORS : 1,
              .rows = (size_t)1 << tile_bits(log2_size)};
    return lay_out_tile(&t, (arena){0}, MAX_PACK_BYTES);
}

size_t transform_workspace_bytes(unsigned log2_size, unsigned workers)
{
    transform_space room;
    return lay_out_shared(&room, NULL, log2_size, true) + workers * tile_bytes(log2_size, true);
}

splug_status transform_space_acquire(splug_lane *lane, const scalar_transform *t, bool with_spare,
                                     transform_space *space, splug_error *error)
{
    const size_t tiles = t->batch << (t->log2_size - tile_bits(t->log2_size)) >> LANE_BITS;
    TRY(workspace_acquire(context_of(lane), lay_out_shared(space, NULL, t->log2_size, with_spare),
                          tile_bytes(t->log2_size, t->quotient), tiles, &space->whole, error));
    lay_out_shared(space, space->whole->shared, t->log2_size, with_spare);
    return SPLUG_OK;
}

splug_status transform_run_in(splug_lane *lane, const pack_field *f, const scalar_transform *t,
                              const transform_space *space, splug_error *error)
{
    const pack *down = make_twiddles(f, space->down_twiddles, t->down, t->log2_size);
    const pack *up = make_twiddles(f, space->up_twiddles, t->up, t->log2_size);

    /* The passes go down through the levels (height < 0) and up again (height > 0). At height 0,
     * the last level down, the scaling and the first level up work on the same tiles, and so make
     * one pass. */
    const int bottom = (int)pass_count(t->log2_size) - 1;
    const int first = down ? -bottom : 0;
    const int last = up ? bottom : 0;
    transform_pass p = {.f = f, .t = t, .space = space->whole, .progress = lane_progress(lane)};
    for (int height = first; height <= last; height++) {
        p.is_first = height == first;
        p.is_last = height == last;
        p.down_twiddles = height <= 0 ? down : NULL;
        p.scaling = height == 0 ? t->scaling : NULL;
        p.slope = height == 0 ? t->slope : NULL;
        p.up_twiddles = height >= 0 ? up : NULL;
        run_pass(context_of(lane), &p, (unsigned)(bottom - MAX(height, -height)));
    }
    return p.progress->cancelled ? FAIL_CANCELLED(error) : SPLUG_OK;
}

splug_status transform_run(splug_lane *lane, const pack_field *f, const scalar_transform *given,
                           splug_error *error)
{
    scalar_transform t = *given;
    const bool holds_c = t.quotient && !t.outputs[2];
    transform_space space;
    TRY(transform_space_acquire(lane, &t, holds_c, &space, error));
    if (holds_c)
        t.outputs[2] = space.spare;
    const splug_status status = transform_run_in(lane, f, &t, &space, error);
    workspace_release(context_of(lane), space.whole);
    return status;
}
