/* `ptau prepare`, for snarkplug and snarkplug-mpi. */
#ifndef APPS_COMMON_PTAU_H
#define APPS_COMMON_PTAU_H

#include "apps/common/cli.h"
#include "lib/ceremony/ceremony.h"

/* Runs the command under a progress bar, and returns its exit status. `helpers` may be NULL. */
int ptau_prepare_with(const cli_call *call, snarkplug_engine *engine,
                      const ceremony_helpers *helpers);

#endif
