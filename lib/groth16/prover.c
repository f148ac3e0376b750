/* snarkplug_prove. The algorithm is groth16_prove, in groth16.c. This file opens the witness for
 * it, and decides what follows each way in which it can fail:
 *
 *     a device runs out of memory    once more, with that device to itself
 *     the proof fails its checks     again on a copy, to tell a bad witness from a faulty device
 *     a device is lost or faulty     on another device, or else on the CPU */
#include "lib/groth16/prover.h"

#include "lib/base/sized.h"
#include "lib/groth16/groth16.h"
#include "lib/groth16/proof.h"
#include "lib/groth16/sharded.h"
#include "support/clock.h"

#include <stdlib.h>

/* A prover, and what it borrows for the length of one call. */
typedef struct prove_call {
    prover prover;
    input_file witness_file;
    input_file witness_copy; /* Of the wires, once a proof has failed its checks. */
    bool compact_json;
    uint64_t begun;
} prove_call;

/* Checks the arguments and opens the witness. call_end is safe after a failure. */
static snarkplug_status call_begin(prove_call *call, snarkplug_key *key,
                                   const snarkplug_prove_args *given, snarkplug_error *error)
{
    call->begun = clock_nanoseconds();
    TRY(key_check(key, error));
    snarkplug_prove_args args;
    TRY(sized_read(&args, sizeof args, given, "args", error));
    const uint64_t known = SNARKPLUG_PROVE_BARE_WITNESS | SNARKPLUG_PROVE_COMPACT_JSON;
    if (args.flags & ~known || args.verify > SNARKPLUG_VERIFY_OFF || args.reserved)
        return FAIL(error, SNARKPLUG_UNSUPPORTED, "args: unknown flag or value");
    TRY(key_check_file(key, error));

    prover *p = &call->prover;
    p->key = key;
    p->file = &call->witness_file;
    p->progress = (progress_hook){args.progress, args.progress_user};
    p->verify = args.verify ? args.verify == SNARKPLUG_VERIFY_ON : key->engine->settings.verify;
    call->compact_json = args.flags & SNARKPLUG_PROVE_COMPACT_JSON;

    if (args.flags & SNARKPLUG_PROVE_BARE_WITNESS) {
        TRY(input_open(&call->witness_file, &args.witness, "the witness", CONTAINER_MAX_BYTES,
                       error));
        TRY(wtns_read_bare(&p->witness, p->file, key->zkey.curve, error));
    } else {
        TRY(container_open(&call->witness_file, &args.witness, "the witness", error));
        TRY(wtns_read(&p->witness, p->file, error));
    }
    TRY(wtns_check_fits(&p->witness, &key->zkey, error));
    TRY(proof_create(&p->proof, &key->zkey, &p->witness, error));
    proof_times(p->proof)->witness_ns = clock_nanoseconds() - call->begun;
    return SNARKPLUG_OK;
}

/* Wipes the secrets. If `status` is a success, it also writes the JSON and hands the proof to
 * `*proof`, unless that is NULL. */
static snarkplug_status call_end(prove_call *call, snarkplug_status status, snarkplug_proof **proof,
                                 snarkplug_error *error)
{
    prover *p = &call->prover;
    input_close(&call->witness_file);
    input_close(&call->witness_copy);
    explicit_bzero(&p->secrets, sizeof p->secrets);
    explicit_bzero(&p->sums, sizeof p->sums);
    explicit_bzero(p->shards, p->shard_count * sizeof *p->shards);

    if (proof && status == SNARKPLUG_OK)
        status = proof_encode(p->proof, &p->points, call->compact_json, error);
    if (proof)
        *proof = status == SNARKPLUG_OK ? p->proof : NULL;
    if (!proof || !*proof) {
        snarkplug_proof_free(p->proof);
        return status;
    }
    snarkplug_times *t = proof_times(*proof);
    t->total_ns = clock_nanoseconds() - call->begun;
    t->prove_ns = t->total_ns - t->queue_ns - t->witness_ns - t->verify_ns;
    return SNARKPLUG_OK;
}

