/* `zkey verify`. A key is valid if
 *
 * 1. each record proves that its contributor knew the factor by which it changed delta, and the
 *    header has the last record's delta;
 * 2. all that no contribution changes is as in the initial key, which setup makes again;
 * 3. C is the initial key's, and H is what the powers of tau give, both divided by delta. */
#include "lib/ceremony/setup.h"
#include "lib/ceremony/transcript.h"
#include "lib/formats/domain.h"

#include <stdlib.h>

/* Two sums for C, and three for H. */
enum { KEY_SUMS = 5 };

/* Between looks at whether the phase is stopping. */
enum { COMPARE_BYTES = 8 << 20 };

enum { FIXED_SECTIONS = ZKEY_B2 - ZKEY_INPUTS + 1 };

typedef struct zkey_check {
    zkey key, initial;
    zkey_contributions list, initial_list;
    ptau powers;
    setup plan;
    container_writer writer; /* Of an initial key that is made again. */
    bool differs[CONTAINER_TYPES];
    weighted_sum storage[KEY_SUMS];
} zkey_check;

static snarkplug_status reject(const zkey *key, const char *reason, snarkplug_error *error)
{
    return FAIL(error, SNARKPLUG_INVALID_PROOF, "%s: %s", key->name, reason);
}

/* ---- The records ------------------------------------------------------------------------ */

static snarkplug_status check_beacon(step *s, const zkey *key, uint32_t number,
                                     const zkey_contribution *record, snarkplug_error *error)
{
    const arith_curve *curve = key->curve;
    uint8_t seed[SEED_BYTES];
    uint64_t d[SCALAR_LIMBS];
    seeded_stream stream;
    proof_storage drawn;
    TRY(seed_of_beacon(s, seed, &record->origin, error));
    stream_start(&stream, seed);
    stream_element(&stream, &curve->fr, d);
    const knowledge_proof expected = knowledge_begin(&drawn, curve, &stream, d);
    if (memcmp(record->proof.s, expected.s, curve->g1.point_bytes) != 0 ||
        memcmp(record->proof.x_s, expected.x_s, curve->g1.point_bytes) != 0)
        return record_reject(key->name, number, "its secret is not its beacon's", error);
    return SNARKPLUG_OK;
}

/* `history` has hashed the circuit's hash and the earlier records, and `delta` is what they left.
 */
static snarkplug_status check_record(step *s, const zkey *key, uint32_t number,
                                     const zkey_contribution *record, const hasher *history,
                                     const uint8_t *delta, snarkplug_error *error)
{
    const arith_curve *curve = key->curve;
    const knowledge_proof *proof = &record->proof;
    const record_point new_delta = {"delta", &curve->g1, record->delta1};
    TRY(record_check_points(key->name, number, &new_delta, 1, error));
    TRY(knowledge_check_points(key->name, number, curve, proof, error));

    hasher h = *history;
    uint8_t digest[HASH_BYTES];
    knowledge_digest(&h, curve, proof, digest);
    if (memcmp(digest, record->transcript, HASH_BYTES) != 0)
        return record_reject(key->name, number,
                             "its transcript is not the hash of what came before", error);
    const packed_point p = knowledge_base(curve, digest);
    const point_pair known = {p.bytes, proof->x_p};
    if (!same_ratio(curve, (point_pair){proof->s, proof->x_s}, known))
        return record_reject(key->name, number, "its proof of knowledge is false", error);
    if (!same_ratio(curve, (point_pair){delta, record->delta1}, known))
        return record_reject(key->name, number, "its delta does not follow from the one before",
                             error);
    return record->origin.type == CONTRIBUTION_BEACON ? check_beacon(s, key, number, record, error)
                                                      : SNARKPLUG_OK;
}

