/* Memory and modules that are no longer needed, on their way back to the driver.
 *
 * A driver frees them only after it has waited for the whole card, and holds up other threads
 * meanwhile. So they stay on a list until the card is idle, or until their room is needed. Queued
 * work may go on reading device memory and modules that are on the list.
 *
 * All functions need the card to be current. */
#ifndef PLUGIN_GPU_RETIRED_H
#define PLUGIN_GPU_RETIRED_H

#include "plugin/gpu/vendor.h"

#include <pthread.h>
#include <stdatomic.h>

typedef struct retired_list {
    pthread_mutex_t lock; /* For the two fields below. It is never held during a wait. */
    struct retired_item *items;
    uint64_t pinned_bytes;
    pthread_mutex_t release_lock;  /* Held while items go back to the driver. */
    _Atomic uint64_t device_bytes; /* As the budget counts them, until the driver has them. */
} retired_list;

void retired_init(retired_list *list);

/* In: whatever was secret in the memory is wiped, and no queued work uses pinned memory. */
void retire_device_memory(retired_list *list, gpu_address address, uint64_t charge);
void retire_pinned_memory(retired_list *list, void *memory, size_t bytes);
void retire_module(retired_list *list, gpu_module module);

/* Takes pinned memory of exactly that size off the list, or returns NULL. */
void *retired_reuse_pinned(retired_list *list, size_t bytes);

bool retired_is_empty(retired_list *list);

/* Gives everything back, for which it waits for the whole card. */
void retired_release(retired_list *list);

#endif
