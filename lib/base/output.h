/* Output files that appear whole or not at all.
 *
 * A regular file is written in its final folder and then renamed; a symbolic link is followed. A
 * pipe, a device and an open descriptor ("-", /dev/stdout, /dev/fd/N) are written in place.
 *
 * Arguments in the wrong order must cost nobody a key or a ceremony, so an output never replaces a
 * .zkey, .zkey.opt, .ptau, .wtns, .r1cs or .wasm unless it is one of that kind itself. */
#ifndef LIB_BASE_OUTPUT_H
#define LIB_BASE_OUTPUT_H

#include "lib/base/error.h"

#include <stdbool.h>

typedef struct output_file {
    const char *name; /* The caller's path, borrowed. NULL while closed. */
    int fd;           /* Unless in place, open for reading too, so that it can be mapped. */
    bool in_place;    /* Then it can only be written in order, with output_write. */
    bool durable;     /* It is flushed to the disk before it takes its place. */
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

/* The same for a binary file that starts with the four letters of `magic`. A key or a ceremony file
 * is durable: even after a loss of power it is whole or absent. Standard output is taken with
 * process_take_stdout. */
snarkplug_status output_open_binary(output_file *output, const char *path, const char *magic,
                                    snarkplug_error *error);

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

/* Puts the file in its place. A file that is a mount point, as `docker -v` makes one, cannot be
 * replaced, so it is written over. A durable output refuses such a place when it is opened. */
snarkplug_status output_commit(output_file *output, snarkplug_error *error);

/* Commits two files that belong together, `first` first. If `second` fails, the earlier `first` is
 * put back or, where the file system cannot do that, the new one is removed or emptied. Either may
 * have been committed already, if it is in place. */
snarkplug_status output_commit_pair(output_file *first, output_file *second,
                                    snarkplug_error *error);

#endif
