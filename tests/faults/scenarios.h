/* What a user does with the library, as steps that may fail and be tried again. */
#ifndef TESTS_FAULTS_SCENARIOS_H
#define TESTS_FAULTS_SCENARIOS_H

#include <snarkplug.h>
#include <stdbool.h>

enum { MAX_STEPS = 4, MAX_PROOFS = 2 };

typedef struct circuit_files {
    const char *key, *witness, *verification_key, *publics;
} circuit_files;

/* Two tiny circuits on BN254, and a larger one on each curve. */
extern const circuit_files no_public, all_public, range_check, range_check_bls12381;

bool proof_is_valid(const circuit_files *circuit, const snarkplug_proof *proof);

typedef struct session {
    const struct scenario *scenario;
    const char *output; /* A path in a folder of its own. */
    snarkplug_engine *engine;
    snarkplug_key *key;
    snarkplug_proof *proofs[MAX_PROOFS];
    unsigned proof_count;
    const char *expected; /* The file that the output should equal, once there is one. */
    uint64_t due_retries; /* How many proofs the steps have made fail on purpose. */
} session;

typedef struct scenario {
    const char *name;
    const circuit_files *circuit;
    const char *devices, *memory; /* The engine's options. */
    uint64_t key_flags;
    snarkplug_status (*steps[MAX_STEPS])(session *s, snarkplug_error *error); /* Up to a NULL. */
} scenario;

/* NULL for an unknown name. */
const scenario *scenario_named(const char *name);

/* Says whether the proofs and the file that the steps handed out are right, and removes them. */
bool session_end(session *s);

#endif
