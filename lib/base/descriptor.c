#include "lib/base/descriptor.h"

#include "lib/base/parse.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <string.h>
#include <unistd.h>

int descriptor_named(const char *path, int dash)
{
    static const char *const standard[] = {"/dev/stdin", "/dev/stdout", "/dev/stderr"};
    static const char *const folders[] = {"/dev/fd/", "/proc/self/fd/"};
    for (int fd = STDIN_FILENO; fd <= STDERR_FILENO; fd++)
        if (strcmp(path, standard[fd]) == 0)
            return fd;
    for (size_t i = 0; i < sizeof folders / sizeof *folders; i++) {
        if (strncmp(path, folders[i], strlen(folders[i])) != 0)
            continue;
        const char *rest = path + strlen(folders[i]);
        uint64_t number = 0;
        return parse_digits(&rest, &number) && !*rest && number <= INT_MAX ? (int)number : -1;
    }
    return strcmp(path, "-") == 0 ? dash : -1;
}

bool descriptor_stat(const char *path, int dash, struct stat *status)
{
    const int fd = descriptor_named(path, dash);
    return (fd >= 0 ? fstat(fd, status) : stat(path, status)) == 0;
}

int descriptor_copy(int fd)
{
    return fcntl(fd, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
}

int descriptor_lift(int fd)
{
    if (fd < 0 || fd > STDERR_FILENO)
        return fd;
    const int lifted = descriptor_copy(fd);
    close(fd);
    return lifted;
}

bool descriptor_retry(int fd, short events)
{
    if (errno == EAGAIN && poll(&(struct pollfd){.fd = fd, .events = events}, 1, -1) > 0)
        return true;
    return errno == EINTR;
}
