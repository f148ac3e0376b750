/* The calls of a Groth16 proof on a made-up key, with known results. */
#ifndef TOOLS_CHECK_WORKLOAD_H
#define TOOLS_CHECK_WORKLOAD_H

#include "tools/harness/matrices.h"
#include "tools/harness/sums.h"

#include <splug_estimate.h>

enum { SET_B, SET_A, SET_C, SET_H, SET_COUNT };

typedef struct known_key {
    uint32_t log2_domain;
    uint64_t rows, wires;
    known_bases sets[SET_COUNT];
    known_matrix matrices[2];
    splug_matrix *loaded[2];
} known_key;

/* In: log2_domain is at least 2. */
known_key make_key(scope *t, uint32_t log2_domain);

/* The same key, with handles that the scope owns. */
known_key load_key(scope *t, const instance *s, const known_key *key, uint32_t flags);

/* Queues a proof's work for a new witness with no wait between the calls, and checks the sums. */
void expect_proof(scope *t, const instance *s, const known_key *key, shape kind);

/* The plugin's estimate for load_key and one expect_proof. */
splug_estimate estimate_key(scope *t, const known_key *key, uint32_t flags);

#endif
