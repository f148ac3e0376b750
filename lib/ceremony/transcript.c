#include "lib/ceremony/transcript.h"

#include "lib/base/sized.h"

#include <stdlib.h>

_Static_assert((int)HASH_BYTES == (int)SNARKPLUG_HASH_BYTES, "the public hashes are BLAKE2b's");

void hash_add_zkey_record(hasher *h, const arith_curve *curve, const zkey_contribution *record)
{
    hash_add_point(h, &curve->g1, record->delta1);
    hash_add_point(h, &curve->g1, record->proof.s);
    hash_add_point(h, &curve->g1, record->proof.x_s);
    hash_add_point(h, &curve->g2, record->proof.x_p);
    hash_add(h, record->transcript, HASH_BYTES);
}

void ptau_response(const arith_curve *curve, const ptau_contribution *record,
                   uint8_t response[HASH_BYTES])
{
    uint8_t key[3 * PTAU_SECRETS * MAX_POINT_BYTES], *end = key;
    for (int i = 0; i < PTAU_SECRETS; i++) {
        end = point_uncompressed(&curve->g1, end, record->proofs[i].s);
        end = point_uncompressed(&curve->g1, end, record->proofs[i].x_s);
    }
    for (int i = 0; i < PTAU_SECRETS; i++)
        end = point_uncompressed(&curve->g2, end, record->proofs[i].x_p);
    saved_hash state = saved_hash_read(record->hash_state);
    blake2b_add(&state, key, (size_t)(end - key));
    blake2b_finish(&state, response);
}

/* ---- Transcripts ------------------------------------------------------------------------ */

typedef struct stored_contribution {
    snarkplug_contribution public;
    uint8_t hash[HASH_BYTES], next_challenge[HASH_BYTES];
    char name[MAX_CONTRIBUTION_TEXT_BYTES + 1];
    uint8_t beacon[MAX_CONTRIBUTION_TEXT_BYTES];
} stored_contribution;

/* One allocation. The list of pointers to the contributions follows them. */
typedef struct stored_transcript {
    snarkplug_transcript public;
    uint8_t first_hash[HASH_BYTES], points_hash[HASH_BYTES];
    stored_contribution contributions[];
} stored_transcript;

static stored_transcript *transcript_create(uint32_t kind, const arith_curve *curve, uint32_t power,
                                            size_t count)
{
    stored_transcript *t =
        calloc(1, sizeof *t + count * (sizeof *t->contributions + sizeof(void *)));
    if (!t)
        return NULL;
    const snarkplug_contribution **pointers = (void *)(t->contributions + count);
    for (size_t i = 0; i < count; i++)
        pointers[i] = &t->contributions[i].public;
    t->public = (snarkplug_transcript){.size = sizeof t->public,
                                       .kind = kind,
                                       .curve = curve->id,
                                       .power = power,
                                       .contributions = pointers,
                                       .contribution_count = count};
    return t;
}

/* Fills in contribution i, but for its hashes. */
static stored_contribution *describe(stored_transcript *t, size_t i,
                                     const contribution_origin *origin)
{
    stored_contribution *c = &t->contributions[i];
    c->public = (snarkplug_contribution){.size = sizeof c->public,
                                         .hash = c->hash,
                                         .name = c->name,
                                         .name_bytes = (uint32_t)origin->name.size};
    if (origin->name.data)
        memcpy(c->name, origin->name.data, origin->name.size);
    if (origin->type == CONTRIBUTION_BEACON) {
        c->public.beacon = memcpy(c->beacon, origin->beacon.data, origin->beacon.size);
        c->public.beacon_bytes = (uint32_t)origin->beacon.size;
        c->public.beacon_exponent = origin->exponent;
    } else {
        t->public.secret_contributions++;
    }
    return c;
}

snarkplug_status transcript_of_zkey(const zkey *key, const zkey_contributions *list,
                                    snarkplug_transcript **transcript, snarkplug_error *error)
{
    stored_transcript *t =
        transcript_create(SNARKPLUG_KIND_ZKEY, key->curve, key->log2_domain, list->count);
    if (!t)
        return FAIL_MEMORY(error);
    t->public.circuit_hash = memcpy(t->first_hash, list->circuit_hash, HASH_BYTES);
    for (size_t i = 0; i < list->count; i++) {
        hasher h;
        hash_start(&h);
        hash_add_zkey_record(&h, key->curve, &list->records[i]);
        hash_finish(&h, describe(t, i, &list->records[i].origin)->hash);
    }
    *transcript = &t->public;
    return SNARKPLUG_OK;
}

