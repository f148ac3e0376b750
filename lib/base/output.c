#include "lib/base/output.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MAX_LINKS = 40, DESCRIPTOR_PATH_BYTES = 32 };

static int folder_length(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? (int)(slash - path) + 1 : 0;
}

/* The path of `name` in the folder of `path`, or NULL. */
static char *beside(const char *path, const char *name)
{
    char *joined = NULL;
    return asprintf(&joined, "%.*s%s", folder_length(path), path, name) < 0 ? NULL : joined;
}

/* Unlike realpath, this also follows a link to a file that is yet to be made. */
static char *follow_links(const char *path)
{
    char *current = strdup(path);
    for (int i = 0; current && i < MAX_LINKS; i++) {
        char link[PATH_MAX] = "";
        if (readlink(current, link, sizeof link - 1) < 0)
            break;
        char *next = beside(link[0] == '/' ? "" : current, link);
        free(current);
        current = next;
    }
    return current;
}

/* The descriptor that `path` stands for, or -1. Opening it anew would lose its position. */
static int named_descriptor(const char *path)
{
    if (strcmp(path, "-") == 0 || strcmp(path, "/dev/stdout") == 0)
        return STDOUT_FILENO;
    if (strcmp(path, "/dev/stderr") == 0)
        return STDERR_FILENO;
    const size_t folder = (size_t)folder_length(path);
    const bool listed =
        (folder == strlen("/dev/fd/") && !strncmp(path, "/dev/fd/", folder)) ||
        (folder == strlen("/proc/self/fd/") && !strncmp(path, "/proc/self/fd/", folder));
    char *end = NULL;
    const long number = strtol(path + folder, &end, 10);
    return listed && end != path + folder && !*end && number <= INT_MAX ? (int)number : -1;
}

static char *fresh_name(const char *target)
{
    uint64_t tag = 0;
    if (getrandom(&tag, sizeof tag, 0) != sizeof tag)
        return NULL;
    char name[48];
    snprintf(name, sizeof name, ".snarkplug-%016" PRIx64 ".partial", tag);
    return beside(target, name);
}

static void descriptor_path(int fd, char path[DESCRIPTOR_PATH_BYTES])
{
    snprintf(path, DESCRIPTOR_PATH_BYTES, "/proc/self/fd/%d", fd);
}

/* Network file systems have no nameless files, and naming one later takes /proc. */
static int open_nameless(const char *target)
{
    char *folder = access("/proc/self/fd", F_OK) == 0 ? beside(target, ".") : NULL;
    const int fd = folder ? open(folder, O_TMPFILE | O_RDWR | O_CLOEXEC, 0666) : -1;
    free(folder);
    return fd;
}

