/* Output files that appear whole or not at all.
 *
 * A regular file is written in its final folder and then renamed; a symbolic link is followed. A
 * pipe, a device and an open descriptor ("-", /dev/stdout, /dev/fd/N) are written in place. */
#ifndef LIB_BASE_OUTPUT_H
#define LIB_BASE_OUTPUT_H

#include "lib/base/error.h"

#include <stdbool.h>

typedef struct output_file {
    const char *name; /* The caller's path, borrowed. NULL while closed. */
    int fd;           /* Unless in place, open for reading too, so that it can be mapped. */
    bool in_place;    /* Then it can only be written in order, with output_write. */
    char *target;     /* The path that it takes when committed. */
    char *temporary;  /* Its path until then, or NULL while it has none. */
} output_file;

enum {
    /* Have a `temporary` path from the start, for other processes to open. Otherwise the file has
     * no name where the file system allows that, so that even a kill leaves nothing. */
    OUTPUT_SHARED = 1
};

/* Open before the long work, since this is what finds an unwritable place. output_close discards
 * what was not committed; it is safe after a failure, and on a zeroed struct. */
snarkplug_status output_open(output_file *output, const char *path, unsigned flags,
                             snarkplug_error *error);
void output_close(output_file *output);

/* Refuses an output `path` that is the regular file `other` under any name, also where neither
 * exists yet. `other` may be NULL. */
snarkplug_status output_check_distinct(const char *path, const char *other, snarkplug_error *error);

/* Sets the file's size and claims its disk space. Does nothing in place. */
snarkplug_status output_reserve(output_file *output, uint64_t bytes, snarkplug_error *error);

/* Writes after what was last written. */
snarkplug_status output_write(output_file *output, const void *data, size_t bytes,
                              snarkplug_error *error);

/* Writes at `offset`, in an output that is not in place. Any thread may call it. */
snarkplug_status output_write_at(const output_file *output, uint64_t offset, const void *data,
                                 size_t bytes, snarkplug_error *error);

/* Puts the file in its place. It is not flushed to the disk. */
snarkplug_status output_commit(output_file *output, snarkplug_error *error);

#endif
