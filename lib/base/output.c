#include "lib/base/output.h"

#include "lib/base/descriptor.h"
#include "lib/base/file_kind.h"
#include "lib/base/process.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <limits.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <unistd.h>

/* Linux has it from 5.8, but the portable packages are built with older headers. */
#ifndef STATX_ATTR_MOUNT_ROOT
#define STATX_ATTR_MOUNT_ROOT 0x2000
#endif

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
    return descriptor_lift(fd);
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
        output->fd =
            descriptor_lift(open(output->temporary, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0666));
    return output->fd < 0 ? FAIL_ERRNO(error, output->name, "write") : SNARKPLUG_OK;
}

static snarkplug_status open_in_place(output_file *output, int descriptor, bool binary,
                                      snarkplug_error *error)
{
    output->in_place = true;
    if (descriptor < 0)
        output->fd = descriptor_lift(open(output->name, O_WRONLY | O_CLOEXEC | O_NOCTTY));
    else if ((fcntl(descriptor, F_GETFL) & O_ACCMODE) == O_RDONLY)
        errno = EBADF;
    else if (binary && descriptor == STDOUT_FILENO)
        output->fd = process_take_stdout();
    else
        output->fd = descriptor_copy(descriptor);
    return output->fd < 0 ? FAIL_ERRNO(error, output->name, "write") : SNARKPLUG_OK;
}

/* For an output whose name is that of a regular file. Only a file of the same kind may replace one
 * of a known kind. `kind` is the output's own, or NULL. */
