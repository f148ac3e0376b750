/* The driver's half of vendor.h, on the CUDA Driver API. Streams, events, modules and kernels are
 * the driver's own handles under another type. */
#include "plugin/gpu/vendor.h"

#include "plugin/common/backend.h"
#include "plugin/common/error.h"
#include "plugin/gpu/cuda/architecture.h"
#include "plugin/gpu/cuda/driver.h"

#include <stdlib.h>

const char backend_name[] = "cuda";

/* A kernel has to ask for more dynamic shared memory than this, less its static arrays. */
enum { SHARED_WITHOUT_ASKING = 32 * 1024 };

struct gpu_device_s {
    cu_device device;
    cu_context primary; /* Shared with all other CUDA code in the process. */
};

splug_status gpu_find(uint32_t index, splug_info *info, splug_error *error)
{
    TRY(driver_open(error));
    int count;
    TRY(CU(error, DeviceGetCount, &count));
    if (index >= (uint32_t)count)
        return FAIL(error, SPLUG_NO_DEVICE, "there is no GPU %u: the driver shows %d", index,
                    count);
    cu_device device;
    size_t total;
    TRY(CU(error, DeviceGet, &device, (int)index));
    TRY(CU(error, DeviceGetName, info->device_name, sizeof info->device_name, device));
    TRY(CU(error, DeviceTotalMem, &total, device));
    TRY(CU(error, DeviceGetUuid, info->uuid, device));
    info->device_count = (uint32_t)count;
    info->memory_total = total;
    return SPLUG_OK;
}

static splug_status describe(cu_device device, card_facts *card, gpu_target *target,
                             splug_error *error)
{
    int major, minor;
    TRY(CU(error, DeviceGetAttribute, &major, CU_DEVICE_MAJOR, device));
    TRY(CU(error, DeviceGetAttribute, &minor, CU_DEVICE_MINOR, device));
    const int architecture = 10 * major + minor;
    if (architecture < OLDEST_ARCHITECTURE) {
        splug_info info;
        TRY(CU(error, DeviceGetName, info.device_name, sizeof info.device_name, device));
        return FAIL(error, SPLUG_NO_DEVICE, "%s is sm_%d; the plugin needs sm_%d or later",
                    info.device_name, architecture, OLDEST_ARCHITECTURE);
    }
    architecture_name(architecture, target->architecture);

    int multiprocessors, warp, per_block, per_multiprocessor, integrated;
    TRY(CU(error, DeviceGetAttribute, &multiprocessors, CU_DEVICE_MULTIPROCESSORS, device));
    TRY(CU(error, DeviceGetAttribute, &warp, CU_DEVICE_WARP_SIZE, device));
    TRY(CU(error, DeviceGetAttribute, &per_block, CU_DEVICE_MAX_SHARED_OPT_IN, device));
    TRY(CU(error, DeviceGetAttribute, &per_multiprocessor, CU_DEVICE_MULTIPROCESSOR_SHARED,
           device));
    TRY(CU(error, DeviceGetAttribute, &integrated, CU_DEVICE_INTEGRATED, device));
    *card = (card_facts){.multiprocessors = (uint32_t)multiprocessors,
                         .shared_bytes = (uint32_t)per_block - STATIC_SHARED_BYTES,
                         .warp_size = (uint32_t)warp,
                         .multiprocessor_shared_bytes = (uint32_t)per_multiprocessor,
                         .integrated = integrated != 0};
    return CU(error, DriverGetVersion, &target->driver_version);
}

splug_status gpu_open(uint32_t index, gpu_device *device, card_facts *card, gpu_target *target,
                      splug_error *error)
{
    cu_device found;
    TRY(CU(error, DeviceGet, &found, (int)index));
    TRY(describe(found, card, target, error));
    gpu_device opened = malloc(sizeof *opened);
    if (!opened)
        return FAIL_HOST_MEMORY(error);
    opened->device = found;
    const splug_status status = CU(error, DevicePrimaryCtxRetain, &opened->primary, found);
    if (status == SPLUG_OK)
        *device = opened;
    else
        free(opened);
    return status;
}

void gpu_close(gpu_device device)
{
    cu.DevicePrimaryCtxRelease(device->device);
    free(device);
}

splug_status gpu_enter(gpu_device device, splug_error *error)
{
    return CU(error, CtxPushCurrent, device->primary);
}

/* A thread must not be left with our context in place of its own, so one failure is not final. */
void gpu_leave(void)
{
    cu_context popped;
    if (cu.CtxPopCurrent(&popped) != CU_SUCCESS)
        cu.CtxPopCurrent(&popped);
}

splug_status gpu_synchronize(splug_error *error)
{
    return driver_check(cu.CtxSynchronize(), "cuCtxSynchronize", error);
}

splug_status gpu_memory_info(uint64_t *free_bytes, uint64_t *total_bytes, splug_error *error)
{
    size_t unused, total;
    TRY(CU(error, MemGetInfo, &unused, &total));
    *free_bytes = unused;
    *total_bytes = total;
    return SPLUG_OK;
}

splug_status gpu_allocate(uint64_t bytes, gpu_address *address, splug_error *error)
{
    cu_address made;
    TRY(CU(error, MemAlloc, &made, bytes));
    *address = made;
    return SPLUG_OK;
}

void gpu_free(gpu_address address)
{
    cu.MemFree(address);
}

