/* The commands of `snarkplug`. */
#ifndef APPS_CLI_COMMANDS_H
#define APPS_CLI_COMMANDS_H

#include "apps/common/commands.h"

extern const cli_command verify_command;
extern const cli_command groth16_verify_command;

#endif
