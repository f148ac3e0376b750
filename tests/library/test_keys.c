/* Keys that are odd but valid, and keys that must be refused. */
#include "tests/library/harness.h"

#include "lib/formats/row_index.h"
#include "tools/synthetic/bad_points.h"

#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

#define BAD SNARKPLUG_BAD_INPUT

/* Where the counts lie in a BN254 key's header. */
enum { WIRES_AT = 72, PUBLICS_AT = 76, DOMAIN_AT = 80 };

static blob fresh_key(void)
{
    return fixture("range_check").zkey;
}

static void every_fixture_proves_on_cpu_and_reference(void **state)
{
    (void)state;
    const char *names[] = {"range_check", "range_check_bls12381", "no_public",
                           "all_public",  "linear_only",          "fresh"};
    snarkplug_engine *cpu = cpu_engine();
    snarkplug_engine *reference = open_engine((snarkplug_options){.plugin = "reference"});
    for (size_t i = 0; i < COUNT(names); i++) {
        const circuit_files c = fixture(names[i]);
        assert_ok(try_prove(load_key(cpu, c.zkey, 0), &c));
        assert_ok(try_prove(load_key(cpu, c.zkey, SNARKPLUG_KEY_OFTEN), &c));
        assert_ok(try_prove(load_key(reference, c.zkey, 0), &c));
    }
}

/* With alpha and all A points infinity the sum A is too, and the key is valid for any C sum that
 * its other points make 0. */
static void a_sum_of_infinity_is_still_blinded(void **state)
{
    (void)state;
    const circuit_files c = fixture("range_check");
    memset((void *)zkey_of(c.zkey).alpha1, 0, 64);
    const uint32_t emptied[] = {3, 5, 8, 9};
    for (size_t i = 0; i < COUNT(emptied); i++)
        memset(section_of(c.zkey, emptied[i]).data, 0, section_of(c.zkey, emptied[i]).size);
    const snarkplug_prove_args args = {.size = sizeof args, .witness = blob_source(c.wtns, NULL)};
    snarkplug_proof *proof = NULL;
    assert_ok(snarkplug_prove(load_key(cpu_engine(), c.zkey, 0), &args, &proof, &last_error));
    const uint8_t zero[32] = {0};
    for (size_t i = 0; i < 8; i++)
        assert_memory_not_equal(proof->points + 32 * i, zero, 32);
    snarkplug_proof_free(proof);
}

static void records_may_come_in_any_order_and_repeat(void **state)
{
    (void)state;
    circuit_files c = fixture("range_check");
    const blob old = section_of(c.zkey, 4);
    const size_t count = load_u32(old.data), padding = 100000;
    const blob records = blob_of(NULL, (count + padding) * RECORD_BYTES);
    for (size_t i = 0; i < count + padding; i++) {
        /* A prime stride scatters them; the padding has zero coefficients. */
        uint8_t *record = records.data + i * 7919 % (count + padding) * RECORD_BYTES;
        memcpy(record, old.data + 4 + i % count * RECORD_BYTES,
               i < count ? RECORD_BYTES : RECORD_COEFFICIENT);
    }
    store_u32(old.data, (uint32_t)(count + padding));
    store_u32(old.data - 8, (uint32_t)records.size + 4);
    c.zkey = blob_splice(c.zkey, (size_t)(old.data + 4 - c.zkey.data), old.size - 4, records);
    assert_ok(try_prove(load_key(cpu_engine(), c.zkey, 0), &c));
}

static void a_key_over_4_gib_works(void **state)
{
    (void)state;
    const circuit_files c = fixture("range_check");
    const char *path = scratch_path("large.zkey");
    const blob head = blob_of(c.zkey.data, CONTAINER_HEADER_BYTES + SECTION_HEADER_BYTES);
    const uint64_t hole = (UINT64_C(1) << 32) + 5;
    store_u32(head.data + 8, load_u32(head.data + 8) + 1);
    store_u32(head.data + 12, 99);
    memcpy(head.data + 16, &hole, sizeof hole);
    blob_write(head, path);
    const int fd = open(path, O_WRONLY);
    assert_int_equal(pwrite(fd, c.zkey.data + 12, c.zkey.size - 12, (off_t)(head.size + hole)),
                     c.zkey.size - 12);
    close(fd);
    assert_ok(try_prove(load_source(cpu_engine(), (snarkplug_source){.path = path}, 0), &c));
}

