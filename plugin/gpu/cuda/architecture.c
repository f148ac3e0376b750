/* The names of architectures, and which images run on which cards and drivers. */
#include "plugin/gpu/cuda/architecture.h"

#include "plugin/common/error.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define PREFIX "sm_"

void architecture_name(int number, char name[ARCHITECTURE_BYTES])
{
    snprintf(name, ARCHITECTURE_BYTES, PREFIX "%d", number);
}

int architecture_number(const char *name)
{
    return (int)strtol(name + strlen(PREFIX), NULL, 10);
}

splug_status gpu_parse_architecture(const char *text, gpu_target *target, splug_error *error)
{
    const size_t prefix = strlen(PREFIX);
    const size_t digits = strncmp(text, PREFIX, prefix) ? 0 : strspn(text + prefix, "0123456789");
    if (digits < 2 || digits > 3 || text[prefix + digits] != '\0')
        return FAIL_ARGUMENT(error, "architecture", SPLUG_NO_INDEX, SPLUG_NO_INDEX,
                             "\"%.40s\" is not an architecture such as sm_89", text);
    const int number = architecture_number(text);
    if (number < OLDEST_ARCHITECTURE)
        return FAIL(error, SPLUG_UNSUPPORTED, "sm_%d is too old; the kernels need sm_%d or later",
                    number, OLDEST_ARCHITECTURE);
    *target = (gpu_target){0};
    architecture_name(number, target->architecture);
    return SPLUG_OK;
}

/* A card also runs the CUBINs of earlier cards of its major version. */
bool gpu_older_architecture(gpu_target *target)
{
    const int number = architecture_number(target->architecture);
    if (number % 10 == 0)
        return false;
    architecture_name(number - 1, target->architecture);
    return true;
}

/* A driver loads CUBINs from all of its major version, and PTX only up to its own version. */
bool gpu_driver_loads(const gpu_target *target, image_format format)
{
    const uint32_t needed = format.intermediate ? format.version : format.version / 1000 * 1000;
    return target->driver_version == 0 || (uint32_t)target->driver_version >= needed;
}
