/* A context: one card, its memory and its loaded kernels. */
#ifndef PLUGIN_GPU_CONTEXT_H
#define PLUGIN_GPU_CONTEXT_H

#include "arith/curve.h"
#include "plugin/common/backend.h"
#include "plugin/gpu/card.h"
#include "plugin/gpu/memory.h"
#include "plugin/gpu/runtime/units.h"
#include "support/pool.h"

#include <stdatomic.h>

typedef struct cuda_context {
    splug_context head;
    cu_device device;
    cu_context primary;
    cu_stream stream; /* For housekeeping, which always waits for it. */
    int least_priority, greatest_priority;
    card_facts card;
    splug_info facts; /* The part that never changes. */
    thread_pool *pool;
    atomic_bool lost;

    /* Calls share it. One that ran out of memory takes it alone, to try again. */
    pthread_rwlock_t turn;
    device_memory memory;

    unit_source source;
    char *cache_folder, *store_folder;
    pthread_mutex_t module_lock;
    _Atomic(cu_module) modules[UNIT_KINDS][ARITH_CURVES + 1][SPLUG_G2 + 1];
} cuda_context;

#endif
