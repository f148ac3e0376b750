/* The bytes of a file or of a caller's buffer. */
#ifndef LIB_BASE_INPUT_H
#define LIB_BASE_INPUT_H

#include "lib/base/error.h"

#include <stdbool.h>
#include <sys/stat.h>

typedef enum { INPUT_BORROWED, INPUT_MAPPED, INPUT_COPIED } input_kind;

typedef struct input_file {
    char *name; /* For messages. */
    const uint8_t *data;
    uint64_t size;
    input_kind kind;
    int fd;             /* Of a mapped file. */
    struct stat opened; /* A mapped file as it was then. */
} input_file;

/* Maps a regular file, reads a pipe to its end, and borrows a buffer. The path "-" is standard
 * input. `role`, such as "the key", names a buffer that has no name. Input of more than `limit`
 * bytes is refused.
 * input_close is safe after a failure, and on a zeroed struct. It wipes a copy. */
snarkplug_status input_open(input_file *input, const snarkplug_source *source, const char *role,
                            uint64_t limit, snarkplug_error *error);
void input_close(input_file *input);

typedef struct input_rules {
    uint64_t limit;
    /* Read a regular file too, so that nothing can change or cut the bytes later. For texts. */
    bool copy;
    /* Asked now and then while a file is read, or NULL: how long must the input be, to judge from
     * its start? The reading ends once it has that many bytes, so 0 says that those so far settle
     * what their reader will answer. That is how an endless stream comes to be refused. */
    uint64_t (*least_bytes)(const input_file *so_far);
} input_rules;

/* input_open, with more than a limit. */
snarkplug_status input_open_with(input_file *input, const snarkplug_source *source,
                                 const char *role, input_rules rules, snarkplug_error *error);

/* Whether `path` is a regular file. Unlike a pipe, it can be looked at without using it up. */
bool input_is_regular(const char *path);

/* Replaces a borrowed buffer with a copy. */
snarkplug_status input_keep(input_file *input, snarkplug_error *error);

/* SNARKPLUG_FILE_CHANGED if a mapped file's size or time of writing is not what it was. */
snarkplug_status input_check_unchanged(const input_file *input, snarkplug_error *error);

#endif
