/* Loads and frees sets of bases, and moves them between the card and the host as memory
 * requires. When room is needed, a set first loses every other level of its table, and at last
 * leaves the card. */
#include "plugin/gpu/msm/bases.h"

#include "plugin/gpu/lane.h"

#include "kernels/upload.h"

static gpu_bases *owner_of(cached *item)
{
    return (gpu_bases *)((char *)item - offsetof(gpu_bases, cache));
}

splug_status mark_finite(const launcher *stages, const splug_bases *bases, gpu_address points,
                         uint64_t count, gpu_address finite)
{
    const mark_finite_args args = {
        points, finite, (uint32_t)SPLUG_POINT_BYTES(bases->curve, bases->group), (uint32_t)count};
    return launch(stages, "mark_finite", grid_over(divide_up(count, 32), UPLOAD_THREADS), &args);
}

static uint64_t table_part(const gpu_bases *bases, uint64_t bytes)
{
    return bytes ? bytes - memory_charge(resident_bytes(&bases->head)) : 0;
}

void bases_recount(gpu_context *context, gpu_bases *bases)
{
    uint64_t bytes = 0;
    for (uint32_t k = 0; k < bases->level_count; k++)
        bytes += memory_charge(bases->levels[k].bytes);
    if (bases->level_count <= 1)
        bases->table = (table_shape){0};
    pthread_mutex_lock(&context->memory.lock);
    context->memory.tables += table_part(bases, bytes) - table_part(bases, bases->cache.bytes);
    bases->cache.bytes = bytes;
    bases->cache.next_loss = bases->level_count > 1    ? LOSS_DEPTH
                             : bases->level_count == 1 ? LOSS_RESIDENCE
                                                       : LOSS_NONE;
    pthread_mutex_unlock(&context->memory.lock);
}

/* Frees every other level of the table. Those that remain are a table of twice the stride. */
static void thin(gpu_context *context, gpu_bases *bases)
{
    for (uint32_t k = 1; k < bases->level_count; k += 2)
        device_free(context, &bases->levels[k]);
    for (uint32_t k = 2; k < bases->level_count; k += 2) {
        bases->levels[k / 2] = bases->levels[k];
        bases->levels[k] = (device_block){0};
    }
    bases->level_count = (bases->level_count + 1) / 2;
    bases->table.stride_log2++;
}

static bool evict(gpu_context *context, gpu_bases *bases)
{
    if (!bases->host) {
        const uint64_t bytes = bases_bytes(&bases->head);
        char *copy = malloc(bytes);
        if (!copy ||
            gpu_download(context->stream, copy, bases->levels[0].address, bytes, NULL) !=
                SPLUG_OK ||
            gpu_stream_synchronize(context->stream, NULL) != SPLUG_OK) {
            wait_for_stream(context->stream);
            free(copy);
            return false;
        }
        bases->host = bases->copy = copy;
    }
    device_free(context, &bases->levels[0]);
    bases->level_count = 0;
    return true;
}

static bool shrink(gpu_context *context, cached *item)
{
    gpu_bases *bases = owner_of(item);
    if (context->memory.giving_up)
        bases->table_points = 0;
    if (bases->level_count > 1)
        thin(context, bases);
    else if (!evict(context, bases))
        return false;
    bases_recount(context, bases);
    context_log(&context->head, SPLUG_LOG_DEBUG,
                "to make room, %" PRIu64 " bases now keep %u levels on the card", bases->head.count,
                bases->level_count);
    return true;
}

splug_status bases_send(gpu_call *call, channel *staging, const splug_bases *bases,
                        const void *points, gpu_address to)
{
    launcher stages;
    TRY(launcher_for(call, (unit_id){UNIT_STAGES, bases->curve, 0}, staging->stream, &stages));
    TRY(channel_upload(call, staging, to, points, bases_bytes(bases)));
    TRY(mark_finite(&stages, bases, to, bases->count, to + bases_bytes(bases)));
    return gpu_stream_synchronize(staging->stream, call->error);
}

