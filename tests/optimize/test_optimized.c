/* A key with its .zkey.opt, through the library: when the file is used, and what follows when it,
 * the witness or a device is wrong. */
#include "lib/formats/optimized.h"
#include "lib/formats/r1cs.h"
#include "tests/library/faults.h"

#include <pthread.h>
#include <snarkplug_cache.h>
#include <snarkplug_ceremony.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>
#include <utime.h>

#define FROZEN "tests/fixtures/optimized/"

enum { G1_BYTES = 64, THREADS = 4, PROOFS_EACH = 3 };

/* Within a term: a byte whose lowest bit can be flipped, in 1 and in r - 1 alike. */
enum { COEFFICIENT_BYTE = 12 };

static atomic_int warnings;
static char last_warning[sizeof last_error.text];

static void note_warning(void *user, uint32_t level, const char *line)
{
    (void)user;
    if (level == SNARKPLUG_LOG_WARNING && warnings++ == 0)
        snprintf(last_warning, sizeof last_warning, "%s", line);
}

static snarkplug_engine *watched_engine(snarkplug_options options)
{
    warnings = 0;
    options.log = note_warning;
    return faulty_engine(options);
}

static void assert_one_warning(const char *words)
{
    assert_int_equal(warnings, 1);
    assert_non_null(strstr(last_warning, words));
}

static blob circuit_of(const char *name)
{
    return blob_read((char *)blob_text("tests/fixtures/groth16/%s/circuit.r1cs", name).data);
}

static snarkplug_status try_optimize(blob key, blob circuit)
{
    const snarkplug_optimize_args args = {.size = sizeof args,
                                          .zkey = blob_source(key, "my.zkey"),
                                          .r1cs = blob_source(circuit, "my.r1cs"),
                                          .output = scratch_path("made")};
    return snarkplug_zkey_optimize(cpu_engine(), &args, &last_error);
}

static blob optimized(blob key, blob circuit)
{
    assert_ok(try_optimize(key, circuit));
    return blob_read(scratch_path("made"));
}

static blob optimized_fixture(const char *name)
{
    static struct {
        const char *name;
        size_t size;
        uint8_t bytes[1 << 15];
    } last;
    if (last.name != name) {
        const blob file = optimized(fixture(name).zkey, circuit_of(name));
        assert_true(file.size <= sizeof last.bytes);
        memcpy(last.bytes, file.data, last.size = file.size);
        last.name = name;
    }
    return blob_of(last.bytes, last.size);
}

static snarkplug_key *load_beside(snarkplug_engine *engine, blob key, blob file, uint64_t flags)
{
    blob_write(key, scratch_path("my.zkey"));
    blob_write(file, scratch_path("my.zkey.opt"));
    return load_source(engine, (snarkplug_source){.path = scratch_path("my.zkey")}, flags);
}

static bool is_optimized(const snarkplug_key *key)
{
    snarkplug_key_info info = {.size = sizeof info};
    assert_ok(snarkplug_key_describe(key, &info, &last_error));
    return info.optimized;
}

/* The first term of one matrix in the first row from `row` on that has any. */
static uint8_t *term_of(blob circuit, int matrix, uint32_t row)
{
    uint8_t *at = section_of(circuit, 2).data;
    for (uint32_t i = 0;; i++, at += 4 + load_u32(at) * R1CS_TERM_BYTES)
        if (i / R1CS_MATRICES >= row && (int)(i % R1CS_MATRICES) == matrix && load_u32(at) > 0)
            return at + 4;
}

static uint8_t *wire_point(blob file, uint32_t wire)
{
    return section_of(file, OPTIMIZED_POINTS).data + (size_t)wire * G1_BYTES;
}

static blob unsatisfying(blob witness)
{
    const blob copy = blob_of(witness.data, witness.size), wires = section_of(copy, 2);
    wires.data[wires.size - SPLUG_SCALAR_BYTES] ^= 2;
    return copy;
}

/* ---- Making the file -------------------------------------------------------------------- */

