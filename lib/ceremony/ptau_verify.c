/* `powersoftau verify`. A file is valid if
 *
 * 1. each record proves that its contributor knew the factors by which its points differ from those
 *    of the record before;
 * 2. the sections start with the last record's points;
 * 3. each section of powers is a progression with the ratio tau;
 * 4. the last record's hashes are those of the sections, unless the file was truncated;
 * 5. the Lagrange sections, if it has them, follow from the powers.
 *
 * The devices check the points and take the sums for 3 and 5, while tasks compute the hashes. */
#include "lib/ceremony/challenge.h"
#include "lib/ceremony/lagrange.h"
#include "lib/ceremony/transcript.h"

#include <stdlib.h>

/* The last runs only for a file that was not truncated. */
enum { TASK_RECORDS, TASK_NEXT_CHALLENGE, TASK_RESPONSE, VERIFY_TASKS };

typedef struct ptau_check {
    ptau file;
    ptau_contributions list;
    uint8_t first_challenge[HASH_BYTES];
    uint8_t response[HASH_BYTES];       /* As the last record has it. */
    uint8_t next_challenge[HASH_BYTES]; /* These two as the sections give them. */
    saved_hash state;
    uint64_t z[SCALAR_LIMBS];
    section_sums sections[PTAU_BETA_TAU + 1];
    weighted_sum storage[MAX_PTAU_SUMS];
} ptau_check;

/* ---- The records ------------------------------------------------------------------------ */

static snarkplug_status check_record_points(const ptau *file, uint32_t number,
                                            const ptau_contribution *record, snarkplug_error *error)
{
    const arith_group *g1 = &file->curve->g1, *g2 = &file->curve->g2;
    const record_point points[] = {{"tau", g1, record->tau1},
                                   {"tau", g2, record->tau2},
                                   {"alpha", g1, record->alpha1},
                                   {"beta", g1, record->beta1},
                                   {"beta", g2, record->beta2}};
    TRY(record_check_points(file->name, number, points, sizeof points / sizeof *points, error));
    for (int i = 0; i < PTAU_SECRETS; i++)
        TRY(knowledge_check_points(file->name, number, file->curve, &record->proofs[i], error));
    return SNARKPLUG_OK;
}

static snarkplug_status check_beacon(step *s, const ptau *file, uint32_t number,
                                     const ptau_contribution *record, const uint8_t *challenge,
                                     snarkplug_error *error)
{
    const arith_curve *curve = file->curve;
    uint8_t seed[SEED_BYTES];
    ptau_secrets drawn;
    TRY(seed_of_beacon(s, seed, &record->origin, error));
    ptau_secrets_draw(&drawn, curve, seed);
    ptau_secrets_answer(&drawn, curve, challenge);
    for (int i = 0; i < PTAU_SECRETS; i++) {
        const knowledge_proof *found = &record->proofs[i], *expected = &drawn.proofs[i];
        if (memcmp(found->s, expected->s, curve->g1.point_bytes) != 0 ||
            memcmp(found->x_s, expected->x_s, curve->g1.point_bytes) != 0 ||
            memcmp(found->x_p, expected->x_p, curve->g2.point_bytes) != 0)
            return record_reject(file->name, number, "its secrets are not its beacon's", error);
    }
    return SNARKPLUG_OK;
}

static snarkplug_status check_record(step *s, const ptau *file, uint32_t number,
                                     const ptau_contribution *before,
                                     const ptau_contribution *record, snarkplug_error *error)
{
    const arith_curve *curve = file->curve;
    TRY(check_record_points(file, number, record, error));
    if (record->origin.type == CONTRIBUTION_BEACON)
        TRY(check_beacon(s, file, number, record, before->next_challenge, error));

    const struct {
        const char *name;
        point_pair in_g1, in_g2;
    } changes[PTAU_SECRETS] = {
        [SECRET_TAU] = {"tau", {before->tau1, record->tau1}, {before->tau2, record->tau2}},
        [SECRET_ALPHA] = {"alpha", {before->alpha1, record->alpha1}, {NULL, NULL}},
        [SECRET_BETA] = {"beta", {before->beta1, record->beta1}, {before->beta2, record->beta2}},
    };
    for (int i = 0; i < PTAU_SECRETS; i++) {
        const knowledge_proof *proof = &record->proofs[i];
        const packed_point p = ptau_proof_base(curve, (uint8_t)i, before->next_challenge, proof);
        const point_pair known_g1 = {proof->s, proof->x_s}, known_g2 = {p.bytes, proof->x_p};
        const char *fault = NULL;
        if (!same_ratio(curve, known_g1, known_g2))
            fault = "has a false proof of knowledge";
        else if (!same_ratio(curve, changes[i].in_g1, known_g2))
            fault = "in G1 does not follow from the one before";
        else if (changes[i].in_g2.base && !same_ratio(curve, known_g1, changes[i].in_g2))
            fault = "in G2 does not follow from the one before";
        if (fault) {
            error_set(error, "%s %s", changes[i].name, fault);
            return record_reject(file->name, number, error->text, error);
        }
    }
    return SNARKPLUG_OK;
}

