/* Keeps what was freed until giving it back holds up no one; see retired.h. */
#include "plugin/gpu/retired.h"

#include "plugin/gpu/call.h"

/* The budget does not bound pinned memory, so this does. It holds the buffers of several lanes. */
#define MOST_PINNED_BYTES (512 * MEBIBYTE)

/* One of `address`, `pinned` and `module` is set. */
typedef struct retired_item {
    struct retired_item *next;
    gpu_address address;
    void *pinned;
    gpu_module module;
    uint64_t bytes;
} retired_item;

void retired_init(retired_list *list)
{
    *list = (retired_list){.lock = PTHREAD_MUTEX_INITIALIZER,
                           .release_lock = PTHREAD_MUTEX_INITIALIZER};
}

static void wait_for_card(void)
{
    for (int tries = 0; tries < CLEAN_UP_TRIES && gpu_synchronize(NULL) != SPLUG_OK; tries++)
        ;
}

static void give_back(retired_list *list, const retired_item *item)
{
    if (item->address) {
        gpu_free(item->address);
        atomic_fetch_sub(&list->device_bytes, item->bytes);
    } else if (item->pinned) {
        gpu_free_pinned(item->pinned);
    } else {
        gpu_module_unload(item->module);
    }
}

static void retire(retired_list *list, retired_item item)
{
    retired_item *kept = malloc(sizeof *kept);
    if (!kept) {
        wait_for_card();
        give_back(list, &item);
        return;
    }
    pthread_mutex_lock(&list->lock);
    *kept = item;
    kept->next = list->items;
    list->items = kept;
    list->pinned_bytes += item.pinned ? item.bytes : 0;
    const bool too_much = list->pinned_bytes > MOST_PINNED_BYTES;
    pthread_mutex_unlock(&list->lock);
    if (too_much)
        retired_release(list);
}

void retire_device_memory(retired_list *list, gpu_address address, uint64_t charge)
{
    atomic_fetch_add(&list->device_bytes, charge);
    retire(list, (retired_item){.address = address, .bytes = charge});
}

void retire_pinned_memory(retired_list *list, void *memory, size_t bytes)
{
    retire(list, (retired_item){.pinned = memory, .bytes = bytes});
}

void retire_module(retired_list *list, gpu_module module)
{
    if (module)
        retire(list, (retired_item){.module = module});
}

void *retired_reuse_pinned(retired_list *list, size_t bytes)
{
    pthread_mutex_lock(&list->lock);
    retired_item **link = &list->items;
    while (*link && !((*link)->pinned && (*link)->bytes == bytes))
        link = &(*link)->next;
    retired_item *found = *link;
    if (found) {
        *link = found->next;
        list->pinned_bytes -= bytes;
    }
    pthread_mutex_unlock(&list->lock);
    void *memory = found ? found->pinned : NULL;
    free(found);
    return memory;
}

bool retired_is_empty(retired_list *list)
{
    pthread_mutex_lock(&list->lock);
    const bool empty = !list->items;
    pthread_mutex_unlock(&list->lock);
    return empty;
}

void retired_release(retired_list *list)
{
    pthread_mutex_lock(&list->release_lock);
    pthread_mutex_lock(&list->lock);
    retired_item *items = list->items;
    list->items = NULL;
    list->pinned_bytes = 0;
    pthread_mutex_unlock(&list->lock);
    if (items)
        wait_for_card();
    for (retired_item *next; items; items = next) {
        next = items->next;
        give_back(list, items);
        free(items);
    }
    pthread_mutex_unlock(&list->release_lock);
}