snarkplug_status transcript_of_ptau(const ptau *file, const ptau_contributions *list,
                                    const uint8_t *first_challenge,
                                    snarkplug_transcript **transcript, snarkplug_error *error)
{
    stored_transcript *t =
        transcript_create(SNARKPLUG_KIND_PTAU, file->curve, file->power, list->count);
    if (!t)
        return FAIL_MEMORY(error);
    if (first_challenge)
        t->public.first_challenge = memcpy(t->first_hash, first_challenge, HASH_BYTES);
    for (size_t i = 0; i < list->count; i++) {
        const ptau_contribution *record = &list->records[i];
        stored_contribution *c = describe(t, i, &record->origin);
        ptau_response(file->curve, record, c->hash);
        c->public.next_challenge = memcpy(c->next_challenge, record->next_challenge, HASH_BYTES);
    }
    *transcript = &t->public;
    return SNARKPLUG_OK;
}

void transcript_set_points_hash(snarkplug_transcript *transcript, const uint8_t hash[HASH_BYTES])
{
    transcript->points_hash =
        memcpy(((stored_transcript *)transcript)->points_hash, hash, HASH_BYTES);
}

void transcript_warn(const snarkplug_engine *engine, const snarkplug_transcript *transcript,
                     const char *name)
{
    if (transcript->secret_contributions == 0)
        engine_log(engine, SNARKPLUG_LOG_WARNING,
                   "warning: %s has %s, so anyone can forge proofs with %s", name,
                   transcript->contribution_count ? "only beacons, whose secrets are public"
                                                  : "no contribution",
                   transcript->kind == SNARKPLUG_KIND_ZKEY ? "it" : "keys made from it");
}

snarkplug_status ceremony_enter(const snarkplug_engine *engine, snarkplug_transcript **transcript,
                                void *own, size_t size, const void *given, snarkplug_error *error)
{
    if (transcript)
        *transcript = NULL;
    TRY(engine_check(engine, error));
    return sized_read(own, size, given, "args", error);
}

snarkplug_status transcript_hand_over(snarkplug_status status, snarkplug_transcript *made,
                                      snarkplug_transcript **wanted)
{
    if (wanted)
        *wanted = status == SNARKPLUG_OK ? made : NULL;
    if (!wanted || status != SNARKPLUG_OK)
        free(made);
    return status;
}

void snarkplug_transcript_free(snarkplug_transcript *transcript)
{
    free(transcript);
}

static snarkplug_status read_from_ptau(const input_file *input, snarkplug_transcript **transcript,
                                       snarkplug_error *error)
{
    ptau file;
    ptau_contributions list;
    TRY(ptau_read(&file, input, error));
    TRY(ptau_contributions_read(&list, &file, error));
    const snarkplug_status status = transcript_of_ptau(&file, &list, NULL, transcript, error);
    free(list.records);
    return status;
}

static snarkplug_status read_from_zkey(const input_file *input, snarkplug_transcript **transcript,
                                       snarkplug_error *error)
{
    if (!container_is(input, CONTAINER_ZKEY))
        return FAIL(error, SNARKPLUG_BAD_INPUT, "%s: expected a .zkey or .ptau file, found %s",
                    input->name, container_guess(input));
    zkey key;
    zkey_contributions list;
    TRY(zkey_read(&key, input, error));
    TRY(zkey_contributions_read(&list, &key, error));
    const snarkplug_status status = transcript_of_zkey(&key, &list, transcript, error);
    free(list.records);
    return status;
}

snarkplug_status snarkplug_transcript_read(const snarkplug_source *file,
                                           snarkplug_transcript **transcript,
                                           snarkplug_error *error)
{
    ENSURE_ERROR(error);
    input_file input;
    snarkplug_transcript *made = NULL;
    snarkplug_status status = container_open(&input, file, "the file", error);
    if (status == SNARKPLUG_OK)
        status = container_is(&input, CONTAINER_PTAU) ? read_from_ptau(&input, &made, error)
                                                      : read_from_zkey(&input, &made, error);
    input_close(&input);
    return transcript_hand_over(status, made, transcript);
}