static snarkplug_status check_records(step *s, void *user, size_t task, snarkplug_error *error)
{
    (void)task;
    const zkey_check *c = user;
    const zkey *key = &c->key;
    const arith_curve *curve = key->curve;
    const packed_point g1 = pack_generator(&curve->g1), g2 = pack_generator(&curve->g2);
    const uint8_t *delta = g1.bytes;
    hasher history;
    hash_start(&history);
    hash_add(&history, c->list.circuit_hash, HASH_BYTES);
    for (uint32_t i = 0; i < c->list.count; i++) {
        const zkey_contribution *record = &c->list.records[i];
        TRY(step_check_running(s, error));
        TRY(check_record(s, key, i + 1, record, &history, delta, error));
        hash_add_zkey_record(&history, curve, record);
        delta = record->delta1;
    }
    if (memcmp(key->delta1, delta, curve->g1.point_bytes) != 0)
        return reject(key, "delta in G1 is not what its contributions left", error);
    if (!same_ratio(curve, (point_pair){g1.bytes, delta}, (point_pair){g2.bytes, key->delta2}))
        return reject(key, "delta in G2 does not match delta in G1", error);
    return SNARKPLUG_OK;
}

/* ---- What never changes ----------------------------------------------------------------- */

static snarkplug_status compare_headers(const zkey *key, const zkey *initial,
                                        snarkplug_error *error)
{
    if (key->curve != initial->curve)
        return FAIL(error, SNARKPLUG_INVALID_PROOF, "%s: it is on %s, but the circuit is on %s",
                    key->name, key->curve->name, initial->curve->name);
    if (key->wires != initial->wires || key->publics != initial->publics ||
        key->log2_domain != initial->log2_domain)
        return FAIL(error, SNARKPLUG_INVALID_PROOF,
                    "%s: it is for another circuit: it has %u wires, %u publics and a domain of "
                    "2^%u, not %u, %u and 2^%u",
                    key->name, key->wires, key->publics, key->log2_domain, initial->wires,
                    initial->publics, initial->log2_domain);
    const size_t g1 = key->curve->g1.point_bytes, g2 = key->curve->g2.point_bytes;
    const char *differing = memcmp(key->alpha1, initial->alpha1, g1) != 0   ? "alpha in G1"
                            : memcmp(key->beta1, initial->beta1, g1) != 0   ? "beta in G1"
                            : memcmp(key->beta2, initial->beta2, g2) != 0   ? "beta in G2"
                            : memcmp(key->gamma2, initial->gamma2, g2) != 0 ? "gamma in G2"
                                                                            : NULL;
    if (differing)
        return FAIL(error, SNARKPLUG_INVALID_PROOF,
                    "%s: %s is not the initial key's (was it made from other powers of tau?)",
                    key->name, differing);
    return SNARKPLUG_OK;
}

static section fixed_section(const zkey *key, uint32_t type)
{
    const point_section *s = zkey_points(key, type);
    return s ? (section){s->points, s->count * s->group->point_bytes}
             : (section){key->records, (uint64_t)key->record_count * RECORD_BYTES};
}

static snarkplug_status compare_section(step *s, void *user, size_t task, snarkplug_error *error)
{
    zkey_check *c = user;
    const uint32_t type = ZKEY_INPUTS + (uint32_t)task;
    section found = fixed_section(&c->key, type), expected = fixed_section(&c->initial, type);
    c->differs[type] = found.size != expected.size;
    while (found.size > 0 && !c->differs[type]) {
        TRY(step_check_running(s, error));
        const size_t bytes = at_most(found.size, COMPARE_BYTES);
        c->differs[type] =
            memcmp(section_take(&found, bytes), section_take(&expected, bytes), bytes) != 0;
    }
    return SNARKPLUG_OK;
}

/* ---- What is divided by delta ----------------------------------------------------------- */

/* Whether sum * delta = initial_sum * initial delta. Both sums are infinity where tau = 1, or where
 * no private wire is in use. */
static bool divided_by_delta(const zkey_check *c, const arith_point *initial_sum,
                             const arith_point *sum)
{
    const arith_curve *curve = c->key.curve;
    const arith_group *g = &curve->g1;
    if (point_is_infinity(g, initial_sum) && point_is_infinity(g, sum))
        return true;
    const packed_point before = pack_point(g, initial_sum), after = pack_point(g, sum);
    return same_ratio(curve, (point_pair){before.bytes, after.bytes},
                      (point_pair){c->key.delta2, c->initial.delta2});
}

