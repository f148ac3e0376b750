/* `ptau prepare`, for snarkplug and snarkplug-mpi. */
#ifndef APPS_COMMON_PTAU_H
#define APPS_COMMON_PTAU_H

#include "apps/common/cli.h"

/* snarkplug_ptau_prepare, or something that does the same with help from other machines. */
typedef snarkplug_status (*ptau_prepare_fn)(snarkplug_engine *engine,
                                            const snarkplug_ptau_args *args, void *user,
                                            snarkplug_error *error);

/* Runs `prepare` on the command's files under a progress bar, and returns the exit status. */
int ptau_prepare_with(const cli_call *call, snarkplug_engine *engine, ptau_prepare_fn prepare,
                      void *user);

/* Adds what a ceremony's command took to its --json: the time, the device and its memory. */
void json_add_effort(json_t *result, snarkplug_engine *engine, uint64_t nanoseconds);

#endif
