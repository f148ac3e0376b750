/* The exported table, with the entries for contexts and lanes. */
#include "plugin/common/checks.h"
#include "plugin/common/entries.h"

#include <string.h>
#include <unistd.h>

static splug_status init(const splug_init_args *given, splug_context **context, splug_error *error)
{
    ENSURE_ERROR(error);
    TRY(check_pointer(context, "context", SPLUG_NO_INDEX, error));
    *context = NULL;
    splug_init_args args = {.size = sizeof args};
    if (given)
        TRY(widen(&args, sizeof args, given, "args", error));
    const splug_context head = {.process = getpid(), .log = args.log, .log_user = args.log_user};
    splug_context *made;
    TRY(backend_init(&head, &args, &made, error));
    *context = made;
    return SPLUG_OK;
}

static void destroy(splug_context *context)
{
    if (context && context_is_ours(context))
        backend_destroy(context);
}

static splug_status describe(splug_context *context, uint32_t device, splug_info *info,
                             splug_error *error)
{
    ENSURE_ERROR(error);
    if (context)
        TRY(check_context(context, error));
    TRY(check_size(info, "info", error));
    splug_info full = {.size = sizeof full, .curves = ALL_CURVES, .max_count = BACKEND_MAX_COUNT};
    TRY(backend_describe(context, device, &full, error));
    fill_result(info, &full, sizeof full);
    return SPLUG_OK;
}

static splug_status trim(splug_context *context, uint64_t keep, splug_error *error)
{
    ENSURE_ERROR(error);
    TRY(check_context(context, error));
    return backend_trim(context, keep, error);
}

static splug_status lane_create(splug_context *context, splug_lane **lane, splug_error *error)
{
    ENSURE_ERROR(error);
    TRY(check_pointer(lane, "lane", SPLUG_NO_INDEX, error));
    *lane = NULL;
    TRY(check_context(context, error));
    splug_lane *made;
    TRY(backend_lane_create(context, &made, error));
    /* A backend that lists its lanes for other threads has set the context already. */
    if (made->context != context)
        made->context = context;
    made->stages = (stage_times){0};
    *lane = made;
    return SPLUG_OK;
}

static void lane_destroy(splug_lane *lane)
{
    if (lane && context_is_ours(lane->context))
        backend_lane_destroy(lane);
}

static splug_status wait_for_lane(splug_lane *lane, splug_error *error)
{
    ENSURE_ERROR(error);
    TRY(check_lane(lane, error));
    return backend_wait(lane, error);
}

static const void *extension(const char *name, uint32_t version)
{
    for (const backend_extension *known = backend_extensions; name && known->name; known++)
        if (strcmp(known->name, name) == 0 && known->version == version)
            return known->table;
    return NULL;
}

static const splug_table table = {
    .size = sizeof table,
    .name = backend_name,
    .version = SNARKPLUG_VERSION,
    .init = init,
    .destroy = destroy,
    .describe = describe,
    .trim = trim,
    .lane_create = lane_create,
    .lane_destroy = lane_destroy,
    .wait = wait_for_lane,
    .vector_create = entry_vector_create,
    .vector_free = entry_vector_free,
    .write = entry_write,
    .read = entry_read,
    .bases_load = entry_bases_load,
    .bases_free = entry_bases_free,
    .matrix_load = entry_matrix_load,
    .matrix_free = entry_matrix_free,
    .gather = entry_gather,
    .quotient = entry_quotient,
    .msm = entry_msm,
    .group_fft = entry_group_fft,
    .probe = entry_probe,
    .extension = extension,
};

__attribute__((visibility("default"))) const splug_table *splug_get_table(uint32_t major)
{
    return major == SPLUG_MAJOR ? &table : NULL;
}
