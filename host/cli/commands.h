/* The commands of `snarkplug`. */
#ifndef HOST_CLI_COMMANDS_H
#define HOST_CLI_COMMANDS_H

#include "host/cli/cli.h"

extern const cli_command prove_command;
extern const cli_command verify_command;
extern const cli_command inspect_command;
extern const cli_command ptau_prepare_command;
extern const cli_command probe_command;
extern const cli_command check_command;
extern const cli_command precompile_command;
extern const cli_command bench_command;

#endif
