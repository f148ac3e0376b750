/* From a circuit's inputs to its witness or its proof, with the circuit.wasm that circom writes.
 *
 * Speed    A witness comes from an interpreter or, many times faster, from a tape: the field
 *          operations that were recorded while the module was traced. Both give the same bytes and
 *          the same errors. A circuit takes a tape from the disk cache if there is one, and traces
 *          itself in the background once it is used again. A lone call uses several threads.
 *
 * Secrets  Inputs and witnesses never touch the disk, and their memory is wiped after use. Only a
 *          circuit that needs samples for tracing keeps a few inputs, at most until it is freed. No
 *          error quotes a value. What log() prints goes only to the call's callback.
 *
 * The rules at the top of snarkplug.h apply, and any number of threads share a circuit.
 */
#ifndef SNARKPLUG_WITNESS_H
#define SNARKPLUG_WITNESS_H

#include "snarkplug.h"

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Circuits --------------------------------------------------------------------------- */

typedef struct snarkplug_circuit snarkplug_circuit;

enum {
    /* The circuit will serve many calls, so tracing starts without waiting for a second one. */
    SNARKPLUG_CIRCUIT_OFTEN = 1,
    /* Never trace in the background. A tape from the cache or from compiling is still used. */
    SNARKPLUG_CIRCUIT_NO_TRACING = 2,
    /* Always use the interpreter. */
    SNARKPLUG_CIRCUIT_NO_TAPE = 4
};

typedef struct snarkplug_circuit_args {
    uint64_t size;
    snarkplug_source wasm; /* From circom 2. It is not needed after the call. */
    uint64_t flags;        /* SNARKPLUG_CIRCUIT_ */
} snarkplug_circuit_args;

/* Uses the engine's threads, cache folder and log, and starts no device. A circuit is freed before
 * its engine. Freeing it stops its tracing. */
SNARKPLUG_API snarkplug_status snarkplug_circuit_load(snarkplug_engine *engine,
                                                      const snarkplug_circuit_args *args,
                                                      snarkplug_circuit **circuit,
                                                      snarkplug_error *error);
SNARKPLUG_API void snarkplug_circuit_free(snarkplug_circuit *circuit);

typedef struct snarkplug_circuit_info {
    uint64_t size;
    uint32_t curve;
    uint32_t circom_version[3]; /* Modules from before 2.0.8 say 2, 0, 0. */
    uint64_t wires;             /* Wire 0 included. */
    uint64_t input_values;      /* Over all inputs. */
    uint64_t tape_operations;   /* 0 while there is no tape. */
    uint64_t tape_guards;       /* Assumptions that an input must meet to run on the tape. */
    uint64_t taped;             /* These two count the witnesses made since the load. */
    uint64_t interpreted;
    uint32_t traces;  /* Begun since the load. */
    uint32_t tracing; /* 1 while one runs in the background. */
    uint32_t logs;    /* 1 if the circuit has a log(). */
    uint32_t reserved;
} snarkplug_circuit_info;

/* Waits for no witness and no trace. */
SNARKPLUG_API snarkplug_status snarkplug_circuit_describe(snarkplug_circuit *circuit,
                                                          snarkplug_circuit_info *info,
                                                          snarkplug_error *error);

/* Refuses a circuit of another curve (SNARKPLUG_BAD_INPUT) or with another number of wires
 * (SNARKPLUG_WITNESS_LENGTH) than the key that `key` describes. */
SNARKPLUG_API snarkplug_status snarkplug_circuit_fits(const snarkplug_circuit *circuit,
                                                      const snarkplug_key_info *key,
                                                      snarkplug_error *error);

enum {
    /* Also write the tape to the disk cache, and fail if that cannot be done. A tape's guards
     * reveal something of the sample, so nothing else writes a tape that has any. */
    SNARKPLUG_COMPILE_STORE = 1
};

typedef struct snarkplug_compile_args {
    uint64_t size;
    /* Optional: a valid input.json. A circuit needs one if its loops depend on its inputs. */
    snarkplug_source sample;
    uint64_t flags;                 /* SNARKPLUG_COMPILE_ */
    uint64_t timeout_ns;            /* 0 for no limit. */
    snarkplug_progress_fn progress; /* May be NULL. */
    void *progress_user;
} snarkplug_compile_args;

/* Traces the circuit on the calling thread, and makes that its tape. `args` may be NULL.
 * SNARKPLUG_UNSUPPORTED, with the reason, for a circuit that only the interpreter can run. */
SNARKPLUG_API snarkplug_status snarkplug_circuit_compile(snarkplug_circuit *circuit,
                                                         const snarkplug_compile_args *args,
                                                         snarkplug_error *error);

/* ---- What is wrong with the inputs ------------------------------------------------------ */

