/* snarkjs's own proofs, altered and reformatted. */
#include "tests/library/harness.h"

#include "lib/formats/json.h"
#include "lib/formats/json_document.h"
#include "lib/formats/number.h"
#include "tools/synthetic/bad_points.h"

#include <gmp.h>
#include <jansson.h>
#include <stdlib.h>
#include <unistd.h>

#define BAD SNARKPLUG_BAD_INPUT
#define INVALID SNARKPLUG_INVALID_PROOF

static const char *const on_both_curves[] = {"range_check", "range_check_bls12381"};

static json_t *parse(blob text)
{
    json_t *value = json_loads((char *)text.data, JSON_DECODE_ANY, NULL);
    assert_non_null(value);
    return value;
}

static blob print(json_t *value, size_t flags)
{
    const blob text = blob_of(NULL, json_dumpb(value, NULL, 0, flags));
    json_dumpb(value, (char *)text.data, text.size, flags);
    json_decref(value);
    return text;
}

/* A copy with `member` set to the JSON in `value`, or removed for NULL. */
static blob with(blob text, const char *member, const char *value)
{
    json_t *object = parse(text);
    if (value)
        json_object_set_new(object, member, parse(blob_text("%s", value)));
    else
        json_object_del(object, member);
    return print(object, 0);
}

static void add_to_number(json_t *string, const arith_field *multiple_of, unsigned addend)
{
    mpz_t number, modulus;
    mpz_inits(number, modulus, NULL);
    mpz_set_str(number, json_string_value(string), 10);
    if (multiple_of)
        mpz_import(modulus, multiple_of->prime.limbs, -1, 8, 0, 0, multiple_of->prime.modulus);
    mpz_add(number, number, modulus);
    mpz_add_ui(number, number, addend);
    char digits[160];
    json_string_set(string, mpz_get_str(digits, 10, number));
    mpz_clears(number, modulus, NULL);
}

static const char *point_text(const arith_group *g, const uint8_t *bytes)
{
    arith_affine p;
    affine_from_bytes(g, &p, bytes);
    uint64_t plain[2 * MAX_WORDS];
    field_to_plain(g->field, plain, p.x);
    field_to_plain(g->field, plain + g->field->words, p.y);
    char buffers[4][MAX_DECIMAL_BYTES];
    const char *n[4] = {"", "", "", ""};
    const size_t limbs = g->field->prime.limbs;
    for (size_t i = 0; i < 2 * g->field->degree; i++)
        n[i] = number_to_decimal(buffers[i], plain + i * limbs, limbs);
    if (g->id == SPLUG_G1)
        return (char *)blob_text("[\"%s\",\"%s\",\"1\"]", n[0], n[1]).data;
    return (char *)blob_text("[[\"%s\",\"%s\"],[\"%s\",\"%s\"],[1,0]]", n[0], n[1], n[2], n[3])
        .data;
}

static void snarkjs_proofs_are_valid(void **state)
{
    (void)state;
    const char *names[] = {"range_check", "range_check_bls12381", "no_public",
                           "all_public",  "linear_only",          "fresh"};
    for (size_t i = 0; i < COUNT(names); i++) {
        const circuit_files c = fixture(names[i]);
        assert_ok(try_verify(c.vkey, c.publics, c.proof));
    }
}

static void altered_publics_are_never_valid(void **state)
{
    (void)state;
    for (size_t i = 0; i < COUNT(on_both_curves); i++) {
        const circuit_files c = fixture(on_both_curves[i]);
        for (size_t k = 0; k < 3; k++) {
            json_t *list = parse(c.publics);
            add_to_number(json_array_get(list, k), NULL, 1);
            assert_refused(try_verify(c.vkey, print(list, 0), c.proof), INVALID, "not a valid");
            list = parse(c.publics);
            add_to_number(json_array_get(list, k), &zkey_of(c.zkey).curve->fr, 0);
            assert_refused(try_verify(c.vkey, print(list, 0), c.proof), INVALID, "not below");
        }
        json_t *list = parse(c.publics);
        json_array_append_new(list, json_string("0"));
        assert_refused(try_verify(c.vkey, print(list, 0), c.proof), BAD, "4 public", "takes 3");
        assert_refused(try_verify(c.vkey, blob_text("[]"), c.proof), BAD, "0 public", "takes 3");
    }
}