splug_status gpu_allocate_pinned(size_t bytes, void **memory, splug_error *error)
{
    void *made;
    TRY(CU(error, MemHostAlloc, &made, bytes, CU_HOST_ALLOC_DEVICE_MAP));
    *memory = made;
    return SPLUG_OK;
}

void gpu_free_pinned(void *memory)
{
    cu.MemFreeHost(memory);
}

splug_status gpu_upload(gpu_stream stream, gpu_address to, const void *from, size_t bytes,
                        splug_error *error)
{
    return CU(error, MemcpyHtoDAsync, to, from, bytes, (cu_stream)stream);
}

splug_status gpu_download(gpu_stream stream, void *to, gpu_address from, size_t bytes,
                          splug_error *error)
{
    return CU(error, MemcpyDtoHAsync, to, from, bytes, (cu_stream)stream);
}

splug_status gpu_copy(gpu_stream stream, gpu_address to, gpu_address from, size_t bytes,
                      splug_error *error)
{
    return CU(error, MemcpyDtoDAsync, to, from, bytes, (cu_stream)stream);
}

splug_status gpu_fill(gpu_stream stream, gpu_address to, uint8_t value, size_t bytes,
                      splug_error *error)
{
    return CU(error, MemsetD8Async, to, value, bytes, (cu_stream)stream);
}

/* CUDA gives the greatest priority the lowest number. */
splug_status gpu_stream_create(int rank, gpu_stream *stream, splug_error *error)
{
    int least, greatest;
    TRY(CU(error, CtxGetStreamPriorityRange, &least, &greatest));
    cu_stream made;
    TRY(CU(error, StreamCreateWithPriority, &made, CU_STREAM_NON_BLOCKING,
           greatest + rank < least ? greatest + rank : least));
    *stream = (gpu_stream)made;
    return SPLUG_OK;
}

void gpu_stream_destroy(gpu_stream stream)
{
    if (!stream)
        return;
    if (cu.StreamSynchronize((cu_stream)stream) != CU_SUCCESS)
        cu.StreamSynchronize((cu_stream)stream);
    cu.StreamDestroy((cu_stream)stream);
}

bool gpu_stream_is_busy(gpu_stream stream)
{
    return cu.StreamQuery((cu_stream)stream) == CU_NOT_READY;
}

splug_status gpu_stream_synchronize(gpu_stream stream, splug_error *error)
{
    return CU(error, StreamSynchronize, (cu_stream)stream);
}

splug_status gpu_stream_wait(gpu_stream stream, gpu_event event, splug_error *error)
{
    return CU(error, StreamWaitEvent, (cu_stream)stream, (cu_event)event, 0);
}

splug_status gpu_event_create(gpu_waiting waiting, gpu_event *event, splug_error *error)
{
    cu_event made;
    TRY(CU(error, EventCreate, &made,
           CU_EVENT_DISABLE_TIMING | (waiting == GPU_SLEEP ? CU_EVENT_BLOCKING_SYNC : 0)));
    *event = (gpu_event)made;
    return SPLUG_OK;
}

void gpu_event_destroy(gpu_event event)
{
    if (event)
        cu.EventDestroy((cu_event)event);
}

splug_status gpu_event_record(gpu_event event, gpu_stream stream, splug_error *error)
{
    return CU(error, EventRecord, (cu_event)event, (cu_stream)stream);
}

splug_status gpu_event_synchronize(gpu_event event, splug_error *error)
{
    return CU(error, EventSynchronize, (cu_event)event);
}

splug_status gpu_module_load(const void *image, gpu_module *module, splug_error *error)
{
    cu_module made;
    TRY(CU(error, ModuleLoadData, &made, image));
    *module = (gpu_module)made;
    return SPLUG_OK;
}

void gpu_module_unload(gpu_module module)
{
    if (module)
        cu.ModuleUnload((cu_module)module);
}

splug_status gpu_kernel_find(const card_facts *card, gpu_module module, const char *name,
                             grid shape, gpu_kernel *kernel, splug_error *error)
{
    cu_function function;
    TRY(CU(error, ModuleGetFunction, &function, (cu_module)module, name));
    /* Always the most, so that threads with different needs cannot undo each other's. */
    if (shape.shared_bytes > SHARED_WITHOUT_ASKING)
        TRY(CU(error, FuncSetAttribute, function, CU_FUNCTION_MAX_DYNAMIC_SHARED,
               (int)card->shared_bytes));
    *kernel = (gpu_kernel)function;
    return SPLUG_OK;
}

splug_status gpu_occupancy(gpu_kernel kernel, grid shape, uint32_t *blocks, splug_error *error)
{
    int count;
    TRY(CU(error, OccupancyMaxActiveBlocksPerMultiprocessor, &count, (cu_function)kernel,
           (int)shape.threads, shape.shared_bytes));
    *blocks = (uint32_t)count;
    return SPLUG_OK;
}

splug_status gpu_launch(gpu_stream stream, gpu_kernel kernel, grid shape, const void *args,
                        splug_error *error)
{
    void *parameters[] = {(void *)args};
    return CU(error, LaunchKernel, (cu_function)kernel, (unsigned)shape.blocks, 1, 1, shape.threads,
              1, 1, shape.shared_bytes, (cu_stream)stream, parameters, NULL);
}
