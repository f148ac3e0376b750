/* Building the tables of multiples for bases that are used often. */
#include "plugin/gpu/msm/bases.h"

#include "kernels/tables.h"

#include <string.h>

enum { POINTS_PER_INVERSION = 16 }; /* More would mean longer launches and more scratch. */

uint64_t points_of_job(const splug_bases_args *args, uint64_t index)
{
    const splug_base_set *set = &args->sets[index];
    uint64_t count = 0;
    for (uint64_t i = 0; i < args->set_count; i++)
        if (args->sets[i].job == set->job && args->sets[i].group == set->group)
            count += args->sets[i].count;
    return count;
}

table_shape table_for_set(const card_facts *card, const splug_bases_args *args, uint64_t index,
                          uint32_t stride_log2)
{
    return plan_table(card, args->curve, points_of_job(args, index), stride_log2);
}

uint64_t tables_bytes(const card_facts *card, const splug_bases_args *args, uint32_t stride_log2)
{
    uint64_t bytes = 0;
    for (uint64_t i = 0; i < args->set_count; i++) {
        const splug_base_set *set = &args->sets[i];
        const uint32_t levels =
            table_levels(args->curve, table_for_set(card, args, i, stride_log2));
        bytes +=
            (levels - 1) * memory_charge(set->count * SPLUG_POINT_BYTES(args->curve, set->group));
    }
    return bytes;
}

/* Chooses the stride and makes room for it. A key may take what is unused, or up to half of all the
 * room that tables could have, from the keys before it. False for no tables. */
static bool make_room(gpu_context *context, const splug_bases_args *args, uint32_t *stride_log2)
{
    uint64_t largest = 0;
    for (uint64_t i = 0; i < args->set_count; i++)
        largest = larger(largest, args->sets[i].count);
    splug_info now;
    pthread_mutex_lock(&context->memory.lock);
    memory_describe(context, &now);
    pthread_mutex_unlock(&context->memory.lock);
    const uint64_t reserve = tables_reserve(now.budget, largest);
    const uint64_t fixed = now.memory_in_use - now.memory_tables + reserve;
    if (fixed >= now.budget)
        return false;
    const uint64_t for_tables = now.budget - fixed;
    const uint64_t room = for_tables - smaller(now.memory_tables, for_tables / 2);
    for (*stride_log2 = 0; *stride_log2 <= WIDEST_STRIDE_LOG2; ++*stride_log2) {
        const uint64_t bytes = tables_bytes(&context->card, args, *stride_log2);
        if (bytes <= room) {
            memory_trim(context, now.budget - reserve - bytes, LOSS_DEPTH);
            return true;
        }
    }
    return false;
}

/* Launches cover `part` points each, which bounds their scratch and their length. */
static splug_status fill_levels(const launcher *unit, const table_job *job, uint32_t wave,
                                uint64_t part, gpu_address scratch_address)
{
    const splug_bases *head = &job->bases->head;
    const uint64_t point_bytes = SPLUG_POINT_BYTES(head->curve, head->group);
    for (uint32_t k = 1; k < job->level_count; k++)
        for (uint64_t done = 0; done < head->count; done += part) {
            const table_args args = {job->levels[k - 1].address + done * point_bytes,
                                     job->levels[k].address + done * point_bytes, scratch_address,
                                     (uint32_t)smaller(part, head->count - done),
                                     job->table.window_bits << job->table.stride_log2};
            const uint64_t threads = smaller(wave, divide_up(args.count, 2));
            TRY(launch(unit, "next_level", grid_over(threads, TABLE_THREADS), &args));
            if (!job->progress)
                continue;
            TRY(gpu_stream_synchronize(unit->stream, unit->call->error));
            if (job->progress(job->progress_user, 0, job->progress_total))
                return FAIL_CANCELLED(unit->call->error);
        }
    return gpu_stream_synchronize(unit->stream, unit->call->error);
}

/* Where the card has less room than the budget promised, the bases stay bare. */
splug_status table_compute(gpu_call *call, table_job *job)
{
    gpu_context *context = call->context;
    const splug_bases *head = &job->bases->head;
    launcher unit;
    TRY(launcher_for(call, (unit_id){UNIT_TABLES, head->curve, head->group}, job->stream, &unit));
    uint32_t blocks;
    TRY(resident_blocks(&unit, "next_level", grid_over(1, TABLE_THREADS), &blocks));
    const uint32_t wave = blocks * TABLE_THREADS;
    const uint64_t part = smaller(head->count, (uint64_t)wave * POINTS_PER_INVERSION);

    job->level_count = table_levels(head->curve, job->table);
    job->levels[0] = job->bases->levels[0];
    device_block denominators = {0};
    bool room = device_allocate_spare(context, part * SPLUG_POINT_BYTES(head->curve, head->group),
                                      &denominators);
    for (uint32_t k = 1; k < job->level_count && room; k++)
        room = device_allocate_spare(context, bases_bytes(head), &job->levels[k]);
    const splug_status status =
        room ? fill_levels(&unit, job, wave, part, denominators.address) : SPLUG_OK;
    device_free(context, &denominators);
    while (!(room && status == SPLUG_OK) && job->level_count > 1)
        device_free(context, &job->levels[--job->level_count]);
    return status;
}

splug_status tables_build(gpu_call *call, const splug_bases_args *args, splug_bases *const *sets,
                          gpu_stream stream)
{
    gpu_context *context = call->context;
    uint32_t stride_log2;
    if (!make_room(context, args, &stride_log2))
        return SPLUG_OK;
    for (uint64_t i = 0; i < args->set_count; i++) {
        gpu_bases *bases = (gpu_bases *)sets[i];
        const table_shape table = table_for_set(&context->card, args, i, stride_log2);
        if (bases->level_count == 0 || table.window_bits == 0)
            continue;
        table_job job = {.bases = bases, .table = table, .stream = stream};
        TRY(table_compute(call, &job));
        memcpy(bases->levels, job.levels, sizeof job.levels);
        bases->table = table;
        bases->level_count = job.level_count;
        bases_recount(context, bases);
        context_log(&context->head, SPLUG_LOG_DEBUG,
                    "%" PRIu64 " bases of G%u have %u levels for windows of %u bits",
                    bases->head.count, bases->head.group, bases->level_count, table.window_bits);
    }
    return SPLUG_OK;
}
