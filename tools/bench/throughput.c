/* Proofs a second, with as many in throughput as keep the devices fed. */
#include "apps/common/batch.h"
#include "lib/base/together.h"
#include "lib/engine/engine.h"
#include "support/clock.h"
#include "tools/bench/proofs.h"
#include "tools/bench/report.h"

/* Between looks at the lanes: short beside a proof, and long beside the look itself. */
enum { SAMPLE_NANOSECONDS = 250000 };

typedef struct throughput {
    snarkplug_engine *engine;
    snarkplug_key *key;
    const snarkplug_prove_args *args;
    size_t provers;
    uint64_t deadline;
    atomic_uint_fast64_t proofs;
    atomic_bool failed;
    uint64_t samples;
    uint64_t occupied; /* The busy devices, added up over the samples. */
} throughput;

static bool keeps_running(const throughput *f)
{
    return !f->failed && clock_nanoseconds() < f->deadline;
}

static void watch_lanes(throughput *f)
{
    while (keeps_running(f)) {
        nanosleep(&(struct timespec){.tv_nsec = SAMPLE_NANOSECONDS}, NULL);
        f->samples++;
        f->occupied += engine_busy_devices(f->engine);
    }
}

static snarkplug_status prove_or_watch(void *argument, size_t task, snarkplug_error *error)
{
    throughput *f = argument;
    if (task == f->provers) {
        watch_lanes(f);
        return SNARKPLUG_OK;
    }
    snarkplug_status status;
    do {
        snarkplug_proof *proof = NULL;
        status = snarkplug_prove(f->key, f->args, &proof, error);
        snarkplug_proof_free(proof);
        f->proofs++;
    } while (status == SNARKPLUG_OK && keeps_running(f));
    if (status != SNARKPLUG_OK)
        f->failed = true;
    return status;
}

snarkplug_status bench_throughput(const bench_request *r, snarkplug_key *key,
                                  const snarkplug_prove_args *args, double stages_ms,
                                  json_t *report, snarkplug_error *error)
{
    throughput f = {.engine = r->engine,
                    .key = key,
                    .args = args,
                    .provers = r->in_flight ? r->in_flight : batch_workers(r->engine, SIZE_MAX)};
    /* With the deadline past, each thread proves once, which makes the lanes. */
    TRY(run_together(f.provers, prove_or_watch, &f, error));

    const uint64_t begun = clock_nanoseconds();
    f.proofs = 0;
    f.deadline = begun + r->seconds * 1000000000;
    TRY(run_together(f.provers + 1, prove_or_watch, &f, error));
    const double elapsed_ms = milliseconds(clock_nanoseconds() - begun), proofs = (double)f.proofs;

    const snarkplug_health health = current_health(r->engine);
    const double devices = health.devices;
    json_t *result = json_object();
    report_real(result, "proofs_per_second", proofs * 1000 / elapsed_ms);
    report_count(result, "proofs", f.proofs);
    report_count(result, "in_flight", f.provers);
    report_real(result, "lane_occupancy",
                f.samples ? (double)f.occupied / (double)f.samples / devices : 0);
    report_real(result, "stage_load", proofs * stages_ms / elapsed_ms / devices);
    report_count(result, "device_bytes", health.memory_peak);
    json_object_set_new(report, "throughput", result);
    return SNARKPLUG_OK;
}
