/* Opens and starts HIP's runtime, and turns its errors into statuses and advice. */
#include "plugin/gpu/hip/runtime.h"

#include "plugin/common/error.h"
#include "plugin/gpu/hip/libraries.h"
#include "plugin/gpu/units/once.h"
#include "plugin/gpu/units/symbols.h"

#include <stdlib.h>

hip_api hip;

/* clang-format off */
#define SYMBOL(name) {"hip" #name, offsetof(hip_api, name)}
static const library_symbol symbols[] = {
    SYMBOL(Init), SYMBOL(RuntimeGetVersion), SYMBOL(GetErrorName), SYMBOL(GetLastError),
    SYMBOL(GetDeviceCount), SYMBOL(DeviceGetName), SYMBOL(DeviceGetUuid), SYMBOL(DeviceTotalMem),
    SYMBOL(DeviceGetAttribute), SYMBOL(GetDevicePropertiesR0600), SYMBOL(GetDevice),
    SYMBOL(SetDevice), SYMBOL(DeviceSynchronize), SYMBOL(DeviceGetStreamPriorityRange),
    SYMBOL(MemGetInfo), SYMBOL(Malloc), SYMBOL(Free), SYMBOL(HostMalloc), SYMBOL(HostFree),
    SYMBOL(MemcpyHtoDAsync), SYMBOL(MemcpyDtoHAsync), SYMBOL(MemcpyDtoDAsync),
    SYMBOL(MemsetD8Async),
    SYMBOL(StreamCreateWithPriority), SYMBOL(StreamDestroy), SYMBOL(StreamQuery),
    SYMBOL(StreamSynchronize), SYMBOL(StreamWaitEvent),
    SYMBOL(EventCreateWithFlags), SYMBOL(EventDestroy), SYMBOL(EventRecord),
    SYMBOL(EventSynchronize),
    SYMBOL(ModuleLoadData), SYMBOL(ModuleUnload), SYMBOL(ModuleGetFunction),
    SYMBOL(ModuleOccupancyMaxActiveBlocksPerMultiprocessor), SYMBOL(ModuleLaunchKernel),
};
/* clang-format on */
enum { SYMBOL_COUNT = sizeof symbols / sizeof symbols[0] };
_Static_assert(SYMBOL_COUNT * sizeof(void *) == sizeof hip, "each member needs its symbol");
_Static_assert(sizeof(hip_properties) == 1472, "the runtime fills this many bytes");

static splug_status explain_missing_card(hip_result result, splug_error *error)
{
    static const char *const variables[] = {"HIP_VISIBLE_DEVICES", "ROCR_VISIBLE_DEVICES",
                                            "CUDA_VISIBLE_DEVICES"};
    for (size_t i = 0; i < sizeof variables / sizeof variables[0]; i++) {
        const char *visible = getenv(variables[i]);
        if (visible)
            return FAIL(error, SPLUG_NO_DEVICE,
                        "HIP finds no GPU with %s=\"%s\"; unset it or name one", variables[i],
                        visible);
    }
    return FAIL(error, SPLUG_NO_DEVICE,
                "HIP finds no GPU (%s); check that rocminfo lists one and that this user may open "
                "/dev/kfd, and start a container with --device /dev/kfd --device /dev/dri",
                hip.GetErrorName(result));
}

static splug_status start(splug_error *error)
{
    int major;
    void *library = rocm_library_open("libamdhip64", NEWEST_ROCM, &major);
    if (!library)
        return FAIL(error, SPLUG_NO_DEVICE,
                    "no HIP runtime (libamdhip64.so.%d or .%d); install ROCm's hip-runtime-amd "
                    "and, if it is not in /opt/rocm, set ROCM_PATH",
                    OLDEST_ROCM, NEWEST_ROCM);
    const char *missing = symbols_find(library, symbols, SYMBOL_COUNT, &hip);
    if (missing)
        return FAIL(error, SPLUG_NO_DEVICE, "libamdhip64.so.%d lacks %s; install ROCm %d or %d",
                    major, missing, OLDEST_ROCM, NEWEST_ROCM);
    const hip_result result = hip.Init(0);
    if (runtime_check(result, "hipInit", NULL) != SPLUG_OK)
        return explain_missing_card(result, error);
    return SPLUG_OK;
}

splug_status runtime_open(splug_error *error)
{
    return start_driver_once("HIP", start, error);
}

static splug_status status_of(hip_result result)
{
    switch (result) {
    case HIP_OUT_OF_MEMORY:
        return SPLUG_OUT_OF_MEMORY;
    case 200: /* An invalid image. */
    case 209: /* An image for another card. */
    case 218: /* An invalid code object. */
    case 303: /* A code object that the loader does not take. */
        return SPLUG_COMPILE_FAILED;
    case 4:   /* The runtime is shutting down. */
    case 214: /* An uncorrectable memory error. */
    case 700: /* An illegal address. */
    case 702: /* A launch ran past the time limit. */
    case 709: /* Someone reset the device. */
    case 710: /* A failed assertion. */
    case 719: /* Another fault of a kernel. */
    case 999: /* Unknown. */
        return SPLUG_DEVICE_LOST;
    default:
        return SPLUG_DEVICE_FAILED;
    }
}

splug_status runtime_check(hip_result result, const char *call, splug_error *error)
{
    if (result == HIP_SUCCESS)
        return SPLUG_OK;
    /* The runtime keeps it for the thread, where the host's own code would take it for its own. */
    hip.GetLastError();
    const splug_status status = status_of(result);
    if (!error)
        return status;
    if (status == SPLUG_DEVICE_LOST)
        return FAIL(error, status, "the GPU is lost until the process restarts: %s gave %s (%d)",
                    call, hip.GetErrorName(result), result);
    return FAIL(error, status, "%s failed: %s (%d)", call, hip.GetErrorName(result), result);
}
