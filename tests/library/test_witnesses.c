/* Witnesses that must be refused, and what a proof holds. */
#include "tests/library/harness.h"

#include "lib/formats/number.h"
#include "lib/groth16/key.h"
#include "support/clock.h"

#include <stdio.h>
#include <unistd.h>

#define BAD SNARKPLUG_BAD_INPUT

static uint8_t *wire(const circuit_files *c, size_t index)
{
    return section_of(c->wtns, 2).data + index * SPLUG_SCALAR_BYTES;
}

static void another_length_curve_or_kind_is_refused(void **state)
{
    (void)state;
    circuit_files c = fixture("range_check");
    snarkplug_key *key = load_key(cpu_engine(), c.zkey, 0);
    const blob values = section_of(c.wtns, 2);
    c.wtns = fixture("all_public").wtns;
    assert_refused(try_prove(key, &c), SNARKPLUG_WITNESS_LENGTH, "my.wtns has 4 wires",
                   (char *)blob_text("my.zkey has %zu", values.size / 32).data);
    c.wtns = fixture("range_check_bls12381").wtns;
    assert_refused(try_prove(key, &c), BAD, "my.wtns is for bls12-381", "my.zkey is for bn254");
    section_of(c.wtns, 1).data[4] ^= 2;
    assert_refused(try_prove(key, &c), BAD, "my.wtns", "--prime");
    c.wtns = c.zkey;
    assert_refused(try_prove(key, &c), BAD, "expected a witness", "found a proving key");
    c.wtns = c.publics;
    assert_refused(try_prove(key, &c), BAD, "expected a witness", "JSON");
    c.wtns = values;
    assert_refused(try_prove(key, &c), BAD, "expected a witness", "no known header");

    const snarkplug_prove_args bare = {.flags = SNARKPLUG_PROVE_BARE_WITNESS};
    assert_ok(try_prove_with(key, &c, bare));
    c.wtns.size--;
    assert_refused(try_prove_with(key, &c, bare), BAD, "whole number");

    /* A stream of bare values is read no further than the key has wires. */
    int ends[2];
    assert_int_equal(pipe(ends), 0);
    for (int copy = 0; copy < 2; copy++)
        assert_int_equal(write(ends[1], values.data, values.size), values.size);
    char path[32];
    snprintf(path, sizeof path, "/dev/fd/%d", ends[0]);
    const snarkplug_prove_args piped = {
        .size = sizeof piped, .witness.path = path, .flags = SNARKPLUG_PROVE_BARE_WITNESS};
    snarkplug_proof *proof = NULL;
    assert_int_equal(snarkplug_prove(key, &piped, &proof, NULL), BAD);
    close(ends[0]);
    close(ends[1]);
}

static void a_cut_or_miscounted_witness_is_refused(void **state)
{
    (void)state;
    circuit_files c = fixture("all_public");
    snarkplug_key *key = load_key(cpu_engine(), c.zkey, 0);
    const blob whole = c.wtns;
    for (size_t size = 1; size < whole.size; size++) {
        c.wtns = blob_of(whole.data, size);
        assert_refused(try_prove(key, &c), BAD, "my.wtns: cut short");
    }
    c.wtns = whole;
    store_u32(section_of(whole, 1).data + 36, UINT32_MAX);
    assert_refused(try_prove(key, &c), BAD, "section 2", "should have");
}

static void values_out_of_range_are_refused_by_wire(void **state)
{
    (void)state;
    snarkplug_engine *engine = cpu_engine();
    const circuit_files good = fixture("range_check");
    const zkey z = zkey_of(good.zkey);
    snarkplug_key *key = load_key(engine, good.zkey, 0);
    const size_t wires[] = {1, z.publics + 1, z.wires - 1};
    for (size_t i = 0; i < COUNT(wires); i++) {
        const circuit_files c = fixture("range_check");
        memcpy(wire(&c, wires[i]), z.curve->fr.prime.modulus, SPLUG_SCALAR_BYTES);
        assert_refused(try_prove(key, &c), BAD,
                       (char *)blob_text("my.wtns: wire %zu is not below", wires[i]).data);
        assert_ok(try_prove(key, &good));
    }
    wire(&good, 0)[0] = 2;
    assert_refused(try_prove(key, &good), BAD, "wire 0 is not 1");
    assert_int_equal(health_of(engine).retries, 0);
}