static void check_altered_point(const circuit_files *c, const char *member, const arith_group *g)
{
    json_t *proof = parse(c->proof);
    json_t *x = json_array_get(json_object_get(proof, member), 0);
    add_to_number(g->id == SPLUG_G1 ? x : json_array_get(x, 1), g->field, 0);
    assert_refused(try_verify(c->vkey, c->publics, print(proof, 0)), INVALID, member,
                   point_verdict_text(POINT_OUT_OF_RANGE));

    const bool has_cofactor = g->id == SPLUG_G2 || g->curve->id != SPLUG_BN254;
    const point_verdict faults[] = {POINT_VALID, POINT_OFF_CURVE, POINT_OUTSIDE_SUBGROUP};
    for (size_t i = 0; i < (has_cofactor ? 3 : 2); i++) {
        uint8_t bytes[MAX_POINT_BYTES];
        affine_to_bytes(g, bytes, &g->generator);
        if (i > 0)
            spoil_point(g, bytes, faults[i]);
        assert_refused(
            try_verify(c->vkey, c->publics, with(c->proof, member, point_text(g, bytes))), INVALID,
            i > 0 ? point_verdict_text(faults[i]) : "not a valid");
    }
    const char *infinity = g->id == SPLUG_G1 ? "[0,1,0]" : "[[0,0],[1,0],[0,0]]";
    const char *origin = g->id == SPLUG_G1 ? "[0,0,1]" : "[[0,0],[0,0],[1,0]]";
    assert_refused(try_verify(c->vkey, c->publics, with(c->proof, member, infinity)), INVALID,
                   "not a valid");
    assert_refused(try_verify(c->vkey, c->publics, with(c->proof, member, origin)), INVALID,
                   point_verdict_text(POINT_OFF_CURVE));
}

static void altered_points_are_never_valid(void **state)
{
    (void)state;
    for (size_t i = 0; i < COUNT(on_both_curves); i++) {
        const circuit_files c = fixture(on_both_curves[i]);
        const arith_curve *curve = zkey_of(c.zkey).curve;
        check_altered_point(&c, "pi_a", &curve->g1);
        check_altered_point(&c, "pi_b", &curve->g2);
        check_altered_point(&c, "pi_c", &curve->g1);
    }
}

static blob restyle(blob text)
{
    const blob sorted = print(parse(text), JSON_SORT_KEYS | JSON_INDENT(4));
    blob result = blob_text("\xef\xbb\xbf\r\n");
    for (char *line, *rest = (char *)sorted.data; (line = strsep(&rest, "\n"));)
        result = blob_join(result, blob_text("\t%s \r\n", line));
    return result;
}

static void the_style_of_the_text_does_not_matter(void **state)
{
    (void)state;
    const circuit_files c = fixture("all_public");
    const blob proof = with(with(c.proof, "curve", NULL), "note", "{\"by\": [null, 1.5]}");
    assert_ok(try_verify(restyle(with(c.vkey, "curve", "\"BN-254\"")), restyle(c.publics),
                         restyle(proof)));
    assert_ok(try_verify(c.vkey, blob_text("[\"0x2A\", 6, \"007\"]"), c.proof));
}

