/* Gives the bases of an `msm` call what they lost for lack of memory, once there is room again:
 * their place on the card, and their tables.
 *
 * One call of a context does so at a time, before its own sums, and takes only unused memory. Other
 * calls go on using the same bases meanwhile. They wait only when a set's levels are exchanged, and
 * then for the sums that are running on that set. */
#include "plugin/gpu/lane.h"
#include "plugin/gpu/msm/bases.h"

/* A call's sets that could gain, linked by `next_restored`. Each is pinned once. */
typedef struct restoration {
    gpu_call *call;
    const splug_msm_args *args;
    uint64_t scalar_count;
    gpu_bases *sets;
} restoration;

static uint32_t stride_of(const gpu_bases *bases)
{
    return bases->level_count > 1 ? bases->table.stride_log2 : UINT32_MAX;
}

static bool has_lost_something(const gpu_bases *bases)
{
    return bases->level_count == 0 || (bases->table_points > 0 && stride_of(bases) > 0);
}

/* Runs `act` on the bases of each term that has any. In: the memory's lock is held. */
static void for_used_bases(restoration *r, void (*act)(restoration *, gpu_bases *))
{
    for (const splug_msm_job *job = r->args->jobs; job < r->args->jobs + r->args->job_count; job++)
        for (uint64_t i = 0; i < job->term_count; i++)
            if (job->terms[i].count > 0)
                act(r, (gpu_bases *)job->terms[i].bases);
}

/* A call that pins nothing waits here, so that the pins on a set that is changing run out. */
static void wait_for_exchange(restoration *r, gpu_bases *bases)
{
    device_memory *memory = &r->call->context->memory;
    while (bases->exchanging)
        pthread_cond_wait(&memory->unpinned, &memory->lock);
}

static void enlist(restoration *r, gpu_bases *bases)
{
    for (const gpu_bases *listed = r->sets; listed; listed = listed->next_restored)
        if (listed == bases)
            return;
    if (bases->level_count > 0 && bases->table_points == 0)
        return;
    bases->cache.pins++;
    bases->next_restored = r->sets;
    r->sets = bases;
}

/* Gives the set `level_count` levels. Those from `first` on are taken from `levels`. */
static void exchange_levels(gpu_context *context, gpu_bases *bases, table_shape table,
                            const device_block *levels, uint32_t first, uint32_t level_count)
{
    device_memory *memory = &context->memory;
    pthread_mutex_lock(&memory->lock);
    bases->exchanging = true;
    while (bases->cache.pins > 1)
        pthread_cond_wait(&memory->unpinned, &memory->lock);
    for (uint32_t k = first; k < bases->level_count; k++)
        device_free(context, &bases->levels[k]);
    for (uint32_t k = first; k < level_count; k++)
        bases->levels[k] = levels[k];
    bases->table = table;
    bases->level_count = level_count;
    bases_recount(context, bases);
    bases->exchanging = false;
    pthread_cond_broadcast(&memory->unpinned);
    pthread_mutex_unlock(&memory->lock);
}

static splug_status bring_back(gpu_call *call, gpu_bases *bases)
{
    gpu_context *context = call->context;
    const uint64_t bytes = resident_bytes(&bases->head);
    device_block block;
    if (memory_unused(context) < bytes + workspace_limit(context->memory.budget) ||
        !device_allocate_spare(context, bytes, &block))
        return SPLUG_OK;
    const splug_status status =
        bases_send(call, &call->lane->queue, &bases->head, bases->host, block.address);
    if (status == SPLUG_OK)
        exchange_levels(context, bases, (table_shape){0}, &block, 0, 1);
    else
        device_free(context, &block);
    return status;
}

/* The table that the set is to get if the call's tables are to have that stride, or none where it
 * keeps what it has. The sets of a job must agree in their width. */
static table_shape new_table(const card_facts *card, const gpu_bases *bases, uint32_t stride_log2)
{
    if (bases->level_count == 0 || bases->table_points == 0)
        return (table_shape){0};
    const table_shape table = plan_table(card, bases->head.curve, bases->table_points, stride_log2);
    const bool has_it =
        bases->table.window_bits == table.window_bits && stride_of(bases) <= stride_log2;
    return has_it ? (table_shape){0} : table;
}

