/* The commands of `snarkplug` that look inside the library and the plugins. */
#ifndef TOOLS_COMMANDS_H
#define TOOLS_COMMANDS_H

#include "apps/common/cli.h"

extern const cli_command inspect_command;
extern const cli_command probe_command;
extern const cli_command check_command;
extern const cli_command precompile_command;
extern const cli_command bench_command;

#endif
