/* Arrays that grow at the end. A zeroed one is empty, and free(array.items) disposes of it. */
#ifndef LIB_BASE_ARRAY_H
#define LIB_BASE_ARRAY_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define ARRAY_OF(type)                                                                             \
    struct {                                                                                       \
        type *items;                                                                               \
        uint32_t count;                                                                            \
        uint32_t capacity;                                                                         \
    }

/* `items` is the address of the array's pointer. */
bool array_grow(void *items, uint32_t *capacity, uint64_t wanted, size_t item_bytes);

/* Makes room for `wanted` items, which may move them. False when out of memory. */
#define ARRAY_RESERVE(array, wanted)                                                               \
    ((uint64_t)(wanted) <= (array).capacity ||                                                     \
     array_grow(&(array).items, &(array).capacity, wanted, sizeof *(array).items))

/* Appends an item, which must not itself append to the array. False when out of memory. */
#define ARRAY_PUSH(array, ...)                                                                     \
    (ARRAY_RESERVE(array, (uint64_t)(array).count + 1) &&                                          \
     ((array).items[(array).count] = (__VA_ARGS__), ++(array).count))

#endif
