#include "lib/groth16/attempt.h"

#include "lib/base/sized.h"
#include "support/clock.h"

#include <stdlib.h>

/* What a snarkplug_proof's pointers lead into. */
typedef struct proof_block {
    snarkplug_proof head;
    uint8_t points[2 * MAX_G1_BYTES + MAX_G2_BYTES];
    uint8_t publics[];
} proof_block;

static snarkplug_status read_arguments(attempt *a, const snarkplug_prove_args *given,
                                       snarkplug_error *error)
{
    const uint64_t known = SNARKPLUG_PROVE_BARE_WITNESS | SNARKPLUG_PROVE_COMPACT_JSON;
    TRY(sized_read(&a->args, sizeof a->args, given, "args", error));
    if (a->args.flags & ~known || a->args.verify > SNARKPLUG_VERIFY_OFF || a->args.reserved)
        return FAIL(error, SNARKPLUG_UNSUPPORTED, "args: unknown flag or value");
    if (!a->args.verify && !a->key->engine->settings.verify)
        a->args.verify = SNARKPLUG_VERIFY_OFF;
    return SNARKPLUG_OK;
}

static snarkplug_status open_witness(attempt *a, snarkplug_error *error)
{
    const zkey *key = &a->key->zkey;
    TRY(container_open(&a->input, &a->args.witness, "the witness", error));
    TRY(a->args.flags & SNARKPLUG_PROVE_BARE_WITNESS
            ? wtns_read_bare(&a->witness, &a->input, key->curve, error)
            : wtns_read(&a->witness, &a->input, error));
    return wtns_check_fits(&a->witness, key, error);
}

/* The publics that are verified are then the very ones that are handed out. */
static snarkplug_status copy_publics(attempt *a, snarkplug_error *error)
{
    const zkey *key = &a->key->zkey;
    const size_t bytes = (size_t)key->publics * SPLUG_SCALAR_BYTES;
    proof_block *block = malloc(sizeof *block + bytes);
    if (!block)
        return FAIL_MEMORY(error);
    block->head = (snarkplug_proof){.size = sizeof block->head,
                                    .points = block->points,
                                    .publics = block->publics,
                                    .public_count = key->publics,
                                    .curve = key->curve->id,
                                    .coordinate_bytes = key->curve->fq.bytes};
    a->proof = &block->head;
    memcpy(block->publics, a->witness.values + SPLUG_SCALAR_BYTES, bytes);
    for (uint64_t i = 0; i < key->publics; i++)
        if (!field_in_range(&key->curve->fr, block->publics + i * SPLUG_SCALAR_BYTES))
            return wtns_refuse_wire(&a->witness, i + 1, error);
    return SNARKPLUG_OK;
}

snarkplug_status attempt_begin(attempt *a, snarkplug_key *key, const snarkplug_prove_args *args,
                               snarkplug_error *error)
{
    *a = (attempt){.key = key};
    TRY(key_check(key, error));
    TRY(read_arguments(a, args, error));
    TRY(key_check_file(key, error));
    TRY(open_witness(a, error));
    return copy_publics(a, error);
}

snarkplug_status attempt_check_files(const attempt *a, snarkplug_error *error)
{
    TRY(input_check_unchanged(&a->key->input, error));
    return input_check_unchanged(&a->input, error);
}

static snarkplug_status encode(attempt *a, const proof_points *points, snarkplug_error *error)
{
    const arith_curve *curve = a->key->zkey.curve;
    const arith_affine *in_order[] = {&points->a, &points->b, &points->c};
    uint8_t *bytes = ((proof_block *)a->proof)->points;
    for (size_t i = 0; i < 3; i++) {
        const arith_field *f = in_order[i] == &points->b ? &curve->fq2 : &curve->fq;
        field_to_plain(f, bytes, in_order[i]->x);
        field_to_plain(f, bytes + f->bytes, in_order[i]->y);
        bytes += 2 * f->bytes;
    }
    const bool compact = a->args.flags & SNARKPLUG_PROVE_COMPACT_JSON;
    a->proof->proof_json = json_write_proof(a->proof, compact);
    a->proof->public_json = json_write_publics(a->proof, compact);
    return a->proof->proof_json && a->proof->public_json ? SNARKPLUG_OK : FAIL_MEMORY(error);
}

static bool verifies(attempt *a, const proof_points *points)
{
    const uint64_t begun = clock_nanoseconds();
    const bool valid = verifier_accepts(&a->key->verifier, a->proof->publics, points);
    a->verify_ns += clock_nanoseconds() - begun;
    return valid;
}

snarkplug_status attempt_finish(attempt *a, const proof_sums *sums, snarkplug_error *error)
{
    const snarkplug_key *key = a->key;
    TRY(blinding_draw(&key->blinder, &a->secrets, error));
    proof_points points;
    if (!blind(&key->blinder, &a->secrets, sums, key->engine->pool, &points)) {
        TRY(zkey_check_queries(&key->zkey, error));
        return FAIL(error, SNARKPLUG_UNSATISFIED,
                    "%s is damaged or crafted: it gives a proof outside the curve's subgroup, "
                    "which could reveal part of %s",
                    key->zkey.name, a->witness.name);
    }
    if (a->args.verify != SNARKPLUG_VERIFY_OFF && !verifies(a, &points))
        return FAIL(error, SNARKPLUG_UNSATISFIED,
                    "%s does not satisfy the circuit of %s, or that key is damaged",
                    a->witness.name, key->zkey.name);
    return encode(a, &points, error);
}

snarkplug_status attempt_end(attempt *a, snarkplug_status status, snarkplug_proof **proof)
{
    if (proof)
        *proof = status == SNARKPLUG_OK ? a->proof : NULL;
    if (!proof || !*proof)
        snarkplug_proof_free(a->proof);
    input_close(&a->input);
    explicit_bzero(&a->secrets, sizeof a->secrets);
    return status;
}

void snarkplug_proof_free(snarkplug_proof *proof)
{
    if (!proof)
        return;
    free((void *)proof->proof_json);
    free((void *)proof->public_json);
    free(proof);
}
