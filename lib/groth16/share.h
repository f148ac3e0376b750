/* One device's share of a key: both matrices, and a part of each set of bases.
 *
 * A share runs gather and quotient whole, and gives three partial sums. The sums of all shares add
 * up to those of the proof, so one device is simply share 0 of 1. */
#ifndef LIB_GROTH16_SHARE_H
#define LIB_GROTH16_SHARE_H

#include "lib/engine/device.h"
#include "lib/formats/row_index.h"
#include "lib/formats/wtns.h"
#include "lib/groth16/blinding.h"

#include <splug_estimate.h>

typedef struct base_range {
    uint64_t first; /* In the key's section. */
    uint64_t count;
    uint64_t scalar_offset; /* In the witness or, for H, in the quotient. */
} base_range;

typedef struct share {
    const zkey *key;
    device *device;
    uint32_t load_flags; /* SPLUG_LOAD_ */
    base_range ranges[QUERY_COUNT];
    uint8_t root[SPLUG_SCALAR_BYTES];
    uint8_t shift[SPLUG_SCALAR_BYTES];
    splug_bases *bases[QUERY_COUNT];
    splug_matrix *matrices[MATRIX_COUNT];
} share;

/* Share `index` of `count`, with nothing loaded. `d` may be NULL for share_estimate. */
share share_plan(const zkey *key, device *d, uint32_t index, uint32_t count, bool often);

/* The parts of loading, which may run at once. A part that is loaded already is skipped. */
enum { PART_LANE, PART_BASES, PART_MATRIX_A, PART_MATRIX_B, PART_COUNT };
snarkplug_status share_load_part(share *s, size_t part, const row_index *rows,
                                 snarkplug_error *error);
void share_unload(share *s);

/* The plugin's forecast for the share. SNARKPLUG_UNSUPPORTED if it has no estimate extension. */
snarkplug_status share_estimate(const share *s, const splug_table *table, uint32_t lanes,
                                splug_estimate *estimate, snarkplug_error *error);

/* Adds the least budget that would do to the text of a SNARKPLUG_OUT_OF_MEMORY. */
void share_explain_shortage(const share *s, snarkplug_error *error);

typedef struct share_job {
    const wtns *witness;
    progress_hook progress;
    const blinder *blinder;
    blinding *secrets;  /* Drawn while the device works. May be NULL. */
    prove_trace *trace; /* May be NULL. */
} share_job;

/* Waits for a lane, computes the sums, and returns the lane. Any number of threads may call it.
 * When memory runs out it tries once more, with the device to itself. */
snarkplug_status share_sums(const share *s, const share_job *job, proof_sums *sums,
                            snarkplug_error *error);

#endif
