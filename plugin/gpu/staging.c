/* Copies through a ring of pinned buffers, so that the host fills or empties one while the card
 * transfers another. An event for each buffer tells when the card has finished with it. */
#include "plugin/gpu/staging.h"

#include <string.h>

enum { COPY_TASK_BYTES = 256 * 1024 };

/* A driver's "out of memory" would send the user to the card's budget, which is not the cause. */
static splug_status allocate_pinned(gpu_call *call, size_t size, void **bytes)
{
    splug_error cause;
    splug_status status = gpu_allocate_pinned(size, bytes, &cause);
    if (status == SPLUG_OUT_OF_MEMORY && !retired_is_empty(&call->context->retired)) {
        retired_release(&call->context->retired);
        status = gpu_allocate_pinned(size, bytes, &cause);
    }
    if (status == SPLUG_OK)
        return SPLUG_OK;
    if (status == SPLUG_DEVICE_LOST)
        return FAIL(call->error, status, "%s", cause.text);
    return FAIL(call->error, status,
                "the system would not pin %" PRIu64 " MiB of host memory (%.160s); free host "
                "memory, or raise the container's memory limit or the limit on locked memory "
                "(ulimit -l)",
                divide_up(size, MEBIBYTE), cause.text);
}

splug_status pinned_reserve(gpu_call *call, pinned *memory, size_t size)
{
    if (memory->size >= size)
        return SPLUG_OK;
    if (memory->bytes)
        wait_for_call(call);
    pinned_free(memory);
    void *bytes = retired_reuse_pinned(&call->context->retired, size);
    if (!bytes)
        TRY(allocate_pinned(call, size, &bytes));
    *memory = (pinned){bytes, size, call->context};
    return SPLUG_OK;
}

void pinned_free(pinned *memory)
{
    if (!memory->bytes)
        return;
    wait_for_stream(memory->context->stream);
    explicit_bzero(memory->bytes, memory->size);
    retire_pinned_memory(&memory->context->retired, memory->bytes, memory->size);
    *memory = (pinned){0};
}

splug_status channel_open(gpu_call *call, channel *staging)
{
    for (unsigned i = 0; i < STAGING_BUFFERS; i++)
        TRY(gpu_event_create(GPU_SPIN, &staging->idle[i], call->error));
    return gpu_stream_create(0, &staging->stream, call->error);
}

void channel_close(channel *staging)
{
    gpu_stream_destroy(staging->stream);
    pinned_free(&staging->memory);
    for (unsigned i = 0; i < STAGING_BUFFERS; i++)
        gpu_event_destroy(staging->idle[i]);
}

static char *buffer_of(const channel *staging, unsigned index)
{
    return staging->memory.bytes + staging->memory.size / STAGING_BUFFERS * index;
}

splug_status channel_take(gpu_call *call, channel *staging, size_t bytes, void **buffer)
{
    const size_t size = STAGING_BUFFERS * round_up(bytes, 4096);
    if (staging->memory.bytes && staging->memory.size < size)
        wait_for_stream(staging->stream);
    TRY(pinned_reserve(call, &staging->memory, size));
    *buffer = buffer_of(staging, staging->next);
    return gpu_event_synchronize(staging->idle[staging->next], call->error);
}

splug_status channel_hand_back(gpu_call *call, channel *staging)
{
    const unsigned used = staging->next;
    staging->next = (used + 1) % STAGING_BUFFERS;
    return gpu_event_record(staging->idle[used], staging->stream, call->error);
}

typedef struct host_copy {
    char *to;
    const char *from;
    size_t bytes;
} host_copy;

static void copy_part(void *argument, size_t index, unsigned worker)
{
    (void)worker;
    const host_copy *whole = argument;
    const size_t at = index * COPY_TASK_BYTES;
    memcpy(whole->to + at, whole->from + at, smaller(COPY_TASK_BYTES, whole->bytes - at));
}

void copy_in_parallel(gpu_context *context, void *to, const void *from, size_t bytes)
{
    host_copy whole = {to, from, bytes};
    pool_run(context->pool, divide_up(bytes, COPY_TASK_BYTES), copy_part, &whole);
}

splug_status channel_upload(gpu_call *call, channel *staging, gpu_address to, const void *from,
                            uint64_t bytes)
{
    for (uint64_t done = 0; done < bytes; done += STAGING_BYTES) {
        const size_t part = smaller(STAGING_BYTES, bytes - done);
        void *buffer;
        TRY(channel_take(call, staging, part, &buffer));
        copy_in_parallel(call->context, buffer, (const char *)from + done, part);
        TRY(gpu_upload(staging->stream, to + done, buffer, part, call->error));
        TRY(channel_hand_back(call, staging));
    }
    return SPLUG_OK;
}

/* Part k + 1 crosses the bus while the host copies part k out. */
splug_status channel_download(gpu_call *call, channel *staging, void *to, gpu_address from,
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
            arriving = staging->next;
            TRY(channel_take(call, staging, part, &buffer));
            TRY(gpu_download(staging->stream, buffer, from + at, part, call->error));
            TRY(channel_hand_back(call, staging));
        }
        if (k > 0) {
            TRY(gpu_event_synchronize(staging->idle[arrived], call->error));
            copy_in_parallel(call->context, (char *)to + at - STAGING_BYTES,
                             buffer_of(staging, arrived),
                             smaller(at, bytes) - (at - STAGING_BYTES));
        }
    }
    return SPLUG_OK;
}