static void malformed_texts_name_their_fault(void **state)
{
    (void)state;
    const circuit_files c = fixture("all_public");
    const char *publics[][2] = {{"[\"42\", \"-6\", \"7\"]", "signal 1"},
                                {"[\"42\", \"6\", \"7 \"]", "signal 2"},
                                {"[\"\", \"6\", \"7\"]", "signal 0"},
                                {"[42.0, 6, 7]", "signal 0"},
                                {"[42, -6, 7]", "signal 1"},
                                {"[\"42\",\n\"6\" \"7\"]", "line 2"},
                                {"[42, 6, 7] []", "line 1"},
                                {"\xff\xfe[", "UTF-16"},
                                {"[42, 6, 7e0]", "signal 2"},
                                {"<html>", "HTML"}};
    for (size_t i = 0; i < COUNT(publics); i++)
        assert_refused(try_verify(c.vkey, blob_text("%s", publics[i][0]), c.proof), BAD,
                       "public.json", publics[i][1]);
    assert_refused(try_verify(c.vkey, c.proof, c.publics), BAD, "public signals, found a proof");
    assert_refused(try_verify(c.proof, c.publics, c.vkey), BAD, "verification key, found a proof");
    assert_refused(try_verify(c.zkey, c.publics, c.proof), BAD, "found a proving key");
    assert_refused(try_verify(c.vkey, c.publics, with(c.proof, "pi_c", NULL)), BAD, "pi_c is miss");
    assert_refused(try_verify(c.vkey, c.publics, with(c.proof, "pi_b", "[1,2,1]")), BAD, "of G2");
    assert_refused(try_verify(c.vkey, c.publics, with(c.proof, "protocol", "\"plonk\"")), BAD,
                   "plonk");
    assert_refused(try_verify(c.vkey, c.publics, with(c.proof, "curve", "\"bls12381\"")), BAD,
                   "bls12-381", "bn254");
    assert_refused(
        try_verify(c.vkey, c.publics, blob_splice(c.proof, 1, 0, blob_text("\"pi_a\":1,"))), BAD,
        "duplicate");
    assert_refused(try_verify(with(c.vkey, "nPublic", "2"), c.publics, c.proof), BAD, "nPublic");
    assert_refused(try_verify(with(c.vkey, "vk_alpha_1", "[1,3,1]"), c.publics, c.proof), BAD,
                   "vk_alpha_1", "curve");
    assert_refused(try_verify(c.vkey, c.publics, blob_of(NULL, MAX_JSON_BYTES + 1)), BAD, "limit");
}

static blob bundle_of(blob proof, blob publics)
{
    return blob_text("{\"proof\": %s, \"publicSignals\": %s}", proof.data, publics.data);
}

static void other_tools_files_are_valid(void **state)
{
    (void)state;
    const circuit_files c = fixture("all_public");
    const blob padding = blob_of(NULL, 100), bundle = bundle_of(c.proof, c.publics);
    assert_ok(try_verify(c.vkey, blob_join(c.publics, padding), blob_join(c.proof, padding)));
    assert_ok(try_verify(c.vkey, c.publics, with(c.proof, "curve", "\"\"")));
    const blob extras =
        blob_text("\"n\": 18446744073709551616, \"\\u0000\": \"\\u0000\", \"n\":1,");
    assert_ok(try_verify(blob_splice(c.vkey, 1, 0, extras), c.publics,
                         blob_splice(c.proof, 1, 0, extras)));

    assert_ok(try_verify(c.vkey, bundle, bundle));
    assert_ok(try_verify(c.vkey, bundle, c.proof));
    assert_ok(try_verify(c.vkey, blob_text("[\"0x2a\", 6, \"\\u0037\"]"), bundle));
    const blob lying = bundle_of(c.proof, blob_text("[42, 6, 8]"));
    assert_refused(try_verify(c.vkey, c.publics, lying), BAD, "proof.json", "differ",
                   "public.json");
    assert_refused(try_verify(c.vkey, lying, lying), INVALID, "not a valid");

    /* One more signal whose point is infinity changes nothing, whatever its value. */
    const char *infinities[] = {"[0, 1, 0]", "[\"0\", \"0\", \"1\"]", "[0, 0, 0]", "[0, 0]"};
    for (size_t i = 0; i < COUNT(infinities); i++) {
        json_t *key = parse(with(c.vkey, "nPublic", "4"));
        json_array_append_new(json_object_get(key, "IC"), parse(blob_text("%s", infinities[i])));
        assert_ok(
            try_verify(print(key, 0), blob_text("[42, 6, 7, 99999999999999999999]"), c.proof));
    }
}

static void other_formats_are_named(void **state)
{
    (void)state;
    const circuit_files c = fixture("all_public");
    const char *texts[][2] = {
        {"[[\"0x1\",\"0x2\"],[[\"0x1\",\"0x2\"],[\"0x1\",\"0x2\"]],[\"0x1\",\"0x2\"]]",
         "call data"},
        {"[\"0x1\", \"0x2\"],[[\"0x1\", \"0x2\"],[\"0x1\", \"0x2\"]],[\"0x1\"]", "call data"},
        {"{\"G1\": {}, \"G2\": {}}", "key in gnark's format"},
        {"{\"Ar\": {}, \"Bs\": {}, \"Krs\": {}}", "proof in gnark's format"}};
    for (size_t i = 0; i < COUNT(texts); i++) {
        const blob text = blob_text("%s", texts[i][0]);
        assert_refused(try_verify(text, c.publics, c.proof), BAD, texts[i][1]);
        assert_refused(try_verify(c.vkey, text, c.proof), BAD, texts[i][1]);
        assert_refused(try_verify(c.vkey, c.publics, text), BAD, texts[i][1]);
    }
    assert_refused(try_verify(c.vkey, c.publics, with(c.proof, "pi_a", NULL)), BAD, "lacks pi_a");
    assert_refused(try_verify(with(c.vkey, "vk_alpha_1", NULL), c.publics, c.proof), BAD,
                   "lacks vk_alpha_1");
    assert_refused(try_verify(c.vkey, blob_text("[{},{},{},{},{}]"), c.proof), BAD, "signal 0");
}