static void other_protocols_and_files_are_named(void **state)
{
    (void)state;
    snarkplug_engine *engine = cpu_engine();
    const circuit_files c = fixture("range_check");
    assert_refused(try_load(engine, blob_read("tests/fixtures/groth16/plonk.zkey")), BAD, "my.zkey",
                   "PLONK");
    assert_refused(try_load(engine, c.wtns), BAD, "expected a proving key", "found a witness");
    assert_refused(try_load(engine, c.vkey), BAD, "expected a proving key", "JSON");
    assert_refused(try_load(engine, blob_text("\n<!DOCTYPE html>")), BAD, "HTML");
    assert_refused(try_load(engine, blob_text("version https://git-lfs.github.com/spec/v1\n")), BAD,
                   "Git LFS");
    assert_refused(try_load(engine, blob_of(NULL, 0)), BAD, "empty");
    store_u32(section_of(c.zkey, 1).data, 10);
    assert_refused(try_load(engine, c.zkey), BAD, "fflonk");
    store_u32(c.zkey.data + 4, 3);
    assert_refused(try_load(engine, c.zkey), BAD, "version 3");
}

static void a_key_cut_anywhere_is_refused_with_its_size(void **state)
{
    (void)state;
    snarkplug_engine *engine = cpu_engine();
    const blob key = fixture("all_public").zkey;
    for (size_t size = 1; size < key.size; size++)
        assert_refused(try_load(engine, blob_of(key.data, size)), BAD, "cut short: expected",
                       (char *)blob_text("found %zu", size).data);
    assert_string_equal(health_of(engine).plugin, "");
}

static void impossible_counts_are_refused(void **state)
{
    (void)state;
    snarkplug_engine *engine = cpu_engine();
    const struct {
        uint32_t section, offset, value;
        const char *text;
    } cases[] = {
        {2, 0, UINT32_MAX, "too short"},
        {2, 4, 7, "neither bn254 nor bls12-381"},
        {2, 40, 7, "neither bn254 nor bls12-381"},
        {2, WIRES_AT, 0, "do not fit"},
        {2, WIRES_AT, 1u << 30, "should have"},
        {2, WIRES_AT, UINT32_MAX, "past the limits"},
        {2, PUBLICS_AT, UINT32_MAX, "past the limits"},
        {2, PUBLICS_AT, 2, "section 3"},
        {2, DOMAIN_AT, 0, "power of two"},
        {2, DOMAIN_AT, 100, "power of two"},
        {2, DOMAIN_AT, 1u << 29, "up to 2^28"},
        {2, DOMAIN_AT, 1u << 28, "section 9"},
        {4, 0, UINT32_MAX, "past the limit"},
        {4, 0, 1u << 30, "section 4"},
        {4, 4 + 3 * RECORD_BYTES, 2, "record 3 of section 4 (the coefficients) names matrix 2"},
        {4, 4 + 3 * RECORD_BYTES + RECORD_ROW, 128, "names row 128"},
        {4, 4 + 3 * RECORD_BYTES + RECORD_WIRE, 5000, "names wire 5000"},
        {4, 4 * RECORD_BYTES, UINT32_MAX, "record 3 of section 4 (the coefficients) is not below"},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        const blob key = fresh_key();
        store_u32(section_of(key, cases[i].section).data + cases[i].offset, cases[i].value);
        assert_refused(try_load(engine, key), BAD, "my.zkey", cases[i].text);
    }
    const blob key = fresh_key();
    store_u32(key.data + 8, UINT32_MAX);
    assert_refused(try_load(engine, key), BAD, "sections, past the limit");
    store_u32(key.data + 8, 10);
    memset(key.data + 16, 0xff, 8);
    assert_refused(try_load(engine, key), BAD, "cut short");
}

