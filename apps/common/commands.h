/* The commands that both snarkplug and snarkplug-mpi have. */
#ifndef APPS_COMMON_COMMANDS_H
#define APPS_COMMON_COMMANDS_H

#include "apps/common/cli.h"

extern const cli_command prove_command;
extern const cli_command groth16_prove_command;
extern const cli_command ptau_prepare_command;

#endif
