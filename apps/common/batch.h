/* One run of `prove` or `fullprove`: its jobs, its key, and how far it has come. The jobs are
 * proved through the library's queue, and snarkplug-mpi also takes some of them for its other
 * ranks. */
#ifndef APPS_COMMON_BATCH_H
#define APPS_COMMON_BATCH_H

#include "apps/common/jobs.h"

#include <snarkplug_witness.h>
#include <stdatomic.h>

typedef struct batch {
    const cli_call *call;
    job_list list;
    snarkplug_engine *engine;
    snarkplug_key *key;
    snarkplug_circuit *circuit;         /* NULL where the jobs are witnesses. */
    snarkplug_calculate_args calculate; /* All but the inputs. */
    uint64_t begun;                     /* When the first job was taken. */
    atomic_size_t next, proved;
    bool listed;          /* The jobs were read, so --json owes a line for each. */
    atomic_bool given_up; /* No more jobs are taken, because of `cause`. */
    snarkplug_error cause;
} batch;

/* Reads the jobs, and with --resume marks those that are done. In: the call and the engine are set.
 */
snarkplug_status batch_read(batch *b, snarkplug_error *error);

/* Whether each proof is to be split, rather than the witnesses spread. */
bool batch_is_split(const batch *b);

/* How many workers it takes to keep the engine's devices busy with `pending` proofs. */
size_t batch_workers(snarkplug_engine *engine, size_t pending);

/* The same where each proof starts from inputs, which keeps the threads busy as well. */
size_t batch_workers_for_inputs(snarkplug_engine *engine, size_t pending);

/* Loads the key for the jobs that are pending. */
snarkplug_status batch_load_key(batch *b, snarkplug_error *error);

/* The next job to prove, or NULL. Any thread may call this and the next. */
const prove_job *batch_take(batch *b);

/* Reports a job's outcome. A failure that the other jobs would only repeat ends the batch. */
void batch_settle(batch *b, const prove_job *job, snarkplug_status status,
                  const snarkplug_error *error);

/* Writes the proof if `status` is a success, and settles the job. */
void batch_write(batch *b, const prove_job *job, snarkplug_status status,
                 const snarkplug_proof *proof, snarkplug_error *error);

/* Takes, proves and settles jobs with the batch's key, `workers` at a time, until none is left. */
void batch_prove(batch *b, size_t workers);

/* Says how the batch went, or why it could not run, wipes the lanes, and gives the exit status. */
int batch_end(batch *b, snarkplug_status status, const snarkplug_error *error);

#endif
