#include "lib/ceremony/secret.h"

#include "lib/base/utf8.h"
#include "lib/ceremony/hash.h"

#include <errno.h>
#include <sys/random.h>

enum { MIN_EXPONENT = 10, MAX_EXPONENT = 63, DEFAULT_MAX_EXPONENT = 30, MAX_NAME_UNITS = 64 };

/* One SHA-256 takes about as long as BLAKE2b takes for this many bytes. */
enum { BYTES_PER_ITERATION = 256, ITERATIONS_PER_REPORT = 1 << 10 };

snarkplug_status system_random(void *out, size_t bytes, snarkplug_error *error)
{
    for (size_t done = 0; done < bytes;) {
        const ssize_t got = getrandom((uint8_t *)out + done, bytes - done, 0);
        if (got < 0 && errno != EINTR)
            return FAIL_ERRNO(error, "getrandom", "draw random bytes");
        done += got > 0 ? (size_t)got : 0;
    }
    return SNARKPLUG_OK;
}

/* ---- Seeds ------------------------------------------------------------------------------ */

/* snarkjs cuts a name as JavaScript does, after 64 units of UTF-16. A character of four bytes takes
 * two of them. Half of such a character becomes U+FFFD, and so does a byte that is not UTF-8. */
static size_t cut_name(uint8_t *out, const char *name)
{
    size_t written = 0;
    for (size_t units = 0; *name && units < MAX_NAME_UNITS; units++) {
        uint32_t code = 0;
        const size_t length = utf8_read(name, strnlen(name, MAX_UTF8_BYTES), &code);
        units += length == MAX_UTF8_BYTES;
        code = length > 0 && units < MAX_NAME_UNITS ? code : 0xfffd;
        written += utf8_write((char *)out + written, code);
        name += length > 0 ? length : 1;
    }
    return written;
}

static uint32_t exponent_limit(uint32_t max_exponent)
{
    return (uint32_t)at_most(max_exponent ? max_exponent : DEFAULT_MAX_EXPONENT, MAX_EXPONENT);
}

snarkplug_status origin_from_args(contribution_origin *origin,
                                  uint8_t name[MAX_CONTRIBUTION_TEXT_BYTES],
                                  const snarkplug_contribute_args *args, snarkplug_error *error)
{
    *origin = (contribution_origin){.type = CONTRIBUTION_SECRET};
    if (args->name && *args->name)
        origin->name = (section){name, cut_name(name, args->name)};
    if (!args->entropy && args->entropy_bytes > 0)
        return FAIL(error, SNARKPLUG_BAD_ARGUMENT, "entropy is NULL");
    if (!args->beacon && args->beacon_bytes == 0 && args->beacon_exponent == 0)
        return SNARKPLUG_OK;

    if (!args->beacon || args->beacon_bytes < 1 || args->beacon_bytes > MAX_CONTRIBUTION_TEXT_BYTES)
        return FAIL(error, SNARKPLUG_BAD_ARGUMENT, "a beacon must have from 1 to %d bytes",
                    MAX_CONTRIBUTION_TEXT_BYTES);
    if (args->entropy)
        return FAIL(error, SNARKPLUG_BAD_ARGUMENT, "a beacon takes no entropy");
    if (args->beacon_exponent < MIN_EXPONENT || args->beacon_exponent > MAX_EXPONENT)
        return FAIL(error, SNARKPLUG_BAD_ARGUMENT, "a beacon's exponent must be from %d to %d",
                    MIN_EXPONENT, MAX_EXPONENT);
    if (args->beacon_exponent > exponent_limit(args->max_exponent))
        return FAIL(error, SNARKPLUG_BAD_ARGUMENT,
                    "the beacon's exponent %u is past the limit of %u (see --max-exponent)",
                    args->beacon_exponent, exponent_limit(args->max_exponent));
    origin->type = CONTRIBUTION_BEACON;
    origin->beacon = (section){args->beacon, args->beacon_bytes};
    origin->has_exponent = true;
    origin->exponent = (uint8_t)args->beacon_exponent;
    return SNARKPLUG_OK;
}

