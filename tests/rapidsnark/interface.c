/* rapidsnark's codes and buffer rules, through the public headers alone. */
#include "tests/rapidsnark/files.h"

#include <prover.h>
#include <snarkplug_rapidsnark.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>
#include <verifier.h>

enum { ROOM = 2048, UNTOUCHED = '#' };

typedef enum { BY_OBJECT, BY_FILE_OBJECT, BY_BUFFER, BY_PATH, WAYS } way;

typedef struct reply {
    char proof[ROOM];
    char publics[ROOM];
    char error[256];
    PROVER_SIZE proof_size;
    PROVER_SIZE public_size;
} reply;

static reply blank_reply(PROVER_SIZE proof_size, PROVER_SIZE public_size)
{
    reply r;
    memset(&r, UNTOUCHED, sizeof r);
    r.proof_size = proof_size;
    r.public_size = public_size;
    return r;
}

#define REPLY(r) (r)->proof, &(r)->proof_size, (r)->publics, &(r)->public_size, ERROR(r)
#define ERROR(r) (r)->error, sizeof(r)->error

static int prove(way how, const circuit *c, const content *witness, reply *r)
{
    if (how == BY_BUFFER)
        return groth16_prover(c->zkey.data, c->zkey.size, witness->data, witness->size, REPLY(r));
    if (how == BY_PATH)
        return groth16_prover_zkey_file(c->zkey_path, witness->data, witness->size, REPLY(r));
    void *prover = NULL;
    int code = how == BY_OBJECT
                   ? groth16_prover_create(&prover, c->zkey.data, c->zkey.size, ERROR(r))
                   : groth16_prover_create_zkey_file(&prover, c->zkey_path, ERROR(r));
    if (code == PROVER_OK)
        code = groth16_prover_prove(prover, witness->data, witness->size, REPLY(r));
    groth16_prover_destroy(prover);
    return code;
}

static void expect_valid(const circuit *c, reply *r)
{
    assert_int_equal(strlen(r->proof), r->proof_size);
    assert_int_equal(strlen(r->publics), r->public_size);
    assert_null(strpbrk(r->proof, " \n"));
    assert_int_equal(groth16_verify(r->proof, r->publics, c->verification_key.data, ERROR(r)),
                     VERIFIER_VALID_PROOF);
}

static void the_announced_sizes_serve_every_way_to_prove(void **state)
{
    (void)state;
    const char *names[WAYS] = {"range_check", "no_public", "range_check_bls12381", "all_public"};
    for (way how = 0; how < WAYS; how++) {
        circuit c = circuit_read(names[how]);
        reply r = blank_reply(0, 0);
        PROVER_SIZE from_file = 0;
        groth16_proof_size(&r.proof_size);
        assert_int_equal(
            groth16_public_size_for_zkey_buf(c.zkey.data, c.zkey.size, &r.public_size, ERROR(&r)),
            PROVER_OK);
        assert_int_equal(groth16_public_size_for_zkey_file(c.zkey_path, &from_file, ERROR(&r)),
                         PROVER_OK);
        assert_int_equal(from_file, r.public_size);
        assert_int_equal(prove(how, &c, &c.witness, &r), PROVER_OK);
        expect_valid(&c, &r);
        size_t quotes = 0;
        for (const char *at = r.publics; *at; at++)
            quotes += *at == '"';
        assert_int_equal(from_file, 82 * (quotes / 2) + 4);
        circuit_free(&c);
    }
}

static void a_short_buffer_is_untouched_and_its_answer_suffices(void **state)
{
    (void)state;
    for (way how = 0; how < WAYS; how++) {
        circuit c = circuit_read(how == BY_PATH ? "range_check_bls12381" : "all_public");
        reply r = how % 2 ? blank_reply(100, ROOM) : blank_reply(ROOM, 1);
        const reply before = r;
        assert_int_equal(prove(how, &c, &c.witness, &r), PROVER_ERROR_SHORT_BUFFER);
        assert_memory_equal(r.proof, before.proof, ROOM);
        assert_memory_equal(r.publics, before.publics, ROOM);
        const reply needed = r;
        assert_int_equal(prove(how, &c, &c.witness, &r), PROVER_OK);
        expect_valid(&c, &r);
        assert_int_equal(r.public_size + 1, needed.public_size);
        /* Eight coordinates of the most digits, and what stands around them. */
        size_t digits = 0;
        for (const char *at = r.proof; (at = strchr(at, '"')); at++)
            digits += strspn(at + 1, "0123456789") > 1 ? strspn(at + 1, "0123456789") : 0;
        assert_true(r.proof_size - digits + (how == BY_PATH ? 920 : 616) < needed.proof_size);
        circuit_free(&c);
    }
}