/* C is compared with the initial key's by the weights z^j.
 *
 * H is not, since its form depends on the size of the .ptau, in a way that no proof can notice. It
 * must turn a polynomial's values on the coset into that polynomial at tau, for the multiples of
 * X^n - 1 of degree up to 2n - 2. With f(X) the sum of (z X)^i over i < n - 1, and g^n - 1 the
 * value of X^n - 1 all over the coset:
 *
 *     sum of z^i (tau^(n+i) - tau^i) G = (g^n - 1) * sum of f(g w^k) H_k, times delta. */
static snarkplug_status compare_sections(step *s, zkey_check *c, point_origin initial_origin,
                                         snarkplug_error *error)
{
    const zkey *key = &c->key;
    const arith_group *g1 = &key->curve->g1;
    const arith_field *fr = &key->curve->fr;
    const uint64_t n = zkey_rows(key);
    const fft_domain domain = fft_domain_of(key->curve, key->log2_domain);
    progression coset;
    uint64_t z[SCALAR_LIMBS], vanishing[SCALAR_LIMBS];
    field_from_plain(fr, coset.first, domain.shift);
    field_from_plain(fr, coset.ratio, domain.root);
    TRY(draw_challenge(fr, z, error));

    const weights powers = weights_powers(fr, z, 0);
    const point_array taus = ptau_array(&c->powers, PTAU_TAU_G1);
    sum_list list = sum_list_in(c->storage);
    const arith_point *c_sum =
        sum_list_add(&list, zkey_array(key, &key->queries[QUERY_C]), POINTS_FOREIGN, powers);
    const arith_point *h_sum = sum_list_add(&list, zkey_array(key, &key->queries[QUERY_H]),
                                            POINTS_FOREIGN, weights_series(fr, z, n - 1, &coset));
    const arith_point *initial_c_sum = sum_list_add(
        &list, zkey_array(&c->initial, &c->initial.queries[QUERY_C]), initial_origin, powers);
    const arith_point *lower =
        sum_list_add(&list, array_slice(taus, 0, n - 1), initial_origin, powers);
    const arith_point *upper =
        sum_list_add(&list, array_slice(taus, n, n - 1), initial_origin, powers);
    TRY(as_verdict(step_run(s, (step_tasks){compare_section, c, FIXED_SECTIONS, NULL},
                            sum_list_jobs(s, &list), error)));

    for (uint32_t type = ZKEY_INPUTS; type <= ZKEY_B2; type++) {
        const point_section *points = zkey_points(key, type);
        if (c->differs[type])
            return FAIL(error, SNARKPLUG_INVALID_PROOF,
                        "%s: section %u (%s) is not the initial key's", key->name, type,
                        points ? points->what : "the coefficients");
    }
    if (!divided_by_delta(c, initial_c_sum, c_sum))
        return reject(key, "section 8 (the C points) does not follow from the initial key", error);
    arith_point expected, found;
    point_negate(g1, &expected, lower);
    point_add(g1, &expected, &expected, upper);
    field_pow(fr, vanishing, coset.first, &n, 1);
    field_sub(fr, vanishing, vanishing, fr->prime.one);
    field_to_plain(fr, vanishing, vanishing);
    point_mul(g1, &found, h_sum, vanishing);
    if (!divided_by_delta(c, &expected, &found))
        return reject(key, "section 9 (the H points) does not follow from the powers of tau",
                      error);
    return SNARKPLUG_OK;
}

/* ---- The whole -------------------------------------------------------------------------- */

static snarkplug_status read_initial_key(zkey_check *c, const input_file *input,
                                         snarkplug_error *error)
{
    TRY(zkey_read(&c->initial, input, error));
    TRY(zkey_check_header(&c->initial, error));
    return zkey_contributions_read(&c->initial_list, &c->initial, error);
}

static snarkplug_status make_initial_key(step *s, zkey_check *c, snarkplug_error *error)
{
    static char name[] = "the initial key";
    const uint64_t bytes = layout_bytes(&c->plan.layout);
    uint8_t *image = NULL;
    TRY(step_allocate(s, bytes, (void *)&image, error));
    container_writer_in_memory(&c->writer, &c->plan.layout, image);
    TRY(setup_run(s, &c->plan, &c->writer, error));
    return read_initial_key(c, &(input_file){.name = name, .data = image, .size = bytes}, error);
}

