/* Opens, describes, trims and closes a context. */
#include "plugin/gpu/context.h"

#include "plugin/gpu/call.h"
#include "plugin/gpu/launch.h"
#include "plugin/gpu/msm/plan.h"
#include "plugin/gpu/transform/twiddles.h"

#include <string.h>

enum {
    BUSY_LANES = 3,             /* One uploads, one computes, one is with the host. */
    COPYING_THREADS = 16,       /* More add no bandwidth. */
    UNTOUCHED_FRACTION = 8,     /* The default budget leaves 1/8 of the free memory to others. */
    UNTOUCHED_IF_INTEGRATED = 4 /* There the host's own work needs room too. */
};

static splug_status find_device(uint32_t index, splug_info *info, splug_error *error)
{
    TRY(gpu_find(index, info, error));
    info->device_kind = SPLUG_DEVICE_GPU;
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

static splug_status start_on_card(gpu_call *call, const void *data)
{
    const splug_init_args *args = data;
    gpu_context *context = call->context;
    uint64_t unused, total;
    TRY(memory_on_card(context, &unused, &total, call->error));
    const uint64_t untouched =
        unused / (context->card.integrated ? UNTOUCHED_IF_INTEGRATED : UNTOUCHED_FRACTION);
    context->memory.budget = args->budget ? smaller(args->budget, total) : unused - untouched;
    return gpu_stream_create(0, &context->stream, call->error);
}

static splug_status start(gpu_context *context, const splug_init_args *args, splug_error *error)
{
    TRY(find_device(args->device, &context->facts, error));
    TRY(gpu_open(args->device, &context->device, &context->card, &context->source.target, error));
    TRY(read_forced_window(&context->card.window_bits, error));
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
    return run_in_context(&context->head, start_on_card, args, error);
}

splug_status backend_init(const splug_context *head, const splug_init_args *args,
                          splug_context **made, splug_error *error)
{
    gpu_context *context = calloc(1, sizeof *context);
    if (!context)
        return FAIL_HOST_MEMORY(error);
    context->head = *head;
    context->turn = (pthread_rwlock_t)PTHREAD_RWLOCK_WRITER_NONRECURSIVE_INITIALIZER_NP;
    context->module_lock = (pthread_mutex_t)PTHREAD_MUTEX_INITIALIZER;
    context->memory.lock = (pthread_mutex_t)PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;
    context->memory.unpinned = (pthread_cond_t)PTHREAD_COND_INITIALIZER;
    context->lane_lock = (pthread_mutex_t)PTHREAD_MUTEX_INITIALIZER;
    retired_init(&context->retired);
    const splug_status status = start(context, args, error);
    if (status != SPLUG_OK) {
        backend_destroy(&context->head);
        return status;
    }
    context_log(head, SPLUG_LOG_INFO, "GPU %u is %s (%s), with a budget of %" PRIu64 " MiB",
                args->device, context->facts.device_name, context->source.target.architecture,
                context->memory.budget / MEBIBYTE);
    *made = &context->head;
    return SPLUG_OK;
}

static void leave_card(gpu_context *context, void *unused)
{
    (void)unused;
    twiddles_free_all(context);
    retired_release(&context->retired);
    modules_unload(context);
    gpu_stream_destroy(context->stream);
}

void backend_destroy(splug_context *head)
{
    gpu_context *context = (gpu_context *)head;
    if (context->device) {
        clean_up(head, leave_card, NULL);
        gpu_close(context->device);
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
    if (!head)
        return find_device(index, info, error);
    gpu_context *context = (gpu_context *)head;
    splug_info facts = context->facts;
    facts.size = info->size;
    facts.curves = info->curves;
    facts.max_count = info->max_count;
    *info = facts;
    info->lost = atomic_load(&context->lost);
    memory_describe(context, info);
    return SPLUG_OK;
}

static splug_status trim(gpu_call *call, const void *keep)
{
    memory_give_up(call->context, *(const uint64_t *)keep);
    return SPLUG_OK;
}

splug_status backend_trim(splug_context *context, uint64_t keep, splug_error *error)
{
    return run_in_context(context, trim, &keep, error);
}
