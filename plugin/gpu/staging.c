#include "plugin/gpu/staging.h"

#include <string.h>

enum { COPY_TASK_BYTES = 256 * 1024 };

splug_status pinned_reserve(cuda_call *call, pinned *memory, size_t size)
{
    if (memory->size >= size)
        return SPLUG_OK;
    pinned_free(memory);
    void *bytes;
    TRY(CU(call->error, MemHostAlloc, &bytes, size, CU_HOST_ALLOC_DEVICE_MAP));
    *memory = (pinned){bytes, size};
    return SPLUG_OK;
}

void pinned_free(pinned *memory)
{
    if (!memory->bytes)
        return;
    wait_for_card();
    explicit_bzero(memory->bytes, memory->size);
    cu.MemFreeHost(memory->bytes);
    *memory = (pinned){0};
}

splug_status channel_open(cuda_call *call, channel *way)
{
    for (unsigned i = 0; i < STAGING_BUFFERS; i++)
        TRY(event_create(call, &way->idle[i]));
    return stream_create(call, 0, &way->stream);
}

void channel_close(channel *way)
{
    pinned_free(&way->memory);
    for (unsigned i = 0; i < STAGING_BUFFERS; i++)
        event_destroy(way->idle[i]);
    stream_destroy(way->stream);
}

static char *buffer_of(const channel *way, unsigned index)
{
    return way->memory.bytes + way->memory.size / STAGING_BUFFERS * index;
}

splug_status channel_take(cuda_call *call, channel *way, size_t bytes, void **buffer)
{
    TRY(pinned_reserve(call, &way->memory, STAGING_BUFFERS * round_up(bytes, 4096)));
    *buffer = buffer_of(way, way->next);
    return CU(call->error, EventSynchronize, way->idle[way->next]);
}

splug_status channel_hand_back(cuda_call *call, channel *way)
{
    const unsigned used = way->next;
    way->next = (used + 1) % STAGING_BUFFERS;
    return CU(call->error, EventRecord, way->idle[used], way->stream);
}

typedef struct copy {
    char *to;
    const char *from;
    size_t bytes;
} copy;

static void copy_part(void *argument, size_t index, unsigned worker)
{
    (void)worker;
    const copy *whole = argument;
    const size_t at = index * COPY_TASK_BYTES;
    memcpy(whole->to + at, whole->from + at, smaller(COPY_TASK_BYTES, whole->bytes - at));
}

void copy_in_parallel(cuda_context *context, void *to, const void *from, size_t bytes)
{
    copy whole = {to, from, bytes};
    pool_run(context->pool, divide_up(bytes, COPY_TASK_BYTES), copy_part, &whole);
}

splug_status channel_upload(cuda_call *call, channel *way, cu_address to, const void *from,
                            uint64_t bytes)
{
    for (uint64_t done = 0; done < bytes; done += STAGING_BYTES) {
        const size_t part = smaller(STAGING_BYTES, bytes - done);
        void *buffer;
        TRY(channel_take(call, way, part, &buffer));
        copy_in_parallel(call->context, buffer, (const char *)from + done, part);
        TRY(CU(call->error, MemcpyHtoDAsync, to + done, buffer, part, way->stream));
        TRY(channel_hand_back(call, way));
    }
    return SPLUG_OK;
}

/* Part k + 1 crosses the bus while the host copies part k out. */
splug_status channel_download(cuda_call *call, channel *way, void *to, cu_address from,
                              uint64_t bytes)
{
    const uint64_t parts = divide_up(bytes, STAGING_BYTES);
    unsigned arriving = 0;
    for (uint64_t k = 0; k <= parts; k++) {
        const unsigned arrived = arriving;
        const uint64_t at = k * STAGING_BYTES;
        if (k < parts) {
            const size_t part = smaller(STAGING_BYTES, bytes - at);
            void *buffer;
            arriving = way->next;
            TRY(channel_take(call, way, part, &buffer));
            TRY(CU(call->error, MemcpyDtoHAsync, buffer, from + at, part, way->stream));
            TRY(channel_hand_back(call, way));
        }
        if (k > 0) {
            TRY(CU(call->error, EventSynchronize, way->idle[arrived]));
            copy_in_parallel(call->context, (char *)to + at - STAGING_BYTES,
                             buffer_of(way, arrived), smaller(at, bytes) - (at - STAGING_BYTES));
        }
    }
    return SPLUG_OK;
}
