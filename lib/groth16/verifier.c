#include "lib/groth16/verifier.h"

#include "arith/final_exponentiation.h"
#include "lib/base/sized.h"
#include "lib/formats/wtns.h"

#include <inttypes.h>
#include <stddef.h>
#include <stdlib.h>

snarkplug_status verifying_key_copy(verifying_key *key, const zkey *source, snarkplug_error *error)
{
    const arith_curve *curve = source->curve;
    const size_t bytes = source->inputs.count * curve->g1.point_bytes;
    *key = (verifying_key){.curve = curve, .publics = source->publics, .inputs = malloc(bytes)};
    if (!key->inputs)
        return FAIL_MEMORY(error);
    memcpy(key->inputs, source->inputs.points, bytes);
    affine_from_bytes(&curve->g1, &key->alpha, source->alpha1);
    affine_from_bytes(&curve->g2, &key->beta, source->beta2);
    affine_from_bytes(&curve->g2, &key->gamma, source->gamma2);
    affine_from_bytes(&curve->g2, &key->delta, source->delta2);
    return SNARKPLUG_OK;
}

void verifier_prepare(verifier *v, bool often)
{
    const arith_curve *curve = v->key.curve;
    pairing_prepare(curve, &v->beta, &v->key.beta);
    pairing_prepare(curve, &v->gamma, &v->key.gamma);
    pairing_prepare(curve, &v->delta, &v->key.delta);
    v->knows_alpha_beta = often;
    if (!often)
        return;
    pairing_normalize(curve, &v->gamma);
    pairing_normalize(curve, &v->delta);
    pairing_product(curve, &v->alpha_beta, &(pairing_term){&v->key.alpha, &v->beta}, 1);
}

snarkplug_status verifier_from_zkey(verifier *v, const zkey *source, bool often,
                                    snarkplug_error *error)
{
    TRY(verifying_key_copy(&v->key, source, error));
    v->wires = source->wires;
    verifier_prepare(v, often);
    return SNARKPLUG_OK;
}

/* ---- Groth's equation -------------------------------------------------------------------- */

/* It is that of ePrint 2016/260, section 3.2. With the public signals x_1 to x_l, the key's points
 * IC_0 to IC_l, and I = IC_0 + sum of x_i IC_i:
 *
 *     e(A, B) e(-C, delta) e(-I, gamma) = e(alpha, beta)
 *
 * Where the right side is not known yet, it joins the product as e(-alpha, beta), so that one final
 * exponentiation serves all four pairings. */
enum { TERM_AB, TERM_C, TERM_INPUTS, TERM_ALPHA, TERM_COUNT };

typedef struct equation {
    const verifier *verifier;
    const proof_points *proof;
    arith_affine minus_c, minus_inputs, minus_alpha;
    pairing_term terms[TERM_COUNT];
} equation;

/* Sets the terms from TERM_INPUTS on, and gives their number. */
static size_t set_statement_terms(equation *e, const uint8_t *publics)
{
    const verifier *v = e->verifier;
    const arith_group *g1 = &v->key.curve->g1;
    arith_affine first;
    arith_point sum;
    point_sum_of_multiples(g1, &sum, v->key.inputs + g1->point_bytes, publics, v->key.publics);
    affine_from_bytes(g1, &first, v->key.inputs);
    point_add_affine(g1, &sum, &sum, &first);
    point_negate(g1, &sum, &sum);
    point_to_affine(g1, &e->minus_inputs, &sum);
    affine_negate(g1, &e->minus_alpha, &v->key.alpha);
    e->terms[TERM_INPUTS] = (pairing_term){&e->minus_inputs, &v->gamma};
    e->terms[TERM_ALPHA] = (pairing_term){&e->minus_alpha, &v->beta};
    return v->knows_alpha_beta ? 1 : 2;
}

/* The Miller loop of `count` terms from `first` on. It sets those of the proof that it needs. */
static void loop_over(equation *e, size_t first, size_t count, arith_fq12 *value)
{
    const arith_curve *curve = e->verifier->key.curve;
    pairing_lines b;
    if (first == TERM_AB) {
        pairing_prepare(curve, &b, &e->proof->b);
        e->terms[TERM_AB] = (pairing_term){&e->proof->a, &b};
    }
    if (first <= TERM_C && TERM_C < first + count) {
        affine_negate(&curve->g1, &e->minus_c, &e->proof->c);
        e->terms[TERM_C] = (pairing_term){&e->minus_c, &e->verifier->delta};
    }
    pairing_miller_loop(curve, value, e->terms + first, count);
}

/* In: the product of the Miller loops of all the terms. */
static bool equation_holds(const verifier *v, arith_fq12 *product)
{
    const arith_curve *curve = v->key.curve;
    final_exponentiation(curve, product);
    return v->knows_alpha_beta ? fq12_equal(curve, product, &v->alpha_beta)
                               : fq12_is_one(curve, product);
}