/* Reads the three files. Where the circuit is given, the initial key is only planned so far. */
static snarkplug_status read_inputs(step *s, zkey_check *c, const snarkplug_zkey_verify_args *args,
                                    bool from_circuit, snarkplug_error *error)
{
    const input_file *start = NULL, *powers = NULL, *key = NULL;
    TRY(step_open_input(s, from_circuit ? &args->r1cs : &args->initial_zkey,
                        from_circuit ? "the circuit" : "the initial key", &start, error));
    TRY(step_open_input(s, &args->ptau, "the powers of tau", &powers, error));
    TRY(step_open_input(s, &args->zkey, "the key", &key, error));
    TRY(ptau_read(&c->powers, powers, error));
    TRY(zkey_read(&c->key, key, error));
    TRY(zkey_contributions_read(&c->list, &c->key, error));
    for (uint32_t i = 0; i < c->list.count; i++) {
        const contribution_origin *origin = &c->list.records[i].origin;
        TRY(origin_check_exponent(origin, args->max_exponent, c->key.name, i + 1, error));
        step_expect(s, PROGRESS_HOST, origin_cost(origin));
    }
    if (from_circuit)
        return setup_plan(s, &c->plan, start, &c->powers, error);
    TRY(read_initial_key(c, start, error));
    return ptau_check_fits(&c->powers, c->initial.name, c->initial.curve, c->initial.log2_domain,
                           error);
}

static snarkplug_status verify(step *s, zkey_check *c, const snarkplug_zkey_verify_args *args,
                               snarkplug_transcript **transcript, snarkplug_error *error)
{
    const zkey *key = &c->key;
    const bool from_circuit = args->r1cs.path || args->r1cs.data;
    if (from_circuit == (args->initial_zkey.path || args->initial_zkey.data))
        return FAIL(error, SNARKPLUG_BAD_ARGUMENT, "give either a circuit or an initial key");
    if (args->reserved)
        return FAIL(error, SNARKPLUG_UNSUPPORTED, "args->reserved is not 0");
    TRY(read_inputs(s, c, args, from_circuit, error));
    const uint64_t points = 2 * key->queries[QUERY_C].count + 3 * zkey_rows(key);
    step_expect(s, PROGRESS_DEVICES,
                point_cost(COST_CHECK, &key->curve->g1, points) +
                    point_cost(COST_SUM, &key->curve->g1, points));

    /* What is quick comes before the setup. */
    TRY(compare_headers(key, from_circuit ? &c->plan.key : &c->initial, error));
    TRY(as_verdict(zkey_check_header(key, error)));
    TRY(step_run(s, (step_tasks){check_records, c, 1, NULL}, (step_jobs){0}, error));
    if (from_circuit)
        TRY(make_initial_key(s, c, error));
    if (memcmp(c->list.circuit_hash, c->initial_list.circuit_hash, HASH_BYTES) != 0)
        return reject(key,
                      "its circuit hash is not the initial key's: it was made from another circuit "
                      "or another .ptau, even one of the same ceremony with another power",
                      error);
    TRY(compare_sections(s, c, from_circuit ? POINTS_CHECKED : POINTS_FOREIGN, error));

    TRY(transcript_of_zkey(key, &c->list, transcript, error));
    TRY(step_complete(s, error));
    transcript_warn(s->engine, *transcript, key->name);
    return SNARKPLUG_OK;
}

snarkplug_status snarkplug_zkey_verify(snarkplug_engine *engine,
                                       const snarkplug_zkey_verify_args *args,
                                       snarkplug_transcript **transcript, snarkplug_error *error)
{
    ENSURE_ERROR(error);
    snarkplug_zkey_verify_args own;
    TRY(ceremony_enter(engine, transcript, &own, sizeof own, args, error));
    zkey_check *c = calloc(1, sizeof *c);
    if (!c)
        return FAIL_MEMORY(error);
    step s;
    snarkplug_transcript *made = NULL;
    step_begin(&s, engine, (progress_hook){own.progress, own.progress_user});
    const snarkplug_status status = step_end(&s, verify(&s, c, &own, &made, error), error);
    setup_free(&c->plan);
    free(c->list.records);
    free(c->initial_list.records);
    free(c);
    return transcript_hand_over(status, made, transcript);
}
