/* `ptau prepare`, for snarkplug and snarkplug-mpi. */
#ifndef HOST_CLI_PTAU_H
#define HOST_CLI_PTAU_H

#include "host/ceremony/ceremony.h"
#include "host/cli/cli.h"

/* Runs the command under a progress bar, and returns its exit status. `helpers` may be NULL. */
int ptau_prepare_with(const cli_call *call, snarkplug_engine *engine,
                      const ceremony_helpers *helpers);

#endif
