/* Trusted setup for Groth16, with snarkjs's files and hashes. The rules of snarkplug.h apply, and
 * snarkplug_ptau_prepare is there.
 *
 *     phase 1, once for all circuits     ptau_new, ptau_contribute ..., ptau_prepare
 *     phase 2, for each circuit          groth16_setup, zkey_contribute ...
 *
 * Files    An output is a path, and nothing appears there unless the call succeeds. Its disk space
 *          is reserved first. Inputs and outputs may be larger than the memory.
 *
 * Checks   Every point that a call computes with is checked for range, curve and subgroup, and what
 *          the plugin computed is checked before the output takes its name. A device that fails
 *          that check counts as lost.
 *
 * Results  A call that succeeds stores the transcript of the file that it wrote or verified, unless
 *          `transcript` is NULL.
 *
 * Plugins  The calls that take a plugin's help need its extension "points", and answer
 *          SNARKPLUG_UNSUPPORTED without it.
 */
#ifndef SNARKPLUG_CEREMONY_H
#define SNARKPLUG_CEREMONY_H

#include "snarkplug.h"

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Transcripts ------------------------------------------------------------------------ */

/* Every hash here is BLAKE2b's, of this length. */
enum { SNARKPLUG_HASH_BYTES = 64 };

/* Made and sized by the library. No hash covers the name or the beacon's fields. */
typedef struct snarkplug_contribution {
    uint64_t size;
    const uint8_t *hash; /* To publish: a key's contribution hash, or a .ptau's response hash. */
    const uint8_t *next_challenge; /* A hash; NULL in a key. */
    const char *name;              /* Anyone's bytes, which need not be UTF-8, and then a NUL. */
    const uint8_t *beacon;         /* NULL for a contribution with a secret. */
    uint32_t name_bytes;
    uint32_t beacon_bytes;
    uint32_t beacon_exponent;
    uint32_t reserved;
} snarkplug_contribution;

/* The history of a .ptau or a .zkey. Made and sized by the library. */
typedef struct snarkplug_transcript {
    uint64_t size;
    uint32_t kind; /* SNARKPLUG_KIND_PTAU or SNARKPLUG_KIND_ZKEY */
    uint32_t curve;
    uint32_t power;                /* A .ptau's power, or the logarithm of a key's domain. */
    uint32_t secret_contributions; /* Without one, anyone can forge proofs. */
    const uint8_t *circuit_hash;   /* NULL in a .ptau. */
    /* NULL in a key. No file holds it, so it is also NULL unless the call had to compute it. */
    const uint8_t *first_challenge;
    const snarkplug_contribution *const *contributions; /* The oldest first. */
    uint64_t contribution_count;
    /* Only from snarkplug_ptau_verify: the hash of the last response and the file's points. Unless
     * the file was truncated, that is the last contribution's next challenge. */
    const uint8_t *points_hash;
} snarkplug_transcript;

/* What a .ptau or a .zkey claims. It is quick, and verifies nothing. */
SNARKPLUG_API snarkplug_status snarkplug_transcript_read(const snarkplug_source *file,
                                                         snarkplug_transcript **transcript,
                                                         snarkplug_error *error);

/* A transcript may outlive its engine. */
SNARKPLUG_API void snarkplug_transcript_free(snarkplug_transcript *transcript);

/* ---- Starting the two phases ------------------------------------------------------------ */

typedef struct snarkplug_ptau_new_args {
    uint64_t size;
    uint32_t curve; /* SNARKPLUG_BN254 or SNARKPLUG_BLS12_381 */
    uint32_t power; /* From 1 to 28. The file serves domains of up to 2^power rows. */
    const char *output;
    snarkplug_progress_fn progress; /* May be NULL, here and in the structs below. */
    void *progress_user;
} snarkplug_ptau_new_args;

/* Writes the bytes of `snarkjs powersoftau new`. */
SNARKPLUG_API snarkplug_status snarkplug_ptau_new(snarkplug_engine *engine,
                                                  const snarkplug_ptau_new_args *args,
                                                  snarkplug_transcript **transcript,
                                                  snarkplug_error *error);

typedef struct snarkplug_setup_args {
    uint64_t size;
    snarkplug_source r1cs;
    snarkplug_source ptau; /* Prepared. Its contributions are not verified. */
    const char *output;
    snarkplug_progress_fn progress;
    void *progress_user;
} snarkplug_setup_args;

/* Writes the bytes of `snarkjs groth16 setup`. The key is not sound until it has a contribution. */
SNARKPLUG_API snarkplug_status snarkplug_groth16_setup(snarkplug_engine *engine,
                                                       const snarkplug_setup_args *args,
                                                       snarkplug_transcript **transcript,
                                                       snarkplug_error *error);

/* ---- Contributing ----------------------------------------------------------------------- */

/* Without a beacon, the secret comes from getrandom, mixed with the entropy. It is wiped before the
 * call returns. With a beacon, it follows from that alone, and the output is snarkjs's. */
