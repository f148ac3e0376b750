/* Verifying with a verification key that was parsed once. */
#include "tests/library/harness.h"

#include "tools/synthetic/bad_points.h"

#define BAD SNARKPLUG_BAD_INPUT
#define INVALID SNARKPLUG_INVALID_PROOF

static const char *const circuits[] = {"range_check", "range_check_bls12381", "no_public"};

static snarkplug_status try_verifier(snarkplug_verifier_args args, snarkplug_verifier **verifier)
{
    args.size = sizeof args;
    return snarkplug_verifier_load(&args, verifier, &last_error);
}

/* `witness` may be empty. */
static snarkplug_status try_json(const snarkplug_verifier *v, blob publics, blob proof,
                                 blob witness)
{
    const snarkplug_verify_json_args args = {sizeof args, blob_source(publics, "public.json"),
                                             blob_source(proof, "proof.json"),
                                             blob_source(witness, witness.data ? "my.wtns" : NULL)};
    return snarkplug_verify_json(v, &args, &last_error);
}

static void all_three_sources_give_the_same_answers(void **state)
{
    (void)state;
    snarkplug_engine *engine = cpu_engine();
    const circuit_files other = fixture("linear_only");
    for (size_t i = 0; i < COUNT(circuits); i++) {
        const circuit_files c = fixture(circuits[i]);
        snarkplug_verifier *from_json = NULL, *from_zkey = NULL;
        assert_ok(try_verifier(
            (snarkplug_verifier_args){.verification_key = blob_source(c.vkey, NULL)}, &from_json));
        assert_ok(
            try_verifier((snarkplug_verifier_args){.zkey = blob_source(c.zkey, NULL)}, &from_zkey));
        const snarkplug_verifier *all[] = {from_json, from_zkey,
                                           snarkplug_key_verifier(load_key(engine, c.zkey, 0))};
        const bool same_curve = zkey_of(c.zkey).curve == zkey_of(other.zkey).curve;
        for (size_t k = 0; k < COUNT(all); k++) {
            assert_ok(try_json(all[k], c.publics, c.proof, (blob){0}));
            assert_ok(try_json(all[k], c.publics, c.proof, c.wtns));
            assert_refused(try_json(all[k], c.publics, other.proof, (blob){0}),
                           same_curve ? INVALID : BAD, "proof.json");
        }
        snarkplug_verifier_free(from_json);
        snarkplug_verifier_free(from_zkey);
    }
}

static void a_proof_does_not_stand_for_another_witness(void **state)
{
    (void)state;
    const circuit_files c = fixture("range_check");
    const snarkplug_verifier *v = snarkplug_key_verifier(load_key(cpu_engine(), c.zkey, 0));
    assert_refused(try_json(v, c.publics, c.proof, fixture("no_public").wtns),
                   SNARKPLUG_WITNESS_LENGTH, "my.wtns");
    section_of(c.wtns, 2).data[3 * SPLUG_SCALAR_BYTES] ^= 1;
    assert_refused(try_json(v, c.publics, c.proof, c.wtns), INVALID, "my.wtns", "other public");
}

static void bad_sources_are_refused(void **state)
{
    (void)state;
    const circuit_files c = fixture("no_public");
    const snarkplug_source json = blob_source(c.vkey, "vkey.json");
    const snarkplug_source key = blob_source(c.zkey, "my.zkey");
    snarkplug_verifier *v = NULL;
    assert_refused(try_verifier((snarkplug_verifier_args){0}, &v), SNARKPLUG_BAD_ARGUMENT, "one");
    assert_refused(try_verifier((snarkplug_verifier_args){0, json, key}, &v),
                   SNARKPLUG_BAD_ARGUMENT, "one");
    assert_refused(try_verifier((snarkplug_verifier_args){0, key, {0}}, &v), BAD, "my.zkey");
    assert_refused(try_verifier((snarkplug_verifier_args){0, {0}, json}, &v), BAD, "vkey.json");
    assert_null(v);
    assert_refused(try_json(snarkplug_key_verifier(NULL), c.publics, c.proof, (blob){0}),
                   SNARKPLUG_BAD_ARGUMENT, "verifier is NULL");
}

