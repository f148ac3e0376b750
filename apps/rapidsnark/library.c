/* rapidsnark's functions: their checks, codes and buffer rules. */
#include "apps/rapidsnark/service.h"
#include "lib/base/text.h"

#include <prover.h>
#include <string.h>
#include <verifier.h>

typedef unsigned long long size_type;

/* Room for the longest proof and its NUL. BN254's is rapidsnark's figure; BLS12-381's eight
 * coordinates have 38 more digits each, and its proof names the curve. */
enum { BN254_PROOF_ROOM = 810, BLS12_381_PROOF_ROOM = BN254_PROOF_ROOM + 8 * 38 + 20 };

/* rapidsnark's figures for one public signal and for the list around them. */
enum { PUBLIC_ROOM = 82, PUBLIC_LIST_ROOM = 4 };

/* The caller's side of a proof. */
typedef struct caller_buffers {
    const void *witness;
    size_type witness_size;
    char *proof;
    size_type *proof_size;
    char *publics;
    size_type *public_size;
} caller_buffers;

static int report(int code, const snarkplug_error *cause, char *error, size_type error_size)
{
    if (error && error_size > 0) {
        snarkplug_error fitted;
        memcpy(fitted.text, cause->text, strlen(cause->text) + 1);
        if (error_size >= MIN_SHORTENED_BYTES)
            text_shorten(fitted.text, error_size);
        const size_t length = strnlen(fitted.text, error_size - 1);
        memcpy(error, fitted.text, length);
        error[length] = '\0';
    }
    return code;
}

static int finish(snarkplug_status status, const snarkplug_error *cause, char *error,
                  size_type error_size)
{
    if (status == SNARKPLUG_OK)
        return PROVER_OK;
    return report(status == SNARKPLUG_WITNESS_LENGTH ? PROVER_INVALID_WITNESS_LENGTH : PROVER_ERROR,
                  cause, error, error_size);
}

#define REQUIRE(pointer, name, error)                                                              \
    TRY((pointer) ? SNARKPLUG_OK : FAIL(error, SNARKPLUG_BAD_ARGUMENT, "Null " name))

static snarkplug_status require_key(const snarkplug_source *zkey, snarkplug_error *error)
{
    REQUIRE(zkey->data || zkey->path, "zkey buffer or path", error);
    return SNARKPLUG_OK;
}

void groth16_proof_size(size_type *proof_size)
{
    if (proof_size)
        *proof_size = BLS12_381_PROOF_ROOM;
}

static snarkplug_status public_room(snarkplug_source zkey, size_type *size, snarkplug_error *error)
{
    snarkplug_key_info info = {.size = sizeof info};
    TRY(require_key(&zkey, error));
    REQUIRE(size, "public size", error);
    TRY(snarkplug_key_inspect(&zkey, &info, error));
    *size = PUBLIC_ROOM * info.publics + PUBLIC_LIST_ROOM;
    return SNARKPLUG_OK;
}

int groth16_public_size_for_zkey_buf(const void *zkey, size_type zkey_size, size_type *public_size,
                                     char *error, size_type error_size)
{
    snarkplug_error cause;
    const snarkplug_source source = {.data = zkey, .bytes = zkey_size};
    return finish(public_room(source, public_size, &cause), &cause, error, error_size);
}

int groth16_public_size_for_zkey_file(const char *zkey_path, size_type *public_size, char *error,
                                      size_type error_size)
{
    snarkplug_error cause;
    const snarkplug_source source = {.path = zkey_path};
    return finish(public_room(source, public_size, &cause), &cause, error, error_size);
}

static snarkplug_status create(void **prover, snarkplug_source zkey, snarkplug_error *error)
{
    const snarkplug_key_args args = {
        .size = sizeof args, .zkey = zkey, .flags = SNARKPLUG_KEY_OFTEN};
    service s;
    snarkplug_key *key = NULL;
    REQUIRE(prover, "prover object", error);
    TRY(require_key(&zkey, error));
    TRY(service_get(&s, error));
    snarkplug_status status = snarkplug_key_load(s.engine, &args, &key, error);
    if (status == SNARKPLUG_OUT_OF_MEMORY && snarkplug_cache_trim(s.cache) > 0)
        status = snarkplug_key_load(s.engine, &args, &key, error);
    if (status == SNARKPLUG_OK)
        *prover = key;
    return status;
}

int groth16_prover_create(void **prover, const void *zkey, size_type zkey_size, char *error,
                          size_type error_size)
{
    snarkplug_error cause;
    const snarkplug_source source = {.data = zkey, .bytes = zkey_size};
    return finish(create(prover, source, &cause), &cause, error, error_size);
}

int groth16_prover_create_zkey_file(void **prover, const char *zkey_path, char *error,
                                    size_type error_size)
{
    snarkplug_error cause;
    const snarkplug_source source = {.path = zkey_path};
    return finish(create(prover, source, &cause), &cause, error, error_size);
}

void groth16_prover_destroy(void *prover)
{
    snarkplug_key_free(prover);
}