snarkplug_status origin_check_exponent(const contribution_origin *origin, uint32_t max_exponent,
                                       const char *file, uint32_t number, snarkplug_error *error)
{
    if (origin->type != CONTRIBUTION_BEACON || origin->exponent <= exponent_limit(max_exponent))
        return SNARKPLUG_OK;
    return FAIL(error, SNARKPLUG_BAD_INPUT,
                "%s: contribution #%u is a beacon with the exponent %u, past the limit of %u (see "
                "--max-exponent)",
                file, number, origin->exponent, exponent_limit(max_exponent));
}

uint64_t origin_cost(const contribution_origin *origin)
{
    /* Nobody sees the end of 2^40 iterations, and the cap keeps sums of costs within 64 bits. */
    const uint64_t iterations = UINT64_C(1) << at_most(origin->exponent, 40);
    return origin->type == CONTRIBUTION_BEACON ? iterations * BYTES_PER_ITERATION : 0;
}

snarkplug_status seed_of_beacon(step *s, uint8_t seed[SEED_BYTES],
                                const contribution_origin *origin, snarkplug_error *error)
{
    crypto_hash_sha256(seed, origin->beacon.data, origin->beacon.size);
    for (uint64_t done = 2; done <= UINT64_C(1) << origin->exponent; done++) {
        crypto_hash_sha256(seed, seed, SEED_BYTES);
        if (done % ITERATIONS_PER_REPORT == 0) {
            step_advance(s, PROGRESS_HOST, (uint64_t)ITERATIONS_PER_REPORT * BYTES_PER_ITERATION);
            TRY(step_check_running(s, error));
        }
    }
    return SNARKPLUG_OK;
}

typedef struct beacon_task {
    uint8_t *seed;
    const contribution_origin *origin;
} beacon_task;

static snarkplug_status hash_beacon(step *s, void *user, size_t index, snarkplug_error *error)
{
    (void)index;
    const beacon_task *task = user;
    return seed_of_beacon(s, task->seed, task->origin, error);
}

snarkplug_status seed_for_contribution(step *s, uint8_t seed[SEED_BYTES],
                                       const contribution_origin *origin,
                                       const snarkplug_contribute_args *args,
                                       snarkplug_error *error)
{
    if (origin->type == CONTRIBUTION_BEACON) {
        beacon_task task = {seed, origin};
        return step_run(s, (step_tasks){.run = hash_beacon, .user = &task, .count = 1},
                        (step_jobs){0}, error);
    }
    uint8_t bytes[HASH_BYTES];
    TRY(system_random(bytes, sizeof bytes, error));
    hasher h;
    hash_start(&h);
    hash_add(&h, bytes, sizeof bytes);
    hash_add(&h, args->entropy, args->entropy_bytes);
    hash_finish(&h, bytes);
    memcpy(seed, bytes, SEED_BYTES);
    explicit_bzero(bytes, sizeof bytes);
    explicit_bzero(&h, sizeof h);
    return SNARKPLUG_OK;
}

/* ---- The stream ------------------------------------------------------------------------- */

/* The seed is the key's words, each big-endian. The counter and the nonce start at zero. */
void stream_start(seeded_stream *stream, const uint8_t seed[SEED_BYTES])
{
    *stream = (seeded_stream){0};
    for (size_t i = 0; i < SEED_BYTES / 4; i++)
        stream->key[i] = __builtin_bswap32(load_u32(seed + 4 * i));
}

static uint32_t next_word(seeded_stream *stream)
{
    static const uint8_t zeros[sizeof stream->block];
    if (stream->words_taken % STREAM_BLOCK_WORDS == 0)
        crypto_stream_chacha20_xor_ic((uint8_t *)stream->block, zeros, sizeof zeros, zeros,
                                      stream->words_taken / STREAM_BLOCK_WORDS,
                                      (const uint8_t *)stream->key);
    return stream->block[stream->words_taken++ % STREAM_BLOCK_WORDS];
}

/* By rejection. The number that is drawn serves as the Montgomery form. */
void stream_element(seeded_stream *stream, const arith_field *f, uint64_t *element)
{
    const uint32_t limbs = f->prime.limbs;
    for (uint64_t *number = element; number < element + f->words; number += limbs) {
        do {
            for (uint32_t i = 0; i < limbs; i++) {
                number[i] = (uint64_t)next_word(stream) << 32;
                number[i] |= next_word(stream);
                if (i == limbs - 1)
                    number[i] &= UINT64_MAX >> (64 * limbs - f->prime.bits);
            }
        } while (!field_in_range(f->base, number));
    }
}

