/* Opens and starts NVIDIA's driver, and turns its errors into statuses and advice. */
#include "plugin/gpu/cuda/driver.h"

#include "plugin/common/error.h"
#include "plugin/gpu/units/once.h"
#include "plugin/gpu/units/symbols.h"

#include <stdbool.h>
#include <stdlib.h>

enum { OLDEST_DRIVER = 12000 };
enum { CU_NO_DEVICE = 100 };

driver_api cu;

/* clang-format off */
#define V1(name) {"cu" #name, offsetof(driver_api, name)}
#define V2(name) {"cu" #name "_v2", offsetof(driver_api, name)}
static const library_symbol symbols[] = {
    V1(Init), V1(DriverGetVersion), V1(GetErrorName),
    V1(DeviceGetCount), V1(DeviceGet), V1(DeviceGetName), V1(DeviceGetAttribute),
    V2(DeviceTotalMem), V1(DevicePrimaryCtxRetain), V2(DevicePrimaryCtxRelease),
    V2(CtxPushCurrent), V2(CtxPopCurrent), V1(CtxSynchronize), V1(CtxGetStreamPriorityRange),
    V2(MemGetInfo), V2(MemAlloc), V2(MemFree), V1(MemHostAlloc), V1(MemFreeHost),
    V2(MemcpyHtoDAsync), V2(MemcpyDtoHAsync), V2(MemcpyDtoDAsync), V1(MemsetD8Async),
    V1(StreamCreateWithPriority), V2(StreamDestroy), V1(StreamSynchronize), V1(StreamWaitEvent),
    V1(EventCreate), V2(EventDestroy), V1(EventRecord), V1(EventQuery), V1(EventSynchronize),
    V1(EventElapsedTime), V1(StreamQuery), V2(DeviceGetUuid),
    V1(ModuleLoadData), V1(ModuleUnload), V1(ModuleGetFunction), V1(FuncSetAttribute),
    V1(OccupancyMaxActiveBlocksPerMultiprocessor), V1(LaunchKernel),
};
/* clang-format on */
enum { SYMBOL_COUNT = sizeof symbols / sizeof symbols[0] };
_Static_assert(SYMBOL_COUNT * sizeof(void *) == sizeof cu, "each member needs its symbol");

static const char *result_name(cu_result result)
{
    const char *name = NULL;
    return cu.GetErrorName(result, &name) == CU_SUCCESS && name ? name : "an unknown error";
}

static splug_status open_library(splug_error *error)
{
    void *library = dlopen("libcuda.so.1", RTLD_NOW | RTLD_LOCAL | RTLD_NODELETE);
    if (!library)
        return FAIL(error, SPLUG_NO_DEVICE,
                    "no NVIDIA driver (%s); install version 525 or later, or start the container "
                    "with --gpus all",
                    dlerror());
    const char *missing = symbols_find(library, symbols, SYMBOL_COUNT, &cu);
    if (missing)
        return FAIL(error, SPLUG_NO_DEVICE,
                    "the NVIDIA driver lacks %s; install version 525 or later", missing);
    return SPLUG_OK;
}

/* The cause and the cure of an error that closes the card to this process, or NULL. */
static const char *advice_for(cu_result result)
{
    switch (result) {
    case 34:
        return "libcuda.so.1 is the toolkit's stub; take its folder off LD_LIBRARY_PATH";
    case 46:
        return "the GPU's compute mode keeps this process out; end the process that holds it, use "
               "another card, or allow sharing with nvidia-smi -c DEFAULT";
    case 802:
        return "the NVIDIA driver's daemons are not ready; on a machine with NVSwitch, start "
               "nvidia-fabricmanager";
    case 803:
        return "libcuda.so.1 and the NVIDIA kernel module differ in version; reboot if the driver "
               "was just updated";
    case 804:
        return "libcuda.so.1 comes from a forward compatibility package (cuda-compat), which this "
               "card does not support; remove that package or take its compat folder off the "
               "library path, or update the host's driver";
    case 805:
        return "the MPS daemon does not answer; start nvidia-cuda-mps-control, or unset "
               "CUDA_MPS_PIPE_DIRECTORY";
    default:
        return NULL;
    }
}

static splug_status explain_failed_start(cu_result result, splug_error *error)
{
    const char *visible = getenv("CUDA_VISIBLE_DEVICES");
    if (result == CU_NO_DEVICE && visible)
        return FAIL(error, SPLUG_NO_DEVICE,
                    "CUDA_VISIBLE_DEVICES=\"%s\" shows no GPU; unset it or name one", visible);
    if (result == CU_NO_DEVICE)
        return FAIL(error, SPLUG_NO_DEVICE,
                    "the NVIDIA driver finds no GPU; check that nvidia-smi lists one");
    if (advice_for(result))
        return driver_failure(result, "cuInit", error);
    return FAIL(error, SPLUG_NO_DEVICE,
                "the NVIDIA driver does not start: %s (%d); check that nvidia-smi works",
                result_name(result), result);
}

static splug_status start(splug_error *error)
{
    TRY(open_library(error));
    const cu_result result = cu.Init(0);
    if (result != CU_SUCCESS)
        return explain_failed_start(result, error);
    int version = 0;
    TRY(CU(error, DriverGetVersion, &version));
    if (version < OLDEST_DRIVER)
        return FAIL(error, SPLUG_NO_DEVICE,
                    "the NVIDIA driver serves CUDA %d.%d; install version 525 (CUDA 12.0) or later",
                    version / 1000, version % 1000 / 10);
    return SPLUG_OK;
}

splug_status driver_open(splug_error *error)
{
    return start_driver_once("CUDA", start, error);
}

/* After these, every later call in the context fails too. */
static bool is_lasting(cu_result result)
{
    switch (result) {
    case 4:   /* The driver is shutting down. */
    case 214: /* An uncorrectable memory error. */
    case 220: /* An uncorrectable NVLink error. */
    case 226: /* A contained error on the device. */
    case 700: /* An illegal address. */
    case 702: /* A launch ran past the time limit. */
    case 709: /* Someone reset the context. */
    case 710: /* A failed assertion. */
    case 721: /* A kernel left tensor memory allocated. */
    case 810: /* The MPS server has ended this client. */
    case 911: /* A device outside CUDA reported an error. */
    case 999: /* Unknown, as from a card that has left the bus. */
        return true;
    default:
        return result >= 714 && result <= 719; /* The other faults of a kernel. */
    }
}

/* The image is invalid, for another card, or PTX that this driver cannot translate. */
static bool refuses_image(cu_result result)
{
    return result == 200 || result == 209 || result == 218 || result == 221 || result == 222;
}

splug_status driver_failure(cu_result result, const char *call, splug_error *error)
{
    splug_error unread;
    if (!error)
        error = &unread;
    if (result == CU_OUT_OF_MEMORY)
        return FAIL(error, SPLUG_OUT_OF_MEMORY, "%s: out of memory", call);
    if (is_lasting(result))
        return FAIL(error, SPLUG_DEVICE_LOST,
                    "the GPU is lost until the process restarts: %s gave %s (%d)", call,
                    result_name(result), result);
    if (advice_for(result))
        return FAIL(error, SPLUG_NO_DEVICE, "%s (error %d)", advice_for(result), result);
    return FAIL(error, refuses_image(result) ? SPLUG_COMPILE_FAILED : SPLUG_DEVICE_FAILED,
                "%s failed: %s (%d)", call, result_name(result), result);
}