static void another_circuit_is_refused(void **state)
{
    (void)state;
    const blob key = fixture("range_check").zkey;
    assert_refused(try_optimize(key, circuit_of("no_public")), SNARKPLUG_BAD_INPUT,
                   "my.r1cs is not the circuit of my.zkey", "wires");
    assert_refused(try_optimize(key, circuit_of("range_check_bls12381")), SNARKPLUG_BAD_INPUT,
                   "my.r1cs", "my.zkey is on");
    assert_refused(try_optimize(circuit_of("range_check"), key), SNARKPLUG_BAD_INPUT,
                   "expected a proving key");
    for (int matrix = R1CS_A; matrix <= R1CS_B; matrix++) {
        /* A term's wire, and then its coefficient. */
        for (size_t byte = 0; byte <= COEFFICIENT_BYTE; byte += COEFFICIENT_BYTE) {
            const blob circuit = circuit_of("range_check");
            term_of(circuit, matrix, 5)[byte] ^= 1;
            assert_refused(try_optimize(key, circuit), SNARKPLUG_BAD_INPUT,
                           matrix == R1CS_A ? "matrices A" : "matrices B", "in constraint 5");
        }
    }
    const blob damaged = blob_of(key.data, key.size);
    section_of(damaged, ZKEY_H).data[3 * G1_BYTES] ^= 1;
    assert_refused(try_optimize(damaged, circuit_of("range_check")), SNARKPLUG_BAD_INPUT,
                   "my.zkey: section 9", "point 3");
    assert_int_not_equal(access(scratch_path("made"), F_OK), 0);
}

/* These files are never made again: they stand for what users have stored. */
static void version_1_keeps_opening(void **state)
{
    (void)state;
    snarkplug_engine *engine = watched_engine((snarkplug_options){0});
    snarkplug_key *key = load_source(engine, (snarkplug_source){.path = FROZEN "v1.zkey"}, 0);
    const snarkplug_prove_args args = {.size = sizeof args, .witness.path = FROZEN "v1.wtns"};
    snarkplug_proof *proof = NULL;
    assert_ok(snarkplug_prove(key, &args, &proof, &last_error));
    snarkplug_proof_free(proof);
    assert_true(is_optimized(key) && health_of(engine).retries == 0 && warnings == 0);
}

/* ---- Finding it ------------------------------------------------------------------------- */

static void the_file_is_used_unless_turned_off(void **state)
{
    (void)state;
    const circuit_files c = fixture("range_check");
    const blob file = optimized_fixture("range_check");
    snarkplug_engine *engine = watched_engine((snarkplug_options){0});
    snarkplug_key *fast = load_beside(engine, c.zkey, file, 0);
    const snarkplug_source path = {.path = scratch_path("my.zkey")};
    snarkplug_key *plain = load_source(engine, path, SNARKPLUG_KEY_PLAIN);
    snarkplug_key *named = load_source(engine, blob_source(c.zkey, path.path), 0);
    assert_true(is_optimized(fast) && !is_optimized(plain) && !is_optimized(named));
    /* The two kinds take turns in one lane, and differ in what they leave at wire 0. */
    for (int i = 0; i < 4; i++)
        assert_ok(try_prove(i % 2 ? plain : fast, &c));
    const snarkplug_health health = health_of(engine);
    assert_true(health.optimized_keys == 1 && health.retries == 0 && warnings == 0);

    setenv("SNARKPLUG_NO_OPT", "1", 1);
    engine = cpu_engine();
    unsetenv("SNARKPLUG_NO_OPT");
    assert_false(is_optimized(load_source(engine, path, 0)));
}

static void a_buffer_is_copied(void **state)
{
    (void)state;
    const circuit_files c = fixture("range_check");
    const blob file = optimized_fixture("range_check");
    snarkplug_engine *engine = cpu_engine();
    const snarkplug_key_args args = {.size = sizeof args,
                                     .zkey = blob_source(c.zkey, NULL),
                                     .optimized = blob_source(file, NULL)};
    snarkplug_key *key = NULL;
    assert_ok(snarkplug_key_load(engine, &args, &key, &last_error));
    memset(file.data, 0xff, file.size);
    assert_ok(try_prove(key, &c));
    assert_true(is_optimized(key) && health_of(engine).retries == 0);
    snarkplug_key_free(key);
    assert_int_equal(health_of(engine).optimized_keys, 0);
}

