#include "tools/bench/proofs.h"

#include "lib/groth16/key.h"
#include "lib/groth16/prover.h"
#include "support/clock.h"
#include "tools/bench/report.h"

typedef struct timed_proof {
    const bench_request *request;
    snarkplug_key *key;
    snarkplug_prove_args args;
    json_t *report;
} timed_proof;

static snarkplug_status prove_once(const timed_proof *p, stage_profile *profile,
                                   snarkplug_times *times, snarkplug_error *error)
{
    snarkplug_proof *proof = NULL;
    TRY(prove_profiled(p->key, &p->args, profile, &proof, error));
    *times = *proof->times;
    snarkplug_proof_free(proof);
    return SNARKPLUG_OK;
}

static snarkplug_status load(timed_proof *p, const snarkplug_source *key, snarkplug_error *error)
{
    const bench_request *r = p->request;
    const snarkplug_key_args args = {
        .size = sizeof args, .zkey = *key, .flags = request_key_flags(r)};
    const uint64_t begun = clock_nanoseconds();
    TRY(snarkplug_key_load(r->engine, &args, &p->key, error));
    const double load_ms = milliseconds(clock_nanoseconds() - begun);
    report_text(p->report, "curve", p->key->zkey.curve->name);
    report_count(p->report, "log2", p->key->zkey.log2_domain);
    report_count(p->report, "wires", p->key->zkey.wires);
    report_count(p->report, "coefficients", p->key->zkey.record_count);
    report_flag(p->report, "tables", r->tables);
    report_flag(p->report, "optimized", p->key->optimized);
    report_real(p->report, "load_ms", load_ms);
    return SNARKPLUG_OK;
}

static snarkplug_status measure(const timed_proof *p, snarkplug_error *error)
{
    const bench_request *r = p->request;
    /* The first proof warms up: it compiles kernels and allocates workspace. */
    snarkplug_times t;
    TRY(prove_once(p, NULL, &t, error));
    report_real(p->report, "first_ms", milliseconds(t.total_ns - t.verify_ns));

    double times[MAX_RUNS], verify_times[MAX_RUNS];
    for (uint64_t i = 0; i < r->runs; i++) {
        TRY(prove_once(p, NULL, &t, error));
        times[i] = milliseconds(t.total_ns - t.verify_ns);
        verify_times[i] = milliseconds(t.verify_ns);
    }
    report_runs(p->report, times, r->runs);
    report_real(p->report, "verify_ms", median_of(verify_times, r->runs));
    report_device(p->report, r->engine);

    /* Recording the stages slows a proof down, so it gets a run of its own. */
    stage_profile profile;
    TRY(prove_once(p, &profile, &t, error));
    const double stages_ms = report_stages(p->report, profile.stages, profile.count);
    return r->seconds ? bench_throughput(r, p->key, &p->args, stages_ms, p->report, error)
                      : SNARKPLUG_OK;
}

snarkplug_status bench_proofs(const bench_request *r, const snarkplug_source *key,
                              const snarkplug_prove_args *args, json_t *report,
                              snarkplug_error *error)
{
    timed_proof p = {r, NULL, *args, report};
    p.args.verify = SNARKPLUG_VERIFY_ON;
    TRY(load(&p, key, error));
    const snarkplug_status status = measure(&p, error);
    snarkplug_key_free(p.key);
    if (current_health(r->engine).retries == 0 || status == SNARKPLUG_UNSATISFIED)
        return status;
    /* With several devices, the engine goes on without the one that gave a wrong proof. */
    return status == SNARKPLUG_OK
               ? FAIL(error, SNARKPLUG_INVALID_PROOF, "a proof was wrong, and had to be repeated")
               : SNARKPLUG_INVALID_PROOF;
}
