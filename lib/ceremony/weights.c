#include "lib/ceremony/weights.h"

#include "lib/ceremony/hash.h"
#include "lib/ceremony/secret.h"

/* Deeper than the field's arithmetic goes. The pool's threads outlive a step, so a task that sees a
 * secret wipes that much of its stack. */
enum { FIELD_FRAME_BYTES = 4096 };

typedef struct stretch {
    const weights *w;
    uint64_t first, count;
    uint64_t (*out)[SCALAR_LIMBS];
} stretch;

static void fill_block(void *argument, size_t block, unsigned thread)
{
    (void)thread;
    const stretch *s = argument;
    const uint64_t offset = block * WEIGHT_BLOCK;
    s->w->fill(s->w, s->first + offset, at_most(s->count - offset, WEIGHT_BLOCK), s->out + offset);
}

void weights_fill(const weights *w, thread_pool *pool, uint64_t first, uint64_t count,
                  uint64_t (*out)[SCALAR_LIMBS])
{
    pool_run(pool, (count + WEIGHT_BLOCK - 1) / WEIGHT_BLOCK, fill_block,
             &(stretch){w, first, count, out});
}

void progression_at(const arith_field *fr, uint64_t *term, const progression *p, uint64_t i)
{
    field_pow(fr, term, p->ratio, &i, 1);
    field_mul(fr, term, term, p->first);
}

/* SipHash is a pseudorandom function of the index. With the top bit clear, a plugin's signed digits
 * need no further window. */
uint64_t random_weight(const weights *w, uint64_t i)
{
    uint64_t value = 0;
    crypto_shorthash_siphash24((uint8_t *)&value, (const uint8_t *)&i, sizeof i, w->key);
    return value >> 1;
}

static void fill_random(const weights *w, uint64_t first, size_t count,
                        uint64_t (*out)[SCALAR_LIMBS])
{
    memset(out, 0, count * sizeof *out);
    for (size_t i = 0; i < count; i++)
        out[i][0] = random_weight(w, first + i);
}

snarkplug_status weights_random(weights *w, const arith_field *fr, snarkplug_error *error)
{
    *w = (weights){.fill = fill_random, .fr = fr};
    return system_random(w->key, sizeof w->key, error);
}

/* Here and below, a plain number times one in Montgomery form gives a plain product. */
static void fill_random_times_powers(const weights *w, uint64_t first, size_t count,
                                     uint64_t (*out)[SCALAR_LIMBS])
{
    uint64_t power[SCALAR_LIMBS];
    progression_at(w->fr, power, &w->u, first);
    fill_random(w, first, count, out);
    for (size_t i = 0; i < count; i++) {
        field_mul(w->fr, out[i], out[i], power);
        field_mul(w->fr, power, power, w->u.ratio);
    }
    explicit_bzero(power, sizeof power);
    sodium_stackzero(FIELD_FRAME_BYTES);
}

weights weights_times_powers(const weights *random, const uint64_t *ratio)
{
    weights w = *random;
    w.fill = fill_random_times_powers;
    field_set_one(w.fr, w.u.first);
    field_copy(w.fr, w.u.ratio, ratio);
    return w;
}

snarkplug_status draw_challenge(const arith_field *fr, uint64_t *z, snarkplug_error *error)
{
    uint8_t seed[SEED_BYTES];
    TRY(system_random(seed, sizeof seed, error));
    seeded_stream stream;
    stream_start(&stream, seed);
    do
        stream_element(&stream, fr, z);
    while (field_is_zero(fr, z));
    return SNARKPLUG_OK;
}

static void fill_powers(const weights *w, uint64_t first, size_t count,
                        uint64_t (*out)[SCALAR_LIMBS])
{
    uint64_t term[SCALAR_LIMBS];
    progression_at(w->fr, term, &w->u, first);
    field_to_plain(w->fr, out[0], term);
    for (size_t i = 1; i < count; i++)
        field_mul(w->fr, out[i], out[i - 1], w->u.ratio);
}

weights weights_powers(const arith_field *fr, const uint64_t *z, uint64_t start)
{
    weights w = {.fill = fill_powers, .fr = fr};
    field_pow(fr, w.u.first, z, &start, 1);
    field_copy(fr, w.u.ratio, z);
    return w;
}

/* w_i = (v_i - 1) / (u_i - 1). That z x_i = 1 for some i is as unlikely as a forger's success. */
static void fill_series(const weights *w, uint64_t first, size_t count,
                        uint64_t (*out)[SCALAR_LIMBS])
{
    static const uint64_t plain_one[SCALAR_LIMBS] = {1};
    const arith_field *fr = w->fr;
    uint64_t u[SCALAR_LIMBS], v[SCALAR_LIMBS], plain_v[SCALAR_LIMBS];
    progression_at(fr, u, &w->u, first);
    progression_at(fr, v, &w->v, first);
    field_to_plain(fr, plain_v, v);
    for (size_t done = 0; done < count; done += FIELD_BATCH) {
        const size_t length = at_most(count - done, FIELD_BATCH);
        uint64_t denominators[FIELD_BATCH][MAX_WORDS];
        for (size_t i = 0; i < length; i++) {
            field_sub(fr, denominators[i], u, fr->prime.one);
            field_sub(fr, out[done + i], plain_v, plain_one);
            field_mul(fr, u, u, w->u.ratio);
            field_mul(fr, plain_v, plain_v, w->v.ratio);
        }
        field_invert_batch(fr, denominators, length);
        for (size_t i = 0; i < length; i++)
            field_mul(fr, out[done + i], out[done + i], denominators[i]);
    }
}

/* Both u_i = z x_i and v_i = (z x_i)^terms are progressions. */
weights weights_series(const arith_field *fr, const uint64_t *z, uint64_t terms,
                       const progression *domain)
{
    weights w = {.fill = fill_series, .fr = fr, .u = *domain};
    field_mul(fr, w.u.first, w.u.first, z);
    field_pow(fr, w.v.first, w.u.first, &terms, 1);
    field_pow(fr, w.v.ratio, w.u.ratio, &terms, 1);
    return w;
}
