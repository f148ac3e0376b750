#include "lib/base/process.h"

#include "lib/base/descriptor.h"
#include "lib/base/sigbus.h"

#include <fcntl.h>
#include <signal.h>
#include <unistd.h>

static bool prepared;

void process_fill_descriptors(void)
{
    /* `open` takes the lowest free number. Each is opened for the direction that it is not for. */
    for (int fd = STDIN_FILENO; fd <= STDERR_FILENO; fd++)
        if (fcntl(fd, F_GETFD) < 0)
            (void)open("/dev/null", fd == STDIN_FILENO ? O_WRONLY : O_RDONLY);
}

void process_prepare(void)
{
    process_fill_descriptors();
    (void)signal(SIGPIPE, SIG_IGN);
    (void)signal(SIGXFSZ, SIG_IGN);
    sigbus_catch();
    prepared = true;
}

int process_take_stdout(void)
{
    const int fd = descriptor_copy(STDOUT_FILENO);
    if (fd >= 0 && prepared)
        dup2(STDERR_FILENO, STDOUT_FILENO);
    return fd;
}
