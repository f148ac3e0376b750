/* What `snarkplug bench` was asked to measure. */
#ifndef HOST_BENCH_REQUEST_H
#define HOST_BENCH_REQUEST_H

#include "host/cli/cli.h"

enum { MAX_RUNS = 10000 };

typedef struct request {
    const cli_call *call;
    snarkplug_engine *engine; /* Started. */
    uint64_t runs;
    bool tables;        /* Whether bases are loaded for repeated use. */
    uint64_t seconds;   /* Of the throughput run; 0 for none. */
    uint64_t in_flight; /* In that run; 0 for as many as `prove` would have. */
} request;

#endif
