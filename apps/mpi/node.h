/* How the ranks of one machine divide its devices, their memory and its processors. */
#ifndef APPS_MPI_NODE_H
#define APPS_MPI_NODE_H

#include "apps/common/cli.h"

/* All ranks call it together, and agree on the outcome. */
snarkplug_status open_rank_engine(const cli_call *call, snarkplug_engine **engine,
                                  snarkplug_error *error);

#endif
