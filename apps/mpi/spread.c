/* Many witnesses, each proved by one rank. The root proves too, and on its main thread sends out
 * witnesses and writes the proofs that come back. */
#include "apps/mpi/commands.h"
#include "lib/base/together.h"

#include <stdlib.h>

typedef struct spread_root {
    batch *batch;
    uint64_t remote_workers;
    size_t own_workers;
} spread_root;

static snarkplug_status prove_for_root(void *argument, size_t index, snarkplug_error *error)
{
    (void)error;
    const batch *b = argument;
    snarkplug_proof *proof = NULL;
    const void *texts[2] = {NULL, NULL};
    for (farm_report report = farm_first_report(index); farm_exchange(&report, texts);) {
        snarkplug_proof_free(proof);
        input_file witness = allocate_witness(report.order.bytes);
        receive_bytes((void *)witness.data, witness.size, ROOT, report.from.tag);
        const snarkplug_prove_args args = witness_args(b, &report.order, &witness);
        report.status = snarkplug_prove(b->key, &args, &proof, &report.error);
        input_close(&witness);
        for (int i = 0; proof && i < 2; i++) {
            texts[i] = i ? proof->public_json : proof->proof_json;
            report.bytes[i] = strlen(texts[i]) + 1;
        }
    }
    snarkplug_proof_free(proof);
    return SNARKPLUG_OK;
}

static void collect_proof(batch *b, farm_report *report)
{
    const prove_job *job = &b->list.jobs[report->order.job];
    if (report->status == SNARKPLUG_OK) {
        char *texts = malloc(report->bytes[0] + report->bytes[1]);
        if (!texts)
            farm_abort(&(snarkplug_error){"out of host memory for a proof"});
        char *publics = texts + report->bytes[0];
        receive_bytes(texts, report->bytes[0], report->from.rank, report->from.tag);
        receive_bytes(publics, report->bytes[1], report->from.rank, report->from.tag);
        const snarkplug_proof proof = {.proof_json = texts, .public_json = publics};
        report->status = job_write(job, &proof, &report->error);
        free(texts);
    }
    batch_settle(b, job, report->status, &report->error);
}

/* False when the worker was told to stop. */
static bool send_next_witness(batch *b, const farm_report *report)
{
    input_file witness = {0};
    farm_order order = {0};
    for (const prove_job *job; !order.given && (job = batch_take(b));)
        order = open_witness(b, job, &witness);
    farm_send_order(report, &order);
    send_bytes(witness.data, order.bytes, report->from.rank, report->from.tag);
    input_close(&witness);
    return order.given;
}

static snarkplug_status serve_or_prove(void *argument, size_t index, snarkplug_error *error)
{
    (void)error;
    spread_root *s = argument;
    if (index > 0) {
        batch_prove(s->batch, s->own_workers);
        return SNARKPLUG_OK;
    }
    for (farm_report report; s->remote_workers > 0 && farm_receive_report(&report, true);) {
        if (report.order.given)
            collect_proof(s->batch, &report);
        s->remote_workers -= !send_next_witness(s->batch, &report);
    }
    return SNARKPLUG_OK;
}

snarkplug_status prove_spread(batch *b, size_t pending, snarkplug_error *error)
{
    /* No rank takes more witnesses at once than an even division would give it. */
    const size_t ranks_count = (size_t)world.count;
    const size_t workers = batch_workers(b->engine, (pending + ranks_count - 1) / ranks_count);
    spread_root s = {b, sum_over_ranks(world.own == ROOT ? 0 : workers), workers};
    return world.own == ROOT ? run_together(2, serve_or_prove, &s, error)
                             : run_together(workers, prove_for_root, b, error);
}
