/* The card's memory: the budget, and the things that shrink when room is needed.
 *
 * All functions need the card to be current, but for memory_describe and memory_charge. */
#ifndef PLUGIN_GPU_MEMORY_H
#define PLUGIN_GPU_MEMORY_H

#include "plugin/gpu/vendor.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>

typedef struct gpu_call gpu_call;
struct gpu_context;

/* All zero is no block. */
typedef struct device_block {
    gpu_address address;
    uint64_t bytes;
    gpu_stream secret_of; /* For a lane's secrets, its queue. They are wiped when they are freed. */
} device_block;

/* What is lost when a cached thing shrinks. The earlier kinds are shrunk first. */
typedef enum loss {
    LOSS_DEPTH,     /* Half of a table's levels: a little speed. */
    LOSS_SCRATCH,   /* Workspace or twiddles that their next user makes again. */
    LOSS_RESIDENCE, /* Bases, which then cross the bus for every sum. */
    LOSS_NONE       /* It holds nothing. */
} loss;

/* The head of anything whose memory may be taken back while no call pins it. Fields change under
 * the memory's lock, or under the only pin. */
typedef struct cached {
    struct cached *next;
    uint64_t last_used;
    uint32_t pins;
    loss next_loss;
    uint64_t bytes; /* All that shrinking to the end would free. */

    /* Frees some memory and brings the two fields above up to date. False where it could not. */
    bool (*shrink)(struct gpu_context *context, struct cached *item);
} cached;

typedef struct device_memory {
    pthread_mutex_t lock; /* Recursive. */
    pthread_cond_t unpinned;
    uint64_t budget;

    /* These change under the lock, but are read without it, since its holder may be waiting. */
    _Atomic uint64_t in_use, peak;
    _Atomic uint64_t tables; /* The part in use that holds multiples of bases. */

    bool giving_up; /* Things are shrinking because the host asked, and not for lack of room. */
    bool restoring; /* A call is giving bases back what they lost. */
    uint64_t clock;
    cached *items;
    struct twiddles *twiddles;
} device_memory;

/* What a block of `bytes` takes from the budget, and the largest block that `room` pays for. */
uint64_t memory_charge(uint64_t bytes);
uint64_t memory_largest_block(uint64_t room);

/* Makes room if it must. Zero bytes give no block. A secret one belongs to the call's lane. */
splug_status device_allocate(gpu_call *call, uint64_t bytes, bool secret, device_block *block);

/* Only takes room that is unused. */
bool device_allocate_spare(struct gpu_context *context, uint64_t bytes, device_block *block);

/* Queued work never loses its memory. A secret block waits for its own lane's queue and is wiped;
 * any other waits for nothing. */
void device_free(struct gpu_context *context, device_block *block);

/* Of the budget. */
uint64_t memory_unused(struct gpu_context *context);

/* What the card has, and what any process could still get of it. */
splug_status memory_on_card(struct gpu_context *context, uint64_t *unused, uint64_t *total,
                            splug_error *error);

/* What this context could still get of it, or 0 if the driver does not say. */
uint64_t memory_free_on_card(struct gpu_context *context);

/* Shrinks the cheapest, then least recently used, thing. False where there is none up to `worst`.
 */
bool memory_shrink_one(struct gpu_context *context, loss worst);

/* Shrinks things, at no loss past `worst`, until at most `keep` bytes are in use. */
void memory_trim(struct gpu_context *context, uint64_t keep, loss worst);

/* The entry `trim`: at any loss, and tables that go are not made again. */
void memory_give_up(struct gpu_context *context, uint64_t keep);

/* It takes no lock, so it answers at once. */
void memory_describe(struct gpu_context *context, splug_info *info);

void cached_add(struct gpu_context *context, cached *item);
void cached_remove(struct gpu_context *context, cached *item);
void cached_pin(struct gpu_context *context, cached *item);
void cached_unpin(struct gpu_context *context, cached *item);

/* Pins the item until the call ends. */
void cached_hold(gpu_call *call, cached *item);

/* A cached block whose contents need not outlast the work that is queued on it. */
typedef struct scratch {
    cached head;
    device_block block;
    bool shared; /* It serves all lanes, and holds no secret. */
} scratch;

void scratch_init(struct gpu_context *context, scratch *space);
void scratch_destroy(struct gpu_context *context, scratch *space);

/* Holds the space for the call, and grows it to at least `bytes`. It is secret unless shared. */
splug_status scratch_claim(gpu_call *call, scratch *space, uint64_t bytes);

/* Makes room for the space to grow to `wanted` bytes, at no loss past `worst`, and returns how many
 * it could have now. */
uint64_t scratch_room(struct gpu_context *context, scratch *space, uint64_t wanted, loss worst);

#endif