static void an_unsatisfied_witness_gives_no_proof(void **state)
{
    (void)state;
    snarkplug_engine *engine = cpu_engine();
    const circuit_files c = fixture("range_check");
    snarkplug_key *key = load_key(engine, c.zkey, 0);
    wire(&c, 10)[0] ^= 1;
    assert_refused(try_prove(key, &c), SNARKPLUG_UNSATISFIED, "my.wtns does not satisfy");
    const snarkplug_health health = health_of(engine);
    assert_true(health.retries == 1 && health.failures == 1 && health.proofs == 0);
    assert_int_equal(health.devices_lost, 0);
    const snarkplug_prove_args unverified = {.verify = SNARKPLUG_VERIFY_OFF};
    assert_int_equal(try_prove_with(key, &c, unverified), SNARKPLUG_INVALID_PROOF);
}

static snarkplug_proof *prove(snarkplug_key *key, const circuit_files *c, uint64_t flags)
{
    const snarkplug_prove_args args = {
        .size = sizeof args, .witness = blob_source(c->wtns, NULL), .flags = flags};
    snarkplug_proof *proof = NULL;
    assert_ok(snarkplug_prove(key, &args, &proof, &last_error));
    return proof;
}

/* The loops are cut in other places by the count of threads, and by whether e(alpha, beta) is
 * known. */
static void verifying_in_two_steps_covers_the_publics_and_every_point(void **state)
{
    (void)state;
    for (unsigned choice = 0; choice < 8; choice++) {
        const circuit_files c = fixture(choice & 1 ? "range_check" : "range_check_bls12381");
        snarkplug_engine *engine = open_engine(
            (snarkplug_options){.plugin = PLUGIN_FOLDER "/cpu.so", .threads = choice & 2 ? 1 : 3});
        snarkplug_key *key = load_key(engine, c.zkey, choice & 4 ? SNARKPLUG_KEY_OFTEN : 0);
        const verifier *v = &key->verifier;
        const arith_curve *curve = v->key.curve;
        const snarkplug_prove_args args = {.size = sizeof args,
                                           .witness = blob_source(c.wtns, "w")};
        snarkplug_proof *proof = NULL;
        assert_ok(snarkplug_prove(key, &args, &proof, &last_error));
        proof_points good = {0};
        arith_affine *in_order[] = {&good.a, &good.b, &good.c};
        const uint8_t *bytes = proof->points;
        for (size_t i = 0; i < 3; i++) {
            const arith_field *f = i == 1 ? &curve->fq2 : &curve->fq;
            field_from_plain(f, in_order[i]->x, bytes);
            field_from_plain(f, in_order[i]->y, bytes + f->bytes);
            bytes += 2 * f->bytes;
        }
        snarkplug_proof_free(proof);

        for (unsigned wrong = 0; wrong < 5; wrong++) {
            proof_points points = good;
            points.a = wrong == 1 ? curve->g1.generator : good.a;
            points.b = wrong == 2 ? curve->g2.generator : good.b;
            points.c = wrong == 3 ? curve->g1.generator : good.c;
            *wire(&c, 2) ^= wrong == 4;
            arith_fq12 statement;
            verifier_begin(v, wire(&c, 1), &statement);
            assert_int_equal(verifier_finish(v, &statement, &points, engine->pool), wrong == 0);
        }
    }
}

static void two_proofs_differ_in_all_three_points(void **state)
{
    (void)state;
    const char *names[] = {"range_check_bls12381", "linear_only", "no_public", "fresh"};
    for (size_t i = 0; i < COUNT(names); i++) {
        const circuit_files c = fixture(names[i]);
        snarkplug_key *key = load_key(cpu_engine(), c.zkey, i % 2 ? SNARKPLUG_KEY_OFTEN : 0);
        snarkplug_proof *first = prove(key, &c, 0), *second = prove(key, &c, 0);
        const size_t bytes = first->coordinate_bytes;
        for (size_t k = 0; k < 8; k++)
            assert_memory_not_equal(first->points + k * bytes, second->points + k * bytes, bytes);
        assert_string_equal(first->public_json,
                            first->public_count ? (char *)c.publics.data : "[]");
        snarkplug_proof_free(first);
        snarkplug_proof_free(second);
    }
}

static void blinding_scalars_are_wiped_whether_or_not_the_sums_are_good(void **state)
{
    (void)state;
    static const blinding wiped;
    snarkplug_engine *engine = cpu_engine();
    const blinder *b = &load_key(engine, fixture("range_check").zkey, 0)->blinder;
    for (uint8_t off_curve = 0; off_curve <= 1; off_curve++) {
        const proof_sums sums = {.c = {off_curve}};
        blinding secrets = {0};
        proof_points proof;
        assert_ok(blinding_draw(b, &secrets, &last_error));
        assert_memory_not_equal(secrets.rho, wiped.rho, sizeof wiped.rho);
        assert_int_equal(blind(b, &secrets, &sums, engine->pool, &proof), !off_curve);
        assert_memory_equal(&secrets, &wiped, sizeof wiped);
    }
}

