#include "lib/cache/identity.h"

#include "lib/formats/optimized.h"

#include <limits.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>

/* A huge page: no two threads fault on one, and a difference soon stops them all. */
enum { CHUNK = 2 << 20 };

bool same_inode(const struct stat *a, const struct stat *b)
{
    return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

static bool same_time(struct timespec a, struct timespec b)
{
    return a.tv_sec == b.tv_sec && a.tv_nsec == b.tv_nsec;
}

bool same_file_version(const struct stat *a, const struct stat *b)
{
    return same_inode(a, b) && a->st_size == b->st_size && same_time(a->st_mtim, b->st_mtim) &&
           same_time(a->st_ctim, b->st_ctim);
}

struct stat optimized_file_of(const char *key_path)
{
    char path[PATH_MAX + sizeof OPTIMIZED_SUFFIX];
    struct stat found;
    snprintf(path, sizeof path, "%s" OPTIMIZED_SUFFIX, key_path);
    return stat(path, &found) == 0 ? found : (struct stat){0};
}

typedef struct buffer_pass {
    const char *data;
    uint64_t bytes;
    char *copy;
    const char *other;
    atomic_bool differs;
} buffer_pass;

static size_t chunk_length(const buffer_pass *pass, size_t index)
{
    const uint64_t rest = pass->bytes - index * CHUNK;
    return rest < CHUNK ? rest : CHUNK;
}

static void copy_chunk(void *argument, size_t index, unsigned worker)
{
    (void)worker;
    const buffer_pass *pass = argument;
    memcpy(pass->copy + index * CHUNK, pass->data + index * CHUNK, chunk_length(pass, index));
}

static void compare_chunk(void *argument, size_t index, unsigned worker)
{
    (void)worker;
    buffer_pass *pass = argument;
    if (!pass->differs && memcmp(pass->other + index * CHUNK, pass->data + index * CHUNK,
                                 chunk_length(pass, index)) != 0)
        pass->differs = true;
}

void *buffer_copy(thread_pool *pool, const void *data, uint64_t bytes)
{
    void *copy = mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (copy == MAP_FAILED)
        return NULL;
    (void)madvise(copy, bytes, MADV_HUGEPAGE);
    buffer_pass pass = {.data = data, .bytes = bytes, .copy = copy};
    pool_run(pool, (bytes + CHUNK - 1) / CHUNK, copy_chunk, &pass);
    return copy;
}

void buffer_free(void *copy, uint64_t bytes)
{
    if (copy)
        munmap(copy, bytes);
}

bool buffers_equal(thread_pool *pool, const void *a, const void *b, uint64_t bytes)
{
    buffer_pass pass = {.data = a, .bytes = bytes, .other = b};
    pool_run(pool, (bytes + CHUNK - 1) / CHUNK, compare_chunk, &pass);
    return !pass.differs;
}
