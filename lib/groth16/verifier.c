#include "lib/groth16/verifier.h"

#include "lib/base/sized.h"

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
    if (often)
        pairing_product(curve, &v->alpha_beta, &(pairing_term){&v->key.alpha, &v->beta}, 1);
}

static void sum_inputs(const verifying_key *key, const uint8_t *publics, arith_affine *result)
{
    const arith_group *g = &key->curve->g1;
    arith_point sum;
    point_sum_of_multiples(g, &sum, key->inputs + g->point_bytes, publics, key->publics);
    affine_from_bytes(g, result, key->inputs);
    point_add_affine(g, &sum, &sum, result);
    point_to_affine(g, result, &sum);
}

/* e(A, B) * e(-inputs, gamma) * e(-C, delta) = e(alpha, beta) */
bool verifier_accepts(const verifier *v, const uint8_t *publics, const proof_points *proof)
{
    const arith_curve *curve = v->key.curve;
    arith_affine inputs, c, alpha;
    sum_inputs(&v->key, publics, &inputs);
    affine_negate(&curve->g1, &inputs, &inputs);
    affine_negate(&curve->g1, &c, &proof->c);
    affine_negate(&curve->g1, &alpha, &v->key.alpha);
    pairing_lines b;
    pairing_prepare(curve, &b, &proof->b);

    const pairing_term terms[] = {
        {&proof->a, &b}, {&inputs, &v->gamma}, {&c, &v->delta}, {&alpha, &v->beta}};
    arith_fq12 product;
    pairing_product(curve, &product, terms, v->knows_alpha_beta ? 3 : 4);
    return v->knows_alpha_beta ? fq12_equal(curve, &product, &v->alpha_beta)
                               : fq12_is_one(curve, &product);
}

static snarkplug_status verify_texts(verifier *v, const snarkplug_verify_args *args,
                                     uint8_t **publics, snarkplug_error *error)
{
    proof_points proof;
    TRY(json_read_key(&v->key, &args->verification_key, error));
    TRY(json_read_publics(publics, &v->key, &args->publics, error));
    TRY(json_read_proof(&proof, &v->key, &args->proof, error));
    verifier_prepare(v, false);
    if (!verifier_accepts(v, *publics, &proof))
        return FAIL(error, SNARKPLUG_INVALID_PROOF,
                    "%s: not a valid proof for this key and these public signals",
                    args->proof.path ? args->proof.path : "the proof");
    return SNARKPLUG_OK;
}

snarkplug_status snarkplug_verify(const snarkplug_verify_args *given, snarkplug_error *error)
{
    ENSURE_ERROR(error);
    snarkplug_verify_args args;
    TRY(sized_read(&args, sizeof args, given, "args", error));
    verifier *v = malloc(sizeof *v);
    if (!v)
        return FAIL_MEMORY(error);
    uint8_t *publics = NULL;
    const snarkplug_status status = verify_texts(v, &args, &publics, error);
    free(publics);
    free(v->key.inputs);
    free(v);
    return status;
}
