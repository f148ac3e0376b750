/* The two routes from a circuit's inputs to its witness: the interpreter, which runs circom's
 * WebAssembly, and a tape, which is that program reduced to its field operations. docs/tracing.md
 * explains both. Nothing here reads JSON, touches the disk or decides when to trace.
 *
 * Inputs and wires are arrays of plain numbers below r, of 32 little-endian bytes each, at any
 * alignment. Modules and tapes never change once made, so any number of threads may share them. */
#ifndef LIB_WITNESS_CALCULATOR_H
#define LIB_WITNESS_CALCULATOR_H

#include "arith/curve.h"
#include "lib/base/input.h"
#include "support/pool.h"

enum { WIRE_BYTES = 32 };

/* ---- Modules ----------------------------------------------------------------------------- */

enum { MODULE_MAX_BYTES = 1 << 30, MODULE_DIGEST_BYTES = 16 };

typedef struct circom_module circom_module;

/* The 64-bit FNV-1a hash starts at FNV_START, and takes a byte c as h = (h xor c) FNV_PRIME. */
#define FNV_START UINT64_C(0xcbf29ce484222325)
#define FNV_PRIME UINT64_C(0x100000001b3)

/* An input signal, or an array of them. A module stores no names, only their hashes. */
typedef struct module_input {
    uint64_t hash;  /* 64-bit FNV-1a. */
    uint32_t first; /* Its place in the array of inputs. */
    uint32_t count;
} module_input;

typedef struct module_info {
    const char *name; /* For messages. */
    const arith_curve *curve;
    uint32_t version[3]; /* Of circom. Modules before 2.0.8 give 2.0.0. */
    uint32_t inputs;     /* Values, not names. */
    uint32_t wires;
    uint32_t first_input_signal; /* 1 + the count of outputs. */
    /* Sorted by `first`, and the longer first where that is equal. A bus is listed whole and field
     * by field, so entries may overlap. */
    const module_input *names;
    uint32_t name_count;
    bool logs;                           /* Some code in it calls log(). */
    uint8_t digest[MODULE_DIGEST_BYTES]; /* XXH3 of the file, by which a tape knows its module. */
} module_info;

/* Reads and checks a `circuit.wasm`. It keeps no pointer into `file`. Anything that is not a module
 * of circom 2 on BN254 or BLS12-381 gives SNARKPLUG_BAD_INPUT, and is named where it is known. */
snarkplug_status module_load(const input_file *file, circom_module **module,
                             snarkplug_error *error);
void module_free(circom_module *module);

const module_info *module_describe(const circom_module *module);

/* The entry of module_info.names for this name, or NULL. */
const module_input *module_find_input(const circom_module *module, const char *name, size_t length);

/* ---- The interpreter --------------------------------------------------------------------- */

/* Why inputs fail a circuit, as snarkjs would learn it. */
typedef struct run_failure {
    bool asserted;
    /* The lines that the module prints for an assert, each with its line end, and none before
     * circom 2.0.7; or JavaScript's words for a trap, such as "divide by zero". */
    char text[1024];
} run_failure;

/* What bounds one run of the interpreter or the tracer. Zero means none, or the default. */
typedef struct run_control {
    /* Asked about every millisecond, on the calling thread. True gives SNARKPLUG_CANCELLED. */
    bool (*cancelled)(void *user);
    /* Takes each line of the circuit's log(), without its line end. */
    void (*log)(void *user, const char *line);
    void *user;
    uint64_t deadline;    /* By clock_nanoseconds. Past it comes SNARKPLUG_TIMED_OUT. */
    uint64_t max_steps;   /* Loop turns and calls. The default grows with the module's wires. */
    run_failure *failure; /* module_interpret fills it with SNARKPLUG_UNSATISFIED. */
} run_control;

/* Writes module_info.wires wires. Inputs that fail the circuit (an assert, a division by zero, an
 * index outside the memory) give SNARKPLUG_UNSATISFIED, with the template and line where the module
 * tells them. A module past a limit on steps, recursion or memory gives SNARKPLUG_BAD_INPUT.
 * `control` may be NULL. The module's memory is gone, not merely freed, when this returns. */
snarkplug_status module_interpret(const circom_module *module, const void *inputs, void *wires,
                                  const run_control *control, snarkplug_error *error);

/* ---- Tapes ------------------------------------------------------------------------------- */

typedef struct witness_tape witness_tape;

typedef struct tape_info {
    /* Conditions that were taken from the samples, and so reveal something of them. A tape with
     * none is the same whatever the samples were. */
    uint32_t guards;
    uint64_t operations;
    uint64_t bytes;           /* Of the tape in memory, and about that of its file. */
    uint64_t workspace_bytes; /* Of one tape_workspace. */
} tape_info;

typedef struct trace_args {
    /* Arrays of inputs that satisfy the circuit. The tape is made to serve all of them, so after a
     * failed guard trace again with the old samples and the new input. There may be none: that
     * gives a tape without guards, or SNARKPLUG_UNSUPPORTED if the circuit needs a sample. */
    const void *const *samples;
    size_t sample_count; /* At most TRACE_MAX_SAMPLES. */
    /* Guess from the samples which values are small, such as inputs that are bits. That is faster,
     * but makes guards. Without it there are guards only where the circuit cannot do without. */
    bool speculate;
    /* Trace as if there were no samples, and use them only to compare the tape with the
     * interpreter. */
    bool samples_only_judge;
    run_control control; /* `log` is not called. */
} trace_args;

enum { TRACE_MAX_SAMPLES = 8 };

/* SNARKPLUG_UNSUPPORTED means that this circuit is for the interpreter, and the text says why. A
 * sample that fails the circuit fails as in module_interpret. The tape does not need the module. */
snarkplug_status tape_trace(const circom_module *module, const trace_args *args,
                            witness_tape **tape, snarkplug_error *error);
void tape_free(witness_tape *tape);

const tape_info *tape_describe(const witness_tape *tape);

/* The memory of one run at a time, for one tape, which outlives it. It holds witness values until
 * it is freed, which wipes it. NULL when out of memory. */
typedef struct tape_workspace tape_workspace;
tape_workspace *tape_workspace_create(const witness_tape *tape);
void tape_workspace_free(tape_workspace *workspace);

/* Clears what the last run left. The workspace can be used again. */
void tape_workspace_wipe(tape_workspace *workspace);

typedef enum tape_outcome {
    TAPE_DONE,
    /* The input is unlike the samples, or fails the circuit. module_interpret gives the witness or
     * the exact error. If it gives a witness, a guard has failed and tracing again would help. */
    TAPE_DECLINED
} tape_outcome;

/* Writes every wire, on the threads of `pool`, or on the caller's alone if that is NULL. It cannot
 * loop, allocates nothing and prints no log(): a caller that wants the log of a module that `logs`
 * uses the interpreter. Wires at a multiple of 32 bytes are written fastest. */
tape_outcome tape_run(const witness_tape *tape, tape_workspace *workspace, thread_pool *pool,
                      const void *inputs, void *wires);

/* A tape's file, which lib/formats/tape.h lays out. `buffer` has tape_file_bytes bytes. */
uint64_t tape_file_bytes(const witness_tape *tape);
void tape_serialize(const witness_tape *tape, void *buffer);

/* SNARKPLUG_BAD_INPUT for a file that is damaged, of another version, or of another module. No
 * content can make tape_run touch memory that is not its own. It keeps no pointer into `file`. */
snarkplug_status tape_deserialize(const circom_module *module, const input_file *file,
                                  witness_tape **tape, snarkplug_error *error);

#endif
