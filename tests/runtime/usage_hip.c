/* Reads what kernels use from a code object's metadata. That is MessagePack, with a map for each
 * kernel whose keys are in alphabetical order. */
#include "tests/runtime/usage.h"

#include <stdio.h>
#include <string.h>

const usage_facts vendor_usage = {"gfx90a", "gfx", "", "hsaco"};

enum { MOST_SHARED_BYTES = 64 << 10, REGISTER_BYTES = 4 };

/* The value of the next key of that name, or NULL. */
static const uint8_t *value_of(const uint8_t *from, const uint8_t *end, const char *key)
{
    const uint8_t *at = from ? memmem(from, (size_t)(end - from), key, strlen(key)) : NULL;
    return at ? at + strlen(key) : NULL;
}

/* A number is one byte below 128, or 0xcc + k and then 2^k bytes, the highest first. */
static unsigned number_of(const uint8_t *from, const uint8_t *end, const char *key)
{
    const uint8_t *at = value_of(from, end, key);
    if (!at || *at < 0xcc || *at > 0xce)
        return at ? *at : 0;
    unsigned value = 0;
    for (int i = 1; i <= 1 << (*at - 0xcc); i++)
        value = value << 8 | at[i];
    return value;
}

bool print_usage(const compile_job *job)
{
    static const char first_key[] = ".group_segment_fixed_size";
    const uint8_t *at = job->image.bytes, *end = at + job->image.size;
    unsigned kernels = 0;
    bool fit = true;
    for (const uint8_t *name; (name = value_of(value_of(at, end, first_key), end, ".name"));) {
        const unsigned shared = number_of(at, end, first_key);
        at = name;
        printf("  %-32.*s %9u %7u %7u %7u\n", *name & 31, (const char *)name + 1,
               number_of(at, end, ".vgpr_count"),
               number_of(at, end, ".vgpr_spill_count") * REGISTER_BYTES,
               number_of(at, end, ".private_segment_fixed_size"), shared);
        fit &= shared <= MOST_SHARED_BYTES;
        kernels++;
    }
    return fit && kernels > 0;
}
