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

/* The systems on a chip. Their CUBINs and those of other cards do not serve each other. */
static bool is_tegra(int number)
{
    return number == 72 || number == 87 || number == 88 || number == 101 || number == 110;
}

static bool is_known(int number)
{
    static const int others[] = {70, 75, 80, 86, 89, 90, 100, 103, 120, 121};
    for (size_t i = 0; i < sizeof others / sizeof others[0]; i++)
        if (others[i] == number)
            return true;
    return is_tegra(number);
}

/* Of a later card, only an NVRTC that lists it can tell that it exists. */
static bool exists(const gpu_target *target)
{
    gpu_compiler compiler;
    splug_error ignored;
    return is_known(architecture_number(target->architecture)) ||
           (gpu_compiler_open(target, &compiler, &ignored) == SPLUG_OK &&
            !compiler.format.intermediate);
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
    if (!exists(target))
        return FAIL_ARGUMENT(error, "architecture", SPLUG_NO_INDEX, SPLUG_NO_INDEX,
                             "%s is not an architecture that the plugin or NVRTC knows; a compute "
                             "capability of 8.6 is sm_86, and one of 12.0 is sm_120",
                             text);
    return SPLUG_OK;
}

/* A card also runs the CUBINs of earlier cards of its major version. */
bool gpu_older_architecture(gpu_target *target)
{
    int number = architecture_number(target->architecture);
    if (is_tegra(number))
        return false;
    while (number % 10 > 0)
        if (!is_tegra(--number)) {
            architecture_name(number, target->architecture);
            return true;
        }
    return false;
}

/* A driver loads CUBINs from all of its major version, and PTX only up to its own version. */
bool gpu_driver_loads(const gpu_target *target, image_format format)
{
    const uint32_t needed = format.intermediate ? format.version : format.version / 1000 * 1000;
    return target->driver_version == 0 || (uint32_t)target->driver_version >= needed;
}
