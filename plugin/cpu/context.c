/* Contexts and lanes. A context chooses a path of kernels, and owns a pool of threads and a memory
 * budget. */
#include "plugin/cpu/context.h"

#include "plugin/common/derivative.h"
#include "plugin/common/estimate.h"
#include "plugin/common/points.h"
#include "plugin/common/poly.h"
#include "plugin/common/word_ntt.h"
#include "plugin/cpu/memory.h"
#include "support/memory.h"

#include <stdio.h>
#include <stdlib.h>

/* More threads than Linux has processors could only waste memory. */
enum { MAX_THREADS = 8192 };

const char backend_name[] = "cpu";

const backend_extension backend_extensions[] = {
    {SPLUG_PROFILE_NAME, SPLUG_PROFILE_VERSION, &profile_table},
    {SPLUG_ESTIMATE_NAME, SPLUG_ESTIMATE_VERSION, &estimate_table},
    {SPLUG_DERIVATIVE_NAME, SPLUG_DERIVATIVE_VERSION, &derivative_table},
    {SPLUG_POINTS_NAME, SPLUG_POINTS_VERSION, &points_table},
    {SPLUG_POLY_NAME, SPLUG_POLY_VERSION, &poly_table},
    {SPLUG_WORD_NTT_NAME, SPLUG_WORD_NTT_VERSION, &word_ntt_table},
    {SPLUG_CANCEL_NAME, SPLUG_CANCEL_VERSION, &cancel_table},
    {NULL, 0, NULL},
};

static splug_status open_device(uint32_t device, arith_path *path, splug_error *error)
{
    if (device != 0)
        return FAIL(error, SPLUG_NO_DEVICE, "the CPU is device 0, and there is no device %" PRIu32,
                    device);
    const char *refusal = arith_path_choose(path);
    return refusal ? FAIL(error, SPLUG_UNSUPPORTED, "%s", refusal) : SPLUG_OK;
}

splug_status backend_init(const splug_context *head, const splug_init_args *args,
                          splug_context **context, splug_error *error)
{
    arith_path path;
    TRY(open_device(args->device, &path, error));
    cpu_context *made = malloc(sizeof *made);
    thread_pool *pool = made ? pool_create(MIN(args->threads, MAX_THREADS)) : NULL;
    if (!pool) {
        free(made);
        return FAIL_HOST_MEMORY(error);
    }
    *made = (cpu_context){.head = *head,
                          .path = path,
                          .kernels = kernels_of_path(path),
                          .pool = pool,
                          .budget = args->budget ? args->budget : usable_memory()};
    pthread_mutex_init(&made->lock, NULL);
    context_log(&made->head, SPLUG_LOG_DEBUG, "cpu: %u threads on the %s path", pool_threads(pool),
                arith_path_name(path));
    *context = &made->head;
    return SPLUG_OK;
}

void backend_destroy(splug_context *head)
{
    cpu_context *context = (cpu_context *)head;
    memory_trim(context, 0);
    pool_destroy(context->pool);
    pthread_mutex_destroy(&context->lock);
    free(context);
}

splug_status backend_describe(splug_context *head, uint32_t device, splug_info *info,
                              splug_error *error)
{
    cpu_context *context = (cpu_context *)head;
    arith_path path;
    if (context) {
        path = context->path;
        pthread_mutex_lock(&context->lock);
        info->budget = context->budget;
        info->memory_in_use = context->in_use;
        info->memory_peak = context->peak;
        pthread_mutex_unlock(&context->lock);
    } else {
        TRY(open_device(device, &path, error));
    }
    const unsigned threads = context ? pool_threads(context->pool) : usable_processors();
    snprintf(info->device_name, sizeof info->device_name, "CPU, %u thread%s, %s", threads,
             threads == 1 ? "" : "s", arith_path_name(path));
    info->device_kind = SPLUG_DEVICE_CPU;
    info->device_count = 1;
    info->memory_total = usable_memory();
    info->lanes = 1;
    return SPLUG_OK;
}

splug_status backend_trim(splug_context *context, uint64_t keep, splug_error *error)
{
    (void)error;
    memory_trim((cpu_context *)context, keep);
    return SPLUG_OK;
}

splug_status backend_lane_create(splug_context *context, splug_lane **lane, splug_error *error)
{
    (void)context;
    cpu_lane *made = calloc(1, sizeof *made);
    *lane = (splug_lane *)made;
    return made ? SPLUG_OK : FAIL_HOST_MEMORY(error);
}

/* The context's idle workspaces hold what the lane's calls derived from their scalars. */
void backend_lane_destroy(splug_lane *lane)
{
    memory_trim(context_of(lane), 0);
    free(lane);
}

splug_status backend_wait(splug_lane *lane, splug_error *error)
{
    (void)lane, (void)error;
    return SPLUG_OK;
}
