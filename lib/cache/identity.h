/* How the cache knows a key again: a file by its inode, size and times, and a buffer by all of its
 * bytes. */
#ifndef LIB_CACHE_IDENTITY_H
#define LIB_CACHE_IDENTITY_H

#include "support/pool.h"

#include <stdbool.h>
#include <stdint.h>
#include <sys/stat.h>

bool same_inode(const struct stat *a, const struct stat *b);
bool same_file_version(const struct stat *a, const struct stat *b);

/* The .zkey.opt beside a key, or zeros if there is none. */
struct stat optimized_file_of(const char *key_path);

/* A copy for buffer_free, or NULL when memory runs out. In: `bytes` is not 0. */
void *buffer_copy(thread_pool *pool, const void *data, uint64_t bytes);
void buffer_free(void *copy, uint64_t bytes);

bool buffers_equal(thread_pool *pool, const void *a, const void *b, uint64_t bytes);

#endif
