/* The commands of `snarkplug`. */
#ifndef APPS_CLI_COMMANDS_H
#define APPS_CLI_COMMANDS_H

#include "apps/common/cli.h"

extern const cli_command prove_command;
extern const cli_command verify_command;
extern const cli_command ptau_prepare_command;

#endif
