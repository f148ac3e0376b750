/* A context: one card, its memory and its loaded kernels. */
#ifndef PLUGIN_GPU_CONTEXT_H
#define PLUGIN_GPU_CONTEXT_H

#include "arith/curve.h"
#include "plugin/common/backend.h"
#include "plugin/gpu/card.h"
#include "plugin/gpu/memory.h"
#include "plugin/gpu/retired.h"
#include "plugin/gpu/units/units.h"
#include "support/pool.h"

#include <stdatomic.h>

typedef struct gpu_context {
    splug_context head;
    gpu_device device;
    gpu_stream stream; /* For self-tests, wipes and the like. Each use waits for it to end. */
    card_facts card;
    splug_info facts; /* The part that never changes. */
    thread_pool *pool;
    atomic_bool lost;

    /* Every call holds this for reading. One that ran out of memory takes it for writing, and so
     * tries again while no other call holds any memory. */
    pthread_rwlock_t turn;
    device_memory memory;

    retired_list retired;
    atomic_uint calls_running;
    pthread_mutex_t lane_lock; /* For the list. */
    struct gpu_lane *lanes;

    unit_source source;
    char *cache_folder, *store_folder;
    pthread_mutex_t module_lock;
    _Atomic(gpu_module) modules[UNIT_KINDS][ARITH_CURVES + 1][SPLUG_G2 + 1];
} gpu_context;

#endif
