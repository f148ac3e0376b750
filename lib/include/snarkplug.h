/* libsnarkplug: Groth16 proofs for snarkjs's files, on any plugin of the snarkplug ABI.
 *
 * Growth   A struct that starts with `size` only grows at the end. Zero it, set `size` to its
 *          sizeof, and fill in what you need: zero always means the default. The library answers
 *          SNARKPLUG_UNSUPPORTED to nonzero bytes, flags or values that it does not know. It fills
 *          a result only as far as `size`, and lowers `size` to what it filled. Later versions may
 *          add statuses; treat an unknown one as a failure.
 *
 * Errors   A call that fails returns its status, fills `error` unless that is NULL, and sets the
 *          handle that it would have made to NULL. The library never aborts or exits, and prints
 *          only when it is given a log level and no log callback.
 *
 * Threads  Any number of threads share an engine and its keys. A handle is not freed while a call
 *          that names it is running. Freeing NULL does nothing. No call keeps a pointer into the
 *          caller's memory, except the log callback's and under SNARKPLUG_KEY_BORROW.
 *
 * Stack    A call that verifies needs a stack of 128 KiB, and any other 256 KiB.
 *
 * Fork     In the child of a fork, calls on an inherited engine or key give SNARKPLUG_FORKED, and
 *          freeing them does nothing. The child may open an engine of its own.
 */
#ifndef SNARKPLUG_H
#define SNARKPLUG_H

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#ifndef SNARKPLUG_API
#define SNARKPLUG_API __attribute__((visibility("default")))
#endif

/* The library's version, such as "0.1.0". */
SNARKPLUG_API const char *snarkplug_version(void);

/* ---- Statuses and errors ---------------------------------------------------------------- */

typedef uint32_t snarkplug_status;
enum {
    SNARKPLUG_OK = 0,
    SNARKPLUG_INVALID_PROOF = 1, /* Only from the calls that verify or export. */
    SNARKPLUG_BAD_ARGUMENT = 2,  /* Also a bad option or variable. */
    SNARKPLUG_UNSUPPORTED = 3,
    SNARKPLUG_IO_FAILED = 4,      /* A file could not be read or written. */
    SNARKPLUG_BAD_INPUT = 5,      /* A file or buffer is malformed, or past a limit. */
    SNARKPLUG_WITNESS_LENGTH = 6, /* The witness has another number of wires than the key. */
    SNARKPLUG_UNSATISFIED = 7,    /* The witness does not satisfy the key, or the key is damaged. */
    SNARKPLUG_FILE_CHANGED = 8,   /* A file in use was written to. Load it again. */
    SNARKPLUG_NO_PLUGIN = 9,
    SNARKPLUG_NO_DEVICE = 10,
    SNARKPLUG_OUT_OF_MEMORY = 11,
    SNARKPLUG_COMPILE_FAILED = 12,
    SNARKPLUG_DEVICE_FAILED = 13, /* One call failed, and the device still answers. */
    SNARKPLUG_DEVICE_LOST = 14,   /* Or found to compute wrongly. For good. */
    SNARKPLUG_CANCELLED = 15,
    SNARKPLUG_FORKED = 16,
    SNARKPLUG_QUEUE_FULL = 17,
    SNARKPLUG_TIMED_OUT = 18,
    SNARKPLUG_MALFORMED_INPUTS = 19, /* A circuit's inputs are not a JSON object. */
    SNARKPLUG_WRONG_INPUTS = 20,     /* One of them is missing, unknown or misshapen. */
    SNARKPLUG_CIRCUIT_FAILED = 21    /* They fail an assert of the circuit, or make it trap. */
};

/* Every status is below this, now and in later versions. */
enum { SNARKPLUG_STATUS_SLOTS = 64 };

/* The status's name in lower case and without the prefix, such as "bad_input"; or "unknown". */
SNARKPLUG_API const char *snarkplug_status_name(snarkplug_status status);

/* Never grows, and needs no setting up. */
typedef struct snarkplug_error {
    char text[1024]; /* One line that names the file and the cause. It holds no witness value. */
} snarkplug_error;

/* ---- Inputs and callbacks --------------------------------------------------------------- */

