#include "lib/ceremony/challenge.h"

/* The first challenge hashes the generators in runs that stay in the nearest cache. */
enum { RUN_POINTS = 128 };

snarkplug_status ptau_check_powers(const ptau *file, snarkplug_error *error)
{
    const uint32_t limit = ptau_max_power(file->curve);
    if (file->ceremony_power > limit)
        return FAIL(error, SNARKPLUG_BAD_INPUT,
                    "%s: the ceremony's power %u is past the limit of %u on %s", file->name,
                    file->ceremony_power, limit, file->curve->name);
    if (file->power < 1 || file->power > file->ceremony_power)
        return FAIL(error, SNARKPLUG_BAD_INPUT,
                    "%s: its power %u is not from 1 to the ceremony's power, %u", file->name,
                    file->power, file->ceremony_power);
    return SNARKPLUG_OK;
}

uint64_t challenge_bytes(const arith_curve *curve, uint32_t power)
{
    const ptau shape = {.curve = curve, .power = power};
    uint64_t bytes = 0;
    for (uint32_t type = PTAU_TAU_G1; type <= PTAU_BETA_G2; type++)
        bytes += ptau_points(&shape, type) * ptau_group(&shape, type)->point_bytes;
    return bytes;
}

snarkplug_status hash_first_challenge(step *s, const arith_curve *curve, uint32_t power,
                                      uint8_t challenge[HASH_BYTES], snarkplug_error *error)
{
    hasher h;
    hash_start(&h);
    hash_finish(&h, challenge);
    hash_start(&h);
    hash_add(&h, challenge, HASH_BYTES);

    const ptau shape = {.curve = curve, .power = power};
    for (uint32_t type = PTAU_TAU_G1; type <= PTAU_BETA_G2; type++) {
        const arith_group *g = ptau_group(&shape, type);
        const packed_point generator = pack_generator(g);
        uint8_t run[RUN_POINTS * MAX_POINT_BYTES];
        for (size_t i = 0; i < RUN_POINTS; i++)
            point_uncompressed(g, run + i * g->point_bytes, generator.bytes);
        for (uint64_t done = 0, count = ptau_points(&shape, type); done < count;
             done += RUN_POINTS) {
            TRY(step_check_running(s, error));
            const size_t bytes = at_most(count - done, RUN_POINTS) * g->point_bytes;
            hash_add(&h, run, bytes);
            step_advance(s, PROGRESS_HOST, bytes);
        }
    }
    hash_finish(&h, challenge);
    return SNARKPLUG_OK;
}

snarkplug_status hash_response_points(step *s, const ptau *file,
                                      const uint8_t challenge[HASH_BYTES], bool follow_jobs,
                                      saved_hash *state, snarkplug_error *error)
{
    blake2b_start(state);
    blake2b_add(state, challenge, HASH_BYTES);
    size_t job = 0;
    for (uint32_t type = PTAU_TAU_G1; type <= PTAU_BETA_G2; type++) {
        const point_array array = ptau_array(file, type);
        TRY(hash_add_compressed(s, state, &array, follow_jobs ? job : NO_JOB, error));
        job += step_batches(s, array.count);
    }
    return SNARKPLUG_OK;
}

snarkplug_status hash_next_challenge(step *s, const ptau *file, const uint8_t response[HASH_BYTES],
                                     uint8_t challenge[HASH_BYTES], snarkplug_error *error)
{
    hasher h;
    hash_start(&h);
    hash_add(&h, response, HASH_BYTES);
    for (uint32_t type = PTAU_TAU_G1; type <= PTAU_BETA_G2; type++) {
        const point_array array = ptau_array(file, type);
        TRY(hash_add_array(s, &h, &array, error));
    }
    hash_finish(&h, challenge);
    return SNARKPLUG_OK;
}

packed_point ptau_proof_base(const arith_curve *curve, uint8_t secret,
                             const uint8_t challenge[HASH_BYTES], const knowledge_proof *proof)
{
    hasher history;
    uint8_t digest[HASH_BYTES];
    hash_start(&history);
    hash_add(&history, &secret, sizeof secret);
    hash_add(&history, challenge, HASH_BYTES);
    knowledge_digest(&history, curve, proof, digest);
    return knowledge_base(curve, digest);
}

void ptau_secrets_draw(ptau_secrets *secrets, const arith_curve *curve,
                       const uint8_t seed[SEED_BYTES])
{
    seeded_stream stream;
    stream_start(&stream, seed);
    for (int i = 0; i < PTAU_SECRETS; i++)
        stream_element(&stream, &curve->fr, secrets->factors[i]);
    for (int i = 0; i < PTAU_SECRETS; i++)
        secrets->proofs[i] =
            knowledge_begin(&secrets->storage[i], curve, &stream, secrets->factors[i]);
    explicit_bzero(&stream, sizeof stream);
}

void ptau_secrets_answer(ptau_secrets *secrets, const arith_curve *curve,
                         const uint8_t challenge[HASH_BYTES])
{
    for (int i = 0; i < PTAU_SECRETS; i++) {
        const packed_point p = ptau_proof_base(curve, (uint8_t)i, challenge, &secrets->proofs[i]);
        secrets->storage[i].x_p = packed_multiple(&curve->g2, p.bytes, secrets->factors[i]);
    }
}
