/* One proof at a time on all ranks. Each rank gets the whole witness, and computes the MSMs over
 * its shard of the key. The root adds up the partial sums, blinds them and verifies the proof. */
#include "apps/mpi/commands.h"

#include <stdlib.h>

/* The root takes the next job whose witness opens, and sends that witness to every rank. */
static farm_order broadcast_next_witness(batch *b, input_file *witness)
{
    farm_order order = {0};
    for (const prove_job *job; world.own == ROOT && !order.given && (job = batch_take(b));)
        order = open_witness(b, job, witness);
    broadcast_bytes(&order, sizeof order);
    if (!order.given)
        return order;
    if (world.own != ROOT)
        *witness = allocate_witness(order.bytes);
    broadcast_bytes((void *)witness->data, order.bytes);
    return order;
}

/* `sums` has room for every rank's part. */
static void prove_together(batch *b, const farm_order *order, const input_file *witness,
                           proof_sums *sums)
{
    const snarkplug_prove_args args = witness_args(b, order, witness);
    snarkplug_error error;
    proof_sums own;
    snarkplug_status status = agree(prove_shard(b->key, &args, &own, &error), &error);
    gather_bytes(&own, sums, sizeof own);
    explicit_bzero(&own, sizeof own);
    if (world.own != ROOT)
        return;

    snarkplug_proof *proof = NULL;
    if (status == SNARKPLUG_OK) {
        for (int rank = 1; rank < world.count; rank++)
            sums_add(b->key, &sums[0], &sums[rank]);
        status = prove_from_sums(b->key, &args, &sums[0], &proof, &error);
    }
    explicit_bzero(sums, (size_t)world.count * sizeof *sums);
    const prove_job *job = &b->list.jobs[order->job];
    if (status == SNARKPLUG_OK)
        status = job_write(job, proof, &error);
    snarkplug_proof_free(proof);
    batch_settle(b, job, status, &error);
}

snarkplug_status prove_split(batch *b, snarkplug_error *error)
{
    proof_sums *sums = calloc((size_t)world.count, sizeof *sums);
    const snarkplug_status status = agree(sums ? SNARKPLUG_OK : FAIL_MEMORY(error), error);
    while (sums && status == SNARKPLUG_OK) {
        input_file witness = {0};
        const farm_order order = broadcast_next_witness(b, &witness);
        if (!order.given)
            break;
        prove_together(b, &order, &witness, sums);
        input_close(&witness);
    }
    free(sums);
    return status;
}
