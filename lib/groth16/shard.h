/* One device's shard of a key: both matrices, and a part of each set of bases.
 *
 * Every shard computes the whole quotient, and then three partial sums over its own bases. The sums
 * of all shards add up to those of the proof. A whole key on one device is shard 0 of 1.
 *
 * An optimized shard has the bases K' and G of a .zkey.opt in the places of C and H. */
#ifndef LIB_GROTH16_SHARD_H
#define LIB_GROTH16_SHARD_H

#include "lib/engine/device.h"
#include "lib/formats/domain.h"
#include "lib/formats/optimized.h"
#include "lib/formats/row_index.h"
#include "lib/groth16/sums.h"

#include <splug_estimate.h>

typedef struct base_range {
    uint64_t first; /* In the key's section. */
    uint64_t count;
    uint64_t scalar_offset; /* In the witness or, for H, in the quotient. */
} base_range;

typedef struct key_shard {
    const zkey *key;
    const optimized_bases *optimized; /* NULL in a plain shard. */
    device *device;
    uint32_t index, count;
    uint32_t load_flags; /* SPLUG_LOAD_ */
    bool borrows;        /* Its matrices and its bases A and B belong to another shard. */
    base_range ranges[QUERY_COUNT];
    fft_domain domain;
    splug_bases *bases[QUERY_COUNT];
    splug_matrix *matrices[MATRIX_COUNT];
    proof_sums wire_0; /* Of an optimized shard: that wire's bases, if it has them. */
} key_shard;

/* Shard `index` of `count`, with nothing loaded. `d` may be NULL for shard_estimate. */
key_shard shard_plan(const zkey *key, const optimized_bases *optimized, device *d, uint32_t index,
                     uint32_t count, bool often);

/* The plain shard that borrows all it can from a loaded, optimized one. PART_BASES loads the rest.
 */
key_shard shard_plan_plain(const key_shard *lender, bool often);

/* The first of the shard's bases of one kind, as the files hold them. */
const uint8_t *shard_points(const key_shard *s, int query);

/* The parts of loading, which may run at once. A part that is loaded already is skipped. */
enum { PART_LANE, PART_BASES, PART_MATRIX_A, PART_MATRIX_B, PART_COUNT };
snarkplug_status shard_load_part(key_shard *s, size_t part, const row_index *rows,
                                 snarkplug_error *error);
void shard_unload(key_shard *s);

/* Frees only the bases of the sum c, which no other shard borrows. */
void shard_unload_c(key_shard *s);

/* The plugin's forecast for the shard. SNARKPLUG_UNSUPPORTED if it has no estimate extension. */
snarkplug_status shard_estimate(const key_shard *s, const splug_table *table, uint32_t lanes,
                                splug_estimate *estimate, snarkplug_error *error);

/* Adds the least budget that would do to the text of a SNARKPLUG_OUT_OF_MEMORY. */
void shard_explain_shortage(const key_shard *s, snarkplug_error *error);

#endif