/* A file, or its content in memory at any alignment. Never grows. */
typedef struct snarkplug_source {
    const char *path; /* "-" is standard input. With `data`, only a name, and may be NULL. */
    const void *data; /* NULL to read the file. */
    uint64_t bytes;   /* Of `data`. A text's NUL is not counted. */
} snarkplug_source;

enum {
    SNARKPLUG_LOG_ERROR = 1,
    SNARKPLUG_LOG_WARNING = 2,
    SNARKPLUG_LOG_INFO = 3,
    SNARKPLUG_LOG_DEBUG = 4,
    SNARKPLUG_LOG_OFF = 255
};

/* Takes one line without its line end, from any thread. It must not call the library. */
typedef void (*snarkplug_log_fn)(void *user, uint32_t level, const char *line);

/* Runs on the thread that made the call, several times a second, also while the call waits its
 * turn. `done` is at most `total`, and falls only if the work starts again. A nonzero answer ends
 * the call with SNARKPLUG_CANCELLED. It must not call the library. */
typedef uint32_t (*snarkplug_progress_fn)(void *user, uint64_t done, uint64_t total);

/* ---- Engines ---------------------------------------------------------------------------- */

/* A plugin and its devices. All keys of an engine share one context and one memory budget on each
 * device, so a process wants one engine. */
typedef struct snarkplug_engine snarkplug_engine;

/* When the plugin "auto" turns from the GPU to the CPU. A plugin asked for by name never does. */
enum {
    SNARKPLUG_FALLBACK_NEVER = 1,
    SNARKPLUG_FALLBACK_START = 2, /* If the GPU or its kernels do not start. */
    SNARKPLUG_FALLBACK_ALWAYS = 3 /* Also if it is lost or found faulty later. */
};

enum { SNARKPLUG_VERIFY_ON = 1, SNARKPLUG_VERIFY_OFF = 2 };

enum {
    /* Files are mapped, so cutting one short in the middle of a call that reads it raises SIGBUS.
     * This installs a handler for the life of the process that turns the fault into
     * SNARKPLUG_FILE_CHANGED, and passes other faults to the earlier handler. */
    SNARKPLUG_ENGINE_CATCH_SIGBUS = 1
};

/* A field left zero takes the variable named beside it or, if that is unset, the default. */
typedef struct snarkplug_options {
    uint64_t size;
    const char *plugin;        /* SNARKPLUG_PLUGIN: "auto" (default), a name, or a path with a /. */
    const char *plugin_path;   /* SNARKPLUG_PLUGIN_PATH: folders to search first, split by ":". */
    const char *devices;       /* SNARKPLUG_DEVICE: "0" (default), "0,2" or "all". */
    const char *memory;        /* SNARKPLUG_MEMORY: each device's budget, as "8G" or "50%". */
    const char *cache_folder;  /* SNARKPLUG_CACHE: for kernels and tapes; "" for none. */
    const char *kernel_folder; /* SNARKPLUG_KERNELS: precompiled kernels. */
    uint32_t threads;          /* SNARKPLUG_THREADS: by default, all that the process may use. */
    uint32_t fallback;         /* SNARKPLUG_FALLBACK: by default, always. */
    uint32_t verify;           /* SNARKPLUG_NO_VERIFY: by default, each proof is verified. */
    uint32_t log_level;        /* SNARKPLUG_LOG: by default, warning with a callback, else off. */
    snarkplug_log_fn log;      /* NULL for standard error. */
    void *log_user;
    uint64_t flags; /* SNARKPLUG_ENGINE_ */
} snarkplug_options;

/* Checks and copies the options, which may be NULL. Devices start with the first work. */
SNARKPLUG_API snarkplug_status snarkplug_engine_open(const snarkplug_options *options,
                                                     snarkplug_engine **engine,
                                                     snarkplug_error *error);

/* Its keys are freed first, by the caller. */
SNARKPLUG_API void snarkplug_engine_close(snarkplug_engine *engine);

