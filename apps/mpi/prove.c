#include "apps/mpi/commands.h"
#include "apps/mpi/node.h"
#include "lib/groth16/key.h"
#include "lib/groth16/sharded.h"

#include <inttypes.h>
#include <stdlib.h>

/* What the other ranks need to know of the root's jobs. */
typedef struct outline {
    uint64_t pending;
    bool split;
} outline;

farm_order open_witness(batch *b, const prove_job *job, input_file *witness)
{
    snarkplug_error error;
    const snarkplug_status status =
        container_open(witness, &(snarkplug_source){.path = job->witness}, "the witness", &error);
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

input_file witness_room(uint64_t bytes)
{
    const input_file room = {.data = malloc(bytes + 1), .size = bytes, .kind = INPUT_COPIED};
    snarkplug_error error = {"out of host memory for a witness"};
    if (!room.data) {
        sign_error(&error);
        farm_abort(&error);
    }
    return room;
}

static snarkplug_status load_key(batch *b, outline jobs, snarkplug_error *error)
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
    outline jobs = {b->list.pending, batch_is_split(b)};
    broadcast_bytes(&jobs, sizeof jobs);
    if (jobs.pending == 0)
        return batch_work(b, 0, error);
    TRY(agree(load_key(b, jobs, error), error));
    TRY(agree_on_file(&b->key->input, error));
    return jobs.split ? prove_split(b, error) : prove_spread(b, jobs.pending, error);
}

static void log_holdings(const batch *b)
{
    snarkplug_health health = {.size = sizeof health};
    if (b->key && snarkplug_engine_health(b->engine, &health, NULL) == SNARKPLUG_OK)
        engine_log(b->engine, SNARKPLUG_LOG_INFO,
                   "held 1/%u of the bases, and at most %" PRIu64 " MiB on its devices",
                   b->key->plan.count, health.memory_peak >> 20);
}

int mpi_prove(const cli_call *call)
{
    batch b = {.call = call};
    snarkplug_error error;
    const snarkplug_status status = prove_all(&b, &error);
    const int exit_status = world.own == ROOT ? batch_end(&b, status, &error) : EXIT_DONE;
    log_holdings(&b);
    snarkplug_key_free(b.key);
    snarkplug_engine_close(b.engine);
    job_list_free(&b.list);
    return exit_status;
}
