/* The ABI's rule of growth: reading and filling structs that are shorter or longer than ours. */
#ifndef PLUGIN_COMMON_SIZED_H
#define PLUGIN_COMMON_SIZED_H

#include <splug.h>
#include <stdalign.h>

/* Memory for the length of one call. A proof's arrays fit the part that lies on the stack. */
typedef struct call_memory {
    size_t used;
    struct call_block *blocks;
    alignas(uint64_t) unsigned char local[4096];
} call_memory;

void call_memory_init(call_memory *memory);
void call_memory_release(call_memory *memory);

/* Room for `count` items, aligned to 8 bytes. NULL when out of memory. */
void *call_memory_take(call_memory *memory, uint64_t count, size_t item_bytes);

/* The struct `given` exists and has a plausible size. `name` is the argument that points to it. */
splug_status check_size(const void *given, const char *name, splug_error *error);

/* Copies the caller's struct to one of our size: missing fields are zero, further ones must be. */
splug_status widen(void *wide, size_t wide_size, const void *given, const char *name,
                   splug_error *error);

/* The same for an array, into `memory`. The array may be NULL where `count` is 0. */
splug_status widen_array(void **wide, size_t wide_size, const void *given, uint64_t count,
                         const char *name, call_memory *memory, splug_error *error);

/* Fills the caller's result, which passed check_size, as far as it reaches; lowers its size. */
void fill_result(void *result, const void *full, size_t full_size);

#endif
