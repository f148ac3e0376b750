/* The driver's half of vendor.h, on HIP's runtime. */
#include "plugin/common/backend.h"
#include "plugin/common/error.h"
#include "plugin/gpu/hip/runtime.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

const char backend_name[] = "hip";

struct gpu_device_s {
    int index;
};

/* HIP has one current device for a thread, and no stack of them, so this is the stack. */
enum { MAX_NESTING = 8 };
static _Thread_local int earlier_devices[MAX_NESTING];
static _Thread_local unsigned nesting;

splug_status gpu_find(uint32_t index, splug_info *info, splug_error *error)
{
    TRY(runtime_open(error));
    int count;
    TRY(HIP(error, GetDeviceCount, &count));
    if (index >= (uint32_t)count)
        return FAIL(error, SPLUG_NO_DEVICE, "there is no GPU %u: HIP shows %d", index, count);
    size_t total;
    TRY(HIP(error, DeviceGetName, info->device_name, sizeof info->device_name, (int)index));
    TRY(HIP(error, DeviceTotalMem, &total, (int)index));
    TRY(HIP(error, DeviceGetUuid, info->uuid, (int)index));
    info->device_count = (uint32_t)count;
    info->memory_total = total;
    return SPLUG_OK;
}

/* Code that is compiled without a card's modes, such as "xnack-", runs in all of them. */
static splug_status find_target(int index, gpu_target *target, splug_error *error)
{
    hip_properties properties;
    TRY(HIP(error, GetDevicePropertiesR0600, &properties, index));
    char *name = properties.architecture;
    name[sizeof properties.architecture - 1] = '\0';
    name[strcspn(name, ":")] = '\0';
    splug_error cause;
    if (gpu_parse_architecture(name, target, &cause) != SPLUG_OK)
        return FAIL(error, SPLUG_NO_DEVICE, "GPU %d cannot be used: %.300s", index, cause.text);

    int version; /* 10^7 major + 10^5 minor + patch */
    TRY(HIP(error, RuntimeGetVersion, &version));
    target->driver_version = version / 10000000 * 1000 + version / 100000 % 100 * 10;
    return SPLUG_OK;
}

splug_status gpu_open(uint32_t index, gpu_device *device, card_facts *card, gpu_target *target,
                      splug_error *error)
{
    const int number = (int)index;
    TRY(find_target(number, target, error));
    int units, wavefront, per_block, per_unit, integrated;
    TRY(HIP(error, DeviceGetAttribute, &units, HIP_DEVICE_MULTIPROCESSORS, number));
    TRY(HIP(error, DeviceGetAttribute, &wavefront, HIP_DEVICE_WARP_SIZE, number));
    TRY(HIP(error, DeviceGetAttribute, &per_block, HIP_DEVICE_BLOCK_SHARED, number));
    TRY(HIP(error, DeviceGetAttribute, &per_unit, HIP_DEVICE_MULTIPROCESSOR_SHARED, number));
    TRY(HIP(error, DeviceGetAttribute, &integrated, HIP_DEVICE_INTEGRATED, number));
    *card = (card_facts){.multiprocessors = (uint32_t)units,
                         .shared_bytes = (uint32_t)per_block - STATIC_SHARED_BYTES,
                         .warp_size = (uint32_t)wavefront,
                         .multiprocessor_shared_bytes = (uint32_t)per_unit,
                         .integrated = integrated != 0};
    gpu_device opened = malloc(sizeof *opened);
    if (!opened)
        return FAIL_HOST_MEMORY(error);
    opened->index = number;
    *device = opened;
    return SPLUG_OK;
}

void gpu_close(gpu_device device)
{
    free(device);
}

splug_status gpu_enter(gpu_device device, splug_error *error)
{
    if (nesting == MAX_NESTING)
        return error ? FAIL(error, SPLUG_DEVICE_FAILED, "calls on the GPU nest too deeply")
                     : SPLUG_DEVICE_FAILED;
    TRY(HIP(error, GetDevice, &earlier_devices[nesting]));
    TRY(HIP(error, SetDevice, device->index));
    nesting++;
    return SPLUG_OK;
}

/* A thread must not be left with our device in place of its own, so one failure is not final. */
void gpu_leave(void)
{
    const int earlier = earlier_devices[--nesting];
    if (HIP(NULL, SetDevice, earlier) != SPLUG_OK)
        HIP(NULL, SetDevice, earlier);
}

splug_status gpu_synchronize(splug_error *error)
{
    return runtime_check(hip.DeviceSynchronize(), "hipDeviceSynchronize", error);
}

splug_status gpu_memory_info(uint64_t *free_bytes, uint64_t *total_bytes, splug_error *error)
{
    size_t unused, total;
    TRY(HIP(error, MemGetInfo, &unused, &total));
    *free_bytes = unused;
    *total_bytes = total;
    return SPLUG_OK;
}

splug_status gpu_allocate(uint64_t bytes, gpu_address *address, splug_error *error)
{
    gpu_address made;
    TRY(HIP(error, Malloc, &made, bytes));
    *address = made;
    return SPLUG_OK;
}

void gpu_free(gpu_address address)
{
    HIP(NULL, Free, address);
}