/* groth16_prove, where each device that runs out of memory gets one more try, with no other proof
 * beside this one. */
static snarkplug_status prove_within_memory(prover *p, snarkplug_error *error)
{
    for (uint32_t i = 0; i < p->shard_count; i++)
        p->shards[i].alone = false;
    for (;;) {
        const snarkplug_status status = groth16_prove(p, error);
        bool again = false;
        for (uint32_t i = 0; status == SNARKPLUG_OUT_OF_MEMORY && i < p->shard_count; i++) {
            shard_work *w = &p->shards[i];
            if (w->status != SNARKPLUG_OUT_OF_MEMORY)
                continue;
            if (w->alone) {
                shard_explain_shortage(w->shard, error);
                return status;
            }
            again = w->alone = true;
        }
        if (!again)
            return status;
    }
}

/* Computes the sums again, and says whether any shard's differ from those of the run before. Where
 * both runs had the same wires, that shard's device is faulty: SNARKPLUG_DEVICE_LOST.
 * `same_witness` says that they had; without it, the wires that a lane still held may show it. */
static snarkplug_status repeat_sums(prover *p, bool same_witness, bool *differ,
                                    snarkplug_error *error)
{
    const size_t bytes = p->shard_count * sizeof(proof_sums);
    proof_sums *earlier = malloc(bytes);
    if (!earlier)
        return FAIL_MEMORY(error);
    for (uint32_t i = 0; i < p->shard_count; i++) {
        earlier[i] = p->shards[i].sums;
        p->shards[i].earlier_serial = same_witness ? 0 : p->shards[i].serial;
    }

    p->sums_only = true;
    const snarkplug_status repeated = prove_within_memory(p, error);
    p->sums_only = false;
    snarkplug_status status = repeated;
    *differ = false;
    for (uint32_t i = 0; repeated == SNARKPLUG_OK && i < p->shard_count; i++) {
        const shard_work *w = &p->shards[i];
        if (memcmp(&w->sums, &earlier[i], sizeof *earlier) == 0)
            continue;
        *differ = true;
        if (!same_witness && !w->same_witness)
            continue;
        device *d = w->shard->device;
        status = FAIL(error, SNARKPLUG_DEVICE_LOST,
                      "%s: device %u is faulty: it gave two different results for one witness",
                      d->table->name, d->index);
        device_condemn(d, error->text);
    }
    explicit_bzero(earlier, bytes);
    free(earlier);
    return status;
}

/* From here on the call reads wires of its own. A caller's buffer can change at any time, and so
 * can a file that another process has mapped, with no trace in its time of writing. */
static snarkplug_status copy_witness(prove_call *call, snarkplug_error *error)
{
    wtns *witness = &call->prover.witness;
    call->witness_copy = (input_file){.data = witness->values,
                                      .size = witness->count * SPLUG_SCALAR_BYTES,
                                      .kind = INPUT_BORROWED,
                                      .name = strdup(witness->name)};
    TRY(call->witness_copy.name ? input_keep(&call->witness_copy, error) : FAIL_MEMORY(error));
    witness->values = call->witness_copy.data;
    return SNARKPLUG_OK;
}

/* The proof has failed its checks, as `error` says. The sums are a function of the key and the
 * witness. So if the same devices give the same sums again, the inputs are at fault and the failure
 * stands. Other sums blame a device only if the wires were the same. Where that is not known, the
 * copy is proved a second time, and if these two runs agree, they make the proof. */