static void a_file_that_does_not_fit_is_left_out(void **state)
{
    (void)state;
    const circuit_files c = fixture("all_public");
    const blob good = optimized_fixture("all_public"), newer = blob_of(good.data, good.size);
    store_u32(newer.data + 4, 2);
    const struct {
        blob file;
        const char *words;
    } cases[] = {{optimized(fixture("fresh").zkey, circuit_of("fresh")), "another key"},
                 {blob_read(FROZEN "v1.zkey.opt"), "another key"},
                 {blob_of(good.data, good.size - 1), "cut short"},
                 {blob_of("", 0), "an empty file"},
                 {c.zkey, "found a proving key"},
                 {newer, "version 2"}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        snarkplug_engine *engine = watched_engine((snarkplug_options){0});
        snarkplug_key *key = load_beside(engine, c.zkey, cases[i].file, 0);
        assert_ok(try_prove(key, &c));
        assert_one_warning(cases[i].words);
        const snarkplug_health health = health_of(engine);
        assert_true(!is_optimized(key) && health.optimized_dropped == 1 && health.retries == 0);
    }
    unlink(scratch_path("my.zkey.opt"));
    assert_int_equal(mkfifo(scratch_path("my.zkey.opt"), 0600), 0);
    load_source(watched_engine((snarkplug_options){0}),
                (snarkplug_source){.path = scratch_path("my.zkey")}, 0);
    assert_one_warning("not a regular file");
}

static void the_cache_follows_the_file(void **state)
{
    (void)state;
    const circuit_files c = fixture("range_check");
    const blob file = optimized_fixture("range_check");
    snarkplug_engine *engine = watched_engine((snarkplug_options){0});
    snarkplug_cache *cache = NULL;
    assert_ok(snarkplug_cache_open(engine, NULL, &cache, &last_error));
    const snarkplug_source path = {.path = scratch_path("my.zkey")};
    const snarkplug_prove_args args = {.size = sizeof args, .witness = blob_source(c.wtns, NULL)};
    blob_write(c.zkey, path.path);
    enum { ABSENT, SOUND, DAMAGED };
    for (int stage = ABSENT; stage <= DAMAGED; stage++) {
        wire_point(file, 0)[0] ^= stage == DAMAGED;
        blob_write(file, scratch_path("next"));
        if (stage != ABSENT)
            assert_int_equal(rename(scratch_path("next"), scratch_path("my.zkey.opt")), 0);
        /* The second call loads the key again, with tables. */
        for (int i = 0; i < 3; i++) {
            snarkplug_proof *proof = NULL;
            assert_ok(snarkplug_cache_prove(cache, &path, &args, &proof, &last_error));
            snarkplug_proof_free(proof);
        }
        const snarkplug_health health = health_of(engine);
        assert_true(health.keys == 1 && health.optimized_keys == (stage == SOUND));
    }
    assert_one_warning("invalid proof");
    snarkplug_cache_close(cache);
}

/* ---- Blame ------------------------------------------------------------------------------ */

enum { WRONG_C, OTHER_POINT, OFF_CURVE, OUT_OF_RANGE, WRONG_ROW, WRONG_FILES };

static blob wrong_file(const circuit_files *c, int kind)
{
    if (kind == WRONG_C) {
        const blob circuit = circuit_of("range_check");
        term_of(circuit, R1CS_C, 0)[COEFFICIENT_BYTE] ^= 1;
        return optimized(c->zkey, circuit);
    }
    const blob file = optimized_fixture("range_check");
    const uint32_t wires = zkey_of(c->zkey).wires;
    if (kind == OTHER_POINT)
        memcpy(wire_point(file, 2), wire_point(file, 3), G1_BYTES);
    else if (kind == OFF_CURVE)
        wire_point(file, 1)[0] ^= 1;
    else if (kind == OUT_OF_RANGE)
        memset(wire_point(file, 0), 0xff, (size_t)wires * G1_BYTES);
    else
        memset(wire_point(file, wires), 0, 40 * G1_BYTES);
    return file;
}

