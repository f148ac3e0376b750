#include "lib/base/sized.h"

#include <string.h>

/* No struct will grow this far, so a larger size is one that was never set. */
enum { MAX_STRUCT_BYTES = 1 << 16 };

static snarkplug_status read_size(const void *given, const char *name, uint64_t *size,
                                  snarkplug_error *error)
{
    if (!given)
        return FAIL(error, SNARKPLUG_BAD_ARGUMENT, "%s is NULL", name);
    memcpy(size, given, sizeof *size);
    if (*size < sizeof *size || *size > MAX_STRUCT_BYTES)
        return FAIL(error, SNARKPLUG_BAD_ARGUMENT, "%s->size is not the size of the struct", name);
    return SNARKPLUG_OK;
}

snarkplug_status sized_read(void *own, size_t size, const void *given, const char *name,
                            snarkplug_error *error)
{
    uint64_t given_size = 0;
    TRY(read_size(given, name, &given_size, error));
    for (size_t i = size; i < given_size; i++)
        if (((const uint8_t *)given)[i])
            return FAIL(error, SNARKPLUG_UNSUPPORTED,
                        "%s sets a field that snarkplug " SNARKPLUG_VERSION " does not have", name);
    memset(own, 0, size);
    memcpy(own, given, given_size < size ? given_size : size);
    return SNARKPLUG_OK;
}

snarkplug_status sized_write(void *given, const void *own, size_t size, const char *name,
                             snarkplug_error *error)
{
    uint64_t filled = 0;
    TRY(read_size(given, name, &filled, error));
    filled = filled < size ? filled : size;
    memcpy(given, own, filled);
    memcpy(given, &filled, sizeof filled);
    return SNARKPLUG_OK;
}
