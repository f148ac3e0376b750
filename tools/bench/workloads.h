/* The things that `bench` can time. Each is the body of a scope, and takes a `measurement`. */
#ifndef TOOLS_BENCH_WORKLOADS_H
#define TOOLS_BENCH_WORKLOADS_H

#include "tools/bench/report.h"
#include "tools/harness/handles.h"

typedef struct workload {
    const char *name;
    const char *options; /* Those that apply, each between spaces. */
    scope_body body;
    uint32_t variant; /* The group of an operation on points, or the kind of a circuit. */
} workload;

/* The variants of bench_inputs. */
enum { INPUTS_TO_WITNESS = 1, INPUTS_TO_PROOF = 2 };

typedef struct measurement {
    const bench_request *request;
    bench_size size;
    json_t *report;
} measurement;

void bench_files(scope *t, void *argument);
void bench_inputs(scope *t, void *argument);
void bench_circuit(scope *t, void *argument);
void bench_msm(scope *t, void *argument);
void bench_group_fft(scope *t, void *argument);
void bench_point_check(scope *t, void *argument);
void bench_point_multiply(scope *t, void *argument);
void bench_point_product(scope *t, void *argument);
void bench_quotient(scope *t, void *argument);
void bench_ntt(scope *t, void *argument);
void bench_polymul(scope *t, void *argument);
void bench_word_ntt(scope *t, void *argument);

/* Ends the scope unless `status` is SNARKPLUG_OK: FAILED where a proof was wrong, and SKIPPED
 * where nothing could be measured. */
void require(scope *t, snarkplug_status status, const snarkplug_error *error);

#endif
