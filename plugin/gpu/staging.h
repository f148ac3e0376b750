/* Moving bytes between ordinary host memory and the card, through pinned buffers. */
#ifndef PLUGIN_GPU_STAGING_H
#define PLUGIN_GPU_STAGING_H

#include "plugin/gpu/call.h"

/* Host memory that kernels and copies reach by its own address. All zero is none. */
typedef struct pinned {
    char *bytes;
    size_t size;
    gpu_context *context;
} pinned;

/* Grows it to at least `size`, without keeping its contents. To grow, it waits for the call's work.
 */
splug_status pinned_reserve(gpu_call *call, pinned *memory, size_t size);

/* Wipes it. In: no queued work uses it, but for work on the context's stream. */
void pinned_free(pinned *memory);

enum { STAGING_BUFFERS = 3 };

/* Larger buffers mean fewer hand-overs, but a longer wait for the first and the last. */
#define STAGING_BYTES (8 * MEBIBYTE)

/* A stream with a ring of buffers: the host's threads fill one while the others cross the bus. */
typedef struct channel {
    gpu_stream stream;
    pinned memory;
    gpu_event idle[STAGING_BUFFERS];
    unsigned next;
} channel;

/* In: it is all zero. Closing is right after a failure too. */
splug_status channel_open(gpu_call *call, channel *staging);
void channel_close(channel *staging);

/* Waits for the next buffer, of at least `bytes`. Once the work that uses it is queued on the
 * stream, the caller hands it back. */
splug_status channel_take(gpu_call *call, channel *staging, size_t bytes, void **buffer);
splug_status channel_hand_back(gpu_call *call, channel *staging);

/* Queues the copy; `from` is free again on return. */
splug_status channel_upload(gpu_call *call, channel *staging, gpu_address to, const void *from,
                            uint64_t bytes);

/* Returns when `to` is filled. */
splug_status channel_download(gpu_call *call, channel *staging, void *to, gpu_address from,
                              uint64_t bytes);

/* memcpy on the context's threads. */
void copy_in_parallel(gpu_context *context, void *to, const void *from, size_t bytes);

#endif
