/* HIP's runtime, on the devices, memory and streams of the emulated CUDA driver. It is part of the
 * same library, which libamdhip64.so.6 is another name for.
 *
 * Each function makes one call of that driver, so the controls count and fail them alike. */
#include "plugin/gpu/hip/runtime.h"
#include "tests/emulator/call.h"

#include <stdio.h>
#include <string.h>

enum { VERSION = 60342134 };

static _Thread_local int current_device;
static _Thread_local bool in_runtime;
static _Thread_local hip_result last_error;

cu_context hip_context(void)
{
    return in_runtime ? &devices[current_device] : NULL;
}

bool hip_state_is_changed(void)
{
    return current_device != 0 || last_error != HIP_SUCCESS;
}

static hip_result leave_runtime(hip_result result)
{
    in_runtime = false;
    if (result != HIP_SUCCESS)
        last_error = result;
    return result;
}

/* Starts the definition of a function, and holds it to the type that the plugin gives it. */
#define RUNTIME(name)                                                                              \
    EMULATOR_EXPORT __typeof__(*hip.name) hip##name;                                               \
    hip_result hip##name

/* The body of a function that is the driver's cuNAME with the thread's device current. */
#define AS_DRIVER(name, version, ...)                                                              \
    extern __typeof__(*cu.name) cu##name##version;                                                 \
    in_runtime = true;                                                                             \
    return leave_runtime(cu##name##version(__VA_ARGS__))

static hip_result count_call(const char *function)
{
    __attribute__((cleanup(call_end))) const cu_result fault = call_begin(function, ANY_TIME);
    return leave_runtime(fault);
}

/* For a function with no counterpart in the driver. */
#define COUNT_OR_FAIL()                                                                            \
    const hip_result fault = count_call(__func__);                                                 \
    if (fault)                                                                                     \
    return fault

RUNTIME(Init)(unsigned flags)
{
    AS_DRIVER(Init, , flags);
}

RUNTIME(RuntimeGetVersion)(int *version)
{
    COUNT_OR_FAIL();
    *version = VERSION;
    return HIP_SUCCESS;
}

EMULATOR_EXPORT __typeof__(*hip.GetErrorName) hipGetErrorName;
const char *hipGetErrorName(hip_result result)
{
    return result == HIP_OUT_OF_MEMORY ? "hipErrorOutOfMemory"
           : result == HIP_NO_DEVICE   ? "hipErrorNoDevice"
                                       : "hipErrorUnknown";
}

RUNTIME(GetLastError)(void)
{
    const hip_result result = last_error;
    last_error = HIP_SUCCESS;
    return result;
}

RUNTIME(GetDeviceCount)(int *count)
{
    AS_DRIVER(DeviceGetCount, , count);
}

RUNTIME(DeviceGetName)(char *name, int capacity, int device)
{
    AS_DRIVER(DeviceGetName, , name, capacity, device);
}

RUNTIME(DeviceGetUuid)(uint8_t uuid[16], int device)
{
    AS_DRIVER(DeviceGetUuid, _v2, uuid, device);
}

RUNTIME(DeviceTotalMem)(size_t *bytes, int device)
{
    AS_DRIVER(DeviceTotalMem, _v2, bytes, device);
}

/* The data-centre cards, gfx9xx, have wavefronts of 64. */
static bool is_gfx9(void)
{
    return strncmp(controls.amd_architecture, "gfx9", strlen("gfx9")) == 0;
}

static int attribute_of_card(int attribute)
{
    switch (attribute) {
    case HIP_DEVICE_INTEGRATED:
        return controls.integrated;
    case HIP_DEVICE_MULTIPROCESSORS:
        return controls.multiprocessors;
    case HIP_DEVICE_WARP_SIZE:
        return is_gfx9() ? 64 : 32;
    case HIP_DEVICE_BLOCK_SHARED:
    case HIP_DEVICE_MULTIPROCESSOR_SHARED:
        return AMD_SHARED_BYTES;
    default:
        emulator_abort("HIP's device attribute %d is not emulated", attribute);
    }
}

RUNTIME(DeviceGetAttribute)(int *value, int attribute, int device)
{
    COUNT_OR_FAIL();
    REQUIRE(device >= 0 && device < controls.devices);
    *value = attribute_of_card(attribute);
    return HIP_SUCCESS;
}

RUNTIME(GetDevicePropertiesR0600)(hip_properties *properties, int device)
{
    COUNT_OR_FAIL();
    REQUIRE(device >= 0 && device < controls.devices);
    memset(properties, POISON, sizeof *properties);
    snprintf(properties->architecture, sizeof properties->architecture, "%s%s",
             controls.amd_architecture, is_gfx9() ? ":sramecc+:xnack-" : "");
    return HIP_SUCCESS;
}

RUNTIME(GetDevice)(int *device)
{
    COUNT_OR_FAIL();
    *device = current_device;
    return HIP_SUCCESS;
}

RUNTIME(SetDevice)(int device)
{
    COUNT_OR_FAIL();
    REQUIRE(device >= 0 && device < controls.devices);
    current_device = device;
    return HIP_SUCCESS;
}

RUNTIME(DeviceSynchronize)(void)
{
    AS_DRIVER(CtxSynchronize, , );
}

RUNTIME(DeviceGetStreamPriorityRange)(int *least, int *greatest)
{
    COUNT_OR_FAIL();
    *least = 1;
    *greatest = -1;
    return HIP_SUCCESS;
}

RUNTIME(MemGetInfo)(size_t *free_bytes, size_t *total_bytes)
{
    AS_DRIVER(MemGetInfo, _v2, free_bytes, total_bytes);
}

RUNTIME(Malloc)(gpu_address *address, size_t bytes)
{
    AS_DRIVER(MemAlloc, _v2, address, bytes);
}

RUNTIME(Free)(gpu_address address)
{
    AS_DRIVER(MemFree, _v2, address);
}

RUNTIME(HostMalloc)(void **pointer, size_t bytes, unsigned flags)
{
    REQUIRE(flags & HIP_HOST_COHERENT);
    AS_DRIVER(MemHostAlloc, , pointer, bytes, flags);
}

RUNTIME(HostFree)(void *pointer)
{
    AS_DRIVER(MemFreeHost, , pointer);
}

RUNTIME(MemcpyHtoDAsync)(gpu_address to, const void *from, size_t bytes, gpu_stream stream)
{
    AS_DRIVER(MemcpyHtoDAsync, _v2, to, from, bytes, (cu_stream)stream);
}

RUNTIME(MemcpyDtoHAsync)(void *to, gpu_address from, size_t bytes, gpu_stream stream)
{
    AS_DRIVER(MemcpyDtoHAsync, _v2, to, from, bytes, (cu_stream)stream);
}

RUNTIME(MemcpyDtoDAsync)(gpu_address to, gpu_address from, size_t bytes, gpu_stream stream)
{
    AS_DRIVER(MemcpyDtoDAsync, _v2, to, from, bytes, (cu_stream)stream);
}

RUNTIME(MemsetD8Async)(gpu_address to, unsigned char value, size_t bytes, gpu_stream stream)
{
    AS_DRIVER(MemsetD8Async, , to, value, bytes, (cu_stream)stream);
}

RUNTIME(StreamCreateWithPriority)(gpu_stream *stream, unsigned flags, int priority)
{
    REQUIRE(priority >= -1 && priority <= 1);
    AS_DRIVER(StreamCreateWithPriority, , (cu_stream *)stream, flags, priority);
}

RUNTIME(StreamDestroy)(gpu_stream stream)
{
    AS_DRIVER(StreamDestroy, _v2, (cu_stream)stream);
}

RUNTIME(StreamQuery)(gpu_stream stream)
{
    AS_DRIVER(StreamQuery, , (cu_stream)stream);
}

RUNTIME(StreamSynchronize)(gpu_stream stream)
{
    AS_DRIVER(StreamSynchronize, , (cu_stream)stream);
}

RUNTIME(StreamWaitEvent)(gpu_stream stream, gpu_event event, unsigned flags)
{
    AS_DRIVER(StreamWaitEvent, , (cu_stream)stream, (cu_event)event, flags);
}

RUNTIME(EventCreateWithFlags)(gpu_event *event, unsigned flags)
{
    AS_DRIVER(EventCreate, , (cu_event *)event, flags);
}

RUNTIME(EventDestroy)(gpu_event event)
{
    AS_DRIVER(EventDestroy, _v2, (cu_event)event);
}

RUNTIME(EventRecord)(gpu_event event, gpu_stream stream)
{
    AS_DRIVER(EventRecord, , (cu_event)event, (cu_stream)stream);
}

RUNTIME(EventSynchronize)(gpu_event event)
{
    AS_DRIVER(EventSynchronize, , (cu_event)event);
}

RUNTIME(ModuleLoadData)(gpu_module *module, const void *image)
{
    AS_DRIVER(ModuleLoadData, , (cu_module *)module, image);
}

RUNTIME(ModuleUnload)(gpu_module module)
{
    AS_DRIVER(ModuleUnload, , (cu_module)module);
}

RUNTIME(ModuleGetFunction)(gpu_kernel *kernel, gpu_module module, const char *name)
{
    AS_DRIVER(ModuleGetFunction, , (cu_function *)kernel, (cu_module)module, name);
}

RUNTIME(ModuleOccupancyMaxActiveBlocksPerMultiprocessor)
(int *blocks, gpu_kernel kernel, int threads, size_t shared_bytes)
{
    AS_DRIVER(OccupancyMaxActiveBlocksPerMultiprocessor, , blocks, (cu_function)kernel, threads,
              shared_bytes);
}

RUNTIME(ModuleLaunchKernel)
(gpu_kernel kernel, unsigned grid_x, unsigned grid_y, unsigned grid_z, unsigned block_x,
 unsigned block_y, unsigned block_z, unsigned shared_bytes, gpu_stream stream, void **parameters,
 void **extra)
{
    REQUIRE((uint64_t)grid_x * block_x <= UINT32_MAX);
    AS_DRIVER(LaunchKernel, , (cu_function)kernel, grid_x, grid_y, grid_z, block_x, block_y,
              block_z, shared_bytes, (cu_stream)stream, parameters, extra);
}
