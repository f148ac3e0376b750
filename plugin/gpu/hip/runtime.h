/* The part of HIP's runtime that the plugin uses, as ROCm 6 and 7 have it. It is declared here and
 * found at run time, so that building needs no ROCm. Only this folder and the emulator include it.
 */
#ifndef PLUGIN_GPU_HIP_RUNTIME_H
#define PLUGIN_GPU_HIP_RUNTIME_H

#include "plugin/gpu/vendor.h"

typedef int hip_result;

enum { HIP_SUCCESS = 0, HIP_OUT_OF_MEMORY = 2, HIP_NO_DEVICE = 100, HIP_NOT_READY = 600 };
enum { HIP_STREAM_NON_BLOCKING = 1 };
enum { HIP_EVENT_BLOCKING_SYNC = 1, HIP_EVENT_DISABLE_TIMING = 2 };
enum { HIP_HOST_MAPPED = 2, HIP_HOST_COHERENT = 0x40000000 };
enum {
    HIP_DEVICE_INTEGRATED = 16,
    HIP_DEVICE_MULTIPROCESSORS = 63,
    HIP_DEVICE_BLOCK_SHARED = 74,
    HIP_DEVICE_WARP_SIZE = 87,
    HIP_DEVICE_MULTIPROCESSOR_SHARED = 10002
};

/* hipDeviceProp_tR0600, for the one fact that no attribute gives. */
typedef struct hip_properties {
    _Alignas(8) char before[1160];
    char architecture[256]; /* With the card's modes, as in "gfx90a:sramecc+:xnack-". */
    char after[56];
} hip_properties;

/* Each member is the runtime's function of that name after "hip". Its handles are pointers, which
 * serve as those of vendor.h, and so are its addresses, which pass as 64-bit integers do. */
typedef struct hip_api {
    hip_result (*Init)(unsigned flags);
    hip_result (*RuntimeGetVersion)(int *version);
    const char *(*GetErrorName)(hip_result result);
    hip_result (*GetLastError)(void);
    hip_result (*GetDeviceCount)(int *count);
    hip_result (*DeviceGetName)(char *name, int capacity, int device);
    hip_result (*DeviceGetUuid)(uint8_t uuid[16], int device);
    hip_result (*DeviceTotalMem)(size_t *bytes, int device);
    hip_result (*DeviceGetAttribute)(int *value, int attribute, int device);
    hip_result (*GetDevicePropertiesR0600)(hip_properties *properties, int device);
    hip_result (*GetDevice)(int *device);
    hip_result (*SetDevice)(int device);
    hip_result (*DeviceSynchronize)(void);
    hip_result (*DeviceGetStreamPriorityRange)(int *least, int *greatest);
    hip_result (*MemGetInfo)(size_t *free_bytes, size_t *total_bytes);
    hip_result (*Malloc)(gpu_address *address, size_t bytes);
    hip_result (*Free)(gpu_address address);
    hip_result (*HostMalloc)(void **pointer, size_t bytes, unsigned flags);
    hip_result (*HostFree)(void *pointer);
    hip_result (*MemcpyHtoDAsync)(gpu_address to, const void *from, size_t bytes,
                                  gpu_stream stream);
    hip_result (*MemcpyDtoHAsync)(void *to, gpu_address from, size_t bytes, gpu_stream stream);
    hip_result (*MemcpyDtoDAsync)(gpu_address to, gpu_address from, size_t bytes,
                                  gpu_stream stream);
    hip_result (*MemsetD8Async)(gpu_address to, unsigned char value, size_t bytes,
                                gpu_stream stream);
    hip_result (*StreamCreateWithPriority)(gpu_stream *stream, unsigned flags, int priority);
    hip_result (*StreamDestroy)(gpu_stream stream);
    hip_result (*StreamQuery)(gpu_stream stream);
    hip_result (*StreamSynchronize)(gpu_stream stream);
    hip_result (*StreamWaitEvent)(gpu_stream stream, gpu_event event, unsigned flags);
    hip_result (*EventCreateWithFlags)(gpu_event *event, unsigned flags);
    hip_result (*EventDestroy)(gpu_event event);
    hip_result (*EventRecord)(gpu_event event, gpu_stream stream);
    hip_result (*EventSynchronize)(gpu_event event);
    hip_result (*ModuleLoadData)(gpu_module *module, const void *image);
    hip_result (*ModuleUnload)(gpu_module module);
    hip_result (*ModuleGetFunction)(gpu_kernel *kernel, gpu_module module, const char *name);
    hip_result (*ModuleOccupancyMaxActiveBlocksPerMultiprocessor)(int *blocks, gpu_kernel kernel,
                                                                  int threads, size_t shared_bytes);
    hip_result (*ModuleLaunchKernel)(gpu_kernel kernel, unsigned grid_x, unsigned grid_y,
                                     unsigned grid_z, unsigned block_x, unsigned block_y,
                                     unsigned block_z, unsigned shared_bytes, gpu_stream stream,
                                     void **parameters, void **extra);
} hip_api;

/* Valid once runtime_open has succeeded. */
extern hip_api hip;

/* Opens libamdhip64.so, for good, and initialises it. Any thread, any number of times. Without a
 * runtime or a card: SPLUG_NO_DEVICE, saying what is missing and how to get it. */
splug_status runtime_open(splug_error *error);

/* The status of vendor.h for the result of the function `call`. A failure is worded, unless `error`
 * is NULL. */
splug_status runtime_check(hip_result result, const char *call, splug_error *error);

/* HIP(error, Free, address) calls hipFree(address) and gives a status. */
#define HIP(error, name, ...) runtime_check(hip.name(__VA_ARGS__), "hip" #name, error)

#endif
