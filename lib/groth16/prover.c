/* A proof from start to end, and what follows each way in which it can fail. */
#include "lib/groth16/prover.h"

#include "lib/groth16/attempt.h"
#include "support/clock.h"

#include <stdlib.h>

typedef struct proving {
    attempt attempt;
    prove_trace *trace;
    bool sums_only;
    crew crew;
    proof_sums total;
} proving;

static void add_point(const arith_group *g, uint8_t *total, const uint8_t *part)
{
    points_add_bytes(g, total, total, part, 0, 1);
}

void sums_add(const snarkplug_key *key, proof_sums *total, const proof_sums *part)
{
    const arith_curve *curve = key->zkey.curve;
    /* Garbage stays garbage, for blinding to refuse. */
    if (!sums_in_range(curve, total) || !sums_in_range(curve, part)) {
        memset(total, 0xff, sizeof *total);
        return;
    }
    add_point(&curve->g1, total->a, part->a);
    add_point(&curve->g2, total->b, part->b);
    add_point(&curve->g1, total->c, part->c);
}

static snarkplug_status compute_sums(proving *p, snarkplug_error *error)
{
    attempt *a = &p->attempt;
    const share_job job = {.witness = &a->witness,
                           .progress = {a->args.progress, a->args.progress_user},
                           .blinder = &a->key->blinder,
                           .secrets = p->sums_only ? NULL : &a->secrets,
                           .trace = p->trace};
    const snarkplug_status status = crew_run(&p->crew, &job, error);
    TRY(attempt_check_files(a, error));
    TRY(status);
    p->total = p->crew.sums[0];
    for (uint32_t i = 1; i < p->crew.count; i++)
        sums_add(a->key, &p->total, &p->crew.sums[i]);
    return SNARKPLUG_OK;
}

static snarkplug_status blame_differences(const crew *c, const proof_sums *earlier,
                                          snarkplug_error *error)
{
    snarkplug_status status = SNARKPLUG_UNSATISFIED;
    for (uint32_t i = 0; i < c->count; i++) {
        if (memcmp(&c->sums[i], &earlier[i], sizeof *earlier) == 0)
            continue;
        device *d = c->shares[i].device;
        status = FAIL(error, SNARKPLUG_DEVICE_LOST,
                      "%s: device %u is faulty: it gave two different results for one witness",
                      d->table->name, d->index);
        device_condemn(d, error->text);
    }
    return status;
}

/* The sums are a function of the key and the witness. So if the same devices give the same ones
 * again, the inputs are at fault, and otherwise a device is. */
static snarkplug_status repeat_and_blame(proving *p, snarkplug_error *error)
{
    snarkplug_engine *engine = p->attempt.key->engine;
    engine->retries++;
    engine_log(engine, SNARKPLUG_LOG_INFO, "%s: the proof failed its checks, and is repeated",
               p->attempt.witness.name);
    const size_t bytes = p->crew.count * sizeof(proof_sums);
    proof_sums *earlier = malloc(bytes);
    if (!earlier)
        return FAIL_MEMORY(error);
    memcpy(earlier, p->crew.sums, bytes);
    snarkplug_status status = compute_sums(p, error);
    if (status == SNARKPLUG_OK)
        status = blame_differences(&p->crew, earlier, error);
    explicit_bzero(earlier, bytes);
    free(earlier);
    return status;
}

static snarkplug_status prove_on_crew(proving *p, snarkplug_error *error)
{
    TRY(compute_sums(p, error));
    if (p->sums_only)
        return SNARKPLUG_OK;
    const snarkplug_status status = attempt_finish(&p->attempt, &p->total, error);
    if (status != SNARKPLUG_UNSATISFIED)
        return status;
    const snarkplug_error first = *error;
    const snarkplug_status verdict = repeat_and_blame(p, error);
    return verdict == SNARKPLUG_UNSATISFIED ? FAIL(error, verdict, "%s", first.text) : verdict;
}

/* Each further round follows the loss of a device or the one fallback, so the loop ends. */
static snarkplug_status prove_somewhere(proving *p, snarkplug_error *error)
{
    snarkplug_key *key = p->attempt.key;
    for (;;) {
        placement *where = key->placement;
        crew_choose(&p->crew, where);
        const snarkplug_status status = prove_on_crew(p, error);
        explicit_bzero(p->crew.sums, p->crew.count * sizeof(proof_sums));
        if (status != SNARKPLUG_DEVICE_LOST && status != SNARKPLUG_COMPILE_FAILED)
            return status;
        if (status == SNARKPLUG_COMPILE_FAILED || !placement_usable(where))
            TRY(key_fall_back(key, where, status, error));
    }
}

static snarkplug_status prove_whole(proving *p, snarkplug_key *key,
                                    const snarkplug_prove_args *args, snarkplug_error *error)
{
    TRY(attempt_begin(&p->attempt, key, args, error));
    if (!p->sums_only && key->plan.count != 1)
        return FAIL(error, SNARKPLUG_BAD_ARGUMENT, "one share of a key cannot make a whole proof");
    return prove_somewhere(p, error);
}

snarkplug_status prove_traced(snarkplug_key *key, const snarkplug_prove_args *args,
                              prove_trace *trace, snarkplug_proof **proof, snarkplug_error *error)
{
    const uint64_t begun = clock_nanoseconds();
    if (!proof)
        return FAIL(error, SNARKPLUG_BAD_ARGUMENT, "proof is NULL");
    if (trace)
        trace->stage_count = 0;
    proving p = {.trace = trace};
    const snarkplug_status status =
        attempt_end(&p.attempt, prove_whole(&p, key, args, error), proof);
    explicit_bzero(&p.total, sizeof p.total);
    if (key)
        atomic_fetch_add(status == SNARKPLUG_OK ? &key->engine->proofs : &key->engine->failures, 1);
    if (trace) {
        trace->verify_ns = p.attempt.verify_ns;
        trace->prove_ns = clock_nanoseconds() - begun - trace->verify_ns;
    }
    return status;
}

snarkplug_status snarkplug_prove(snarkplug_key *key, const snarkplug_prove_args *args,
                                 snarkplug_proof **proof, snarkplug_error *error)
{
    ENSURE_ERROR(error);
    return prove_traced(key, args, NULL, proof, error);
}

snarkplug_status prove_share(snarkplug_key *key, const snarkplug_prove_args *args, proof_sums *sums,
                             snarkplug_error *error)
{
    proving p = {.sums_only = true};
    const snarkplug_status status =
        attempt_end(&p.attempt, prove_whole(&p, key, args, error), NULL);
    *sums = p.total;
    explicit_bzero(&p.total, sizeof p.total);
    return status;
}

snarkplug_status prove_finish(snarkplug_key *key, const snarkplug_prove_args *args,
                              const proof_sums *sums, snarkplug_proof **proof,
                              snarkplug_error *error)
{
    attempt a;
    snarkplug_status status = attempt_begin(&a, key, args, error);
    if (status == SNARKPLUG_OK)
        status = attempt_finish(&a, sums, error);
    return attempt_end(&a, status, proof);
}
