/* `zkey contribute` and `beacon`. With a secret d, the key's delta becomes d delta. The points of C
 * and H are divided by delta, so they are multiplied by 1 / d. The rest is copied. */
#include "lib/ceremony/knowledge.h"
#include "lib/ceremony/scaling.h"
#include "lib/ceremony/transcript.h"

#include <stdlib.h>

enum { SCALED_SECTIONS = 2 };

static const int scaled_queries[SCALED_SECTIONS] = {QUERY_C, QUERY_H};

/* All of it is wiped at the end. */
typedef struct zkey_update {
    zkey key;
    zkey_contributions list; /* The new record is the last. */
    uint8_t name[MAX_CONTRIBUTION_TEXT_BYTES];
    uint8_t seed[SEED_BYTES];
    seeded_stream stream;
    uint64_t d[SCALAR_LIMBS];
    proof_storage proof;
    uint8_t digest[HASH_BYTES];
    packed_point delta1, delta2; /* The key's header points at these. */
    scaling scalings[SCALED_SECTIONS];
} zkey_update;

/* The secret will multiply delta, so the key's is copied before it is checked. A file that changes
 * later cannot slip another point in. */
static snarkplug_status read_key(zkey_update *u, const input_file *input, snarkplug_error *error)
{
    zkey *key = &u->key;
    TRY(zkey_read(key, input, error));
    key->delta1 = memcpy(u->delta1.bytes, key->delta1, key->curve->g1.point_bytes);
    key->delta2 = memcpy(u->delta2.bytes, key->delta2, key->curve->g2.point_bytes);
    TRY(zkey_check_header(key, error));
    return zkey_contributions_read(&u->list, key, error);
}

/* snarkjs writes version 1 with the sections in rising order, whatever it read. */
static snarkplug_status open_output(step *s, const zkey_update *u, const char *path,
                                    snarkplug_error *error)
{
    const zkey *key = &u->key;
    zkey made =
        zkey_of_size(key->curve, key->wires, key->publics, key->log2_domain, key->record_count);
    made.records = key->records;
    made.inputs = key->inputs;
    made.b1 = key->b1;
    made.queries[QUERY_A] = key->queries[QUERY_A];
    made.queries[QUERY_B] = key->queries[QUERY_B];
    made.contributions.size = zkey_contributions_write(NULL, &u->list, key->curve);
    container_layout layout;
    zkey_lay_out(&layout, &made);
    return step_open_output(s, &s->writer, &layout, path, error);
}

/* Draws d, and makes the record that proves it known. */
static void make_record(zkey_update *u)
{
    const arith_curve *curve = u->key.curve;
    zkey_contribution *record = &u->list.records[u->list.count - 1];
    stream_start(&u->stream, u->seed);
    stream_element(&u->stream, &curve->fr, u->d);
    record->proof = knowledge_begin(&u->proof, curve, &u->stream, u->d);

    hasher history;
    hash_start(&history);
    hash_add(&history, u->list.circuit_hash, HASH_BYTES);
    for (const zkey_contribution *earlier = u->list.records; earlier < record; earlier++)
        hash_add_zkey_record(&history, curve, earlier);
    knowledge_digest(&history, curve, &record->proof, u->digest);
    u->proof.x_p = packed_multiple(&curve->g2, knowledge_base(curve, u->digest).bytes, u->d);

    u->delta1 = packed_multiple(&curve->g1, u->delta1.bytes, u->d);
    u->delta2 = packed_multiple(&curve->g2, u->delta2.bytes, u->d);
    record->transcript = u->digest;
    record->delta1 = u->delta1.bytes;
}

static snarkplug_status contribute(step *s, zkey_update *u, const snarkplug_contribute_args *args,
                                   snarkplug_transcript **transcript, snarkplug_error *error)
{
    const zkey *key = &u->key;
    const input_file *input = NULL;
    contribution_origin origin;
    TRY(origin_from_args(&origin, u->name, args, error));
    TRY(step_open_input(s, &args->input, "the key", &input, error));
    TRY(read_key(u, input, error));
    u->list.records[u->list.count++].origin = origin;

    step_expect(s, PROGRESS_HOST, origin_cost(&origin));
    for (int i = 0; i < SCALED_SECTIONS; i++) {
        u->scalings[i].input = zkey_array(key, &key->queries[scaled_queries[i]]);
        step_expect(s, PROGRESS_DEVICES, scaling_cost(&u->scalings[i].input));
    }

    TRY(open_output(s, u, args->output, error));
    TRY(seed_for_contribution(s, u->seed, &origin, args, error));
    make_record(u);
    for (int i = 0; i < SCALED_SECTIONS; i++) {
        u->scalings[i].output = container_body(&s->writer, u->scalings[i].input.type);
        field_invert(&key->curve->fr, u->scalings[i].factors.first, u->d);
        field_set_one(&key->curve->fr, u->scalings[i].factors.ratio);
    }
    scaling_list scalings = {u->scalings, SCALED_SECTIONS};
    TRY(step_run(s, (step_tasks){0}, scaling_jobs(s, &scalings), error));

    zkey_write_header(container_body(&s->writer, ZKEY_HEADER), key);
    zkey_contributions_write(container_body(&s->writer, ZKEY_CONTRIBUTIONS), &u->list, key->curve);
    TRY(transcript_of_zkey(key, &u->list, transcript, error));
    return step_commit(s, error);
}

snarkplug_status snarkplug_zkey_contribute(snarkplug_engine *engine,
                                           const snarkplug_contribute_args *args,
                                           snarkplug_transcript **transcript,
                                           snarkplug_error *error)
{
    ENSURE_ERROR(error);
    snarkplug_contribute_args own;
    TRY(ceremony_enter(engine, transcript, &own, sizeof own, args, error));
    step s;
    zkey_update u = {0};
    snarkplug_transcript *made = NULL;
    step_begin(&s, engine, (progress_hook){own.progress, own.progress_user});
    const snarkplug_status status = step_end(&s, contribute(&s, &u, &own, &made, error), error);
    free(u.list.records);
    explicit_bzero(&u, sizeof u);
    return transcript_hand_over(status, made, transcript);
}