/* Bases that find no room stay on the host. */
static splug_status upload_or_keep(gpu_call *call, channel *staging, gpu_bases *bases,
                                   const void *points)
{
    if (bases->head.count == 0)
        return SPLUG_OK;
    const splug_status status =
        device_allocate(call, resident_bytes(&bases->head), false, &bases->levels[0]);
    call->short_of_memory = false;
    if (status == SPLUG_OK) {
        bases->level_count = 1;
        bases_recount(call->context, bases);
        return bases_send(call, staging, &bases->head, points, bases->levels[0].address);
    }
    if (status != SPLUG_OUT_OF_MEMORY)
        return status;
    if (!bases->host) {
        bases->host = bases->copy = malloc(bases_bytes(&bases->head));
        if (!bases->copy)
            return FAIL_HOST_MEMORY(call->error);
        copy_in_parallel(call->context, bases->copy, points, bases_bytes(&bases->head));
    }
    return SPLUG_OK;
}

/* Asks for all that the sums will need at once, so that it compiles side by side. */
static splug_status load_units(gpu_call *call, const splug_bases_args *args)
{
    bool has_group[SPLUG_G2 + 1] = {false};
    for (uint64_t i = 0; i < args->set_count; i++)
        has_group[args->sets[i].group] |= args->sets[i].count > 0;
    unit_id ids[MAX_UNITS_AT_ONCE];
    size_t count = 0;
    for (uint32_t group = SPLUG_G2; group >= SPLUG_G1; group--) {
        if (has_group[group])
            ids[count++] = (unit_id){UNIT_MSM, args->curve, group};
        if (has_group[group] && args->flags & SPLUG_LOAD_OFTEN)
            ids[count++] = (unit_id){UNIT_TABLES, args->curve, group};
    }
    ids[count++] = (unit_id){UNIT_STAGES, args->curve, 0};
    return modules_load(call, ids, count);
}

typedef struct bases_load_request {
    const splug_bases_args *args;
    splug_bases *const *sets;
} bases_load_request;

static splug_status load(gpu_call *call, const void *data)
{
    const bases_load_request *request = data;
    const splug_bases_args *args = request->args;
    TRY(load_units(call, args));
    channel staging = {0};
    splug_status status = channel_open(call, &staging);
    for (uint64_t i = 0; i < args->set_count && status == SPLUG_OK; i++)
        status =
            upload_or_keep(call, &staging, (gpu_bases *)request->sets[i], args->sets[i].points);
    if (status == SPLUG_OK && args->flags & SPLUG_LOAD_OFTEN)
        status = tables_build(call, args, request->sets, staging.stream);
    channel_close(&staging);
    return status;
}

/* It starts pinned. */
static splug_bases *create(splug_context *context, const splug_bases_args *args, uint64_t index)
{
    const splug_base_set *set = &args->sets[index];
    gpu_bases *bases = calloc(1, sizeof *bases);
    if (!bases)
        return NULL;
    bases->head = (splug_bases){context, args->curve, set->group, set->count};
    bases->cache = (cached){.pins = 1, .next_loss = LOSS_NONE, .shrink = shrink};
    bases->host = args->flags & SPLUG_LOAD_BORROW ? set->points : NULL;
    bases->table_points = args->flags & SPLUG_LOAD_OFTEN ? points_of_job(args, index) : 0;
    cached_add((gpu_context *)context, &bases->cache);
    return &bases->head;
}

splug_status backend_bases_load(splug_context *context, const splug_bases_args *args,
                                splug_bases **sets, splug_error *error)
{
    uint64_t made = 0;
    while (made < args->set_count && (sets[made] = create(context, args, made)))
        made++;
    const splug_status status =
        made < args->set_count
            ? FAIL_HOST_MEMORY(error)
            : run_in_context(context, load, &(bases_load_request){args, sets}, error);
    for (uint64_t i = 0; i < made; i++)
        if (status == SPLUG_OK)
            cached_unpin((gpu_context *)context, &((gpu_bases *)sets[i])->cache);
        else
            backend_bases_free(sets[i]);
    return status;
}

static void release(gpu_context *context, void *handle)
{
    gpu_bases *bases = handle;
    cached_remove(context, &bases->cache);
    bases->level_count = 0;
    bases_recount(context, bases);
    for (uint32_t k = 0; k < TABLE_MAX_LEVELS; k++)
        device_free(context, &bases->levels[k]);
    free(bases->copy);
}

void backend_bases_free(splug_bases *bases)
{
    clean_up(bases->context, release, bases);
    free(bases);
}
