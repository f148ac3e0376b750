/* The Groth16 prover itself, on devices that are already chosen. prover.c puts the checks of the
 * arguments, the retries and the fallback around it. */
#ifndef LIB_GROTH16_GROTH16_H
#define LIB_GROTH16_GROTH16_H

#include "lib/formats/wtns.h"
#include "lib/groth16/key.h"
#include "lib/groth16/prover.h"
#include "lib/groth16/vectors.h"

/* One shard's part in a proof. */
typedef struct shard_work {
    const key_shard *shard;
    bool alone; /* Ask for the device to itself, after a shortage of memory. */

    device_lane *lane; /* NULL unless one is borrowed. */
    proof_vectors *vectors;
    uint64_t serial;         /* Of this shard's last use of a lane's vectors. */
    uint64_t earlier_serial; /* In a repeat, that of the run with which it is compared; or 0. */
    bool same_witness;       /* That run's wires were still in the lane, and equal to these. */
    snarkplug_status status; /* Of this shard's last step. */
    proof_sums sums;
} shard_work;

/* The state of one call that proves. */
typedef struct prover {
    /* Given to groth16_prove. */
    snarkplug_key *key;
    wtns witness;           /* Wires in memory; where they came from does not matter here. */
    const input_file *file; /* What must stay unchanged while `witness` is read. */
    progress_hook progress;
    bool verify;
    bool sums_only;         /* Stop before blinding. */
    stage_profile *profile; /* May be NULL. */
    snarkplug_proof *proof; /* Holds the publics, and takes the times of the phases. */
    thread_pool *workers;   /* For several shards. */
    uint32_t shard_count;
    shard_work shards[MAX_DEVICES];

    /* Made by it. The first two are secret, and the owner wipes them and the shards' sums. */
    blinding secrets;
    proof_sums sums;
    proof_points points;
    arith_fq12 statement; /* From verifier_begin. */
} prover;

/* Computes `p->sums` and from them `p->points`. It holds no lane when it returns. The status is
 * SNARKPLUG_UNSATISFIED where the proof fails its checks, and SNARKPLUG_BAD_INPUT where a wire is
 * out of range or the key turns out to hold a point off its curve. */
snarkplug_status groth16_prove(prover *p, snarkplug_error *error);

/* Its last two steps alone, for `p->sums` that were computed elsewhere. */
snarkplug_status groth16_finish(prover *p, snarkplug_error *error);

#endif