static snarkplug_status open_beside(output_file *output, unsigned flags, snarkplug_error *error)
{
    output->target = follow_links(output->name);
    if (!output->target)
        return FAIL_MEMORY(error);
    output->fd = flags & OUTPUT_SHARED ? -1 : open_nameless(output->target);
    if (output->fd >= 0)
        return SNARKPLUG_OK;
    output->temporary = fresh_name(output->target);
    if (output->temporary)
        output->fd = open(output->temporary, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    return output->fd < 0 ? FAIL_ERRNO(error, output->name, "write") : SNARKPLUG_OK;
}

snarkplug_status output_open(output_file *output, const char *path, unsigned flags,
                             snarkplug_error *error)
{
    *output = (output_file){.name = path, .fd = -1};
    if (!path || !*path)
        return FAIL(error, SNARKPLUG_BAD_ARGUMENT, "the output has no name");
    struct stat old;
    const int descriptor = named_descriptor(path);
    const bool exists = stat(path, &old) == 0;
    output->in_place = descriptor >= 0 || (exists && !S_ISREG(old.st_mode));
    if (output->in_place) {
        output->fd = descriptor >= 0 ? fcntl(descriptor, F_DUPFD_CLOEXEC, 0)
                                     : open(path, O_WRONLY | O_CLOEXEC | O_NOCTTY);
        return output->fd < 0 ? FAIL_ERRNO(error, path, "write") : SNARKPLUG_OK;
    }
    if (exists ? faccessat(AT_FDCWD, path, W_OK, AT_EACCESS) != 0 : errno != ENOENT)
        return FAIL_ERRNO(error, path, "write");
    TRY(open_beside(output, flags, error));
    if (exists)
        fchmod(output->fd, old.st_mode & ACCESSPERMS);
    return SNARKPLUG_OK;
}

void output_close(output_file *output)
{
    if (output->name && output->fd >= 0)
        close(output->fd);
    if (output->temporary)
        unlink(output->temporary);
    free(output->temporary);
    free(output->target);
    *output = (output_file){0};
}

static bool same_inode(const struct stat *a, const struct stat *b)
{
    return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

static bool same_new_file(const char *first, const char *second)
{
    char *targets[2] = {follow_links(first), follow_links(second)};
    struct stat folders[2];
    bool same =
        targets[0] && targets[1] &&
        !strcmp(targets[0] + folder_length(targets[0]), targets[1] + folder_length(targets[1]));
    for (int i = 0; i < 2; i++) {
        char *folder = same ? beside(targets[i], ".") : NULL;
        same = folder && stat(folder, &folders[i]) == 0;
        free(folder);
        free(targets[i]);
    }
    return same && same_inode(&folders[0], &folders[1]);
}

static bool identify(const char *path, struct stat *identity)
{
    const int descriptor = named_descriptor(path);
    return (descriptor >= 0 ? fstat(descriptor, identity) : stat(path, identity)) == 0;
}

snarkplug_status output_check_distinct(const char *path, const char *other, snarkplug_error *error)
{
    if (!path || !other || (named_descriptor(path) >= 0 && named_descriptor(other) >= 0))
        return SNARKPLUG_OK;
    struct stat a, b;
    const bool both_exist = identify(path, &a) && identify(other, &b);
    if (both_exist ? S_ISREG(a.st_mode) && same_inode(&a, &b) : same_new_file(path, other))
        return FAIL(error, SNARKPLUG_BAD_ARGUMENT, "%s: the output is the same file as %s", path,
                    other);
    return SNARKPLUG_OK;
}

snarkplug_status output_reserve(output_file *output, uint64_t bytes, snarkplug_error *error)
{
    if (output->in_place || bytes == 0)
        return SNARKPLUG_OK;
    errno = posix_fallocate(output->fd, 0, (off_t)bytes);
    if (errno == 0)
        return SNARKPLUG_OK;
    error_set_errno(error, output->name, "reserve space");
    return FAIL(error, SNARKPLUG_IO_FAILED, "%s (it takes %" PRIu64 " bytes)", error->text, bytes);
}

/* Writes at `offset` or, where that is negative, at the descriptor's own position. */
static snarkplug_status write_fully(const output_file *output, off_t offset, const char *data,
                                    size_t bytes, snarkplug_error *error)
{
    for (size_t done = 0; done < bytes;) {
        const ssize_t wrote =
            offset < 0 ? write(output->fd, data + done, bytes - done)
                       : pwrite(output->fd, data + done, bytes - done, offset + (off_t)done);
        if (wrote < 0 && errno != EINTR)
            return FAIL_ERRNO(error, output->name, "write");
        done += wrote > 0 ? (size_t)wrote : 0;
    }
    return SNARKPLUG_OK;
}

snarkplug_status output_write(output_file *output, const void *data, size_t bytes,
                              snarkplug_error *error)
{
    return write_fully(output, -1, data, bytes, error);
}

snarkplug_status output_write_at(const output_file *output, uint64_t offset, const void *data,
                                 size_t bytes, snarkplug_error *error)
{
    return write_fully(output, (off_t)offset, data, bytes, error);
}

/* A link cannot replace a file, so a nameless one gets a temporary name first. */
static bool give_name(output_file *output)
{
    char path[DESCRIPTOR_PATH_BYTES];
    descriptor_path(output->fd, path);
    output->temporary = fresh_name(output->target);
    return output->temporary &&
           linkat(AT_FDCWD, path, AT_FDCWD, output->temporary, AT_SYMLINK_FOLLOW) == 0;
}

snarkplug_status output_commit(output_file *output, snarkplug_error *error)
{
    if (!output->in_place && !output->temporary && !give_name(output))
        return FAIL_ERRNO(error, output->name, "write");
    /* A network file system may report a full disk only now. */
    const int closed = close(output->fd);
    output->fd = -1;
    if (closed != 0 || (!output->in_place && rename(output->temporary, output->target) != 0))
        return FAIL_ERRNO(error, output->name, "write");
    free(output->temporary);
    output->temporary = NULL;
    return SNARKPLUG_OK;
}