/* Before the first record stand the generators, and the first challenge. */
static snarkplug_status check_records(step *s, ptau_check *c, snarkplug_error *error)
{
    const ptau *file = &c->file;
    const packed_point g1 = pack_generator(&file->curve->g1), g2 = pack_generator(&file->curve->g2);
    const ptau_contribution start = {.tau1 = g1.bytes,
                                     .tau2 = g2.bytes,
                                     .alpha1 = g1.bytes,
                                     .beta1 = g1.bytes,
                                     .beta2 = g2.bytes,
                                     .next_challenge = c->first_challenge};
    TRY(hash_first_challenge(s, file->curve, file->ceremony_power, c->first_challenge, error));
    for (uint32_t i = 0; i < c->list.count; i++) {
        TRY(step_check_running(s, error));
        const ptau_contribution *record = &c->list.records[i];
        TRY(check_record(s, file, i + 1, i ? record - 1 : &start, record, error));
    }
    return SNARKPLUG_OK;
}

/* The response of a first record starts from the first challenge, so it waits for that. */
static snarkplug_status run_task(step *s, void *user, size_t task, snarkplug_error *error)
{
    ptau_check *c = user;
    const ptau *file = &c->file;
    if (task == TASK_NEXT_CHALLENGE)
        return hash_next_challenge(s, file, c->response, c->next_challenge, error);
    if (task == TASK_RESPONSE)
        return hash_response_points(s, file, c->list.records[c->list.count - 2].next_challenge,
                                    false, &c->state, error);
    TRY(check_records(s, c, error));
    if (c->list.count == 1 && file->power == file->ceremony_power)
        return hash_response_points(s, file, c->first_challenge, false, &c->state, error);
    return SNARKPLUG_OK;
}

/* ---- The sections ----------------------------------------------------------------------- */

static snarkplug_status reject_section(const ptau *file, uint32_t type, const char *reason,
                                       snarkplug_error *error)
{
    return FAIL(error, SNARKPLUG_INVALID_PROOF, "%s: section %u (%s) %s", file->name, type,
                ptau_content(type), reason);
}

static snarkplug_status check_first_points(const ptau *file, const ptau_contribution *last,
                                           snarkplug_error *error)
{
    const uint8_t *const expected[] = {[PTAU_TAU_G1] = last->tau1,
                                       [PTAU_TAU_G2] = last->tau2,
                                       [PTAU_ALPHA_TAU] = last->alpha1,
                                       [PTAU_BETA_TAU] = last->beta1,
                                       [PTAU_BETA_G2] = last->beta2};
    for (uint32_t type = PTAU_TAU_G1; type <= PTAU_BETA_G2; type++) {
        const point_array array = ptau_array(file, type);
        const size_t bytes = array.group->point_bytes;
        const bool from_one = type <= PTAU_TAU_G2;
        if (from_one && memcmp(array.points, pack_generator(array.group).bytes, bytes) != 0)
            return reject_section(file, type, "does not start with the generator", error);
        if (memcmp(array_point(&array, from_one), expected[type], bytes) != 0)
            return reject_section(file, type, "does not match the last contribution", error);
    }
    return SNARKPLUG_OK;
}

/* Each point X_(i+1) is tau X_i if a random combination of those equations holds:
 *
 *     sum over i < n - 1 of z^(i+1) X_(i+1) = tau * sum over i < n - 1 of z^(i+1) X_i.
 *
 * With S the sum of z^i X_i over all n points, the two sums are S - X_0 and z S - z^n X_(n-1). */
static bool is_progression(const ptau_check *c, uint32_t type, const ptau_contribution *last)
{
    const arith_curve *curve = c->file.curve;
    const point_array array = ptau_array(&c->file, type);
    const arith_group *g = array.group;
    const arith_point whole = section_sums_powers(&c->sections[type]);
    uint64_t power[SCALAR_LIMBS];
    field_pow(&curve->fr, power, c->z, &(uint64_t){array.count - 1}, 1);

    const packed_point top = packed_multiple(g, array_point(&array, array.count - 1), power);
    const packed_point lower =
        packed_multiple(g, packed_difference(g, &whole, top.bytes).bytes, c->z);
    const packed_point upper = packed_difference(g, &whole, array.points);
    const point_pair sums = {lower.bytes, upper.bytes};
    const packed_point g1 = pack_generator(&curve->g1), g2 = pack_generator(&curve->g2);
    return g->id == SPLUG_G1 ? same_ratio(curve, sums, (point_pair){g2.bytes, last->tau2})
                             : same_ratio(curve, (point_pair){g1.bytes, last->tau1}, sums);
}

/* snarkjs trusts the saved state. Computing it again ties the response to the points. */
static snarkplug_status check_hashes(const ptau_check *c, const ptau_contribution *last,
                                     snarkplug_error *error)
{
    if (memcmp(c->next_challenge, last->next_challenge, HASH_BYTES) != 0)
        return record_reject(c->file.name, c->list.count,
                             "its next challenge is not the hash of the points", error);
    ptau_contribution recomputed = *last;
    uint8_t response[HASH_BYTES];
    recomputed.hash_state = (const uint8_t *)&c->state;
    ptau_response(c->file.curve, &recomputed, response);
    if (memcmp(response, c->response, HASH_BYTES) != 0)
        return record_reject(c->file.name, c->list.count,
                             "its response is not the hash of the points", error);
    return SNARKPLUG_OK;
}