typedef struct snarkplug_health {
    uint64_t size;
    char plugin[32];        /* The plugin in use; empty until one has started. */
    char device_name[128];  /* Of its first device. */
    char note[512];         /* Why the engine last took the CPU or lost a device. */
    uint32_t devices;       /* In use by that plugin. */
    uint32_t lanes;         /* Over those devices: how many proofs run at once. */
    uint32_t devices_lost;  /* Lost or found faulty, also those that the engine has left. */
    uint32_t waiting;       /* Calls that wait for a lane. */
    uint64_t keys;          /* Loaded now. */
    uint64_t proofs;        /* Handed out. */
    uint64_t failures;      /* Calls of snarkplug_prove that gave no proof. */
    uint64_t retries;       /* Proofs repeated because they failed self-verification. */
    uint64_t fallbacks;     /* Times that the engine or a key turned to the CPU. */
    uint64_t memory_budget; /* These four in bytes, over the devices in use. UINT64_MAX: none. */
    uint64_t memory_in_use;
    uint64_t memory_peak;
    uint64_t memory_tables;
    uint64_t key_cache_hits; /* These three describe librapidsnark's cache, and are 0 elsewhere. */
    uint64_t key_cache_misses;
    uint64_t key_cache_bytes;
    uint32_t threads;      /* Of the host, that the engine may use. */
    uint32_t lanes_in_use; /* At this moment. Small proofs on a GPU can take it above `lanes`. */
    uint64_t failures_by_status[SNARKPLUG_STATUS_SLOTS]; /* They add up to `failures`. */
    uint64_t optimized_keys;    /* Of those loaded now, how many prove with a .zkey.opt. */
    uint64_t optimized_dropped; /* Such files that were refused, or given up in use. */
} snarkplug_health;

/* Starts nothing and waits for no proof. */
SNARKPLUG_API snarkplug_status snarkplug_engine_health(snarkplug_engine *engine,
                                                       snarkplug_health *health,
                                                       snarkplug_error *error);

/* Wipes what past proofs left in idle lanes, and keeps the keys' tables. It suits a program that is
 * about to exit without freeing its keys. */
SNARKPLUG_API snarkplug_status snarkplug_engine_wipe(snarkplug_engine *engine,
                                                     snarkplug_error *error);

/* Gives back tables and idle workspace, and wipes what past proofs left in idle lanes. */
SNARKPLUG_API snarkplug_status snarkplug_engine_trim(snarkplug_engine *engine,
                                                     snarkplug_error *error);

/* ---- Proving keys ----------------------------------------------------------------------- */

typedef struct snarkplug_key snarkplug_key;

enum { SNARKPLUG_BN254 = 1, SNARKPLUG_BLS12_381 = 2 };

enum {
    /* The key will serve many proofs, so time and spare memory spent on tables will pay. Without
     * this, "auto" keeps a small key on the CPU rather than start the GPU for it. */
    SNARKPLUG_KEY_OFTEN = 1,
    /* The caller's buffer stays valid and unchanged until the key is freed, so it is not copied. */
    SNARKPLUG_KEY_BORROW = 2,
    /* With several devices, each holds a shard of the key and every proof runs on all of them.
     * Otherwise each holds the whole key, and a proof takes the least busy one. */
    SNARKPLUG_KEY_SPLIT = 4,
    /* Use no .zkey.opt. SNARKPLUG_NO_OPT=1 says the same for all of an engine's keys. */
    SNARKPLUG_KEY_PLAIN = 8
};

typedef struct snarkplug_key_args {
    uint64_t size;
    snarkplug_source zkey;
    uint64_t flags;           /* SNARKPLUG_KEY_ */
    uint64_t expected_proofs; /* A finer hint than SNARKPLUG_KEY_OFTEN; 0 counts as 1. */
    /* What snarkplug_zkey_optimize wrote. Left zero, it is the path of a key that is read from a
     * file, with ".opt" added, if that exists. SNARKPLUG_KEY_BORROW covers this buffer too. */
    snarkplug_source optimized;
} snarkplug_key_args;

/* A key's file stays mapped. If it is renamed over or deleted, the key goes on as it was loaded.
 * If it is written to, proofs give SNARKPLUG_FILE_CHANGED.
 *
 * A .zkey.opt makes proofs faster, and every proof that uses it is verified, whatever the options
 * say. One that cannot be read, does not fit the key, is written to, or gives an invalid proof is
 * no error: the library logs one warning and goes on with the key alone. */
