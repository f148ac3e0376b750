/* What the server counts, and Prometheus's text for it. */
#ifndef APPS_SERVER_METRICS_H
#define APPS_SERVER_METRICS_H

#include "apps/server/outcome.h"

#include <stdio.h>

typedef enum {
    TIMING_QUEUE,
    TIMING_WITNESS,
    TIMING_PROOF,
    TIMING_VERIFICATION,
    TIMING_REQUEST,
    TIMING_COUNT
} timing_id;

enum { HISTOGRAM_BOUNDS = 20 };

typedef struct histogram {
    uint64_t counts[HISTOGRAM_BOUNDS + 1]; /* Not cumulative. The last has no upper bound. */
    uint64_t sum_ns;
} histogram;

typedef struct circuit_metrics {
    uint64_t requests[ROUTE_COUNT][OUTCOME_COUNT];
    histogram timings[TIMING_COUNT];
} circuit_metrics;

void histogram_add(histogram *h, uint64_t nanoseconds);

/* Writes a printable name in double quotes, as both labels and log lines want it. */
void print_quoted(FILE *stream, const char *name);

struct server;

/* The page, to be freed; NULL when memory runs out. */
char *metrics_page(struct server *s);

#endif
