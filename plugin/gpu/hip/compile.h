/* The part of hipRTC that the plugin uses, found at run time. */
#ifndef PLUGIN_GPU_HIP_COMPILE_H
#define PLUGIN_GPU_HIP_COMPILE_H

#include "plugin/gpu/units/program.h"

typedef struct hiprtc_api {
    program_api program;
    program_output code;
} hiprtc_api;

/* Each member is libamd_comgr's function of that name after "amd_comgr_". Success is 0. */
typedef struct comgr_api {
    int (*get_isa_count)(size_t *count);
    int (*get_isa_name)(size_t index, const char **name);
} comgr_api;

/* The kernels' functions are not marked __device__. Between these lines they count as such, as all
 * do under NVRTC's -default-device. */
#define HIP_UNIT_BEGIN "#pragma clang force_cuda_host_device begin\n"
#define HIP_UNIT_END "\n#pragma clang force_cuda_host_device end\n"

#endif
