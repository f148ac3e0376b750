/* What `snarkplug bench` was asked to measure. */
#ifndef TOOLS_BENCH_REQUEST_H
#define TOOLS_BENCH_REQUEST_H

#include "tools/harness/options.h"
#include "tools/synthetic/shapes.h"

enum { MAX_RUNS = 10000 };

/* The count is at most 2^log2. */
typedef struct bench_size {
    uint32_t log2;
    uint64_t count;
} bench_size;

typedef struct bench_request {
    const cli_call *call;
    const struct workload *workload;
    snarkplug_engine *engine; /* Once started. */
    uint64_t runs;
    uint32_t curve;
    bench_size sizes[MAX_LIST];
    size_t size_count;

    bool tables;        /* Whether bases are loaded for repeated use. */
    uint64_t seconds;   /* Of the throughput run; 0 for none. */
    uint64_t in_flight; /* In that run; 0 for as many as `prove` would have. */
    shape shape;        /* Of an MSM's scalars. */

    uint32_t direction, input_order, output_order;
    uint64_t batch; /* 0 for the operation's default. */
    uint64_t modulus;
    uint32_t wrap;
} bench_request;

/* Refuses an option that means nothing to the workload. */
snarkplug_status request_read(bench_request *r, const cli_call *call, snarkplug_error *error);

bool request_needs_device(const bench_request *r);

/* The SNARKPLUG_KEY_ flags for the key that is timed. */
uint64_t request_key_flags(const bench_request *r);

/* "NN", "NR", "RN" or "RR". */
const char *request_order_name(const bench_request *r);

#endif