static snarkplug_status check_replaceable(const output_file *output, const file_kind *kind,
                                          snarkplug_error *error)
{
    if (faccessat(AT_FDCWD, output->name, W_OK, AT_EACCESS) != 0)
        return FAIL_ERRNO(error, output->name, "write");
    char magic[MAGIC_BYTES];
    const int fd = open(output->name, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    const file_kind *old =
        fd >= 0 && read(fd, magic, sizeof magic) == sizeof magic ? file_kind_of(magic) : NULL;
    if (fd >= 0)
        close(fd);
    if (old && old != kind)
        return FAIL(error, SNARKPLUG_BAD_ARGUMENT, "%s: the output would replace %s", output->name,
                    old->description);
    struct statx status;
    if (output->durable && statx(AT_FDCWD, output->name, 0, 0, &status) == 0 &&
        status.stx_attributes & STATX_ATTR_MOUNT_ROOT)
        return FAIL(error, SNARKPLUG_IO_FAILED,
                    "%s: cannot write: the file is a mount point, which cannot be replaced in one "
                    "step; mount its folder instead",
                    output->name);
    return SNARKPLUG_OK;
}

/* `magic` is NULL for a text. */
static snarkplug_status open_output(output_file *output, const char *path, unsigned flags,
                                    const char *magic, snarkplug_error *error)
{
    const file_kind *kind = magic ? file_kind_of(magic) : NULL;
    *output = (output_file){.name = path, .fd = -1};
    if (!path || !*path)
        return FAIL(error, SNARKPLUG_BAD_ARGUMENT, "the output has no name");
    struct stat old;
    const int descriptor = descriptor_named(path, STDOUT_FILENO);
    const bool exists = stat(path, &old) == 0;
    if (descriptor >= 0 || (exists && !S_ISREG(old.st_mode)))
        return open_in_place(output, descriptor, magic != NULL, error);
    if (!exists && errno != ENOENT)
        return FAIL_ERRNO(error, path, "write");
    /* A binary file of a kind that is not listed is taken to be worth flushing. */
    output->durable = kind ? kind->durable : magic != NULL;
    if (exists)
        TRY(check_replaceable(output, kind, error));
    TRY(open_beside(output, flags, error));
    if (exists)
        fchmod(output->fd, old.st_mode & ACCESSPERMS);
    return SNARKPLUG_OK;
}

snarkplug_status output_open(output_file *output, const char *path, unsigned flags,
                             snarkplug_error *error)
{
    return open_output(output, path, flags, NULL, error);
}

snarkplug_status output_open_binary(output_file *output, const char *path, const char *magic,
                                    snarkplug_error *error)
{
    return open_output(output, path, 0, magic, error);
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

/* `dash` is the descriptor that "-" stands for as `other`. */
static bool same_file(const char *path, const char *other, int dash)
{
    struct stat a, b;
    if (descriptor_stat(path, STDOUT_FILENO, &a) && descriptor_stat(other, dash, &b))
        return S_ISREG(a.st_mode) && same_inode(&a, &b);
    return same_new_file(path, other);
}

snarkplug_status output_check_distinct(const char *path, const char *other, snarkplug_error *error)
{
    if (!path || !other ||
        (descriptor_named(path, STDOUT_FILENO) >= 0 && descriptor_named(other, STDIN_FILENO) >= 0))
        return SNARKPLUG_OK;
    /* The other file may be an input or an output. */
    if (same_file(path, other, STDIN_FILENO) || same_file(path, other, STDOUT_FILENO))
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
        if (wrote < 0 && !descriptor_retry(output->fd, POLLOUT))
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

/* All of a commit that leaves an earlier file untouched. */
static snarkplug_status finish_writing(output_file *output, snarkplug_error *error)
{
    if (output->fd < 0)
        return SNARKPLUG_OK;
    /* EINVAL comes from a file system that has no flushing. */
    if ((output->durable && fsync(output->fd) != 0 && errno != EINVAL) ||
        (!output->in_place && !output->temporary && !give_name(output)))
        return FAIL_ERRNO(error, output->name, "write");
    /* A network file system may report a full disk only now. */
    const int closed = close(output->fd);
    output->fd = -1;
    return closed == 0 ? SNARKPLUG_OK : FAIL_ERRNO(error, output->name, "write");
}

/* The space is claimed first, so that a full disk leaves the earlier content as it was. */
static bool copy_content(int to, int from)
{
    const off_t size = lseek(from, 0, SEEK_END);
    if (size < 0 || (fallocate(to, FALLOC_FL_KEEP_SIZE, 0, size) != 0 && errno == ENOSPC))
        return false;
    for (off_t done = 0; done < size;)
        if (sendfile(to, from, &done, (size_t)(size - done)) <= 0)
            return false;
    return ftruncate(to, size) == 0;
}

static snarkplug_status write_over_target(const output_file *output, snarkplug_error *error)
{
    const int from = open(output->temporary, O_RDONLY | O_CLOEXEC);
    const int to = from < 0 ? -1 : descriptor_lift(open(output->target, O_WRONLY | O_CLOEXEC));
    const bool copied = to >= 0 && copy_content(to, from) && (!output->durable || fsync(to) == 0);
    snarkplug_status status = copied ? SNARKPLUG_OK : FAIL_ERRNO(error, output->name, "write");
    if (to >= 0 && close(to) != 0 && copied)
        status = FAIL_ERRNO(error, output->name, "write");
    if (from >= 0)
        close(from);
    return status;
}

/* Makes the new name last. The file is in its place already, so a failure is not reported. */
static void flush_folder(const char *target)
{
    char *folder = beside(target, ".");
    const int fd = folder ? open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC) : -1;
    if (fd >= 0) {
        fsync(fd);
        close(fd);
    }
    free(folder);
}

static snarkplug_status put_in_place(output_file *output, snarkplug_error *error)
{
    if (output->in_place)
        return SNARKPLUG_OK;
    if (rename(output->temporary, output->target) != 0)
        return errno == EBUSY ? write_over_target(output, error)
                              : FAIL_ERRNO(error, output->name, "write");
    free(output->temporary);
    output->temporary = NULL;
    if (output->durable)
        flush_folder(output->target);
    return SNARKPLUG_OK;
}

snarkplug_status output_commit(output_file *output, snarkplug_error *error)
{
    TRY(finish_writing(output, error));
    return put_in_place(output, error);
}

/* Exchanges the new file and an earlier one. What has the temporary name goes at output_close. */
static bool exchange(const output_file *output)
{
    struct stat old;
    return !output->in_place && lstat(output->target, &old) == 0 && S_ISREG(old.st_mode) &&
           renameat2(AT_FDCWD, output->temporary, AT_FDCWD, output->target, RENAME_EXCHANGE) == 0;
}

snarkplug_status output_commit_pair(output_file *first, output_file *second, snarkplug_error *error)
{
    TRY(finish_writing(first, error));
    TRY(finish_writing(second, error));
    const bool exchanged = exchange(first);
    if (!exchanged)
        TRY(put_in_place(first, error));
    const snarkplug_status status = put_in_place(second, error);
    if (status == SNARKPLUG_OK || first->in_place || (exchanged && exchange(first)))
        return status;
    if (unlink(first->target) != 0 && truncate(first->target, 0) != 0)
        error_set(error, "%s; %s is new, and does not belong to it", error->text, first->name);
    return status;
}
