/* The part of the CUDA Driver API that the plugin uses. It is declared here and found at run time,
 * so that building needs no toolkit. Only this folder and the emulator include it. */
#ifndef PLUGIN_GPU_CUDA_DRIVER_H
#define PLUGIN_GPU_CUDA_DRIVER_H

#include <splug.h>

typedef int cu_result;
typedef int cu_device;
typedef uint64_t cu_address;
typedef struct cu_context_s *cu_context;
typedef struct cu_module_s *cu_module;
typedef struct cu_function_s *cu_function;
typedef struct cu_stream_s *cu_stream;
typedef struct cu_event_s *cu_event;

enum { CU_SUCCESS = 0, CU_OUT_OF_MEMORY = 2, CU_NOT_READY = 600 };
enum { CU_STREAM_NON_BLOCKING = 1 };
enum { CU_EVENT_BLOCKING_SYNC = 1, CU_EVENT_DISABLE_TIMING = 2 };
enum { CU_HOST_ALLOC_DEVICE_MAP = 2 };
enum { CU_FUNCTION_MAX_DYNAMIC_SHARED = 8 };
enum {
    CU_DEVICE_WARP_SIZE = 10,
    CU_DEVICE_MULTIPROCESSORS = 16,
    CU_DEVICE_LAUNCH_TIME_LIMIT = 17,
    CU_DEVICE_INTEGRATED = 18,
    CU_DEVICE_MAJOR = 75,
    CU_DEVICE_MINOR = 76,
    CU_DEVICE_MULTIPROCESSOR_SHARED = 81,
    CU_DEVICE_MAX_SHARED_OPT_IN = 97
};

/* Each member is the driver's function of that name after "cu", in its current version. */
typedef struct driver_api {
    cu_result (*Init)(unsigned flags);
    cu_result (*DriverGetVersion)(int *version);
    cu_result (*GetErrorName)(cu_result result, const char **name);
    cu_result (*DeviceGetCount)(int *count);
    cu_result (*DeviceGet)(cu_device *device, int ordinal);
    cu_result (*DeviceGetName)(char *name, int capacity, cu_device device);
    cu_result (*DeviceGetAttribute)(int *value, int attribute, cu_device device);
    cu_result (*DeviceGetUuid)(uint8_t uuid[16], cu_device device);
    cu_result (*DeviceTotalMem)(size_t *bytes, cu_device device);
    cu_result (*DevicePrimaryCtxRetain)(cu_context *context, cu_device device);
    cu_result (*DevicePrimaryCtxRelease)(cu_device device);
    cu_result (*CtxPushCurrent)(cu_context context);
    cu_result (*CtxPopCurrent)(cu_context *context);
    cu_result (*CtxSynchronize)(void);
    cu_result (*CtxGetStreamPriorityRange)(int *least, int *greatest);
    cu_result (*MemGetInfo)(size_t *free_bytes, size_t *total_bytes);
    cu_result (*MemAlloc)(cu_address *address, size_t bytes);
    cu_result (*MemFree)(cu_address address);
    cu_result (*MemHostAlloc)(void **pointer, size_t bytes, unsigned flags);
    cu_result (*MemFreeHost)(void *pointer);
    cu_result (*MemcpyHtoDAsync)(cu_address to, const void *from, size_t bytes, cu_stream stream);
    cu_result (*MemcpyDtoHAsync)(void *to, cu_address from, size_t bytes, cu_stream stream);
    cu_result (*MemcpyDtoDAsync)(cu_address to, cu_address from, size_t bytes, cu_stream stream);
    cu_result (*MemsetD8Async)(cu_address to, unsigned char value, size_t bytes, cu_stream stream);
    cu_result (*StreamCreateWithPriority)(cu_stream *stream, unsigned flags, int priority);
    cu_result (*StreamDestroy)(cu_stream stream);
    cu_result (*StreamQuery)(cu_stream stream);
    cu_result (*StreamSynchronize)(cu_stream stream);
    cu_result (*StreamWaitEvent)(cu_stream stream, cu_event event, unsigned flags);
    cu_result (*EventCreate)(cu_event *event, unsigned flags);
    cu_result (*EventDestroy)(cu_event event);
    cu_result (*EventRecord)(cu_event event, cu_stream stream);
    cu_result (*EventQuery)(cu_event event);
    cu_result (*EventSynchronize)(cu_event event);
    cu_result (*EventElapsedTime)(float *milliseconds, cu_event start, cu_event end);
    cu_result (*ModuleLoadData)(cu_module *module, const void *image);
    cu_result (*ModuleUnload)(cu_module module);
    cu_result (*ModuleGetFunction)(cu_function *function, cu_module module, const char *name);
    cu_result (*FuncSetAttribute)(cu_function function, int attribute, int value);
    cu_result (*OccupancyMaxActiveBlocksPerMultiprocessor)(int *blocks, cu_function function,
                                                           int threads, size_t shared_bytes);
    cu_result (*LaunchKernel)(cu_function function, unsigned grid_x, unsigned grid_y,
                              unsigned grid_z, unsigned block_x, unsigned block_y, unsigned block_z,
                              unsigned shared_bytes, cu_stream stream, void **parameters,
                              void **extra);
} driver_api;

/* Valid once driver_open has succeeded. */
extern driver_api cu;

/* Opens libcuda.so.1, for good, and initialises it. Any thread, any number of times. Without a
 * driver or a card: SPLUG_NO_DEVICE, saying what is missing and how to get it. */
splug_status driver_open(splug_error *error);

/* Words the failure of the driver function `call`, unless `error` is NULL. The status is
 * SPLUG_OUT_OF_MEMORY, SPLUG_DEVICE_LOST for the errors that outlast the call, SPLUG_NO_DEVICE
 * for a card that is closed to this process, SPLUG_COMPILE_FAILED for an image that it refuses,
 * else SPLUG_DEVICE_FAILED. */
splug_status driver_failure(cu_result result, const char *call, splug_error *error);

static inline splug_status driver_check(cu_result result, const char *call, splug_error *error)
{
    return result == CU_SUCCESS ? SPLUG_OK : driver_failure(result, call, error);
}

/* CU(error, MemFree, address) calls cuMemFree(address) and gives a status. */
#define CU(error, name, ...) driver_check(cu.name(__VA_ARGS__), "cu" #name, error)

#endif
