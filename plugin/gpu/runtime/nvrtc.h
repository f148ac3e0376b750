/* Finds an NVRTC that suits the card and the driver. */
#ifndef PLUGIN_GPU_RUNTIME_NVRTC_H
#define PLUGIN_GPU_RUNTIME_NVRTC_H

#include <splug.h>
#include <stdbool.h>

typedef int nvrtc_result;
typedef struct nvrtc_program_s *nvrtc_program;

enum { NVRTC_SUCCESS = 0, NVRTC_OUT_OF_MEMORY = 1 };

/* Each member is the library's function of that name after "nvrtc". */
typedef struct nvrtc_api {
    nvrtc_result (*Version)(int *major, int *minor);
    const char *(*GetErrorString)(nvrtc_result result);
    nvrtc_result (*GetNumSupportedArchs)(int *count);
    nvrtc_result (*GetSupportedArchs)(int *architectures);
    nvrtc_result (*CreateProgram)(nvrtc_program *program, const char *text, const char *name,
                                  int header_count, const char *const *headers,
                                  const char *const *header_names);
    nvrtc_result (*DestroyProgram)(nvrtc_program *program);
    nvrtc_result (*CompileProgram)(nvrtc_program program, int count, const char *const *options);
    nvrtc_result (*GetProgramLogSize)(nvrtc_program program, size_t *size);
    nvrtc_result (*GetProgramLog)(nvrtc_program program, char *log);
    nvrtc_result (*GetCUBINSize)(nvrtc_program program, size_t *size);
    nvrtc_result (*GetCUBIN)(nvrtc_program program, char *cubin);
    nvrtc_result (*GetPTXSize)(nvrtc_program program, size_t *size);
    nvrtc_result (*GetPTX)(nvrtc_program program, char *ptx);
} nvrtc_api;

/* What a compiler makes, as far as a driver cares. */
typedef struct image_format {
    uint32_t version; /* NVRTC's: 12080 for 12.8. */
    uint32_t ptx;     /* 1 for PTX, 0 for a CUBIN. */
} image_format;

typedef struct nvrtc {
    nvrtc_api api;
    image_format format;
    int architecture; /* The card's or, for PTX, the newest one below it that NVRTC lists. */
    const char *path;
} nvrtc;

/* A driver loads CUBINs from all of its major version, and PTX only up to its own version. */
static inline bool driver_loads(int driver_version, image_format format)
{
    const uint32_t needed = format.ptx ? format.version : format.version / 1000 * 1000;
    return driver_version == 0 || (uint32_t)driver_version >= needed;
}

/* Opens, for good, the library that SNARKPLUG_NVRTC names, or else the newest major version that
 * the driver supports and that lists the architecture, or else one whose PTX the driver can
 * translate. Without one: SPLUG_COMPILE_FAILED, naming the versions that would work. Any thread. */
splug_status nvrtc_open(int architecture, int driver_version, nvrtc *compiler, splug_error *error);

#endif