static void the_bytes_and_the_compact_text_agree(void **state)
{
    (void)state;
    const circuit_files c = fixture("all_public");
    snarkplug_proof *p = prove(load_key(cpu_engine(), c.zkey, 0), &c, SNARKPLUG_PROVE_COMPACT_JSON);
    char buffers[8][MAX_DECIMAL_BYTES];
    const char *n[8];
    for (size_t i = 0; i < 8; i++)
        n[i] = number_to_decimal(buffers[i], p->points + 32 * i, 4);
    const blob expected = blob_text(
        "{\"pi_a\":[\"%s\",\"%s\",\"1\"],\"pi_b\":[[\"%s\",\"%s\"],[\"%s\",\"%s\"],[\"1\",\"0\"]],"
        "\"pi_c\":[\"%s\",\"%s\",\"1\"],\"protocol\":\"groth16\"}",
        n[0], n[1], n[2], n[3], n[4], n[5], n[6], n[7]);
    assert_string_equal(p->proof_json, (char *)expected.data);
    assert_string_equal(p->public_json, "[\"42\",\"6\",\"7\"]");
    assert_int_equal(p->public_count, 3);
    assert_memory_equal(p->publics, wire(&c, 1), 3 * SPLUG_SCALAR_BYTES);
    snarkplug_proof_free(p);
}

static void the_phases_of_a_proof_add_up(void **state)
{
    (void)state;
    const circuit_files c = fixture("range_check");
    snarkplug_key *key = load_key(cpu_engine(), c.zkey, 0);
    for (uint32_t verify = SNARKPLUG_VERIFY_ON; verify <= SNARKPLUG_VERIFY_OFF; verify++) {
        const snarkplug_prove_args args = {
            .size = sizeof args, .witness = blob_source(c.wtns, NULL), .verify = verify};
        snarkplug_proof *proof = NULL;
        const uint64_t begun = clock_nanoseconds();
        assert_ok(snarkplug_prove(key, &args, &proof, &last_error));
        const snarkplug_times t = *proof->times;
        snarkplug_proof_free(proof);
        assert_int_equal(t.size, sizeof t);
        assert_in_range(t.total_ns, 1, clock_nanoseconds() - begun);
        assert_in_range(t.witness_ns, 1, t.total_ns);
        assert_in_range(t.prove_ns, 1, t.total_ns);
        assert_int_equal(t.verify_ns > 0, verify == SNARKPLUG_VERIFY_ON);
        assert_int_equal(t.queue_ns + t.witness_ns + t.prove_ns + t.verify_ns, t.total_ns);
    }
}

static void failures_are_counted_by_status(void **state)
{
    (void)state;
    circuit_files c = fixture("range_check");
    snarkplug_engine *engine = cpu_engine();
    snarkplug_key *key = load_key(engine, c.zkey, 0);
    const blob witnesses[] = {c.wtns, c.vkey, c.zkey, fixture("no_public").wtns};
    for (size_t i = 0; i < COUNT(witnesses); i++) {
        c.wtns = witnesses[i];
        assert_int_equal(try_prove(key, &c) == SNARKPLUG_OK, i == 0);
    }
    const uint64_t expected[SNARKPLUG_STATUS_SLOTS] = {
        [SNARKPLUG_BAD_INPUT] = 2, [SNARKPLUG_WITNESS_LENGTH] = 1};
    const snarkplug_health health = health_of(engine);
    assert_memory_equal(health.failures_by_status, expected, sizeof expected);
    assert_true(health.failures == 3 && health.proofs == 1);

    assert_string_equal(snarkplug_status_name(SNARKPLUG_WITNESS_LENGTH), "witness_length");
    for (snarkplug_status s = 0; s <= SNARKPLUG_TIMED_OUT; s++)
        assert_string_not_equal(snarkplug_status_name(s), "unknown");
    assert_string_equal(snarkplug_status_name(SNARKPLUG_STATUS_SLOTS), "unknown");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        HOST_TEST(another_length_curve_or_kind_is_refused),
        HOST_TEST(a_cut_or_miscounted_witness_is_refused),
        HOST_TEST(values_out_of_range_are_refused_by_wire),
        HOST_TEST(an_unsatisfied_witness_gives_no_proof),
        HOST_TEST(verifying_in_two_steps_covers_the_publics_and_every_point),
        HOST_TEST(two_proofs_differ_in_all_three_points),
        HOST_TEST(blinding_scalars_are_wiped_whether_or_not_the_sums_are_good),
        HOST_TEST(the_bytes_and_the_compact_text_agree),
        HOST_TEST(the_phases_of_a_proof_add_up),
        HOST_TEST(failures_are_counted_by_status),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