static void a_wrong_file_is_dropped_once(void **state)
{
    (void)state;
    const circuit_files c = fixture("range_check");
    for (int kind = 0; kind < WRONG_FILES; kind++) {
        const blob file = wrong_file(&c, kind);
        snarkplug_engine *engine =
            watched_engine((snarkplug_options){.verify = SNARKPLUG_VERIFY_OFF, .devices = "0,1"});
        const uint64_t flags[] = {0, SNARKPLUG_KEY_OFTEN, SNARKPLUG_KEY_SPLIT};
        snarkplug_key *key = load_beside(engine, c.zkey, file, flags[kind % 3]);
        assert_true(is_optimized(key));
        for (int i = 0; i < 3; i++)
            assert_ok(try_prove(key, &c));
        assert_one_warning("my.zkey.opt: it gave an invalid proof");
        const snarkplug_health health = health_of(engine);
        assert_true(!is_optimized(key) && health.optimized_keys == 0);
        assert_true(health.optimized_dropped == 1 && health.retries == 1);
        assert_true(health.devices_lost == 0 && health.failures == 0);
    }
}

static void bad_witnesses_leave_the_file_in_use(void **state)
{
    (void)state;
    const circuit_files c = fixture("range_check");
    circuit_files bad = c;
    bad.wtns = unsatisfying(c.wtns);
    const blob file = optimized_fixture("range_check");
    snarkplug_engine *engine =
        watched_engine((snarkplug_options){.plugin = "cuda", .verify = SNARKPLUG_VERIFY_OFF});
    snarkplug_key *key = load_beside(engine, c.zkey, file, SNARKPLUG_KEY_OFTEN);
    const zkey z = zkey_of(c.zkey);
    const uint64_t at_first = 2 * (uint64_t)z.wires + section_of(file, 2).size / G1_BYTES;
    assert_ok(try_prove(key, &c));
    assert_int_equal(faulty()->devices[0].points_loaded, at_first);
    for (int i = 0; i < 3; i++) {
        assert_refused(try_prove(key, &bad), SNARKPLUG_UNSATISFIED, "does not satisfy");
        assert_ok(try_prove(key, &c));
    }
    /* The plain bases have been loaded once, and nothing else again. */
    assert_int_equal(faulty()->devices[0].points_loaded,
                     at_first + z.queries[QUERY_C].count + z.queries[QUERY_H].count);
    assert_true(is_optimized(key) && warnings == 0 && health_of(engine).retries == 3);

    memset(section_of(bad.wtns, 2).data + 7 * SPLUG_SCALAR_BYTES, 0xff, SPLUG_SCALAR_BYTES);
    assert_refused(try_prove(key, &bad), SNARKPLUG_BAD_INPUT, "wire 7 ");
}

static void a_faulty_device_is_not_taken_for_a_wrong_file(void **state)
{
    (void)state;
    const circuit_files c = fixture("range_check");
    const blob file = optimized_fixture("range_check");
    /* It errs once, or goes on erring in different ways, or is lost. */
    for (int errors = 0; errors <= 4; errors += errors ? 3 : 1) {
        snarkplug_engine *engine = watched_engine((snarkplug_options){0});
        snarkplug_key *key = load_beside(engine, c.zkey, file, SNARKPLUG_KEY_OFTEN);
        faulty()->devices[0].lost = errors == 0;
        faulty()->devices[0].wrong_sums = errors;
        faulty()->wrong_sums_vary = true;
        assert_ok(try_prove(key, &c));
        const snarkplug_health health = health_of(engine);
        assert_string_equal(health.plugin, "cpu");
        assert_true(is_optimized(key) && health.devices_lost == 1 && !health.optimized_dropped);
    }
}

static blob changing;

static void mend_witness(void)
{
    const blob wires = section_of(changing, 2);
    wires.data[wires.size - SPLUG_SCALAR_BYTES] ^= 2;
    faulty()->before_msm = NULL;
}

static void a_witness_that_changes_blames_neither(void **state)
{
    (void)state;
    circuit_files c = fixture("range_check");
    const blob file = optimized_fixture("range_check");
    snarkplug_engine *engine = watched_engine((snarkplug_options){.plugin = "cuda"});
    snarkplug_key *key = load_beside(engine, c.zkey, file, 0);
    c.wtns = changing = unsatisfying(c.wtns);
    faulty()->before_msm = mend_witness;
    assert_ok(try_prove(key, &c));
    assert_one_warning("changed during its proof");
    assert_true(is_optimized(key) && health_of(engine).devices_lost == 0);
}

