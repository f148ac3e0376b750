/* Keeps the card's memory within the budget.
 *
 * Vectors and matrices stay until they are freed. Tables, workspace, twiddles and bases can be made
 * or uploaded again, so they are on a list of cached things. An allocation that finds no room
 * shrinks those that no call has pinned: the cheapest loss first, then the least recently used. */
#include "plugin/gpu/memory.h"

#include "plugin/gpu/lane.h"
#include "support/memory.h"

/* The driver maps large blocks in whole pages, and packs small ones into shared pages. */
#define PAGE_BYTES (2 * MEBIBYTE)
#define LARGEST_PACKED MEBIBYTE
enum { PACKED_ALIGNMENT = 512 };

uint64_t memory_charge(uint64_t bytes)
{
    return round_up(bytes, bytes > LARGEST_PACKED ? PAGE_BYTES : PACKED_ALIGNMENT);
}

uint64_t memory_largest_block(uint64_t room)
{
    if (room >= PAGE_BYTES)
        return room - room % PAGE_BYTES;
    return smaller(room - room % PACKED_ALIGNMENT, LARGEST_PACKED);
}

static device_memory *lock(gpu_context *context)
{
    pthread_mutex_lock(&context->memory.lock);
    return &context->memory;
}

static void unlock(device_memory *memory)
{
    pthread_mutex_unlock(&memory->lock);
}

bool memory_shrink_one(gpu_context *context, loss worst)
{
    device_memory *memory = lock(context);
    cached *victim = NULL;
    for (cached *item = memory->items; item; item = item->next)
        if (item->pins == 0 && item->next_loss <= worst &&
            (!victim || item->next_loss < victim->next_loss ||
             (item->next_loss == victim->next_loss && item->last_used < victim->last_used)))
            victim = item;
    const bool shrunk = victim && victim->shrink(context, victim);
    unlock(memory);
    return shrunk;
}

void memory_trim(gpu_context *context, uint64_t keep, loss worst)
{
    device_memory *memory = lock(context);
    while (memory->in_use > keep && memory_shrink_one(context, worst))
        ;
    unlock(memory);
}

void memory_give_up(gpu_context *context, uint64_t keep)
{
    device_memory *memory = lock(context);
    memory->giving_up = true;
    memory_trim(context, keep, LOSS_RESIDENCE);
    memory->giving_up = false;
    unlock(memory);
    if (memory->in_use + context->retired.device_bytes > keep)
        retired_release(&context->retired);
}

/* What would be in use if every cached thing without a pin were given up. */
static uint64_t bytes_that_stay(const device_memory *memory)
{
    uint64_t bytes = memory->in_use;
    for (const cached *item = memory->items; item; item = item->next)
        if (item->pins == 0)
            bytes -= item->bytes;
    return bytes;
}

/* Retired blocks are not in use, but they are on the card, where the budget bounds them too. */
static void release_for(gpu_context *context, uint64_t bytes)
{
    const uint64_t needed = context->memory.in_use + memory_charge(bytes);
    const uint64_t budget = context->memory.budget;
    if (needed <= budget && needed + context->retired.device_bytes > budget)
        retired_release(&context->retired);
}

static splug_status take(gpu_context *context, uint64_t bytes, device_block *block,
                         splug_error *error)
{
    device_memory *memory = &context->memory;
    release_for(context, bytes);
    const bool any_retired = context->retired.device_bytes > 0;
    gpu_address address;
    splug_status status = gpu_allocate(bytes, &address, error);
    if (status == SPLUG_OUT_OF_MEMORY && any_retired) {
        retired_release(&context->retired);
        status = gpu_allocate(bytes, &address, error);
    }
    TRY(status);
    *block = (device_block){address, bytes, NULL};
    memory->peak = larger(memory->peak, memory->in_use + memory_charge(bytes));
    memory->in_use += memory_charge(bytes);
    return SPLUG_OK;
}

static splug_status allocate(gpu_call *call, uint64_t bytes, bool secret, device_block *block)
{
    device_memory *memory = &call->context->memory;
    const uint64_t charge = memory_charge(bytes), needed = bytes_that_stay(memory) + charge;
    if (needed <= memory->budget)
        memory_trim(call->context, memory->budget - charge, LOSS_RESIDENCE);
    if (memory->in_use + charge > memory->budget)
        return FAIL(call->error, SPLUG_OUT_OF_MEMORY,
                    "this step needs a GPU memory budget of at least %" PRIu64
                    " MiB, and has %" PRIu64 " MiB",
                    divide_up(needed, MEBIBYTE), memory->budget / MEBIBYTE);

    /* Another process may have taken what the budget promised. */
    splug_status status;
    do
        status = take(call->context, bytes, block, call->error);
    while (status == SPLUG_OUT_OF_MEMORY && memory_shrink_one(call->context, LOSS_RESIDENCE));
    if (status == SPLUG_OUT_OF_MEMORY)
        return FAIL(call->error, SPLUG_OUT_OF_MEMORY,
                    "the GPU has no room for %" PRIu64 " MiB beside the plugin's %" PRIu64 " MiB",
                    divide_up(charge, MEBIBYTE), memory->in_use / MEBIBYTE);
    if (status == SPLUG_OK && secret)
        block->secret_of = call->lane->queue.stream;
    return status;
}

