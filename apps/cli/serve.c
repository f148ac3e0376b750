/* `snarkplug serve` becomes the snarkplug-server that lies beside this program. The process stays
 * the same, so signals reach the server. */
#include "apps/common/serve.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define SERVER_NAME "snarkplug-server"

int run_serve(const cli_call *call)
{
    snarkplug_error error;
    char path[PATH_MAX + sizeof SERVER_NAME];
    if (!realpath("/proc/self/exe", path))
        return cli_finish(FAIL_ERRNO(&error, "/proc/self/exe", "resolve"), &error);
    memcpy(strrchr(path, '/') + 1, SERVER_NAME, sizeof SERVER_NAME);

    char **arguments = calloc((size_t)call->argument_count + 2, sizeof *arguments);
    if (!arguments)
        return cli_finish(FAIL_MEMORY(&error), &error);
    arguments[0] = path;
    memcpy(arguments + 1, call->arguments, (size_t)call->argument_count * sizeof *arguments);
    execv(path, arguments);
    if (errno == ENOENT)
        error_set(&error,
                  "%s is missing: install the package " SERVER_NAME
                  ", or build again with libmicrohttpd-dev installed",
                  path);
    else
        error_set_errno(&error, path, "run");
    free(arguments);
    return cli_finish(SNARKPLUG_IO_FAILED, &error);
}
