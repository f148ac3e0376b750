/* The stand-in for NVRTC. It is built once for each NVRTC_MAJOR, and lists that version's cards. */
#include "plugin/gpu/cuda/nvrtc.h"

#include "tests/emulator/emulator.h"
#include "tests/emulator/translate.h"
#include "tests/emulator/unit.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { INVALID_OPTION = 5, COMPILATION_FAILED = 6, INTERNAL_ERROR = 11 };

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

struct nvrtc_program_s {
    char *text, *log;
    bool virtual_target; /* Then there is no CUBIN. */
    char image[64 + PATH_MAX];
};

/* Starts a function's definition, and holds it to the type that the plugin gives it. */
#define NVRTC(name)                                                                                \
    EMULATOR_EXPORT __typeof__(*(nvrtc_api){0}.name) nvrtc##name;                                  \
    nvrtc_result nvrtc##name

#define MAY_FAIL()                                                                                 \
    if (emulator_nvrtc_fails(__func__))                                                            \
    return INTERNAL_ERROR

EMULATOR_EXPORT const char *nvrtcGetErrorString(nvrtc_result result);
const char *nvrtcGetErrorString(nvrtc_result result)
{
    return result == COMPILATION_FAILED ? "NVRTC_ERROR_COMPILATION"
           : result == INVALID_OPTION   ? "NVRTC_ERROR_INVALID_OPTION"
                                        : "NVRTC_ERROR_INTERNAL_ERROR";
}

NVRTC(Version)(int *major, int *minor)
{
    MAY_FAIL();
    *major = NVRTC_MAJOR;
    *minor = MINOR;
    return NVRTC_SUCCESS;
}

NVRTC(GetNumSupportedArchs)(int *count)
{
    MAY_FAIL();
    *count = ARCHITECTURE_COUNT;
    return NVRTC_SUCCESS;
}

NVRTC(GetSupportedArchs)(int *listed)
{
    MAY_FAIL();
    memcpy(listed, architectures, ARCHITECTURE_COUNT * sizeof *listed);
    return NVRTC_SUCCESS;
}

NVRTC(CreateProgram)
(nvrtc_program *program, const char *text, const char *name, int header_count,
 const char *const *headers, const char *const *header_names)
{
    (void)name, (void)header_count, (void)headers, (void)header_names;
    MAY_FAIL();
    *program = calloc(1, sizeof **program);
    if (*program && ((*program)->text = strdup(text)))
        return NVRTC_SUCCESS;
    free(*program);
    return NVRTC_OUT_OF_MEMORY;
}

NVRTC(DestroyProgram)(nvrtc_program *program)
{
    free((*program)->text);
    free((*program)->log);
    free(*program);
    *program = NULL;
    MAY_FAIL();
    return NVRTC_SUCCESS;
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

NVRTC(CompileProgram)(nvrtc_program program, int count, const char *const *options)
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
    char library[PATH_MAX];
    if (!translate(program->text, count, options, library, &program->log))
        return COMPILATION_FAILED;
    snprintf(program->image, sizeof program->image, EMULATOR_IMAGE_FORMAT, NVRTC_MAJOR,
             architecture, library);
    return NVRTC_SUCCESS;
}

/* Defines the two functions that hand out one of a program's texts. */
#define OUTPUT(name, text)                                                                         \
    NVRTC(Get##name##Size)(nvrtc_program program, size_t * size)                                   \
    {                                                                                              \
        MAY_FAIL();                                                                                \
        *size = strlen(text) + 1;                                                                  \
        return NVRTC_SUCCESS;                                                                      \
    }                                                                                              \
    NVRTC(Get##name)(nvrtc_program program, char *copy)                                            \
    {                                                                                              \
        MAY_FAIL();                                                                                \
        memcpy(copy, text, strlen(text) + 1);                                                      \
        return NVRTC_SUCCESS;                                                                      \
    }

OUTPUT(ProgramLog, program->log ? program->log : "")
OUTPUT(CUBIN, program->virtual_target ? "" : program->image)
OUTPUT(PTX, program->image)
