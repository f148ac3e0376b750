/* `powersoftau contribute` and `beacon`. With secrets t, a and b, the file's tau, alpha and beta
 * become t tau, a alpha and b beta. So point i of each section is multiplied by
 *
 *     section    2      3      4        5        6
 *     factor     t^i    t^i    a t^i    b t^i    b
 *
 * The devices do that, batch by batch, while one task follows them with the hashes. */
#include "lib/ceremony/challenge.h"
#include "lib/ceremony/scaling.h"
#include "lib/ceremony/transcript.h"

#include <stdlib.h>

enum { POINT_SECTIONS = PTAU_BETA_G2 - PTAU_TAU_G1 + 1 };

/* All of it is wiped at the end. */
typedef struct ptau_update {
    ptau before, after;
    ptau_contributions list; /* The new record is the last. */
    uint8_t name[MAX_CONTRIBUTION_TEXT_BYTES];
    uint8_t seed[SEED_BYTES];
    ptau_secrets secrets;
    scaling scalings[POINT_SECTIONS];
    uint8_t challenge[HASH_BYTES], next_challenge[HASH_BYTES];
    saved_hash state;
} ptau_update;

static snarkplug_status read_input(step *s, ptau_update *u, const snarkplug_source *source,
                                   snarkplug_error *error)
{
    const input_file *input = NULL;
    ptau *file = &u->before;
    TRY(step_open_input(s, source, "the powers of tau", &input, error));
    TRY(ptau_read(file, input, error));
    TRY(ptau_check_powers(file, error));
    if (file->power != file->ceremony_power)
        return FAIL(error, SNARKPLUG_BAD_INPUT,
                    "%s: it was truncated from power %u to %u, and can take no contribution",
                    file->name, file->ceremony_power, file->power);
    return ptau_contributions_read(&u->list, file, error);
}

/* Opens the output, and points the new record at where its parts will be. */
static snarkplug_status open_output(step *s, ptau_update *u, const char *path,
                                    snarkplug_error *error)
{
    const arith_curve *curve = u->before.curve;
    ptau *file = &u->after;
    *file = (ptau){.curve = curve, .power = u->before.power, .ceremony_power = u->before.power};
    file->sections[PTAU_CONTRIBUTIONS].size = ptau_contributions_write(NULL, &u->list, curve);
    container_layout layout;
    ptau_lay_out(&layout, file);
    TRY(step_open_output(s, &s->writer, &layout, path, error));
    for (uint32_t type = PTAU_TAU_G1; type <= PTAU_BETA_G2; type++)
        file->sections[type].data = container_body(&s->writer, type);

    ptau_contribution *record = &u->list.records[u->list.count - 1];
    record->tau1 = file->sections[PTAU_TAU_G1].data + curve->g1.point_bytes;
    record->tau2 = file->sections[PTAU_TAU_G2].data + curve->g2.point_bytes;
    record->alpha1 = file->sections[PTAU_ALPHA_TAU].data;
    record->beta1 = file->sections[PTAU_BETA_TAU].data;
    record->beta2 = file->sections[PTAU_BETA_G2].data;
    record->hash_state = (const uint8_t *)&u->state;
    record->next_challenge = u->next_challenge;
    return SNARKPLUG_OK;
}

static void list_scalings(const step *s, ptau_update *u)
{
    const arith_field *fr = &u->before.curve->fr;
    for (uint32_t type = PTAU_TAU_G1; type <= PTAU_BETA_G2; type++) {
        scaling *each = &u->scalings[type - PTAU_TAU_G1];
        each->input = ptau_array(&u->before, type);
        each->output = container_body(&s->writer, type);
        field_copy(fr, each->factors.ratio, u->secrets.factors[SECRET_TAU]);
        field_copy(fr, each->factors.first,
                   type < PTAU_ALPHA_TAU    ? fr->prime.one
                   : type == PTAU_ALPHA_TAU ? u->secrets.factors[SECRET_ALPHA]
                                            : u->secrets.factors[SECRET_BETA]);
    }
}

static snarkplug_status hash_record(step *s, void *user, size_t task, snarkplug_error *error)
{
    (void)task;
    ptau_update *u = user;
    const arith_curve *curve = u->after.curve;
    ptau_contribution *record = &u->list.records[u->list.count - 1];
    if (u->list.count == 1)
        TRY(hash_first_challenge(s, curve, u->after.power, u->challenge, error));
    else
        memcpy(u->challenge, record[-1].next_challenge, HASH_BYTES);
    ptau_secrets_answer(&u->secrets, curve, u->challenge);
    memcpy(record->proofs, u->secrets.proofs, sizeof record->proofs);

    uint8_t response[HASH_BYTES];
    TRY(hash_response_points(s, &u->after, u->challenge, true, &u->state, error));
    ptau_response(curve, record, response);
    return hash_next_challenge(s, &u->after, response, u->next_challenge, error);
}

static snarkplug_status contribute(step *s, ptau_update *u, const snarkplug_contribute_args *args,
                                   snarkplug_transcript **transcript, snarkplug_error *error)
{
    contribution_origin origin;
    TRY(origin_from_args(&origin, u->name, args, error));
    TRY(read_input(s, u, &args->input, error));
    u->list.records[u->list.count++].origin = origin;

    const arith_curve *curve = u->before.curve;
    const bool first = u->list.count == 1;
    const uint64_t bytes = challenge_bytes(curve, u->before.power);
    step_expect(s, PROGRESS_HOST, origin_cost(&origin) + (first ? bytes : 0) + bytes / 2 + bytes);
    for (uint32_t type = PTAU_TAU_G1; type <= PTAU_BETA_G2; type++) {
        const point_array array = ptau_array(&u->before, type);
        step_expect(s, PROGRESS_DEVICES, scaling_cost(&array));
    }

    TRY(open_output(s, u, args->output, error));
    TRY(seed_for_contribution(s, u->seed, &origin, args, error));
    ptau_secrets_draw(&u->secrets, curve, u->seed);
    list_scalings(s, u);
    scaling_list scalings = {u->scalings, POINT_SECTIONS};
    TRY(step_run(s, (step_tasks){hash_record, u, 1, NULL}, scaling_jobs(s, &scalings), error));

    ptau_contributions_write(container_body(&s->writer, PTAU_CONTRIBUTIONS), &u->list, curve);
    TRY(transcript_of_ptau(&u->after, &u->list, first ? u->challenge : NULL, transcript, error));
    TRY(step_commit(s, error));
    if (u->before.prepared)
        engine_log(s->engine, SNARKPLUG_LOG_WARNING,
                   "warning: %s was prepared for phase 2, and %s will have to be prepared again",
                   u->before.name, args->output);
    return SNARKPLUG_OK;
}

snarkplug_status snarkplug_ptau_contribute(snarkplug_engine *engine,
                                           const snarkplug_contribute_args *args,
                                           snarkplug_transcript **transcript,
                                           snarkplug_error *error)
{
    ENSURE_ERROR(error);
    snarkplug_contribute_args own;
    TRY(ceremony_enter(engine, transcript, &own, sizeof own, args, error));
    step s;
    ptau_update u = {0};
    snarkplug_transcript *made = NULL;
    step_begin(&s, engine, (progress_hook){own.progress, own.progress_user});
    const snarkplug_status status = step_end(&s, contribute(&s, &u, &own, &made, error), error);
    free(u.list.records);
    explicit_bzero(&u, sizeof u);
    return transcript_hand_over(status, made, transcript);
}