splug_status device_allocate(gpu_call *call, uint64_t bytes, bool secret, device_block *block)
{
    *block = (device_block){0};
    if (bytes == 0)
        return SPLUG_OK;
    /* Where there must be a wait for the card, it is better had without the lock. */
    release_for(call->context, bytes);
    device_memory *memory = lock(call->context);
    const splug_status status = allocate(call, bytes, secret, block);
    unlock(memory);
    call->short_of_memory = status == SPLUG_OUT_OF_MEMORY && memory_charge(bytes) <= memory->budget;
    return status;
}

bool device_allocate_spare(gpu_context *context, uint64_t bytes, device_block *block)
{
    release_for(context, bytes);
    device_memory *memory = lock(context);
    const bool taken = memory->in_use + memory_charge(bytes) <= memory->budget &&
                       take(context, bytes, block, NULL) == SPLUG_OK;
    unlock(memory);
    return taken;
}

void device_free(gpu_context *context, device_block *block)
{
    if (!block->address)
        return;
    for (int tries = 0; block->secret_of && tries < CLEAN_UP_TRIES; tries++)
        if (gpu_fill(block->secret_of, block->address, 0, block->bytes, NULL) == SPLUG_OK &&
            gpu_stream_synchronize(block->secret_of, NULL) == SPLUG_OK)
            break;
    device_memory *memory = lock(context);
    retire_device_memory(&context->retired, block->address, memory_charge(block->bytes));
    memory->in_use -= memory_charge(block->bytes);
    unlock(memory);
    *block = (device_block){0};
}

uint64_t memory_unused(gpu_context *context)
{
    return context->memory.budget - context->memory.in_use;
}

/* An integrated card's driver leaves out the page cache, which the system gives up on demand, and
 * which grows by the size of every key that is read. */
splug_status memory_on_card(gpu_context *context, uint64_t *unused, uint64_t *total,
                            splug_error *error)
{
    TRY(gpu_memory_info(unused, total, error));
    if (context->card.integrated)
        *unused = smaller(smaller(larger(*unused, available_memory()), usable_memory()), *total);
    return SPLUG_OK;
}

uint64_t memory_free_on_card(gpu_context *context)
{
    uint64_t unused, total;
    if (memory_on_card(context, &unused, &total, NULL) != SPLUG_OK)
        return 0;
    return unused + context->retired.device_bytes;
}

void memory_describe(gpu_context *context, splug_info *info)
{
    const device_memory *memory = &context->memory;
    info->budget = memory->budget;
    info->memory_in_use = memory->in_use;
    info->memory_peak = memory->peak;
    info->memory_tables = smaller(memory->tables, info->memory_in_use);
}

void cached_add(gpu_context *context, cached *item)
{
    device_memory *memory = lock(context);
    item->last_used = ++memory->clock;
    item->next = memory->items;
    memory->items = item;
    unlock(memory);
}

void cached_remove(gpu_context *context, cached *item)
{
    device_memory *memory = lock(context);
    for (cached **link = &memory->items; *link; link = &(*link)->next)
        if (*link == item) {
            *link = item->next;
            break;
        }
    unlock(memory);
}

void cached_pin(gpu_context *context, cached *item)
{
    device_memory *memory = lock(context);
    item->pins++;
    item->last_used = ++memory->clock;
    unlock(memory);
}

void cached_unpin(gpu_context *context, cached *item)
{
    device_memory *memory = lock(context);
    item->pins--;
    pthread_cond_broadcast(&memory->unpinned);
    unlock(memory);
}

void cached_hold(gpu_call *call, cached *item)
{
    for (size_t i = 0; i < call->held_count; i++)
        if (call->held[i] == item)
            return;
    cached_pin(call->context, item);
    call->held[call->held_count++] = item;
}

static bool drop_scratch(gpu_context *context, cached *item)
{
    device_free(context, &((scratch *)item)->block);
    item->bytes = 0;
    item->next_loss = LOSS_NONE;
    return true;
}

void scratch_init(gpu_context *context, scratch *space)
{
    *space = (scratch){.head = {.next_loss = LOSS_NONE, .shrink = drop_scratch}};
    cached_add(context, &space->head);
}

void scratch_destroy(gpu_context *context, scratch *space)
{
    cached_remove(context, &space->head);
    drop_scratch(context, &space->head);
}

splug_status scratch_claim(gpu_call *call, scratch *space, uint64_t bytes)
{
    cached_hold(call, &space->head);
    if (space->block.bytes >= bytes)
        return SPLUG_OK;
    drop_scratch(call->context, &space->head);
    TRY(device_allocate(call, bytes, !space->shared, &space->block));
    space->head.bytes = memory_charge(bytes);
    space->head.next_loss = LOSS_SCRATCH;
    return SPLUG_OK;
}

uint64_t scratch_room(gpu_context *context, scratch *space, uint64_t wanted, loss worst)
{
    device_memory *memory = lock(context);
    const uint64_t own = space->head.bytes, charge = smaller(memory_charge(wanted), memory->budget);
    space->head.pins++;
    memory_trim(context, memory->budget - charge + own, worst);
    space->head.pins--;
    const uint64_t room = memory_largest_block(memory->budget - memory->in_use + own);
    unlock(memory);
    return room;
}
