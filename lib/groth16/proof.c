#include "lib/groth16/proof.h"

#include "lib/groth16/sums.h"

#include <stdlib.h>

typedef struct proof_block {
    snarkplug_proof head;
    snarkplug_times times;
    uint8_t points[2 * MAX_G1_BYTES + MAX_G2_BYTES];
    uint8_t publics[];
} proof_block;

snarkplug_status proof_create(snarkplug_proof **proof, const zkey *key, const wtns *witness,
                              snarkplug_error *error)
{
    const size_t bytes = (size_t)key->publics * SPLUG_SCALAR_BYTES;
    proof_block *block = malloc(sizeof *block + bytes);
    if (!block)
        return FAIL_MEMORY(error);
    block->head = (snarkplug_proof){.size = sizeof block->head,
                                    .points = block->points,
                                    .publics = block->publics,
                                    .public_count = key->publics,
                                    .curve = key->curve->id,
                                    .coordinate_bytes = key->curve->fq.bytes,
                                    .times = &block->times};
    block->times = (snarkplug_times){.size = sizeof block->times};
    *proof = &block->head;
    memcpy(block->publics, witness->values + SPLUG_SCALAR_BYTES, bytes);
    for (uint64_t i = 0; i < key->publics; i++)
        if (!field_in_range(&key->curve->fr, block->publics + i * SPLUG_SCALAR_BYTES))
            return wtns_refuse_wire(witness, i + 1, error);
    return SNARKPLUG_OK;
}

snarkplug_status proof_encode(snarkplug_proof *proof, const proof_points *points, bool compact,
                              snarkplug_error *error)
{
    const arith_curve *curve = arith_curve_get(proof->curve);
    const arith_affine *in_order[] = {&points->a, &points->b, &points->c};
    uint8_t *bytes = ((proof_block *)proof)->points;
    for (size_t i = 0; i < 3; i++) {
        const arith_field *f = in_order[i] == &points->b ? &curve->fq2 : &curve->fq;
        field_to_plain(f, bytes, in_order[i]->x);
        field_to_plain(f, bytes + f->bytes, in_order[i]->y);
        bytes += 2 * f->bytes;
    }
    proof->proof_json = json_write_proof(proof, compact);
    proof->public_json = json_write_publics(proof, compact);
    return proof->proof_json && proof->public_json ? SNARKPLUG_OK : FAIL_MEMORY(error);
}

snarkplug_times *proof_times(snarkplug_proof *proof)
{
    return &((proof_block *)proof)->times;
}

void proof_add_queue_time(snarkplug_proof *proof, uint64_t nanoseconds)
{
    proof_times(proof)->queue_ns += nanoseconds;
    proof_times(proof)->total_ns += nanoseconds;
}

void snarkplug_proof_free(snarkplug_proof *proof)
{
    if (!proof)
        return;
    free((void *)proof->proof_json);
    free((void *)proof->public_json);
    free(proof);
}