static void bad_input_has_its_code_and_a_message(void **state)
{
    (void)state;
    circuit c = circuit_read("all_public");
    circuit other = circuit_read("range_check");
    circuit broken = {"absent.zkey", c.witness, c.witness, c.witness};
    for (way how = 0; how < WAYS; how++) {
        reply r = blank_reply(ROOM, ROOM);
        assert_int_equal(prove(how, &c, &other.witness, &r), PROVER_INVALID_WITNESS_LENGTH);
        assert_int_equal(prove(how, &c, &c.zkey, &r), PROVER_ERROR);
        assert_int_equal(prove(how, &c, &(content){c.witness.data, 0}, &r), PROVER_ERROR);
        assert_int_equal(prove(how, &broken, &c.witness, &r), PROVER_ERROR);
        assert_non_null(strstr(r.error, how % 2 ? "absent.zkey" : "zkey"));
        c.witness.data[c.witness.size - 32] ^= 1;
        assert_int_equal(prove(how, &c, &c.witness, &r), PROVER_ERROR);
        assert_non_null(strstr(r.error, "satisfy"));
        c.witness.data[c.witness.size - 32] ^= 1;
        assert_int_equal(r.proof[0], UNTOUCHED);
        assert_int_equal(r.proof_size, ROOM);
    }
    circuit_free(&c);
    circuit_free(&other);
}

static void null_arguments_are_errors(void **state)
{
    (void)state;
    circuit c = circuit_read("all_public");
    reply r = blank_reply(ROOM, ROOM);
    void *prover = NULL;
    assert_int_equal(groth16_prover_create(NULL, c.zkey.data, c.zkey.size, NULL, 9), PROVER_ERROR);
    assert_int_equal(groth16_prover_create(&prover, NULL, 9, r.error, 0), PROVER_ERROR);
    assert_int_equal(r.error[0], UNTOUCHED);
    assert_int_equal(groth16_prover_create_zkey_file(&prover, NULL, r.error, 5), PROVER_ERROR);
    assert_memory_equal(r.error, "Null\0#", 6);
    assert_int_equal(groth16_prover(NULL, 9, c.witness.data, 9, REPLY(&r)), PROVER_ERROR);
    assert_int_equal(groth16_prover_zkey_file(NULL, c.witness.data, 9, REPLY(&r)), PROVER_ERROR);
    assert_int_equal(groth16_public_size_for_zkey_file(c.zkey_path, NULL, ERROR(&r)), PROVER_ERROR);

    assert_int_equal(groth16_prover_create_zkey_file(&prover, c.zkey_path, NULL, 0), PROVER_OK);
    for (size_t missing = 0; missing < 6; missing++) {
        void *a[] = {prover, c.witness.data, r.proof, &r.proof_size, r.publics, &r.public_size};
        a[missing] = NULL;
        assert_int_equal(
            groth16_prover_prove(a[0], a[1], c.witness.size, a[2], a[3], a[4], a[5], ERROR(&r)),
            PROVER_ERROR);
        assert_non_null(strstr(r.error, "Null"));
    }
    groth16_prover_destroy(prover);
    circuit_free(&c);
}

static void verifying_tells_invalid_from_malformed(void **state)
{
    (void)state;
    circuit c = circuit_read("all_public");
    const char *key = c.verification_key.data;
    reply r = blank_reply(ROOM, ROOM);
    assert_int_equal(prove(BY_PATH, &c, &c.witness, &r), PROVER_OK);
    r.publics[2] = r.publics[2] == '1' ? '2' : '1';
    assert_int_equal(groth16_verify(r.proof, r.publics, key, ERROR(&r)), VERIFIER_INVALID_PROOF);
    assert_int_equal(groth16_verify(NULL, r.publics, key, NULL, 0), VERIFIER_ERROR);
    assert_int_equal(groth16_verify("", r.publics, key, ERROR(&r)), VERIFIER_ERROR);
    assert_non_null(strstr(r.error, "proof"));
    circuit_free(&c);
}

static snarkplug_health health(void)
{
    snarkplug_health h = {.size = sizeof h};
    assert_int_equal(snarkplug_rapidsnark_health(&h, NULL), SNARKPLUG_OK);
    return h;
}

static void health_shows_the_cache_and_a_child_has_its_own(void **state)
{
    (void)state;
    circuit c = circuit_read("no_public");
    assert_int_equal(snarkplug_rapidsnark_trim(NULL), SNARKPLUG_OK);
    const snarkplug_health before = health();
    assert_int_equal(before.keys + before.key_cache_bytes, 0);
    for (int i = 0; i < 3; i++) {
        reply r = blank_reply(ROOM, ROOM);
        assert_int_equal(prove(BY_BUFFER, &c, &c.witness, &r), PROVER_OK);
    }
    const snarkplug_health after = health();
    assert_string_equal(after.plugin, "reference");
    assert_int_equal(after.key_cache_misses - before.key_cache_misses, 1);
    assert_int_equal(after.key_cache_hits - before.key_cache_hits, 2);
    assert_int_equal(after.key_cache_bytes, c.zkey.size);

    const pid_t child = fork();
    if (child == 0) {
        reply r = blank_reply(ROOM, ROOM);
        _exit(prove(BY_BUFFER, &c, &c.witness, &r) != PROVER_OK || health().proofs != 1);
    }
    int status = -1;
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_int_equal(status, 0);
    circuit_free(&c);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_announced_sizes_serve_every_way_to_prove),
        cmocka_unit_test(a_short_buffer_is_untouched_and_its_answer_suffices),
        cmocka_unit_test(bad_input_has_its_code_and_a_message),
        cmocka_unit_test(null_arguments_are_errors),
        cmocka_unit_test(verifying_tells_invalid_from_malformed),
        cmocka_unit_test(health_shows_the_cache_and_a_child_has_its_own),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