SNARKPLUG_API snarkplug_status snarkplug_key_load(snarkplug_engine *engine,
                                                  const snarkplug_key_args *args,
                                                  snarkplug_key **key, snarkplug_error *error);
SNARKPLUG_API void snarkplug_key_free(snarkplug_key *key);

typedef struct snarkplug_key_info {
    uint64_t size;
    uint32_t curve;
    uint32_t log2_domain;
    uint64_t wires; /* Wire 0 and the publics included. */
    uint64_t publics;
    uint64_t coefficients;
    uint64_t bytes;     /* Of the .zkey. */
    uint32_t optimized; /* 1 while a loaded key proves with a .zkey.opt. */
    uint32_t reserved;
} snarkplug_key_info;

SNARKPLUG_API snarkplug_status snarkplug_key_describe(const snarkplug_key *key,
                                                      snarkplug_key_info *info,
                                                      snarkplug_error *error);

/* The same from a .zkey's header, without loading it. */
SNARKPLUG_API snarkplug_status snarkplug_key_inspect(const snarkplug_source *zkey,
                                                     snarkplug_key_info *info,
                                                     snarkplug_error *error);

/* ---- Proving ---------------------------------------------------------------------------- */

enum {
    /* The witness is the wires alone, 32 little-endian bytes each, and not a .wtns. */
    SNARKPLUG_PROVE_BARE_WITNESS = 1,
    /* JSON as rapidsnark writes it: no white space, and no "curve" for BN254. */
    SNARKPLUG_PROVE_COMPACT_JSON = 2
};

typedef struct snarkplug_prove_args {
    uint64_t size;
    snarkplug_source witness;
    uint64_t flags;                 /* SNARKPLUG_PROVE_ */
    snarkplug_progress_fn progress; /* May be NULL. */
    void *progress_user;
    uint32_t verify;   /* SNARKPLUG_VERIFY_ON or _OFF; 0 for the engine's setting. */
    uint32_t reserved; /* 0. */
} snarkplug_prove_args;

/* Where the time of one proof went, in nanoseconds on the clock. Made and sized by the library. The
 * phases do not overlap, they include any repeats, and they add up to `total_ns`. */
typedef struct snarkplug_times {
    uint64_t size;
    uint64_t total_ns;
    uint64_t queue_ns;   /* Waiting for its turn and for a lane. */
    uint64_t witness_ns; /* Opening or calculating the witness, and checking that it fits. */
    uint64_t prove_ns;   /* The work on the devices, blinding, and writing the JSON. */
    uint64_t verify_ns;  /* Self-verification; 0 where it is off. */
} snarkplug_times;

/* Made and sized by the library. Numbers are little-endian and in plain form. */
typedef struct snarkplug_proof {
    uint64_t size;
    const char *proof_json; /* snarkjs's proof.json and public.json, ending in NUL. */
    const char *public_json;
    const uint8_t *points;  /* A.x A.y, B.x.c0 B.x.c1 B.y.c0 B.y.c1, C.x C.y. */
    const uint8_t *publics; /* 32 bytes each. */
    uint64_t public_count;
    uint32_t curve;
    uint32_t coordinate_bytes; /* 32 or 48. */
    const snarkplug_times *times;
} snarkplug_proof;

/* Blocks. Callers beyond the number of lanes wait, and are served in order of arrival. */
SNARKPLUG_API snarkplug_status snarkplug_prove(snarkplug_key *key, const snarkplug_prove_args *args,
                                               snarkplug_proof **proof, snarkplug_error *error);

/* A proof may outlive its key and engine. */
SNARKPLUG_API void snarkplug_proof_free(snarkplug_proof *proof);

/* Does the devices' part of a proof with a made-up witness, and blocks. The first real proof then
 * finds its kernels compiled and its workspace made. After the loss of a device, it moves the key
 * as a proof would. The engine's health counts it as no proof. `progress` may be NULL. */
SNARKPLUG_API snarkplug_status snarkplug_key_warm(snarkplug_key *key,
                                                  snarkplug_progress_fn progress,
                                                  void *progress_user, snarkplug_error *error);