bool verifier_accepts(const verifier *v, const uint8_t *publics, const proof_points *proof)
{
    equation e = {.verifier = v, .proof = proof};
    arith_fq12 product;
    loop_over(&e, TERM_AB, TERM_INPUTS + set_statement_terms(&e, publics), &product);
    return equation_holds(v, &product);
}

void verifier_begin(const verifier *v, const uint8_t *publics, arith_fq12 *statement)
{
    equation e = {.verifier = v};
    loop_over(&e, TERM_INPUTS, set_statement_terms(&e, publics), statement);
}

typedef struct proof_loops {
    equation equation;
    arith_fq12 values[TERM_INPUTS];
} proof_loops;

static void loop_over_one(void *argument, size_t term, unsigned worker)
{
    (void)worker;
    proof_loops *l = argument;
    loop_over(&l->equation, term, 1, &l->values[term]);
}

bool verifier_finish(const verifier *v, const arith_fq12 *statement, const proof_points *proof,
                     thread_pool *pool)
{
    const arith_curve *curve = v->key.curve;
    proof_loops l = {.equation = {.verifier = v, .proof = proof}};
    arith_fq12 *product = &l.values[TERM_AB];
    /* Loops that run apart each do their own squarings, which pays only on two threads. */
    if (pool_threads(pool) == 1) {
        loop_over(&l.equation, TERM_AB, TERM_INPUTS, product);
    } else {
        pool_run(pool, TERM_INPUTS, loop_over_one, &l);
        fq12_mul(curve, product, product, &l.values[TERM_C]);
    }
    fq12_mul(curve, product, product, statement);
    return equation_holds(v, product);
}

/* ---- The public calls -------------------------------------------------------------------- */

static bool is_given(const snarkplug_source *source)
{
    return source->path || source->data;
}

static snarkplug_status read_zkey(verifier *v, const snarkplug_source *source,
                                  snarkplug_error *error)
{
    input_file input;
    zkey key;
    snarkplug_status status = container_open(&input, source, "the key", error);
    if (status == SNARKPLUG_OK)
        status = zkey_read(&key, &input, error);
    if (status == SNARKPLUG_OK)
        status = zkey_check_header(&key, error);
    if (status == SNARKPLUG_OK)
        status = verifier_from_zkey(v, &key, true, error);
    if (status == SNARKPLUG_OK)
        status = input_check_unchanged(&input, error);
    input_close(&input);
    return status;
}

snarkplug_status snarkplug_verifier_load(const snarkplug_verifier_args *given,
                                         snarkplug_verifier **loaded, snarkplug_error *error)
{
    ENSURE_ERROR(error);
    if (!loaded)
        return FAIL(error, SNARKPLUG_BAD_ARGUMENT, "verifier is NULL");
    *loaded = NULL;
    snarkplug_verifier_args args;
    TRY(sized_read(&args, sizeof args, given, "args", error));
    const bool from_zkey = is_given(&args.zkey);
    if (from_zkey == is_given(&args.verification_key))
        return FAIL(error, SNARKPLUG_BAD_ARGUMENT,
                    "args: give exactly one of verification_key and zkey");
    verifier *v = calloc(1, sizeof *v);
    if (!v)
        return FAIL_MEMORY(error);
    const snarkplug_status status = from_zkey
                                        ? read_zkey(v, &args.zkey, error)
                                        : json_read_key(&v->key, &args.verification_key, error);
    if (status != SNARKPLUG_OK) {
        snarkplug_verifier_free(v);
        return status;
    }
    if (!from_zkey)
        verifier_prepare(v, true);
    *loaded = v;
    return SNARKPLUG_OK;
}

void snarkplug_verifier_free(snarkplug_verifier *v)
{
    if (v)
        free(v->key.inputs);
    free(v);
}

static snarkplug_status check_equation(const verifier *v, const uint8_t *publics,
                                       const proof_points *proof, const char *name,
                                       snarkplug_error *error)
{
    if (verifier_accepts(v, publics, proof))
        return SNARKPLUG_OK;
    return FAIL(error, SNARKPLUG_INVALID_PROOF,
                "%s: not a valid proof for this key and these public signals",
                name ? name : "the proof");
}

/* Refuses a witness of another circuit, and one whose public wires are not `publics`. */
static snarkplug_status match_witness(const verifier *v, const input_file *input,
                                      const uint8_t *publics, snarkplug_error *error)
{
    wtns witness;
    TRY(wtns_read(&witness, input, error));
    /* A key from JSON only shows that the circuit has wire 0 and the publics. */
    const uint64_t least = v->key.publics + 1;
    const uint64_t wires = v->wires ? v->wires : witness.count > least ? witness.count : least;
    const zkey shape = {
        .name = "the verification key", .curve = v->key.curve, .wires = (uint32_t)wires};
    TRY(wtns_check_fits(&witness, &shape, error));
    if (memcmp(publics, witness.values + SPLUG_SCALAR_BYTES, v->key.publics * SPLUG_SCALAR_BYTES))
        return FAIL(error, SNARKPLUG_INVALID_PROOF, "%s has other public signals than the proof",
                    witness.name);
    return SNARKPLUG_OK;
}

