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

enum { MAX_KNOWN_KERNELS = 24 };

/* A loaded unit, with the kernels that have been looked up in it; see find_kernel in launch.c. */
typedef struct loaded_unit {
    _Atomic(gpu_module) module;
    atomic_uint places_taken;
    struct known_kernel {
        _Atomic(const char *) name; /* NULL until `kernel` is set. */
        gpu_kernel kernel;
        _Atomic uint32_t shared_bytes; /* It is ready for blocks with so much. */
    } kernels[MAX_KNOWN_KERNELS];
} loaded_unit;

typedef struct gpu_context {
    splug_context head;
    gpu_device device;
    gpu_stream stream; /* For self-tests, wipes and the like. Each use waits for it to end. */
    card_facts card;
    splug_info facts; /* The part that never changes. */
    thread_pool *pool;
    atomic_bool lost;
    atomic_uint running_sums; /* The `msm` calls between schedule_open and schedule_close. */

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
    loaded_unit units[UNIT_KINDS][ARITH_CURVES + 1][SPLUG_G2 + 1];
} gpu_context;

#endif