typedef struct snarkplug_contribute_args {
    uint64_t size;
    snarkplug_source input;
    const char *output;
    const char *name;    /* UTF-8, cut to 64 UTF-16 units. May be NULL. */
    const void *entropy; /* May be NULL, and must be for a beacon. The caller wipes it. */
    uint64_t entropy_bytes;
    const void *beacon;       /* NULL for a contribution with a secret. */
    uint64_t beacon_bytes;    /* From 1 to 255. */
    uint32_t beacon_exponent; /* From 10 to 63: the beacon is hashed 2^exponent times. */
    uint32_t max_exponent;    /* A higher exponent is refused. 0 stands for 30: minutes of work. */
    snarkplug_progress_fn progress;
    void *progress_user;
} snarkplug_contribute_args;

/* `snarkjs powersoftau contribute` and `beacon`. The output is not prepared. */
SNARKPLUG_API snarkplug_status snarkplug_ptau_contribute(snarkplug_engine *engine,
                                                         const snarkplug_contribute_args *args,
                                                         snarkplug_transcript **transcript,
                                                         snarkplug_error *error);

/* `snarkjs zkey contribute` and `beacon`. */
SNARKPLUG_API snarkplug_status snarkplug_zkey_contribute(snarkplug_engine *engine,
                                                         const snarkplug_contribute_args *args,
                                                         snarkplug_transcript **transcript,
                                                         snarkplug_error *error);

/* ---- Verifying -------------------------------------------------------------------------- */

/* Both calls answer SNARKPLUG_OK only for a valid file, and SNARKPLUG_INVALID_PROOF, with the
 * reason, for one that is well formed and fails. As in snarkjs, a file with no secret contribution
 * can be valid. They then log a warning, and the transcript shows it. */

typedef struct snarkplug_ptau_verify_args {
    uint64_t size;
    snarkplug_source ptau;
    uint32_t max_exponent; /* Of a beacon in the file, as in snarkplug_contribute_args. */
    uint32_t reserved;     /* 0. */
    snarkplug_progress_fn progress;
    void *progress_user;
} snarkplug_ptau_verify_args;

SNARKPLUG_API snarkplug_status snarkplug_ptau_verify(snarkplug_engine *engine,
                                                     const snarkplug_ptau_verify_args *args,
                                                     snarkplug_transcript **transcript,
                                                     snarkplug_error *error);

/* Give exactly one of `r1cs` and `initial_zkey`. */
typedef struct snarkplug_zkey_verify_args {
    uint64_t size;
    snarkplug_source zkey;
    snarkplug_source ptau; /* Its contributions are not verified. */
    snarkplug_source r1cs;
    snarkplug_source initial_zkey; /* What setup wrote. It is trusted. */
    uint32_t max_exponent;
    uint32_t reserved; /* 0. */
    snarkplug_progress_fn progress;
    void *progress_user;
} snarkplug_zkey_verify_args;

SNARKPLUG_API snarkplug_status snarkplug_zkey_verify(snarkplug_engine *engine,
                                                     const snarkplug_zkey_verify_args *args,
                                                     snarkplug_transcript **transcript,
                                                     snarkplug_error *error);

/* ---- Faster proofs ---------------------------------------------------------------------- */

typedef struct snarkplug_optimize_args {
    uint64_t size;
    snarkplug_source zkey; /* After its last contribution. */
    snarkplug_source r1cs;
    const char *output; /* NULL for the key's path with ".opt" added. */
    snarkplug_progress_fn progress;
    void *progress_user;
} snarkplug_optimize_args;

/* Writes a key's .zkey.opt, which snarkplug_key_load uses. It refuses a circuit whose matrices A
 * and B are not the key's. The key does not hold C, so a wrong one shows only in proofs. The plugin
 * also needs the extension "derivative". */
SNARKPLUG_API snarkplug_status snarkplug_zkey_optimize(snarkplug_engine *engine,
                                                       const snarkplug_optimize_args *args,
                                                       snarkplug_error *error);

/* ---- Smaller powers of tau -------------------------------------------------------------- */

typedef struct snarkplug_ptau_truncate_args {
    uint64_t size;
    snarkplug_source input;    /* Prepared. */
    const char *output_prefix; /* Each output is this, its power in two digits, and ".ptau". */
    uint32_t power;            /* Below the input's; 0 for every such power from 1 up. */
    uint32_t reserved;         /* 0. */
    snarkplug_progress_fn progress;
    void *progress_user;
} snarkplug_ptau_truncate_args;

/* Writes the bytes of `snarkjs powersoftau truncate`. No output takes its name until all are
 * written. The transcript is the input's. */
SNARKPLUG_API snarkplug_status snarkplug_ptau_truncate(snarkplug_engine *engine,
                                                       const snarkplug_ptau_truncate_args *args,
                                                       snarkplug_transcript **transcript,
                                                       snarkplug_error *error);

#ifdef __cplusplus
}
#endif

#endif