/* Three statuses blame the inputs, and each has its kinds. Later versions may add kinds. */
enum {
    SNARKPLUG_FAULT_NONE = 0,
    /* With SNARKPLUG_MALFORMED_INPUTS: */
    SNARKPLUG_FAULT_SYNTAX = 1, /* The text is not a JSON object. */
    /* With SNARKPLUG_WRONG_INPUTS: */
    SNARKPLUG_FAULT_VALUE = 2,   /* A value is not an integer. */
    SNARKPLUG_FAULT_UNKNOWN = 3, /* The circuit has no input of this name. */
    SNARKPLUG_FAULT_TOO_FEW = 4, /* These two count the values of one input. */
    SNARKPLUG_FAULT_TOO_MANY = 5,
    SNARKPLUG_FAULT_REPEATED = 6, /* An input is given twice. */
    SNARKPLUG_FAULT_MISSING = 7,  /* An input is left out. */
    /* With SNARKPLUG_CIRCUIT_FAILED: */
    SNARKPLUG_FAULT_ASSERT = 8, /* An assert or a constraint failed. */
    SNARKPLUG_FAULT_TRAP = 9    /* Such as a remainder by zero, or a loop that never ends. */
};

/* The error again, in parts, for programs that word it themselves. */
typedef struct snarkplug_input_fault {
    uint64_t size;
    uint32_t kind; /* SNARKPLUG_FAULT_ */
    uint32_t reserved;
    /* Values of the one input that has too few or too many, or of all inputs if one is missing. */
    uint64_t expected;
    uint64_t given;
    /* The input. A module holds only hashes of names, so that of a missing input may be empty. */
    char name[256];
    /* After an assert, the module's own lines, such as "Error in template Main_0 line: 16\n". After
     * a trap, its cause. */
    char detail[1024];
} snarkplug_input_fault;

/* ---- Witnesses -------------------------------------------------------------------------- */

/* Takes one line of the circuit's log(), without its line end, on the thread that calculates. The
 * line may hold secrets. It must not call the library. */
typedef void (*snarkplug_print_fn)(void *user, const char *line);

typedef struct snarkplug_calculate_args {
    uint64_t size;
    snarkplug_source inputs; /* The text of input.json. */
    /* For the witness alone; 0 for no limit. Past it, the call ends in SNARKPLUG_TIMED_OUT. A
     * module that loops for ever is stopped in any case, by a limit on its steps. */
    uint64_t timeout_ns;
    /* May be NULL. The length of the work is not known, so `done` stays 0. */
    snarkplug_progress_fn progress;
    void *progress_user;
    /* NULL drops the lines. A circuit that has a log() prints only from the interpreter, so with a
     * callback it does not use its tape. */
    snarkplug_print_fn print;
    void *print_user;
    snarkplug_input_fault *fault; /* May be NULL. A result, which every outcome fills. */
} snarkplug_calculate_args;

/* Made and sized by the library. */
typedef struct snarkplug_witness {
    uint64_t size;
    const uint8_t *wtns; /* The bytes of the .wtns that snarkjs writes. */
    uint64_t wtns_bytes;
    const uint8_t *values; /* Within those: the wires, 32 little-endian bytes each. */
    uint64_t wires;
    uint32_t curve;
    uint32_t taped; /* 1 if it came from the tape, and 0 if from the interpreter. */
} snarkplug_witness;

SNARKPLUG_API snarkplug_status snarkplug_calculate(snarkplug_circuit *circuit,
                                                   const snarkplug_calculate_args *args,
                                                   snarkplug_witness **witness,
                                                   snarkplug_error *error);

/* Wipes the witness. It may outlive its circuit and engine. */
SNARKPLUG_API void snarkplug_witness_free(snarkplug_witness *witness);

/* snarkplug_calculate and then snarkplug_prove. `prove` may be NULL, and names no witness. The
 * proof's `witness_ns` includes reading the inputs, calculating and wiping. */
SNARKPLUG_API snarkplug_status snarkplug_fullprove(snarkplug_key *key, snarkplug_circuit *circuit,
                                                   const snarkplug_calculate_args *calculate,
                                                   const snarkplug_prove_args *prove,
                                                   snarkplug_proof **proof, snarkplug_error *error);

/* ---- Constraint systems ----------------------------------------------------------------- */

typedef struct snarkplug_r1cs_info {
    uint64_t size;
    uint32_t curve;
    uint32_t custom_gates; /* Kinds declared. Groth16 cannot prove a circuit that uses one. */
    uint64_t wires;        /* Wire 0 included. */
    uint64_t constraints;
    uint64_t private_inputs;
    uint64_t public_inputs;
    uint64_t outputs;
    uint64_t labels;
} snarkplug_r1cs_info;

/* Reads an .r1cs's header, and none of its constraints. */
SNARKPLUG_API snarkplug_status snarkplug_r1cs_inspect(const snarkplug_source *r1cs,
                                                      snarkplug_r1cs_info *info,
                                                      snarkplug_error *error);

typedef struct snarkplug_witness_check_args {
    uint64_t size;
    snarkplug_source r1cs;
    snarkplug_source witness; /* A .wtns. */
} snarkplug_witness_check_args;

/* SNARKPLUG_OK if the witness satisfies every constraint. Otherwise SNARKPLUG_UNSATISFIED, and
 * `constraint`, unless it is NULL, gets the first that fails, counted from 0. It uses the engine's
 * threads, and starts no device. */
SNARKPLUG_API snarkplug_status snarkplug_witness_check(snarkplug_engine *engine,
                                                       const snarkplug_witness_check_args *args,
                                                       uint64_t *constraint,
                                                       snarkplug_error *error);

#ifdef __cplusplus
}
#endif

#endif
