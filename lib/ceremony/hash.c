#include "lib/ceremony/hash.h"

#include <stdlib.h>

enum { HIGH_FLAG = 0x80, INFINITY_FLAG = 0x40 };

/* snarkjs hashes as many points at a time as fill this much of a file. */
enum { PIECE_BYTES = 1 << 20 };

/* A round converts this many pieces, in blocks for the pool's threads. Longer rounds wake the
 * threads less often, but leave the caches. */
enum { ROUND_PIECES = 4, BLOCK_POINTS = 1024 };

void hash_start(hasher *h)
{
    /* This picks the fastest vector code. If it fails, the portable code serves. */
    const int ignored = sodium_init();
    (void)ignored;
    crypto_generichash_blake2b_init(h, NULL, 0, HASH_BYTES);
}

void hash_add(hasher *h, const void *data, size_t bytes)
{
    crypto_generichash_blake2b_update(h, data, bytes);
}

void hash_finish(hasher *h, uint8_t hash[HASH_BYTES])
{
    crypto_generichash_blake2b_final(h, hash, HASH_BYTES);
}

/* ---- One point -------------------------------------------------------------------------- */

bool coordinate_is_high(const arith_field *f, const uint64_t *y)
{
    uint64_t plain[MAX_WORDS], negated[MAX_WORDS];
    field_to_plain(f, plain, y);
    field_neg(f, negated, plain);
    for (size_t i = f->words; i-- > 0;)
        if (plain[i] != negated[i])
            return plain[i] > negated[i];
    return false;
}

/* Reversing all the bytes of an element of Fq2 also puts c1 first. */
static uint8_t *put_coordinate(const arith_field *f, uint8_t *out, const uint64_t *value)
{
    uint64_t plain[MAX_WORDS];
    field_to_plain(f, plain, value);
    for (size_t i = f->words; i-- > 0; out += sizeof *plain)
        memcpy(out, &(uint64_t){__builtin_bswap64(plain[i])}, sizeof *plain);
    return out;
}

uint8_t *point_uncompressed(const arith_group *g, uint8_t *out, const uint8_t *point)
{
    arith_affine p;
    affine_from_bytes(g, &p, point);
    return put_coordinate(g->field, put_coordinate(g->field, out, p.x), p.y);
}

static uint8_t *point_compressed(const arith_group *g, uint8_t *out, const uint8_t *point)
{
    arith_affine p;
    affine_from_bytes(g, &p, point);
    uint8_t *end = put_coordinate(g->field, out, p.x);
    if (affine_is_infinity(g, &p))
        *out |= INFINITY_FLAG;
    else if (coordinate_is_high(g->field, p.y))
        *out |= HIGH_FLAG;
    return end;
}

void hash_add_point(hasher *h, const arith_group *g, const uint8_t *point)
{
    uint8_t bytes[MAX_POINT_BYTES];
    point_uncompressed(g, bytes, point);
    hash_add(h, bytes, g->point_bytes);
}

/* ---- Arrays ----------------------------------------------------------------------------- */

typedef struct hash_pipeline {
    const point_array *array;
    const uint8_t *subtrahend; /* May be NULL. */
    hasher *uncompressed;      /* One of these two takes the points. */
    saved_hash *compressed;
    size_t first_job;

    size_t hashed_bytes; /* Of one point. */
    uint64_t piece_points;
    uint64_t first, count; /* The points that this round converts, */
    uint8_t *converting;   /* and where to. */
    uint8_t *hashing;      /* What the round before converted, */
    uint64_t waiting;      /* and how many points that is. */
} hash_pipeline;

static void hash_waiting_points(const hash_pipeline *p)
{
    for (uint64_t done = 0; done < p->waiting; done += p->piece_points) {
        const uint8_t *piece = p->hashing + done * p->hashed_bytes;
        const size_t bytes = at_most(p->waiting - done, p->piece_points) * p->hashed_bytes;
        if (p->compressed)
            blake2b_add(p->compressed, piece, bytes);
        else
            hash_add(p->uncompressed, piece, bytes);
    }
}

static void convert_block(const hash_pipeline *p, uint64_t offset)
{
    const arith_group *g = p->array->group;
    const size_t count = at_most(p->count - offset, BLOCK_POINTS);
    const uint8_t *points = array_point(p->array, p->first + offset);
    uint8_t *out = p->converting + offset * p->hashed_bytes;
    if (p->subtrahend) {
        for (size_t i = 0; i < count; i++) {
            arith_affine negated;
            affine_from_bytes(g, &negated,
                              p->subtrahend + (p->first + offset + i) * g->point_bytes);
            affine_negate(g, &negated, &negated);
            affine_to_bytes(g, out + i * g->point_bytes, &negated);
        }
        points_add_bytes(g, out, out, points, g->point_bytes, count);
        points = out;
    }
    for (size_t i = 0; i < count; i++, points += g->point_bytes)
        out = p->compressed ? point_compressed(g, out, points) : point_uncompressed(g, out, points);
}

/* Task 0 always runs on the thread that hashes. */
static void run_round_task(void *pipeline, size_t task, unsigned thread)
{
    (void)thread;
    if (task == 0)
        hash_waiting_points(pipeline);
    else
        convert_block(pipeline, (task - 1) * BLOCK_POINTS);
}

static snarkplug_status run_rounds(step *s, hash_pipeline *p, snarkplug_error *error)
{
    while (p->first < p->array->count || p->waiting > 0) {
        TRY(step_check_running(s, error));
        p->count = at_most(p->array->count - p->first, ROUND_PIECES * p->piece_points);
        if (p->first_job != NO_JOB)
            TRY(step_await_jobs(s, p->first_job + step_batches(s, p->first + p->count), error));
        pool_run(s->engine->pool, 1 + (p->count + BLOCK_POINTS - 1) / BLOCK_POINTS, run_round_task,
                 p);
        step_advance(s, PROGRESS_HOST, p->waiting * p->hashed_bytes);

        uint8_t *converted = p->converting;
        p->converting = p->hashing;
        p->hashing = converted;
        p->waiting = p->count;
        p->first += p->count;
    }
    return SNARKPLUG_OK;
}

static snarkplug_status run_pipeline(step *s, hash_pipeline p, snarkplug_error *error)
{
    const size_t point_bytes = p.array->group->point_bytes;
    const size_t round_bytes = (size_t)ROUND_PIECES * PIECE_BYTES;
    uint8_t *buffers = malloc(2 * round_bytes);
    if (!buffers)
        return FAIL_MEMORY(error);
    p.hashed_bytes = p.compressed ? point_bytes / 2 : point_bytes;
    p.piece_points = PIECE_BYTES / point_bytes;
    p.converting = buffers;
    p.hashing = buffers + round_bytes;
    const snarkplug_status status = run_rounds(s, &p, error);
    free(buffers);
    return status;
}

snarkplug_status hash_add_array(step *s, hasher *h, const point_array *array,
                                snarkplug_error *error)
{
    return hash_add_differences(s, h, array, NULL, error);
}

snarkplug_status hash_add_differences(step *s, hasher *h, const point_array *array,
                                      const uint8_t *subtrahend, snarkplug_error *error)
{
    const hash_pipeline p = {
        .array = array, .subtrahend = subtrahend, .uncompressed = h, .first_job = NO_JOB};
    return run_pipeline(s, p, error);
}

snarkplug_status hash_add_compressed(step *s, saved_hash *state, const point_array *array,
                                     size_t first_job, snarkplug_error *error)
{
    const hash_pipeline p = {.array = array, .compressed = state, .first_job = first_job};
    return run_pipeline(s, p, error);
}
