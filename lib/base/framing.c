#include "lib/base/framing.h"

#include <string.h>

/* The file's header ends in the count of sections, and a section's header in its length. */
uint64_t framing_least_bytes(const input_file *so_far)
{
    uint64_t end = CONTAINER_HEADER_BYTES, length = 0;
    uint32_t count = 0;
    if (end <= so_far->size)
        memcpy(&count, so_far->data + end - sizeof count, sizeof count);
    if (count > CONTAINER_MAX_SECTIONS)
        return 0;
    for (uint32_t i = 0; i < count; i++, end += length) {
        end += SECTION_HEADER_BYTES;
        if (end > so_far->size)
            break;
        memcpy(&length, so_far->data + end - sizeof length, sizeof length);
        if (length > CONTAINER_MAX_BYTES)
            return 0;
    }
    return end;
}