static void a_key_that_drops_a_pairing_is_refused(void **state)
{
    (void)state;
    const circuit_files c = fixture("all_public");
    const char *members[] = {"vk_beta_2", "vk_gamma_2", "vk_delta_2"};
    const char *infinities[] = {"[[0,0],[1,0],[0,0]]", "[[0,0],[0,0],[1,0]]"};
    for (size_t i = 0; i < COUNT(members); i++)
        for (size_t k = 0; k < COUNT(infinities); k++)
            assert_refused(try_verify(with(c.vkey, members[i], infinities[k]), c.publics, c.proof),
                           BAD, members[i], "is infinity");
    assert_refused(try_verify(with(c.vkey, "vk_alpha_1", "[0,1,0]"), c.publics, c.proof), BAD,
                   "vk_alpha_1 is infinity");

    const zkey key = zkey_of(c.zkey);
    memset((void *)key.gamma2, 0, key.curve->g2.point_bytes);
    const snarkplug_verifier_args args = {.size = sizeof args, .zkey = blob_source(c.zkey, NULL)};
    snarkplug_verifier *verifier;
    assert_refused(snarkplug_verifier_load(&args, &verifier, &last_error), BAD,
                   "gamma in G2 is infinity");
}

static void a_text_outlives_its_file(void **state)
{
    (void)state;
    const snarkplug_source file = {.path = scratch_path("public.json")};
    blob_write(blob_text("[1,%*s2]", 200000, ""), file.path);
    json_document d;
    assert_ok(json_document_open(&d, &file, "", MAX_JSON_BYTES, &last_error));
    assert_int_equal(truncate(file.path, 0), 0);
    assert_int_equal(json_count_items(d.root), 2);
    input_close(&d.input);
}

static void numbers_agree_with_gmp(void **state)
{
    (void)state;
    gmp_randstate_t random;
    gmp_randinit_default(random);
    mpz_t number;
    mpz_init(number);
    for (unsigned i = 0; i < 2000; i++) {
        if (i < 120)
            mpz_ui_pow_ui(number, 10, i);
        else
            mpz_rrandomb(number, random, i % 400);
        char expected[160], buffer[MAX_DECIMAL_BYTES];
        mpz_get_str(expected, 10, number);
        uint64_t limbs[MAX_LIMBS], exported[MAX_LIMBS + 1] = {0};
        mpz_export(exported, NULL, -1, 8, 0, 0, number);
        assert_true(number_from_text(limbs, MAX_LIMBS, expected));
        if (exported[MAX_LIMBS])
            memset(exported, 0xff, sizeof exported);
        else
            assert_string_equal(number_to_decimal(buffer, limbs, MAX_LIMBS), expected);
        assert_memory_equal(limbs, exported, sizeof limbs);
        gmp_sprintf(expected, "0x%Zx", number);
        assert_true(number_from_text(limbs, MAX_LIMBS, expected));
        assert_memory_equal(limbs, exported, sizeof limbs);
    }
    mpz_clear(number);
    gmp_randclear(random);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        HOST_TEST(snarkjs_proofs_are_valid),
        HOST_TEST(altered_publics_are_never_valid),
        HOST_TEST(altered_points_are_never_valid),
        HOST_TEST(the_style_of_the_text_does_not_matter),
        HOST_TEST(malformed_texts_name_their_fault),
        HOST_TEST(other_tools_files_are_valid),
        HOST_TEST(other_formats_are_named),
        HOST_TEST(a_key_that_drops_a_pairing_is_refused),
        HOST_TEST(a_text_outlives_its_file),
        HOST_TEST(numbers_agree_with_gmp),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