/* Proves with the key at `zkey` or, where that is NULL, with `held`. */
static snarkplug_status make_proof(snarkplug_key *held, const snarkplug_source *zkey,
                                   const caller_buffers *buffers, snarkplug_proof **proof,
                                   snarkplug_error *error)
{
    if (zkey)
        TRY(require_key(zkey, error));
    REQUIRE(zkey || held, "prover object", error);
    REQUIRE(buffers->witness, "witness buffer", error);
    REQUIRE(buffers->proof, "proof buffer", error);
    REQUIRE(buffers->proof_size, "proof size", error);
    REQUIRE(buffers->publics, "public buffer", error);
    REQUIRE(buffers->public_size, "public size", error);
    const snarkplug_prove_args args = {
        .size = sizeof args,
        .witness = {.data = buffers->witness, .bytes = buffers->witness_size},
        .flags = SNARKPLUG_PROVE_COMPACT_JSON};
    if (!zkey)
        return snarkplug_prove(held, &args, proof, error);
    service s;
    TRY(service_get(&s, error));
    return snarkplug_cache_prove(s.cache, zkey, &args, proof, error);
}

static int deliver(const snarkplug_proof *proof, const caller_buffers *buffers, char *error,
                   size_type error_size)
{
    const size_t proof_length = strlen(proof->proof_json);
    const size_t public_length = strlen(proof->public_json);
    if (proof_length < *buffers->proof_size && public_length < *buffers->public_size) {
        memcpy(buffers->proof, proof->proof_json, proof_length + 1);
        memcpy(buffers->publics, proof->public_json, public_length + 1);
        *buffers->proof_size = proof_length;
        *buffers->public_size = public_length;
        return PROVER_OK;
    }
    const unsigned room = proof->curve == SNARKPLUG_BN254 ? BN254_PROOF_ROOM : BLS12_381_PROOF_ROOM;
    snarkplug_error cause;
    error_set(&cause,
              "short buffer: the proof needs %u bytes and has %llu; the public signals need %zu "
              "and have %llu",
              room, *buffers->proof_size, public_length + 1, *buffers->public_size);
    *buffers->proof_size = room;
    *buffers->public_size = public_length + 1;
    return report(PROVER_ERROR_SHORT_BUFFER, &cause, error, error_size);
}

static int prove(snarkplug_key *held, const snarkplug_source *zkey, caller_buffers buffers,
                 char *error, size_type error_size)
{
    snarkplug_error cause;
    snarkplug_proof *proof = NULL;
    const snarkplug_status status = make_proof(held, zkey, &buffers, &proof, &cause);
    if (status != SNARKPLUG_OK)
        return finish(status, &cause, error, error_size);
    const int code = deliver(proof, &buffers, error, error_size);
    snarkplug_proof_free(proof);
    return code;
}

int groth16_prover_prove(void *prover, const void *wtns, size_type wtns_size, char *proof,
                         size_type *proof_size, char *publics, size_type *public_size, char *error,
                         size_type error_size)
{
    return prove(prover, NULL,
                 (caller_buffers){wtns, wtns_size, proof, proof_size, publics, public_size}, error,
                 error_size);
}

int groth16_prover(const void *zkey, size_type zkey_size, const void *wtns, size_type wtns_size,
                   char *proof, size_type *proof_size, char *publics, size_type *public_size,
                   char *error, size_type error_size)
{
    return prove(NULL, &(snarkplug_source){.data = zkey, .bytes = zkey_size},
                 (caller_buffers){wtns, wtns_size, proof, proof_size, publics, public_size}, error,
                 error_size);
}

int groth16_prover_zkey_file(const char *zkey_path, const void *wtns, size_type wtns_size,
                             char *proof, size_type *proof_size, char *publics,
                             size_type *public_size, char *error, size_type error_size)
{
    return prove(NULL, &(snarkplug_source){.path = zkey_path},
                 (caller_buffers){wtns, wtns_size, proof, proof_size, publics, public_size}, error,
                 error_size);
}

static snarkplug_source text_source(const char *text)
{
    return (snarkplug_source){.data = text, .bytes = strlen(text)};
}

static snarkplug_status verify(const char *proof, const char *publics, const char *key,
                               snarkplug_error *error)
{
    REQUIRE(proof, "proof", error);
    REQUIRE(publics, "public signals", error);
    REQUIRE(key, "verification key", error);
    const snarkplug_verify_args args = {.size = sizeof args,
                                        .verification_key = text_source(key),
                                        .publics = text_source(publics),
                                        .proof = text_source(proof)};
    return snarkplug_verify(&args, error);
}

int groth16_verify(const char *proof, const char *publics, const char *verification_key,
                   char *error, unsigned long error_size)
{
    snarkplug_error cause;
    const snarkplug_status status = verify(proof, publics, verification_key, &cause);
    if (status == SNARKPLUG_OK)
        return VERIFIER_VALID_PROOF;
    if (status == SNARKPLUG_INVALID_PROOF)
        return VERIFIER_INVALID_PROOF;
    return report(VERIFIER_ERROR, &cause, error, error_size);
}
