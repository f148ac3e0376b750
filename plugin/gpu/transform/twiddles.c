/* A context's twiddle tables: a list under the memory's lock, each made when it is first needed. */
#include "plugin/gpu/transform/twiddles.h"

#include "kernels/transform.h"

#include <string.h>

/* Callers that keep changing their domain reuse the least recent of this many tables. */
enum { MAX_TABLES = 32 };

typedef struct twiddles {
    scratch space;
    struct twiddles *next;
    twiddle_key key;
    bool filled; /* Only counts while the space has its block. */
} twiddles;

/* The key's entry, else one that may be given to it, else NULL. */
static twiddles *find(const device_memory *memory, const twiddle_key *key)
{
    twiddles *oldest = NULL;
    size_t count = 0;
    for (twiddles *entry = memory->twiddles; entry; entry = entry->next, count++) {
        if (memcmp(&entry->key, key, sizeof *key) == 0)
            return entry;
        if (entry->space.head.pins == 0 &&
            (!oldest || entry->space.head.last_used < oldest->space.head.last_used))
            oldest = entry;
    }
    return count < MAX_TABLES ? NULL : oldest;
}

static splug_status fill(const launcher *stages, twiddles *entry)
{
    gpu_call *call = stages->call;
    const uint64_t count = UINT64_C(1) << entry->key.log2_size;
    entry->filled = false;
    TRY(scratch_claim(call, &entry->space, count * SPLUG_SCALAR_BYTES));
    twiddle_args args = {.table = entry->space.block.address, .log2_size = entry->key.log2_size};
    memcpy(args.root, entry->key.root, sizeof args.root);
    memcpy(args.shift, entry->key.shift, sizeof args.shift);
    TRY(launch(stages, "make_twiddles", grid_over(count, TRANSFORM_THREADS), &args));
    TRY(gpu_stream_synchronize(stages->stream, call->error));
    entry->filled = true;
    return SPLUG_OK;
}

static splug_status get(const launcher *stages, const twiddle_key *key, gpu_address *table)
{
    gpu_call *call = stages->call;
    device_memory *memory = &call->context->memory;
    twiddles *entry = find(memory, key);
    if (!entry) {
        entry = calloc(1, sizeof *entry);
        if (!entry)
            return FAIL_HOST_MEMORY(call->error);
        scratch_init(call->context, &entry->space);
        entry->space.shared = true;
        entry->next = memory->twiddles;
        memory->twiddles = entry;
    }
    if (memcmp(&entry->key, key, sizeof *key) != 0) {
        entry->space.head.shrink(call->context, &entry->space.head);
        entry->key = *key;
    }
    cached_hold(call, &entry->space.head);
    if (!entry->filled || !entry->space.block.address)
        TRY(fill(stages, entry));
    *table = entry->space.block.address;
    return SPLUG_OK;
}

splug_status twiddles_get(gpu_call *call, const twiddle_key *key, gpu_address *table)
{
    gpu_context *context = call->context;
    launcher stages;
    TRY(launcher_for(call, (unit_id){UNIT_STAGES, key->curve, 0}, context->stream, &stages));
    pthread_mutex_lock(&context->memory.lock);
    const splug_status status = get(&stages, key, table);
    pthread_mutex_unlock(&context->memory.lock);
    return status;
}

void twiddles_free_all(gpu_context *context)
{
    while (context->memory.twiddles) {
        twiddles *entry = context->memory.twiddles;
        context->memory.twiddles = entry->next;
        scratch_destroy(context, &entry->space);
        free(entry);
    }
}