/* ---- Verifying -------------------------------------------------------------------------- */

/* snarkjs's three JSON texts. Here and below, the object {proof, publicSignals} may stand for
 * either of the last two, or for both. */
typedef struct snarkplug_verify_args {
    uint64_t size;
    snarkplug_source verification_key;
    snarkplug_source publics;
    snarkplug_source proof;
} snarkplug_verify_args;

/* SNARKPLUG_OK only for a valid proof. SNARKPLUG_INVALID_PROOF, with the reason, for one that is
 * well formed and fails; that covers a number out of range and a point outside its group. */
SNARKPLUG_API snarkplug_status snarkplug_verify(const snarkplug_verify_args *args,
                                                snarkplug_error *error);

/* A verification key that is parsed, checked and prepared once, for many proofs. It needs no
 * engine, and any number of threads may use it at once. */
typedef struct snarkplug_verifier snarkplug_verifier;

/* Give exactly one of the two. */
typedef struct snarkplug_verifier_args {
    uint64_t size;
    snarkplug_source verification_key; /* snarkjs's JSON. */
    snarkplug_source zkey;             /* Only its header and its public inputs' points are read. */
} snarkplug_verifier_args;

SNARKPLUG_API snarkplug_status snarkplug_verifier_load(const snarkplug_verifier_args *args,
                                                       snarkplug_verifier **verifier,
                                                       snarkplug_error *error);
SNARKPLUG_API void snarkplug_verifier_free(snarkplug_verifier *verifier);

/* The verifier that a loaded key holds. It lasts as long as the key. NULL for a NULL key. */
SNARKPLUG_API const snarkplug_verifier *snarkplug_key_verifier(const snarkplug_key *key);

typedef struct snarkplug_verify_json_args {
    uint64_t size;
    snarkplug_source publics;
    snarkplug_source proof;
    /* Optional: a .wtns. The proof then counts as valid only if its public signals are those of
     * this witness, which shows that the witness need not be proved again. */
    snarkplug_source witness;
} snarkplug_verify_json_args;

/* These two answer as snarkplug_verify does. The second reads the points, the publics and their
 * sizes, and none of the texts. A program may fill in such a proof for itself. */
SNARKPLUG_API snarkplug_status snarkplug_verify_json(const snarkplug_verifier *verifier,
                                                     const snarkplug_verify_json_args *args,
                                                     snarkplug_error *error);
SNARKPLUG_API snarkplug_status snarkplug_verify_points(const snarkplug_verifier *verifier,
                                                       const snarkplug_proof *proof,
                                                       snarkplug_error *error);

/* ---- Powers of tau ---------------------------------------------------------------------- */

typedef struct snarkplug_ptau_args {
    uint64_t size;
    snarkplug_source input;
    const char *output;             /* A path. Nothing appears there unless the call succeeds. */
    snarkplug_progress_fn progress; /* May be NULL. */
    void *progress_user;
} snarkplug_ptau_args;

/* Writes the bytes of `snarkjs powersoftau prepare phase2`. */
SNARKPLUG_API snarkplug_status snarkplug_ptau_prepare(snarkplug_engine *engine,
                                                      const snarkplug_ptau_args *args,
                                                      snarkplug_error *error);

/* ---- Looking at files before the work --------------------------------------------------- */

/* Later versions may add kinds. */
enum {
    SNARKPLUG_KIND_OTHER = 0,
    SNARKPLUG_KIND_ZKEY = 1,
    SNARKPLUG_KIND_WTNS = 2,
    SNARKPLUG_KIND_PTAU = 3
};

/* What a file claims to be in its first bytes. It does not check the rest. */
SNARKPLUG_API snarkplug_status snarkplug_file_identify(const snarkplug_source *file, uint32_t *kind,
                                                       snarkplug_error *error);

/* Refuses a .wtns that snarkplug_prove would refuse for its form, its curve or its length. It reads
 * only the headers and wire 0, so it is quick where loading the key is not. */
SNARKPLUG_API snarkplug_status snarkplug_witness_fits(const snarkplug_source *zkey,
                                                      const snarkplug_source *witness,
                                                      snarkplug_error *error);

#ifdef __cplusplus
}
#endif

#endif
