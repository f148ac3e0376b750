#include "lib/witness/buffers.h"

#include "lib/formats/wtns.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/queue.h>
#include <unistd.h>

/* The values start this far into their mapping, so that they are aligned. The .wtns's header ends
 * there, and the witness_buffer lies at the start. */
enum { VALUES_OFFSET = 4096 };

enum { WIPE_TASK_BYTES = 1 << 20 };

typedef struct witness_buffer {
    snarkplug_witness head;
    witness_buffers *owner;
    SLIST_ENTRY(witness_buffer) link;
} witness_buffer;

struct witness_buffers {
    wtns shape;
    pid_t process;
    pthread_mutex_t lock;
    SLIST_HEAD(, witness_buffer) idle; /* The latest first, which the caches may still hold. */
    unsigned idle_count, most_idle;
    size_t references; /* The circuit, and each witness in use. */
};

static size_t value_bytes(const witness_buffers *buffers)
{
    return buffers->shape.count * WIRE_BYTES;
}

witness_buffers *witness_buffers_create(const module_info *module, unsigned most_idle)
{
    witness_buffers *buffers = malloc(sizeof *buffers);
    if (buffers)
        *buffers = (witness_buffers){.shape = {.curve = module->curve, .count = module->wires},
                                     .process = getpid(),
                                     .lock = PTHREAD_MUTEX_INITIALIZER,
                                     .most_idle = most_idle,
                                     .references = 1};
    return buffers;
}

static void unlock_and_drop_reference(witness_buffers *buffers)
{
    const bool last = --buffers->references == 0;
    pthread_mutex_unlock(&buffers->lock);
    if (last) {
        pthread_mutex_destroy(&buffers->lock);
        free(buffers);
    }
}

void witness_buffers_free(witness_buffers *buffers)
{
    if (!buffers)
        return;
    pthread_mutex_lock(&buffers->lock);
    buffers->most_idle = 0;
    for (witness_buffer *b; (b = SLIST_FIRST(&buffers->idle));) {
        SLIST_REMOVE_HEAD(&buffers->idle, link);
        munmap(b, VALUES_OFFSET + value_bytes(buffers));
    }
    unlock_and_drop_reference(buffers);
}

uint64_t witness_buffers_idle_bytes(witness_buffers *buffers)
{
    pthread_mutex_lock(&buffers->lock);
    const uint64_t count = buffers->idle_count;
    pthread_mutex_unlock(&buffers->lock);
    return count * (VALUES_OFFSET + value_bytes(buffers));
}

static witness_buffer *map_buffer(witness_buffers *buffers)
{
    const size_t bytes = VALUES_OFFSET + value_bytes(buffers);
    uint8_t *start = mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (start == MAP_FAILED)
        return NULL;
    (void)madvise(start, bytes, MADV_HUGEPAGE);
    (void)madvise(start, bytes, MADV_DONTDUMP);

    container_layout layout;
    container_writer writer;
    wtns_lay_out(&layout, &buffers->shape);
    uint8_t *file = start + bytes - layout_bytes(&layout);
    container_writer_in_memory(&writer, &layout, file);
    witness_buffer *b = (witness_buffer *)start;
    *b = (witness_buffer){.head = {.size = sizeof b->head,
                                   .wtns = file,
                                   .wtns_bytes = layout_bytes(&layout),
                                   .values = container_body(&writer, WTNS_VALUES),
                                   .wires = buffers->shape.count,
                                   .curve = buffers->shape.curve->id},
                          .owner = buffers};
    return b;
}

snarkplug_witness *witness_take(witness_buffers *buffers)
{
    pthread_mutex_lock(&buffers->lock);
    witness_buffer *b = SLIST_FIRST(&buffers->idle);
    if (b) {
        SLIST_REMOVE_HEAD(&buffers->idle, link);
        buffers->idle_count--;
    } else {
        b = map_buffer(buffers);
    }
    buffers->references += b != NULL;
    pthread_mutex_unlock(&buffers->lock);
    return b ? &b->head : NULL;
}

static void wipe_part(void *buffer, size_t index, unsigned worker)
{
    (void)worker;
    const witness_buffer *b = buffer;
    const size_t done = index * WIPE_TASK_BYTES, left = value_bytes(b->owner) - done;
    explicit_bzero((uint8_t *)buffer + VALUES_OFFSET + done,
                   left < WIPE_TASK_BYTES ? left : WIPE_TASK_BYTES);
}

void witness_give_back(snarkplug_witness *witness, thread_pool *pool)
{
    if (!witness)
        return;
    witness_buffer *b = (witness_buffer *)witness;
    witness_buffers *buffers = b->owner;
    const size_t bytes = value_bytes(buffers);
    if (pool)
        pool_run(pool, (bytes + WIPE_TASK_BYTES - 1) / WIPE_TASK_BYTES, wipe_part, b);
    else
        explicit_bzero((uint8_t *)b + VALUES_OFFSET, bytes);
    /* In the child of a fork, a thread that is gone may hold the lock. */
    if (buffers->process != getpid())
        return;

    pthread_mutex_lock(&buffers->lock);
    if (buffers->idle_count < buffers->most_idle) {
        SLIST_INSERT_HEAD(&buffers->idle, b, link);
        buffers->idle_count++;
    } else {
        munmap(b, VALUES_OFFSET + bytes);
    }
    unlock_and_drop_reference(buffers);
}

void snarkplug_witness_free(snarkplug_witness *witness)
{
    witness_give_back(witness, NULL);
}
