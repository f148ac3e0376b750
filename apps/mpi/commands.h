/* What every rank runs for each command. Only the root's exit status tells how the job went. */
#ifndef APPS_MPI_COMMANDS_H
#define APPS_MPI_COMMANDS_H

#include "apps/common/batch.h"
#include "apps/mpi/farm.h"

int mpi_prove(const cli_call *call);
int mpi_ptau_prepare(const cli_call *call);

/* Each proof on all ranks, or each on one rank. In: each rank's batch has its key, and the root's
 * has the jobs. */
snarkplug_status prove_split(batch *b, snarkplug_error *error);
snarkplug_status prove_spread(batch *b, size_t pending, snarkplug_error *error);

/* For the root: the order to prove a job. If its witness does not open, the job fails and no order
 * is given. */
farm_order open_witness(batch *b, const prove_job *job, input_file *witness);

/* The arguments that prove an order's witness, under the name that the user gave it. */
snarkplug_prove_args witness_args(const batch *b, const farm_order *order,
                                  const input_file *witness);

/* Memory for a witness that is about to arrive. If there is none, the job ends. input_close wipes
 * it. */
input_file allocate_witness(uint64_t bytes);

#endif
