/* What the commands that run a circuit share. */
#ifndef APPS_CLI_CIRCUIT_H
#define APPS_CLI_CIRCUIT_H

#include "apps/common/cli.h"

#include <snarkplug_witness.h>

#define CIRCUIT_OPTION_TIMEOUT                                                                     \
    {                                                                                              \
        "timeout", "SECONDS", "give up on a circuit that runs for longer"                          \
    }
#define CIRCUIT_OPTION_QUIET                                                                       \
    {                                                                                              \
        "quiet", NULL, "drop the circuit's log(), which lets it use its tape"                      \
    }

/* Reads those two options. The circuit's log goes to standard error, each line after `print_user`
 * if the caller sets that to a name. */
snarkplug_status circuit_options_read(const cli_call *call, snarkplug_calculate_args *args,
                                      snarkplug_error *error);

#endif