static void sections_missing_repeated_or_resized_are_refused(void **state)
{
    (void)state;
    snarkplug_engine *engine = cpu_engine();
    for (uint32_t type = 1; type <= 9; type++) {
        const char *named = (char *)blob_text("section %u ", type).data;
        blob key = fresh_key();
        store_u32(section_of(key, type).data - SECTION_HEADER_BYTES, 77);
        assert_refused(try_load(engine, key), BAD, named, "missing");

        key = fresh_key();
        const blob s = section_of(key, type);
        const blob twice = blob_join(key, (blob){s.data - 12, s.size + 12});
        store_u32(twice.data + 8, load_u32(key.data + 8) + 1);
        assert_refused(try_load(engine, twice), BAD, named, "repeated");

        store_u32(s.data - 8, (uint32_t)s.size + 1);
        key = blob_splice(key, (size_t)(s.data - key.data) + s.size, 0, blob_of(NULL, 1));
        assert_refused(try_load(engine, key), BAD, named, "should have");
    }
}

static void bad_header_points_are_refused_at_load(void **state)
{
    (void)state;
    snarkplug_engine *engine = cpu_engine();
    const char *names[] = {"alpha in G1", "beta in G1",  "delta in G1", "point 0 of section 3",
                           "beta in G2",  "gamma in G2", "delta in G2"};
    for (size_t i = 0; i < COUNT(names); i++) {
        for (int fault = POINT_OUT_OF_RANGE; fault <= POINT_OUTSIDE_SUBGROUP; fault++) {
            const blob key = fixture("range_check_bls12381").zkey;
            const zkey z = zkey_of(key);
            const uint8_t *points[] = {z.alpha1, z.beta1,  z.delta1, z.inputs.points,
                                       z.beta2,  z.gamma2, z.delta2};
            spoil_point(i < 4 ? &z.curve->g1 : &z.curve->g2, (void *)points[i], fault);
            assert_refused(try_load(engine, key), BAD, names[i], point_verdict_text(fault));
        }
    }
    blob key = fresh_key();
    memset((void *)zkey_of(key).delta1, 0, 64);
    assert_refused(try_load(engine, key), BAD, "delta in G1 is infinity");
    key = fresh_key();
    memset((void *)zkey_of(key).delta2, 0, 128);
    assert_refused(try_load(engine, key), BAD, "delta in G2 is infinity");
}

static void a_bad_base_gives_no_proof_even_unverified(void **state)
{
    (void)state;
    snarkplug_engine *engine = cpu_engine();
    const snarkplug_prove_args unverified = {.verify = SNARKPLUG_VERIFY_OFF};
    for (int q = 0; q < QUERY_COUNT; q++) {
        for (int fault = POINT_OFF_CURVE; fault <= POINT_OUTSIDE_SUBGROUP; fault++) {
            const circuit_files c = fixture("range_check_bls12381");
            const point_section s = zkey_of(c.zkey).queries[q];
            affine_to_bytes(s.group, (void *)s.points, &s.group->generator);
            spoil_point(s.group, (void *)s.points, fault);
            const snarkplug_status status =
                try_prove_with(load_key(engine, c.zkey, 0), &c, unverified);
            if (fault == POINT_OFF_CURVE)
                assert_refused(status, BAD,
                               (char *)blob_text("point 0 of section %u", s.type).data);
            else
                assert_refused(status, SNARKPLUG_UNSATISFIED, "my.zkey", "subgroup");
        }
    }
    assert_int_equal(health_of(engine).devices_lost, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        HOST_TEST(every_fixture_proves_on_cpu_and_reference),
        HOST_TEST(a_sum_of_infinity_is_still_blinded),
        HOST_TEST(records_may_come_in_any_order_and_repeat),
        HOST_TEST(a_key_over_4_gib_works),
        HOST_TEST(other_protocols_and_files_are_named),
        HOST_TEST(a_key_cut_anywhere_is_refused_with_its_size),
        HOST_TEST(impossible_counts_are_refused),
        HOST_TEST(sections_missing_repeated_or_resized_are_refused),
        HOST_TEST(bad_header_points_are_refused_at_load),
        HOST_TEST(a_bad_base_gives_no_proof_even_unverified),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
