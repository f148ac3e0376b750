/* Devices, their properties and their primary contexts. */
#include "tests/emulator/call.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum { MAX_CONTEXT_DEPTH = 16 };

struct cu_context_s devices[EMULATOR_MAX_DEVICES];
static _Thread_local cu_context stack[MAX_CONTEXT_DEPTH];
static _Thread_local unsigned depth;
static pid_t initialised_in;

cu_context current_context(void)
{
    if (hip_context())
        return hip_context();
    return depth ? stack[depth - 1] : NULL;
}

bool emulator_context_is_current(void)
{
    return depth > 0 || hip_state_is_changed();
}

int max_shared_bytes(void)
{
    if (hip_context())
        return AMD_SHARED_BYTES;
    switch (controls.architecture) {
    case 70:
        return 96 << 10;
    case 75:
        return 64 << 10;
    case 80:
        return 163 << 10;
    case 90:
    case 100:
        return 227 << 10;
    default:
        return 99 << 10;
    }
}

static bool is_device(cu_device device)
{
    return initialised_in && device >= 0 && device < controls.devices;
}

DRIVER(Init, )(unsigned flags)
{
    ENTER_OR_FAIL(ANY_TIME);
    REQUIRE(flags == 0);
    if (initialised_in && initialised_in != getpid())
        return CU_NOT_INITIALIZED;
    if (controls.devices == 0)
        return CU_NO_DEVICE;
    initialised_in = getpid();
    return CU_SUCCESS;
}

DRIVER(DriverGetVersion, )(int *version)
{
    ENTER_OR_FAIL(ANY_TIME);
    *version = controls.driver_version;
    return CU_SUCCESS;
}

DRIVER(GetErrorName, )(cu_result result, const char **name)
{
    *name = result == CU_ILLEGAL_ADDRESS    ? "CUDA_ERROR_ILLEGAL_ADDRESS"
            : result == CU_OPERATING_SYSTEM ? "CUDA_ERROR_OPERATING_SYSTEM"
            : result == CU_NOT_FOUND        ? "CUDA_ERROR_NOT_FOUND"
                                            : NULL;
    return *name ? CU_SUCCESS : CU_INVALID_VALUE;
}

DRIVER(DeviceGetCount, )(int *count)
{
    ENTER_OR_FAIL(ANY_TIME);
    REQUIRE(initialised_in);
    *count = controls.devices;
    return CU_SUCCESS;
}

DRIVER(DeviceGet, )(cu_device *device, int ordinal)
{
    ENTER_OR_FAIL(ANY_TIME);
    *device = ordinal;
    return is_device(ordinal) ? CU_SUCCESS : CU_INVALID_DEVICE;
}

DRIVER(DeviceGetName, )(char *name, int capacity, cu_device device)
{
    ENTER_OR_FAIL(ANY_TIME);
    REQUIRE(is_device(device));
    snprintf(name, (size_t)capacity, "Emulated GPU %d", device);
    return CU_SUCCESS;
}

static int attribute_value(int attribute)
{
    switch (attribute) {
    case CU_DEVICE_MULTIPROCESSORS:
        return controls.multiprocessors;
    case CU_DEVICE_WARP_SIZE:
        return 32;
    case CU_DEVICE_MULTIPROCESSOR_SHARED: /* From sm_80 the driver keeps 1 KiB for each block. */
        return max_shared_bytes() + (controls.architecture >= 80 ? 1024 : 0);
    case CU_DEVICE_INTEGRATED:
        return controls.integrated;
    case CU_DEVICE_LAUNCH_TIME_LIMIT:
        return 0;
    case CU_DEVICE_MAJOR:
        return controls.architecture / 10;
    case CU_DEVICE_MINOR:
        return controls.architecture % 10;
    case CU_DEVICE_MAX_SHARED_OPT_IN:
        return max_shared_bytes();
    default:
        emulator_abort("device attribute %d is not emulated", attribute);
    }
}

DRIVER(DeviceGetAttribute, )(int *value, int attribute, cu_device device)
{
    ENTER_OR_FAIL(ANY_TIME);
    REQUIRE(is_device(device));
    *value = attribute_value(attribute);
    return CU_SUCCESS;
}

DRIVER(DeviceGetUuid, _v2)(uint8_t uuid[16], cu_device device)
{
    ENTER_OR_FAIL(ANY_TIME);
    REQUIRE(is_device(device));
    memset(uuid, 0xe0, 16);
    uuid[15] = (uint8_t)(controls.first_card + device);
    return CU_SUCCESS;
}

DRIVER(DeviceTotalMem, _v2)(size_t *bytes, cu_device device)
{
    ENTER_OR_FAIL(ANY_TIME);
    REQUIRE(is_device(device));
    *bytes = controls.memory;
    return CU_SUCCESS;
}

DRIVER(DevicePrimaryCtxRetain, )(cu_context *context, cu_device device)
{
    ENTER_OR_FAIL(ANY_TIME);
    REQUIRE(is_device(device));
    *context = &devices[device];
    devices[device].retained++;
    return CU_SUCCESS;
}

DRIVER(DevicePrimaryCtxRelease, _v2)(cu_device device)
{
    static const char *const names[] = {"device allocations", "pinned allocations", "streams",
                                        "events", "modules"};
    ENTER(ANY_TIME);
    REQUIRE(is_device(device) && devices[device].retained > 0);
    devices[device].retained--;
    for (object_kind kind = 0; kind < OBJECT_KINDS; kind++)
        if (devices[device].retained == 0 && devices[device].live[kind])
            emulator_abort("%" PRIu64 " %s leaked on device %d", devices[device].live[kind],
                           names[kind], device);
    return fault;
}

DRIVER(CtxPushCurrent, _v2)(cu_context context)
{
    ENTER_OR_FAIL(ANY_TIME);
    REQUIRE(context && context->retained && depth < MAX_CONTEXT_DEPTH);
    stack[depth++] = context;
    return CU_SUCCESS;
}

DRIVER(CtxPopCurrent, _v2)(cu_context *context)
{
    ENTER_OR_FAIL(ANY_TIME);
    REQUIRE(depth > 0);
    depth--;
    if (context)
        *context = stack[depth];
    return CU_SUCCESS;
}

DRIVER(CtxGetStreamPriorityRange, )(int *least, int *greatest)
{
    ENTER_OR_FAIL(IN_CONTEXT);
    if (least)
        *least = 0;
    if (greatest)
        *greatest = -5;
    return CU_SUCCESS;
}
