#include "apps/mpi/commands.h"
#include "apps/mpi/node.h"

#include <stdlib.h>

/* What the other ranks need to know of the root's jobs. */
typedef struct jobs_summary {
    uint64_t pending;
    bool split;
} jobs_summary;

farm_order open_witness(batch *b, const prove_job *job, input_file *witness)
{
    snarkplug_error error;
    const snarkplug_status status = distributed_open_witness(witness, job->witness, &error);
    if (status == SNARKPLUG_OK)
        return (farm_order){
            .given = true, .job = (uint64_t)(job - b->list.jobs), .bytes = witness->size};
    input_close(witness);
    batch_settle(b, job, status, &error);
    return (farm_order){0};
}

snarkplug_prove_args witness_args(const batch *b, const farm_order *order,
                                  const input_file *witness)
{
    return (snarkplug_prove_args){
        .size = sizeof(snarkplug_prove_args),
        .witness = {b->call->operands[1 + order->job], witness->data, witness->size}};
}

input_file allocate_witness(uint64_t bytes)
{
    const input_file room = {.data = malloc(bytes + 1), .size = bytes, .kind = INPUT_COPIED};
    snarkplug_error error = {"out of host memory for a witness"};
    if (!room.data) {
        add_rank_to_error(&error);
        farm_abort(&error);
    }
    return room;
}

static snarkplug_status load_key(batch *b, jobs_summary jobs, snarkplug_error *error)
{
    const uint64_t count = (uint64_t)world.count;
    const snarkplug_key_args args = {
        .size = sizeof args,
        .zkey.path = b->call->operands[0],
        .flags = jobs.split ? SNARKPLUG_KEY_SPLIT : 0,
        .expected_proofs = jobs.split ? jobs.pending : (jobs.pending + count - 1) / count};
    if (!jobs.split)
        return snarkplug_key_load(b->engine, &args, &b->key, error);
    return key_load_shard(b->engine, &args, (uint32_t)world.own, (uint32_t)count, &b->key, error);
}

static snarkplug_status prove_all(batch *b, snarkplug_error *error)
{
    TRY(open_rank_engine(b->call, &b->engine, error));
    TRY(agree(world.own == ROOT ? batch_read(b, error) : SNARKPLUG_OK, error));
    jobs_summary jobs = {b->list.pending, batch_is_split(b)};
    broadcast_bytes(&jobs, sizeof jobs);
    if (jobs.pending == 0) {
        batch_prove(b, 1); /* It only reports the jobs that were skipped. */
        return SNARKPLUG_OK;
    }
    TRY(agree(load_key(b, jobs, error), error));
    TRY(agree_on_file(distributed_key_file(b->key), error));
    return jobs.split ? prove_split(b, error) : prove_spread(b, jobs.pending, error);
}

int mpi_prove(const cli_call *call)
{
    batch b = {.call = call};
    snarkplug_error error;
    const snarkplug_status status = prove_all(&b, &error);
    const int exit_status = world.own == ROOT ? batch_end(&b, status, &error) : EXIT_DONE;
    if (b.key)
        distributed_log_memory(b.key);
    snarkplug_key_free(b.key);
    snarkplug_engine_close(b.engine);
    job_list_free(&b.list);
    return exit_status;
}