static snarkplug_status check_sections(const ptau_check *c, snarkplug_error *error)
{
    const ptau *file = &c->file;
    const ptau_contribution *last = &c->list.records[c->list.count - 1];
    TRY(check_first_points(file, last, error));
    for (uint32_t type = PTAU_TAU_G1; type <= PTAU_BETA_TAU; type++)
        if (!is_progression(c, type, last))
            return reject_section(file, type, "does not hold successive powers", error);
    if (file->power == file->ceremony_power)
        TRY(check_hashes(c, last, error));
    for (uint32_t type = PTAU_TAU_G1, level = 0; type <= PTAU_BETA_TAU; type++)
        if (!section_sums_agree(&c->sections[type], &level))
            return FAIL(error, SNARKPLUG_INVALID_PROOF,
                        "%s: section %u (Lagrange bases) does not match the powers for the domain "
                        "of 2^%u",
                        file->name, type + PTAU_TO_LAGRANGE, level);
    return SNARKPLUG_OK;
}

/* ---- The whole -------------------------------------------------------------------------- */

static snarkplug_status read_input(step *s, ptau_check *c, const snarkplug_ptau_verify_args *args,
                                   snarkplug_error *error)
{
    const input_file *input = NULL;
    ptau *file = &c->file;
    if (args->reserved)
        return FAIL(error, SNARKPLUG_UNSUPPORTED, "args->reserved is not 0");
    TRY(step_open_input(s, &args->ptau, "the powers of tau", &input, error));
    TRY(ptau_read(file, input, error));
    TRY(ptau_check_powers(file, error));
    if (file->prepared)
        TRY(ptau_check_prepared(file, error));
    TRY(ptau_contributions_read(&c->list, file, error));
    for (uint32_t i = 0; i < c->list.count; i++) {
        const contribution_origin *origin = &c->list.records[i].origin;
        TRY(origin_check_exponent(origin, args->max_exponent, file->name, i + 1, error));
        step_expect(s, PROGRESS_HOST, origin_cost(origin));
    }
    if (c->list.count == 0)
        return FAIL(error, SNARKPLUG_INVALID_PROOF,
                    "%s: it has no contribution, so anyone can forge proofs with keys made from it",
                    file->name);
    return SNARKPLUG_OK;
}

static snarkplug_status verify(step *s, ptau_check *c, const snarkplug_ptau_verify_args *args,
                               snarkplug_transcript **transcript, snarkplug_error *error)
{
    const ptau *file = &c->file;
    TRY(read_input(s, c, args, error));
    TRY(draw_challenge(&file->curve->fr, c->z, error));
    sum_list sums = sum_list_in(c->storage);
    for (uint32_t type = PTAU_TAU_G1; type <= PTAU_BETA_TAU; type++)
        section_sums_add(&c->sections[type], &sums, file, type, c->z, false);
    ptau_response(file->curve, &c->list.records[c->list.count - 1], c->response);

    const bool whole = file->power == file->ceremony_power;
    const uint64_t bytes = challenge_bytes(file->curve, file->ceremony_power);
    step_expect(s, PROGRESS_HOST,
                bytes + challenge_bytes(file->curve, file->power) + (whole ? bytes / 2 : 0));
    step_expect(s, PROGRESS_DEVICES, sum_list_cost(&sums));
    const size_t tasks = whole && c->list.count > 1 ? VERIFY_TASKS : TASK_RESPONSE;
    TRY(as_verdict(
        step_run(s, (step_tasks){run_task, c, tasks, NULL}, sum_list_jobs(s, &sums), error)));
    TRY(check_sections(c, error));

    TRY(transcript_of_ptau(file, &c->list, c->first_challenge, transcript, error));
    transcript_set_points_hash(*transcript, c->next_challenge);
    TRY(step_complete(s, error));
    transcript_warn(s->engine, *transcript, file->name);
    if (!file->prepared)
        engine_log(s->engine, SNARKPLUG_LOG_INFO, "%s is not prepared for phase 2", file->name);
    return SNARKPLUG_OK;
}

snarkplug_status snarkplug_ptau_verify(snarkplug_engine *engine,
                                       const snarkplug_ptau_verify_args *args,
                                       snarkplug_transcript **transcript, snarkplug_error *error)
{
    ENSURE_ERROR(error);
    snarkplug_ptau_verify_args own;
    TRY(ceremony_enter(engine, transcript, &own, sizeof own, args, error));
    ptau_check *c = calloc(1, sizeof *c);
    if (!c)
        return FAIL_MEMORY(error);
    step s;
    snarkplug_transcript *made = NULL;
    step_begin(&s, engine, (progress_hook){own.progress, own.progress_user});
    const snarkplug_status status = step_end(&s, verify(&s, c, &own, &made, error), error);
    free(c->list.records);
    free(c);
    return transcript_hand_over(status, made, transcript);
}
