#include "plugin/gpu/context.h"

#include "plugin/gpu/call.h"
#include "plugin/gpu/launch.h"
#include "plugin/gpu/msm/plan.h"
#include "plugin/gpu/transform/twiddles.h"

#include <string.h>

enum {
    OLDEST_ARCHITECTURE = 70,
    BUSY_LANES = 3,        /* One uploads, one computes, one is with the host. */
    COPYING_THREADS = 16,  /* More add no bandwidth. */
    STATIC_SHARED = 1024,  /* Kept back for the static arrays of kernels with dynamic ones. */
    UNTOUCHED_FRACTION = 8 /* The default budget leaves 1/8 of the free memory to others. */
};

static splug_status find_device(uint32_t index, cu_device *device, splug_info *info,
                                splug_error *error)
{
    TRY(driver_open(error));
    int count;
    TRY(CU(error, DeviceGetCount, &count));
    if (index >= (uint32_t)count)
        return FAIL(error, SPLUG_NO_DEVICE, "there is no GPU %u: the driver shows %d", index,
                    count);
    TRY(CU(error, DeviceGet, device, (int)index));
    TRY(CU(error, DeviceGetName, info->device_name, sizeof info->device_name, *device));
    size_t total;
    TRY(CU(error, DeviceTotalMem, &total, *device));
    info->device_kind = SPLUG_DEVICE_GPU;
    info->device_count = (uint32_t)count;
    info->memory_total = total;
    info->lanes = BUSY_LANES;
    return SPLUG_OK;
}

static splug_status read_forced_window(uint32_t *bits, splug_error *error)
{
    const char *text = getenv("SNARKPLUG_WINDOW_BITS");
    if (!text || !*text)
        return SPLUG_OK;
    char *end;
    const unsigned long value = strtoul(text, &end, 10);
    if (*end || value < MIN_WINDOW_BITS || value > MAX_WINDOW_BITS)
        return FAIL(error, SPLUG_BAD_ARGUMENT, "SNARKPLUG_WINDOW_BITS is not from %d to %d",
                    MIN_WINDOW_BITS, MAX_WINDOW_BITS);
    *bits = (uint32_t)value;
    return SPLUG_OK;
}

static splug_status study_card(cuda_context *context, splug_error *error)
{
    int major, minor, multiprocessors, shared;
    const cu_device device = context->device;
    TRY(CU(error, DeviceGetAttribute, &major, CU_DEVICE_MAJOR, device));
    TRY(CU(error, DeviceGetAttribute, &minor, CU_DEVICE_MINOR, device));
    context->source.architecture = 10 * major + minor;
    if (context->source.architecture < OLDEST_ARCHITECTURE)
        return FAIL(error, SPLUG_NO_DEVICE, "%s is sm_%d; the plugin needs sm_%d or later",
                    context->facts.device_name, context->source.architecture, OLDEST_ARCHITECTURE);
    TRY(CU(error, DeviceGetAttribute, &multiprocessors, CU_DEVICE_MULTIPROCESSORS, device));
    TRY(CU(error, DeviceGetAttribute, &shared, CU_DEVICE_MAX_SHARED_OPT_IN, device));
    context->card.multiprocessors = (uint32_t)multiprocessors;
    context->card.shared_bytes = (uint32_t)shared - STATIC_SHARED;
    TRY(read_forced_window(&context->card.window_bits, error));
    return CU(error, DriverGetVersion, &context->source.driver_version);
}

static splug_status start_on_card(cuda_call *call, const void *data)
{
    const splug_init_args *args = data;
    cuda_context *context = call->context;
    splug_error *error = call->error;
    size_t unused, total;
    TRY(CU(error, MemGetInfo, &unused, &total));
    context->memory.budget =
        args->budget ? smaller(args->budget, total) : unused - unused / UNTOUCHED_FRACTION;
    TRY(CU(error, CtxGetStreamPriorityRange, &context->least_priority,
           &context->greatest_priority));
    return stream_create(call, 0, &context->stream);
}

static splug_status start(cuda_context *context, const splug_init_args *args, splug_error *error)
{
    TRY(find_device(args->device, &context->device, &context->facts, error));
    TRY(study_card(context, error));
    if ((args->cache_folder && !(context->cache_folder = strdup(args->cache_folder))) ||
        (args->store_folder && !(context->store_folder = strdup(args->store_folder))))
        return FAIL_HOST_MEMORY(error);
    context->source.cache_folder = context->cache_folder;
    context->source.store_folder = context->store_folder;
    context->source.log = &context->head;
    context->pool = pool_create(
        (unsigned)smaller(args->threads ? args->threads : usable_processors(), COPYING_THREADS));
    if (!context->pool)
        return FAIL_HOST_MEMORY(error);
    cu_context primary;
    TRY(CU(error, DevicePrimaryCtxRetain, &primary, context->device));
    context->primary = primary;
    return run_in_context(&context->head, start_on_card, args, error);
}

splug_status backend_init(const splug_context *head, const splug_init_args *args,
                          splug_context **made, splug_error *error)
{
    cuda_context *context = calloc(1, sizeof *context);
    if (!context)
        return FAIL_HOST_MEMORY(error);
    context->head = *head;
    context->turn = (pthread_rwlock_t)PTHREAD_RWLOCK_WRITER_NONRECURSIVE_INITIALIZER_NP;
    context->module_lock = (pthread_mutex_t)PTHREAD_MUTEX_INITIALIZER;
    context->memory.lock = (pthread_mutex_t)PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;
    const splug_status status = start(context, args, error);
    if (status != SPLUG_OK) {
        backend_destroy(&context->head);
        return status;
    }
    context_log(head, SPLUG_LOG_INFO, "GPU %u is %s (sm_%d), with a budget of %" PRIu64 " MiB",
                args->device, context->facts.device_name, context->source.architecture,
                context->memory.budget / MEBIBYTE);
    *made = &context->head;
    return SPLUG_OK;
}

static void leave_card(cuda_context *context, void *unused)
{
    (void)unused;
    twiddles_free_all(context);
    modules_unload(context);
    stream_destroy(context->stream);
}

void backend_destroy(splug_context *head)
{
    cuda_context *context = (cuda_context *)head;
    if (context->primary) {
        clean_up(head, leave_card, NULL);
        cu.DevicePrimaryCtxRelease(context->device);
    }
    if (context->pool)
        pool_destroy(context->pool);
    free(context->cache_folder);
    free(context->store_folder);
    free(context);
}

splug_status backend_describe(splug_context *head, uint32_t index, splug_info *info,
                              splug_error *error)
{
    if (!head) {
        cu_device device;
        return find_device(index, &device, info, error);
    }
    cuda_context *context = (cuda_context *)head;
    splug_info facts = context->facts;
    facts.size = info->size;
    facts.curves = info->curves;
    facts.max_count = info->max_count;
    *info = facts;
    info->lost = atomic_load(&context->lost);
    memory_describe(context, info);
    return SPLUG_OK;
}

static splug_status trim(cuda_call *call, const void *keep)
{
    memory_trim(call->context, *(const uint64_t *)keep, LOSS_RESIDENCE);
    return SPLUG_OK;
}

splug_status backend_trim(splug_context *context, uint64_t keep, splug_error *error)
{
    return run_in_context(context, trim, &keep, error);
}