/* Kernels read what the host has just written there, so the card must not cache it. */
splug_status gpu_allocate_pinned(size_t bytes, void **memory, splug_error *error)
{
    void *made;
    TRY(HIP(error, HostMalloc, &made, bytes, HIP_HOST_MAPPED | HIP_HOST_COHERENT));
    *memory = made;
    return SPLUG_OK;
}

void gpu_free_pinned(void *memory)
{
    HIP(NULL, HostFree, memory);
}

splug_status gpu_upload(gpu_stream stream, gpu_address to, const void *from, size_t bytes,
                        splug_error *error)
{
    return HIP(error, MemcpyHtoDAsync, to, from, bytes, stream);
}

splug_status gpu_download(gpu_stream stream, void *to, gpu_address from, size_t bytes,
                          splug_error *error)
{
    return HIP(error, MemcpyDtoHAsync, to, from, bytes, stream);
}

splug_status gpu_copy(gpu_stream stream, gpu_address to, gpu_address from, size_t bytes,
                      splug_error *error)
{
    return HIP(error, MemcpyDtoDAsync, to, from, bytes, stream);
}

splug_status gpu_fill(gpu_stream stream, gpu_address to, uint8_t value, size_t bytes,
                      splug_error *error)
{
    return HIP(error, MemsetD8Async, to, value, bytes, stream);
}

/* HIP has three priorities, and gives the greatest the lowest number. */
splug_status gpu_stream_create(int rank, gpu_stream *stream, splug_error *error)
{
    int least, greatest;
    TRY(HIP(error, DeviceGetStreamPriorityRange, &least, &greatest));
    gpu_stream made;
    TRY(HIP(error, StreamCreateWithPriority, &made, HIP_STREAM_NON_BLOCKING,
            greatest + rank < least ? greatest + rank : least));
    *stream = made;
    return SPLUG_OK;
}

void gpu_stream_destroy(gpu_stream stream)
{
    if (!stream)
        return;
    if (HIP(NULL, StreamSynchronize, stream) != SPLUG_OK)
        HIP(NULL, StreamSynchronize, stream);
    HIP(NULL, StreamDestroy, stream);
}

bool gpu_stream_is_busy(gpu_stream stream)
{
    const hip_result result = hip.StreamQuery(stream);
    runtime_check(result, "hipStreamQuery", NULL);
    return result == HIP_NOT_READY;
}

splug_status gpu_stream_synchronize(gpu_stream stream, splug_error *error)
{
    return HIP(error, StreamSynchronize, stream);
}

splug_status gpu_stream_wait(gpu_stream stream, gpu_event event, splug_error *error)
{
    return HIP(error, StreamWaitEvent, stream, event, 0);
}

splug_status gpu_event_create(gpu_waiting waiting, gpu_event *event, splug_error *error)
{
    gpu_event made;
    TRY(HIP(error, EventCreateWithFlags, &made,
            HIP_EVENT_DISABLE_TIMING | (waiting == GPU_SLEEP ? HIP_EVENT_BLOCKING_SYNC : 0)));
    *event = made;
    return SPLUG_OK;
}

void gpu_event_destroy(gpu_event event)
{
    if (event)
        HIP(NULL, EventDestroy, event);
}

splug_status gpu_event_record(gpu_event event, gpu_stream stream, splug_error *error)
{
    return HIP(error, EventRecord, event, stream);
}

splug_status gpu_event_synchronize(gpu_event event, splug_error *error)
{
    return HIP(error, EventSynchronize, event);
}

splug_status gpu_module_load(const void *image, gpu_module *module, splug_error *error)
{
    gpu_module made;
    TRY(HIP(error, ModuleLoadData, &made, image));
    *module = made;
    return SPLUG_OK;
}

void gpu_module_unload(gpu_module module)
{
    if (module)
        HIP(NULL, ModuleUnload, module);
}

/* A block may have all of the shared memory without asking. */
splug_status gpu_kernel_find(const card_facts *card, gpu_module module, const char *name,
                             grid shape, gpu_kernel *kernel, splug_error *error)
{
    (void)card, (void)shape;
    gpu_kernel found;
    TRY(HIP(error, ModuleGetFunction, &found, module, name));
    *kernel = found;
    return SPLUG_OK;
}

splug_status gpu_occupancy(gpu_kernel kernel, grid shape, uint32_t *blocks, splug_error *error)
{
    int count;
    TRY(HIP(error, ModuleOccupancyMaxActiveBlocksPerMultiprocessor, &count, kernel,
            (int)shape.threads, shape.shared_bytes));
    *blocks = (uint32_t)count;
    return SPLUG_OK;
}

splug_status gpu_launch(gpu_stream stream, gpu_kernel kernel, grid shape, const void *args,
                        splug_error *error)
{
    /* The hardware counts a launch's threads in 32 bits. */
    if (shape.blocks * shape.threads > UINT32_MAX)
        return error
                   ? FAIL(error, SPLUG_UNSUPPORTED, "HIP cannot launch %" PRIu64 " threads at once",
                          shape.blocks * shape.threads)
                   : SPLUG_UNSUPPORTED;
    void *parameters[] = {(void *)args};
    return HIP(error, ModuleLaunchKernel, kernel, (unsigned)shape.blocks, 1, 1, shape.threads, 1, 1,
               shape.shared_bytes, stream, parameters, NULL);
}