/* Both curves have q = 3 mod 4, where a square a has the root a^((q + 1) / 4). */
static bool root_in_fq(const arith_field *fq, uint64_t *root, const uint64_t *a)
{
    const uint64_t *q = fq->prime.modulus;
    uint64_t quarter[MAX_LIMBS], square[MAX_LIMBS];
    for (uint32_t i = 0; i < fq->words; i++)
        quarter[i] = q[i] >> 2 | (i + 1 < fq->words ? q[i + 1] << 62 : 0);
    field_pow(fq, root, a, quarter, fq->words);
    field_mul(fq, root, root, a);
    field_square(fq, square, root);
    return field_equal(fq, square, a);
}

/* With u^2 = -1, a0 + a1 u is a square if its norm a0^2 + a1^2 has a root n. Then (x0 + x1 u)^2
 * gives it for x0^2 = (a0 + n) / 2 and x1 = a1 / (2 x0), with the sign of n that makes the first a
 * square. Where a1 = 0, the root is that of a0, or u times that of -a0. */
static bool root_in_fq2(const arith_field *fq2, uint64_t *root, const uint64_t *a)
{
    const arith_field *fq = fq2->base;
    const uint64_t *a0 = a, *a1 = a + fq->words;
    uint64_t *x0 = root, *x1 = root + fq->words;
    uint64_t n[MAX_LIMBS], t[MAX_LIMBS], half[MAX_LIMBS];
    if (field_is_zero(fq, a1)) {
        field_set_zero(fq, x1);
        if (root_in_fq(fq, x0, a0))
            return true;
        field_set_zero(fq, x0);
        field_neg(fq, t, a0);
        return root_in_fq(fq, x1, t);
    }
    field_square(fq, n, a0);
    field_square(fq, t, a1);
    field_add(fq, t, t, n);
    if (!root_in_fq(fq, n, t))
        return false;
    field_set_u64(fq, half, 2);
    field_invert(fq, half, half);
    for (int sign = 0; sign < 2; sign++, field_neg(fq, n, n)) {
        field_add(fq, t, a0, n);
        field_mul(fq, t, t, half);
        if (root_in_fq(fq, x0, t))
            break;
    }
    field_double(fq, t, x0);
    field_invert(fq, t, t);
    field_mul(fq, x1, a1, t);
    return true;
}

/* The number of points of the curve or its twist, over r. With the seed x of arith/curve.h:
 *
 *     BN254        1               2q - r
 *     BLS12-381    (x - 1)^2 / 3   (x^8 - 4x^7 + 5x^6 - 4x^4 + 6x^3 - 4x^2 - 4x + 13) / 9 */
enum { COFACTOR_LIMBS = 8 };
static const uint64_t cofactors[][2][COFACTOR_LIMBS] = {
    [SPLUG_BN254] = {{1},
                     {0x345f2299c0f9fa8d, 0x06ceecda572a2489, 0xb85045b68181585e,
                      0x30644e72e131a029}},
    [SPLUG_BLS12_381] = {{0x8c00aaab0000aaab, 0x396c8c005555e156},
                         {0xcf1c38e31c7238e5, 0x1616ec6e786f0c70, 0x21537e293a6691ae,
                          0xa628f1cb4d9e82ef, 0xa68a205b2e5a7ddf, 0xcd91de4547085aba,
                          0x091d50792876a202, 0x05d543a95414e7f1}},
};

/* Draws x and a bit until x^3 + b is a square. The bit says whether y is the high root. */
void stream_point(seeded_stream *stream, const arith_group *g, arith_point *point)
{
    const arith_field *f = g->field;
    arith_affine p;
    uint64_t square[MAX_WORDS];
    bool high = false;
    do {
        stream_element(stream, f, p.x);
        high = next_word(stream) & 1;
        field_square(f, square, p.x);
        field_mul(f, square, square, p.x);
        field_add(f, square, square, g->b);
    } while (!(f->degree == 1 ? root_in_fq : root_in_fq2)(f, p.y, square));
    if (coordinate_is_high(f, p.y) != high)
        field_neg(f, p.y, p.y);
    point_from_affine(g, point, &p);
    point_mul_limbs(g, point, point, cofactors[g->curve->id][g->id == SPLUG_G2], COFACTOR_LIMBS);
}
