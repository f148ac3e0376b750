#include "tests/faults/scenarios.h"

#include "lib/base/error.h"

#include <fcntl.h>
#include <snarkplug_ceremony.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#define CEREMONY "tests/fixtures/ptau/bn254_3_fresh"
#define POWERS "tests/fixtures/ptau/bn254_4.prepared.ptau"
#define CUBIC "tests/fixtures/formats/"

#define FILE_OF(name, file) "tests/fixtures/groth16/" #name "/" file
#define CIRCUIT(name)                                                                              \
    const circuit_files name = {FILE_OF(name, "circuit.zkey"), FILE_OF(name, "witness.wtns"),      \
                                FILE_OF(name, "verification_key.json"),                            \
                                FILE_OF(name, "public.json")}

CIRCUIT(no_public);
CIRCUIT(all_public);
CIRCUIT(range_check);
CIRCUIT(range_check_bls12381);

#define OPTIMIZED "tests/fixtures/optimized/tiny_v1"

static const circuit_files optimized = {OPTIMIZED ".zkey", OPTIMIZED ".wtns",
                                        OPTIMIZED ".vkey.json", OPTIMIZED ".public.json"};

static snarkplug_status load(session *s, snarkplug_error *error)
{
    const snarkplug_key_args args = {.size = sizeof args,
                                     .zkey.path = s->scenario->circuit->key,
                                     .flags = s->scenario->key_flags};
    return snarkplug_key_load(s->engine, &args, &s->key, error);
}

static snarkplug_status prove(session *s, snarkplug_error *error)
{
    const snarkplug_prove_args args = {.size = sizeof args,
                                       .witness.path = s->scenario->circuit->witness};
    TRY(snarkplug_prove(s->key, &args, &s->proofs[s->proof_count], error));
    s->proof_count++;
    return SNARKPLUG_OK;
}

static snarkplug_status trim(session *s, snarkplug_error *error)
{
    return snarkplug_engine_trim(s->engine, error);
}

static snarkplug_status prepare(session *s, snarkplug_error *error)
{
    const snarkplug_ptau_args args = {
        .size = sizeof args, .input.path = CEREMONY ".ptau", .output = s->output};
    TRY(snarkplug_ptau_prepare(s->engine, &args, error));
    s->expected = CEREMONY ".prepared.ptau";
    return SNARKPLUG_OK;
}

static snarkplug_status set_up(session *s, snarkplug_error *error)
{
    const snarkplug_setup_args args = {.size = sizeof args,
                                       .r1cs.path = CUBIC "cubic.r1cs",
                                       .ptau.path = POWERS,
                                       .output = s->output};
    TRY(snarkplug_groth16_setup(s->engine, &args, NULL, error));
    s->expected = CUBIC "initial.zkey";
    return SNARKPLUG_OK;
}

static snarkplug_status add_beacon(session *s, snarkplug_error *error)
{
    const snarkplug_contribute_args args = {.size = sizeof args,
                                            .input.path = CUBIC "initial.zkey",
                                            .output = s->output,
                                            .name = "beacon",
                                            .beacon = "\x01\x23\x45\x67\x89\xab\xcd\xef",
                                            .beacon_bytes = 8,
                                            .beacon_exponent = 10};
    TRY(snarkplug_zkey_contribute(s->engine, &args, NULL, error));
    s->expected = CUBIC "beacon.zkey";
    return SNARKPLUG_OK;
}

static snarkplug_status verify_powers(session *s, snarkplug_error *error)
{
    const snarkplug_ptau_verify_args args = {.size = sizeof args, .ptau.path = POWERS};
    return snarkplug_ptau_verify(s->engine, &args, NULL, error);
}

static snarkplug_status optimize(session *s, snarkplug_error *error)
{
    const snarkplug_optimize_args args = {.size = sizeof args,
                                          .zkey.path = OPTIMIZED ".zkey",
                                          .r1cs.path = OPTIMIZED ".r1cs",
                                          .output = s->output};
    TRY(snarkplug_zkey_optimize(s->engine, &args, error));
    s->expected = OPTIMIZED ".zkey.opt";
    return SNARKPLUG_OK;
}

/* The first proof is then repeated with the plain key, also in its second try, and the next proof
 * gives the plain bases their tables. */
static snarkplug_status load_with_wrong_file(session *s, snarkplug_error *error)
{
    enum { FIRST_POINT = 64, POINT_BYTES = 64 };
    uint8_t bytes[1024];
    const int fd = open(OPTIMIZED ".zkey.opt", O_RDONLY | O_CLOEXEC);
    const ssize_t size = read(fd, bytes, sizeof bytes);
    close(fd);
    memset(bytes + FIRST_POINT + POINT_BYTES, 0, POINT_BYTES);
    const snarkplug_key_args args = {.size = sizeof args,
                                     .zkey.path = OPTIMIZED ".zkey",
                                     .flags = SNARKPLUG_KEY_OFTEN,
                                     .optimized = {.data = bytes, .bytes = (uint64_t)size}};
    s->due_retries = 2;
    return snarkplug_key_load(s->engine, &args, &s->key, error);
}

const scenario *scenario_named(const char *name)
{
    static const scenario scenarios[] = {
        {"once", &no_public, NULL, NULL, 0, {load, prove}},
        {"often", &no_public, NULL, NULL, SNARKPLUG_KEY_OFTEN, {load, prove, trim, prove}},
        {"split", &no_public, "0,1", NULL, SNARKPLUG_KEY_SPLIT, {load, prove}},
        {"tight", &range_check, NULL, "384K", 0, {load, prove}},
        {"optimized", &optimized, NULL, NULL, 0, {load, prove}},
        {"dropped", &optimized, NULL, NULL, 0, {load_with_wrong_file, prove, prove}},
        {"optimize", NULL, NULL, NULL, 0, {optimize}},
        {"prepare", NULL, NULL, NULL, 0, {prepare}},
        {"setup", NULL, NULL, NULL, 0, {set_up, add_beacon, verify_powers}},
    };
    for (size_t i = 0; i < sizeof scenarios / sizeof scenarios[0]; i++)
        if (strcmp(scenarios[i].name, name) == 0)
            return &scenarios[i];
    return NULL;
}

bool proof_is_valid(const circuit_files *circuit, const snarkplug_proof *proof)
{
    const snarkplug_verify_args args = {
        .size = sizeof args,
        .verification_key.path = circuit->verification_key,
        .publics.path = circuit->publics,
        .proof = {.data = proof->proof_json, .bytes = strlen(proof->proof_json)}};
    return snarkplug_verify(&args, NULL) == SNARKPLUG_OK;
}

static bool same_bytes(const char *path, const char *other_path)
{
    FILE *one = fopen(path, "rb"), *other = fopen(other_path, "rb");
    bool same = one && other;
    for (int byte = 0; same && byte != EOF;) {
        byte = fgetc(one);
        same = byte == fgetc(other);
    }
    if (one)
        fclose(one);
    if (other)
        fclose(other);
    return same;
}

bool session_end(session *s)
{
    bool right = !s->expected || same_bytes(s->output, s->expected);
    right &= (unlink(s->output) == 0) == (s->expected != NULL);
    for (unsigned i = 0; i < s->proof_count; i++) {
        right &= proof_is_valid(s->scenario->circuit, s->proofs[i]);
        snarkplug_proof_free(s->proofs[i]);
    }
    return right;
}
