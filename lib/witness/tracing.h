/* A circuit's current tape, and who pays for tracing it. No call for a witness ever does:
 *
 *     at the load                       take the disk cache's tape, if it has one
 *     the circuit is used again         trace in the background with no sample, and cache that tape
 *     the circuit needs a sample        trace with an input that was valid, and cache nothing
 *     a valid input fails a guard       trace again, with that input as one more sample
 *
 * There are at most MAX_BACKGROUND_TRACES of these, so no client can keep a service tracing. After
 * them, the inputs that the last tape declines are left to the interpreter. */
#ifndef LIB_WITNESS_TRACING_H
#define LIB_WITNESS_TRACING_H

#include "lib/witness/inputs.h"

enum { MAX_BACKGROUND_TRACES = 5 };

typedef struct tape_keeper {
    const snarkplug_engine *engine;
    const circom_module *module;
    bool often;
    atomic_bool stopping;

    pthread_mutex_t lock;        /* It guards the rest, and the counts of each shared tape. */
    struct shared_tape *current; /* NULL while there is none. */
    uint64_t generation;         /* Counts the tapes that have been current. */
    bool given_up;               /* No more traces start in the background. */
    bool has_warned;             /* Of a guard that no such trace will mend. */
    bool needs_sample;
    bool tracing; /* Then the samples and `needs_sample` are the tracing thread's. */
    uint32_t traces, background_traces;
    uint64_t offers;
    pthread_t thread;
    bool has_thread;
    circuit_inputs samples[MAX_BACKGROUND_TRACES];
    size_t sample_count;
} tape_keeper;

/* `flags` are those of snarkplug_circuit_args. Stopping cancels the trace and waits for it. */
void tape_keeper_start(tape_keeper *keeper, const snarkplug_engine *engine,
                       const circom_module *module, uint64_t flags);
void tape_keeper_stop(tape_keeper *keeper);

/* Writes the wires with the current tape. False if there is none, if it declines the inputs, or if
 * memory ran out. Where it declined, `*declined_by` gets its generation, which is not 0. */
bool tape_keeper_run(tape_keeper *keeper, thread_pool *pool, const void *inputs, void *wires,
                     uint64_t *declined_by);

/* For a tape that the interpreter has contradicted. The current tape goes, also from the disk, and
 * no trace follows in the background, since it would make the same mistake. */
void tape_keeper_drop(tape_keeper *keeper);

/* Tells of inputs from which the interpreter has made a witness. If that starts a trace, the keeper
 * takes the values, and leaves `inputs` zeroed. */
void tape_keeper_offer(tape_keeper *keeper, circuit_inputs *inputs, uint64_t declined_by);

/* Traces on the calling thread, and makes the tape current. `sample` may be NULL. */
snarkplug_status tape_keeper_compile(tape_keeper *keeper, const void *sample, bool store,
                                     const run_control *control, snarkplug_error *error);

/* The memory of the current tape and its idle workspaces. */
uint64_t tape_keeper_bytes(tape_keeper *keeper);

/* Fills in the fields about tapes and traces. */
void tape_keeper_describe(tape_keeper *keeper, snarkplug_circuit_info *info);

#endif
