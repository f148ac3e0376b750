/* The part of NVRTC that the plugin uses, found at run time. */
#ifndef PLUGIN_GPU_CUDA_NVRTC_H
#define PLUGIN_GPU_CUDA_NVRTC_H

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

/* False where the open library lacks one of them. */
bool nvrtc_find_functions(void *library, nvrtc_api *api);

#endif
