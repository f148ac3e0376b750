/* snarkplug_prove. The algorithm is groth16_prove, in groth16.c. This file opens the witness for
 * it, and decides what follows each way in which it can fail:
 *
 *     a device runs out of memory    once more, with that device to itself
 *     the proof fails its checks     again on a copy, to tell a bad witness from a faulty device
 *     ... and used a .zkey.opt       again with the plain key, to tell those from a wrong file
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
    bool wants_verify;
    bool plain_only;     /* Use no .zkey.opt. */
    bool used_optimized; /* In the latest round of prove_with_recovery. */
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
    call->wants_verify = p->verify;
    call->compact_json = args.flags & SNARKPLUG_PROVE_COMPACT_JSON;

    if (args.flags & SNARKPLUG_PROVE_BARE_WITNESS) {
        /* Bare values have no header, so only the key can say where a stream of them must end. */
        const bool piped =
            !args.witness.data && args.witness.path && !input_is_regular(args.witness.path);
        const uint64_t limit =
            piped ? (uint64_t)key->zkey.wires * SPLUG_SCALAR_BYTES : CONTAINER_MAX_BYTES;
        TRY(input_open(&call->witness_file, &args.witness, "the witness", limit, error));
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

/* A copy of the shards' work so far, for forget_run; or NULL. */
static shard_work *remember_run(const prover *p)
{
    shard_work *copy = malloc(p->shard_count * sizeof *copy);
    return copy ? memcpy(copy, p->shards, p->shard_count * sizeof *copy) : NULL;
}

static void forget_run(const prover *p, shard_work *run)
{
    explicit_bzero(run, p->shard_count * sizeof *run);
    free(run);
}

/* Has the next run look whether its lanes still hold the wires of the last, unless it is `known`
 * that both have the same. */
static void ask_same_witness(prover *p, bool known)
{
    for (uint32_t i = 0; i < p->shard_count; i++)
        p->shards[i].earlier_serial = known ? 0 : p->shards[i].serial;
}

static snarkplug_status compute_sums_only(prover *p, snarkplug_error *error)
{
    p->sums_only = true;
    const snarkplug_status status = prove_within_memory(p, error);
    p->sums_only = false;
    return status;
}

/* Says whether any shard's sums differ from those of an `earlier` run. Where that run's
 * `same_witness` is set, the shard's device is faulty: SNARKPLUG_DEVICE_LOST. */
static snarkplug_status compare_runs(const prover *p, const shard_work *earlier, bool *differ,
                                     snarkplug_error *error)
{
    snarkplug_status status = SNARKPLUG_OK;
    *differ = false;
    for (uint32_t i = 0; i < p->shard_count; i++) {
        const shard_work *w = &p->shards[i];
        if (memcmp(&w->sums, &earlier[i].sums, sizeof w->sums) == 0)
            continue;
        *differ = true;
        if (!earlier[i].same_witness)
            continue;
        device *d = w->shard->device;
        status = FAIL(error, SNARKPLUG_DEVICE_LOST,
                      "%s: device %u is faulty: it gave two different results for one witness",
                      d->table->name, d->index);
        device_condemn(d, error->text);
    }
    return status;
}

/* Notes in the `earlier` run what the latest one has found out about their wires. */
static void note_same_witness(const prover *p, shard_work *earlier, bool known)
{
    for (uint32_t i = 0; i < p->shard_count; i++)
        earlier[i].same_witness = known || p->shards[i].same_witness;
}

/* Computes the sums again, and compares them with those of the run before. `same_witness` says that
 * both runs had the same wires; without it, the wires that a lane still held may show it. */
static snarkplug_status repeat_sums(prover *p, bool same_witness, bool *differ,
                                    snarkplug_error *error)
{
    shard_work *earlier = remember_run(p);
    if (!earlier)
        return FAIL_MEMORY(error);
    ask_same_witness(p, same_witness);
    snarkplug_status status = compute_sums_only(p, error);
    note_same_witness(p, earlier, same_witness);
    if (status == SNARKPLUG_OK)
        status = compare_runs(p, earlier, differ, error);
    forget_run(p, earlier);
    return status;
}

/* From here on the call reads wires of its own. A caller's buffer can change at any time, and so
 * can a file that another process has mapped, with no trace in its time of writing. `*owned` says
 * that the wires were its own already. */
static snarkplug_status own_witness(prove_call *call, bool *owned, snarkplug_error *error)
{
    *owned = call->witness_file.kind == INPUT_COPIED || call->witness_copy.kind == INPUT_COPIED;
    if (*owned)
        return SNARKPLUG_OK;
    wtns *witness = &call->prover.witness;
    call->witness_copy = (input_file){.data = witness->values,
                                      .size = witness->count * SPLUG_SCALAR_BYTES,
                                      .kind = INPUT_BORROWED,
                                      .name = strdup(witness->name)};
    TRY(call->witness_copy.name ? input_keep(&call->witness_copy, error) : FAIL_MEMORY(error));
    witness->values = call->witness_copy.data;
    return SNARKPLUG_OK;
}

static void warn_of_change(const prover *p)
{
    engine_log(p->key->engine, SNARKPLUG_LOG_WARNING,
               "%s changed during its proof, or else a device erred once", p->witness.name);
}

/* The proof has failed its checks, as `error` says. The sums are a function of the key and the
 * witness. So if the same devices give the same sums again, the inputs are at fault and the failure
 * stands. Other sums blame a device only if the wires were the same. Where that is not known, the
 * copy is proved a second time, and if these two runs agree, they make the proof. */
static snarkplug_status repeat_and_blame(prove_call *call, snarkplug_error *error)
{
    prover *p = &call->prover;
    const snarkplug_error first_failure = *error;
    bool owned = false, differ = false;
    TRY(own_witness(call, &owned, error));
    TRY(repeat_sums(p, owned, &differ, error));
    if (!differ)
        return FAIL(error, SNARKPLUG_UNSATISFIED, "%s", first_failure.text);
    TRY(repeat_sums(p, true, &differ, error));
    warn_of_change(p);
    return groth16_finish(p, error);
}

static void use_shards(prover *p, const key_shard *first)
{
    for (uint32_t i = 0; i < p->shard_count; i++)
        p->shards[i].shard = &first[i];
}

/* The `first` run used a .zkey.opt and failed its checks, and the plain key has since made a valid
 * proof. The file is to blame only if it gives wrong sums again, on wires that are now known to be
 * good. Two runs with a damaged file need not agree, since the sum of points off the curve depends
 * on their order. So a device is judged only once the file has been cleared. A plugin may read the
 * file in place, so one that was written to meanwhile is not read again, and clears nothing. */
static snarkplug_status blame_file_or_device(prover *p, const shard_work *first,
                                             snarkplug_error *error)
{
    if (!key_keeps_optimized(p->key))
        return SNARKPLUG_OK;
    proof_sums right = p->sums;
    use_shards(p, first->shard);
    ask_same_witness(p, true);
    const snarkplug_status status = compute_sums_only(p, error);
    const bool file_is_wrong = memcmp(&p->sums, &right, sizeof right) != 0;
    explicit_bzero(&right, sizeof right);
    TRY(status);
    if (!key_keeps_optimized(p->key))
        return SNARKPLUG_OK;
    if (file_is_wrong) {
        key_drop_optimized(p->key, OPTIMIZED_FILE_WRONG);
        return SNARKPLUG_OK;
    }
    bool differ = false;
    TRY(compare_runs(p, first, &differ, error));
    warn_of_change(p);
    return SNARKPLUG_OK;
}

/* A proof with the .zkey.opt has failed its checks. The plain key, on the same devices, decides. */
static snarkplug_status repeat_with_plain_key(prove_call *call, resident_key *optimized,
                                              snarkplug_error *error)
{
    prover *p = &call->prover;
    bool owned = false;
    resident_key *plain = NULL;
    TRY(own_witness(call, &owned, error));
    TRY(key_plain_twin(p->key, optimized, &plain, error));
    shard_work *first = remember_run(p);
    if (!first)
        return FAIL_MEMORY(error);
    use_shards(p, plain->shards + (first->shard - optimized->shards));
    ask_same_witness(p, owned);
    snarkplug_status status = prove_within_memory(p, error);
    note_same_witness(p, first, owned);
    if (status == SNARKPLUG_OK)
        status = blame_file_or_device(p, first, error);
    else if (status == SNARKPLUG_UNSATISFIED)
        status = repeat_and_blame(call, error);
    forget_run(p, first);
    return status;
}

static snarkplug_status prove_on(prove_call *call, resident_key *resident, snarkplug_error *error)
{
    prover *p = &call->prover;
    if (call->plain_only && resident_key_is_optimized(resident))
        TRY(key_plain_twin(p->key, resident, &resident, error));
    call->used_optimized = resident_key_is_optimized(resident);
    /* A wrong entry of that file shows only for some witnesses, and such a proof can leak wires. */
    p->verify = call->wants_verify || call->used_optimized;
    explicit_bzero(p->shards, p->shard_count * sizeof *p->shards);
    use_shards(p, resident_key_choose(resident, &p->shard_count));
    p->workers = resident->workers;

    const snarkplug_status status = prove_within_memory(p, error);
    if (status != SNARKPLUG_UNSATISFIED)
        return status;
    p->key->engine->retries++;
    engine_log(p->key->engine, SNARKPLUG_LOG_INFO,
               "%s: the proof failed its checks, and is repeated", p->witness.name);
    return call->used_optimized ? repeat_with_plain_key(call, resident, error)
                                : repeat_and_blame(call, error);
}

/* Each further round follows the loss of a device or the one fallback, so the loop ends. */
static snarkplug_status prove_with_recovery(prove_call *call, snarkplug_error *error)
{
    snarkplug_key *key = call->prover.key;
    for (;;) {
        resident_key *resident = NULL;
        snarkplug_status status = key_hold(key, &resident, error);
        if (status == SNARKPLUG_OK)
            status = prove_on(call, resident, error);
        key_release(resident);
        if (status != SNARKPLUG_DEVICE_LOST && status != SNARKPLUG_COMPILE_FAILED)
            return status;
        if (status == SNARKPLUG_COMPILE_FAILED || !resident_key_usable(resident))
            TRY(key_fall_back(key, resident, status, error));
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

snarkplug_status prove_shard(snarkplug_key *key, const snarkplug_prove_args *args, bool *optimized,
                             proof_sums *sums, snarkplug_error *error)
{
    prove_call call = {.prover.sums_only = true, .plain_only = !*optimized};
    snarkplug_status status = call_begin(&call, key, args, error);
    if (status == SNARKPLUG_OK)
        status = prove_with_recovery(&call, error);
    *optimized = call.used_optimized;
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
