/* The things that `bench` can time. Each is the body of a trial, and takes a `measurement`. */
#ifndef TOOLS_BENCH_WORKLOADS_H
#define TOOLS_BENCH_WORKLOADS_H

#include "tools/bench/report.h"
#include "tools/harness/handles.h"

typedef struct workload {
    const char *name;
    const char *options; /* Those that apply, each between spaces. */
    trial_body body;
    uint32_t variant; /* The group of an operation on points, or the kind of a circuit. */
} workload;

typedef struct measurement {
    const request *request;
    bench_size size;
    json_t *report;
} measurement;

void bench_files(trial *t, void *argument);
void bench_circuit(trial *t, void *argument);
void bench_msm(trial *t, void *argument);
void bench_group_fft(trial *t, void *argument);
void bench_quotient(trial *t, void *argument);
void bench_ntt(trial *t, void *argument);
void bench_polymul(trial *t, void *argument);
void bench_word_ntt(trial *t, void *argument);

/* Ends the trial unless `status` is SNARKPLUG_OK: FAILED where a proof was wrong, and SKIPPED
 * where nothing could be measured. */
void require(trial *t, snarkplug_status status, const snarkplug_error *error);

#endif
