#include "lib/base/input.h"

#include "lib/base/descriptor.h"
#include "lib/base/sigbus.h"
#include "support/memory.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum { FIRST_CAPACITY = 1 << 16 };

static snarkplug_status check_limit(const input_file *input, uint64_t size, uint64_t limit,
                                    snarkplug_error *error)
{
    if (size > limit)
        return FAIL(error, SNARKPLUG_BAD_INPUT, "%s: larger than the limit of %" PRIu64 " bytes",
                    input->name, limit);
    return SNARKPLUG_OK;
}

static snarkplug_status check_memory(const input_file *input, uint64_t announced,
                                     snarkplug_error *error)
{
    if (announced > usable_memory())
        return FAIL(error, SNARKPLUG_OUT_OF_MEMORY,
                    "%s: its headers announce %" PRIu64 " bytes or more, which do not fit in "
                    "memory; unlike a pipe, a file would not have to",
                    input->name, announced);
    return SNARKPLUG_OK;
}

static void drop_copy(const input_file *input)
{
    if (input->kind != INPUT_COPIED)
        return;
    explicit_bzero((void *)input->data, input->size);
    free((void *)input->data);
}

/* Not realloc, which would leave an unwiped copy of a witness behind. */
static snarkplug_status move_to_heap(input_file *input, size_t capacity, snarkplug_error *error)
{
    uint8_t *copy = malloc(capacity);
    if (!copy)
        return FAIL(error, SNARKPLUG_OUT_OF_MEMORY, "%s: out of host memory", input->name);
    memcpy(copy, input->data, input->size);
    drop_copy(input);
    input->data = copy;
    input->kind = INPUT_COPIED;
    return SNARKPLUG_OK;
}

/* The buffer doubles. Once the start has been judged, it grows straight to the `expected` size, or
 * to the one that the start announces. */
static snarkplug_status read_stream(input_file *input, int fd, uint64_t expected, input_rules rules,
                                    snarkplug_error *error)
{
    for (size_t capacity = 0;;) {
        if (input->size == capacity) {
            if (capacity > 0 && rules.least_bytes) {
                const uint64_t least = rules.least_bytes(input);
                if (least <= input->size)
                    return SNARKPLUG_OK;
                if (least > 2 * capacity && least > expected) {
                    TRY(check_memory(input, least, error));
                    expected = least;
                }
            }
            capacity = capacity == 0          ? FIRST_CAPACITY
                       : capacity <= expected ? expected + 1
                                              : 2 * capacity;
            TRY(move_to_heap(input, capacity, error));
        }
        const ssize_t got = read(fd, (uint8_t *)input->data + input->size, capacity - input->size);
        if (got == 0)
            return SNARKPLUG_OK;
        if (got < 0 && !descriptor_retry(fd, POLLIN))
            return FAIL_ERRNO(error, input->name, "read");
        input->size += got > 0 ? (uint64_t)got : 0;
        TRY(check_limit(input, input->size, rules.limit, error));
    }
}

static snarkplug_status load(input_file *input, int fd, bool standard, input_rules rules,
                             snarkplug_error *error)
{
    if (fstat(fd, &input->opened) != 0)
        return FAIL_ERRNO(error, input->name, "read");
    if (S_ISCHR(input->opened.st_mode) && !standard)
        return FAIL(error, SNARKPLUG_BAD_INPUT, "%s: a device, not a file", input->name);
    /* Standard input may be a file of which someone has read the start. */
    const bool whole = S_ISREG(input->opened.st_mode) && (!standard || lseek(fd, 0, SEEK_CUR) == 0);
    const uint64_t size = whole ? (uint64_t)input->opened.st_size : 0;
    TRY(check_limit(input, size, rules.limit, error));
    if (size == 0 || rules.copy)
        return read_stream(input, fd, size, rules, error);

    void *mapping = mmap(NULL, size, PROT_READ, MAP_PRIVATE, fd, 0);
    if (mapping == MAP_FAILED && errno == ENOMEM)
        return FAIL(error, SNARKPLUG_OUT_OF_MEMORY,
                    "%s: no address space to map its %" PRIu64 " bytes (see `ulimit -v`)",
                    input->name, size);
    if (mapping == MAP_FAILED)
        return FAIL_ERRNO(error, input->name, "map");
    sigbus_watch(mapping, size);
    input->data = mapping;
    input->size = size;
    input->kind = INPUT_MAPPED;
    input->fd = fd;
    return SNARKPLUG_OK;
}

snarkplug_status input_open(input_file *input, const snarkplug_source *source, const char *role,
                            uint64_t limit, snarkplug_error *error)
{
    return input_open_with(input, source, role, (input_rules){.limit = limit}, error);
}

snarkplug_status input_open_with(input_file *input, const snarkplug_source *source,
                                 const char *role, input_rules rules, snarkplug_error *error)
{
    *input = (input_file){.data = (const uint8_t *)"", .kind = INPUT_BORROWED};
    if (!source || (!source->path && !source->data))
        return FAIL(error, SNARKPLUG_BAD_ARGUMENT, "%s has neither a path nor data", role);
    input->name = strdup(source->path ? source->path : role);
    if (!input->name)
        return FAIL_MEMORY(error);
    if (source->data) {
        input->data = source->data;
        input->size = source->bytes;
        return check_limit(input, input->size, rules.limit, error);
    }
    const bool standard = strcmp(input->name, "-") == 0;
    const int fd = standard ? descriptor_copy(STDIN_FILENO)
                            : descriptor_lift(open(input->name, O_RDONLY | O_CLOEXEC | O_NOCTTY));
    if (fd < 0)
        return FAIL_ERRNO(error, input->name, "open");
    const snarkplug_status status = load(input, fd, standard, rules, error);
    if (input->kind != INPUT_MAPPED)
        close(fd);
    return status;
}

void input_close(input_file *input)
{
    if (input->kind == INPUT_MAPPED) {
        sigbus_forget(input->data);
        munmap((void *)input->data, input->size);
        close(input->fd);
    }
    drop_copy(input);
    free(input->name);
    *input = (input_file){0};
}

bool input_is_regular(const char *path)
{
    struct stat status;
    if (strcmp(path, "-") == 0 && lseek(STDIN_FILENO, 0, SEEK_CUR) != 0)
        return false;
    return descriptor_stat(path, STDIN_FILENO, &status) && S_ISREG(status.st_mode);
}

snarkplug_status input_keep(input_file *input, snarkplug_error *error)
{
    return input->kind == INPUT_BORROWED ? move_to_heap(input, input->size + 1, error)
                                         : SNARKPLUG_OK;
}

snarkplug_status input_check_unchanged(const input_file *input, snarkplug_error *error)
{
    if (input->kind != INPUT_MAPPED)
        return SNARKPLUG_OK;
    struct stat now;
    if (fstat(input->fd, &now) != 0)
        return FAIL_ERRNO(error, input->name, "read");
    if (now.st_size != input->opened.st_size ||
        now.st_mtim.tv_sec != input->opened.st_mtim.tv_sec ||
        now.st_mtim.tv_nsec != input->opened.st_mtim.tv_nsec)
        return FAIL(error, SNARKPLUG_FILE_CHANGED, "%s: the file was changed while in use",
                    input->name);
    if (sigbus_struck(input->data))
        return FAIL(error, SNARKPLUG_FILE_CHANGED, "%s: part of the file became unreadable",
                    input->name);
    return SNARKPLUG_OK;
}