snarkplug_status snarkplug_verify_json(const snarkplug_verifier *v,
                                       const snarkplug_verify_json_args *given,
                                       snarkplug_error *error)
{
    ENSURE_ERROR(error);
    if (!v)
        return FAIL(error, SNARKPLUG_BAD_ARGUMENT, "verifier is NULL");
    snarkplug_verify_json_args args;
    TRY(sized_read(&args, sizeof args, given, "args", error));
    uint8_t *publics = NULL;
    proof_points proof;
    input_file witness = {0};
    snarkplug_status status =
        json_read_claim(&publics, &proof, &v->key, &args.publics, &args.proof, error);
    if (status == SNARKPLUG_OK && is_given(&args.witness)) {
        status = container_open(&witness, &args.witness, "the witness", error);
        if (status == SNARKPLUG_OK)
            status = match_witness(v, &witness, publics, error);
    }
    if (status == SNARKPLUG_OK)
        status = check_equation(v, publics, &proof, args.proof.path, error);
    input_close(&witness);
    free(publics);
    return status;
}

/* Takes the plain coordinates of a point off the front of `*bytes`. All zeros is infinity. */
static snarkplug_status take_point(const arith_group *g, const uint8_t **bytes, const char *name,
                                   arith_affine *point, snarkplug_error *error)
{
    const arith_field *f = g->field;
    const uint8_t *x = *bytes, *y = x + f->bytes;
    *bytes += g->point_bytes;
    point_verdict verdict = POINT_OUT_OF_RANGE;
    if (field_in_range(f, x) && field_in_range(f, y)) {
        uint8_t encoded[MAX_POINT_BYTES];
        *point = (arith_affine){0};
        field_from_plain(f, point->x, x);
        field_from_plain(f, point->y, y);
        affine_to_bytes(g, encoded, point);
        verdict = point_check_bytes(g, encoded);
    }
    if (verdict == POINT_VALID)
        return SNARKPLUG_OK;
    return FAIL(error, SNARKPLUG_INVALID_PROOF, "the proof: %s %s", name,
                point_verdict_text(verdict));
}

snarkplug_status snarkplug_verify_points(const snarkplug_verifier *v, const snarkplug_proof *proof,
                                         snarkplug_error *error)
{
    ENSURE_ERROR(error);
    if (!v || !proof)
        return FAIL(error, SNARKPLUG_BAD_ARGUMENT, "%s is NULL", v ? "proof" : "verifier");
    if (proof->size < offsetof(snarkplug_proof, times))
        return FAIL(error, SNARKPLUG_BAD_ARGUMENT, "proof->size is not the size of the struct");
    if (!proof->points || (proof->public_count && !proof->publics))
        return FAIL(error, SNARKPLUG_BAD_ARGUMENT, "proof->points or proof->publics is NULL");
    const arith_curve *curve = v->key.curve;
    if (proof->curve != curve->id || proof->coordinate_bytes != curve->fq.bytes)
        return FAIL(error, SNARKPLUG_BAD_INPUT,
                    "the proof is not for %s, the curve of the verification key", curve->name);
    if (proof->public_count != v->key.publics)
        return FAIL(error, SNARKPLUG_BAD_INPUT,
                    "the proof has %" PRIu64 " public signals, but the verification key takes "
                    "%" PRIu64,
                    proof->public_count, v->key.publics);
    for (uint64_t i = 0; i < proof->public_count; i++)
        if (!field_in_range(&curve->fr, proof->publics + i * SPLUG_SCALAR_BYTES))
            return FAIL(error, SNARKPLUG_INVALID_PROOF,
                        "the proof: signal %" PRIu64 " is not below the field's order r", i);
    proof_points points;
    const uint8_t *bytes = proof->points;
    TRY(take_point(&curve->g1, &bytes, "A", &points.a, error));
    TRY(take_point(&curve->g2, &bytes, "B", &points.b, error));
    TRY(take_point(&curve->g1, &bytes, "C", &points.c, error));
    return check_equation(v, proof->publics, &points, NULL, error);
}

snarkplug_status snarkplug_verify(const snarkplug_verify_args *given, snarkplug_error *error)
{
    ENSURE_ERROR(error);
    snarkplug_verify_args args;
    TRY(sized_read(&args, sizeof args, given, "args", error));
    verifier *v = calloc(1, sizeof *v);
    if (!v)
        return FAIL_MEMORY(error);
    snarkplug_status status = json_read_key(&v->key, &args.verification_key, error);
    if (status == SNARKPLUG_OK) {
        const snarkplug_verify_json_args texts = {
            .size = sizeof texts, .publics = args.publics, .proof = args.proof};
        verifier_prepare(v, false);
        status = snarkplug_verify_json(v, &texts, error);
    }
    snarkplug_verifier_free(v);
    return status;
}
