/* One proof at a time on all ranks. Each rank gets the whole witness, and computes the MSMs over
 * its shard of the key. The root adds up the partial sums, blinds them and verifies the proof. */
#include "apps/mpi/commands.h"

#include <stdlib.h>
#include <string.h>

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

/* One proof, as every rank sees it. */
typedef struct joint_proof {
    snarkplug_key *key;
    snarkplug_prove_args args;
    proof_sums *sums;       /* Room for every rank's part. The root's first takes the total. */
    snarkplug_proof *proof; /* On the root. */
} joint_proof;

/* Leaves the total on the root. `*optimized` takes the number of ranks that used a .zkey.opt. */
static snarkplug_status add_up_shards(joint_proof *j, bool may_optimize, uint64_t *optimized,
                                      snarkplug_error *error)
{
    proof_sums own;
    bool used = may_optimize;
    const snarkplug_status status = agree(prove_shard(j->key, &j->args, &used, &own, error), error);
    gather_bytes(&own, j->sums, sizeof own);
    explicit_bzero(&own, sizeof own);
    *optimized = sum_over_ranks(used);
    for (int rank = 1; world.own == ROOT && status == SNARKPLUG_OK && rank < world.count; rank++)
        sums_add(j->key, &j->sums[0], &j->sums[rank]);
    return status;
}

static snarkplug_status finish_on_root(joint_proof *j, snarkplug_error *error)
{
    return agree(world.own == ROOT ? prove_from_sums(j->key, &j->args, j->sums, &j->proof, error)
                                   : SNARKPLUG_OK,
                 error);
}

/* The plain key has made a valid proof where the .zkey.opt did not. The file is to blame if it
 * gives wrong sums again. */
static snarkplug_status judge_optimized(joint_proof *j, snarkplug_error *error)
{
    proof_sums right = j->sums[0];
    uint64_t optimized = 0;
    const snarkplug_status status = add_up_shards(j, true, &optimized, error);
    bool wrong = memcmp(&right, &j->sums[0], sizeof right) != 0;
    explicit_bzero(&right, sizeof right);
    broadcast_bytes(&wrong, sizeof wrong);
    if (status == SNARKPLUG_OK && wrong)
        key_drop_optimized(j->key, OPTIMIZED_FILE_WRONG);
    return status;
}

/* As in snarkplug_prove, a proof that used the .zkey.opt is always verified, and is repeated with
 * the plain key if it fails. All ranks take the same path through this function. */
static snarkplug_status make_joint_proof(joint_proof *j, snarkplug_error *error)
{
    uint64_t optimized = 0;
    TRY(add_up_shards(j, true, &optimized, error));
    if (optimized > 0 && optimized < (uint64_t)world.count) {
        key_drop_optimized(j->key, "not every rank can use it");
        TRY(add_up_shards(j, false, &optimized, error));
    }
    if (optimized == 0)
        return finish_on_root(j, error);

    j->args.verify = SNARKPLUG_VERIFY_ON;
    const snarkplug_status status = finish_on_root(j, error);
    if (status != SNARKPLUG_UNSATISFIED && status != SNARKPLUG_BAD_INPUT)
        return status;
    TRY(add_up_shards(j, false, &optimized, error));
    TRY(finish_on_root(j, error));
    return judge_optimized(j, error);
}

static void prove_together(batch *b, const farm_order *order, const input_file *witness,
                           proof_sums *sums)
{
    joint_proof j = {b->key, witness_args(b, order, witness), sums, NULL};
    snarkplug_error error;
    snarkplug_status status = make_joint_proof(&j, &error);
    explicit_bzero(sums, (size_t)world.count * sizeof *sums);
    if (world.own != ROOT)
        return;
    const prove_job *job = &b->list.jobs[order->job];
    if (status == SNARKPLUG_OK)
        status = job_write(job, j.proof, &error);
    snarkplug_proof_free(j.proof);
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
