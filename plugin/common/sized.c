/* Copies the caller's structs to our own size, and results back to the caller's. */
#include "plugin/common/sized.h"

#include "plugin/common/checks.h"

#include <stdlib.h>
#include <string.h>

/* No struct will grow this far, so a larger size is one that the caller never set. */
#define MAX_STRUCT_BYTES 4096

struct call_block {
    struct call_block *next;
    uint64_t data[];
};

void call_memory_init(call_memory *memory)
{
    memory->used = 0;
    memory->blocks = NULL;
}

void call_memory_release(call_memory *memory)
{
    while (memory->blocks) {
        struct call_block *block = memory->blocks;
        memory->blocks = block->next;
        free(block);
    }
}

void *call_memory_take(call_memory *memory, uint64_t count, size_t item_bytes)
{
    const size_t bytes = (count * item_bytes + 7) / 8 * 8;
    if (bytes <= sizeof memory->local - memory->used) {
        memory->used += bytes;
        return memory->local + memory->used - bytes;
    }
    struct call_block *block = malloc(sizeof *block + bytes);
    if (!block)
        return NULL;
    block->next = memory->blocks;
    memory->blocks = block;
    return block->data;
}

static uint64_t size_of(const void *given)
{
    uint64_t size;
    memcpy(&size, given, sizeof size);
    return size;
}

splug_status check_size(const void *given, const char *name, splug_error *error)
{
    TRY(check_pointer(given, name, SPLUG_NO_INDEX, error));
    const uint64_t size = size_of(given);
    if (size < sizeof size || size > MAX_STRUCT_BYTES)
        return FAIL_FIELD(error, "size",
                          "%s has the size %" PRIu64 "; set it to the struct's sizeof", name, size);
    return SPLUG_OK;
}

static splug_status copy_known(void *wide, uint64_t wide_size, const unsigned char *given,
                               const char *name, uint64_t item, splug_error *error)
{
    const uint64_t size = size_of(given);
    for (uint64_t i = wide_size; i < size; i++)
        if (given[i] != 0)
            return FAIL_UNSUPPORTED(
                error, name, item,
                "%s sets a field at byte %" PRIu64 ", which is newer than this plugin", name, i);
    memset(wide, 0, wide_size);
    memcpy(wide, given, size < wide_size ? size : wide_size);
    memcpy(wide, &wide_size, sizeof wide_size);
    return SPLUG_OK;
}

splug_status widen(void *wide, size_t wide_size, const void *given, const char *name,
                   splug_error *error)
{
    TRY(check_size(given, name, error));
    return copy_known(wide, wide_size, given, name, SPLUG_NO_INDEX, error);
}

splug_status widen_array(void **wide, size_t wide_size, const void *given, uint64_t count,
                         const char *name, call_memory *memory, splug_error *error)
{
    TRY(check_count(count, name, SPLUG_NO_INDEX, error));
    if (count > 0)
        TRY(check_size(given, name, error));
    *wide = call_memory_take(memory, count, wide_size);
    if (!*wide)
        return FAIL_HOST_MEMORY(error);
    for (uint64_t i = 0; i < count; i++) {
        const unsigned char *item = (const unsigned char *)given + i * size_of(given);
        if (size_of(item) != size_of(given))
            return FAIL_ARGUMENT(error, "size", i, SPLUG_NO_INDEX,
                                 "%s[%" PRIu64 "] differs in size from the first", name, i);
        TRY(copy_known((char *)*wide + i * wide_size, wide_size, item, name, i, error));
    }
    return SPLUG_OK;
}

void fill_result(void *result, const void *full, size_t full_size)
{
    const uint64_t size = size_of(result) < full_size ? size_of(result) : full_size;
    memcpy(result, full, size);
    memcpy(result, &size, sizeof size);
}
