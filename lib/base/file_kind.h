/* The binary files that are known by their first bytes. */
#ifndef LIB_BASE_FILE_KIND_H
#define LIB_BASE_FILE_KIND_H

#include <stdbool.h>

enum { MAGIC_BYTES = 4 };

typedef struct file_kind {
    const char *magic;
    const char *description;
    bool durable; /* A witness is cheap to make again, and flushing it would slow every proof. */
} file_kind;

/* The kind of file that starts with these MAGIC_BYTES bytes, or NULL. */
const file_kind *file_kind_of(const void *magic);

#endif