/* Tries `proof` with the point at `offset` replaced by a spoiled generator. */
static snarkplug_status try_point(const snarkplug_verifier *v, snarkplug_proof proof, size_t offset,
                                  const arith_group *g, point_verdict fault)
{
    uint8_t bytes[MAX_POINT_BYTES];
    affine_to_bytes(g, bytes, &g->generator);
    if (fault != POINT_VALID)
        spoil_point(g, bytes, fault);
    arith_affine p;
    affine_from_bytes(g, &p, bytes);
    const blob points = blob_of(proof.points, 8 * (size_t)proof.coordinate_bytes);
    field_to_plain(g->field, points.data + offset, p.x);
    field_to_plain(g->field, points.data + offset + g->field->bytes, p.y);
    proof.points = points.data;
    return snarkplug_verify_points(v, &proof, &last_error);
}

static void points_are_checked_as_strictly_as_json(void **state)
{
    (void)state;
    snarkplug_engine *engine = cpu_engine();
    for (size_t i = 0; i < COUNT(circuits); i++) {
        const circuit_files c = fixture(circuits[i]);
        const arith_curve *curve = zkey_of(c.zkey).curve;
        snarkplug_key *key = load_key(engine, c.zkey, 0);
        const snarkplug_verifier *v = snarkplug_key_verifier(key);
        const snarkplug_prove_args args = {.size = sizeof args,
                                           .witness = blob_source(c.wtns, NULL)};
        snarkplug_proof *proof = NULL;
        assert_ok(snarkplug_prove(key, &args, &proof, &last_error));
        assert_ok(snarkplug_verify_points(v, proof, &last_error));

        const size_t width = proof->coordinate_bytes, offsets[] = {0, 2 * width, 6 * width};
        for (size_t k = 0; k < COUNT(offsets); k++) {
            const arith_group *g = k == 1 ? &curve->g2 : &curve->g1;
            assert_refused(try_point(v, *proof, offsets[k], g, POINT_VALID), INVALID,
                           "not a valid");
            assert_refused(try_point(v, *proof, offsets[k], g, POINT_OFF_CURVE), INVALID,
                           point_verdict_text(POINT_OFF_CURVE));
        }
        assert_refused(try_point(v, *proof, offsets[1], &curve->g2, POINT_OUTSIDE_SUBGROUP),
                       INVALID, point_verdict_text(POINT_OUTSIDE_SUBGROUP));

        const blob too_large = blob_of(NULL, 8 * width);
        memset(too_large.data, 0xff, too_large.size);
        snarkplug_proof altered = *proof;
        altered.points = too_large.data;
        assert_refused(snarkplug_verify_points(v, &altered, &last_error), INVALID,
                       point_verdict_text(POINT_OUT_OF_RANGE));
        altered = *proof;
        altered.publics = too_large.data;
        if (proof->public_count)
            assert_refused(snarkplug_verify_points(v, &altered, &last_error), INVALID, "signal 0");
        altered.public_count++;
        assert_refused(snarkplug_verify_points(v, &altered, &last_error), BAD, "public signals");
        altered.curve ^= SNARKPLUG_BN254 ^ SNARKPLUG_BLS12_381;
        assert_refused(snarkplug_verify_points(v, &altered, &last_error), BAD, curve->name);
        snarkplug_proof_free(proof);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        HOST_TEST(all_three_sources_give_the_same_answers),
        HOST_TEST(a_proof_does_not_stand_for_another_witness),
        HOST_TEST(bad_sources_are_refused),
        HOST_TEST(points_are_checked_as_strictly_as_json),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
