/* The part of NVRTC that the plugin uses, found at run time. */
#ifndef PLUGIN_GPU_CUDA_NVRTC_H
#define PLUGIN_GPU_CUDA_NVRTC_H

#include "plugin/gpu/units/program.h"

/* The first three are the library's functions of that name after "nvrtc". */
typedef struct nvrtc_api {
    rtc_result (*Version)(int *major, int *minor);
    rtc_result (*GetNumSupportedArchs)(int *count);
    rtc_result (*GetSupportedArchs)(int *architectures);
    program_api program;
    program_output cubin, ptx;
} nvrtc_api;

/* False where the open library lacks one of them. */
bool nvrtc_find_functions(void *library, nvrtc_api *api);

#endif