static void a_file_that_is_cut_in_use_is_dropped(void **state)
{
    (void)state;
    const circuit_files c = fixture("range_check");
    const blob file = optimized_fixture("range_check");
    snarkplug_engine *engine = watched_engine((snarkplug_options){0});
    snarkplug_key *key = load_beside(engine, c.zkey, file, 0);
    assert_ok(try_prove(key, &c));
    assert_int_equal(truncate(scratch_path("my.zkey.opt"), 0), 0);
    assert_ok(try_prove(key, &c));
    assert_one_warning("my.zkey.opt: the file was changed");
    assert_true(!is_optimized(key) && health_of(engine).retries == 0);
}

static blob replacement;
static int replacing_run;

/* In place, and with a time that no coarse clock can take for the earlier one. */
static void replace_file(void)
{
    if (faulty()->devices[0].msm_calls != replacing_run)
        return;
    blob_write(replacement, scratch_path("my.zkey.opt"));
    assert_int_equal(utime(scratch_path("my.zkey.opt"), &(struct utimbuf){1, 1}), 0);
}

/* The runs are those with the file, with the plain key, and with the file again. */
static void a_file_that_changes_during_a_repeat_blames_no_device(void **state)
{
    (void)state;
    const circuit_files c = fixture("range_check");
    const blob sound = optimized_fixture("range_check");
    const struct {
        int run;
        size_t bytes;
    } cases[] = {{2, sound.size}, {3, sound.size}, {2, 0}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        const blob damaged = wrong_file(&c, OTHER_POINT);
        snarkplug_engine *engine = watched_engine((snarkplug_options){.plugin = "cuda"});
        snarkplug_key *key = load_beside(engine, c.zkey, damaged, 0);
        replacement = blob_of(sound.data, cases[i].bytes);
        replacing_run = cases[i].run;
        faulty()->before_msm = replace_file;
        assert_ok(try_prove(key, &c));
        assert_one_warning("my.zkey.opt: the file was changed");
        assert_true(!is_optimized(key) && health_of(engine).devices_lost == 0);
    }
}

typedef struct caller {
    snarkplug_key *key;
    const circuit_files *files;
    pthread_t thread;
    int proofs;
} caller;

static void *prove_several(void *argument)
{
    caller *c = argument;
    for (int i = 0; i < PROOFS_EACH; i++)
        c->proofs += try_prove(c->key, c->files) == SNARKPLUG_OK;
    return NULL;
}

static void many_callers_drop_it_together(void **state)
{
    (void)state;
    const circuit_files c = fixture("range_check");
    const blob file = wrong_file(&c, OTHER_POINT);
    snarkplug_engine *engine = watched_engine((snarkplug_options){.devices = "0,1"});
    snarkplug_key *key = load_beside(engine, c.zkey, file, SNARKPLUG_KEY_OFTEN);
    caller callers[THREADS];
    for (caller *each = callers; each < callers + THREADS; each++) {
        *each = (caller){.key = key, .files = &c};
        assert_int_equal(pthread_create(&each->thread, NULL, prove_several, each), 0);
    }
    for (caller *each = callers; each < callers + THREADS; each++)
        pthread_join(each->thread, NULL);
    for (caller *each = callers; each < callers + THREADS; each++)
        assert_int_equal(each->proofs, PROOFS_EACH);
    assert_one_warning("invalid proof");
    assert_int_equal(health_of(engine).devices_lost, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        HOST_TEST(another_circuit_is_refused),
        HOST_TEST(version_1_keeps_opening),
        HOST_TEST(a_file_that_does_not_fit_is_left_out),
        HOST_TEST(the_file_is_used_unless_turned_off),
        HOST_TEST(a_buffer_is_copied),
        HOST_TEST(the_cache_follows_the_file),
        HOST_TEST(a_wrong_file_is_dropped_once),
        HOST_TEST(bad_witnesses_leave_the_file_in_use),
        HOST_TEST(a_faulty_device_is_not_taken_for_a_wrong_file),
        HOST_TEST(a_witness_that_changes_blames_neither),
        HOST_TEST(a_file_that_is_cut_in_use_is_dropped),
        HOST_TEST(a_file_that_changes_during_a_repeat_blames_no_device),
        HOST_TEST(many_callers_drop_it_together),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