static snarkplug_status repeat_and_blame(prove_call *call, snarkplug_error *error)
{
    prover *p = &call->prover;
    snarkplug_engine *engine = p->key->engine;
    engine->retries++;
    engine_log(engine, SNARKPLUG_LOG_INFO, "%s: the proof failed its checks, and is repeated",
               p->witness.name);
    const snarkplug_error first_failure = *error;
    const bool owned =
        call->witness_file.kind == INPUT_COPIED || call->witness_copy.kind == INPUT_COPIED;
    if (!owned)
        TRY(copy_witness(call, error));
    bool differ = false;
    TRY(repeat_sums(p, owned, &differ, error));
    if (!differ)
        return FAIL(error, SNARKPLUG_UNSATISFIED, "%s", first_failure.text);
    TRY(repeat_sums(p, true, &differ, error));
    engine_log(engine, SNARKPLUG_LOG_WARNING,
               "%s changed during its proof, or else a device erred once", p->witness.name);
    return groth16_finish(p, error);
}

/* Each further round follows the loss of a device or the one fallback, so the loop ends. */
static snarkplug_status prove_with_recovery(prove_call *call, snarkplug_error *error)
{
    prover *p = &call->prover;
    for (;;) {
        resident_key *resident = p->key->resident;
        explicit_bzero(p->shards, p->shard_count * sizeof *p->shards);
        const key_shard *chosen = resident_key_choose(resident, &p->shard_count);
        for (uint32_t i = 0; i < p->shard_count; i++)
            p->shards[i].shard = &chosen[i];
        p->workers = resident->workers;

        snarkplug_status status = prove_within_memory(p, error);
        if (status == SNARKPLUG_UNSATISFIED)
            status = repeat_and_blame(call, error);
        if (status != SNARKPLUG_DEVICE_LOST && status != SNARKPLUG_COMPILE_FAILED)
            return status;
        if (status == SNARKPLUG_COMPILE_FAILED || !resident_key_usable(resident))
            TRY(key_fall_back(p->key, resident, status, error));
    }
}

snarkplug_status prove_profiled(snarkplug_key *key, const snarkplug_prove_args *args,
                                stage_profile *profile, snarkplug_proof **proof,
                                snarkplug_error *error)
{
    if (!proof)
        return FAIL(error, SNARKPLUG_BAD_ARGUMENT, "proof is NULL");
    if (profile)
        profile->count = 0;
    prove_call call = {.prover.profile = profile};
    snarkplug_status status = call_begin(&call, key, args, error);
    if (status == SNARKPLUG_OK && key->plan.count != 1)
        status =
            FAIL(error, SNARKPLUG_BAD_ARGUMENT, "one shard of a key cannot make a whole proof");
    if (status == SNARKPLUG_OK)
        status = prove_with_recovery(&call, error);
    status = call_end(&call, status, proof, error);

    if (status == SNARKPLUG_OK)
        key->engine->proofs++;
    else if (key)
        engine_count_failure(key->engine, status);
    return status;
}

snarkplug_status snarkplug_prove(snarkplug_key *key, const snarkplug_prove_args *args,
                                 snarkplug_proof **proof, snarkplug_error *error)
{
    ENSURE_ERROR(error);
    return prove_profiled(key, args, NULL, proof, error);
}

/* ---- One proof by several processes ------------------------------------------------------ */

snarkplug_status prove_shard(snarkplug_key *key, const snarkplug_prove_args *args, proof_sums *sums,
                             snarkplug_error *error)
{
    prove_call call = {.prover.sums_only = true};
    snarkplug_status status = call_begin(&call, key, args, error);
    if (status == SNARKPLUG_OK)
        status = prove_with_recovery(&call, error);
    *sums = call.prover.sums;
    return call_end(&call, status, NULL, error);
}

void sums_add(const snarkplug_key *key, proof_sums *total, const proof_sums *part)
{
    sums_accumulate(key->zkey.curve, total, part);
}

snarkplug_status prove_from_sums(snarkplug_key *key, const snarkplug_prove_args *args,
                                 const proof_sums *sums, snarkplug_proof **proof,
                                 snarkplug_error *error)
{
    prove_call call = {.prover.sums = *sums};
    snarkplug_status status = call_begin(&call, key, args, error);
    if (status == SNARKPLUG_OK)
        status = groth16_finish(&call.prover, error);
    return call_end(&call, status, proof, error);
}
