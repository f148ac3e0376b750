/* The handles of the CPU plugin. Every call does its work before it returns, on the context's
 * threads, so a lane holds no memory of its own. */
#ifndef PLUGIN_CPU_CONTEXT_H
#define PLUGIN_CPU_CONTEXT_H

#include "plugin/common/backend.h"
#include "plugin/common/error.h"
#include "plugin/cpu/kernels/kernels.h"
#include "plugin/cpu/progress.h"
#include "support/pool.h"

#include <pthread.h>
#include <splug_cancel.h>
#include <sys/param.h>

typedef struct cpu_context {
    splug_context head;
    arith_path path;
    const path_kernels *kernels;
    thread_pool *pool;
    uint64_t budget;

    pthread_mutex_t lock; /* Guards the rest. */
    uint64_t in_use;
    uint64_t peak;
    struct workspace *idle;
} cpu_context;

typedef struct cpu_lane {
    splug_lane head;
    cpu_progress watch; /* Given by the extension "cancel". */
} cpu_lane;

extern const splug_cancel_table cancel_table;

/* The lane's callback, for one call that has none among its arguments. */
cpu_progress *lane_progress(splug_lane *lane);

/* pool_run for such a call. Once the callback cancels, the remaining tasks are left out. */
splug_status lane_run(splug_lane *lane, size_t count, pool_task task, void *argument,
                      splug_error *error);

/* Scalars are plain and below r. */
typedef struct cpu_vector {
    splug_vector head;
    void *elements;
} cpu_vector;

typedef struct cpu_bases {
    splug_bases head;
    const uint8_t *points;
    void *copy; /* NULL where the points are borrowed. */
} cpu_bases;

static inline cpu_context *context_of(const splug_lane *lane)
{
    return (cpu_context *)lane->context;
}

static inline uint8_t *elements_at(const splug_vector *vector, uint64_t offset)
{
    return (uint8_t *)((const cpu_vector *)vector)->elements + offset * element_bytes(vector->type);
}

static inline uint64_t *scalars_at(const splug_vector *vector, uint64_t offset)
{
    return (uint64_t *)((const cpu_vector *)vector)->elements + offset * SCALAR_LIMBS;
}

static inline const point_kernels *point_kernels_of(const path_kernels *kernels,
                                                    const arith_group *group)
{
    return kernels->points[group->field->prime.limbs == MAX_LIMBS];
}

/* Additions in G2 cost more, so fewer of them outweigh an inversion. */
static inline size_t batch_of(const path_kernels *kernels, const arith_group *group)
{
    return point_kernels_of(kernels, group)->batch / group->field->degree;
}

static inline bool point_bytes_are_zero(const uint8_t *point, size_t bytes)
{
    for (size_t offset = 0; offset < bytes; offset += sizeof(uint64_t)) {
        uint64_t word;
        __builtin_memcpy(&word, point + offset, sizeof word);
        if (word != 0)
            return false;
    }
    return true;
}

#endif
