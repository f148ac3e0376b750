/* The stand-in for hipRTC, and under the name libamd_comgr.so.2 for its list of architectures. */
#include "plugin/gpu/hip/compile.h"
#include "tests/emulator/program.h"

#include <stdlib.h>

enum { MAJOR = 6 };

#define ISA "amdgcn-amd-amdhsa--"
static const char *const known[] = {ISA "gfx908", ISA "gfx90a", ISA "gfx942", ISA "gfx1030",
                                    ISA "gfx1100"};
enum { KNOWN_COUNT = sizeof known / sizeof known[0] };

EMULATOR_EXPORT __typeof__(*(comgr_api){0}.get_isa_count) amd_comgr_get_isa_count;
int amd_comgr_get_isa_count(size_t *count)
{
    *count = KNOWN_COUNT;
    return 0;
}

EMULATOR_EXPORT __typeof__(*(comgr_api){0}.get_isa_name) amd_comgr_get_isa_name;
int amd_comgr_get_isa_name(size_t index, const char **name)
{
    *name = known[index];
    return 0;
}

/* As the real one, it does not survive an architecture that it does not know. */
static const char *architecture_in(int count, const char *const *options)
{
    static const char option[] = "--offload-arch=";
    for (int i = 0; i < count; i++)
        for (size_t k = 0; k < KNOWN_COUNT; k++)
            if (strncmp(options[i], option, strlen(option)) == 0 &&
                strcmp(options[i] + strlen(option), known[k] + strlen(ISA)) == 0)
                return known[k] + strlen(ISA);
    abort();
}

/* Without the lines around it the real one would refuse a unit. What is between them is the text
 * that NVRTC gets, so the two stand-ins compile it once. */
RTC(CompileProgram)(rtc_program program, int count, const char *const *options)
{
    MAY_FAIL();
    const char *architecture = architecture_in(count, options);
    char *end = strstr(program->text, HIP_UNIT_END);
    if (!end || strncmp(program->text, HIP_UNIT_BEGIN, strlen(HIP_UNIT_BEGIN)) != 0)
        return COMPILATION_FAILED;
    *end = '\0';
    return program_translate(program, program->text + strlen(HIP_UNIT_BEGIN), count, options, MAJOR,
                             architecture);
}

OUTPUT(Code, program->image)
