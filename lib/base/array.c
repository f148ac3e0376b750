#include "lib/base/array.h"

#include <stdlib.h>
#include <string.h>

bool array_grow(void *items, uint32_t *capacity, uint64_t wanted, size_t item_bytes)
{
    const uint64_t roomy = wanted + wanted / 2 + 16;
    if (roomy > UINT32_MAX)
        return false;
    void *block;
    memcpy(&block, items, sizeof block);
    block = realloc(block, roomy * item_bytes);
    if (!block)
        return false;
    memcpy(items, &block, sizeof block);
    *capacity = (uint32_t)roomy;
    return true;
}
