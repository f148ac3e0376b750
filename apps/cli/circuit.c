#include "apps/cli/circuit.h"

#include "lib/base/parse.h"
#include "lib/base/text.h"

#include <stdlib.h>

enum { MAX_TIMEOUT_SECONDS = 1000000 };

/* Not cli_say, which would shorten a long line of numbers. */
static void print_line(void *name, const char *line)
{
    char *safe_name = text_escaped(name ? name : "", ESCAPE_CONTROLS);
    char *safe_line = text_escaped(line, ESCAPE_CONTROLS);
    if (safe_name && safe_line)
        fprintf(stderr, "%s%s%s\n", safe_name, name ? ": " : "", safe_line);
    free(safe_name);
    free(safe_line);
}

snarkplug_status circuit_options_read(const cli_call *call, snarkplug_calculate_args *args,
                                      snarkplug_error *error)
{
    const char *timeout = cli_value(call, "timeout");
    uint64_t seconds = 0;
    if (timeout)
        TRY(parse_count("--timeout", timeout, 1, MAX_TIMEOUT_SECONDS, &seconds, error));
    *args = (snarkplug_calculate_args){.size = sizeof *args,
                                       .timeout_ns = seconds * 1000000000,
                                       .print = cli_value(call, "quiet") ? NULL : print_line};
    return SNARKPLUG_OK;
}
