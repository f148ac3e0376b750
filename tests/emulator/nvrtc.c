/* The stand-in for NVRTC. It is built once for each NVRTC_MAJOR, and lists that version's cards. */
#include "plugin/gpu/cuda/nvrtc.h"

#include "tests/emulator/program.h"

#include <stdlib.h>

#if NVRTC_MAJOR == 12
#define MINOR (emulator()->nvrtc_minor)
static const int architectures[] = {50, 52, 53, 60, 61,  62,  70,  72,  75, 80,
                                    86, 87, 89, 90, 100, 101, 120, 103, 121};
#define ARCHITECTURE_COUNT (MINOR >= 9 ? 19 : MINOR == 8 ? 17 : 14)
#else
#define MINOR 0
static const int architectures[] = {75, 80, 86, 87, 88, 89, 90, 100, 103, 110, 120, 121};
#define ARCHITECTURE_COUNT 12
#endif
#define HAS_A_CACHE (NVRTC_MAJOR > 12 || MINOR >= 9)

#define NVRTC(name) RTC_FUNCTION(name, (nvrtc_api){0}.name)

NVRTC(Version)(int *major, int *minor)
{
    MAY_FAIL();
    *major = NVRTC_MAJOR;
    *minor = MINOR;
    return RTC_SUCCESS;
}

NVRTC(GetNumSupportedArchs)(int *count)
{
    MAY_FAIL();
    *count = ARCHITECTURE_COUNT;
    return RTC_SUCCESS;
}

NVRTC(GetSupportedArchs)(int *listed)
{
    MAY_FAIL();
    memcpy(listed, architectures, ARCHITECTURE_COUNT * sizeof *listed);
    return RTC_SUCCESS;
}

static bool is_known(const char *option)
{
    if (strcmp(option, "-no-cache") == 0)
        return HAS_A_CACHE;
    if (strncmp(option, "-arch=", strlen("-arch=")) != 0)
        return true;
    const char *number = strchr(option, '_');
    for (int i = 0; number && i < ARCHITECTURE_COUNT; i++)
        if (strtol(number + 1, NULL, 10) == architectures[i])
            return true;
    return false;
}

RTC(CompileProgram)(rtc_program program, int count, const char *const *options)
{
    MAY_FAIL();
    const char *architecture = "";
    bool caches = HAS_A_CACHE;
    for (int i = 0; i < count; i++) {
        if (!is_known(options[i]))
            return INVALID_OPTION;
        program->virtual_target |= strstr(options[i], "=compute_") != NULL;
        caches &= strcmp(options[i], "-no-cache") != 0;
        if (strncmp(options[i], "-arch=", strlen("-arch=")) == 0)
            architecture = options[i] + strlen("-arch=");
    }
    /* The real one would start the driver, and keep a copy of the unit. */
    if (caches)
        return INVALID_OPTION;
    return program_translate(program, program->text, count, options, NVRTC_MAJOR, architecture);
}

OUTPUT(CUBIN, program->virtual_target ? "" : program->image)
OUTPUT(PTX, program->image)
