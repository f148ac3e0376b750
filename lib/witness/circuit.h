/* A loaded circuit. The folder's layers, each of which uses only those below it:
 *
 *     circuit.c, calculate.c, check.c    the calls of snarkplug_witness.h
 *     tracing.c, tape_cache.c            when to trace, and tapes on the disk
 *     inputs.c, names.c, buffers.c       input.json, and the memory of witnesses
 *     calculator.h                       the interpreter, the tracer and the tape */
#ifndef LIB_WITNESS_CIRCUIT_H
#define LIB_WITNESS_CIRCUIT_H

#include "lib/witness/buffers.h"
#include "lib/witness/tracing.h"

#include <snarkplug_cache.h>

struct snarkplug_circuit {
    snarkplug_engine *engine;
    uint64_t flags;
    uint64_t memory_limit; /* For all the witnesses that the engine is working on. */
    circom_module *module;
    const module_info *info;
    input_name *names;
    witness_buffers *buffers;
    tape_keeper tapes;
    atomic_uint_fast64_t taped, interpreted;
};

/* Refuses NULL, and a circuit inherited through a fork. */
snarkplug_status circuit_check(const snarkplug_circuit *circuit, snarkplug_error *error);

/* What it keeps between calls beside its module: its tape, and memory for its next witnesses. */
uint64_t circuit_kept_bytes(snarkplug_circuit *circuit);

/* The key of a proof: a loaded one, or else one that a cache finds as snarkplug_cache_prove does.
 */
typedef struct key_choice {
    snarkplug_key *key;
    snarkplug_cache *cache;
    const snarkplug_source *zkey;
} key_choice;

/* snarkplug_fullprove with either. */
snarkplug_status fullprove_with(const key_choice *key, snarkplug_circuit *circuit,
                                const snarkplug_calculate_args *calculate,
                                const snarkplug_prove_args *prove, snarkplug_proof **proof,
                                snarkplug_error *error);

#endif