/* The narrowest stride at which some table gets deeper, and all fit beside the reserve that a load
 * leaves. False where there is none. */
static bool choose_stride(const restoration *r, uint32_t *stride_log2)
{
    gpu_context *context = r->call->context;
    const uint64_t budget = context->memory.budget;
    for (*stride_log2 = 0; *stride_log2 <= WIDEST_STRIDE_LOG2; ++*stride_log2) {
        uint64_t added = 0, dropped = 0, largest = 0;
        bool deeper = false;
        for (const gpu_bases *bases = r->sets; bases; bases = bases->next_restored) {
            const table_shape table = new_table(&context->card, bases, *stride_log2);
            largest = larger(largest, bases->head.count);
            if (table.window_bits == 0)
                continue;
            const uint64_t level_bytes = memory_charge(bases_bytes(&bases->head));
            added += (table_levels(bases->head.curve, table) - 1) * level_bytes;
            dropped += (bases->level_count - 1) * level_bytes;
            deeper |= *stride_log2 < stride_of(bases);
        }
        const uint64_t workspace = r->call->lane->working.head.bytes;
        const uint64_t reserve =
            tables_reserve(budget, largest) - smaller(workspace, workspace_limit(budget));
        /* Another process may have taken what the budget promises. */
        if (deeper && added + reserve <= memory_unused(context) + dropped &&
            added + reserve <= memory_free_on_card(context) + dropped)
            return true;
    }
    return false;
}

/* The old table goes first, so that the two never need room together. */
static splug_status rebuild_table(const restoration *r, gpu_bases *bases, table_shape table)
{
    gpu_call *call = r->call;
    exchange_levels(call->context, bases, (table_shape){0}, NULL, 1, 1);
    table_job job = {.bases = bases,
                     .table = table,
                     .stream = call->lane->queue.stream,
                     .progress = r->args->progress,
                     .progress_user = r->args->progress_user,
                     .progress_total = r->scalar_count};
    TRY(table_compute(call, &job));
    exchange_levels(call->context, bases, table, job.levels, 1, job.level_count);
    context_log(&call->context->head, SPLUG_LOG_DEBUG, "%" PRIu64 " bases have %u levels again",
                bases->head.count, job.level_count);
    return SPLUG_OK;
}

/* Where memory comes and goes, tables that were restored are soon thinned again. So each
 * restoration doubles the number of calls for which the next one is put off. */
static splug_status restore(const restoration *r)
{
    enum { LONGEST_DELAY = 255 };
    bool delayed = false;
    for (gpu_bases *bases = r->sets; bases; bases = bases->next_restored) {
        if (bases->level_count == 0)
            TRY(bring_back(r->call, bases));
        if (has_lost_something(bases) && bases->calls_to_wait > 0) {
            bases->calls_to_wait--;
            delayed = true;
        }
    }
    uint32_t stride_log2;
    if (delayed || !choose_stride(r, &stride_log2))
        return SPLUG_OK;
    for (gpu_bases *bases = r->sets; bases; bases = bases->next_restored) {
        const table_shape table = new_table(&r->call->context->card, bases, stride_log2);
        if (table.window_bits == 0)
            continue;
        bases->calls_to_wait = bases->delay =
            (uint32_t)smaller(2 * bases->delay + 1, LONGEST_DELAY);
        TRY(rebuild_table(r, bases, table));
    }
    return SPLUG_OK;
}

splug_status bases_restore(gpu_call *call, const splug_msm_args *args, uint64_t scalar_count)
{
    device_memory *memory = &call->context->memory;
    restoration r = {call, args, scalar_count, NULL};
    cached_hold(call, &call->lane->working.head);
    pthread_mutex_lock(&memory->lock);
    for_used_bases(&r, wait_for_exchange);
    if (!memory->restoring)
        for_used_bases(&r, enlist);
    memory->restoring |= r.sets != NULL;
    pthread_mutex_unlock(&memory->lock);
    if (!r.sets)
        return SPLUG_OK;

    const splug_status status = restore(&r);
    pthread_mutex_lock(&memory->lock);
    for (gpu_bases *bases = r.sets; bases; bases = bases->next_restored)
        cached_unpin(call->context, &bases->cache);
    memory->restoring = false;
    pthread_mutex_unlock(&memory->lock);
    return status;
}
