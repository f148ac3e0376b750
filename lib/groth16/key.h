/* A loaded proving key. */
#ifndef LIB_GROTH16_KEY_H
#define LIB_GROTH16_KEY_H

#include "lib/engine/engine.h"
#include "lib/groth16/blinding.h"
#include "lib/groth16/optimization.h"
#include "lib/groth16/resident_key.h"
#include "lib/groth16/verifier.h"

enum { MAX_HEADER_BYTES = 1024 };

struct snarkplug_key {
    snarkplug_engine *engine;
    input_file input;
    zkey zkey;
    uint8_t header[MAX_HEADER_BYTES]; /* Section 2, as it was loaded. */
    key_optimization optimization;
    verifier verifier;
    blinder blinder;
    key_plan plan;

    _Atomic(resident_key *) resident; /* Where new proofs go. */
    resident_key *abandoned;          /* After a fallback; proofs may still be leaving it. */
    pthread_mutex_t moving;           /* Held during a fallback, and while a twin is loaded. */
    atomic_bool optimized; /* New proofs use the .zkey.opt, and the engine counts the key so. */
};

/* Refuses NULL, and a key inherited through a fork. */
snarkplug_status key_check(const snarkplug_key *key, snarkplug_error *error);

/* SNARKPLUG_FILE_CHANGED if the key's file has been written to. */
snarkplug_status key_check_file(const snarkplug_key *key, snarkplug_error *error);

/* Whether the key still has its .zkey.opt. One that has been written to is dropped here. */
bool key_keeps_optimized(snarkplug_key *key);

/* Gives the resident key for a new proof, which the caller holds until key_release. If the key's
 * .zkey.opt has been dropped or written to, this first moves the key to its plain bases. It gives a
 * resident key also when that fails. */
snarkplug_status key_hold(snarkplug_key *key, resident_key **resident, snarkplug_error *error);
void key_release(resident_key *resident);

/* The plain twin of an optimized resident key that the caller holds. It has no tables, so that it
 * takes little memory from the optimized one, and it stays loaded for the next proof that fails. */
snarkplug_status key_plain_twin(snarkplug_key *key, resident_key *optimized, resident_key **plain,
                                snarkplug_error *error);

/* A proof on `failed` has ended in `status`. Where --fallback allows, this moves the key to the
 * CPU, once for all threads, and returns SNARKPLUG_OK. Otherwise it returns `status`. */
snarkplug_status key_fall_back(snarkplug_key *key, const resident_key *failed,
                               snarkplug_status status, snarkplug_error *error);

#endif
